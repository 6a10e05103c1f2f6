//! The panel for one memory: its text, its files and related memories.

use icondata_core::Icon;
use icondata_lu::*;
use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::notes::{GetReading, Opened, Reading, is_outside_link};
use memoria_shared::kind::Source;
use memoria_shared::note::{Details, Note};

use super::{actions, body, head, history, listed, section, ties, unanswered};
use crate::place::Place;
use crate::server::live;
use crate::state::app;
use crate::ui::memory::{badges, glyph, hub_icon};
use crate::ui::prose::{follow_link, prose};
use crate::ui::{self, icon, icon_button, notice};
use crate::words::{applies_in, counted, date, dollars, kind_name, project_name, t, text};

/// How many related memories are listed at first, and how many more each press adds.
const RELATED: usize = 10;
const MORE_RELATED: usize = 30;

pub fn note(id: String) -> AnyView {
    let id = StoredValue::new(id);
    let related = RwSignal::new(untrack(|| Place::Related.kept()).unwrap_or(RELATED));
    let reading = live(move || {
        app().status.track();
        Some(GetReading {
            id: id.get_value(),
            related: related.get(),
        })
    });
    let in_history = RwSignal::new(false);
    let shown = move |reading: &Option<Reading>| {
        let Some(reading @ Reading { opened, .. }) = reading else {
            return (
                head(().into_any(), ().into_any()),
                notice(LuFileWarning, "missing"),
            )
                .into_any();
        };
        let card = &opened.note.card;
        if in_history.get() {
            let what = (
                icon_button(LuArrowLeft, "back", move || in_history.set(false)),
                t("history"),
            );
            let content = (
                view! { <h2 dir="auto">{card.shown_title()}</h2> },
                history::history(id),
            );
            return (
                head(what.into_any(), ().into_any()),
                view! { <div class="panel-body" tabindex="0">{content}</div> },
            )
                .into_any();
        }
        let what = (glyph(card.kind), kind_name(card.kind), badges(card));
        (
            head(what.into_any(), actions::tools(opened, in_history)),
            body(article(reading, related)),
            actions::foot(opened),
        )
            .into_any()
    };
    (move || reading.read().as_ref().map_or_else(unanswered, shown)).into_any()
}

fn article(reading: &Reading, related: RwSignal<usize>) -> AnyView {
    let opened = &reading.opened;
    let show_more = move || {
        related.update(|limit| *limit += MORE_RELATED);
        Place::Related.keep(&related.get_untracked());
    };
    let Note {
        card,
        details,
        path,
        ..
    } = &opened.note;
    let mut facts = vec![
        date(card.timestamp),
        counted("recalled-times", opened.recalls),
    ];
    facts.extend(card.cost_usd.map(dollars));
    facts.extend(
        opened
            .annotation_project
            .as_ref()
            .map(|_| text("read-only")),
    );
    let files = details.files.iter().map(|file| {
        let gone = opened
            .gone
            .contains(file)
            .then(|| view! { <span class="badge warning">{t("label-gone")}</span> });
        code_row(LuFileCode, file, gone.into_any())
    });
    let annotated = details.applies_in.as_ref().map(|project| {
        view! { <p class="remark annotated">{icon(LuPencil)}<span>{t("annotated")}" "{applies_in(project)}</span></p> }
    });
    let copied = path.clone();
    view! {
        <h2 dir="auto">{card.shown_title()}</h2>
        <p class="facts">{facts.join(" · ")}</p>
        {chips(&opened.note)}
        {ties::successors(&reading.ties.successors)}
        {staleness(opened)}
        {card.description.clone().filter(|_| card.source == Source::AutoMemory).map(|text| view! { <p class="lead" dir="auto">{with_code(&text)}</p> })}
        {prose(opened.html.clone())}
        {annotated}
        {listed("triggers", triggers(details))}
        {listed("files", files.collect())}
        {properties(details, &reading.properties)}
        {ties::sections(&reading.ties, show_more)}
        <div class="path"><code title=path.clone()>{card.id.clone()}</code>{icon_button(LuCopy, "copy-path", move || ui::copy(&copied))}</div>
    }
    .into_any()
}

