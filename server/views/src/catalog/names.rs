//! Finding projects, tickets, tags and titles by a part of their name.

use std::cmp::Reverse;

use memoria_shared::api::browse::{Complete, Subject, Vocabulary};
use memoria_shared::fold::name_key;
use memoria_shared::ticket::TicketKey;

use super::Catalog;
use super::overview::count;
use crate::compact_card::CompactCard;

const MOST_SUGGESTIONS: usize = 6;
const MOST_HUBS_OF_A_KIND: usize = 2;

pub(super) struct Name {
    key: String,
    written: String,
    notes: usize,
}

/// The names in use. Each list has the most recently used first.
pub(super) struct Names {
    projects: Vec<Name>,
    epics: Vec<Name>,
    tasks: Vec<Name>,
    tags: Vec<Name>,
}

fn names<'a>(uses: impl Iterator<Item = &'a str>) -> Vec<Name> {
    let name = |(written, notes): (&str, usize)| Name {
        key: name_key(written),
        written: written.to_owned(),
        notes,
    };
    count(uses.filter(|name| !name.is_empty()))
        .into_iter()
        .map(name)
        .collect()
}

/// The names that contain `typed`: whole matches first, then names that start with it.
fn best<'a>(
    names: &'a [Name],
    typed: &str,
    limit: usize,
) -> impl Iterator<Item = &'a Name> + use<'a> {
    let mut found: Vec<_> = names
        .iter()
        .filter(|name| name.key.contains(typed))
        .collect();
    found.sort_by_key(|name| Reverse((name.key == typed, name.key.starts_with(typed))));
    found.into_iter().take(limit)
}

impl Catalog {
    fn names(&self) -> &Names {
        let newest_first = || self.cards.iter().rev();
        self.names.get_or_init(|| Names {
            projects: names(newest_first().map(|card| card.project())),
            epics: names(newest_first().filter_map(|card| card.epic().map(TicketKey::as_str))),
            tasks: names(newest_first().filter_map(|card| card.task().map(TicketKey::as_str))),
            tags: names(self.tags.iter().map(String::as_str)),
        })
    }

    pub(super) fn title_ranks(&self) -> &[u32] {
        self.title_ranks.get_or_init(|| {
            // The keys lie end to end, in a third of the memory that a string for each would take.
            let (mut keys, mut ends) = (String::new(), vec![0]);
            for card in self.cards() {
                keys += &name_key(&card.shown_title());
                ends.push(keys.len());
            }
            let mut order = Vec::from_iter(0..self.cards.len());
            order.sort_unstable_by_key(|note| (&keys[ends[*note]..ends[note + 1]], *note));
            let mut ranks = vec![0; order.len()];
            for (note, rank) in order.into_iter().zip(0..) {
                ranks[note] = rank;
            }
            ranks
        })
    }

    /// The projects, epics and tasks that a search names, each with its number of notes.
    pub fn hubs_named(&self, text: &str) -> Vec<(Subject, usize)> {
        let (typed, names) = (name_key(text), self.names());
        if typed.chars().count() < 2 {
            return Vec::new();
        }
        let found = |names, subject: fn(String) -> Subject| {
            best(names, &typed, MOST_HUBS_OF_A_KIND)
                .map(move |name| (subject(name.written.clone()), name.notes))
        };
        let mut tickets: Vec<_> = found(&names.epics, Subject::Epic)
            .chain(found(&names.tasks, Subject::Task))
            .collect();
        tickets.sort_by_key(|(ticket, _)| name_key(ticket.name()) != typed);
        found(&names.projects, Subject::Project)
            .chain(tickets)
            .collect()
    }

    pub fn complete(&self, request: &Complete) -> Vec<String> {
        let typed = name_key(&request.typed);
        let names = match request.vocabulary {
            Vocabulary::Projects => &self.names().projects,
            Vocabulary::Epics => &self.names().epics,
            Vocabulary::Tasks => &self.names().tasks,
            Vocabulary::Tags => &self.names().tags,
            Vocabulary::Titles => {
                let found =
                    self.cards.iter().rev().filter(|card| {
                        card.is_current() && name_key(card.title()).contains(&typed)
                    });
                return found
                    .take(MOST_SUGGESTIONS)
                    .map(|card| link_text(card))
                    .collect();
            }
        };
        best(names, &typed, MOST_SUGGESTIONS)
            .map(|name| name.written.clone())
            .collect()
    }
}

/// What to write between `[[` and `]]`: the title, unless link syntax would cut it short.
fn link_text(card: &CompactCard) -> String {
    let stem = memoria_format::file_names::markdown_stem(card.id())
        .filter(|_| card.title().contains(['|', '[', ']', '`']));
    stem.unwrap_or(card.title()).to_owned()
}
