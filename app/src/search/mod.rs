//! Search as you type, over memories, projects, tickets and past conversations.

mod result;
mod results;

use std::cell::RefCell;

use icondata_lu::{LuChevronDown, LuSearch};
use leptos::ev::KeyboardEvent;
use leptos::html::Input;
use leptos::prelude::*;
use memoria_shared::api::browse::{Find, FindInConversations, Matches, Subject};
use memoria_shared::messages::Message;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use self::results::{Entry, Group};
use crate::server::{follow, live};
use crate::state::{Connection, app};
use crate::ui::{aria, dialog, focus, icon, index_after_arrow};
use crate::words::{say, t, text};

/// How many hits each [`Group`] lists at first, and how many more each press adds.
const FIRST_HITS: [usize; 3] = [6, 7, 4];
const MORE_HITS: usize = 24;

#[derive(Clone)]
struct Query {
    text: String,
    limits: [usize; 3],
}

impl Query {
    const fn new(text: String) -> Self {
        Self {
            text,
            limits: FIRST_HITS,
        }
    }
}

thread_local! {
    /// The last query and its highlighted result, from which the next search goes on.
    static LAST: RefCell<(Query, usize)> = const { RefCell::new((Query::new(String::new()), 0)) };
}

#[derive(Clone, Copy)]
struct Palette {
    query: RwSignal<Query>,
    matches: RwSignal<Option<Matches>>,
    entries: Memo<Vec<Entry>>,
    /// Whether the conversations, too, have been searched for the text of `matches`.
    is_complete: Memo<bool>,
    active: RwSignal<usize>,
}

fn close() {
    app().overlay.set(None);
}

impl Palette {
    fn new() -> Self {
        let (query, active) = LAST.with_borrow(Clone::clone);
        let (query, active) = (RwSignal::new(query), RwSignal::new(active));
        Effect::new(move || LAST.set((query.get(), active.get())));
        let matches = live(move || {
            let Query { text, limits } = query.get();
            let project = app().address.read().filters.project.clone();
            Some(Find {
                text,
                project: project.map(|name| (name, limits[Group::InProject as usize])),
                limit: limits[Group::Memories as usize],
            })
        });
        let conversations = RwSignal::new(None);
        follow(
            move || {
                let Query { text, limits } = query.get();
                Some(FindInConversations {
                    text,
                    limit: limits[Group::Conversations as usize],
                })
            },
            move |request, hits| conversations.set(Some((request.text, hits))),
        );
        let is_complete = Memo::new(move |_| {
            let searched = conversations.with(|it| it.as_ref().map(|(text, _)| text.clone()));
            matches
                .read()
                .as_ref()
                .is_some_and(|matches| Some(&matches.text) == searched.as_ref())
        });
        let entries = Memo::new(move |_| {
            let conversations = conversations.read();
            let hits = conversations
                .as_ref()
                .filter(|_| is_complete.get())
                .map(|(_, hits)| hits);
            (matches.read().as_ref())
                .filter(|_| app().connection.get() == Connection::Live)
                .map(|matches| results::entries(matches, hits))
                .unwrap_or_default()
        });
        let palette = Self {
            query,
            matches,
            entries,
            is_complete,
            active,
        };
        Effect::new(move || palette.keep_active_in_range());
        palette
    }

    /// The last search's highlight may be far down, or past the end of today's results.
    fn keep_active_in_range(self) {
        let active = self.active.get_untracked();
        if active < self.entries.read().len() {
            request_animation_frame(move || reveal(active));
        } else if self.is_complete.get() {
            self.active.set(0);
        }
    }

    fn choose(self, entry: &Entry) {
        let subject = match entry {
            Entry::Hub(hub) => hub.subject.clone(),
            Entry::Hit(_, hit) => Subject::Note(hit.card.id.clone()),
            Entry::More(group) => {
                return self
                    .query
                    .update(|query| query.limits[*group as usize] += MORE_HITS);
            }
        };
        close();
        app().select(Some(subject));
        // By the next frame the dialog has handed the focus back, and the panel is open.
        request_animation_frame(|| {
            if app().overlay.get_untracked().is_none() {
                focus::to_panel();
            }
        });
    }

