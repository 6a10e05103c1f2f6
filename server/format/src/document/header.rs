//! Finds the entries of a header, line by line. People's headers are often not valid YAML, and an
//! edit needs to know where each entry stands.

use std::ops::Range;

use memoria_shared::fold::name_key;

use super::{Field, values};
use crate::limits::HEADER_BYTES;

/// The keys that Claude Code's memories and the journal have, besides a note's fields.
const OTHER_KEYS: [&str; 11] = [
    "name",
    "description",
    "descricao",
    "desc",
    "metadata",
    "session_type",
    "session",
    "entry",
    "updated",
    "time",
    "highlights",
];

pub struct HeaderEntry<'a> {
    /// The entry's key, without case, accents and separators.
    pub key: String,
    /// The key as the file spells it.
    pub written_key: &'a str,
    /// All that follows the colon, continuation lines included.
    pub value: &'a str,
    /// Where `value` stands in the text.
    pub range: Range<usize>,
    /// Where the entry's first line starts, and where the line after its last does.
    pub lines: Range<usize>,
}

pub struct Header<'a> {
    pub entries: Vec<HeaderEntry<'a>>,
    /// The first line that belongs to no entry.
    pub stray: Option<&'a str>,
    /// Where the closing line starts.
    pub end: usize,
    /// Where the body starts: on the line after the closing line.
    pub body: usize,
}

#[derive(Debug, PartialEq)]
pub enum NoHeader {
    Absent,
    Unclosed,
    TooLarge,
}

impl<'a> Header<'a> {
    pub fn of(text: &'a str) -> Result<Self, NoHeader> {
        let mut lines =
            lines_at(text, 0..text.len()).skip_while(|(_, line)| line.trim().is_empty());
        let (opening, line) = lines
            .next()
            .filter(|(_, line)| line.trim() == "---")
            .ok_or(NoHeader::Absent)?;
        let start = opening + line.len();
        // A rule at the top of a file, followed by prose, opens no header.
        let is_content = |line: &&str| !(line.trim().is_empty() || line.starts_with(['#', '<']));
        let first = text[start..]
            .lines()
            .find(is_content)
            .ok_or(NoHeader::Absent)?;
        if first.trim() != "---" && key_length(first.trim_start()).is_none() {
            return Err(NoHeader::Absent);
        }
        let (end, line) = lines
            .find(|(_, line)| matches!(line.trim_end(), "---" | "..."))
            .ok_or(NoHeader::Unclosed)?;
        if end - start > HEADER_BYTES {
            return Err(NoHeader::TooLarge);
        }
        let (entries, stray) = entries(text, start..end);
        // Prose between two horizontal rules is not a header, even if it starts like one:
        // `Note: …`.
        if stray.is_some() && !entries.iter().any(HeaderEntry::is_known) {
            return Err(NoHeader::Absent);
        }
        Ok(Self {
            entries,
            stray,
            end,
            body: end + line.len(),
        })
    }

    /// The entry of the first of `keys` that the header has, a filled one before a blank one.
    pub fn entry(&self, keys: &[&str]) -> Option<&HeaderEntry<'a>> {
        find(&self.entries, keys)
    }
}

impl<'a> HeaderEntry<'a> {
    /// Whether Memória gives the entry's key a meaning.
    pub(super) fn is_known(&self) -> bool {
        Field::ALL
            .iter()
            .flat_map(|field| field.keys())
            .chain(&OTHER_KEYS)
            .any(|key| self.has_key(key))
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.key
            .bytes()
            .eq(key.bytes().filter(|byte| *byte != b'_'))
    }

    /// Whether the entry has no value, as when a template was not filled in.
    pub fn is_blank(&self) -> bool {
        let value = self.value.trim();
        matches!(value, "" | "''" | "\"\"" | "[]" | "~" | "null")
            || value.starts_with("# ") && !value.contains('\n')
    }

    /// The entries of a nested map.
    pub(crate) fn nested(&self) -> Vec<HeaderEntry<'a>> {
        entries(
            self.value,
            self.value
                .find('\n')
                .map_or(self.value.len(), |end| end + 1)..self.value.len(),
        )
        .0
    }
}

