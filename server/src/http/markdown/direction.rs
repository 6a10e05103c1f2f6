//! Gives each block the direction of its own words, whatever the window's language. A browser
//! would go by the first letter, and a Hebrew sentence about code often starts with a Latin one.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Events, markup};

/// An item with fewer words, none of them right to left, stays on the side of its list.
const FEWEST_WORDS: usize = 3;

/// The words of a block, leaving out its code.
#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    right_to_left: usize,
}

impl Count {
    fn of(text: &str) -> Self {
        let words = || {
            text.split_whitespace()
                .filter(|word| word.contains(char::is_alphabetic))
        };
        Self {
            all: words().count(),
            right_to_left: words()
                .filter(|word| word.contains(is_right_to_left))
                .count(),
        }
    }

    fn add(&mut self, other: Self) {
        self.all += other.all;
        self.right_to_left += other.right_to_left;
    }

    /// A third of the words is enough, since Latin terms are common in Hebrew and not the reverse.
    fn direction(self, is_nested: bool) -> Option<&'static str> {
        if self.right_to_left > 0 && self.right_to_left * 3 >= self.all {
            Some("rtl")
        } else {
            (self.all >= if is_nested { FEWEST_WORDS } else { 1 }).then_some("ltr")
        }
    }
}

/// Whether a letter is Hebrew, Arabic or of one of their neighbours in Unicode.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdcf}' | '\u{fe70}'..='\u{fefc}')
}

pub fn stated(events: Events) -> Events {
    let is_needed = events
        .iter()
        .any(|event| matches!(event, Event::Text(text) if text.contains(is_right_to_left)));
    let (mut done, mut open): (Events, Vec<(usize, Count)>) = (Vec::new(), Vec::new());
    for event in events {
        match &event {
            Event::Start(tag) => {
                // The frame's place is kept until the table's direction is known.
                open.push((done.len(), Count::default()));
                done.extend(matches!(tag, Tag::Table(_)).then(|| markup("")));
            }
            Event::Text(text) if is_needed => {
                if let Some((_, count)) = open.last_mut() {
                    count.add(Count::of(text));
                }
            }
            Event::End(end) => {
                let (start, count) = open.pop().unwrap_or_default();
                if let Some((_, outer)) = open.last_mut().filter(|_| *end != TagEnd::CodeBlock) {
                    outer.add(count);
                }
                let attribute = count
                    .direction(!open.is_empty())
                    .map(|it| format!(r#" dir="{it}""#));
                if *end == TagEnd::Table {
                    // A wide table scrolls in its frame, which the keyboard must be able to reach.
                    done[start] = markup(format!(
                        r#"<div class="table" tabindex="0"{}>"#,
                        attribute.unwrap_or_default()
                    ));
                    done.extend([event, markup("</div>")]);
                    continue;
                }
                if let Some((attribute, name)) = attribute.zip(block_name(&done[start])) {
                    done[start] = markup(format!("<{name}{attribute}>"));
                }
            }
            _ => {}
        }
        done.push(event);
    }
    done
}

/// What goes between the angle brackets of a block's start tag.
fn block_name(start: &Event) -> Option<String> {
    let Event::Start(tag) = start else {
        return None;
    };
    Some(match tag {
        Tag::Paragraph => "p".to_owned(),
        Tag::Heading { level, .. } => level.to_string(),
        Tag::BlockQuote(_) => "blockquote".to_owned(),
        Tag::List(None) => "ul".to_owned(),
        Tag::List(Some(first)) => format!(r#"ol start="{first}""#),
        Tag::Item => "li".to_owned(),
        _ => return None,
    })
}
