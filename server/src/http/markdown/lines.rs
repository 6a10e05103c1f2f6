//! Keeps the lines that their writer meant as lines.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Events, markup};

/// A line of code up to this many characters fits the narrowest panel.
const FITTING_LINE: usize = 32;

pub fn kept(mut events: Events) -> Events {
    for at in 0..events.len() {
        events[at] = match &events[at..] {
            [Event::SoftBreak, line @ ..] if starts_with_label(line) => Event::HardBreak,
            // Code scrolls instead of wrapping, so the keyboard must be able to reach it.
            [Event::Start(Tag::CodeBlock(_)), Event::Text(code), ..] if is_wide(code) => {
                markup(r#"<pre tabindex="0"><code>"#)
            }
            _ => continue,
        };
    }
    events
}

fn is_wide(code: &str) -> bool {
    code.lines()
        .any(|line| line.chars().nth(FITTING_LINE).is_some())
}

/// Whether a line starts with `**Why:**`, `**Why**:` or Logseq's `key::`. Markdown would join it to
/// the line before.
fn starts_with_label(line: &[Event]) -> bool {
    match line {
        [
            Event::Start(Tag::Strong),
            Event::Text(label),
            Event::End(TagEnd::Strong),
            next,
            ..,
        ] => label.ends_with(':') || matches!(next, Event::Text(text) if text.starts_with(':')),
        [Event::Text(text), ..] => text
            .split(' ')
            .next()
            .is_some_and(|key| key.ends_with("::")),
        _ => false,
    }
}
