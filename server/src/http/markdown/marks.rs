//! Obsidian's `==highlights==`.

use pulldown_cmark::{Event, Tag};

use super::{Events, markup, words};

const SIGN: &str = "==";

/// A highlight opens at the start of a word and closes at the end of one, within the same element.
/// So `a == b` and `a==b` stay as they are.
pub fn highlighted(events: Events) -> Events {
    let mut done: Events = Vec::new();
    // Where in `done` the sign that waits for its partner is, here and in each enclosing element.
    let (mut opener, mut enclosing) = (None, Vec::new());
    for event in events {
        match &event {
            Event::Start(_) => enclosing.push(opener.take()),
            Event::End(_) => opener = enclosing.pop().flatten(),
            Event::Text(text)
                if text.contains(SIGN)
                    && !matches!(done.last(), Some(Event::Start(Tag::CodeBlock(_)))) =>
            {
                add_text(text, &mut opener, &mut done);
                continue;
            }
            _ => {}
        }
        done.push(event);
    }
    done
}

fn add_text(text: &str, opener: &mut Option<usize>, done: &mut Events) {
    let mut from = 0;
    for (at, _) in text.match_indices(SIGN) {
        let (before, after) = (&text[..at], &text[at + SIGN.len()..]);
        if before.ends_with('=') || after.starts_with(['=', '>']) {
            continue;
        }
        done.push(words(&text[from..at]));
        from = at + SIGN.len();
        if let Some(start) = opener.take_if(|_| !before.ends_with(char::is_whitespace)) {
            done[start] = markup("<mark>");
            done.push(markup("</mark>"));
        } else {
            let opens = !before.ends_with(|c: char| c.is_ascii_alphanumeric())
                && !after.starts_with(char::is_whitespace);
            *opener = opens.then_some(done.len()).or(*opener);
            done.push(words(SIGN));
        }
    }
    done.push(words(&text[from..]));
}
