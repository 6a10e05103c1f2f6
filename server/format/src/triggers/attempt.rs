//! The one matcher: which of a rule's triggers an action sets off.

use memoria_shared::note::Details;

use super::{
    CommandLine, CommandTrigger, EditedFile, PathTrigger, TextChange, TextTrigger, is_phrase,
};

/// A command or an edit that is about to happen, in the forms that triggers are matched against.
#[derive(Default)]
pub struct Attempt {
    /// The command's programs, and its text.
    pub command: Option<(CommandLine, TextChange)>,
    /// The files that it changes. An edit has each file's change; a command's text stands for its
    /// own.
    pub files: Vec<(EditedFile, Option<TextChange>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fired<'a> {
    /// The trigger, as it is written.
    pub trigger: &'a str,
    /// Whether it matched a command line, and not a file or an edit.
    pub is_in_command: bool,
}

/// The phrases by which a rule can be looked up. They include a phrase that was given as a command.
pub fn phrases(details: &Details) -> impl Iterator<Item = TextTrigger> {
    let as_commands = details.commands.iter().filter(|written| is_phrase(written));
    details
        .patterns
        .iter()
        .chain(as_commands)
        .filter_map(|written| TextTrigger::new(written))
}

impl Attempt {
    /// Every text that the attempt would run or write.
    pub fn texts(&self) -> impl Iterator<Item = &TextChange> {
        self.command
            .iter()
            .map(|(_, text)| text)
            .chain(self.files.iter().filter_map(|(_, text)| text.as_ref()))
    }

    /// The first of a rule's triggers that fires. `anywhere` is for a rule that holds in every
    /// project.
    pub fn fires<'a>(&self, rule: &'a Details, anywhere: bool) -> Option<Fired<'a>> {
        let fired = |trigger: &'a String, is_in_command| Fired {
            trigger,
            is_in_command,
        };
        let has = |text: &TextChange, written: &str| {
            TextTrigger::new(written).is_some_and(|phrase| phrase.matches(text))
        };
        let phrase_in = |text: &TextChange| rule.patterns.iter().find(|written| has(text, written));
        let path_of = |file: &EditedFile| {
            rule.paths.iter().find(|written| {
                PathTrigger::new(written).is_some_and(|path| path.matches(file, anywhere))
            })
        };
        if let Some((line, text)) = &self.command {
            let is_run = |written: &&String| {
                CommandTrigger::new(written).is_some_and(|command| command.matches(line))
                    || is_phrase(written) && has(text, written)
            };
            // Beside paths, a phrase counts only for those files.
            let applies = || {
                rule.paths.is_empty() || self.files.iter().any(|(file, _)| path_of(file).is_some())
            };
            if let Some(trigger) = rule
                .commands
                .iter()
                .find(is_run)
                .or_else(|| phrase_in(text).filter(|_| applies()))
            {
                return Some(fired(trigger, true));
            }
        }
        let trigger = self.files.iter().find_map(|(file, change)| {
            if rule.patterns.is_empty() {
                return path_of(file);
            }
            let applies = if rule.paths.is_empty() {
                anywhere || file.is_in_project
            } else {
                path_of(file).is_some()
            };
            phrase_in(change.as_ref().filter(|_| applies)?)
        });
        trigger.map(|trigger| fired(trigger, false))
    }
}
