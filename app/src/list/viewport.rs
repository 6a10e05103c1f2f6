//! The part of the list that is in view: which rows are fetched, and how they keep their place.

use leptos::html::Div;
use leptos::prelude::*;
use memoria_shared::api::browse::{List, Page, Row};
use memoria_shared::search::Filter;

use crate::address::Order;
use crate::place::Place;
use crate::server::follow;
use crate::state::app;

/// A row's height in pixels, and the heading's. The value must match `style/list.css`.
pub const ROW_HEIGHT: usize = 40;
/// Rows are fetched in steps of this many, with one step to spare on each side.
const STEP: usize = 20;

#[derive(Clone, Copy)]
pub struct Viewport {
    pub scroller: NodeRef<Div>,
    pub page: RwSignal<Option<Page>>,
    /// The index of the row that the keyboard is on.
    pub cursor: RwSignal<usize>,
    /// How far the list is scrolled, or is about to be, in pixels.
    top: RwSignal<usize>,
    /// Whether the scroller has yet to be moved to `top`. Its own events then count for nothing.
    is_behind: StoredValue<bool>,
    /// What `page` is a page of.
    listed: StoredValue<Option<(Filter, Order)>>,
}

impl Viewport {
    pub fn new(order: Memo<Order>) -> Self {
        let viewport = Self {
            scroller: NodeRef::new(),
            page: RwSignal::default(),
            cursor: RwSignal::default(),
            top: RwSignal::default(),
            is_behind: StoredValue::new(true),
            listed: StoredValue::default(),
        };
        let wanted = move || (app().filter.get(), order.get());
        Effect::new(move || viewport.return_to(Place::List.kept().unwrap_or_default(), wanted()));
        let offset =
            Memo::new(move |_| (viewport.top.get() / ROW_HEIGHT / STEP).saturating_sub(1) * STEP);
        let request = move || {
            let (filter, Order { column, descending }) = wanted();
            let screenful = window().inner_height().ok()?.as_f64()? as usize / ROW_HEIGHT;
            Some(List {
                filter,
                order: column,
                descending,
                offset: offset.get(),
                limit: screenful + 3 * STEP,
            })
        };
        follow(request, move |request, page| {
            let order = Order {
                column: request.order,
                descending: request.descending,
            };
            let listed = (request.filter, order);
            if listed == untrack(wanted) {
                untrack(|| viewport.show(page, listed));
            }
        });
        viewport
    }

    fn return_to(self, (top, cursor): (usize, usize), wanted: (Filter, Order)) {
        self.top.set(top);
        self.cursor.set(cursor);
        self.is_behind.set_value(true);
        if self.listed.get_value() == Some(wanted) {
            self.catch_up();
        }
    }

    /// Shows a new page. If rows have come or gone above, the rows in view stay where they are.
    fn show(self, page: Page, listed: (Filter, Order)) {
        let listed = Some(listed);
        if let Some(old) = self
            .page
            .read()
            .as_ref()
            .filter(|_| self.listed.get_value() == listed)
        {
            let moved = distance_moved(old, &page, self.top.get() / ROW_HEIGHT);
            let cursor = self.cursor.get();
            let followed = row_at(old, cursor).and_then(|row| index_of(&page, row));
            self.cursor
                .set(followed.unwrap_or(cursor.saturating_add_signed(moved)));
            // A list that is not scrolled shows what is new.
            if moved != 0 && self.top.get() > 0 {
                self.top
                    .update(|top| *top = top.saturating_add_signed(moved * ROW_HEIGHT as isize));
                self.is_behind.set_value(true);
            }
        }
        self.cursor
            .update(|cursor| *cursor = page.total.saturating_sub(1).min(*cursor));
        self.listed.set_value(listed);
        if self.page.read().as_ref() != Some(&page) {
            self.page.set(Some(page));
        }
        if self.is_behind.get_value() {
            self.catch_up();
        }
    }

    /// Moves the scroller to `top`, after the rows are in the page and before they are painted.
    fn catch_up(self) {
        request_animation_frame(move || {
            if let Some(scroller) = self.scroller.try_get_untracked().flatten() {
                scroller.set_scroll_top(self.top.get_untracked() as i32);
                self.is_behind.set_value(false);
                self.scrolled();
            }
        });
    }

    pub fn scrolled(self) {
        if let Some(scroller) = self
            .scroller
            .get_untracked()
            .filter(|_| !self.is_behind.get_value())
        {
            self.top.set(scroller.scroll_top().max(0) as usize);
            Place::List.keep(&(self.top.get_untracked(), self.cursor.get_untracked()));
        }
    }

    /// The height that is left for rows below the heading.
    fn height(self) -> usize {
        let whole = self
            .scroller
            .get_untracked()
            .map_or(0, |it| it.client_height());
        (whole as usize).saturating_sub(ROW_HEIGHT).max(ROW_HEIGHT)
    }

    pub fn rows_in_view(self) -> usize {
        self.height() / ROW_HEIGHT
    }

    /// Puts the cursor on a row, or else on the last, and scrolls as little as will show it.
    pub fn move_cursor(self, index: usize) {
        let total = self
            .page
            .read_untracked()
            .as_ref()
            .map_or(0, |page| page.total);
        let index = index.min(total.saturating_sub(1));
        let (start, end) = (index * ROW_HEIGHT, (index + 1) * ROW_HEIGHT);
        self.cursor.set(index);
        self.top
            .update(|top| *top = (*top).clamp(end.saturating_sub(self.height()), start));
        if let Some(scroller) = self.scroller.get_untracked() {
            scroller.set_scroll_top(self.top.get_untracked() as i32);
        }
        self.scrolled();
    }

    /// Brings the cursor into view without scrolling, in case the mouse has left it behind.
    pub fn fetch_cursor(self) {
        let top = self.top.get_untracked();
        let in_view = top / ROW_HEIGHT..(top + self.height()).div_ceil(ROW_HEIGHT);
        if !in_view.contains(&self.cursor.get_untracked()) {
            self.move_cursor(top.div_ceil(ROW_HEIGHT));
        }
    }

    /// The id of the memory under the cursor, once its row has been fetched.
    pub fn id_at_cursor(self) -> Option<String> {
        Some(
            row_at(self.page.read().as_ref()?, self.cursor.get())?
                .card
                .id
                .clone(),
        )
    }
}

fn row_at(page: &Page, index: usize) -> Option<&Row> {
    page.rows.get(index.checked_sub(page.offset)?)
}

fn index_of(page: &Page, row: &Row) -> Option<usize> {
    let position = page.rows.iter().position(|own| own.card.id == row.card.id);
    Some(page.offset + position?)
}

/// How many places down the list the rows in view have moved. One of them may be the row that was
/// edited, so the middle of three decides.
fn distance_moved(old: &Page, new: &Page, first_in_view: usize) -> isize {
    let rows = (old.offset..)
        .zip(&old.rows)
        .skip_while(|(index, _)| *index < first_in_view);
    let distances =
        rows.filter_map(|(index, row)| Some(index_of(new, row)? as isize - index as isize));
    let mut distances = Vec::from_iter(distances.take(3));
    distances.sort_unstable();
    // With no row in common, a whole page of rows has come or gone, or the user has jumped.
    let growth = new.total as isize - old.total as isize;
    distances
        .get(distances.len() / 2)
        .copied()
        .unwrap_or(growth)
}
