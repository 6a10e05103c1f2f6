//! Markdown as inert HTML: a note's own HTML shows as text, and nothing in it loads or runs.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use memoria_format::document::markdown::{
    first_heading, link_label, located_links, note_target, wiki_links,
};
use memoria_shared::api::notes::is_outside_link;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pulldown_cmark::{
    Alignment, CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd,
    TextMergeStream, html,
};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);

/// The characters that mean something to Markdown inside a line.
const SIGNS: &str = "\\`*_~[]<>&|!";
/// The first of the code points that Unicode sets aside for a program's inner use.
const FIRST_VEIL: u32 = 0xFDD0;

/// Renders a note as HTML. `targets` gives the id that each link to a note reaches. A first line
/// that repeats `title` is left out.
pub fn render(text: &str, title: &str, targets: &HashMap<String, String>) -> String {
    let (first_line, rest) = text.trim_start().split_once('\n').unwrap_or((text, ""));
    let text = if first_heading(first_line).is_some_and(|heading| heading == title) {
        rest
    } else {
        text
    };
    let (places, links): (Vec<_>, _) = located_links(text).into_iter().unzip();
    let text = veiled(text, places);
    let mut page = Page {
        targets,
        links,
        events: Vec::new(),
        closers: Vec::new(),
        in_code: false,
    };
    TextMergeStream::new(Parser::new_ext(&text, OPTIONS).map(defuse))
        .for_each(|event| page.add(event));
    let mut rendered = String::new();
    html::push_html(&mut rendered, page.events.into_iter());
    rendered
}

/// Hides the signs inside each `[[link]]` from the parser, which would make bold text of
/// `[[__init__.py]]`.
fn veiled(text: &str, places: Vec<Range<usize>>) -> String {
    let veil = |c| {
        SIGNS
            .find(c)
            .and_then(|sign| char::from_u32(FIRST_VEIL + sign as u32))
            .unwrap_or(c)
    };
    let (mut veiled, mut done) = (String::with_capacity(text.len()), 0);
    for place in places {
        if place.start >= done
            && text[place.clone()].starts_with("[[")
            && text[place.clone()].ends_with("]]")
        {
            // The outer brackets stay, since `[[1]](https://…)` is a Markdown link.
            veiled.push_str(&text[done..=place.start]);
            done = place.end - 1;
            veiled.extend(text[place.start + 1..done].chars().map(veil));
        }
    }
    veiled + &text[done..]
}

fn unveiled(text: &str) -> String {
    let sign = |c| {
        SIGNS
            .as_bytes()
            .get(u32::from(c).checked_sub(FIRST_VEIL)? as usize)
    };
    text.chars()
        .map(|c| sign(c).map_or(c, |&sign| sign.into()))
        .collect()
}

/// Rewrites an event so that it has no raw HTML, and nothing that needs a style attribute.
fn defuse(event: Event) -> Event {
    // The page's own headings come above a note's.
    let lower = |level| HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6);
    match event {
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
            Event::Text(unveiled(&text).into())
        }
        Event::Code(code) => Event::Code(unveiled(&code).into()),
        Event::Start(Tag::HtmlBlock | Tag::CodeBlock(_)) => {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
        }
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
        Event::Start(Tag::Heading { level, .. }) => Event::Start(Tag::Heading {
            level: lower(level),
            id: None,
            classes: vec![],
            attrs: vec![],
        }),
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lower(level))),
        Event::Start(Tag::Table(columns)) => {
            Event::Start(Tag::Table(vec![Alignment::None; columns.len()]))
        }
        Event::TaskListMarker(is_done) => Event::Text(if is_done { "☑ " } else { "☐ " }.into()),
        event => event,
    }
}

struct Page<'a> {
    targets: &'a HashMap<String, String>,
    /// The targets of the links that the core finds in the text.
    links: HashSet<String>,
    events: Vec<Event<'a>>,
    /// The end tag of each link that is open.
    closers: Vec<&'static str>,
    in_code: bool,
}

impl<'a> Page<'a> {
    fn add(&mut self, event: Event<'a>) {
        match event {
            // An image becomes a link to it, which loads only if it is followed.
            Event::Start(
                Tag::Link {
                    link_type,
                    dest_url,
                    ..
                }
                | Tag::Image {
                    link_type,
                    dest_url,
                    ..
                },
            ) => {
                self.open_link(&if link_type == LinkType::Email {
                    format!("mailto:{dest_url}")
                } else {
                    unveiled(&dest_url)
                });
            }
            Event::End(TagEnd::Link | TagEnd::Image) => self.close_link(),
            Event::Text(text) if !self.in_code && self.closers.is_empty() => self.add_prose(&text),
            event => {
                self.in_code = matches!(event, Event::Start(Tag::CodeBlock(_)))
                    || self.in_code && matches!(event, Event::Text(_));
                self.events.push(event);
            }
        }
    }

