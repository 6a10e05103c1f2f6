//! The list of conversations, with the field that searches them.

use icondata_lu::{LuLoaderCircle, LuSearch};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use memoria_shared::api::conversations::Entry;
use memoria_shared::messages::Message;
use memoria_shared::search::Marked;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::{PAGE, State, branch, client_name};
use crate::state::app;
use crate::ui::{icon, when};
use crate::words::{counted, date, number, say, t, text};

/// More is listed when the end is this many pixels away.
const NEAR_THE_END: i32 = 1500;
const LEAD_IN_WORDS: usize = 5;

pub fn list(state: State) -> AnyView {
    let entries = state.part(|listing| listing.entries.clone());
    let (total, answered) = (state.part(|it| it.total), state.part(|it| it.text.clone()));
    let is_partial = state.part(|listing| listing.is_partial);
    let scroller = NodeRef::<leptos::html::Div>::new();
    let from_the_top = move || {
        state.limit.set(PAGE);
        scroller.get_untracked().inspect(|it| it.set_scroll_top(0));
    };
    let scrolled = move |event| {
        let list = event_target::<Element>(&event);
        let left = list.scroll_height() - list.scroll_top() - list.client_height();
        let listed = entries.read_untracked().len();
        if left < NEAR_THE_END && listed < total.get_untracked() {
            state.limit.set(listed + PAGE);
        }
    };
    // Tab stops at one row only, and the arrows reach the others.
    let tab_stop = Memo::new(move |_| {
        let (entries, opened) = (entries.read(), state.opened.get());
        let mut ids = entries.iter().map(|entry| &entry.conversation.id);
        let first = ids.clone().next();
        ids.find(|id| Some(*id) == opened.as_ref())
            .or(first)
            .cloned()
    });
    let nothing = move || {
        let words = answered.get();
        (total.get() == 0).then(|| {
            let verdict = if words.trim().is_empty() {
                text("conversations-none-here")
            } else {
                say(Message::new("nothing-found").with("text", words))
            };
            view! { <p class="none">{verdict}</p> }
        })
    };
    let count = move || {
        let is_search = !answered.read().trim().is_empty();
        counted(
            if is_search {
                "conversations-best"
            } else {
                "conversations-count"
            },
            total.get(),
        )
    };
    let key = |Entry {
                   conversation: it,
                   found,
               }: &Entry| format!("{} {} {} {found:?}", it.id, it.turns, it.project);
    view! {
        <section class="conversation-list" aria-label=t("view-conversations") on:keydown=move_focus>
            <header>
                <div class="conversation-list-title">
                    <div class="selection"><h2>{t("view-conversations")}</h2><p role="status">{count}</p></div>
                    {project_picker(state, from_the_top)}
                </div>
                <label class="conversation-find">
                    {icon(LuSearch)}
                    <input type="search" dir="auto" spellcheck="false" aria-label=t("conversations-find") placeholder=t("conversations-find")
                        prop:value=state.typed
                        on:input=move |event| {
                            state.typed.set(event_target_value(&event));
                            from_the_top();
                        } />
                </label>
            </header>
            {when(move || is_partial.get(), || view! { <p class="banner">{icon(LuLoaderCircle)}{t("conversations-reading-title")}</p> }.into_any())}
            <div class="conversation-rows" node_ref=scroller on:scroll=scrolled data-for=answered>
                <ul><For each=move || entries.get() key=key children=move |entry| row(state, entry, tab_stop) /></ul>
                {nothing}
            </div>
        </section>
    }
    .into_any()
}

/// The sidebar's picker knows only the projects that have memories.
fn project_picker(state: State, changed: impl Fn() + 'static) -> AnyView {
    let projects = state.part(|listing| listing.projects.clone());
    let chosen = Memo::new(|_| app().address.read().filters.project.clone());
    let options = move || {
        let (mut projects, chosen) = (projects.get(), chosen.get());
        let is_listed = projects
            .iter()
            .any(|(name, _)| Some(name) == chosen.as_ref());
        projects.extend(chosen.clone().filter(|_| !is_listed).map(|name| (name, 0)));
        let option = |(name, count): (String, usize)| {
            let (is_chosen, label) = (
                Some(&name) == chosen.as_ref(),
                format!("{name} ({})", number(count)),
            );
            view! { <option value=name prop:selected=is_chosen>{label}</option> }
        };
        view! {
            <option value="" prop:selected=chosen.is_none()>{t("all-projects")}</option>
            {projects.into_iter().map(option).collect_view()}
        }
    };
    let choose = move |event| {
        let project = Some(event_target_value(&event)).filter(|name| !name.is_empty());
        app().go(|address| address.filters.project = project);
        changed();
    };
    view! { <select class="conversation-project" aria-label=t("conversations-project") on:change=choose>{options}</select> }.into_any()
}

fn row(
    state: State,
    Entry {
        conversation,
        found,
    }: Entry,
    tab_stop: Memo<Option<String>>,
) -> AnyView {
    let id = StoredValue::new(conversation.id.clone());
    let is = move |other: Memo<Option<String>>| other.read().as_ref() == Some(&*id.read_value());
    let target = match &found {
        Some((turn, _)) => format!("{}#{turn}", conversation.id),
        None => conversation.id.clone(),
    };
    let open = move |_| app().go(|address| address.conversation = Some(target.clone()));
    let timestamp = conversation.timestamp;
    view! {
        <li>
            <button type="button" class="conversation-row" on:click=open
                aria-current=move || is(state.opened).then_some("true")
                tabindex=move || if is(tab_stop) { "0" } else { "-1" }>
                <bdi class="conversation-title">{conversation.title.clone()}</bdi>
                {found.map(|(_, passage)| view! { <bdi class="conversation-passage">{marked(&passage)}</bdi> })}
                <span class="conversation-facts">
                    <span>{client_name(&conversation)}</span>
                    {branch(&conversation)}
                    <time>{move || date(timestamp)}</time>
                </span>
            </button>
        </li>
    }
    .into_any()
}

/// A passage from a few words before its first match.
fn marked(passage: &Marked) -> AnyView {
    let piece = |(index, (text, is_match)): (usize, (&str, bool))| {
        let text = text.replace("**", "").replace('`', "");
        if is_match {
            return view! { <mark>{text}</mark> }.into_any();
        }
        let cut = text.rmatch_indices(char::is_whitespace).nth(LEAD_IN_WORDS);
        match cut.filter(|_| index == 0 && !passage.marks.is_empty()) {
            Some((start, _)) => format!("…{}", text[start..].trim_start()).into_any(),
            None => text.into_any(),
        }
    };
    passage
        .pieces()
        .into_iter()
        .enumerate()
        .map(piece)
        .collect_view()
        .into_any()
}

/// The arrow keys go from row to row, and between the first row and the search field.
fn move_focus(event: KeyboardEvent) {
    let from = event_target::<Element>(&event);
    let find = |selector| document().query_selector(selector).ok().flatten();
    let item = from.closest(".conversation-rows li").ok().flatten();
    let next = match (event.key().as_str(), item) {
        ("ArrowDown", None) if from.tag_name() == "INPUT" => find(".conversation-row"),
        ("ArrowDown", Some(item)) => item
            .next_element_sibling()
            .and_then(|it| it.first_element_child()),
        ("ArrowUp", Some(item)) => (item.previous_element_sibling()).map_or_else(
            || find(".conversation-find input"),
            |it| it.first_element_child(),
        ),
        _ => None,
    };
    if let Some(next) = next {
        event.prevent_default();
        let _ = next.unchecked_into::<HtmlElement>().focus();
    }
}
