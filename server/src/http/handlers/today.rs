//! The calls of the Today view, answered from the journal.

use memoria_core::journal;
use memoria_core::journal::{Journal, JournalEntry};
use memoria_shared::api::today::{
    Deadline, GetToday, OpenItem, StatusFileView, Summary, Tick, Today,
};
use memoria_shared::messages::Message;
use memoria_shared::status_file::StatusFile;
use memoria_store::{Error, Result};

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

const SUMMARIES: usize = 8;

pub fn routes() -> Vec<Routes> {
    vec![route(today), route(tick)]
}

fn today(context: &RequestContext, _: GetToday) -> Result<Today> {
    let journal = Journal::open(context.memory())?;
    let deadline = |due: journal::Deadline| Deadline {
        day: due.day.to_string(),
        days_left: due.days_left,
        text: due.text,
    };
    let open_item = |item: &journal::OpenItem| OpenItem {
        text: item.text.clone(),
        day: item.day.to_string(),
        project: item.project.clone(),
    };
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
        deadlines: journal.deadlines()?.into_iter().map(deadline).collect(),
        open_items: journal
            .open_items()?
            .open
            .iter()
            .map(|item| open_item(item))
            .collect(),
        summaries: journal
            .summaries()
            .filter_map(summary)
            .take(SUMMARIES)
            .collect(),
        context: card(context, &journal, StatusFile::Context)?,
        state: card(context, &journal, StatusFile::State)?,
    })
}

fn card(context: &RequestContext, journal: &Journal, which: StatusFile) -> Result<StatusFileView> {
    let id = journal.id_of(journal.status_file_path(which));
    let Some(file) = journal.status_file(which)? else {
        return Ok(StatusFileView {
            id,
            text: journal::starter(which).to_owned(),
            ..StatusFileView::default()
        });
    };
    // The card has a heading of its own.
    let title = file
        .body()
        .lines()
        .next()
        .and_then(|line| line.strip_prefix("# "))
        .unwrap_or_default();
    let html = context.render(Some(&id), title, file.body())?;
    Ok(StatusFileView {
        id,
        html,
        text: file.text,
        revision: file.revision,
    })
}

fn tick(context: &RequestContext, Tick { text, project }: Tick) -> Result<()> {
    let was_open = Journal::open(context.memory())?.resolve_item(&text, project.as_deref())?;
    was_open
        .then_some(())
        .ok_or_else(|| Error::NotFound(Message::new("not-open")))
}
