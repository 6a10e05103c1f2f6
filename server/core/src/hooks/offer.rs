//! A few notes in a few words.

use super::{Conversation, Speech};
use crate::recollection::Recollection;

pub(super) const MOST_NOTES: usize = 3;
const CHARACTERS: usize = 1500;
/// A note that would get less of its text makes way for the others.
const LEAST_TEXT: usize = 120;

impl Conversation {
    /// Words the first of the notes that fit, and marks those as offered.
    pub(super) fn offer(&mut self, opening: &str, notes: &[&Recollection], closing: &str) -> Option<Speech> {
        let length = |text: &str| text.chars().count();
        let room_beside = |notes: &[&Recollection]| {
            let headings: usize = notes.iter().map(|note| 1 + length(&note.heading())).sum();
            CHARACTERS.checked_sub(length(opening) + headings + length(closing))
        };
        let (notes, mut room) = (1..=notes.len().min(MOST_NOTES)).rev().find_map(|count| {
            Some((&notes[..count], room_beside(&notes[..count]).filter(|room| *room >= count * LEAST_TEXT)?))
        })?;
        // The shortest go first, and leave what they do not need to the longer ones.
        let mut by_length: Vec<usize> = (0..notes.len()).collect();
        by_length.sort_by_cached_key(|&number| length(&notes[number].body(CHARACTERS)));
        let mut items = vec![String::new(); notes.len()];
        for (done, number) in by_length.into_iter().enumerate() {
            let body = notes[number].body(room / (notes.len() - done));
            room -= length(&body);
            items[number] = format!("\n{}{body}", notes[number].heading());
        }
        notes.iter().for_each(|note| self.mark_offered(&note.card.id));
        let notes = notes.iter().map(|note| note.card.id.clone()).collect();
        Some(Speech { text: [opening, &items.concat(), closing].concat(), notes, verdict: None })
    }

    pub(super) fn offer_new<'a>(
        &mut self,
        opening: &str,
        notes: impl IntoIterator<Item = &'a Recollection>,
    ) -> Option<Speech> {
        let new: Vec<_> = notes.into_iter().filter(|note| !self.was_offered(&note.card.id)).collect();
        self.offer(opening, &new, "")
    }
}
