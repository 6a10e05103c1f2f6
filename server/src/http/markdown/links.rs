//! Links of every spelling. An image becomes a link to it, which loads only if it is followed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use linkify::{LinkFinder, LinkKind};
use memoria_format::document::markdown::{
    bracketed, link_label, link_target, note_target, wiki_links,
};
use memoria_format::document::serena_references;
use memoria_shared::api::notes::is_outside_link;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::veil::unveiled;
use super::{Events, anchors, escaped, markup, words};

/// `known` are the targets of the `[[links]]` that the core finds in the text.
pub fn linked<'a>(
    events: Events<'a>,
    targets: &HashMap<String, String>,
    known: &HashSet<String>,
) -> Events<'a> {
    let mut page = Page {
        targets,
        known,
        events: Vec::new(),
        closers: Vec::new(),
    };
    let mut events = events.into_iter().peekable();
    while let Some(event) = events.next() {
        let is_empty = matches!(events.peek(), Some(Event::End(_)));
        page.add(event, is_empty);
    }
    page.events
}

enum Destination<'a> {
    Outside(&'a str),
    /// A note, or else this one, and the part of the link after `#`.
    Note(Option<&'a str>, &'a str),
    Dangling,
    /// Something that the window does not open, such as a file.
    Nowhere,
}

/// A link that is written in plain text.
struct Found<'a> {
    range: Range<usize>,
    destination: Destination<'a>,
    label: String,
    is_attachment: bool,
}

struct Page<'a, 'b> {
    targets: &'b HashMap<String, String>,
    known: &'b HashSet<String>,
    events: Events<'a>,
    /// The end tag of each link that is open.
    closers: Vec<&'static str>,
}

impl<'a, 'b> Page<'a, 'b> {
    fn add(&mut self, event: Event<'a>, is_empty: bool) {
        let in_code = matches!(self.events.last(), Some(Event::Start(Tag::CodeBlock(_))));
        let is_prose = !in_code && self.closers.is_empty();
        match event {
            Event::Start(Tag::Link {
                link_type: LinkType::Email,
                dest_url,
                ..
            }) => {
                self.open(Destination::Outside(&format!("mailto:{dest_url}")));
            }
            Event::Start(Tag::Link { dest_url, .. }) => self.open_address(&unveiled(&dest_url)),
            Event::Start(Tag::Image { dest_url, .. }) => {
                let address = unveiled(&dest_url);
                self.open_address(&address);
                self.events.push(markup(ATTACHMENT));
                self.events
                    .extend(is_empty.then(|| words(&file_name(&address))));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => self.close(),
            Event::Text(text) if is_prose => self.add_prose(&text),
            Event::Code(code) if is_prose => {
                let reference = self
                    .references(&code)
                    .find(|found| found.range.len() == code.len());
                let is_link = reference
                    .map(|found| self.open(found.destination))
                    .is_some();
                self.events.push(Event::Code(code));
                if is_link {
                    self.close();
                }
            }
            event => self.events.push(event),
        }
    }

    fn add_prose(&mut self, prose: &str) {
        let mut all: Vec<_> = self
            .wiki_links(prose)
            .chain(addresses(prose))
            .chain(self.references(prose))
            .collect();
        all.sort_by_key(|found| found.range.start);
        let mut done = 0;
        for found in all {
            if found.range.start >= done {
                self.events.push(words(&prose[done..found.range.start]));
                self.open(found.destination);
                self.events
                    .extend(found.is_attachment.then(|| markup(ATTACHMENT)));
                self.events.push(words(&found.label));
                self.close();
                done = found.range.end;
            }
        }
        self.events.push(words(&prose[done..]));
    }

    /// `[[Note#Heading|label]]`, `[[#Heading]]`, and the embedding of a note or a file with `!`.
    fn wiki_links<'t>(&self, prose: &'t str) -> impl Iterator<Item = Found<'t>> + use<'t, 'b>
    where
        'b: 't,
    {
        let (targets, known) = (self.targets, self.known);
        bracketed(prose).filter_map(move |range| {
            let is_embedded = prose[..range.start].ends_with('!');
            let written = &prose[range.clone()];
            let (target, range) = (
                link_target(written),
                range.start - usize::from(is_embedded)..range.end,
            );
            let part = target.rsplit_once('#').map_or("", |(_, part)| part);
            let is_attachment = is_embedded
                && !target.starts_with('#')
                && wiki_links(&prose[range.clone()]).next().is_none();
            let (destination, label) = if is_attachment {
                (Destination::Nowhere, file_name(target))
            } else if target.starts_with('#') {
                (Destination::Note(None, part), label(written))
            } else if known.contains(target) {
                (note(targets, target, part), label(written))
            } else {
                return None;
            };
            Some(Found {
                range,
                destination,
                label,
                is_attachment,
            })
        })
    }