    fn key_handler(self) -> impl Fn(KeyboardEvent) {
        // Enter may be pressed before the results of the last keystroke arrive, so the press is
        // remembered until they do.
        let entered = RwSignal::new(false);
        Effect::new(move || {
            let is_current = |matches: &Matches| matches.text == self.query.read().text;
            if entered.get() && self.matches.read().as_ref().is_some_and(is_current) {
                let entry = self
                    .entries
                    .read()
                    .get(self.active.get_untracked())
                    .cloned();
                if entry.is_some() || self.is_complete.get() {
                    entered.set(false);
                    entry.inspect(|entry| self.choose(entry));
                }
            }
        });
        move |event| {
            let count = self.entries.read_untracked().len();
            if let Some(next) = index_after_arrow(&event.key(), self.active.get_untracked(), count)
            {
                self.active.set(next);
                reveal(next);
            } else if event.key() == "Enter" && !event.is_composing() {
                entered.set(true);
            } else {
                return;
            }
            event.prevent_default();
        }
    }

    /// What is said in place of results, or below them.
    fn verdict(self) -> Option<String> {
        if app().connection.get() == Connection::Lost {
            return Some(text("lost-banner"));
        }
        let matches = self.matches.read();
        let matches = matches.as_ref()?;
        if matches.partial {
            return Some(text("indexing-banner"));
        }
        (self.entries.read().is_empty() && !matches.text.is_empty() && self.is_complete.get())
            .then(|| say(Message::new("nothing-found").with("text", &matches.text)))
    }

    fn groups(self) -> Option<AnyView> {
        let (matches, entries) = (self.matches.read(), self.entries.read());
        let (matches, entries) = (
            matches.as_ref()?,
            Vec::from_iter(entries.iter().enumerate()),
        );
        let groups =
            entries.chunk_by(|one, next| one.1.heading(matches) == next.1.heading(matches));
        let group = |entries: &[(usize, &Entry)]| {
            let heading = entries[0].1.heading(matches);
            let options = entries
                .iter()
                .map(|(index, entry)| self.option(*index, entry));
            view! { <div role="group" aria-label=t(heading)><p class="group-name" aria-hidden="true">{t(heading)}</p>{options.collect_view()}</div> }
        };
        Some(groups.map(group).collect_view().into_any())
    }

    fn option(self, index: usize, entry: &Entry) -> AnyView {
        let content = match entry {
            Entry::Hub(hub) => result::hub(hub),
            Entry::Hit(_, hit) => result::memory(hit),
            Entry::More(_) => (
                icon(LuChevronDown),
                view! { <span class="more">{t("show-more")}</span> },
            )
                .into_any(),
        };
        let entry = entry.clone();
        view! {
            <div
                id=format!("result-{index}")
                role="option"
                aria-selected=move || aria(self.active.get() == index)
                on:pointermove=move |_| self.active.set(index)
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| self.choose(&entry)
            >
                {content}
            </div>
        }
        .into_any()
    }
}

pub fn search() -> AnyView {
    let palette = Palette::new();
    let Palette {
        query,
        matches,
        entries,
        active,
        ..
    } = palette;
    let any = move || !entries.read().is_empty();
    // The last query is selected, so that typing replaces it.
    let field = NodeRef::<Input>::new();
    field.on_load(|field| field.select());
    let content = view! {
        <div class="search-field">
            {icon(LuSearch)}
            <input
                node_ref=field
                value=query.read_untracked().text.clone()
                autofocus
                dir="auto"
                role="combobox"
                autocomplete="off"
                spellcheck="false"
                aria-controls="results"
                aria-expanded=move || aria(any())
                aria-activedescendant=move || any().then(|| format!("result-{}", active.get()))
                aria-label=t("search")
                placeholder=t("search-placeholder")
                on:input=move |event| {
                    active.set(0);
                    query.set(Query::new(event_target_value(&event)));
                }
                on:keydown=palette.key_handler()
            />
        </div>
        <div id="results" role="listbox" aria-label=t("search") hidden=move || !any()
            data-for=move || matches.read().as_ref().map(|matches| matches.text.clone())>
            {move || palette.groups()}
        </div>
        <p class="search-verdict" role="status">{move || palette.verdict()}</p>
        <footer>
            <span><kbd>"↑"</kbd><kbd>"↓"</kbd>{t("search-move")}</span>
            <span><kbd>"Enter"</kbd>{t("open")}</span>
            <span><kbd>"Esc"</kbd>{t("close")}</span>
        </footer>
    };
    dialog("search", t("search"), close, content.into_any())
}

fn reveal(index: usize) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(option) = document().get_element_by_id(&format!("result-{index}")) {
        option.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
