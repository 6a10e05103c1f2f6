//! docs/settings.md names every environment variable that the program reads.

use std::collections::BTreeSet;

use super::{read, repository};
use crate::support::files_below;

/// Names that look like variables in the source, and that the running program does not read.
const NOT_READ: [&str; 2] = ["MEMORIA_ARCHIVE", "MEMORIA_NONCE"];

/// The quoted names that are given to a function that reads a variable, or start with `MEMORIA_`.
fn variables(source: &str) -> impl Iterator<Item = &str> {
    source.match_indices('"').filter_map(|(quote, _)| {
        let (name, _) = source[quote + 1..].split_once('"')?;
        let is_name = name.ends_with(|last: char| last.is_ascii_uppercase())
            && (name.bytes()).all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
        let before = source[..quote].trim_end();
        let is_read = ["variable(", "var(", "var_os("]
            .iter()
            .any(|call| before.ends_with(call));
        (is_name && (is_read || name.starts_with("MEMORIA_"))).then_some(name)
    })
}

#[test]
fn the_page_names_every_variable() {
    let server = repository().join("server");
    let mut names = BTreeSet::new();
    for path in files_below(&server) {
        let mut folders = path.strip_prefix(&server).unwrap().iter();
        if folders.any(|name| name == "src") && path.extension().is_some_and(|end| end == "rs") {
            names.extend(variables(&read(&path)).map(str::to_owned));
        }
    }
    assert!(names.contains("CODEX_HOME"), "the scan found {names:?}");

    let page = read("docs/settings.md");
    names.retain(|name| !NOT_READ.contains(&name.as_str()) && !page.contains(&format!("`{name}`")));
    assert!(names.is_empty(), "docs/settings.md lacks {names:?}");
}
