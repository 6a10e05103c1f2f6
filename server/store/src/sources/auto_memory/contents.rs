//! `MEMORY.md`. It is meant as a table of contents, but some projects keep all their facts in it.

use std::path::Path;

use memoria_format::document::markdown::located_links;
use memoria_format::util::OrLog;

use crate::files::read_text;
use crate::root::Root;

pub const FILE: &str = "MEMORY.md";

/// The part of a file that is a memory.
pub fn indexed_text(_: &Root, relative: &str, body: String) -> String {
    if relative == FILE { prose(&body) } else { body }
}

pub fn has_prose(folder: &Path) -> bool {
    let file = read_text(folder, FILE).or_log("read MEMORY.md").flatten();
    file.is_some_and(|file| !prose(file.text()).is_empty())
}

/// The text without the lines that list other memories. Empty if only headings are left.
fn prose(text: &str) -> String {
    let kept = Vec::from_iter(text.lines().filter(|line| !is_entry(line)));
    let says_something =
        |line: &&str| !line.starts_with('#') && line.contains(char::is_alphanumeric);
    if kept.iter().any(says_something) {
        kept.join("\n").trim().to_owned()
    } else {
        String::new()
    }
}

/// Whether a line starts with a link to another memory, after any bullet or number.
fn is_entry(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c != '[' && !c.is_alphabetic());
    rest.starts_with('[') && located_links(rest).iter().any(|(at, _)| at.start == 0)
}
