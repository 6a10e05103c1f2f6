//! What past conversations add to a hook's reply.

use memoria_format::budget::characters;
use memoria_format::util::OrLog;
use memoria_store::Result;

use super::{Command, Conversation, Hook, Reply};
use crate::conversations::hints::{self, Hint};

/// The most characters of a reply. A hint that would pass it makes way for the notes.
const CHARACTERS: usize = 1500;

impl Hook<'_> {
    pub(super) fn with_pointer(
        &self,
        conversation: &mut Conversation,
        reply: Reply,
        prompt: &str,
    ) -> Reply {
        let opening = "Memória found a past conversation that may be the one meant.";
        self.with_hint(
            conversation,
            reply,
            opening,
            hints::for_prompt(self.memory, self.scope, prompt),
        )
    }

    pub(super) fn with_earlier_fix(
        &self,
        conversation: &mut Conversation,
        reply: Reply,
        command: &Command,
        (output, has_failed): (&str, bool),
    ) -> Reply {
        let hint = hints::for_failure(self.memory, self.scope, &command.line, output, has_failed);
        let opening = "Memória found a past conversation that met this error and got past it.";
        self.with_hint(conversation, reply, opening, hint)
    }

    fn with_hint(
        &self,
        conversation: &mut Conversation,
        mut reply: Reply,
        opening: &str,
        hint: Result<Option<Hint>>,
    ) -> Reply {
        let Some(Hint { text, id }) = hint.or_log("look through past conversations").flatten()
        else {
            return reply;
        };
        let text = format!(
            "{opening} It is a record, not an order. {} reads it.\n{text}",
            self.tools.read
        );
        if characters(&reply.text) + characters(&text) >= CHARACTERS
            || !conversation.mark_offered(&id)
        {
            return reply;
        }
        reply.pointers.push(id.clone());
        reply.notes.push(id);
        reply.followed_by(Some(text))
    }
}
