//! The panel for a group of the map: the notes of a folder or a topic.

use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{GetTopic, Grouping, Role, Topic};

use super::{body, head, section};
use crate::server::live;
use crate::state::app;
use crate::ui::icon;
use crate::ui::memory::{colour_name, glyph, hub_icon, hub_kind, node_name, row};
use crate::words::{counted, date, kind_name, number, project_name, t};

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
    let what = (icon(hub_icon(&subject)), hub_kind(&subject));
    (
        head(what.into_any(), ().into_any()),
        body(content.into_any()),
    )
        .into_any()
}

fn content(topic: &Topic) -> AnyView {
    let Topic { kinds, newest, .. } = topic;
    let reason = match topic.role {
        Role::Group(Grouping::Folder) => "topic-by-folder",
        Role::Group(Grouping::Kind(_)) => "topic-by-type",
        Role::Group(Grouping::Rest) => "topic-by-nothing",
        Role::Group(Grouping::Range) => "topic-by-order",
        _ => "topic-by-words",
    };
    let count = counted("memories", kinds.iter().map(|(_, count)| count).sum());
    let shares = (kinds.iter())
        .map(|(kind, count)| view! { <i class=colour_name(*kind) style:flex-grow=count.to_string()></i> });
    let legend = (kinds.iter()).map(
        |(kind, count)| view! { <li>{glyph(*kind)}{kind_name(*kind)}<b>{number(*count)}</b></li> },
    );
    let rows = (newest.iter()).map(|card| row(card, date(card.timestamp).into()));
    view! {
        <h2><bdi>{node_name(topic.role, &topic.label)}</bdi></h2>
        <p class="lead topic-lead"><bdi>{project_name(&topic.project)}</bdi>" · "{count}<br />{t(reason)}</p>
        <div class="shares">{shares.collect_view()}</div>
        <ul class="legend">{legend.collect_view()}</ul>
        {section("search-newest", view! { <ul>{rows.collect_view()}</ul> }.into_any())}
    }
    .into_any()
}
