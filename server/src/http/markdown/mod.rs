//! Markdown as inert HTML: a note's own HTML shows as text, and nothing in it loads or runs.
//!
//! `source` and `veil` prepare the text for the parser, and `inert` makes the parser's events safe.
//! Each other module then rewrites the events for one construct. Any HTML event after `inert` is
//! therefore one of ours, and a note's text enters it only through [`escaped`].

mod anchors;
mod callouts;
mod direction;
mod footnotes;
mod inert;
mod lines;
mod links;
mod marks;
mod source;
#[cfg(test)]
mod tests;
mod veil;

use std::collections::{HashMap, HashSet};

use memoria_format::document::markdown::{located_links, wiki_links};
use pulldown_cmark::{Event, Options, html};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);

type Events<'a> = Vec<Event<'a>>;

/// Renders a note as HTML. `targets` gives the id that each link to a note reaches. A first line
/// that repeats `title` is left out. A task's box has its line in `text`, from 0, in `data-line`.
pub fn render(text: &str, title: &str, targets: &HashMap<String, String>) -> String {
    let text = source::prepared(text, title);
    let (places, known): (Vec<_>, _) = located_links(&text).into_iter().unzip();
    let text = veil::veiled(&text, places);
    let events = inert::events(&text);
    let events = footnotes::gathered(callouts::framed(events));
    let events = links::linked(anchors::placed(events), targets, &known);
    written(lines::kept(direction::stated(marks::highlighted(events))))
}

/// Renders an agent's turn of a conversation. Nobody wrote that for Obsidian, so `%%f`, `^main` and
/// `[[ -f x ]]` stay as they are.
pub fn render_turn(text: &str) -> String {
    let events = footnotes::gathered(callouts::framed(inert::events(text)));
    let events = links::linked(events, &HashMap::new(), &HashSet::new());
    written(lines::kept(direction::stated(events)))
}

/// Renders a prompt. People paste logs and paths, which Markdown would change or hide.
pub fn render_as_typed(text: &str) -> String {
    written(vec![markup("<p>"), words(text), markup("</p>")])
}

/// Renders a value of a note's header, which is plain text apart from its links.
pub fn render_value(value: &str, targets: &HashMap<String, String>) -> String {
    let known = wiki_links(value).map(|(_, target)| target.to_owned());
    let events = vec![Event::Text(value.into())];
    written(links::linked(events, targets, &known.collect()))
}

fn written(events: Events) -> String {
    let mut rendered = String::new();
    html::push_html(&mut rendered, events.into_iter());
    rendered
}

fn markup<'a>(html: impl Into<String>) -> Event<'a> {
    Event::InlineHtml(html.into().into())
}

fn words<'a>(text: &str) -> Event<'a> {
    Event::Text(text.to_owned().into())
}

pub fn escaped(text: &str) -> impl std::fmt::Display {
    let mut escaped = String::new();
    // Writing to a String cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut escaped, text);
    escaped
}