    fn add_prose(&mut self, prose: &str) {
        let mut done = 0;
        for (range, target) in wiki_links(prose) {
            if !self.links.contains(target) {
                continue;
            }
            self.events
                .push(Event::Text(prose[done..range.start].to_owned().into()));
            self.open_note_link(target);
            self.events.push(Event::Text(
                link_label(&prose[range.clone()]).to_owned().into(),
            ));
            self.close_link();
            done = range.end;
        }
        self.events
            .push(Event::Text(prose[done..].to_owned().into()));
    }

    fn open_link(&mut self, address: &str) {
        if is_outside_link(address) {
            self.open(
                format!(
                    r#"<a href="{}" target="_blank" rel="noopener noreferrer">"#,
                    escaped(address)
                ),
                "</a>",
            );
        } else if let Some(target) = note_target(address) {
            self.open_note_link(&target);
        } else {
            self.open("<span>".to_owned(), "</span>");
        }
    }

    fn open_note_link(&mut self, target: &str) {
        match self.targets.get(target) {
            Some(id) => self.open(
                format!(
                    r#"<a href="/?note={}" data-note="{}">"#,
                    utf8_percent_encode(id, NON_ALPHANUMERIC),
                    escaped(id)
                ),
                "</a>",
            ),
            None => self.open(r#"<span class="dangling">"#.to_owned(), "</span>"),
        }
    }

    fn open(&mut self, tag: String, closer: &'static str) {
        self.events.push(Event::InlineHtml(tag.into()));
        self.closers.push(closer);
    }

    fn close_link(&mut self) {
        self.events.extend(
            self.closers
                .pop()
                .map(|closer| Event::InlineHtml(closer.into())),
        );
    }
}

fn escaped(text: &str) -> impl std::fmt::Display {
    let mut escaped = String::new();
    // Writing to a String cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut escaped, text);
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn html(text: &str) -> String {
        render(
            text,
            "Title",
            &HashMap::from([("Other#Why".to_owned(), "a/\"b\".md".to_owned())]),
        )
    }

    #[test]
    fn links_to_notes_resolve_outside_code_only() {
        assert_eq!(
            html("# Title\n[[Other#Why|this]] [[Missing]] `[[Missing]]`\n\n    [[Missing]]\n"),
            "<p><a href=\"/?note=a%2F%22b%22%2Emd\" data-note=\"a/&quot;b&quot;.md\">this</a> <span class=\"dangling\">Missing</span> \
             <code>[[Missing]]</code></p>\n<pre><code>[[Missing]]\n</code></pre>\n"
        );
    }

    #[test]
    fn a_link_is_what_the_core_takes_for_one() {
        for target in [
            "__init__.py runs first",
            "a *b* ~~c~~",
            "Vec<T> &amp; co",
            r"C:\_temp",
        ] {
            let link = format!("<span class=\"dangling\">{}</span>", escaped(target));
            assert_eq!(
                html(&format!("*See* [[{target}]]")),
                format!("<p><em>See</em> {link}</p>\n")
            );
            assert!(
                html(&format!("|h|\n|-|\n|[[x|{target}]]|")).contains(&format!("<td>{link}</td>"))
            );
        }
        assert_eq!(html(r"\[\[No\]\]"), "<p>[[No]]</p>\n");
        assert_eq!(
            html("<p>[[a_b]]</p>"),
            "<pre><code>&lt;p&gt;[[a_b]]&lt;/p&gt;</code></pre>\n"
        );
        assert_eq!(
            html("[[1]](HTTPS://h/)"),
            "<p><a href=\"HTTPS://h/\" target=\"_blank\" rel=\"noopener noreferrer\">[1]</a></p>\n"
        );
    }

    #[test]
    fn no_mixture_of_markup_yields_a_tag_of_the_notes_own() {
        let pieces = [
            "<x on=1>",
            "<!--",
            "-->",
            "[",
            "]",
            "[[",
            "]]",
            "](",
            ")",
            "![",
            "javascript:1",
            "http://h/\"<x>",
            "\n\n",
            "```",
            "|",
            "\n|:-:|\n",
            "<",
            ">",
            "\"",
            "# ",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text: String = (0..12)
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            let html = html(&text);
            for forbidden in [
                "<x",
                "<!",
                "<img",
                "href=\"j",
                " style=",
                "class=\"language",
                "\u{fdd5}",
            ] {
                assert!(!html.contains(forbidden), "{text:?} gave {html:?}");
            }
        }
    }
}
