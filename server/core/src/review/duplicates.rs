//! Pairs of notes that say nearly the same. Titles pick the candidates, and texts decide.

use foldhash::{HashMap, HashSet};
use memoria_shared::api::review::Concern;
use memoria_shared::kind::Kind;
use memoria_shared::note::Card;

use super::{Lead, is_live_note};
use crate::analyser::{Role, is_stop_word, terms, tokens};
use crate::atlas::Atlas;
use crate::document::Document;
use crate::plumbing::hash;
use crate::{Memory, Result};

/// The share of their words that two titles, and then two whole notes, must have in common.
const ALIKE_TITLES: f32 = 0.4;
const ALIKE_NOTES: f32 = 0.45;
/// A title is compared with this many of the latest that share each of its words.
const NEIGHBOURS: usize = 12;
/// Only the newest are looked at, so that the review stays quick in any store.
const MOST_NOTES: usize = 5000;
const MOST_PAIRS_READ: usize = 150;

type Words = HashSet<i64>;

fn words(text: &str) -> Words {
    let mut words = Words::default();
    tokens(text, |token| {
        if !(token.is_joined || is_stop_word(token.text)) {
            terms(token.text, false, |term, role| {
                words.extend(matches!(role, Role::Stem).then(|| hash(term.as_bytes())))
            });
        }
    });
    words
}

fn likeness(one: &Words, other: &Words) -> f32 {
    let shared = one.intersection(other).count();
    shared as f32 / (one.len() + other.len() - shared).max(1) as f32
}

/// Pairs of the same project and type, the newer first, and the most alike first.
fn alike_titles(atlas: &Atlas) -> Vec<(&Card, &Card)> {
    // Histories of different tasks may rightly read the same.
    let notes = atlas.cards().rev().filter(|card| is_live_note(card) && card.kind != Kind::History).take(MOST_NOTES);
    let notes: Vec<_> = notes.map(|card| (card, words(&card.title))).collect();
    let (mut holders, mut pairs) = (HashMap::<_, Vec<usize>>::default(), Vec::new());
    for (older, (card, title)) in notes.iter().enumerate() {
        let mut rivals = HashSet::default();
        for word in title {
            let holders = holders.entry((&card.project, card.kind, *word)).or_default();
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
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0).then((one.1, one.2).cmp(&(other.1, other.2))));
    pairs.into_iter().map(|(_, newer, older)| (notes[newer].0, notes[older].0)).collect()
}

/// A standing rule is in every briefing and a triggered one waits for its moment, so no one note can be both.
fn are_alike(one: &Document, other: &Document) -> bool {
    let is_standing = |Document { card, details, .. }: &Document| {
        card.kind.is_rule() && details.commands.is_empty() && details.paths.is_empty()
    };
    let whole = |note: &Document| words(&format!("{}\n{}", note.card.title, note.text));
    is_standing(one) == is_standing(other) && likeness(&whole(one), &whole(other)) >= ALIKE_NOTES
}

impl Memory {
    /// No note is in two pairs, so that any number can be merged at once.
    pub(super) fn duplicates<'a>(&self, atlas: &'a Atlas, dismissed: &HashSet<String>) -> Result<Vec<Lead<'a>>> {
        let scope = self.scope(&[])?;
        let read = |card: &Card| Some(scope.open(&card.id).ok()??.document);
        let (mut paired, mut leads) = (HashSet::default(), Vec::new());
        let lead = |(newer, older): &(&'a Card, &'a Card)| Lead { other: Some(older), ..Lead::on(newer) };
        let pairs =
            alike_titles(atlas).into_iter().filter(|pair| !dismissed.contains(&lead(pair).key(Concern::Duplicate)));
        for (newer, older) in pairs.take(MOST_PAIRS_READ) {
            let is_free = !(paired.contains(&newer.id) || paired.contains(&older.id));
            if is_free && read(newer).zip(read(older)).is_some_and(|(one, other)| are_alike(&one, &other)) {
                paired.extend([&newer.id, &older.id]);
                leads.push(lead(&(newer, older)));
            }
        }
        Ok(leads)
    }
}
