//! The start of a conversation or of a subagent, or of what is left of a conversation after
//! compaction.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use memoria_format::util::OrLog;
use memoria_index::db::Snapshot;
use memoria_index::rule_files::{self, offered_folders};
use memoria_index::{Freshness, Index, Process};
use memoria_shared::messages::Message;
use memoria_store::root::Root;
use memoria_store::{Result, again_if_damaged};

use super::{Conversation, Hook, Reply};
use crate::briefing::{Briefing, Topic, briefing_in, first_run};

/// Most start events have no id. A second start this soon, with nothing said in between, is taken
/// to be another hook's run for the same event.
const SAME_START_MILLISECONDS: i64 = 5000;

impl Hook<'_> {
    pub(super) fn start(
        &self,
        conversation: &mut Conversation,
        cause: &str,
        is_context_lost: bool,
        patience: Duration,
    ) -> Result<Reply> {
        conversation.drop_old_records();
        let (now, last) = (
            Timestamp::now().as_millisecond(),
            conversation.state().fresh_start.as_ref(),
        );
        if last.is_some_and(|(last, time)| {
            last == cause && (now - time).abs() < SAME_START_MILLISECONDS
        }) || !conversation.is_first_to_handle(self.event)
        {
            return Ok(Reply::default());
        }
        if is_context_lost {
            conversation.forget_what_was_said();
        }
        conversation.state().save_hints.begin(now);
        let mut reply = Reply::default();
        if self.is_on(self.event.name) {
            let is_swept = self.sweep(patience);
            reply = offered(
                conversation,
                self.briefing(&Topic::ALL, is_swept, !is_swept)?,
            );
            if is_swept {
                first_run::end(self.memory, self.scope).or_log("record the first briefing");
            }
            reply.notices.extend(
                (!reply.notes.is_empty())
                    .then(|| Message::new("notice-briefed").count("count", reply.notes.len())),
            );
        }
        conversation.state().fresh_start =
            Some((cause.to_owned(), Timestamp::now().as_millisecond()));
        Ok(reply)
    }

    /// A subagent is given none of what its parent was told at the start.
    pub(super) fn start_subagent(&self, conversation: &mut Conversation) -> Result<Reply> {
        if !conversation.mark_offered("the briefing") {
            return Ok(Reply::default());
        }
        Ok(offered(
            conversation,
            self.briefing(&Topic::FOR_SUBAGENT, false, false)?,
        ))
    }

    /// From the index if that has all the rules, and otherwise from the rules' own files.
    fn briefing(&self, topics: &[Topic], is_swept: bool, is_behind: bool) -> Result<Briefing> {
        let brief =
            |snapshot: &Snapshot| briefing_in(self.memory, snapshot, topics, self.tools, is_behind);
        let if_whole = |snapshot: &Snapshot| {
            (is_swept || !snapshot.may_lack_rules)
                .then(|| brief(snapshot))
                .transpose()
        };
        let indexed = self
            .memory
            .read(self.scope, Freshness::AsIndexed, if_whole)
            .or_log("brief from the index");
        indexed
            .flatten()
            .map_or_else(|| rule_files::read(self.scope, None, brief), Ok)
    }

    /// Indexes the folders that hooks draw on, and returns whether that was done in time. Unlike
    /// the other hooks, the start hook makes an index where there is none, as after an update.
    fn sweep(&self, patience: Duration) -> bool {
        let folders = offered_folders(self.scope).into_iter();
        let work: Vec<(Root, String)> = folders
            .map(|(root, folder)| (root.clone(), folder))
            .collect();
        let index = Index::new(self.memory.settings(), Process::Command, |_| {});
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let sweep = || {
                work.iter()
                    .try_for_each(|(root, folder)| index.try_refresh(root, vec![folder.clone()]))
            };
            sender.send(
                again_if_damaged(sweep)
                    .or_log("sweep for the briefing")
                    .is_some(),
            )
        });
        receiver.recv_timeout(patience).unwrap_or(false)
    }
}

fn offered(conversation: &mut Conversation, Briefing { text, notes, .. }: Briefing) -> Reply {
    for id in &notes {
        conversation.mark_offered(id);
    }
    Reply {
        text,
        notes,
        ..Reply::default()
    }
}
