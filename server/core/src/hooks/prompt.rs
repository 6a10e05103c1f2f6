//! The notes that bear on a prompt.

use memoria_format::util::OrLog;
use memoria_index::auto_recall::{self, Strength};
use memoria_index::db::Snapshot;
use memoria_index::lookup;
use memoria_index::search::tickets::known_tickets;
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::offer::{MOST_NOTES, Wording};
use super::{Conversation, Hook, Reply};
use crate::recalled_note::{RecalledNote, recall, with_files_checked};

const PASSAGE_CHARACTERS: usize = 550;
const MOST_TICKETS: usize = 3;

impl Hook<'_> {
    pub(super) fn prompted(&self, conversation: &mut Conversation, prompt: &str) -> Reply {
        // The best are picked before those already offered are dropped, or a repeated prompt would
        // bring ever worse ones.
        let notes = with_files_checked(self.memory, self.scope, |snapshot| {
            notes_for(snapshot, prompt)
        });
        let notes = notes.or_log("recall for the prompt").unwrap_or_default();
        let opening = format!(
            "Memória recalled these saved notes, which may apply. {} reads one.",
            self.tools.read
        );
        let wording = Wording {
            most_text: PASSAGE_CHARACTERS,
            ..Wording::recalled(&opening)
        };
        let reply = wording.offer_new(conversation, &notes);
        let reply = reply.followed_by(self.hint_after_prompt(conversation, prompt));
        self.with_pointer(conversation, reply, prompt)
    }
}

/// The notes of the tickets that a prompt names, and then those that its words match.
fn notes_for(snapshot: &Snapshot, prompt: &str) -> Result<Vec<RecalledNote>> {
    let (filter, mut notes) = (snapshot.scope.auto_recall_filter(), Vec::new());
    let start = &prompt[..prompt.floor_char_boundary(memoria_format::limits::QUERY_BYTES)];
    for ticket in known_tickets(snapshot, start)?
        .into_iter()
        .take(MOST_TICKETS)
    {
        let mut rows = lookup::newest(
            snapshot,
            &Filter {
                task: Some(ticket.to_string()),
                ..filter.clone()
            },
            MOST_NOTES,
        )?;
        let epic = rows
            .iter()
            .find_map(|row| row.card.epic.clone())
            .unwrap_or(ticket);
        rows.extend(lookup::newest(
            snapshot,
            &Filter {
                epic: Some(epic.to_string()),
                ..filter.clone()
            },
            MOST_NOTES,
        )?);
        for row in rows {
            notes.push(recall(snapshot, row)?);
        }
    }
    let matches = auto_recall::for_prompt(snapshot, prompt, &filter)?
        .into_iter()
        .take(MOST_NOTES);
    for (weighed, strength) in matches.filter(|(_, strength)| *strength != Strength::Weak) {
        let details = snapshot.details(weighed.row.doc)?;
        let note = RecalledNote::found(snapshot, weighed)?;
        // A note that a newer one may have overtaken never comes alone.
        let same = lookup::on_the_same_subject(snapshot, &note.card.project, &details)?;
        let newer = same.into_iter().find(|other| {
            other.card.id != note.card.id && other.card.timestamp >= note.card.timestamp
        });
        let newer = newer.map(|row| recall(snapshot, row)).transpose()?;
        let newer = newer.map(|mut newer| {
            newer.is_newer = newer.card.timestamp > note.card.timestamp;
            newer
        });
        let both = [note].into_iter().chain(newer);
        notes.extend(both.map(|note| {
            if strength == Strength::Sure {
                note
            } else {
                note.into_pointer()
            }
        }));
    }
    let mut seen = foldhash::HashSet::default();
    notes.retain(|note| seen.insert(note.card.id.clone()));
    notes.truncate(MOST_NOTES);
    Ok(notes)
}
