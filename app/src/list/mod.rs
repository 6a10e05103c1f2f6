//! The list view: the filtered memories as a sortable table. Only the rows near the viewport are
//! rendered.

mod keys;
mod viewport;

use icondata_lu::{LuArrowDown, LuArrowUp};
use leptos::prelude::*;
use memoria_shared::api::browse::{Column, Overview, Page, Row, Subject};

use self::viewport::{ROW_HEIGHT, Viewport};
use crate::address::Order;
use crate::state::app;
use crate::ui::memory::{badges, title_button};
use crate::ui::{aria, focus, icon, selection};
use crate::words::{date, dollars, kind_name, number, project_name, t};

const COLUMNS: [(Column, &str); 7] = [
    (Column::Title, "title"),
    (Column::Kind, "type"),
    (Column::Project, "project"),
    (Column::Task, "task"),
    (Column::Recalls, "recalls"),
    (Column::Cost, "cost"),
    (Column::Date, "date"),
];

pub fn list() -> AnyView {
    let order = Memo::new(|_| app().address.read().order);
    let viewport = Viewport::new(order);
    let (scroller, page) = (viewport.scroller, viewport.page);
    let rows = move || {
        page.get()
            .map(|page| (page.offset..).zip(page.rows).collect::<Vec<_>>())
            .unwrap_or_default()
    };
    let spacer = move |rows: fn(&Page) -> usize| {
        let height = move || format!("{}px", page.read().as_ref().map_or(0, rows) * ROW_HEIGHT);
        view! { <tr class="spacer" aria-hidden="true" style:height=height></tr> }
    };
    let has = |any: fn(&Overview) -> bool| move || app().overview.read().as_ref().is_some_and(any);
    view! {
        <div class="layer list" class:has-tasks=has(|it| !it.tasks.is_empty()) class:has-costs=has(|it| it.cost_usd > 0.0)>
            <div class="list-head">{selection::summary()}</div>
            <div class="list-scroll" node_ref=scroller on:scroll=move |_| viewport.scrolled()>
                <table role="grid" tabindex="0" aria-label=t("view-list")
                    aria-rowcount=move || page.read().as_ref().map(|page| page.total + 1)
                    aria-activedescendant=move || viewport.id_at_cursor().map(|_| format!("row-{}", viewport.cursor.get()))
                    on:keydown=keys::handler(viewport)>
                    <thead><tr aria-rowindex="1">{COLUMNS.map(|(column, name)| heading(column, name, order))}</tr></thead>
                    <tbody>
                        {spacer(|page| page.offset)}
                        <For each=rows key=|(index, row)| (*index, serde_json::to_string(row).ok()) children=move |row| line(row, viewport) />
                        {spacer(|page| page.total.saturating_sub(page.offset + page.rows.len()))}
                    </tbody>
                </table>
            </div>
            {selection::nothing_selected()}
        </div>
    }
    .into_any()
}

fn heading(column: Column, name: &'static str, order: Memo<Order>) -> AnyView {
    let descending =
        move || order.with(|order| (order.column == column).then_some(order.descending));
    let largest_first = matches!(column, Column::Recalls | Column::Cost | Column::Date);
    let sort = move |_| {
        let descending = untrack(descending).map_or(largest_first, |descending| !descending);
        app().go(|address| address.order = Order { column, descending });
    };
    let sorted = move || {
        descending().map(|descending| {
            if descending {
                "descending"
            } else {
                "ascending"
            }
        })
    };
    view! {
        <th scope="col" class=format!("cell-{name}") aria-sort=sorted>
            <button type="button" on:click=sort>
                {t(name)}{move || descending().map(|descending| icon(if descending { LuArrowDown } else { LuArrowUp }))}
            </button>
        </th>
    }
    .into_any()
}

fn line((index, Row { card, recalls }): (usize, Row), viewport: Viewport) -> AnyView {
    let (id, subject, project) = (
        card.id.clone(),
        Subject::Note(card.id.clone()),
        card.project.clone(),
    );
    let (timestamp, cost) = (card.timestamp, card.cost_usd);
    let selected = move || aria(app().selected.read().as_ref() == Some(&subject));
    let description = card
        .description
        .as_ref()
        .map(|text| view! { <bdi class="description">{text.replace('`', "")}</bdi> });
    let take_cursor = move || {
        viewport.cursor.set(index);
        viewport.scrolled();
        focus::move_to(".list table");
    };
    let open = move |_| {
        take_cursor();
        app().open(&id);
    };
    view! {
        <tr id=format!("row-{index}") aria-rowindex=index + 2 aria-selected=selected
            class:cursor=move || viewport.cursor.get() == index on:focusin=move |_| take_cursor() on:click=open>
            <td class="cell-title"><div>{title_button(&card).attr("tabindex", "-1")}{badges(&card)}{description}</div></td>
            <td class="cell-type">{kind_name(card.kind)}</td>
            <td class="cell-project"><bdi>{move || project_name(&project)}</bdi></td>
            <td class="cell-task"><bdi>{card.task.as_ref().map(ToString::to_string)}</bdi></td>
            <td class="cell-recalls">{move || (recalls > 0).then(|| number(recalls))}</td>
            <td class="cell-cost">{move || cost.map(dollars)}</td>
            <td class="cell-date">{move || date(timestamp)}</td>
        </tr>
    }
    .into_any()
}
