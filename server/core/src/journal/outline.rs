//! The headings and prose of a Markdown file that people edit.
//!
//! CommonMark lets an unclosed fence or comment run to the end of the file. Here it is plain text,
//! since a section that swallowed the ones after it would take them along when it is replaced.

use std::ops::Range;

use memoria_format::document::header::{Header, lines_at};

use super::list::unmarked;

pub struct Section<'a> {
    pub title: &'a str,
    /// Where the section's heading starts.
    pub start: usize,
    /// The section's body: from the line after its heading to the next heading of its level or
    /// above.
    pub body: Range<usize>,
}

/// The `##` sections of a text.
pub(crate) fn sections(text: &str) -> Vec<Section<'_>> {
    let prose = prose(text);
    let mut sections: Vec<Section> = Vec::new();
    for (start, line) in lines_at(&prose, 0..prose.len()) {
        let Some((level @ ..=2, title)) = heading(line) else {
            continue;
        };
        if let Some(open) = sections
            .last_mut()
            .filter(|open| open.body.end == text.len())
        {
            open.body.end = start;
        }
        if level == 2 {
            let at = start + line.trim_end().len() - title.len();
            sections.push(Section {
                title: &text[at..at + title.len()],
                start,
                body: start + line.len()..text.len(),
            });
        }
    }
    sections
}

/// The level and the title of a heading.
pub fn heading(line: &str) -> Option<(usize, &str)> {
    let marked = line.trim_start_matches(' ');
    let title = marked.trim_start_matches('#');
    let is_heading = title.len() < marked.len()
        && title.starts_with([' ', '\t'])
        && line.len() - marked.len() < 4;
    is_heading.then(|| (marked.len() - title.len(), title.trim()))
}

pub(crate) fn body_start(text: &str) -> usize {
    Header::of(text).map_or(0, |header| header.body)
}

/// The text with spaces in place of its header, fenced code and comments, so that all else keeps
/// its position.
pub fn prose(text: &str) -> String {
    let mut at = body_start(text);
    let mut prose = " ".repeat(at);
    let mut unclosed_fences: Vec<&str> = Vec::new();
    while let Some(line) = text[at..].split_inclusive('\n').next() {
        let opening = fence(line)
            .filter(|fence| !unclosed_fences.iter().any(|known| fence.starts_with(known)));
        let code_end = opening.and_then(|opening| {
            let mut below = lines_at(text, at + line.len()..text.len());
            let next =
                below.find(|(_, line)| fence(line).is_some_and(|own| own.starts_with(opening)));
            unclosed_fences.extend(next.is_none().then_some(opening));
            // A fence that names a language opens another block, so this block was never closed.
            next.filter(|(_, line)| closes(line, opening))
                .map(|(start, line)| start + line.len())
        });
        let hidden_end =
            code_end.or_else(|| long_comment(&text[at..], line).map(|length| at + length));
        let blank = |prose: &mut String, range: Range<usize>| {
            prose.push_str(&text[prose.len()..range.start]);
            prose.extend(
                text[range]
                    .bytes()
                    .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
            );
        };
        let mut end = hidden_end
            .inspect(|&end| blank(&mut prose, at..end))
            .unwrap_or(at + line.len());
        while let Some(start) = text[prose.len()..end]
            .find("<!--")
            .map(|found| prose.len() + found)
        {
            if text[..start].ends_with('`') {
                prose.push_str(&text[prose.len()..start + 4]);
                continue;
            }
            let Some(length) = short_comment(&text[start..], end - start) else {
                break;
            };
            blank(&mut prose, start..start + length);
            end = end.max(
                start
                    + length
                    + text[start + length - 1..]
                        .find('\n')
                        .unwrap_or(text.len() - start - length),
            );
        }
        prose.push_str(&text[prose.len()..end]);
        at = end;
    }
    prose
}

/// The length of the comment that `text` starts with, if it closes in its first line, or soon and
/// in its paragraph.
fn short_comment(text: &str, line_length: usize) -> Option<usize> {
    const LONGEST: usize = 1000;
    let comment =
        &text[..text[2..text.floor_char_boundary(line_length.max(LONGEST))].find("-->")? + 5];
    let breaks_off = |line: &str| {
        let starts_block = heading(line).is_some()
            || fence(line).is_some()
            || unmarked(line).len() < line.trim().len();
        starts_block || line.trim().is_empty() || line.contains("<!--")
    };
    (!comment.lines().skip(1).any(breaks_off)).then_some(comment.len())
}

/// The length of the comment of several lines that `text` starts with, if it does. It has to start
/// its first line and end its last, or a stray `<!--` would pair with any arrow further down.
fn long_comment(text: &str, first_line: &str) -> Option<usize> {
    if !first_line.trim_start().starts_with("<!--") || first_line.contains("-->") {
        return None;
    }
    let mut below = lines_at(text, first_line.len()..text.len());
    let (start, last) = below.find(|(_, line)| line.contains("<!--") || line.contains("-->"))?;
    (last.trim_end().ends_with("-->") && !last.contains("<!--")).then_some(start + last.len())
}

/// The fence of a code block that is still open at the end of the text.
pub(crate) fn unclosed_fence(text: &str) -> Option<&str> {
    text.lines().fold(None, |open, line| match open {
        Some(opening) => open.filter(|_| !closes(line, opening)),
        None => fence(line),
    })
}

fn fence(line: &str) -> Option<&str> {
    let line = line.trim();
    let mark = line
        .chars()
        .next()
        .filter(|mark| matches!(mark, '`' | '~'))?;
    let rest = line.trim_start_matches(mark);
    Some(&line[..line.len() - rest.len()]).filter(|fence| fence.len() >= 3 && !rest.contains(mark))
}

fn closes(line: &str, opening: &str) -> bool {
    fence(line).is_some_and(|own| own == line.trim() && own.starts_with(opening))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn only_real_headings_divide_a_text() {
        let text = "## One\n```\n## code\n```\n<!--\n## comment\n-->\n### deeper\n## Two <!-- é -->\n```\n## Three\n# End\nx";
        let found = sections(text);
        assert_eq!(
            found
                .iter()
                .map(|section| section.title)
                .collect::<Vec<_>>(),
            ["One", "Two", "Three"]
        );
        assert_eq!(&text[found[2].body.clone()], "");
    }

    #[test]
    fn a_stray_opening_hides_no_heading() {
        for (stray, later) in [
            ("Strip the <!-- marker", "-->"),
            ("<!-- to do", "staging --> prod"),
            ("<!-- to do", "<!-- an example -->"),
            ("```sh", "```sh\nssh prod\n```"),
        ] {
            assert_eq!(
                sections(&format!("## One\n{stray}\n## Two\n{later}\n## Three\n")).len(),
                3,
                "{stray}: {later}"
            );
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]
        #[test]
        fn prose_keeps_every_position(text in "(## |```|~~~|<!--|-->|---|a: b|`|é|>| |\r\n|\n|\n){0,40}") {
            let prose = prose(&text);
            prop_assert_eq!(prose.len(), text.len());
            prop_assert!(prose.bytes().zip(text.bytes()).all(|(kept, own)| kept == own || kept == b' '));
            prop_assert!(sections(&text).iter().all(|section| text.get(section.body.clone()).is_some()));
        }
    }
}
