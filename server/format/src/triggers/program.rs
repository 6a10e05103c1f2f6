//! A row of the table of programs: how one program, or one subcommand, reads its arguments.

use super::programs::{ALIASES, PROGRAMS};
use super::shell::Shell;

/// Where among its arguments a program finds another command to run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Runs {
    Nothing,
    /// The command starts after so many operands of the program's own.
    After(usize),
    /// The command follows one of these words, up to the end or to the `;` of a `find -exec`.
    Behind(&'static str),
    /// The words after so many operands are joined, and a shell reads them again.
    Line(usize),
    /// The words behind this one are a line for that shell.
    LineBehind(&'static str, Shell),
    /// The program runs the line given with `-c`, else a script file, else its standard input.
    Shell,
    /// The program runs the line behind `-Command`, else a script file.
    PowerShell,
    /// The program runs the module given with `-m`, else a script file.
    Interpreter,
}

/// Which of its operands a program writes, moves or removes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Writes {
    Nothing,
    Operands,
    First,
    /// The last operand is the target.
    Copies,
    /// The last operand is the target, and the others are removed.
    Moves,
    /// With `--in-place`, the operands after the script are written.
    InPlace,
    /// All operands are written if this option is given.
    With(&'static str),
    /// The operand with this prefix is written.
    Named(&'static str),
    /// The operands after `--` are written, or else all but a first one that may name a revision.
    AfterRevision,
}

#[derive(Clone, Copy)]
pub(super) struct Program {
    pub names: &'static [&'static str],
    /// How many of the next words are subcommands, which count only in their place.
    pub subcommands: usize,
    /// The program's own subcommands. Any other word is read as if `run` stood before it.
    pub implies_run: &'static str,
    /// An option belongs to the subcommand that it follows: `git -C` is not `git commit -C`.
    pub options_in_place: bool,
    /// `-name` is one option, in any letter case, and the same as `--name`.
    pub long_options: bool,
    /// Other spellings of options, as `-f=--force` or `-D=--delete+--force`. The other lists use
    /// the right-hand spelling.
    pub same: &'static str,
    /// Options that take the next word as their value.
    pub values: &'static str,
    /// Options whose value is the folder to work in.
    pub folder: &'static str,
    /// Options whose value is a path that is written.
    pub output: &'static str,
    /// Options whose value is a command line.
    pub script: &'static str,
    /// Operands are git's refspecs: `+main` forces, and `:main` deletes.
    pub refspecs: bool,
    pub runs: Runs,
    pub writes: Writes,
    /// Options with which the program neither runs nor writes anything.
    pub unless: &'static str,
    /// The command that it runs sees another machine's or a container's files.
    pub elsewhere: bool,
}

pub(super) const fn program(names: &'static [&'static str]) -> Program {
    Program {
        names,
        subcommands: 0,
        implies_run: "",
        options_in_place: false,
        long_options: false,
        same: "",
        values: "",
        folder: "",
        output: "",
        script: "",
        refspecs: false,
        runs: Runs::Nothing,
        writes: Writes::Nothing,
        unless: "",
        elsewhere: false,
    }
}

impl Program {
    /// The row of a command such as `git` or `git push`.
    pub fn named(command: &str) -> Option<&'static Self> {
        PROGRAMS.iter().find(|row| row.names.contains(&command))
    }

    /// The usual spelling of `option`. Several options are joined by `+`.
    pub fn usual(&self, option: &str) -> Option<&'static str> {
        self.same
            .split(' ')
            .find_map(|pair| pair.strip_prefix(option)?.strip_prefix('='))
    }

    pub fn takes_value(&self, option: &str) -> bool {
        [self.values, self.folder, self.output, self.script]
            .iter()
            .any(|list| has(list, option))
    }

    pub const fn subcommands(self, subcommands: usize) -> Self {
        Self {
            subcommands,
            ..self
        }
    }

    pub const fn implies_run(self, implies_run: &'static str) -> Self {
        Self {
            implies_run,
            ..self
        }
    }

    pub const fn options_in_place(mut self) -> Self {
        self.options_in_place = true;
        self
    }

    pub const fn long_options(mut self) -> Self {
        self.long_options = true;
        self
    }

    pub const fn same(self, same: &'static str) -> Self {
        Self { same, ..self }
    }

    pub const fn values(self, values: &'static str) -> Self {
        Self { values, ..self }
    }

    pub const fn folder(self, folder: &'static str) -> Self {
        Self { folder, ..self }
    }

    pub const fn output(self, output: &'static str) -> Self {
        Self { output, ..self }
    }

    pub const fn script(self, script: &'static str) -> Self {
        Self { script, ..self }
    }

    pub const fn refspecs(mut self) -> Self {
        self.refspecs = true;
        self
    }

    pub const fn runs(self, runs: Runs) -> Self {
        Self { runs, ..self }
    }

    pub const fn writes(self, writes: Writes) -> Self {
        Self { writes, ..self }
    }

    pub const fn unless(self, unless: &'static str) -> Self {
        Self { unless, ..self }
    }

    pub const fn elsewhere(mut self) -> Self {
        self.elsewhere = true;
        self
    }
}

/// The name that `command` has in the table, if that is another.
pub(super) fn usual_name(command: &str) -> Option<&'static str> {
    ALIASES
        .iter()
        .find_map(|(others, usual)| others.contains(&command).then_some(*usual))
}

/// Whether one of the table's lists has `word`.
pub(super) fn has(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}
