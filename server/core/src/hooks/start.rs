//! The start of a conversation, or of what is left of one after compaction.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use memoria_shared::kind::Source;

use super::{Hook, Reaction, Speech, conversation};
use crate::briefing::Topic;
use crate::error::again_if_damaged;
use crate::sources::Root;
use crate::{Freshness, Memory, Result, Viewer, index};

/// The event has no id. A second one this soon, with nothing said in between, is another hook's run for the same.
const SAME_START_MILLISECONDS: i64 = 5000;

impl Hook<'_> {
    pub(super) fn start(&self, source: &str, patience: Duration) -> Result<Reaction> {
        let (home, now) = (&self.memory.settings().home, Timestamp::now().as_millisecond());
        if !home.join(index::FOLDER).is_dir() {
            index::lock_folder(&home.join(index::FOLDER))?;
        }
        conversation::drop_old(home);
        let mut conversation = self.conversation()?;
        let last = conversation.state.fresh_start.as_ref();
        if last.is_some_and(|(last, time)| last == source && (now - time).abs() < SAME_START_MILLISECONDS) {
            return Ok(Reaction::default());
        }
        if ["compact", "clear"].contains(&source) {
            conversation.forget_what_was_said();
        }
        conversation.state.nudges.begin(now);
        let briefing = self.is_on().then(|| {
            let is_behind = !self.sweep(patience);
            self.memory.briefing_in(self.scope, &Topic::ALL, is_behind).ok()
        });
        let briefing = briefing.flatten().filter(|briefing| !briefing.text.is_empty());
        briefing.iter().flat_map(|briefing| &briefing.notes).for_each(|id| conversation.mark_offered(id));
        conversation.state.fresh_start = Some((source.to_owned(), Timestamp::now().as_millisecond()));
        let speech = briefing.map(|briefing| Speech { text: briefing.text, notes: briefing.notes, verdict: None });
        Ok(Reaction::new(speech, conversation))
    }

    /// Indexes the folders that hooks draw on, and returns whether that was done in time. Unlike the other hooks it
    /// makes an index where there is none, as after an update, so that the first conversation has its rules too.
    fn sweep(&self, patience: Duration) -> bool {
        let auto_memory = self.scope.roots.iter().filter(|root| root.source == Source::AutoMemory);
        let work: Vec<(Root, Vec<String>)> = [(self.scope.notes().clone(), self.note_folders())]
            .into_iter()
            .chain(auto_memory.map(|root| (root.clone(), vec![String::new()])))
            .collect();
        let builder = Memory::new(self.memory.settings().clone(), Viewer::Model, Freshness::Swept);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let sweep = || work.iter().try_for_each(|(root, paths)| builder.try_refresh(root, paths.clone()));
            let swept = again_if_damaged(sweep);
            sender.send(swept.is_ok())
        });
        receiver.recv_timeout(patience).unwrap_or(false)
    }
}
