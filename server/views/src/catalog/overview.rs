//! The selection in figures: totals, the choices for each filter, and the timeline.

use std::cmp::Reverse;
use std::hash::Hash;

use foldhash::HashMap;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use memoria_shared::api::browse::{Bar, Overview, colour_of};
use memoria_shared::note::Card;
use memoria_shared::search::Filter;
use memoria_shared::ticket::TicketKey;

use super::Catalog;
use super::selection::{EPIC, KIND, PERIOD, PROJECT, SOURCE, TASK};

/// The tickets offered are the most recent ones. Search finds the rest.
const MOST_TICKETS: usize = 100;
const MOST_BARS: i64 = 90;
const FEWEST_BARS: i64 = 30;
const DAY: i64 = 86_400;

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
        let mut projects = count(but_for(PROJECT | EPIC | TASK).map(|card| card.project.as_str()));
        kinds.sort();
        sources.sort();
        projects.sort_by_key(|(name, count)| (Reverse(*count), *name));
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
            epics: tickets(
                but_for(EPIC | TASK)
                    .rev()
                    .filter_map(|card| card.epic.as_ref()),
            ),
            tasks: tickets(but_for(TASK).rev().filter_map(|card| card.task.as_ref())),
            timeline: timeline(&but_for(PERIOD).collect::<Vec<_>>(), &TimeZone::system())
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

/// The timeline's bars, of whole local days, ending with the newest card's day. `cards` come oldest
/// first.
pub(super) fn timeline(cards: &[&Card], zone: &TimeZone) -> Option<Vec<Bar>> {
    let (first, last) = (cards.first()?.timestamp, cards.last()?.timestamp);
    let end = Timestamp::from_second(last)
        .ok()?
        .to_zoned_datetime(zone.clone())
        .date()
        .tomorrow()
        .ok()?;
    let days = ((last - first) / DAY + 3).max(FEWEST_BARS);
    let width = (days + MOST_BARS - 1) / MOST_BARS;
    let edge = |bars: i64| {
        Some(
            end.checked_sub((bars * width).days())
                .ok()?
                .to_zoned_datetime(zone.clone())
                .ok()?
                .timestamp()
                .as_second(),
        )
    };
    let edges: Vec<_> = (0..=(days + width - 1) / width)
        .rev()
        .filter_map(edge)
        .collect();
    let mut bars: Vec<_> = edges
        .windows(2)
        .map(|pair| Bar {
            since: pair[0],
            until: pair[1],
            ..Bar::default()
        })
        .collect();
    for card in cards {
        let bar = bars.partition_point(|bar| bar.until <= card.timestamp);
        bars.get_mut(bar)?.counts[colour_of(card.kind)] += 1;
    }
    Some(bars)
}
