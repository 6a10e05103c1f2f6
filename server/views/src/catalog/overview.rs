//! The selection in figures: totals, the choices for each filter, and the timeline.

use std::cmp::Reverse;
use std::hash::Hash;

use foldhash::HashMap;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use memoria_shared::api::browse::Overview;
use memoria_shared::search::Filter;
use memoria_shared::ticket::TicketKey;

use super::Catalog;
use super::selection::{EPIC, KIND, PERIOD, PROJECT, SOURCE, TASK};
use super::timeline::{timeline, without_strays};

/// The tickets offered are the most recent ones. Search finds the rest.
const MOST_TICKETS: usize = 100;

impl Catalog {
    pub fn overview(&self, filter: &Filter) -> Overview {
        let misses = self.misses(filter);
        let but_for = |parts: u8| {
            self.cards()
                .zip(&misses)
                .filter(move |(_, misses)| *misses & !parts == 0)
                .map(|(card, _)| card)
        };
        let (mut kinds, mut sources) = (
            count(but_for(KIND).map(|card| card.kind)),
            count(but_for(SOURCE).map(|card| card.source)),
        );
        let mut projects = count(but_for(PROJECT | EPIC | TASK).map(|card| card.project()));
        kinds.sort();
        sources.sort();
        projects.sort_by_key(|(name, count)| (Reverse(*count), *name));
        let dated: Vec<_> = but_for(PERIOD).collect();
        Overview {
            stored: self.cards.len(),
            count: but_for(0).count(),
            cost_usd: but_for(0)
                .filter_map(|card| card.cost_usd)
                .fold(0.0, |total, cost| total + cost),
            kinds,
            sources,
            projects: projects
                .into_iter()
                .map(|(name, count)| (name.to_owned(), count))
                .collect(),
            epics: tickets(but_for(EPIC | TASK).rev().filter_map(|card| card.epic())),
            tasks: tickets(but_for(TASK).rev().filter_map(|card| card.task())),
            timeline: timeline(
                without_strays(&dated, Timestamp::now()),
                &TimeZone::system(),
            )
            .unwrap_or_default(),
        }
    }
}

/// Each distinct value with its count, in order of first appearance.
pub(super) fn count<T: Copy + Eq + Hash>(values: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let (mut counts, mut places) = (Vec::new(), HashMap::default());
    for value in values {
        let place = *places.entry(value).or_insert_with(|| {
            counts.push((value, 0));
            counts.len() - 1
        });
        counts[place].1 += 1;
    }
    counts
}

fn tickets<'a>(newest_first: impl Iterator<Item = &'a TicketKey>) -> Vec<(String, usize)> {
    count(newest_first)
        .into_iter()
        .take(MOST_TICKETS)
        .map(|(key, count)| (key.to_string(), count))
        .collect()
}
