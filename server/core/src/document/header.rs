//! Finds the entries of a header, line by line. People's headers are often not valid YAML, and an edit needs
//! to know where each entry stands.

use std::ops::Range;

use memoria_shared::fold::name_key;

use crate::limits::HEADER_BYTES;

pub struct Entry<'a> {
    /// Without case, accents and separators.
    pub key: String,
    /// All that follows the colon, continuation lines included.
    pub value: &'a str,
    /// Where `value` stands in the text.
    pub range: Range<usize>,
    /// Where the entry's first line starts, and where the line after its last does.
    pub lines: Range<usize>,
}

pub struct Header<'a> {
    pub entries: Vec<Entry<'a>>,
    /// Where the closing line starts.
    pub end: usize,
    /// Where the line after it starts.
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
        let mut lines = lines_at(text, 0..text.len()).skip_while(|(_, line)| line.trim().is_empty());
        let (opening, line) = lines.next().filter(|(_, line)| line.trim() == "---").ok_or(NoHeader::Absent)?;
        let start = opening + line.len();
        // A rule at the top of a file, followed by prose, opens no header.
        let is_content = |line: &&str| !(line.trim().is_empty() || line.starts_with(['#', '<']));
        let first = text[start..].lines().find(is_content).ok_or(NoHeader::Absent)?;
        if first.trim() != "---" && key_length(first.trim_start()).is_none() {
            return Err(NoHeader::Absent);
        }
        let (end, line) = lines.find(|(_, line)| matches!(line.trim_end(), "---" | "...")).ok_or(NoHeader::Unclosed)?;
        if end - start > HEADER_BYTES {
            return Err(NoHeader::TooLarge);
        }
        Ok(Self { entries: entries(text, start..end), end, body: end + line.len() })
    }

    /// The entry of the first of `keys` that the header has.
    pub fn entry(&self, keys: &[&str]) -> Option<&Entry<'a>> {
        find(&self.entries, keys)
    }
}

impl<'a> Entry<'a> {
    pub fn has_key(&self, key: &str) -> bool {
        self.key.bytes().eq(key.bytes().filter(|byte| *byte != b'_'))
    }

    /// The entries of a nested map.
    pub fn nested(&self) -> Vec<Entry<'a>> {
        entries(self.value, self.value.find('\n').map_or(self.value.len(), |end| end + 1)..self.value.len())
    }
}

pub fn find<'e, 'a>(entries: &'e [Entry<'a>], keys: &[&str]) -> Option<&'e Entry<'a>> {
    keys.iter().find_map(|key| entries.iter().find(|entry| entry.has_key(key)))
}

fn entries(text: &str, within: Range<usize>) -> Vec<Entry<'_>> {
    let (mut entries, mut margin) = (Vec::<Entry>::new(), None);
    for (start, line) in lines_at(text, within) {
        let content = line.trim();
        let indent = line.len() - line.trim_start().len();
        let is_outermost = margin.is_none_or(|margin| indent <= margin);
        let is_merge_marker = ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker));
        if content.is_empty() || is_merge_marker || content.starts_with('#') && is_outermost {
            continue;
        }
        let (end, next) = (start + indent + content.len(), start + line.len());
        if let Some(length) = key_length(content).filter(|_| is_outermost) {
            margin.get_or_insert(indent);
            let range = start + indent + length + 1..end;
            let key = name_key(content[..length].trim_matches(['"', '\'']));
            entries.push(Entry { key, value: &text[range.clone()], range, lines: start..next });
        } else if let Some(entry) = entries.last_mut() {
            (entry.range.end, entry.lines.end) = (end, next);
            entry.value = &text[entry.range.clone()];
        }
    }
    entries
}

/// The length of the key that a line starts with.
fn key_length(line: &str) -> Option<usize> {
    let (key, value) = line.split_once(':')?;
    let is_key = !key.starts_with(['-', '[', '{', '*', '>']) && key.split(' ').count() <= 4 && !key.trim().is_empty();
    (is_key && !value.starts_with("//")).then_some(key.len())
}

/// Each line, with its end, and where it starts.
pub fn lines_at(text: &str, within: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    text[within.clone()].split_inclusive('\n').scan(within.start, |next, line| {
        *next += line.len();
        Some((*next - line.len(), line))
    })
}
