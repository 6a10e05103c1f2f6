//! The panel for a group of the map: the notes of a folder or a topic.

use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{GetTopic, Grouping, Role, Topic};

use super::hub::{newest, shares};
use super::{body, head, unanswered};
use crate::server::live;
use crate::state::app;
use crate::ui::memory::{hub_icon, hub_kind, node_name};
use crate::ui::{icon, when};
use crate::words::{counted, project_name, t};

pub fn topic(id: String) -> AnyView {
    let subject = Subject::Topic(id.clone());
    let topic = live(move || {
        Some(GetTopic {
            id: id.clone(),
            filter: app().filter.get(),
        })
    });
    let content = move || {
        let gone = || view! { <p class="lead">{t("topic-gone")}</p> }.into_any();
        Some(topic.read().as_ref()?.as_ref().map_or_else(gone, content))
    };
    let answered = move || {
        let what = (icon(hub_icon(&subject)), hub_kind(&subject));
        (
            head(what.into_any(), ().into_any()),
            body(content.into_any()),
        )
            .into_any()
    };
    let is_answered = move || topic.read().is_some();
    (
        when(move || !is_answered(), unanswered),
        when(is_answered, answered),
    )
        .into_any()
}

fn content(topic: &Topic) -> AnyView {
    let reason = match topic.role {
        Role::Group(Grouping::Folder) => "topic-by-folder",
        Role::Group(Grouping::Kind(_)) => "topic-by-type",
        Role::Group(Grouping::Rest) => "topic-by-nothing",
        Role::Group(Grouping::Range) => "topic-by-order",
        _ => "topic-by-words",
    };
    let count = counted("memories", topic.kinds.iter().map(|(_, count)| count).sum());
    view! {
        <h2><bdi>{node_name(topic.role, &topic.label)}</bdi></h2>
        <p class="lead topic-lead"><bdi>{project_name(&topic.project)}</bdi>" · "{count}<br />{t(reason)}</p>
        {shares(&topic.kinds)}
        {newest(topic.newest.iter())}
    }
    .into_any()
}
