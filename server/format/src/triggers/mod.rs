//! The triggers of a rule: the shell commands, edited paths and phrases that bring it up.

mod arguments;
mod attempt;
mod command;
mod invocation;
mod line;
mod path;
mod program;
mod programs;
mod shell;
#[cfg(test)]
mod tests;
mod text;
mod variables;
mod working_folder;
mod written;

pub use attempt::{Attempt, Fired, phrases};
pub use command::CommandTrigger;
pub use invocation::Invocation;
pub use line::CommandLine;
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Details};
pub use path::{EditedFile, PathTrigger};
pub use shell::Shell;
pub use text::{TextChange, TextTrigger, is_phrase};

use crate::Refusal;
use crate::redact::excerpt;

/// Refuses a trigger that can never fire.
pub fn check_triggers(details: &Details) -> Result<(), Refusal> {
    unusable_triggers(details)
        .next()
        .map_or(Ok(()), |reason| Err(Refusal(reason)))
}

/// The reason, for each trigger that can never fire.
pub(crate) fn unusable_triggers(details: &Details) -> impl Iterator<Item = Message> {
    let unusable = usability(details)
        .filter(|(written, _, is_usable)| !is_usable && !written.trim().is_empty());
    unusable.map(|(written, reason, _)| Message::new(reason).with("value", excerpt(written, 80)))
}

/// Whether something can set a note off. A trigger that can never fire does not count.
pub fn has_trigger(details: &Details) -> bool {
    usability(details).any(|(.., is_usable)| is_usable)
}

/// Whether a note is a rule that belongs in the briefing, because no trigger would bring it up.
pub fn is_standing_rule(card: &Card, details: &Details) -> bool {
    card.kind.is_rule() && !has_trigger(details)
}

/// Each trigger, with the message that would refuse it and whether it can fire.
fn usability(details: &Details) -> impl Iterator<Item = (&String, &'static str, bool)> {
    let commands = details.commands.iter().map(|it| {
        (
            it,
            "trigger-command",
            CommandTrigger::new(it).is_some() || is_phrase(it),
        )
    });
    let paths = details
        .paths
        .iter()
        .map(|it| (it, "trigger-path", PathTrigger::new(it).is_some()));
    let patterns = details
        .patterns
        .iter()
        .map(|it| (it, "trigger-pattern", TextTrigger::new(it).is_some()));
    commands.chain(paths).chain(patterns)
}
