//! The panel for one memory: its text, its files and related memories.

use icondata_core::Icon;
use icondata_lu::*;
use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::notes::{Open, Opened, is_outside_link};
use memoria_shared::kind::Source;
use memoria_shared::note::{Details, Note, Related};

use super::{actions, body, head, history, section};
use crate::server::live;
use crate::state::app;
use crate::ui::memory::{badges, glyph, hub_icon, prose, row};
use crate::ui::{self, icon, icon_button, notice};
use crate::words::{applies_in, counted, date, dollars, kind_name, project_name, say, t, text};

pub fn note(id: String) -> AnyView {
    let id = StoredValue::new(id);
    let opened = live(move || {
        app().status.track();
        Some(Open { id: id.get_value() })
    });
    let in_history = RwSignal::new(false);
    let shown = move |opened: &Option<Opened>| {
        let Some(opened) = opened else {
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
                view! { <h2 dir="auto">{card.title.clone()}</h2> },
                history::history(id),
            );
            return (
                head(what.into_any(), ().into_any()),
                body(content.into_any()),
            )
                .into_any();
        }
        let what = (glyph(card.kind), kind_name(card.kind), badges(card));
        (
            head(what.into_any(), actions::tools(opened, in_history)),
            body(article(opened)),
            actions::foot(opened),
        )
            .into_any()
    };
    (move || opened.read().as_ref().map(shown)).into_any()
}

fn article(opened: &Opened) -> AnyView {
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
    let triggers = [
        (LuTerminal, &details.commands),
        (LuFolder, &details.paths),
        (LuQuote, &details.patterns),
    ];
    let triggers = triggers.into_iter().flat_map(|(symbol, written)| {
        let row = move |trigger: &String| code_row(symbol, trigger, ().into_any());
        written.iter().map(row)
    });
    let annotated = details.applies_in.as_ref().map(|project| {
        view! { <p class="remark annotated">{icon(LuPencil)}<span>{t("annotated")}" "{applies_in(project)}</span></p> }
    });
    let copied = path.clone();
    view! {
        <h2 dir="auto">{card.title.clone()}</h2>
        <p class="facts">{facts.join(" · ")}</p>
        {chips(&opened.note)}
        {staleness(opened)}
        {card.description.clone().filter(|_| card.source == Source::AutoMemory).map(|text| view! { <p class="lead" dir="auto">{text}</p> })}
        {prose(opened.html.clone())}
        {annotated}
        {listed("triggers", triggers.collect())}
        {listed("files", files.collect())}
        {properties(details)}
        {listed("related", opened.related.iter().map(relative).collect())}
        <div class="path"><code title=path.clone()>{card.id.clone()}</code>{icon_button(LuCopy, "copy-path", move || ui::copy(&copied))}</div>
    }
    .into_any()
}

/// The search words, and the header's entries that Memória gives no meaning to.
fn properties(details: &Details) -> Option<AnyView> {
    let synonyms = (text("synonyms"), details.synonyms.clone());
    let rows: Vec<_> = std::iter::once(synonyms)
        .chain(details.properties.iter().cloned())
        .filter(|(_, values)| !values.is_empty())
        .map(|(key, values)| view! { <dt><bdi>{key}</bdi></dt><dd><bdi>{values.join(", ")}</bdi></dd> })
        .collect();
    (!rows.is_empty()).then(|| {
        section(
            "properties",
            view! { <dl class="properties">{rows}</dl> }.into_any(),
        )
    })
}

fn listed(title: &'static str, rows: Vec<AnyView>) -> Option<AnyView> {
    (!rows.is_empty()).then(|| section(title, view! { <ul>{rows}</ul> }.into_any()))
}

fn code_row(symbol: Icon, code: &str, label: AnyView) -> AnyView {
    view! { <li class="code-row">{icon(symbol)}<code>{code.to_owned()}</code>{label}</li> }
        .into_any()
}

fn relative(related: &Related) -> AnyView {
    row(&related.card, say(related.relation.message()).into())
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
    let url = details.url.clone().filter(|url| is_outside_link(url)).map(|url| {
        view! { <a class="chip" href=url.clone() title=url target="_blank" rel="noopener noreferrer">{icon(LuExternalLink)}{t("url")}</a> }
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
