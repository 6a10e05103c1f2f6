//! The notes that clearly match a prompt or an error.

use memoria_shared::kind::Kind;
use memoria_shared::search::Filter;

use super::offer::MOST_NOTES;
use super::{Action, Hook, Reaction};
use crate::Result;
use crate::recollection::Recollection;

const FOR_PROMPT: &str = "Memória recalled these saved notes, which may bear on this request:";
const FOR_ERROR: &str = "Memória recalled a saved note that matches this error:";

impl Hook<'_> {
    pub(super) fn prompted(&self, prompt: &str) -> Result<Reaction> {
        // The best are picked before those already offered are dropped, or a repeated prompt would bring ever worse ones.
        let notes = self.best_matches(prompt, &self.scope.unasked(), MOST_NOTES)?;
        if notes.is_empty() {
            return Ok(Reaction::default());
        }
        let mut conversation = self.conversation()?;
        Ok(Reaction::new(conversation.offer_new(FOR_PROMPT, &notes), conversation))
    }

    pub(super) fn failed(&self, action: Option<&Action>, error: &str) -> Result<Reaction> {
        let kinds = [Kind::Lesson, Kind::Do, Kind::Dont, Kind::Plain].into_iter().chain(Kind::OF_AUTO_MEMORY).collect();
        let filter = Filter { kinds, ..self.scope.unasked() };
        let lesson = self.is_on().then(|| self.best_matches(error, &filter, 1).ok()).flatten().unwrap_or_default();
        let mut conversation = self.conversation()?;
        if !conversation.claim(self.event) {
            return Ok(Reaction::default());
        }
        action.inspect(|action| conversation.state.nudges.count_failure(action));
        Ok(Reaction::new(conversation.offer_new(FOR_ERROR, &lesson), conversation))
    }

    fn best_matches(&self, text: &str, filter: &Filter, limit: usize) -> Result<Vec<Recollection>> {
        self.memory.checked(self.scope, |snapshot| {
            let hits = snapshot.clear_matches(text, filter)?.into_iter().take(limit);
            hits.map(|hit| Ok(snapshot.recollect(snapshot.find(&hit.card.id, false)?)?.found_by(&hit.passage.text)))
                .collect()
        })
    }
}
