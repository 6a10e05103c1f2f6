//! Splits a command line into its simple commands. Splitting never fails: a line that a shell would
//! reject, or one in a dialect that no parser library reads, must still be looked at.

use std::mem;

/// How many nested subshells are told apart, so that no line can overflow the stack.
const DEEPEST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Posix,
    /// PowerShell escapes with a backtick, so a backslash is part of a path.
    PowerShell,
    /// A trigger has to fit both shells, so nothing escapes, and braces are text.
    Either,
}

/// One simple command, unquoted.
#[derive(Debug, Default)]
pub(super) struct Command {
    pub words: Vec<String>,
    pub redirections: Vec<Redirection>,
    /// Whether what it prints goes to the next command.
    pub is_piped: bool,
    /// Which of the script's here-documents it reads.
    pub here_document: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Redirection {
    /// Such as `>`, `2>>` or `<<`.
    pub sign: String,
    pub target: String,
}

#[derive(Debug)]
pub(super) enum Step {
    Run(Command),
    /// A subshell or a substitution starts. A `cd` inside it lasts until it is left.
    Enter,
    Leave,
}

/// The commands of a line, with those of its substitutions, and without its comments.
#[derive(Debug, Default)]
pub(super) struct Script {
    pub steps: Vec<Step>,
    here_documents: Vec<String>,
}

impl Script {
    pub fn new(line: &str, shell: Shell) -> Self {
        let mut reader = Reader {
            rest: line,
            shell,
            script: Self::default(),
            awaited: Vec::new(),
            depth: 0,
        };
        reader.list(None);
        reader.script
    }

    /// The here-document or here-string that `command` reads.
    pub fn input_of<'a>(&'a self, command: &'a Command) -> Option<&'a str> {
        let here_string = command.redirections.iter().find(|it| it.sign == "<<<");
        let here_document = command.here_document.map(|at| &self.here_documents[at]);
        here_document
            .or(here_string.map(|it| &it.target))
            .map(String::as_str)
    }
}

/// A here-document whose text starts on the next line.
struct Awaited {
    number: usize,
    end_mark: String,
    /// Substitutions in the text run, unless the end mark was quoted.
    expands: bool,
}

struct Reader<'a> {
    rest: &'a str,
    shell: Shell,
    script: Script,
    awaited: Vec<Awaited>,
    /// How many subshells and substitutions are open.
    depth: usize,
}

impl<'a> Reader<'a> {
    /// Reads commands up to and including `closer`.
    fn list(&mut self, closer: Option<char>) {
        let mut command = Command::default();
        while let Some(c) = self.peek() {
            if Some(c) == closer {
                self.next();
                break;
            } else if self.skip("<(") || self.skip(">(") {
                self.subshell(')');
                command.words.push("$".to_owned());
            } else if let Some(sign) = self.sign() {
                self.redirection(sign, closer, &mut command);
            } else if self.separates(c) {
                self.next();
                command.is_piped = c == '|' && !self.skip("|");
                self.finish(mem::take(&mut command));
                match c {
                    '(' => self.subshell(')'),
                    '\n' => self.here_documents(),
                    _ => {}
                }
            } else if c.is_ascii_whitespace() {
                self.next();
            } else if c == '#' {
                self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
            } else if !self.skip_continuation() {
                command.words.push(self.word(closer));
            }
        }
        self.finish(command);
    }

    fn subshell(&mut self, closer: char) {
        if self.depth < DEEPEST {
            self.depth += 1;
            self.script.steps.push(Step::Enter);
            self.list(Some(closer));
            self.script.steps.push(Step::Leave);
            self.depth -= 1;
        }
    }

    fn finish(&mut self, command: Command) {
        if !command.words.is_empty() || !command.redirections.is_empty() {
            self.script.steps.push(Step::Run(command));
        }
    }

    fn redirection(&mut self, sign: String, closer: Option<char>, command: &mut Command) {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        let start = self.rest;
        let target = self.word(closer);
        if sign == "<<" || sign == "<<-" {
            let number = self.script.here_documents.len();
            self.script.here_documents.push(String::new());
            command.here_document = Some(number);
            self.awaited.push(Awaited {
                number,
                end_mark: target.clone(),
                expands: start[..start.len() - self.rest.len()] == target,
            });
        }
        command.redirections.push(Redirection { sign, target });
    }

    fn separates(&self, c: char) -> bool {
        ";&|()\n".contains(c) || self.shell == Shell::PowerShell && "{}".contains(c)
    }

