//! Parses a text into events that have no raw HTML, and nothing that needs a style attribute.

use pulldown_cmark::{
    Alignment, CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd, TextMergeStream,
};

use super::veil::unveiled;
use super::{Events, OPTIONS, markup};

pub fn events(text: &str) -> Events<'_> {
    let (mut line, mut counted) = (0, 0);
    let parsed = Parser::new_ext(text, OPTIONS).into_offset_iter();
    let defused = parsed.map(|(event, range)| match event {
        Event::TaskListMarker(is_done) => {
            line += text[counted..range.start].matches('\n').count();
            counted = range.start;
            let sign = if is_done { '☑' } else { '☐' };
            markup(format!(
                r#"<span class="task" data-line="{line}">{sign}</span> "#
            ))
        }
        event => defuse(event),
    });
    TextMergeStream::new(defused).collect()
}

fn defuse(event: Event) -> Event {
    // The page's own headings come above a note's.
    let lower = |level| HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6);
    match event {
        // A table's cell has no other way to break a line.
        Event::InlineHtml(tag) if matches!(&*tag, "<br>" | "<br/>" | "<br />") => Event::HardBreak,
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
        event => event,
    }
}
