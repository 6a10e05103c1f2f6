//! A page of the selection, in any order.

use std::cmp::Ordering;

use memoria_core::activity::Recalls;
use memoria_shared::api::browse::{Column, List, Page, Row};
use memoria_shared::ticket::TicketKey;

use super::Catalog;

const MOST_ROWS: usize = 500;

impl Catalog {
    pub fn list(&self, request: &List, recalls: &Recalls) -> Page {
        let matching = self.matching(&request.filter);
        let mut selected: Vec<_> = (0..self.cards.len())
            .filter(|note| matching[*note])
            .collect();
        let order = |one: &usize, other: &usize| {
            let order = self
                .compare(request.order, *one, *other, recalls)
                .then(one.cmp(other));
            if request.descending {
                order.reverse()
            } else {
                order
            }
        };
        let total = selected.len();
        let (start, end) = (
            request.offset.min(total),
            request
                .offset
                .saturating_add(request.limit.min(MOST_ROWS))
                .min(total),
        );
        if start < end {
            // Only the page itself is sorted.
            selected.select_nth_unstable_by(end - 1, order);
            selected[..end].select_nth_unstable_by(start, order);
            selected[start..end].sort_unstable_by(order);
        }
        let cards = selected[start..end].iter().map(|note| &self.cards[*note]);
        Page {
            total,
            offset: start,
            rows: cards
                .map(|card| Row {
                    card: card.to_card(),
                    recalls: recalls.of(card.id()),
                })
                .collect(),
        }
    }

    fn compare(&self, column: Column, one: usize, other: usize, recalls: &Recalls) -> Ordering {
        let (a, b) = (&self.cards[one], &self.cards[other]);
        match column {
            Column::Title => self.title_ranks()[one].cmp(&self.title_ranks()[other]),
            Column::Kind => a.kind.cmp(&b.kind),
            Column::Project => a
                .project()
                .chars()
                .flat_map(char::to_lowercase)
                .cmp(b.project().chars().flat_map(char::to_lowercase)),
            Column::Task => by_number(a.task()).cmp(&by_number(b.task())),
            Column::Recalls => recalls.of(a.id()).cmp(&recalls.of(b.id())),
            Column::Cost => a
                .cost_usd
                .unwrap_or_default()
                .total_cmp(&b.cost_usd.unwrap_or_default()),
            // The cards are already kept in date order.
            Column::Date => Ordering::Equal,
        }
    }
}

/// `ABC-9` comes before `ABC-10`, and notes with no task come last.
fn by_number(task: Option<&TicketKey>) -> (bool, Option<(&str, usize, &str)>) {
    (
        task.is_none(),
        task.map(|key| (key.prefix(), key.as_str().len(), key.as_str())),
    )
}
