//! What Memória says unasked, at each moment of a conversation.

mod attempt;
mod conversation;
mod earlier;
mod errors;
mod event;
mod explain;
mod offer;
mod prompt;
mod record_file;
mod rules;
mod save_hints;
mod start;
mod trial;

use conversation::Conversation;
pub use event::{Action, Command, Event, EventKind, FileEdit, Reply, Verdict};
pub use explain::{Considered, Explanation, Outcome, Trial, explain};
use memoria_format::document::values::flag;
use memoria_format::util::OrLog;
use memoria_shared::messages::Message;
use memoria_store::{Result, Scope, preferences};
pub use trial::{Tried, trial_folder, try_rule};

use crate::{Memory, ToolNames};

/// The switch in `config.json` for the line that tells the user what a hook did.
const NOTICES: &str = "notices";
/// The switch for the rules and notes about an action.
const BEFORE_ACTION: &str = "PreToolUse";

/// A reply that is not recorded yet. Nothing counts as said until [`PendingReply::commit`], so a
/// hook that runs out of time uses up no note.
pub struct PendingReply {
    reply: Reply,
    conversation: Conversation,
}

impl PendingReply {
    /// Records the conversation and returns what to say, if anything.
    pub fn commit(mut self) -> Option<Reply> {
        if self
            .conversation
            .save()
            .or_log("record the conversation")
            .is_none()
        {
            self.reply = rules::without_record(self.reply);
        }
        (self.reply != Reply::default()).then_some(self.reply)
    }
}

/// What to say to an event. A failure is not returned, but told to the user once in a conversation.
pub fn react(memory: &Memory, event: &Event, tools: &ToolNames) -> PendingReply {
    let settings = memory.settings();
    let mut conversation = Conversation::new(settings, event);
    if settings.variable("MEMORIA_HOOKS").and_then(flag) == Some(false)
        || settings.home.symlink_metadata().is_err()
    {
        log::debug!("hooks are off, or there is no home yet");
        return PendingReply {
            reply: Reply::default(),
            conversation,
        };
    }
    let answered = memory.scope().and_then(|scope| {
        Hook {
            memory,
            scope: &scope,
            event,
            tools,
        }
        .answer(&mut conversation)
    });
    let reply = answered.unwrap_or_else(|error| {
        log::warn!("could not answer the event: {error}");
        let notice = Message::new("notice-failed").with(
            "cause",
            error.message().text(preferences::language(settings)),
        );
        Reply {
            notices: Vec::from_iter(conversation.tell_once(notice)),
            ..Reply::default()
        }
    });
    PendingReply {
        reply,
        conversation,
    }
}

struct Hook<'a> {
    memory: &'a Memory,
    scope: &'a Scope,
    event: &'a Event,
    tools: &'a ToolNames,
}

impl Hook<'_> {
    fn answer(&self, conversation: &mut Conversation) -> Result<Reply> {
        let mut reply = match &self.event.kind {
            // These two keep the conversation's record for the other hooks, even when they are off.
            EventKind::Start {
                cause,
                is_context_lost,
                patience,
            } => self.start(conversation, cause, *is_context_lost, *patience)?,
            EventKind::After {
                action,
                output,
                has_failed,
            } => {
                let reply = self.after_action(conversation, action.as_ref(), output, *has_failed);
                match action {
                    // A reply has space for one set of notes, and those on an error come first.
                    Some(action) if !self.event.hears_before && reply.notes.is_empty() => self
                        .late_advice(conversation, action)?
                        .followed_by(Some(reply.text).filter(|hint| !hint.is_empty())),
                    _ => reply,
                }
            }
            _ if !self.is_on(self.event.name) => Reply::default(),
            EventKind::SubagentStart => self.start_subagent(conversation)?,
            EventKind::Prompt(prompt) => self.prompted(conversation, prompt),
            EventKind::Before(action) => self.before_action(conversation, action)?,
        };
        if !self.is_on(NOTICES) {
            reply.notices.clear();
        }
        for fault in &self.scope.faults {
            let notice = Message::new("notice-fault").with(
                "fault",
                fault.text(preferences::language(self.memory.settings())),
            );
            reply.notices.extend(conversation.tell_once(notice));
        }
        Ok(reply)
    }

    fn is_on(&self, switch: &str) -> bool {
        self.scope.config.hooks.get(switch) != Some(&false)
    }
}