pub fn find<'e, 'a>(entries: &'e [HeaderEntry<'a>], keys: &[&str]) -> Option<&'e HeaderEntry<'a>> {
    let mut found = keys
        .iter()
        .flat_map(|key| entries.iter().filter(|entry| entry.has_key(key)));
    let first = found.next()?;
    Some(if first.is_blank() {
        found.find(|entry| !entry.is_blank()).unwrap_or(first)
    } else {
        first
    })
}

/// The entries, and the first line that belongs to none.
fn entries(text: &str, within: Range<usize>) -> (Vec<HeaderEntry<'_>>, Option<&str>) {
    let (mut entries, mut margin, mut stray) = (Vec::<HeaderEntry>::new(), None, None);
    // The state of the last entry: whether it may go on, whether it may go on as a list, and where
    // its quote or bracket closes.
    let (mut may_go_on, mut takes_items, mut closing) = (false, false, None);
    for (start, line) in lines_at(text, within.clone()) {
        let (content, indent) = (line.trim(), indent(line).len());
        let is_outermost = margin.is_none_or(|margin| indent <= margin);
        let is_merge_marker = ["<<<<<<<", "=======", ">>>>>>>"]
            .iter()
            .any(|marker| line.starts_with(marker));
        if content.is_empty() || is_merge_marker || content.starts_with('#') && is_outermost {
            continue;
        }
        let (end, next) = (start + indent + content.len(), start + line.len());
        let mut is_enclosed = |entry: &HeaderEntry| {
            let rest = &text[entry.range.start..within.end];
            start
                <= *closing.get_or_insert_with(|| {
                    entry.range.start + enclosed_length(rest, margin.unwrap_or(0))
                })
        };
        if let Some(length) = key_length(content).filter(|_| is_outermost) {
            margin.get_or_insert(indent);
            let range = start + indent + length + 1..end;
            let (key, value) = (
                name_key(content[..length].trim_matches(['"', '\''])),
                &text[range.clone()],
            );
            (may_go_on, takes_items, closing) = (
                true,
                value.is_empty() || value.trim_start().starts_with('#'),
                None,
            );
            entries.push(HeaderEntry {
                key,
                written_key: content[..length].trim_matches(['"', '\'']),
                value,
                range,
                lines: start..next,
            });
        } else if let Some(entry) = entries.last_mut().filter(|_| may_go_on)
            && (!is_outermost
                || takes_items && values::is_block_item(content)
                || is_enclosed(entry))
        {
            (entry.range.end, entry.lines.end) = (end, next);
            entry.value = &text[entry.range.clone()];
        } else {
            (stray, may_go_on) = (stray.or(Some(content)), false);
        }
    }
    (entries, stray)
}

/// How much of `rest`, which follows a key, is in a quote or bracket that closes before the next
/// key.
fn enclosed_length(rest: &str, margin: usize) -> usize {
    let is_key = |line: &str| {
        indent(line).len() <= margin && !line.starts_with('#') && key_length(line.trim()).is_some()
    };
    let next_key = lines_at(rest, 0..rest.len())
        .skip(1)
        .find(|(_, line)| is_key(line));
    values::closing(&rest[..next_key.map_or(rest.len(), |(start, _)| start)]).unwrap_or(0)
}

pub(super) fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// The length of the key that a line starts with.
fn key_length(line: &str) -> Option<usize> {
    let (key, value) = line.split_once(':')?;
    let is_key = !key.starts_with(['-', '[', '{', '*', '>'])
        && key.split(' ').count() <= 4
        && !key.trim().is_empty();
    (is_key && !value.starts_with("//")).then_some(key.len())
}

/// Each line, with its end, and where it starts.
pub fn lines_at(text: &str, within: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    text[within.clone()]
        .split_inclusive('\n')
        .scan(within.start, |next, line| {
            *next += line.len();
            Some((*next - line.len(), line))
        })
}
