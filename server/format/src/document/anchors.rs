//! Anchors: the pieces of code that a note quotes, by which a later change to that code is noticed.

use super::markdown::quoted_code;

const MOST_ANCHORS: usize = 8;
/// Shorter quotes occur anywhere, and longer ones change for no reason that matters.
const ANCHOR_BYTES: std::ops::RangeInclusive<usize> = 4..=160;

/// The code that `text` quotes and that also stands in the code that `read_code` returns.
pub fn find(text: &str, read_code: impl FnOnce() -> String) -> Vec<String> {
    let mut quotes = quoted_code(text);
    quotes.retain(|quote| {
        ANCHOR_BYTES.contains(&quote.len()) && quote.contains(char::is_alphanumeric)
    });
    let code = if quotes.is_empty() {
        String::new()
    } else {
        read_code()
    };
    let mut seen = foldhash::HashSet::default();
    let distinct = quotes
        .into_iter()
        .filter(|quote| seen.insert(quote.clone()))
        .take(MOST_ANCHORS * 25);
    distinct
        .filter(|quote| code.contains(&without_spaces(quote)))
        .take(MOST_ANCHORS)
        .collect()
}

/// The anchors that `text` still quotes. Someone who corrects a quotation by hand has no reason to
/// touch `ancoras` as well.
pub(super) fn still_quoted(mut anchors: Vec<String>, text: &str) -> Vec<String> {
    anchors.truncate(MOST_ANCHORS);
    if !anchors.is_empty() && !quoted_code(text).is_empty() {
        let text = without_spaces(text);
        anchors.retain(|anchor| text.contains(&without_spaces(anchor)));
    }
    anchors
}

/// Code is compared without its white space, since reformatting is no change.
pub fn without_spaces(code: &str) -> String {
    code.split_whitespace().collect()
}