    fn sign(&mut self) -> Option<String> {
        let after_number = self
            .rest
            .strip_prefix(|c: char| c.is_ascii_digit() || c == '&')
            .unwrap_or(self.rest);
        let signs = ["<<<", "<<-", "<<", ">>", ">&", "<&", ">|", "<", ">"];
        let sign = signs
            .into_iter()
            .find(|sign| after_number.starts_with(sign))?;
        let (written, rest) = self
            .rest
            .split_at(self.rest.len() - after_number.len() + sign.len());
        self.rest = rest;
        Some(written.to_owned())
    }

    fn word(&mut self, closer: Option<char>) -> String {
        let mut word = String::new();
        while let Some(c) = self.peek() {
            if c.is_ascii_whitespace() || self.separates(c) || "<>".contains(c) || Some(c) == closer
            {
                break;
            } else if self.skip_continuation() {
                continue;
            }
            self.next();
            match c {
                '\'' => word.push_str(self.up_to("'")),
                '"' => self.double_quoted(&mut word),
                '$' if self.shell == Shell::Posix && self.skip("'") => {
                    self.backslash_quoted(&mut word)
                }
                '@' if self.shell == Shell::PowerShell && self.skip("'") => {
                    word.push_str(self.up_to("\n'@"))
                }
                '@' if self.shell == Shell::PowerShell && self.skip("\"") => {
                    word.push_str(self.up_to("\n\"@"))
                }
                _ if c == self.escape() => word.extend(self.next()),
                _ => self.expandable(c, &mut word),
            }
        }
        word
    }

    fn double_quoted(&mut self, word: &mut String) {
        while let Some(c) = self.next().filter(|&c| c != '"') {
            if c == self.escape() && self.rest.starts_with(['"', '$', '`', c]) {
                word.extend(self.next());
            } else {
                self.expandable(c, word);
            }
        }
    }

    fn backslash_quoted(&mut self, word: &mut String) {
        while let Some(c) = self.next().filter(|&c| c != '\'') {
            word.extend(if c == '\\' { self.next() } else { Some(c) });
        }
    }

    /// What a substitution prints is unknown, so a `$` stands for it.
    fn expandable(&mut self, c: char, word: &mut String) {
        word.push(if c == '`' { '$' } else { c });
        match c {
            '$' if self.skip("((") => drop(self.up_to("))")),
            '$' if self.skip("(") => self.subshell(')'),
            '$' if self.skip("{") => word.push_str(self.up_to("}")),
            '`' if self.shell == Shell::Posix => self.subshell('`'),
            _ => {}
        }
    }

    fn here_documents(&mut self) {
        for awaited in mem::take(&mut self.awaited) {
            let (start, mut length) = (self.rest, 0);
            while !self.rest.is_empty() && self.up_to("\n").trim() != awaited.end_mark {
                length = start.len() - self.rest.len();
            }
            let text = &start[..length];
            self.script.here_documents[awaited.number] = if awaited.expands {
                self.expanded(text)
            } else {
                text.to_owned()
            };
        }
    }

    /// Reads the substitutions in a here-document, and returns the text that its reader gets.
    fn expanded(&mut self, text: &'a str) -> String {
        let (after, mut expanded) = (mem::replace(&mut self.rest, text), String::new());
        while let Some(c) = self.next() {
            if c == self.escape() && self.rest.starts_with(['$', '`', c]) {
                expanded.extend(self.next());
            } else {
                self.expandable(c, &mut expanded);
            }
        }
        self.rest = after;
        self.awaited.clear();
        expanded
    }

    fn skip_continuation(&mut self) -> bool {
        let escaped = self.rest.strip_prefix(self.escape());
        let rest =
            escaped.and_then(|rest| rest.strip_prefix('\r').unwrap_or(rest).strip_prefix('\n'));
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    fn escape(&self) -> char {
        match self.shell {
            Shell::Posix => '\\',
            Shell::PowerShell => '`',
            Shell::Either => '\0',
        }
    }

    fn skip(&mut self, text: &str) -> bool {
        self.rest
            .strip_prefix(text)
            .inspect(|rest| self.rest = rest)
            .is_some()
    }

    fn up_to(&mut self, end: &str) -> &str {
        let (text, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        text
    }

    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn next(&mut self) -> Option<char> {
        self.peek()
            .inspect(|c| self.rest = &self.rest[c.len_utf8()..])
    }
}
