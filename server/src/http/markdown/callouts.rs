//! Obsidian's callouts and GitHub's alerts: quotes that open with `[!type]`.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Events, markup, words};

struct Callout {
    tone: &'static str,
    /// The title as far as it is plain text. The type stands in for a missing title.
    title: String,
    /// Whether it starts open, if it can be folded.
    is_open: Option<bool>,
}

impl Callout {
    /// Reads the events that follow the start of a quote.
    fn opening(events: &[Event]) -> Option<Self> {
        let [Event::Start(Tag::Paragraph), Event::Text(first), next, ..] = events else {
            return None;
        };
        let (name, rest) = first.strip_prefix("[!")?.split_once(']')?;
        let name = name.split('|').next()?.to_lowercase();
        let is_open = rest.starts_with(['+', '-']).then(|| rest.starts_with('+'));
        let mut title = rest[usize::from(is_open.is_some())..]
            .trim_start()
            .to_owned();
        if title.is_empty() && ends_title(next) {
            let mut letters = name.chars();
            title = letters.next()?.to_uppercase().chain(letters).collect();
        }
        let tone = match name.as_str() {
            "tip" | "hint" | "success" | "check" | "done" => "good",
            "warning" | "attention" | "important" | "question" | "help" | "faq" => "warning",
            "caution" | "danger" | "error" | "failure" | "fail" | "missing" | "bug" => "alarm",
            _ => "plain",
        };
        Some(Self {
            tone,
            title,
            is_open,
        })
    }

    /// The tags before the title, after the title, and after the whole callout.
    fn tags(&self) -> (String, &'static str, &'static str) {
        let class = format!(r#"class="admonition {}""#, self.tone);
        match self.is_open {
            None => (
                format!(r#"<div {class}><p class="admonition-title">"#),
                "</p>",
                "</div>",
            ),
            Some(is_open) => {
                let open = if is_open { " open" } else { "" };
                (
                    format!(r#"<details {class}{open}><summary class="admonition-title">"#),
                    "</summary>",
                    "</details>",
                )
            }
        }
    }
}

fn ends_title(event: &Event) -> bool {
    matches!(
        event,
        Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph)
    )
}

pub fn framed(events: Events) -> Events {
    let (mut rest, mut framed) = (events.into_iter(), Vec::new());
    let (mut quote_closers, mut title_closer) = (Vec::new(), None);
    while let Some(event) = rest.next() {
        if let Some(closer) = title_closer.take_if(|_| ends_title(&event)) {
            framed.push(markup(closer));
            if event != Event::End(TagEnd::Paragraph) {
                framed.push(Event::Start(Tag::Paragraph));
            }
            continue;
        }
        if matches!(event, Event::End(TagEnd::BlockQuote(_))) {
            framed.extend(quote_closers.pop().flatten().map(markup));
        }
        let is_quote = matches!(event, Event::Start(Tag::BlockQuote(_)));
        framed.push(event);
        if is_quote {
            quote_closers.push(Callout::opening(rest.as_slice()).map(|callout| {
                let (opener, after_title, closer) = callout.tags();
                framed.extend([markup(opener), words(&callout.title)]);
                // The paragraph's start and its first text have just been replaced.
                rest.nth(1);
                title_closer = Some(after_title);
                closer
            }));
        }
    }
    framed
}
