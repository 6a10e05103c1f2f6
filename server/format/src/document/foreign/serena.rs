//! Serena's memories refer to each other as `mem:name`, usually in backticks.

use std::ops::Range;

const MARK: &str = "mem:";

pub(super) fn may_have_references(text: &str) -> bool {
    text.contains(MARK)
}

/// The place of each reference, and the name in it.
pub fn references(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-/.".contains(c);
    text.match_indices(MARK).filter_map(move |(at, _)| {
        // `jdbc:h2:mem:test` is an address, and `mem:512` an amount.
        if text[..at].ends_with(|c| is_in_name(c) || c == ':') {
            return None;
        }
        let name = text[at + MARK.len()..].split(|c| !is_in_name(c)).next()?;
        let name = name.trim_end_matches('.');
        (name.contains(char::is_alphabetic)).then_some((at..at + MARK.len() + name.len(), name))
    })
}
