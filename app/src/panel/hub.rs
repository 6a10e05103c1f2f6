//! The panel for a project, an epic or a task: its notes and their cost.

use icondata_lu::{LuList, LuSlidersHorizontal};
use leptos::prelude::*;
use memoria_shared::api::browse::{Column, GetOverview, List, Overview, Subject};
use memoria_shared::kind::Kind;
use memoria_shared::note::Card;

use super::{body, head, section, unanswered};
use crate::address::{Filters, View};
use crate::server::live;
use crate::state::app;
use crate::ui::memory::{colour_name, glyph, hub_icon, hub_kind, row};
use crate::ui::{button, icon, when};
use crate::words::{date, dollars, kind_name, number, project_name, t};

const NEWEST: usize = 50;

pub fn hub(subject: Subject) -> AnyView {
    let filters = StoredValue::new(Filters::of(&subject));
    let filter = move || filters.read_value().to_filter();
    let overview = live(move || Some(GetOverview { filter: filter() }));
    let page = live(move || {
        Some(List {
            filter: filter(),
            order: Column::Date,
            descending: true,
            offset: 0,
            limit: NEWEST,
        })
    });
    let narrow = move |view| {
        move || app().go(|address| (address.filters, address.view) = (filters.get_value(), view))
    };
    let content = move |name: String| {
        view! {
            <h2><bdi>{move || project_name(&name)}</bdi></h2>
            {move || overview.read().as_ref().map(totals)}
            <div class="actions">
                {button("", Some(LuSlidersHorizontal), "hub-only", narrow(View::Map))}
                {button("", Some(LuList), "hub-list", narrow(View::List))}
            </div>
            {move || page.read().as_ref().map(|page| newest(page.rows.iter().map(|row| &row.card)))}
        }
    };
    let answered = move || {
        let what = (icon(hub_icon(&subject)), hub_kind(&subject));
        let content = content(subject.name().to_owned());
        (
            head(what.into_any(), ().into_any()),
            body(content.into_any()),
        )
            .into_any()
    };
    let is_answered = move || overview.read().is_some() && page.read().is_some();
    (
        when(move || !is_answered(), unanswered),
        when(is_answered, answered),
    )
        .into_any()
}

fn totals(overview: &Overview) -> AnyView {
    view! {
        <dl class="figures">
            <div><dt>{t("search-memories")}</dt><dd>{number(overview.count)}</dd></div>
            {(overview.cost_usd > 0.0).then(|| view! { <div><dt>{t("cost")}</dt><dd>{dollars(overview.cost_usd)}</dd></div> })}
        </dl>
        {shares(&overview.kinds)}
    }
    .into_any()
}

/// A bar of the types' shares, with its legend.
pub(super) fn shares(kinds: &[(Kind, usize)]) -> AnyView {
    let parts = (kinds.iter())
        .map(|(kind, count)| view! { <i class=colour_name(*kind) style:flex-grow=count.to_string()></i> });
    let legend = kinds.iter().map(
        |(kind, count)| view! { <li>{glyph(*kind)}{kind_name(*kind)}<b>{number(*count)}</b></li> },
    );
    view! {
        <div class="shares">{parts.collect_view()}</div>
        <ul class="legend">{legend.collect_view()}</ul>
    }
    .into_any()
}

pub(super) fn newest<'a>(cards: impl Iterator<Item = &'a Card>) -> AnyView {
    let rows = cards.map(|card| row(card, date(card.timestamp).into()));
    section(
        "search-newest",
        view! { <ul>{rows.collect_view()}</ul> }.into_any(),
    )
}
