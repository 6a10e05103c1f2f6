//! The triggers of a rule: the shell commands, edited paths and phrases that bring it up.

mod arguments;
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

pub use command::CommandTrigger;
pub use invocation::Invocation;
pub use line::CommandLine;
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Details};
pub use path::{EditedFile, PathTrigger};
pub use shell::Shell;
pub use text::{TextChange, TextTrigger, is_phrase};

use crate::redact::excerpt;
use crate::{Refusal, limits};

/// The first of a rule's triggers that `sample` sets off, taken as a command line and as a path in
/// the project. Refuses the triggers that a save would.
pub fn try_triggers<'a>(
    commands: &'a [String],
    paths: &'a [String],
    sample: &str,
) -> Result<Option<&'a str>, Refusal> {
    limits::check("error-query-too-long", sample.len(), limits::QUERY_BYTES)?;
    check_triggers(commands, paths)?;
    let file = EditedFile::in_project(sample.trim().replace('\\', "/").trim_start_matches("./"));
    Ok(
        command_among(commands, &CommandLine::new(sample, Shell::Posix))
            .or_else(|| path_among(paths, &file, true)),
    )
}

pub fn command_among<'a>(commands: &'a [String], line: &CommandLine) -> Option<&'a str> {
    commands
        .iter()
        .map(String::as_str)
        .find(|written| CommandTrigger::new(written).is_some_and(|it| it.matches(line)))
}

pub fn path_among<'a>(paths: &'a [String], file: &EditedFile, anywhere: bool) -> Option<&'a str> {
    let matches = |written: &&str| {
        PathTrigger::new(written).is_some_and(|trigger| trigger.matches(file, anywhere))
    };
    paths.iter().map(String::as_str).find(matches)
}

pub fn phrase_among<'a>(phrases: &'a [String], change: &TextChange) -> Option<&'a str> {
    phrases
        .iter()
        .map(String::as_str)
        .find(|written| TextTrigger::new(written).is_some_and(|it| it.matches(change)))
}

pub fn check_triggers(commands: &[String], paths: &[String]) -> Result<(), Refusal> {
    unusable_triggers(commands, paths)
        .next()
        .map_or(Ok(()), |reason| Err(Refusal(reason)))
}

/// The reason, for each trigger that can never fire.
pub(crate) fn unusable_triggers<'a>(
    commands: &'a [String],
    paths: &'a [String],
) -> impl Iterator<Item = Message> {
    let commands = commands
        .iter()
        .filter(|written| CommandTrigger::new(written).is_none());
    let paths = paths
        .iter()
        .filter(|written| PathTrigger::new(written).is_none());
    let unusable = commands
        .map(|it| ("trigger-command", it))
        .chain(paths.map(|it| ("trigger-path", it)));
    unusable
        .filter(|(_, written)| !written.trim().is_empty())
        .map(|(reason, written)| Message::new(reason).with("value", excerpt(written, 80)))
}

/// Whether some command or path can set a note off. A trigger that can never fire does not count.
pub fn has_trigger(details: &Details) -> bool {
    details
        .commands
        .iter()
        .any(|written| CommandTrigger::new(written).is_some())
        || details
            .paths
            .iter()
            .any(|written| PathTrigger::new(written).is_some())
}

/// Whether a note is a rule that belongs in the briefing, because no trigger would bring it up.
pub fn is_standing_rule(card: &Card, details: &Details) -> bool {
    card.kind.is_rule() && !has_trigger(details)
}