    /// Serena's `mem:name`, where it leads to a memory.
    fn references<'t>(&self, text: &'t str) -> impl Iterator<Item = Found<'b>> + use<'t, 'b> {
        let targets = self.targets;
        serena_references(text).filter_map(move |(range, name)| {
            Some(Found {
                destination: Destination::Note(Some(targets.get(name)?), ""),
                label: text[range.clone()].to_owned(),
                range,
                is_attachment: false,
            })
        })
    }

    fn open_address(&mut self, address: &str) {
        let part = percent_decode_str(address.split_once('#').map_or("", |(_, part)| part))
            .decode_utf8_lossy();
        self.open(if is_outside_link(address) {
            Destination::Outside(address)
        } else if address.starts_with('#') {
            Destination::Note(None, &part)
        } else if let Some(target) = note_target(address) {
            note(self.targets, &target, &part)
        } else {
            Destination::Nowhere
        });
    }

    fn open(&mut self, destination: Destination) {
        // An image in a link is part of that link.
        let destination = if self.closers.is_empty() {
            destination
        } else {
            Destination::Nowhere
        };
        let (tag, closer) = match destination {
            Destination::Outside(address) => (
                format!(
                    r#"<a href="{}" target="_blank" rel="noopener noreferrer">"#,
                    escaped(address)
                ),
                "</a>",
            ),
            Destination::Note(id, part) => (anchors::link(id, &anchors::named(part)), "</a>"),
            Destination::Dangling => (r#"<span class="dangling">"#.to_owned(), "</span>"),
            Destination::Nowhere => ("<span>".to_owned(), "</span>"),
        };
        self.events.push(markup(tag));
        self.closers.push(closer);
    }

    fn close(&mut self) {
        self.events.extend(self.closers.pop().map(markup));
    }
}

/// The style sheet draws this as a small picture.
const ATTACHMENT: &str = r#"<span class="attachment"></span>"#;

fn note<'a>(targets: &'a HashMap<String, String>, target: &str, part: &'a str) -> Destination<'a> {
    targets.get(target).map_or(Destination::Dangling, |id| {
        Destination::Note(Some(id), part)
    })
}

/// The label of a `[[link]]`. Without one of its own, `Note#Heading` reads `Note › Heading`. The
/// `#` of `C# basics` or `Issue #12` is part of a title.
fn label(written: &str) -> String {
    let label = link_label(written);
    if written.contains('|') || label.contains("# ") || label.contains(" #") || label.ends_with('#')
    {
        return label.to_owned();
    }
    label.trim_start_matches('#').replace('#', " › ")
}

fn file_name(address: &str) -> String {
    let path = address.split(['#', '?', ',']).next().unwrap_or_default();
    let name = path.rsplit('/').find(|name| !name.is_empty());
    percent_decode_str(name.unwrap_or(address))
        .decode_utf8_lossy()
        .into_owned()
}

/// An address as its link shows it. A signed address would otherwise fill the panel.
fn shortened(address: &str) -> String {
    const LONGEST: usize = 72;
    match address.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &address[..end]),
        None => address.to_owned(),
    }
}

/// The web addresses that are written bare.
fn addresses(prose: &str) -> impl Iterator<Item = Found<'_>> {
    let mut finder = LinkFinder::new();
    let links = finder.kinds(&[LinkKind::Url]).links(prose);
    links
        .filter(|link| is_outside_link(link.as_str()))
        .map(|link| Found {
            range: link.start()..link.end(),
            destination: Destination::Outside(link.as_str()),
            label: shortened(link.as_str()),
            is_attachment: false,
        })
}
