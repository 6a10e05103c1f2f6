//! The list view: the filtered memories as a sortable table. Only the rows near the viewport are
//! rendered.

use icondata_lu::{LuArrowDown, LuArrowUp};
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;
use memoria_shared::api::browse::{Column, List, Page, Row, Subject};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::server::live;
use crate::state::app;
use crate::ui::memory::{badges, title_button};
use crate::ui::{icon, selection};
use crate::words::{date, dollars, kind_name, number, project_name, t};

/// A row's height in pixels. The value must match `style/list.css`.
const ROW_HEIGHT: usize = 40;
/// Rows are fetched in steps of this many, with one step to spare on each side.
const STEP: usize = 20;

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
    let order = RwSignal::new((Column::Date, true));
    let scroller = NodeRef::<Div>::new();
    let scrolled = RwSignal::new(0);
    let offset = Memo::new(move |_| (scrolled.get() / ROW_HEIGHT / STEP).saturating_sub(1) * STEP);
    let page = live(move || {
        let (order, descending) = order.get();
        let screenful = window().inner_height().ok()?.as_f64()? as usize / ROW_HEIGHT;
        Some(List {
            filter: app().filter.get(),
            order,
            descending,
            offset: offset.get(),
            limit: screenful + 3 * STEP,
        })
    });
    Effect::new(move || {
        order.track();
        app().filter.track();
        scroller
            .get_untracked()
            .inspect(|scroller| scroller.set_scroll_top(0));
    });
    let rows = move || {
        page.get()
            .map(|page| (page.offset..).zip(page.rows).collect::<Vec<_>>())
            .unwrap_or_default()
    };
    let spacer = move |rows: fn(&Page) -> usize| {
        let height = move || format!("{}px", page.read().as_ref().map_or(0, rows) * ROW_HEIGHT);
        view! { <tr class="spacer" aria-hidden="true" style:height=height></tr> }
    };
    view! {
        <div class="layer list">
            <div class="list-head">{selection::summary()}</div>
            <div class="list-scroll" node_ref=scroller
                on:scroll=move |event| scrolled.set(event_target::<Element>(&event).scroll_top().max(0) as usize)>
                <table aria-label=t("view-list") aria-rowcount=move || page.read().as_ref().map(|page| page.total + 1)>
                    <thead><tr aria-rowindex="1">{COLUMNS.map(|(column, name)| heading(column, name, order))}</tr></thead>
                    <tbody on:keydown=step>
                        {spacer(|page| page.offset)}
                        <For each=rows key=|(index, row)| (*index, serde_json::to_string(row).ok()) children=line />
                        {spacer(|page| page.total.saturating_sub(page.offset + page.rows.len()))}
                    </tbody>
                </table>
            </div>
            {selection::nothing_selected()}
        </div>
    }
    .into_any()
}

fn heading(column: Column, name: &'static str, order: RwSignal<(Column, bool)>) -> AnyView {
    let descending = move || order.with(|(by, descending)| (*by == column).then_some(*descending));
    let largest_first = matches!(column, Column::Recalls | Column::Cost | Column::Date);
    let sort = move |_| {
        order.set((
            column,
            untrack(descending).map_or(largest_first, |descending| !descending),
        ))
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

fn line((index, Row { card, recalls }): (usize, Row)) -> AnyView {
    let (id, subject, project) = (
        card.id.clone(),
        Subject::Note(card.id.clone()),
        card.project.clone(),
    );
    let (timestamp, cost) = (card.timestamp, card.cost_usd);
    let selected = move || app().selected.read().as_ref() == Some(&subject);
    view! {
        <tr aria-rowindex=index + 2 class:selected=selected on:click=move |_| app().open(&id)>
            <td class="cell-title"><div>{title_button(&card)}{badges(&card)}</div></td>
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

/// Moves the focus to the previous or next row's title when an arrow key is pressed.
fn step(event: KeyboardEvent) {
    let row = event_target::<Element>(&event).closest("tr").ok().flatten();
    let next = match event.key().as_str() {
        "ArrowDown" => row.and_then(|row| row.next_element_sibling()),
        "ArrowUp" => row.and_then(|row| row.previous_element_sibling()),
        _ => None,
    };
    if let Some(title) = next.and_then(|row| row.query_selector("button").ok()?) {
        event.prevent_default();
        let _ = title.unchecked_into::<HtmlElement>().focus();
    }
}
