//! Pairs of notes that say nearly the same. Titles pick the candidates, and texts decide.

use foldhash::{HashMap, HashSet};
use memoria_core::Memory;
use memoria_core::duplicates::{are_mergeable, likeness, words};
use memoria_format::util::OrLog;
use memoria_shared::api::review::Concern;
use memoria_shared::kind::Kind;
use memoria_store::Result;

use super::{PendingFinding, is_live_note};
use crate::catalog::Catalog;
use crate::compact_card::CompactCard;

/// The share of their words that two titles must have in common.
const ALIKE_TITLES: f32 = 0.4;
/// For each of its words, a title is compared with this many of the latest titles that share it.
const NEIGHBOURS: usize = 12;
/// Only this many of the newest notes are compared, so that the review stays quick in any store.
const MOST_NOTES: usize = 5000;
const MOST_PAIRS_READ: usize = 150;

/// Pairs of notes with alike titles and the same project and type, the most alike first. Each pair
/// has the newer note first.
fn alike_titles(catalog: &Catalog) -> Vec<(&CompactCard, &CompactCard)> {
    // Histories of different tasks may rightly read the same.
    let notes = catalog
        .cards()
        .rev()
        .filter(|card| is_live_note(card) && card.kind != Kind::History)
        // A merge would carry text and triggers between personal notes and team notes.
        .filter(|card| memoria_store::sources::policy(card.source).has_project_folders)
        .take(MOST_NOTES);
    let notes: Vec<_> = notes.map(|card| (card, words(card.title()))).collect();
    let (mut holders, mut pairs) = (HashMap::<_, Vec<usize>>::default(), Vec::new());
    for (older, (card, title)) in notes.iter().enumerate() {
        let mut rivals = HashSet::default();
        for word in title {
            let holders = holders
                .entry((card.project(), card.kind, *word))
                .or_default();
            rivals.extend(holders.iter().rev().take(NEIGHBOURS).copied());
            holders.push(older);
        }
        pairs.extend(
            rivals
                .into_iter()
                .map(|newer| (likeness(title, &notes[newer].1), newer, older))
                .filter(|pair| pair.0 >= ALIKE_TITLES),
        );
    }
    pairs.sort_by(|one, other| {
        other
            .0
            .total_cmp(&one.0)
            .then((one.1, one.2).cmp(&(other.1, other.2)))
    });
    pairs
        .into_iter()
        .map(|(_, newer, older)| (notes[newer].0, notes[older].0))
        .collect()
}

/// The duplicate pairs. No note is in two pairs, so that any number of pairs can be merged at once.
pub(super) fn duplicates<'a>(
    memory: &Memory,
    catalog: &'a Catalog,
    dismissed: &HashSet<String>,
) -> Result<Vec<PendingFinding<'a>>> {
    let scope = memory.scope()?;
    let read = |card: &CompactCard| Some(scope.open(card.id()).or_log("read a note")??.document);
    let (mut paired, mut leads) = (HashSet::default(), Vec::new());
    let lead = |(newer, older): &(&'a CompactCard, &'a CompactCard)| PendingFinding {
        other: Some(older),
        ..PendingFinding::on(newer)
    };
    let pairs = alike_titles(catalog)
        .into_iter()
        .filter(|pair| !dismissed.contains(&lead(pair).key(Concern::Duplicate)));
    for (newer, older) in pairs.take(MOST_PAIRS_READ) {
        let is_free = !(paired.contains(newer.id()) || paired.contains(older.id()));
        if is_free
            && read(newer)
                .zip(read(older))
                .is_some_and(|(one, other)| are_mergeable(&one, &other))
        {
            paired.extend([newer.id(), older.id()]);
            leads.push(lead(&(newer, older)));
        }
    }
    Ok(leads)
}
