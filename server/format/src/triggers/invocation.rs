//! One run of one program, and whether it is what a trigger asks for.

use super::shell::Redirection;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invocation {
    /// The program's name in lower case, without its folder, `@version` or `.exe`.
    pub program: String,
    /// The arguments as written, without those of a command that the program runs.
    pub arguments: Vec<String>,
    /// The program and its subcommands by their usual names, as in `npm install` for `npm i`.
    pub(super) command: String,
    pub(super) options: Vec<Flag>,
    pub(super) operands: Vec<Operand>,
    pub(super) redirections: Vec<Redirection>,
    /// Whether the program is known to print its help and do nothing else.
    pub(super) only_helps: bool,
    /// How many of the invocations that follow in the line are run by this one.
    pub(super) inner: usize,
}

/// An option. A bundle such as `-rf` gives one for each letter.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Flag {
    pub name: String,
    pub value: Option<String>,
    /// How many subcommands stand before the option, for programs where that matters.
    pub place: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Operand {
    pub text: String,
    /// The option just before the operand. Where the table does not know that option, the operand
    /// may really be its value.
    pub after: Option<String>,
}

impl Invocation {
    /// The subcommands, or else the first operand: `commit` in `git -C api commit`, and `run test`
    /// in `npm test`.
    pub fn subcommand(&self) -> Option<&str> {
        let operand = self.operands.first().map(|operand| operand.text.as_str());
        self.command
            .split_once(' ')
            .map(|(_, subcommands)| subcommands)
            .or(operand)
    }

    pub(super) fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.name == name)
    }

    /// Whether `run` has all that this part of a trigger names: subcommands in their place, options
    /// in any order, and operands in the same order.
    pub(super) fn is_within(&self, run: &Self) -> bool {
        let mut operands = run.operands.iter();
        let has_operand = |wanted: &Operand| {
            let is_value = |name: &String| run.has_value(name, &wanted.text);
            wanted.after.as_ref().is_some_and(is_value)
                || operands.any(|given| bare(&given.text) == bare(&wanted.text))
        };
        let has_redirection = |wanted: &Redirection| {
            run.redirections.iter().any(|given| {
                given.sign == wanted.sign
                    && (wanted.target.is_empty() || bare(&given.target) == bare(&wanted.target))
            })
        };
        // `python3.8` asks for that version, while `python3` and `python` ask for any.
        let is_version = !self.program.contains("3.") || self.program == run.program;
        run.commands().any(|command| command == self.command)
            && is_version
            && (self.only_helps || !run.only_helps)
            && self.options.iter().all(|wanted| run.has_flag(wanted))
            && self.operands.iter().all(has_operand)
            && self.redirections.iter().all(has_redirection)
    }

    fn has_flag(&self, wanted: &Flag) -> bool {
        let mut named = self
            .options
            .iter()
            .filter(|given| given.name == wanted.name && given.place >= wanted.place);
        match &wanted.value {
            Some(value) => named.next().is_some() && self.has_value(&wanted.name, value),
            None => named.any(|given| given.value.as_deref() != Some("false")),
        }
    }

    fn has_value(&self, name: &str, value: &str) -> bool {
        let sure = self
            .options
            .iter()
            .filter_map(|it| Some((&it.name, it.value.as_ref()?)));
        let likely = self
            .operands
            .iter()
            .filter_map(|it| Some((it.after.as_ref()?, &it.text)));
        sure.chain(likely)
            .any(|(option, given)| option == name && bare(given) == bare(value))
    }

    /// `git`, `git stash` and `git stash drop`, for the last of these.
    fn commands(&self) -> impl Iterator<Item = &str> {
        let ends = self.command.match_indices(' ').map(|(at, _)| at);
        ends.take(MOST_SUBCOMMANDS)
            .chain([self.command.len()])
            .map(|end| &self.command[..end])
    }

    /// The options, values and operands, with the most telling last.
    fn words(&self) -> impl Iterator<Item = &str> {
        let names = self.options.iter().map(|option| option.name.as_str());
        let values = self
            .options
            .iter()
            .filter_map(|option| option.value.as_deref());
        let operands = self.operands.iter().map(|operand| operand.text.as_str());
        names.chain(operands.chain(values).map(bare))
    }

    /// A key that is among the [`Self::keys`] of every invocation that this one is within.
    pub(super) fn key(&self) -> (&str, &str) {
        (&self.command, self.words().last().unwrap_or_default())
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        self.commands()
            .flat_map(|command| self.words().chain([""]).map(move |word| (command, word)))
    }
}

/// More than any program of the table has. A quoted name may hold any number of spaces.
const MOST_SUBCOMMANDS: usize = 4;

/// One spelling for a path: `./uploads/` is `uploads`, and `./` is `.`.
fn bare(word: &str) -> &str {
    let trimmed = word.trim_end_matches('/').trim_start_matches("./");
    if trimmed.is_empty() { word } else { trimmed }
}
