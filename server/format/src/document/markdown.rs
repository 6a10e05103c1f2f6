//! What Memória reads from a Markdown body: its first heading, links, tags and code.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};
use unicode_normalization::char::is_combining_mark;

use crate::analyser::is_emoji;
use crate::file_names::markdown_stem;

const LONGEST_LINK: usize = 2000;
/// How far down, in bytes, a top-level heading is still the title.
const NEAR_THE_TOP: usize = 2000;
/// The extensions of the files that Obsidian embeds besides notes.
const ATTACHMENTS: &str =
    "png jpg jpeg gif svg webp avif bmp pdf mp3 wav m4a ogg flac mp4 mov mkv webm canvas base";

/// The first heading, if it is a title: it opens the text, or is of the top level and near the top.
pub fn first_heading(text: &str) -> Option<String> {
    heading_if(text, |is_opening, is_top| is_opening || is_top)
}

/// The heading that opens the text, if it is of the top level.
pub(super) fn opening_title(text: &str) -> Option<String> {
    heading_if(text, |is_opening, is_top| is_opening && is_top)
}

fn heading_if(text: &str, is_title: fn(bool, bool) -> bool) -> Option<String> {
    let (mut events, mut is_opening) = (Parser::new(text).into_offset_iter(), true);
    let (level, range) = events.find_map(|(event, range)| match event {
        Event::Start(Tag::Heading { level, .. }) => Some((level, range)),
        Event::Start(Tag::HtmlBlock) | Event::Html(_) | Event::End(_) => None,
        _ => {
            is_opening = false;
            None
        }
    })?;
    // Whoever types `---` below a paragraph means a rule, though Markdown makes a heading of the
    // two.
    let lines: Vec<&str> = text[range.clone()].lines().map(str::trim).collect();
    let is_ruled_off =
        level == HeadingLevel::H2 && (lines.len() > 2 || lines.last() == Some(&"---"));
    if is_ruled_off
        || !is_title(
            is_opening,
            level == HeadingLevel::H1 && range.start < NEAR_THE_TOP,
        )
    {
        return None;
    }
    let events = events.map(|(event, _)| event);
    let words = events
        .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))))
        .filter_map(|event| match event {
            Event::Text(words) | Event::Code(words) => Some(words.into_string()),
            Event::SoftBreak => Some(" ".to_owned()),
            _ => None,
        });
    Some(words.collect::<String>()).filter(|heading| !heading.trim().is_empty())
}

/// The targets of `[[links]]` and of Markdown links to notes, without their labels. Links in code
/// are not links.
pub fn links(text: &str) -> Vec<String> {
    located_links(text)
        .into_iter()
        .map(|(_, target)| target)
        .collect()
}

/// The targets that [`links`] finds, each with its link's place in the text.
pub fn located_links(text: &str) -> Vec<(Range<usize>, String)> {
    if !(text.contains("[[") || text.contains("](") || text.contains("]:")) {
        return Vec::new();
    }
    let mut links = Vec::new();
    for piece in pieces(text) {
        match piece {
            Piece::Prose(Range { start, end }) => links.extend(
                wiki_links(&text[start..end])
                    .map(|(at, target)| (start + at.start..start + at.end, target.to_owned())),
            ),
            Piece::Link(range, target) => links.push((range, target)),
        }
    }
    links
}

enum Piece {
    /// A stretch of the text between its pieces of code.
    Prose(Range<usize>),
    /// A Markdown link to a note, with its target.
    Link(Range<usize>, String),
}

fn pieces(text: &str) -> Vec<Piece> {
    let (pieces, outlines) = pieces_and_outlines(text);
    if outlines.is_empty() {
        return pieces;
    }
    // Line ends in the place of the indents make a flat list, and keep every offset.
    let (mut flat, mut done) = (String::with_capacity(text.len()), 0);
    for outline in outlines {
        let start = text[..outline.start]
            .trim_end_matches([' ', '\t'])
            .len()
            .max(done);
        flat.push_str(&text[done..start]);
        for line in text[start..outline.end].split_inclusive('\n') {
            let content = line.trim_start_matches([' ', '\t']);
            flat.extend(std::iter::repeat_n('\n', line.len() - content.len()));
            flat.push_str(content);
        }
        done = outline.end;
    }
    pieces_and_outlines(&(flat + &text[done..])).0
}

/// The outlines are bullets that a tab indents below a heading or a paragraph. Markdown takes them
/// for code, but Logseq and whoever types them do not.
fn pieces_and_outlines(text: &str) -> (Vec<Piece>, Vec<Range<usize>>) {
    let is_outline = |range: &Range<usize>| {
        let content = text[range.clone()].trim_start();
        let before = &text[..range.end - content.len()];
        content.starts_with(['-', '*', '+'])
            && content[1..].starts_with(char::is_whitespace)
            && before.trim_end_matches(' ').ends_with('\t')
    };
    let (mut pieces, mut outlines, mut prose_from) = (Vec::new(), Vec::new(), 0);
    for (event, range) in Parser::new(text).into_offset_iter() {
        match event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => {
                pieces.push(Piece::Prose(prose_from..range.start.max(prose_from)));
                prose_from = range.end;
                outlines.extend(Some(range).filter(is_outline));
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                pieces.extend(note_target(&dest_url).map(|target| Piece::Link(range, target)))
            }
            _ => {}
        }
    }
    pieces.push(Piece::Prose(prose_from..text.len()));
    (pieces, outlines)
}

/// Whether [`tags`] could find any. This needs no parsing.
pub(super) fn may_have_tags(text: &str) -> bool {
    tags_within(text, 0..text.len()).next().is_some()
}

