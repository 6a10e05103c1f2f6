//! Ticking a line of a status file off, and unticking it.

use std::ops::Range;

use memoria_format::document::header::lines_at;
use memoria_format::redact::{Redacted, redact};
use memoria_shared::messages::Message;
use memoria_shared::status_file::{Line, StatusFile};
use memoria_store::files::Earlier;
use memoria_store::{Error, Result};

use super::Journal;
use super::list::unmarked;

impl Journal<'_> {
    /// Marks a line as done, or empties its box. No other byte of the file changes.
    pub fn tick_line(&self, which: StatusFile, line: &Line, is_done: bool) -> Result<()> {
        let path = self.status_file_path(which);
        self.change(|writer, touched| {
            let mut file = self.open_file(path)?.unwrap_or_default();
            let text = file.text();
            let found = lines_at(text, 0..text.len())
                .filter(|(_, own)| redact(own).trim_end() == line.text)
                .nth(line.repeats);
            let edit = found.and_then(|(start, own)| {
                let (range, mark) = mark(own, is_done)?;
                Some((start + range.start..start + range.end, mark))
            });
            let (range, mark) =
                edit.ok_or_else(|| Error::NotFound(Message::new("line-changed")))?;
            file.splice(range, &Redacted::assembled(mark.to_owned()));
            writer.write(&self.root, path, &file, Earlier::Kept)?;
            touched.push(path.to_owned());
            Ok(())
        })
    }
}

/// The part of a line to replace, and the mark to put there. A list item gets a box, and any other
/// line a tick before its first word. `None` if the line has no box to empty.
fn mark(line: &str, is_done: bool) -> Option<(Range<usize>, &'static str)> {
    let item = unmarked(line);
    let start = line.trim_end().len() - item.len();
    let before = &line[..start];
    if ["[ ]", "[x]", "[X]"].iter().any(|it| item.starts_with(it)) {
        Some((start..start + 3, if is_done { "[x]" } else { "[ ]" }))
    } else if !is_done {
        None
    } else if before.ends_with([' ', '\t']) && before.contains(|c| !"> \t".contains(c)) {
        Some((start..start, "[x] "))
    } else {
        let signs = if item.starts_with("##") || item.starts_with("# ") {
            ['#', ' ']
        } else {
            ['|', ' ']
        };
        let start = start + item.len() - item.trim_start_matches(signs).len();
        Some((start..start, "✅ "))
    }
}

#[cfg(test)]
mod tests {
    use super::super::list::Item;
    use super::*;

    #[test]
    fn any_line_reads_as_done_once_it_is_ticked() {
        for (line, ticked) in [
            ("- [ ] Pay\r\n", "- [x] Pay\r\n"),
            ("  12. Pay", "  12. [x] Pay"),
            ("> - Pay", "> - [x] Pay"),
            ("> Pay", "> ✅ Pay"),
            ("| 2026-05-01 | Pay |", "| ✅ 2026-05-01 | Pay |"),
            ("### Pay", "### ✅ Pay"),
            ("Tests ✅ but docs missing", "✅ Tests ✅ but docs missing"),
            ("**לשלם** מחר", "✅ **לשלם** מחר"),
        ] {
            let (mut edited, (range, mark)) = (line.to_owned(), mark(line, true).unwrap());
            edited.replace_range(range, mark);
            assert_eq!(edited, ticked);
            assert_eq!(Item::of(&edited).is_ticked, Some(true), "{line}");
        }
    }
}
