//! Search as you type, over memories, projects and tickets.

use icondata_lu::LuSearch;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use memoria_shared::api::browse::{Find, Hub, Matches, Subject};
use memoria_shared::messages::Message;
use memoria_shared::search::{Hit, Marked};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::server::live;
use crate::state::app;
use crate::ui::memory::{badges, glyph, hub_icon, hub_kind, project_and_task};
use crate::ui::{aria, dialog, icon, index_after_arrow};
use crate::words::{counted, say, t, text};

const LEAD_IN_WORDS: usize = 6;

fn close() {
    app().overlay.set(None);
}

fn choose(subject: Subject) {
    close();
    app().select(Some(subject));
}

/// The search results in the order shown. Projects and tickets match by name alone, so they are few
/// and come first.
fn subjects(matches: &Matches) -> Vec<Subject> {
    let memories = matches
        .memories
        .iter()
        .map(|hit| Subject::Note(hit.card.id.clone()));
    matches
        .hubs
        .iter()
        .map(|hub| hub.subject.clone())
        .chain(memories)
        .collect()
}

pub fn search() -> AnyView {
    let typed = RwSignal::new(String::new());
    let matches = live(move || Some(Find { text: typed.get() }));
    let active = RwSignal::new(0);
    // Enter may be pressed before the results of the last keystroke arrive, so the press is
    // remembered until they do.
    let entered = RwSignal::new(false);
    Effect::new(move || {
        let current = matches
            .read()
            .as_ref()
            .filter(|found| entered.get() && found.text == typed.get())
            .map(subjects);
        if let Some(subjects) = current {
            entered.set(false);
            if let Some(subject) = subjects.into_iter().nth(active.get_untracked()) {
                choose(subject);
            }
        }
    });
    let handle_key = move |event: KeyboardEvent| {
        let count = matches
            .read_untracked()
            .as_ref()
            .map_or(0, |matches| subjects(matches).len());
        if let Some(next) = index_after_arrow(&event.key(), active.get_untracked(), count) {
            active.set(next);
            reveal(next);
        } else if event.key() == "Enter" && !event.is_composing() {
            entered.set(true);
        } else {
            return;
        }
        event.prevent_default();
    };
    let any = move || {
        matches
            .read()
            .as_ref()
            .is_some_and(|found| !subjects(found).is_empty())
    };
    let verdict = move || {
        let matches = matches.read();
        let matches = matches.as_ref()?;
        let nothing = || say(Message::new("nothing-found").with("text", &matches.text));
        if matches.partial {
            Some(text("indexing-banner"))
        } else {
            (!any() && !matches.text.is_empty()).then(nothing)
        }
    };
    let palette = view! {
        <div class="search-field">
            {icon(LuSearch)}
            <input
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
                    typed.set(event_target_value(&event));
                }
                on:keydown=handle_key
            />
        </div>
        <div id="results" role="listbox" aria-label=t("search") hidden=move || !any()
            data-for=move || matches.read().as_ref().map(|matches| matches.text.clone())>
            {move || matches.read().as_ref().map(|matches| results(matches, active))}
        </div>
        <p class="search-verdict" role="status">{verdict}</p>
        <footer>
            <span><kbd>"↑"</kbd><kbd>"↓"</kbd>{t("search-move")}</span>
            <span><kbd>"Enter"</kbd>{t("open")}</span>
            <span><kbd>"Esc"</kbd>{t("close")}</span>
        </footer>
    };
    dialog("search", t("search"), close, palette.into_any())
}

fn reveal(index: usize) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(option) = document().get_element_by_id(&format!("result-{index}")) {
        option.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

fn results(matches: &Matches, active: RwSignal<usize>) -> AnyView {
    let hubs = matches.hubs.iter().map(hub_result);
    let contents = hubs.chain(matches.memories.iter().map(memory_result));
    let mut groups: Vec<(&str, Vec<AnyView>)> = Vec::new();
    for (index, (subject, content)) in subjects(matches).into_iter().zip(contents).enumerate() {
        let heading = match subject {
            Subject::Project(_) => "search-projects",
            Subject::Epic(_) | Subject::Task(_) => "search-tickets",
            Subject::Note(_) if matches.text.trim().is_empty() => "search-newest",
            Subject::Note(_) => "search-memories",
        };
        let option = view! {
            <div
                id=format!("result-{index}")
                role="option"
                aria-selected=move || aria(active.get() == index)
                on:pointermove=move |_| active.set(index)
                on:click=move |_| choose(subject.clone())
            >
                {content}
            </div>
        };
        match groups.last_mut() {
            Some((last, options)) if *last == heading => options.push(option.into_any()),
            _ => groups.push((heading, vec![option.into_any()])),
        }
    }
    let group = |(heading, options)| {
        view! { <div role="group" aria-label=t(heading)><p class="group-name" aria-hidden="true">{t(heading)}</p>{options}</div> }
    };
    groups.into_iter().map(group).collect_view().into_any()
}

fn piece(text: String, matched: bool) -> AnyView {
    if matched {
        view! { <mark>{text}</mark> }.into_any()
    } else {
        text.into_any()
    }
}

fn marked(text: &Marked) -> AnyView {
    text.pieces()
        .into_iter()
        .map(|(text, matched)| piece(text.to_owned(), matched))
        .collect_view()
        .into_any()
}

/// A matching passage, shortened for one line: it has no Markdown marks, and starts a few words
/// before its first match.
fn snippet(passage: &Marked) -> AnyView {
    let pieces = passage
        .pieces()
        .into_iter()
        .enumerate()
        .map(|(index, (text, matched))| {
            let is_lead_in = index == 0 && !matched && !passage.marks.is_empty();
            let cut = text
                .rmatch_indices(char::is_whitespace)
                .nth(LEAD_IN_WORDS)
                .filter(|_| is_lead_in);
            let text = cut.map_or_else(
                || text.to_owned(),
                |(start, _)| format!("…{}", text[start..].trim_start()),
            );
            piece(
                ["[[", "]]", "**", "`"]
                    .iter()
                    .fold(text, |text, sign| text.replace(sign, "")),
                matched,
            )
        });
    pieces.collect_view().into_any()
}

fn memory_result(hit: &Hit) -> AnyView {
    let title = Marked {
        text: hit.card.title.clone(),
        marks: hit.title_marks.clone(),
    };
    view! {
        {glyph(hit.card.kind)}
        <span class="result-title"><bdi>{marked(&title)}</bdi>{badges(&hit.card)}</span>
        <bdi class="remark">{project_and_task(&hit.card)}</bdi>
        <span class="passage"><bdi>{snippet(&hit.passage)}</bdi></span>
    }
    .into_any()
}

fn hub_result(
    Hub {
        subject,
        name,
        notes,
    }: &Hub,
) -> AnyView {
    view! {
        {icon(hub_icon(subject))}
        <span class="result-title"><bdi>{marked(name)}</bdi></span>
        <span class="remark">{hub_kind(subject)}" · "{counted("memories", *notes)}</span>
    }
    .into_any()
}
