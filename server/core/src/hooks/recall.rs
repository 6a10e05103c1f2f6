//! The notes that clearly match a prompt or an error.

use memoria_format::util::OrLog;
use memoria_index::lookup;
use memoria_index::search::auto_recall;
use memoria_shared::kind::Kind;
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::offer::MOST_NOTES;
use super::{Action, Hook, PendingReply};
use crate::recalled_note;
use crate::recalled_note::RecalledNote;

const FOR_PROMPT: &str = "Memória recalled these saved notes, which may bear on this request:";
const FOR_ERROR: &str = "Memória recalled a saved note that matches this error:";

impl Hook<'_> {
    pub(super) fn prompted(&self, prompt: &str) -> Result<PendingReply> {
        // The best notes are picked before those already offered are dropped, or a repeated prompt
        // would bring ever worse notes.
        let notes = self.best_matches(prompt, &self.scope.auto_recall_filter(), MOST_NOTES)?;
        if notes.is_empty() {
            return Ok(PendingReply::default());
        }
        let mut conversation = self.conversation()?;
        Ok(PendingReply::new(
            conversation.offer_new(FOR_PROMPT, &notes),
            conversation,
        ))
    }

    pub(super) fn failed(&self, action: Option<&Action>, error: &str) -> Result<PendingReply> {
        let kinds = [Kind::Lesson, Kind::Do, Kind::Dont, Kind::Plain]
            .into_iter()
            .chain(Kind::OF_AUTO_MEMORY)
            .collect();
        let filter = Filter {
            kinds,
            ..self.scope.auto_recall_filter()
        };
        let lesson = self
            .is_on()
            .then(|| {
                self.best_matches(error, &filter, 1)
                    .or_log("search for the error")
            })
            .flatten()
            .unwrap_or_default();
        let mut conversation = self.conversation()?;
        if !conversation.is_first_to_handle(self.event) {
            return Ok(PendingReply::default());
        }
        if let Some(action) = action {
            conversation.state.save_hints.count_failure(action);
        }
        Ok(PendingReply::new(
            conversation.offer_new(FOR_ERROR, &lesson),
            conversation,
        ))
    }

    fn best_matches(&self, text: &str, filter: &Filter, limit: usize) -> Result<Vec<RecalledNote>> {
        recalled_note::with_files_checked(self.memory, self.scope, |snapshot| {
            let hits = auto_recall::clear_matches(snapshot, text, filter)?
                .into_iter()
                .take(limit);
            hits.map(|hit| {
                Ok(
                    recalled_note::recall(snapshot, lookup::find(snapshot, &hit.card.id, false)?)?
                        .found_by(&hit.passage.text),
                )
            })
            .collect()
        })
    }
}
