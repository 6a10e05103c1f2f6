//! The places in a note that a link can lead to: its headings, and blocks that end in `^name`.
//!
//! A place is marked by `data-anchor` and not by `id`, so that a note cannot name an element of
//! the window.

use memoria_format::link_keys::lookup_key;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Events, escaped, markup, words};

/// The anchor that the part of a link after `#` means. Case, spaces and punctuation do not count,
/// so `#Some heading` and `#some-heading` are the same.
pub fn named(part: &str) -> String {
    match part.strip_prefix('^') {
        Some(block) => format!("block-{}", lookup_key(block)),
        None => lookup_key(part),
    }
}

/// Marks the element that it is put in.
pub fn mark<'a>(anchor: &str) -> Event<'a> {
    markup(format!(
        r#"<span data-anchor="{}"></span>"#,
        escaped(anchor)
    ))
}

/// The start tag of a link to the note `id`, or else within this note. `anchor` may be empty.
pub fn link(id: Option<&str>, anchor: &str) -> String {
    let (mut address, mut data) = (String::new(), String::new());
    if let Some(id) = id {
        address += &format!("/?note={}", utf8_percent_encode(id, NON_ALPHANUMERIC));
        data += &format!(r#" data-note="{}""#, escaped(id));
    }
    if !anchor.is_empty() || id.is_none() {
        address += &format!("#{}", utf8_percent_encode(anchor, NON_ALPHANUMERIC));
        data += &format!(r#" data-to="{}""#, escaped(anchor));
    }
    format!(r#"<a href="{address}"{data}>"#)
}

pub fn placed(events: Events) -> Events {
    let (mut rest, mut placed) = (events.into_iter(), Vec::new());
    while let Some(event) = rest.next() {
        if matches!(event, Event::Start(Tag::Heading { .. })) {
            placed.extend([event, mark(&lookup_key(&heading(rest.as_slice())))]);
        } else if let Event::Text(text) = &event
            && let [
                Event::End(TagEnd::Paragraph | TagEnd::Item) | Event::Start(Tag::List(_)),
                ..,
            ] = rest.as_slice()
            && let Some((before, name)) = split_block_name(text)
        {
            placed.extend([words(before), mark(&named(name))]);
        } else {
            placed.push(event);
        }
    }
    placed
}

/// The words of the heading that `events` start in.
fn heading(events: &[Event]) -> String {
    let inside = events
        .iter()
        .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    inside
        .filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) => Some(&**text),
            _ => None,
        })
        .collect()
}

/// Splits `^name` off the end of a block. `^18` and `^v2` are too short for names, and are more
/// likely to be versions.
fn split_block_name(text: &str) -> Option<(&str, &str)> {
    let (before, name) = text.split_at(text.rfind('^')?);
    let is_name = name.len() > 4
        && name[1..]
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '-');
    (is_name && (before.is_empty() || before.ends_with(' '))).then_some((before, name))
}
