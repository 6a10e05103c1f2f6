//! One finding: what it is about, and its ways out.

use icondata_lu::LuTriangleAlert;
use leptos::prelude::*;
use memoria_shared::api::review::{Concern, Finding};
use memoria_shared::note::Card;

use super::clash::sides;
use super::fixes::{fixes, name};
use super::merge::preview;
use super::rows::Rows;
use super::trust::how_to_trust;
use crate::editor::{self, NewNote};
use crate::ui::memory::{project_and_task, title_button};
use crate::ui::{button, copy, icon};

pub fn row(rows: Rows, finding: Finding) -> AnyView {
    let key = StoredValue::new(finding.key.clone());
    let choose = move |event| {
        let mut chosen = rows.chosen.write();
        if event_target_checked(&event) {
            chosen.insert(key.get_value());
        } else {
            chosen.remove(&key.get_value());
        }
    };
    let is_chosen = move || rows.chosen.read().contains(&key.get_value());
    let failure = move || {
        let message = rows.failures.read().get(&key.get_value()).cloned()?;
        Some(view! { <p class="failure">{icon(LuTriangleAlert)}<bdi>{message}</bdi></p> })
    };
    let (findings, previewing) = (Signal::stored(vec![finding.clone()]), RwSignal::new(false));
    let notes = finding.note.iter().chain(&finding.other);
    let notes = notes.map(note).collect_view();
    let reason = (finding.reason.clone()).map(|reason| view! { <p class="remark">{reason}</p> });
    let (name, detail) = (name(&finding).to_owned(), detail(rows.concern, &finding));
    view! {
        <li class="finding">
            <input type="checkbox" aria-label=name prop:checked=is_chosen on:change=choose />
            <div class="finding-text">{notes}{detail}{reason}{failure}</div>
            <div class="actions">{own_action(rows.concern, &finding)}{fixes(rows, findings, previewing)}</div>
            {sides(rows, &finding)}
            {how_to_trust(&finding)}
            {preview(rows, findings, previewing)}
        </li>
    }
    .into_any()
}

fn note(card: &Card) -> AnyView {
    view! { <div class="memory-row">{title_button(card)}<bdi class="remark">{project_and_task(card)}</bdi></div> }
        .into_any()
}

fn detail(concern: Concern, finding: &Finding) -> Option<AnyView> {
    let detail = Some(finding.detail.clone()).filter(|detail| !detail.is_empty())?;
    Some(match concern {
        Concern::Unanswered => view! { <q dir="auto">{detail}</q> }.into_any(),
        Concern::Untrusted => view! { <strong><bdi>{detail}</bdi></strong> }.into_any(),
        Concern::Dangling => view! { <code>{format!("[[{detail}]]")}</code> }.into_any(),
        _ => view! { <code>{detail}</code> }.into_any(),
    })
}

/// The way out that needs more than a click.
fn own_action(concern: Concern, finding: &Finding) -> Option<AnyView> {
    if concern == Concern::Unreadable {
        let path = finding.path.clone()?;
        return Some(button("small", None, "copy-path", move || copy(&path)));
    }
    // In any other project, the new note would give away what a private project links to.
    let new = NewNote {
        project: finding.note.as_ref().map(|note| note.project.clone()),
        title: Some(finding.missing_title.clone()?),
        ..NewNote::default()
    };
    let write = move || editor::begin_with(new.clone());
    Some(button("small", None, "fix-write", write))
}
