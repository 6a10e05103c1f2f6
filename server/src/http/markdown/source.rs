//! Rewrites what Obsidian and Logseq add to Markdown, before the parser sees it. Every line stays
//! on its line number.

use std::ops::Range;

use memoria_format::document::markdown::first_heading;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::OPTIONS;
use super::veil::NOTHING;

/// The properties that Logseq writes below a bullet for its own use, and does not show.
const LOGSEQ_PROPERTIES: [&str; 7] = [
    "id",
    "collapsed",
    "heading",
    "created-at",
    "created_at",
    "updated-at",
    "updated_at",
];
/// An inline footnote longer than this many bytes stays as it is written.
const LONGEST_FOOTNOTE: usize = 2000;

type Edit = (Range<usize>, String);
type FindEdits = fn(&str) -> Vec<Edit>;

pub fn prepared(text: &str, title: &str) -> String {
    let mut text = edited(text, Vec::from_iter(repeated_title(text, title)));
    let steps: [(&str, FindEdits); 5] = [
        ("\t", outlines),
        ("%%", comments),
        // A bullet inside a comment can hide that the next ones are an outline.
        ("\t", outlines),
        (":: ", logseq_properties),
        ("^[", inline_footnotes),
    ];
    for (sign, edits) in steps {
        if text.contains(sign) {
            text = edited(&text, edits(&text));
        }
    }
    text
}

/// Applies edits, which are in order and do not overlap.
fn edited(text: &str, edits: Vec<Edit>) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in edits {
        result.extend([&text[done..range.start], &replacement]);
        done = range.end;
    }
    result + &text[done..]
}

/// Each line with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    text.split_inclusive('\n').map(move |line| {
        next += line.len();
        (next - line.len(), line)
    })
}

/// Ranges of a text, in order and not overlapping.
struct Stretches(Vec<Range<usize>>);

impl Stretches {
    fn of_code(text: &str) -> Self {
        let code = Parser::new_ext(text, OPTIONS)
            .into_offset_iter()
            .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
        Self(code.map(|(_, range)| range).collect())
    }

    fn contain(&self, offset: usize) -> bool {
        let next = self.0.partition_point(|range| range.end <= offset);
        self.0.get(next).is_some_and(|it| it.start <= offset)
    }
}

fn repeated_title(text: &str, title: &str) -> Option<Edit> {
    let (start, line) = lines(text).find(|(_, line)| !line.trim().is_empty())?;
    (first_heading(line.trim())? == title)
        .then(|| (start..start + line.trim_end().len(), String::new()))
}

/// Unindents bullets that a tab indents below a heading or a paragraph. Markdown takes them for
/// code or for more of the paragraph.
fn outlines(text: &str) -> Vec<Edit> {
    let (mut misread, mut depth) = (Vec::new(), 0);
    for (event, range) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                if depth == 0
                    && matches!(
                        tag,
                        Tag::Paragraph | Tag::CodeBlock(CodeBlockKind::Indented)
                    )
                {
                    misread.push(range);
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    let misread = Stretches(misread);
    let (mut edits, mut indent, mut in_code) = (Vec::new(), 0, false);
    for (start, line) in lines(text).filter(|(_, line)| !line.trim().is_empty()) {
        let content = line.trim_start_matches('\t');
        let tabs = line.len() - content.len();
        if indent == 0 && !in_code && misread.contain(start + tabs) {
            let is_bullet = content.starts_with(['-', '*', '+'])
                && content[1..].starts_with(char::is_whitespace);
            indent = if is_bullet { tabs } else { 0 };
        }
        indent = indent.min(tabs);
        // A tab-indented block that starts with anything but a bullet is code to its end.
        in_code = indent == 0 && tabs > 0;
        if indent > 0 {
            edits.push((start..start + indent, String::new()));
        }
    }
    edits
}

/// Removes each `%%comment%%`. One that is never closed stays, as does `100%%`.
fn comments(text: &str) -> Vec<Edit> {
    let code = Stretches::of_code(text);
    let mut signs = text
        .match_indices("%%")
        .map(|(at, _)| at)
        .filter(|at| !code.contain(*at));
    let mut edits = Vec::new();
    while let Some(start) = signs.find(|at| !text[..*at].ends_with(|c: char| c.is_ascii_digit()))
        && let Some(end) = signs.next()
    {
        let line_ends = text[start..end].matches('\n').collect();
        edits.push((start..end + 2, line_ends));
    }
    edits
}

fn logseq_properties(text: &str) -> Vec<Edit> {
    let code = Stretches::of_code(text);
    let hidden = lines(text).filter_map(|(start, line)| {
        let (key, _) = line.trim_start().split_once(":: ")?;
        let range = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
        (LOGSEQ_PROPERTIES.contains(&key) && !code.contain(range.start))
            .then(|| (range, NOTHING.to_string()))
    });
    hidden.collect()
}

/// Turns each `^[footnote]` into a reference, and defines it after the text.
fn inline_footnotes(text: &str) -> Vec<Edit> {
    let code = Stretches::of_code(text);
    let (mut edits, mut definitions, mut done) = (Vec::new(), String::new(), 0);
    for (start, _) in text.match_indices("^[") {
        // In `/^[a-z]+/` the caret belongs to a regular expression.
        let follows_prose = text[..start].ends_with(|c: char| !"/\\(['\"".contains(c));
        if start < done || !follows_prose || code.contain(start) {
            continue;
        }
        let rest = &text[start + 2..];
        if let Some(end) = closing_bracket(rest).filter(|end| rest[..*end].contains(' ')) {
            let name = format!("[^inline-{start}]");
            definitions.extend(["\n\n", &name, ": ", &rest[..end]]);
            done = start + 2 + end + 1;
            edits.push((start..done, name));
        }
    }
    edits.push((text.len()..text.len(), definitions));
    edits
}

/// Where the bracket that was opened just before `text` closes, if it does so on the same line.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 1;
    let line = text.bytes().take(LONGEST_FOOTNOTE);
    line.take_while(|byte| *byte != b'\n').position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    })
}
