//! The start of a conversation, or of what is left of one after compaction.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use memoria_format::util::OrLog;
use memoria_index::{Index, Process};
use memoria_store::files::lock_folder;
use memoria_store::root::Root;
use memoria_store::{Result, again_if_damaged};

use super::{Hook, PendingReply, Reply, conversation};
use crate::briefing;
use crate::briefing::Topic;

/// A start event has no id. A second start this soon, with nothing said in between, is taken to be
/// another hook's run for the same event.
const SAME_START_MILLISECONDS: i64 = 5000;

impl Hook<'_> {
    pub(super) fn start(
        &self,
        cause: &str,
        is_context_lost: bool,
        patience: Duration,
    ) -> Result<PendingReply> {
        let (settings, now) = (self.memory.settings(), Timestamp::now().as_millisecond());
        if !settings.cache_folder().is_dir() {
            lock_folder(&settings.cache_folder())?;
        }
        conversation::drop_old(settings);
        let mut conversation = self.conversation()?;
        let last = conversation.state.fresh_start.as_ref();
        if last.is_some_and(|(last, time)| {
            last == cause && (now - time).abs() < SAME_START_MILLISECONDS
        }) {
            return Ok(PendingReply::default());
        }
        if is_context_lost {
            conversation.forget_what_was_said();
        }
        conversation.state.save_hints.begin(now);
        let briefing = self.is_on().then(|| {
            let is_behind = !self.sweep(patience);
            briefing::briefing_in(self.memory, self.scope, &Topic::ALL, self.tools, is_behind)
                .or_log("make the briefing")
        });
        let briefing = briefing
            .flatten()
            .filter(|briefing| !briefing.text.is_empty());
        briefing
            .iter()
            .flat_map(|briefing| &briefing.notes)
            .for_each(|id| conversation.mark_offered(id));
        conversation.state.fresh_start =
            Some((cause.to_owned(), Timestamp::now().as_millisecond()));
        let reply = briefing.map(|briefing| Reply {
            text: briefing.text,
            notes: briefing.notes,
            verdict: None,
        });
        Ok(PendingReply::new(reply, conversation))
    }

    /// Indexes the folders that hooks draw on, and returns whether that was done in time. Unlike
    /// the other hooks, the start hook makes an index where there is none, as after an update, so
    /// that the first conversation has its rules too.
    fn sweep(&self, patience: Duration) -> bool {
        let work: Vec<(Root, Vec<String>)> = [(self.scope.notes().clone(), self.note_folders())]
            .into_iter()
            .chain(
                self.other_roots()
                    .map(|root| (root.clone(), vec![String::new()])),
            )
            .collect();
        let index = Index::new(self.memory.settings(), Process::Command, |_| {});
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let sweep = || {
                work.iter()
                    .try_for_each(|(root, paths)| index.try_refresh(root, paths.clone()))
            };
            let swept = again_if_damaged(sweep);
            sender.send(swept.or_log("sweep for the briefing").is_some())
        });
        receiver.recv_timeout(patience).unwrap_or(false)
    }
}
