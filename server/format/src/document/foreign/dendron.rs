//! Dendron writes a link's label first: `[[Label|target]]`.

use crate::document::header::{HeaderEntry, find};
use crate::document::{dates, markdown, values};

/// Dendron gives each note an `id`, a `desc`, and its times as numbers. Two of the three will do.
pub(super) fn is_its_header(entries: &[HeaderEntry]) -> bool {
    let has = |key| find(entries, &[key]).is_some();
    let has_number = find(entries, &["created", "updated"])
        .and_then(|entry| dates::unix_time(&values::code(entry.value)?))
        .is_some();
    u8::from(has("id")) + u8::from(has("desc")) + u8::from(has_number) >= 2
}

/// Turns `[[Label|dendron://vault/target]]` into `[[target|Label]]`.
pub(super) fn with_targets_first(text: String) -> String {
    if !(text.contains('|') || text.contains("dendron://")) {
        return text;
    }
    let mut links = markdown::located_links(&text);
    links.sort_by_key(|(range, _)| range.start);
    let (mut turned, mut done) = (String::with_capacity(text.len()), 0);
    for (range, _) in links {
        let inner = markdown::inside_brackets(&text[range.clone()]);
        let Some(inner) = inner.filter(|_| range.start >= done) else {
            continue;
        };
        turned.extend([&text[done..range.start], "[["]);
        // In a table, the bar is escaped.
        let bar = if inner.contains("\\|") { "\\|" } else { "|" };
        match inner.split_once(bar) {
            Some((label, target)) => turned.extend([without_vault(target), bar, label.trim()]),
            None => turned.push_str(without_vault(inner)),
        }
        turned.push_str("]]");
        done = range.end;
    }
    turned + &text[done..]
}

fn without_vault(target: &str) -> &str {
    let target = target.trim();
    let in_vault = target.strip_prefix("dendron://");
    in_vault
        .and_then(|rest| rest.split_once('/'))
        .map_or(target, |(_, note)| note)
}
