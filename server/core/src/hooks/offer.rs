//! Wording a few notes as a hook's short reply.

use memoria_format::budget::{characters, share_out};

use super::{Conversation, Reply};
use crate::recalled_note::RecalledNote;

pub(super) const MOST_NOTES: usize = 3;
const CHARACTERS: usize = 1500;
/// If a note would get fewer characters of text than this, it is left out in favour of the others.
const LEAST_TEXT: usize = 120;

/// Words a reply from as many of the first notes as fit.
pub(super) fn worded(opening: &str, notes: &[&RecalledNote], closing: &str) -> Option<Reply> {
    let room_beside = |notes: &[&RecalledNote]| {
        let headings: usize = notes
            .iter()
            .map(|note| 1 + characters(&note.heading()))
            .sum();
        CHARACTERS.checked_sub(characters(opening) + headings + characters(closing))
    };
    let (notes, room) = (1..=notes.len().min(MOST_NOTES)).rev().find_map(|count| {
        Some((
            &notes[..count],
            room_beside(&notes[..count]).filter(|room| *room >= count * LEAST_TEXT)?,
        ))
    })?;
    let needs: Vec<usize> = notes
        .iter()
        .map(|note| characters(&note.body(CHARACTERS)))
        .collect();
    let bodies = share_out(&needs, room, |number, share| notes[number].body(share));
    let items: String = notes
        .iter()
        .zip(bodies)
        .map(|(note, body)| format!("\n{}{body}", note.heading()))
        .collect();
    let notes = notes.iter().map(|note| note.card.id.clone()).collect();
    Some(Reply {
        text: [opening, &items, closing].concat(),
        notes,
        verdict: None,
    })
}

impl Conversation {
    /// Marks the reply's notes as offered.
    pub(super) fn offer(&mut self, reply: Option<Reply>) -> Option<Reply> {
        reply.inspect(|reply| reply.notes.iter().for_each(|id| self.mark_offered(id)))
    }

    pub(super) fn offer_new<'a>(
        &mut self,
        opening: &str,
        notes: impl IntoIterator<Item = &'a RecalledNote>,
    ) -> Option<Reply> {
        let new: Vec<_> = notes
            .into_iter()
            .filter(|note| !self.was_offered(&note.card.id))
            .collect();
        self.offer(worded(opening, &new, ""))
    }
}
