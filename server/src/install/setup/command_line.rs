//! The command lines in a client's settings, and which of them are Memória's.

use std::path::Path;

use serde_json::Value;

use crate::clients::files::SERVER;

/// Makes a line succeed, in a POSIX shell and in PowerShell.
pub const SUCCEED: &str = "; exit 0";
/// PowerShell needs this before a program that is in quotes.
const CALL: &str = "& ";

/// The words as one line, for the shell that clients run hooks in.
pub fn for_shell(words: &[String]) -> String {
    if !cfg!(windows) {
        // Only a NUL cannot be quoted, and no path holds one.
        return shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    }
    // With forward slashes, a plain path needs no quotes, and so suits cmd too.
    let quoted = |word: &String| {
        let word = word.replace('\\', "/");
        let is_plain = word
            .chars()
            .all(|c| c.is_alphanumeric() || "/:._-".contains(c));
        if is_plain {
            word
        } else {
            crate::terminal::quoted(&word)
        }
    };
    let line = words.iter().map(quoted).collect::<Vec<_>>().join(" ");
    if line.starts_with('"') {
        format!("{CALL}{line}")
    } else {
        line
    }
}

/// An entry's command line, whether it is written with `args` or for a shell.
pub fn words(entry: &Value) -> Option<Vec<String>> {
    let command = entry["command"].as_str()?;
    match arguments(entry) {
        Some(arguments) => Some([vec![command.to_owned()], arguments].concat()),
        None => shlex::split(command.trim_start_matches(CALL).trim_end_matches(SUCCEED)),
    }
}

pub fn arguments(entry: &Value) -> Option<Vec<String>> {
    serde_json::from_value(entry["args"].clone())
        .ok()
        .filter(|arguments: &Vec<String>| !arguments.is_empty())
}

/// The words after `subcommand`, if the entry runs Memória with that subcommand, from this path or
/// any other.
pub fn options(entry: &Value, program: &str, subcommand: &str) -> Option<Vec<String>> {
    let words = words(entry)?;
    let [path, first, options @ ..] = words.as_slice() else {
        return None;
    };
    let is_memoria = path == program
        || Path::new(path)
            .file_stem()
            .is_some_and(|name| name == SERVER);
    (is_memoria && first == subcommand).then(|| options.to_vec())
}
