//! Writing a monthly digest.

use std::collections::BTreeMap;

use jiff::civil::Date;
use memoria_format::limits::shorten;
use memoria_format::redact::redact;
use memoria_store::sources::journal::digest::{PROJECT_LABEL, entry_heading, split};

use super::JournalEntry;
use super::outline::body_start;

const EXCERPT_CHARACTERS: usize = 500;

/// The digest with more entries, each given with its file's text. The entries that the digest
/// already has stay as they are.
pub(super) fn extended(
    text: &str,
    title: &str,
    today: Date,
    added: &[(&JournalEntry, String)],
) -> String {
    let mut entries = BTreeMap::<_, String>::new();
    let (opening, present) = split(text);
    for (key, entry) in present {
        entries.entry(key).or_default().push_str(entry);
    }
    for (entry, text) in added {
        entries.insert(
            (entry.day.unwrap_or(today), entry.name()),
            excerpt(entry, text),
        );
    }
    let is_ours = |line: &&str| {
        line.starts_with("# Archive: ") || line.starts_with('_') && line.contains(" archived on ")
    };
    let remarks = opening
        .lines()
        .filter(|line| !is_ours(line))
        .collect::<Vec<_>>()
        .join("\n");
    let opening = format!(
        "# Archive: {title}\n\n_{} entries archived on {today}_\n\n{}",
        entries.len(),
        remarks.trim()
    );
    [&opening]
        .into_iter()
        .chain(entries.values())
        .map(|part| part.trim_end())
        .collect::<Vec<_>>()
        .join("\n\n")
        + "\n"
}

fn excerpt(entry: &JournalEntry, text: &str) -> String {
    let mut lines = vec![format!(
        "## {} — {}",
        entry.day.unwrap_or_default(),
        entry.name()
    )];
    lines.extend(
        entry
            .project
            .as_ref()
            .map(|project| format!("{PROJECT_LABEL}{project}")),
    );
    let (header, body) = text.split_at(body_start(text));
    if header.contains("session_type:") {
        lines.push(format!(
            "**Type:** {}\n**Highlights:** {}",
            entry.kind,
            shorten(&entry.highlights, EXCERPT_CHARACTERS)
        ));
    }
    let body = redact(body.trim());
    let end = body
        .char_indices()
        .nth(EXCERPT_CHARACTERS)
        .map_or(body.len(), |(at, _)| at);
    // A line that reads as an entry's heading would split this entry, so it gets another `#`.
    lines.extend(body[..end].lines().map(|line| {
        if entry_heading(line).is_some() {
            format!("#{line}")
        } else {
            line.to_owned()
        }
    }));
    lines.extend((end < body.len()).then(|| "\n_(truncated)_".to_owned()));
    lines.join("\n")
}
