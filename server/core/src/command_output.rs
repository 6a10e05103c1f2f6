//! Whether a command failed, and which lines of its output say why.

use memoria_format::triggers::{CommandLine, Invocation, Shell};
use memoria_format::util::hash;

/// Parts of words that make a line an error. Lines with none are looked at only near the end of a
/// command that failed, or may have.
const ERROR_WORDS: [&str; 24] = [
    "error",
    "err!",
    "erro:",
    "fail",
    "fatal",
    "panic",
    "exception",
    "denied",
    "refused",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable",
    "not found",
    "no such",
    "invalid",
    "timed out",
    "unexpected",
    "unknown",
    "undefined",
    "exceeded",
    "forbidden",
    "unauthorized",
];
const MOST_MARKED_LINES: usize = 12;
const LAST_LINES: usize = 12;
const LINE_BYTES: usize = 600;
/// How much is read at each end of a long output.
const READ_BYTES: usize = 32 << 10;
/// Programs that fail just to say "no" or "not there", which teaches nothing.
const QUESTIONS: [&str; 12] = [
    "grep", "rg", "test", "[", "[[", "ls", "cat", "diff", "cmp", "which", "find", "pgrep",
];

/// Whether the line's exit code may not be that of its real work, as in `make 2>&1 | tail`.
pub fn hides_failure(line: &str, shell: Shell) -> bool {
    line.contains(['|', ';'])
        && !CommandLine::new(line, shell)
            .0
            .iter()
            .filter(|step| step.program != "cd")
            .take(1)
            .all(is_question)
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| &line[..line.floor_char_boundary(LINE_BYTES)])
}

/// The distinct lines that speak of an error. A count of none, as in `0 failed`, is no error.
pub fn marked_lines(output: &str) -> Vec<&str> {
    let (start, rest) = output.split_at(output.floor_char_boundary(READ_BYTES));
    let end = &rest[rest.ceil_char_boundary(rest.len().saturating_sub(READ_BYTES))..];
    let mut seen = foldhash::HashSet::default();
    let is_marked = |line: &&str| {
        let lower = format!(" {}", line.to_ascii_lowercase())
            .replace(" 0 fail", "")
            .replace(" 0 error", "");
        ERROR_WORDS.iter().any(|word| lower.contains(word)) && seen.insert(lower)
    };
    lines(start).chain(lines(end)).filter(is_marked).collect()
}

/// The first and the last of the marked lines, and the output's last lines if the command may have
/// failed.
pub fn error_lines<'a>(output: &'a str, marked: &[&'a str], may_have_failed: bool) -> Vec<&'a str> {
    let (first, rest) = marked.split_at(marked.len().min(MOST_MARKED_LINES / 2));
    let mut chosen = [
        first,
        &rest[rest.len().saturating_sub(MOST_MARKED_LINES / 2)..],
    ]
    .concat();
    for line in lines(output)
        .rev()
        .take(if may_have_failed { LAST_LINES } else { 0 })
    {
        if !chosen.contains(&line) {
            chosen.push(line);
        }
    }
    chosen
}

pub fn is_question(step: &Invocation) -> bool {
    QUESTIONS.contains(&step.program.as_str())
}

/// A hash that is equal for two tries of one command, whatever their options, folder and variables.
pub fn signature(line: &CommandLine) -> Option<i64> {
    line.0.last().filter(|last| !is_question(last))?;
    let steps = line
        .0
        .iter()
        .filter(|step| step.program != "cd" && !step.program.contains('='));
    let words: Vec<&str> = steps
        .flat_map(|step| [&step.program, step.subcommand().unwrap_or_default()])
        .collect();
    (!words.is_empty()).then(|| hash(words.join("\0").as_bytes()))
}
