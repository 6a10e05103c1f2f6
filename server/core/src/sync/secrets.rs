//! Finding the secrets that were typed into files by hand, before those files leave the machine.

use memoria_format::redact::{Redacted, redact};
use memoria_format::text_file::TextFile;

use super::{Change, Files};

pub struct Secret {
    pub path: String,
    /// The line, counted from 1. The file's name counts as line 0.
    pub line: usize,
}

/// The secrets in the changed files, but for those that the repository's own version already has.
pub(super) fn new_in(changes: &[Change], theirs: &Files) -> Vec<Secret> {
    let mut found = Vec::new();
    for (path, bytes) in changes {
        let (Some(bytes), shown) = (bytes, redact(path)) else {
            continue;
        };
        let mut allowed = theirs
            .get(*path)
            .map(|old| secret_lines(old))
            .unwrap_or_default();
        let mut lines =
            Vec::from_iter((shown != *path && !theirs.contains_key(*path)).then_some(0));
        for (number, line) in secret_lines(bytes) {
            match allowed.iter().position(|(_, old)| *old == line) {
                Some(at) => drop(allowed.swap_remove(at)),
                None => lines.push(number),
            }
        }
        lines.dedup();
        found.extend(lines.into_iter().map(|line| Secret {
            path: shown.to_string(),
            line,
        }));
    }
    found
}

/// The number and text of the line on which each secret starts.
fn secret_lines(bytes: &[u8]) -> Vec<(usize, String)> {
    let file = TextFile::decode(bytes);
    let lines = Vec::from_iter(file.text().lines());
    let places = Redacted::new(file.text()).masked_in("").into_iter();
    places
        .map(|place| {
            (
                place.line,
                lines
                    .get(place.line - 1)
                    .copied()
                    .unwrap_or_default()
                    .to_owned(),
            )
        })
        .collect()
}
