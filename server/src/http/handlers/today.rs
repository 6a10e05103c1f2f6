//! The calls of the Today view, answered from the journal.

use memoria_core::journal;
use memoria_core::journal::{Journal, JournalEntry};
use memoria_shared::api::changes::Undoable;
use memoria_shared::api::today::{
    Deadline, GetToday, OpenItem, StatusFileView, Summary, Tick, TickLine, Today,
};
use memoria_shared::messages::Message;
use memoria_shared::status_file::StatusFile;
use memoria_store::{Error, Result};
use memoria_views::note_view;

use super::changes::undoable;
use crate::http::api::{Routes, route};
use crate::http::boxes::with_checkboxes;
use crate::http::context::RequestContext;
use crate::http::markdown;

const SUMMARIES: usize = 8;

pub fn routes() -> Vec<Routes> {
    vec![route(today), route(tick), route(tick_line)]
}

fn today(context: &RequestContext, _: GetToday) -> Result<Today> {
    let journal = Journal::open(context.memory())?;
    let context_id = journal.id_of(journal.status_file_path(StatusFile::Context));
    let (due, open) = (journal.deadlines()?, journal.open_items());
    let open_items_error =
        (open.as_ref().err()).map(|error| error.message().text(context.language));
    let open = open.unwrap_or_default().open;
    let lines = due.iter().map(journal::Deadline::markdown);
    let lines = lines.chain(open.iter().map(|item| item.text.clone()));
    let mut html = render_lines(context, &context_id, lines)?.into_iter();
    let deadlines = Vec::from_iter(due.into_iter().zip(&mut html).map(|(due, html)| Deadline {
        day: due.day.to_string(),
        days_left: due.days_left,
        text: due.text,
        line: due.line,
        html,
    }));
    let open_items = Vec::from_iter(open.iter().zip(html).map(|(item, html)| OpenItem {
        text: item.text.clone(),
        day: item.day.to_string(),
        project: item.project.clone(),
        html,
    }));
    let summary = |entry: &JournalEntry| {
        let (day, project) = (entry.day?.to_string(), entry.project.clone());
        Some(Summary {
            id: journal.id_of(&entry.path),
            day,
            project,
            highlights: entry.highlights.clone(),
        })
    };
    Ok(Today {
        deadlines,
        open_items,
        open_items_error,
        summaries: journal
            .summaries()
            .filter_map(summary)
            .take(SUMMARIES)
            .collect(),
        context: card(context, &journal, StatusFile::Context)?,
        state: card(context, &journal, StatusFile::State)?,
    })
}

/// Each line as inline HTML, with its links as they resolve from the memory `id`.
fn render_lines(
    context: &RequestContext,
    id: &str,
    lines: impl Iterator<Item = String>,
) -> Result<Vec<String>> {
    // A character before the text keeps "3. chapter" or "# of seats" from starting a block.
    const LEAD: &str = "\u{200b} ";
    let lines = Vec::from_iter(lines.map(|line| format!("{LEAD}{line}")));
    let targets = note_view::link_targets(context.memory(), Some(id), &lines.join("\n\n"))?;
    let render = |line: &String| markdown::render(line, "", &targets).replacen(LEAD, "", 1);
    Ok(lines.iter().map(render).collect())
}

fn card(context: &RequestContext, journal: &Journal, which: StatusFile) -> Result<StatusFileView> {
    let id = journal.id_of(journal.status_file_path(which));
    let translated = |text: &str| journal::with_starter_lines_in(context.language, which, text);
    let Some(file) = journal.status_file(which)? else {
        return Ok(StatusFileView {
            id,
            text: translated(journal::starter(which)),
            ..StatusFileView::default()
        });
    };
    // Blank lines stand for the header, so that each box keeps its line's number.
    let (header, body) = file.text.split_at(file.body_start());
    let body = "\n".repeat(header.lines().count()) + &translated(body);
    // The card has a heading of its own.
    let title = body
        .trim_start()
        .lines()
        .next()
        .and_then(|line| line.strip_prefix("# "))
        .unwrap_or_default();
    let html = with_checkboxes(&context.render(Some(&id), title, &body)?, &file.text);
    Ok(StatusFileView {
        id,
        html,
        text: file.text,
        revision: file.revision,
    })
}

fn tick(context: &RequestContext, Tick { text, project }: Tick) -> Result<Undoable<()>> {
    let journal = Journal::open(context.memory())?;
    undoable(context, |_| {
        let was_open = journal.resolve_item(&text, project.as_deref())?;
        was_open
            .then_some(())
            .ok_or_else(|| Error::NotFound(Message::new("not-open")))
    })
}

fn tick_line(context: &RequestContext, tick: TickLine) -> Result<Undoable<()>> {
    let journal = Journal::open(context.memory())?;
    undoable(context, |_| {
        journal.tick_line(tick.which, &tick.line, tick.is_done)
    })
}
