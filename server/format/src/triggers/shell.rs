//! Splits a command line into its simple commands. It never fails: a line that a shell would
//! reject, or one in a dialect that no parser library reads, must still be looked at.

use std::mem;

/// Bounds the recursion, whatever the line.
const DEEPEST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Posix,
    /// Escapes with a backtick, so a backslash is part of a path.
    PowerShell,
    /// For triggers, which have to fit both: nothing escapes, and braces are text.
    Either,
}

/// The words of each command, unquoted, with those of substitutions too. A redirection's sign is a
/// word. Comments and the text of here-documents are left out.
pub fn commands(line: &str, shell: Shell) -> Vec<Vec<String>> {
    let mut reader = Reader {
        rest: line,
        shell,
        commands: Vec::new(),
        awaited: Vec::new(),
        depth: 0,
    };
    reader.list(None);
    reader.commands
}

pub(crate) fn is_redirection(word: &str) -> bool {
    word.contains(['<', '>'])
        && word
            .chars()
            .all(|c| c.is_ascii_digit() || "<>&|-".contains(c))
}

struct Reader<'a> {
    rest: &'a str,
    shell: Shell,
    commands: Vec<Vec<String>>,
    /// The end marks of the here-documents that start on the next line.
    awaited: Vec<String>,
    depth: usize,
}

impl Reader<'_> {
    /// Reads commands up to and including `closer`.
    fn list(&mut self, closer: Option<char>) {
        if self.depth == DEEPEST {
            return;
        }
        self.depth += 1;
        let mut words = Vec::new();
        while let Some(c) = self.peek() {
            if Some(c) == closer {
                self.next();
                break;
            } else if let Some(sign) = self.redirection() {
                words.push(sign);
            } else if self.separates(c) {
                self.next();
                self.finish(&mut words);
                match c {
                    '(' => self.list(Some(')')),
                    '\n' => self.skip_here_documents(),
                    _ => {}
                }
            } else if c.is_ascii_whitespace() {
                self.next();
            } else if c == '#' {
                self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
            } else if !self.skip_continuation() {
                let word = self.word(closer);
                if words
                    .last()
                    .is_some_and(|sign| sign == "<<" || sign == "<<-")
                {
                    self.awaited.push(word.clone());
                }
                words.push(word);
            }
        }
        self.finish(&mut words);
        self.depth -= 1;
    }

    fn finish(&mut self, words: &mut Vec<String>) {
        if !words.is_empty() {
            self.commands.push(mem::take(words));
        }
    }

    fn separates(&self, c: char) -> bool {
        ";&|()\n".contains(c) || self.shell == Shell::PowerShell && "{}".contains(c)
    }

    fn redirection(&mut self) -> Option<String> {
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
            '$' if self.skip("(") => self.list(Some(')')),
            '$' if self.skip("{") => word.push_str(self.up_to("}")),
            '`' if self.shell == Shell::Posix => self.list(Some('`')),
            _ => {}
        }
    }

    fn skip_here_documents(&mut self) {
        for mark in mem::take(&mut self.awaited) {
            while !self.rest.is_empty() && self.up_to("\n").trim() != mark {}
        }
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
