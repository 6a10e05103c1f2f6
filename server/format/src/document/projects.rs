//! Every project that a header could be read as naming. A file is hidden if any of them is private.

use memoria_shared::fold::name_key;

use super::{Field, values};
use crate::limits::HEADER_BYTES;

/// The names on each `project` line of a header and on the lines that continue it, each whole and
/// cut at commas. The header need not be valid, or closed.
pub fn possible_projects(text: &str) -> Vec<String> {
    let top = &text[..text.floor_char_boundary(2 * HEADER_BYTES)];
    let mut lines = top
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let (mut names, mut is_project) = (Vec::new(), false);
    if lines.next() != Some("---") {
        return names;
    }
    for line in lines.take_while(|line| !matches!(*line, "---" | "...")) {
        let value = match line.split_once([':', '：']) {
            Some((key, value)) => {
                is_project = Field::Project
                    .keys()
                    .contains(&name_key(key.trim_matches(['"', '\''])).as_str());
                value
            }
            None => line,
        };
        if is_project && names.len() < 100 {
            let pieces = value.split([',', ';', '[', ']', '|', '#']).chain([value]);
            let bare =
                pieces.map(|piece| piece.trim_matches([' ', '\t', '-', '"', '\'']).to_owned());
            names.extend(
                bare.chain(values::code(value))
                    .filter(|name| !name.is_empty()),
            );
        }
    }
    names.dedup();
    names
}

/// Whether some bytes of a name were not text, so that it could be any project's.
pub fn is_garbled(name: &str) -> bool {
    name.contains(char::REPLACEMENT_CHARACTER)
}
