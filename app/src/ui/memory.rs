//! How a memory looks wherever it is mentioned.

use icondata_core::Icon;
use icondata_lu::{LuFolder, LuLayers, LuShapes, LuTicket};
use leptos::prelude::*;
use memoria_shared::api::browse::{COLOURS, Subject, colour_of};
use memoria_shared::api::graph::{Grouping, Role};
use memoria_shared::kind::{Kind, Source};
use memoria_shared::note::Card;

use crate::state::app;
use crate::words::{project_name, t, text};

/// The name of each type's colour, which is both its CSS class and its design token.
pub const COLOUR_NAMES: [&str; COLOURS] = [
    "lesson",
    "do",
    "dont",
    "history",
    "type-user",
    "type-feedback",
    "type-project",
    "type-reference",
    "type-session",
    "type-log",
    "type-conversation",
    "type-plain",
];

pub fn colour_name(kind: Kind) -> &'static str {
    COLOUR_NAMES[colour_of(kind)]
}

/// The classes of a type's colour and shape. The types of notes have a shape each, and the others
/// share one.
pub fn type_classes(kind: Kind) -> String {
    let shape = if Kind::OF_NOTES.contains(&kind) {
        ""
    } else {
        " other"
    };
    format!("{}{shape}", colour_name(kind))
}

/// The shape and colour that a type has on the map.
pub fn glyph(kind: Kind) -> AnyView {
    view! { <span class=format!("glyph {}", type_classes(kind)) aria-hidden="true"></span> }
        .into_any()
}

/// The name of a node of the map, in the chosen language where it is ours to name.
pub fn node_name(role: Role, label: &str) -> String {
    match role {
        Role::Project => project_name(label),
        Role::Group(Grouping::Kind(kind)) => text(&format!("group-{}", kind.as_str())),
        Role::Group(Grouping::Rest) => text("group-rest"),
        _ => label.to_owned(),
    }
}

pub fn hub_icon(subject: &Subject) -> Icon {
    match subject {
        Subject::Epic(_) => LuLayers,
        Subject::Task(_) => LuTicket,
        Subject::Topic(_) => LuShapes,
        Subject::Project(_) | Subject::Note(_) => LuFolder,
    }
}

pub fn hub_kind(subject: &Subject) -> Signal<String> {
    t(match subject {
        Subject::Epic(_) => "epic",
        Subject::Task(_) => "task",
        Subject::Topic(_) => "topic",
        Subject::Project(_) | Subject::Note(_) => "project",
    })
}

pub fn badges(card: &Card) -> AnyView {
    let team = (card.source == Source::Team)
        .then(|| view! { <span class="badge accent">{t("source-team")}</span> });
    let labels = card
        .labels()
        .map(|label| view! { <span class="badge">{t(format!("label-{label}"))}</span> });
    (team, labels.collect_view()).into_any()
}

/// A memory's project and task, as in "project · TASK-1".
pub fn project_and_task(card: &Card) -> String {
    let project = project_name(&card.project);
    card.task
        .as_ref()
        .map_or_else(|| project.clone(), |task| format!("{project} · {task}"))
}

/// A button that shows a memory's title and opens the memory.
pub fn title_button(card: &Card) -> AnyView {
    let id = card.id.clone();
    view! {
        <button type="button" class="title-button" class:faded=!card.is_current() on:click=move |_| app().open(&id)>
            {glyph(card.kind)}
            <bdi>{card.shown_title()}</bdi>
        </button>
    }
    .into_any()
}

/// A row of a list of memories, with a remark at its end.
pub fn row(card: &Card, remark: Signal<String>) -> AnyView {
    view! { <li class="memory-row">{title_button(card)}<span class="remark">{remark}</span></li> }
        .into_any()
}
