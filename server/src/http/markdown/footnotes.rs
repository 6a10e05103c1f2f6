//! Numbers the footnotes in the order of their first mention, and lists them after the text.

use std::collections::HashMap;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Events, anchors, markup};

pub fn gathered(events: Events) -> Events {
    let mut numbers = HashMap::new();
    let mut number_of = |name: &str| {
        let next = numbers.len() + 1;
        *numbers.entry(name.to_lowercase()).or_insert(next)
    };
    let (mut text, mut open, mut footnotes) = (Vec::new(), Vec::new(), Vec::new());
    for event in events {
        let event = match event {
            Event::Start(Tag::FootnoteDefinition(name)) => {
                open.push((name, Vec::new()));
                continue;
            }
            Event::End(TagEnd::FootnoteDefinition) => {
                footnotes.extend(open.pop());
                continue;
            }
            Event::FootnoteReference(name) => {
                let number = number_of(&name);
                let link = anchors::link(None, &anchor(number));
                markup(format!("<sup>{link}{number}</a></sup>"))
            }
            event => event,
        };
        open.last_mut()
            .map_or(&mut text, |(_, own)| own)
            .push(event);
    }
    if footnotes.is_empty() {
        return text;
    }
    let mut numbered = Vec::from_iter(
        footnotes
            .into_iter()
            .map(|(name, own)| (number_of(&name), own)),
    );
    numbered.sort_by_key(|(number, _)| *number);
    text.push(markup(r#"<ol class="footnotes" dir="auto">"#));
    for (number, own) in numbered {
        text.extend([
            markup(format!(r#"<li value="{number}">"#)),
            anchors::mark(&anchor(number)),
        ]);
        text.extend(own);
        text.push(markup("</li>"));
    }
    text.push(markup("</ol>"));
    text
}

/// No heading has such an anchor, because a heading's has no hyphen.
fn anchor(number: usize) -> String {
    format!("footnote-{number}")
}
