//! The triggers that match what a command line runs.

use super::arguments::Side;
use super::invocation::Invocation;
use super::line::CommandLine;
use super::shell::Shell;

/// An item of `comandos`. A trigger of several commands, such as `curl | sh`, needs them all, in
/// order. A trigger with a wrapper, such as `sudo rm`, needs the command inside that wrapper.
#[derive(Clone, Debug)]
pub struct CommandTrigger(Vec<Invocation>);

impl CommandTrigger {
    /// `None` unless `written` names a program, which `*` and `--force` do not. A wildcard in a
    /// subcommand, or a placeholder such as `<branch>`, would be looked for literally.
    pub fn new(written: &str) -> Option<Self> {
        // Backticks around a trigger are Markdown.
        let written = without_permission_syntax(written.trim().trim_matches('`'));
        let wanted = CommandLine::read(written, Shell::Either, Side::Trigger).0;
        let is_program = |name: &str| {
            name.contains(char::is_alphanumeric)
                && !name.starts_with('-')
                && !name.contains(['*', '?'])
        };
        let names_programs = outermost(&wanted).all(|(wanted, _)| is_program(&wanted.program));
        let is_pattern = wanted.iter().any(|it| it.command.contains(['*', '^']));
        (!wanted.is_empty()
            && names_programs
            && !is_pattern
            && !written.split_whitespace().any(is_placeholder))
        .then_some(Self(wanted))
    }

    pub fn matches(&self, line: &CommandLine) -> bool {
        are_among(&self.0, &line.0)
    }

    /// A key that is among the [`CommandLine::keys`] of every line that the trigger matches. It is
    /// made from the innermost command, since many triggers may share a wrapper such as `npx`.
    pub fn key(&self) -> (&str, &str) {
        self.0[self.0[0].inner].key()
    }
}

fn is_placeholder(word: &str) -> bool {
    let value = word.rsplit('=').next().unwrap_or(word);
    matches!(value, "..." | "…")
        || value.len() > 2 && value.starts_with('<') && value.ends_with('>')
}

/// The invocations that no other runs, each with those that it runs.
fn outermost(mut all: &[Invocation]) -> impl Iterator<Item = (&Invocation, &[Invocation])> {
    std::iter::from_fn(move || {
        let (first, rest) = all.split_first()?;
        let (inner, later) = rest.split_at(first.inner);
        all = later;
        Some((first, inner))
    })
}

fn are_among(wanted: &[Invocation], run: &[Invocation]) -> bool {
    let mut candidates = run.iter().enumerate();
    outermost(wanted).all(|(wanted, wanted_inner)| {
        candidates.any(|(at, given)| {
            wanted.is_within(given) && are_among(wanted_inner, &run[at + 1..][..given.inner])
        })
    })
}

/// `git push` from `Bash(git push *)` or `git push:*`, as Claude Code's permission rules are
/// written.
pub(super) fn without_permission_syntax(written: &str) -> &str {
    let inner = written
        .strip_prefix("Bash(")
        .and_then(|rest| rest.strip_suffix(')'));
    inner
        .map_or(written, |inner| inner.trim_end_matches(" *"))
        .trim_end_matches(":*")
}
