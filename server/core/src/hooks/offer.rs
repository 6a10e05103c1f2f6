//! A few notes in a few words.

use memoria_format::budget::{characters, share_out};
use memoria_format::inert::one_line;
use memoria_format::limits::shorten;
use memoria_shared::messages::Message;

use super::{Conversation, Reply};
use crate::recalled_note::RecalledNote;

pub(super) const MOST_NOTES: usize = 3;
/// The most characters of a reply, which leaves space for a save hint within 1,500.
const CHARACTERS: usize = 1250;
/// A note that would get less of its text than this makes way for the others.
const LEAST_TEXT: usize = 120;

/// How the notes of one kind of event are put.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub opening: &'a str,
    pub closing: &'a str,
    /// The most characters of one note's text.
    pub most_text: usize,
    /// The id of the message that tells the user.
    pub notice: &'a str,
}

impl<'a> Wording<'a> {
    pub const fn recalled(opening: &'a str) -> Self {
        Self {
            opening,
            closing: "",
            most_text: CHARACTERS,
            notice: "notice-recalled",
        }
    }

    /// Words the first of the notes, as many as fit, and marks them as offered.
    pub fn offer(self, conversation: &mut Conversation, notes: &[&RecalledNote]) -> Option<Reply> {
        let space_beside = |notes: &[&RecalledNote]| {
            let headings: usize = notes
                .iter()
                .map(|note| 1 + characters(&note.heading()))
                .sum();
            let least = LEAST_TEXT * notes.iter().filter(|note| !note.is_pointer).count();
            CHARACTERS
                .checked_sub(characters(self.opening) + headings + characters(self.closing))
                .filter(|space| *space >= least)
        };
        let (notes, space) = (1..=notes.len().min(MOST_NOTES))
            .rev()
            .find_map(|count| Some((&notes[..count], space_beside(&notes[..count])?)))?;
        let needs: Vec<usize> = notes
            .iter()
            .map(|note| characters(&note.body(self.most_text)))
            .collect();
        let bodies = share_out(&needs, space, |number, share| {
            notes[number].body(share.min(self.most_text))
        });
        let items: String = notes
            .iter()
            .zip(bodies)
            .map(|(note, body)| format!("\n{}{body}", note.heading()))
            .collect();
        for note in notes {
            conversation.mark_offered(&key(note, note.is_pointer));
        }
        let title = shorten(
            &one_line(notes[0].section.as_ref().unwrap_or(&notes[0].card.title)),
            70,
        );
        let pointers = notes.iter().filter(|note| note.is_pointer);
        Some(Reply {
            text: [self.opening, &items, self.closing].concat(),
            notes: notes.iter().map(|note| note.card.id.clone()).collect(),
            pointers: pointers.map(|note| note.card.id.clone()).collect(),
            verdict: None,
            notices: vec![
                Message::new(self.notice)
                    .with("title", title)
                    .count("more", notes.len() - 1),
            ],
        })
    }

    /// As [`Self::offer`], without the notes that the agent already has. One that it was only
    /// pointed to may still come whole.
    pub fn offer_new<'n>(
        self,
        conversation: &mut Conversation,
        notes: impl IntoIterator<Item = &'n RecalledNote>,
    ) -> Reply {
        let mut has = |note: &RecalledNote| {
            conversation.was_offered(&key(note, false))
                || conversation.was_offered(&key(note, note.is_pointer))
        };
        let new: Vec<_> = notes.into_iter().filter(|note| !has(note)).collect();
        self.offer(conversation, &new).unwrap_or_default()
    }
}

/// What a conversation remembers of an offer. For a whole note, that is its id.
fn key(note: &RecalledNote, is_pointer: bool) -> String {
    [
        if is_pointer { "→" } else { "" },
        &note.card.id,
        note.section.as_deref().unwrap_or_default(),
    ]
    .concat()
}
