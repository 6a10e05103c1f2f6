//! Reads a command's words as its program would, by the table of programs.

use super::invocation::{Flag, Invocation, Operand};
use super::program::{Program, Runs, Writes, has, program, usual_name};
use super::shell::Shell;

const WINDOWS_ENDINGS: [&str; 4] = [".exe", ".cmd", ".bat", ".ps1"];
/// For a program that is not in the table, `-abcd` is four options and `-abcde` is one.
const LONGEST_BUNDLE: usize = 4;
const UNKNOWN: &Program = &program(&[]);

/// A trigger and a line are read alike, but a line also answers to looser ways of naming it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Trigger,
    Line,
}

/// A command that another one runs.
pub(super) enum Inner<'a> {
    Words(&'a [String]),
    Line(String, Shell),
    /// The lines on standard input.
    Input,
}

pub(super) struct Arguments<'a> {
    pub invocation: Invocation,
    pub inner: Vec<Inner<'a>>,
    /// The row of the last subcommand, or of the program if it has none.
    pub row: &'static Program,
    /// The folders that options tell the program to work in, each relative to the one before.
    pub folders: Vec<String>,
    /// The paths that options tell the program to write.
    pub outputs: Vec<String>,
    /// How many operands stand before `--`, if there is one.
    pub dashes: Option<usize>,
    side: Side,
    rest: &'a [String],
    /// The rows whose options apply here, the program's first.
    rows: Vec<&'static Program>,
    awaited_subcommands: usize,
    /// The option just read, unless it has its value.
    open_option: Option<String>,
}

impl<'a> Arguments<'a> {
    pub fn read(words: &'a [String], side: Side) -> Option<Self> {
        let (first, rest) = words.split_first()?;
        let mut read = Self {
            invocation: Invocation {
                program: program_name(first),
                ..Invocation::default()
            },
            inner: Vec::new(),
            row: UNKNOWN,
            folders: Vec::new(),
            outputs: Vec::new(),
            dashes: None,
            side,
            rest,
            rows: Vec::new(),
            awaited_subcommands: 0,
            open_option: None,
        };
        if is_assignment(first) {
            read.invocation.command = read.invocation.program.clone();
            read.inner.push(Inner::Words(rest));
            return Some(read);
        }
        read.enter(unversioned(&read.invocation.program).to_owned());
        while let Some(word) = read.rest.first() {
            read.step(word);
        }
        if read.inner.is_empty() && matches!(read.row.runs, Runs::Shell | Runs::Line(1..)) {
            read.inner.push(Inner::Input);
        }
        if read.is_idle() {
            read.inner.clear();
        }
        read.invocation.only_helps = !read.rows.is_empty() && read.invocation.has_option("--help");
        Some(read)
    }

    /// Whether an option such as `--dry-run` keeps the program from running or writing anything.
    pub fn is_idle(&self) -> bool {
        self.invocation
            .options
            .iter()
            .any(|option| has(self.row.unless, &option.name))
    }

    /// Reads `word`, which is the next one, and any that belong to it.
    fn step(&mut self, word: &'a str) {
        let is_option = word.len() > 1 && word.starts_with('-')
            // Most programs pass what follows `--` on to a tool that reads it as options.
            && (self.dashes.is_none() || self.row.writes == Writes::Nothing);
        match self.row.runs {
            Runs::Behind(marks) if has(marks, word) => return self.run_behind(word),
            Runs::LineBehind(mark, shell) if word.eq_ignore_ascii_case(mark) => {
                self.take();
                return self.run_line(shell);
            }
            _ => {}
        }
        if is_option || self.awaited_subcommands > 0 && self.takes_value(word) {
            self.take();
            self.option(word);
        } else if self.is_subcommand(word) {
            self.subcommand(word);
        } else if !self.run_from(word) {
            self.take();
            self.operand(word);
        }
    }