/// The `#tags` and `#[[long tags]]` outside code.
pub(super) fn tags(text: &str) -> Vec<&str> {
    let prose = pieces(text).into_iter().filter_map(|piece| match piece {
        Piece::Prose(range) => Some(range),
        Piece::Link(..) => None,
    });
    prose.flat_map(|range| tags_within(text, range)).collect()
}

fn tags_within(text: &str, within: Range<usize>) -> impl Iterator<Item = &str> {
    const LONGEST_TAG: usize = 200;
    let is_in_tag =
        |c: char| c.is_alphanumeric() || "_-/".contains(c) || is_combining_mark(c) || is_emoji(c);
    let marks = text[within.clone()].match_indices('#');
    marks.filter_map(move |(at, _)| {
        let (before, after) = (
            &text[..within.start + at],
            &text[within.start + at + 1..within.end],
        );
        if before.ends_with(|c: char| !c.is_whitespace()) {
            return None;
        }
        let after = &after[..after.floor_char_boundary(LONGEST_TAG)];
        let tag = match after.strip_prefix("[[") {
            Some(long) => long.split_once("]]")?.0,
            None => after.split(|c| !is_in_tag(c)).next()?,
        };
        // `#12` is a ticket.
        let is_word = tag.contains(|c: char| c.is_alphabetic() || is_emoji(c));
        (is_word && !tag.contains('\n')).then_some(tag)
    })
}

/// The text with each link to `target` turned into its label.
pub fn unlinked(text: &str, target: &str) -> String {
    let mut ranges: Vec<_> = located_links(text)
        .into_iter()
        .filter(|(_, own)| own == target)
        .map(|(range, _)| range)
        .collect();
    ranges.sort_by_key(|range| range.start);
    let (mut plain, mut done) = (String::new(), 0);
    for range in ranges {
        if range.start >= done {
            plain.extend([&text[done..range.start], link_label(&text[range.clone()])]);
            done = range.end;
        }
    }
    plain + &text[done..]
}

/// What a reader sees of `[[Target|label]]`, `[[Target]]` or `[label](target)`.
pub fn link_label(written: &str) -> &str {
    match inside_brackets(written) {
        Some(inner) => inner
            .split_once('|')
            .map_or(inner, |(_, label)| label)
            .trim(),
        None => {
            let label = written
                .rsplit_once("](")
                .or(written.rsplit_once("]["))
                .map_or(written.trim_end_matches(']'), |(label, _)| label);
            label.strip_prefix('[').unwrap_or(label)
        }
    }
}

/// The path in the address of a Markdown link, if that is a note's.
pub fn note_target(address: &str) -> Option<String> {
    let path = percent_decode_str(address.split('#').next()?).decode_utf8_lossy();
    (markdown_stem(&path).is_some() && !path.contains("://")).then(|| path.into_owned())
}

/// Each `[[…]]` in prose, whether or not it is a link to a note.
pub fn bracketed(prose: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    prose.match_indices("]]").filter_map(move |(end, _)| {
        let searched = std::mem::replace(&mut from, end + 2);
        Some(searched + prose[searched..end].rfind("[[")?..end + 2)
    })
}

/// Each `[[link]]` to a note in prose, with its target.
pub fn wiki_links(prose: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    bracketed(prose).filter_map(move |Range { start, end }| {
        let inner = &prose[start + 2..end - 2];
        // `[[ -f x ]]` is a shell's test, even outside code.
        let is_test = inner.starts_with(' ') && inner.ends_with(' ') && inner.contains(['-', '$']);
        let target = link_target(inner);
        let is_link = !(is_test
            || inner.contains('\n')
            || inner.len() > LONGEST_LINK
            || target.is_empty()
            || target.starts_with('#')
            || prose[..start].ends_with('!') && is_attachment(target));
        is_link.then_some((start..end, target))
    })
}

fn is_attachment(target: &str) -> bool {
    let extension = target
        .split('#')
        .next()
        .and_then(|name| name.rsplit_once('.'));
    extension.is_some_and(|(_, extension)| {
        ATTACHMENTS
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(extension))
    })
}

/// What `[[` and `]]` enclose.
pub(super) fn inside_brackets(written: &str) -> Option<&str> {
    written.strip_prefix("[[")?.strip_suffix("]]")
}

/// `Target#Part` from `[[Target#Part|label]]`, with or without the brackets.
pub fn link_target(written: &str) -> &str {
    let inner = inside_brackets(written.trim()).unwrap_or(written);
    inner
        .split('|')
        .next()
        .unwrap_or_default()
        .trim_end_matches('\\')
        .trim()
}

/// Code spans, and the lines of code blocks.
pub(crate) fn quoted_code(text: &str) -> Vec<String> {
    let (mut quotes, mut in_block) = (Vec::new(), false);
    for event in Parser::new(text) {
        match event {
            Event::Code(code) => quotes.push(code.trim().to_owned()),
            Event::Start(Tag::CodeBlock(_)) => in_block = true,
            Event::End(TagEnd::CodeBlock) => in_block = false,
            Event::Text(code) if in_block => {
                quotes.extend(code.lines().map(|line| line.trim().to_owned()))
            }
            _ => {}
        }
    }
    quotes
}

/// Whether git left a merge conflict in the text. Markers in a code block do not count, since a
/// note may show them on purpose.
pub(crate) fn has_merge_markers(text: &str) -> bool {
    let has_marker = |text: &str| text.lines().any(|line| line.starts_with("<<<<<<<"));
    if !(text.contains("<<<<<<<") && has_marker(text)) {
        return false;
    }
    let mut blocks = Parser::new(text)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_))));
    let mut from = 0;
    blocks.any(|(_, block)| {
        has_marker(&text[std::mem::replace(&mut from, block.end).min(block.start)..block.start])
    }) || has_marker(&text[from..])
}