/// A description, with what it has between backticks as code.
fn with_code(description: &str) -> AnyView {
    let pieces = description
        .split('`')
        .enumerate()
        .map(|(index, piece)| match index % 2 {
            0 => piece.to_owned().into_any(),
            _ => view! { <code>{piece.to_owned()}</code> }.into_any(),
        });
    pieces.collect_view().into_any()
}

fn triggers(details: &Details) -> Vec<AnyView> {
    let kinds = [
        (LuTerminal, "trigger-is-command", &details.commands),
        (LuFolder, "trigger-is-path", &details.paths),
        (LuQuote, "trigger-is-phrase", &details.patterns),
    ];
    let rows = kinds.into_iter().flat_map(|(symbol, kind, written)| {
        let label = move || view! { <span class="remark">{t(kind)}</span> }.into_any();
        written
            .iter()
            .map(move |trigger| code_row(symbol, trigger, label()))
    });
    let asks = || view! { <li class="code-row">{icon(LuHand)}{t("asks-first")}</li> }.into_any();
    rows.chain(details.confirm.then(asks)).collect()
}

/// The search words, and the header's entries that Memória gives no meaning to.
fn properties(details: &Details, rendered: &[(String, String)]) -> Option<AnyView> {
    let row = |key: String, value: AnyView| view! { <dt><bdi>{key}</bdi></dt><dd>{value}</dd> };
    let synonyms = Some(details.synonyms.join(", ")).filter(|words| !words.is_empty());
    let synonyms =
        synonyms.map(|words| row(text("synonyms"), view! { <bdi>{words}</bdi> }.into_any()));
    let others = (rendered.iter().filter(|(_, html)| !html.is_empty())).map(|(key, html)| {
        row(
            key.clone(),
            view! { <bdi inner_html=html.clone()></bdi> }.into_any(),
        )
    });
    let rows = Vec::from_iter(synonyms.into_iter().chain(others));
    (!rows.is_empty()).then(|| {
        section(
            "properties",
            view! { <dl class="properties" on:click=follow_link>{rows}</dl> }.into_any(),
        )
    })
}

fn code_row(symbol: Icon, code: &str, label: AnyView) -> AnyView {
    view! { <li class="code-row">{icon(symbol)}<code>{code.to_owned()}</code>{label}</li> }
        .into_any()
}

fn chips(Note { card, details, .. }: &Note) -> AnyView {
    let hubs = [
        Some(Subject::Project(card.project.clone())),
        card.epic
            .as_ref()
            .map(|epic| Subject::Epic(epic.to_string())),
        card.task
            .as_ref()
            .map(|task| Subject::Task(task.to_string())),
    ];
    let hubs = hubs.into_iter().flatten().map(|hub| {
        let label = (icon(hub_icon(&hub)), view! { <bdi>{project_name(hub.name())}</bdi> });
        view! { <button type="button" class="chip" on:click=move |_| app().select(Some(hub.clone()))>{label}</button> }
    });
    let url = details.url.clone().map(|url| match is_outside_link(&url) {
        true => view! { <a class="chip" href=url.clone() title=url target="_blank" rel="noopener noreferrer">{icon(LuExternalLink)}{t("url")}</a> }.into_any(),
        false => view! { <span class="chip" title=t("url")>{icon(LuLink)}<bdi>{url}</bdi></span> }.into_any(),
    });
    let tags = details
        .tags
        .iter()
        .map(|tag| view! { <bdi class="chip tag">{format!("#{tag}")}</bdi> });
    view! { <div class="chips">{hubs.collect_view()}{url}{tags.collect_view()}</div> }.into_any()
}

fn staleness(opened: &Opened) -> Option<AnyView> {
    if opened.gone.is_empty() && opened.changed.is_empty() {
        return None;
    }
    let quoted = opened
        .gone
        .iter()
        .chain(&opened.changed)
        .map(|code| view! { <code>{code.clone()}</code> });
    let callout = view! {
        <div class="callout">
            {icon(LuTriangleAlert)}
            <div>
                <p>{t(if opened.gone.is_empty() { "stale-changed" } else { "stale-gone" })}</p>
                <p>{quoted.collect_view()}</p>
                {opened.note.card.is_note().then(|| actions::confirm(&opened.note))}
            </div>
        </div>
    };
    Some(callout.into_any())
}