    fn take(&mut self) -> Option<&'a String> {
        let (word, rest) = self.rest.split_first()?;
        self.rest = rest;
        self.invocation.arguments.push(word.clone());
        Some(word)
    }

    fn is_subcommand(&self, word: &str) -> bool {
        if self.awaited_subcommands == 0 {
            return self.invocation.operands.is_empty()
                && Program::named(&format!("{} {word}", self.invocation.command)).is_some();
        }
        // `+nightly` picks a toolchain, and the `5s` of `--wait 5s` is an unknown option's value.
        let is_name = word.starts_with(char::is_alphabetic) && !word.contains(['/', '.', '=']);
        !word.starts_with('+')
            && (is_name || self.open_option.is_none() || !self.row.implies_run.is_empty())
    }

    fn subcommand(&mut self, word: &str) {
        let is_script = !self.row.implies_run.is_empty() && !has(self.row.implies_run, word);
        if !is_script {
            self.take();
        }
        let word = if is_script { "run" } else { word };
        self.enter(format!("{} {word}", self.invocation.command));
    }

    fn enter(&mut self, command: String) {
        let command = usual_name(&command).map_or(command, str::to_owned);
        let row = Program::named(&command);
        if self.invocation.command.is_empty() {
            // An alias such as `docker-compose` stands for a program and a subcommand at once.
            self.rows.extend(
                command
                    .split_once(' ')
                    .and_then(|(program, _)| Program::named(program)),
            );
        }
        self.awaited_subcommands = row.map_or(self.awaited_subcommands.saturating_sub(1), |row| {
            row.subcommands
        });
        self.row = row.unwrap_or(UNKNOWN);
        self.rows.extend(row);
        self.invocation.command = command;
        self.open_option = None;
    }

    fn has_options_in_place(&self) -> bool {
        self.rows.first().is_some_and(|row| row.options_in_place)
    }

    /// The rows that may know an option at this place, the nearest first.
    fn rows(&self) -> impl Iterator<Item = &'static Program> {
        let inherited = if self.has_options_in_place() {
            &[]
        } else {
            self.rows.as_slice()
        };
        [self.row]
            .into_iter()
            .chain(inherited.iter().rev().copied())
    }

    fn usual<'b>(&self, option: &'b str) -> &'b str {
        self.rows()
            .find_map(|row| row.usual(option))
            .unwrap_or(option)
    }

    fn takes_value(&self, option: &str) -> bool {
        let usual = self.usual(option);
        self.rows().any(|row| row.takes_value(usual))
    }

    fn option(&mut self, word: &str) {
        let (name, value) = word
            .split_once('=')
            .map_or((word, None), |(name, value)| (name, Some(value)));
        let lower = name.to_ascii_lowercase();
        if word == "--" {
            self.dashes.get_or_insert(self.invocation.operands.len());
            self.flag(word, None);
            self.open_option = None;
        } else if self.rows().any(|row| row.long_options) {
            self.flag(&format!("-{}", lower.trim_start_matches('-')), value);
        } else if name.starts_with("--") || !name.starts_with('-') {
            self.flag(name, value);
        } else if self.is_bundle(&lower) {
            self.bundle(&word[1..]);
        } else {
            self.flag(&lower, value);
        }
    }

    /// Whether `name`, which has one dash, is a run of one-letter options.
    fn is_bundle(&self, name: &str) -> bool {
        let letters = name[1..]
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count();
        let is_listed = letters > 1 && (self.usual(name) != name || self.takes_value(name));
        letters > 0 && !is_listed && (letters <= LONGEST_BUNDLE || !self.rows.is_empty())
    }

    /// Reads `rf`, `am`, `nprod` or `j4`: options, of which the last may have a value attached.
    fn bundle(&mut self, letters: &str) {
        for (at, letter) in letters.char_indices() {
            let (name, rest) = (format!("-{letter}"), &letters[at + 1..]);
            if self.takes_value(&name) || !rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
                let value = rest.strip_prefix('=').unwrap_or(rest);
                return self.flag(&name, Some(value).filter(|_| !rest.is_empty()));
            }
            self.flag(&name, None);
        }
    }

    fn flag(&mut self, written: &str, attached: Option<&str>) {
        // A trigger may name an option without its value, as in `git commit -m --amend`.
        let is_left_out = self.side == Side::Trigger
            && self.rest.first().is_some_and(|next| next.starts_with('-'));
        let takes_next = attached.is_none() && self.takes_value(written) && !is_left_out;
        let value = if takes_next {
            self.take().map(String::as_str)
        } else {
            attached
        };
        let usual = self.usual(written);
        if let Some(value) = value {
            self.note_value(usual, value);
        }
        // A trigger without a subcommand, such as `git -f`, has only the written spelling.
        if self.side == Side::Line && usual != written {
            self.push_flag(written, value);
        }
        usual
            .split('+')
            .for_each(|name| self.push_flag(name, value));
        self.open_option = value.is_none().then(|| usual.to_owned());
    }

    fn push_flag(&mut self, name: &str, value: Option<&str>) {
        let is_placed = self.has_options_in_place();
        let place = if is_placed {
            self.invocation.command.matches(' ').take(2).count()
        } else {
            0
        };
        self.invocation.options.push(Flag {
            name: name.to_owned(),
            value: value.map(str::to_owned),
            place,
        });
    }

    fn note_value(&mut self, option: &str, value: &str) {
        if self.rows().any(|row| has(row.folder, option)) {
            self.folders.push(value.to_owned());
        } else if self.rows().any(|row| has(row.output, option)) {
            self.outputs.push(value.to_owned());
        } else if has(self.row.script, option) {
            self.inner.push(Inner::Line(value.to_owned(), Shell::Posix));
        }
    }

    fn operand(&mut self, mut word: &str) {
        if self.row.refspecs {
            for (sign, option) in [('+', "--force"), (':', "--delete")] {
                if let Some(rest) = word.strip_prefix(sign) {
                    self.push_flag(option, None);
                    word = rest;
                }
            }
            if let Some((_, branch)) = word.split_once(':') {
                self.push_operand(word);
                word = branch.trim_start_matches("refs/heads/");
            }
        }
        self.push_operand(word);
    }

    fn push_operand(&mut self, word: &str) {
        let after = self.open_option.take();
        self.invocation.operands.push(Operand {
            text: word.to_owned(),
            after,
        });
    }

    /// Takes the rest as the command that the program runs, if that starts at `word`.
    fn run_from(&mut self, word: &str) -> bool {
        let (given, own) = (&self.invocation, self.invocation.operands.len());
        match self.row.runs {
            Runs::After(operands) if own == operands => self.run_words(self.rest.len()),
            Runs::Line(operands) if own == operands => self.run_line(Shell::Posix),
            Runs::PowerShell if self.open_option.as_deref() == Some("-command") => {
                self.run_line(Shell::PowerShell)
            }
            Runs::PowerShell if word.ends_with(".ps1") => self.run_words(self.rest.len()),
            _ if own > 0 || word == "-" => return false,
            Runs::Shell if given.has_option("-c") => {
                self.inner.push(Inner::Line(word.to_owned(), Shell::Posix));
                self.rest = &[];
            }
            Runs::Shell if !given.has_option("-s") => self.run_words(self.rest.len()),
            Runs::Interpreter
                if !self.is_idle() && (given.has_option("-m") || word.contains('.')) =>
            {
                self.run_words(self.rest.len());
            }
            _ => return false,
        }
        true
    }

    fn run_behind(&mut self, mark: &str) {
        self.take();
        self.push_flag(mark, None);
        let end = self
            .rest
            .iter()
            .position(|word| [";", "\\;", "+"].contains(&word.as_str()));
        self.run_words(end.unwrap_or(self.rest.len()));
        self.take();
    }

    fn run_words(&mut self, count: usize) {
        let (words, rest) = self.rest.split_at(count);
        // The trigger `docker exec psql` leaves the container out, and so has `psql` as an operand.
        if let Some(program) = words.first().filter(|_| self.side == Side::Line) {
            self.push_operand(program);
        }
        self.inner.push(Inner::Words(words));
        self.rest = rest;
    }

    fn run_line(&mut self, shell: Shell) {
        self.inner.push(Inner::Line(self.rest.join(" "), shell));
        self.rest = &[];
    }
}

fn program_name(word: &str) -> String {
    if is_assignment(word) {
        return word.to_lowercase();
    }
    let file = word
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or(word)
        .to_lowercase();
    let name = file.split('@').next().unwrap_or_default();
    let stem = WINDOWS_ENDINGS
        .iter()
        .find_map(|ending| name.strip_suffix(ending));
    stem.unwrap_or(name).to_owned()
}

/// `pip` for `pip3`, and `python` for `python3.12`.
fn unversioned(program: &str) -> &str {
    match program.split_once('3') {
        Some((name @ ("pip" | "python"), minor)) if minor.is_empty() || minor.starts_with('.') => {
            name
        }
        _ => program,
    }
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=')
        .is_some_and(|(name, _)| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}
