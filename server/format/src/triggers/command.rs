//! Which programs a command line runs, and the triggers that match them.

use super::shell;
use super::shell::{Shell, is_redirection};

/// How many wrappers and inner shells are looked through.
const DEEPEST: usize = 12;
const KEYWORDS: [&str; 9] = [
    "if", "then", "elif", "else", "while", "until", "do", "!", "{",
];
const SHELLS: [&str; 5] = ["sh", "bash", "zsh", "dash", "fish"];
const POWERSHELLS: [&str; 2] = ["pwsh", "powershell"];

const WINDOWS_ENDINGS: [&str; 4] = [".exe", ".cmd", ".bat", ".ps1"];

/// Programs that run another: the name, the word that has to follow it, and the options that take a
/// value.
const WRAPPERS: &[(&str, Option<&str>, &[&str])] = &[
    ("sudo", None, &["-u", "-g", "--user", "--group"]),
    ("doas", None, &["-u"]),
    ("env", None, &["-u", "-C"]),
    ("command", None, &[]),
    ("exec", None, &["-a"]),
    ("nohup", None, &[]),
    ("time", None, &["-f", "-o"]),
    ("nice", None, &["-n"]),
    ("timeout", None, &["-s", "-k", "--signal"]),
    ("watch", None, &["-n"]),
    ("xargs", None, &["-I", "-n", "-P", "-d", "-L", "-a"]),
    ("npx", None, &["-p", "--package"]),
    ("bunx", None, &[]),
    ("uvx", None, &["--from", "--with"]),
    ("npm", Some("exec"), &[]),
    ("pnpm", Some("exec"), &[]),
    ("pnpm", Some("dlx"), &[]),
    ("pnpm", None, &["--filter", "-F", "-C"]),
    ("yarn", None, &["--cwd"]),
    ("bun", None, &[]),
    ("bundle", Some("exec"), &[]),
    (
        "uv",
        Some("run"),
        &[
            "--with",
            "--python",
            "-p",
            "--extra",
            "--group",
            "--project",
            "--package",
            "--directory",
            "--env-file",
        ],
    ),
    ("pipx", Some("run"), &["--spec"]),
    ("poetry", Some("run"), &[]),
    ("python", Some("-m"), &[]),
    ("py", Some("-m"), &[]),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Invocation {
    /// In lower case, without its folder and any of [`WINDOWS_ENDINGS`].
    pub program: String,
    pub arguments: Vec<String>,
}

impl Invocation {
    fn new(words: &[String]) -> Option<Self> {
        let (first, arguments) = words.split_first()?;
        let name = if is_assignment(first) {
            first
        } else {
            first.rsplit(['/', '\\']).next()?
        }
        .to_lowercase();
        let name = name
            .split_once('@')
            .map_or(name.as_str(), |(name, _version)| name);
        Some(Self {
            program: WINDOWS_ENDINGS
                .iter()
                .find_map(|ending| name.strip_suffix(ending))
                .unwrap_or(name)
                .to_owned(),
            arguments: arguments.iter().map(|argument| spelled(argument)).collect(),
        })
    }

    /// The first argument that is not an option, as `commit` is in `git -C api commit`.
    pub fn subcommand(&self) -> Option<&str> {
        after_options(&self.arguments, &["-C", "-c"])
            .first()
            .map(String::as_str)
    }

    fn is_within(&self, other: &Self) -> bool {
        let mut given = other.arguments.iter();
        self.program == other.program
            && self
                .arguments
                .iter()
                .all(|wanted| given.any(|argument| argument == wanted))
    }
}

/// One spelling for an argument: `./uploads/` is `uploads`, `-rf` is `-fr`, and `-Recurse` is
/// `-recurse`.
fn spelled(argument: &str) -> String {
    const MOST_FLAGS: usize = 4;
    match argument
        .strip_prefix('-')
        .filter(|letters| letters.bytes().all(|byte| byte.is_ascii_alphabetic()))
    {
        Some(flags) if flags.len() <= MOST_FLAGS => {
            let mut sorted: Vec<char> = argument.chars().collect();
            sorted.sort_unstable();
            sorted.into_iter().collect()
        }
        Some(_) => argument.to_ascii_lowercase(),
        None => Some(argument.trim_start_matches("./").trim_end_matches('/'))
            .filter(|bare| !bare.is_empty())
            .unwrap_or(argument)
            .to_owned(),
    }
}

/// All that a line runs, in order. `sudo git push` runs both `sudo` and `git`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommandLine(pub Vec<Invocation>);

impl CommandLine {
    pub fn new(line: &str, shell: Shell) -> Self {
        let mut all = Self::default();
        all.add_line(line, shell, 0);
        all
    }

    fn add_line(&mut self, line: &str, shell: Shell, depth: usize) {
        shell::commands(line, shell)
            .iter()
            .for_each(|words| self.add(words, shell, depth));
    }

    fn add(&mut self, words: &[String], shell: Shell, depth: usize) {
        let Some(invocation) = Invocation::new(words).filter(|_| depth < DEEPEST) else {
            return;
        };
        let (program, rest, depth) = (invocation.program.clone(), &words[1..], depth + 1);
        if KEYWORDS.contains(&program.as_str()) {
            return self.add(rest, shell, depth);
        } else if is_redirection(&program) {
            return self.add(rest.get(1..).unwrap_or_default(), shell, depth);
        }
        self.0.push(invocation);
        let after = |is_mark: &dyn Fn(&str) -> bool| {
            Some(&rest[rest.iter().position(|word| is_mark(word))? + 1..])
        };
        if is_assignment(&program) {
            self.add(rest, shell, depth);
        } else if program == "eval" {
            self.add_line(&rest.join(" "), shell, depth);
        } else if program == "find" {
            self.add(
                after(&|word| word == "-exec" || word == "-execdir").unwrap_or_default(),
                shell,
                depth,
            );
        } else if program == "cmd" {
            let script = after(&|word| word.eq_ignore_ascii_case("/c")).unwrap_or_default();
            self.add_line(&script.join(" "), Shell::Either, depth);
        } else if POWERSHELLS.contains(&program.as_str()) {
            let is = |word: &str, names: [&str; 2]| {
                names.iter().any(|name| word.eq_ignore_ascii_case(name))
            };
            match (
                after(&|word| is(word, ["-File", "-f"])),
                after(&|word| is(word, ["-Command", "-c"])),
            ) {
                (file, Some(script)) if file.is_none_or(|file| file.len() < script.len()) => {
                    self.add_line(&script.join(" "), Shell::PowerShell, depth);
                }
                (file, _) => self.add(file.unwrap_or(after_options(rest, &[])), shell, depth),
            }
        } else if SHELLS.contains(&program.as_str()) {
            // Options after a script's name are that script's. `-o`, also as the end of `-euo`,
            // takes a value.
            let with_values: Vec<&str> = rest
                .iter()
                .map(String::as_str)
                .filter(|word| word.ends_with(['o', 'O']))
                .collect();
            let file = after_options(rest, &with_values);
            let has_script = rest[..rest.len() - file.len()]
                .iter()
                .any(|word| is_script_option(word));
            match file.first().filter(|_| has_script) {
                Some(script) => self.add_line(script, Shell::Posix, depth),
                None => self.add(file, shell, depth),
            }
        } else if let Some(wrapped) = wrapped(&program, rest) {
            self.add(wrapped, shell, depth);
        }
    }
}

/// `-c` or `-lc`.
fn is_script_option(word: &str) -> bool {
    word.starts_with('-') && !word.starts_with("--") && word.contains('c')
}

fn wrapped<'a>(program: &str, arguments: &'a [String]) -> Option<&'a [String]> {
    let first = arguments.first()?.as_str();
    let unversioned = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let after = |word: &str| {
        let at = arguments
            .iter()
            .position(|argument| argument == word || !argument.starts_with('-'))?;
        (arguments[at] == word).then(|| &arguments[at + 1..])
    };
    let mut wrappers = WRAPPERS.iter().filter(|(name, ..)| *name == unversioned);
    let rest = wrappers.find_map(|(_, word, with_values)| {
        Some(after_options(
            word.map_or(Some(arguments), after)?,
            with_values,
        ))
    })?;
    match program {
        "command" if first.eq_ignore_ascii_case("-v") => None,
        "timeout" => rest.get(1..),
        _ => Some(rest),
    }
}

