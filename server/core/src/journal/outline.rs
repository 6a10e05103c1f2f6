//! The headings and prose of a Markdown file that people edit.
//!
//! CommonMark lets an unclosed fence or comment run to the end of the file. Here it is plain text,
//! since a section that swallowed the ones after it would take them along when it is replaced.

use std::ops::Range;

use memoria_format::document::header::{Header, lines_at};
use memoria_format::merge::is_conflict_marker;

use super::list::unmarked;

pub struct Section<'a> {
    pub title: &'a str,
    /// Where the section's heading starts.
    pub start: usize,
    /// The section's body: from the line after its heading to the next heading of its level or
    /// above.
    pub body: Range<usize>,
}

/// A heading of either kind: after `#`, or underlined.
pub struct Heading {
    pub level: usize,
    pub title: Range<usize>,
    /// The heading's line, and its underline if it has one.
    pub lines: Range<usize>,
}

/// The second-level sections of a text.
pub(crate) fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for Heading {
        level,
        title,
        lines,
    } in headings(&prose(text)).filter(|heading| heading.level <= 2)
    {
        if let Some(open) = sections
            .last_mut()
            .filter(|open| open.body.end == text.len())
        {
            open.body.end = lines.start;
        }
        if level == 2 {
            sections.push(Section {
                title: &text[title],
                start: lines.start,
                body: lines.end..text.len(),
            });
        }
    }
    sections
}

/// The headings of a text that [`prose`] gave.
pub fn headings(prose: &str) -> impl Iterator<Item = Heading> {
    let (mut lines, mut follows_blank) = (lines_at(prose, 0..prose.len()).peekable(), true);
    std::iter::from_fn(move || {
        loop {
            let (start, line) = lines.next()?;
            let stands_alone = std::mem::replace(&mut follows_blank, line.trim().is_empty());
            let found = heading(line).map(|(level, title)| (level, title, start + line.len()));
            let underlined = || {
                let level = underline_level(line, lines.peek()?.1, stands_alone)?;
                lines
                    .next()
                    .map(|(at, underline)| (level, line.trim(), at + underline.len()))
            };
            if let Some((level, title, end)) = found.or_else(underlined) {
                let title_end = start + line.trim_end().len();
                return Some(Heading {
                    level,
                    title: title_end - title.len()..title_end,
                    lines: start..end,
                });
            }
        }
    })
}

/// The level of the heading that `below` makes of `line`. Just `---` makes one only of a line that
/// stands alone: below a paragraph, whoever typed it meant a rule.
fn underline_level(line: &str, below: &str, stands_alone: bool) -> Option<usize> {
    let (title, below) = (line.trim_end(), below.trim_end());
    let is_made_of = |mark| below.len() >= 2 && below.chars().all(|c| c == mark);
    let level = 1 + ['=', '-'].into_iter().position(is_made_of)?;
    let is_title = title.contains(char::is_alphanumeric)
        && unmarked(title) == title
        && !title.starts_with('|');
    let is_rule = !stands_alone && (below == "---" || is_conflict_marker(below));
    (is_title && !is_rule && !is_conflict_marker(title)).then_some(level)
}

/// The level and the title of a heading that starts with `#`.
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
    let mut prose: String = blanked(&text[..at]).collect();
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
            prose.extend(blanked(&text[range]));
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

fn blanked(text: &str) -> impl Iterator<Item = char> {
    text.bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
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
