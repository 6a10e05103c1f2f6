//! Markdown that other tools wrote. What they have in common is here, and what is one tool's own is
//! in its module.

mod dendron;
mod logseq;
pub(super) mod serena;

use memoria_shared::kind::Kind;

use super::header::{Header, HeaderEntry};
use super::{Document, Field, Vault, markdown, values};
use crate::redact::redact;

/// The most `#tags` that are taken from one text.
const MOST_TAGS: usize = 200;

/// Adds the entries that the body starts with, and returns the rest of the body. They are a second
/// header, which basic-memory leaves below its own, or Logseq's page properties.
pub(super) fn read_more_entries<'a>(entries: &mut Vec<HeaderEntry<'a>>, body: &'a str) -> &'a str {
    let (later, rest) = match Header::of(body) {
        Ok(second) if second.stray.is_none() => (second.entries, &body[second.body..]),
        _ => logseq::page_properties(body),
    };
    let filled = later.iter().filter(|entry| !entry.is_blank());
    let replaced: foldhash::HashSet<&str> = filled.map(|entry| entry.key.as_str()).collect();
    entries.retain(|entry| !replaced.contains(entry.key.as_str()));
    entries.extend(later);
    for entry in entries {
        if let Some(key) = key_in_memoria(entry) {
            key.clone_into(&mut entry.key);
        }
    }
    rest
}

/// The key under which Memória reads an entry, if that is not its own. The empty key makes a plain
/// property of an entry that only looks like one of Memória's fields.
fn key_in_memoria(entry: &HeaderEntry) -> Option<&'static str> {
    let is_template = || {
        let value = entry.value.trim_start_matches([' ', '"', '\'', '[']);
        value.starts_with("{{") || value.starts_with("<%")
    };
    let is_kind = || values::code(entry.value).is_some_and(|kind| Kind::parse(&kind).is_some());
    match entry.key.as_str() {
        _ if is_template() => Some(""),
        "alias" => Some("aliases"),
        "tag" => Some("tags"),
        "type" | "tipo" if !is_kind() => Some(""),
        "project" | "session" | "entry" | "time" | "highlights" => Some(""),
        _ => None,
    }
}

/// The text with its links in the form that Memória reads.
pub(super) fn with_usual_links(entries: &[HeaderEntry], text: String) -> String {
    if dendron::is_its_header(entries) {
        dendron::with_targets_first(text)
    } else {
        text
    }
}

/// The title that a file's name stands for.
pub(super) fn title_in_name(relative: &str, stem: &str) -> String {
    logseq::journal_title(relative, stem).unwrap_or_else(|| logseq::page_name(stem))
}

/// Adds the tags and links that the document's own tool would show.
pub(super) fn add_tags_and_links(
    document: &mut Document,
    entries: &[HeaderEntry],
    vault: Option<Vault>,
) {
    let Document {
        details,
        text,
        other_links,
        ..
    } = document;
    let is_alias = |entry: &HeaderEntry| Field::Aliases.keys().iter().any(|key| entry.has_key(key));
    for entry in entries {
        if entry.value.contains("[[") && entry.is_known() && !is_alias(entry) {
            let links = markdown::wiki_links(entry.value);
            other_links.extend(links.map(|(_, target)| target.to_owned()));
        }
    }
    for list in [&mut details.tags, &mut details.aliases] {
        *list = list.drain(..).flat_map(logseq::unbracketed).collect();
    }
    if markdown::may_have_tags(text) || serena::may_have_references(text) {
        // What follows `password: #` must not come out as a tag.
        let masked = redact(text);
        let mut seen: foldhash::HashSet<_> =
            details.tags.iter().map(|tag| tag.to_lowercase()).collect();
        let tags = markdown::tags(&masked).into_iter();
        let new = tags.filter(|tag| seen.insert(tag.to_lowercase()));
        details.tags.extend(new.take(MOST_TAGS).map(str::to_owned));
        other_links.extend(serena::references(&masked).map(|(_, name)| name.to_owned()));
    }
    if vault == Some(Vault::Logseq) {
        // In Logseq a tag is a link to the page of that name.
        other_links.extend(details.tags.iter().cloned());
    }
}