fn after_options<'a>(mut words: &'a [String], with_values: &[&str]) -> &'a [String] {
    while let Some(option) = words.first().filter(|word| word.starts_with('-')) {
        words = words
            .get(
                if with_values.contains(&option.as_str()) {
                    2
                } else {
                    1
                }..,
            )
            .unwrap_or_default();
    }
    words
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=')
        .is_some_and(|(name, _)| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

/// An item of `comandos`. One of several commands, such as `curl | sh`, needs them all, in order.
#[derive(Clone, Debug)]
pub struct CommandTrigger(Vec<Invocation>);

impl CommandTrigger {
    /// `None` unless it names a program, as `*` and `--force` do not.
    pub fn new(written: &str) -> Option<Self> {
        // Backticks around it are Markdown.
        let commands = shell::commands(
            without_permission_syntax(written.trim().trim_matches('`')),
            Shell::Either,
        );
        let wanted: Vec<Invocation> = commands
            .iter()
            .filter_map(|words| Invocation::new(words))
            .collect();
        let is_program = |name: &str| {
            name.contains(char::is_alphanumeric)
                && !name.starts_with('-')
                && !name.contains(['*', '?'])
        };
        (!wanted.is_empty() && wanted.iter().all(|wanted| is_program(&wanted.program)))
            .then_some(Self(wanted))
    }

    pub fn matches(&self, line: &CommandLine) -> bool {
        let mut run = line.0.iter();
        self.0
            .iter()
            .all(|wanted| run.any(|invocation| wanted.is_within(invocation)))
    }

    /// A program and an argument that are among the [`CommandLine::keys`] of every line that it
    /// matches.
    pub fn key(&self) -> (&str, &str) {
        (
            &self.0[0].program,
            self.0[0].arguments.last().map_or("", String::as_str),
        )
    }
}

/// `git push` from `Bash(git push *)` or `git push:*`, as Claude Code's permission rules are
/// written.
fn without_permission_syntax(written: &str) -> &str {
    let inner = written
        .strip_prefix("Bash(")
        .and_then(|rest| rest.strip_suffix(')'));
    inner
        .map_or(written, |inner| inner.trim_end_matches(" *"))
        .trim_end_matches(":*")
}

impl CommandLine {
    pub fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|Invocation { program, arguments }| {
            arguments
                .iter()
                .map(String::as_str)
                .chain([""])
                .map(|argument| (program.as_str(), argument))
        })
    }
}
