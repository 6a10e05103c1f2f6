//! The calls of the Today view, answered from the journal.

use memoria_core::journal::{self, Entry, Journal};
use memoria_core::{Error, Result};
use memoria_shared::api::today::{Deadline, OpenItem, Plan, Rewrite, Sheet, SheetName, Summary, Tick, Today};
use memoria_shared::catalogue::Message;

use super::handlers::Asked;

const SUMMARIES: usize = 8;

fn file(name: SheetName) -> journal::Sheet {
    match name {
        SheetName::Context => journal::Sheet::Context,
        SheetName::State => journal::Sheet::State,
    }
}

pub fn plan(asked: &Asked, _: Plan) -> Result<Today> {
    let journal = asked.memory().journal()?;
    let deadline =
        |due: journal::Deadline| Deadline { day: due.day.to_string(), days_left: due.days_left, text: due.text };
    let open_item = |item: &journal::OpenItem| OpenItem {
        text: item.text.clone(),
        day: item.day.to_string(),
        project: item.project.clone(),
    };
    let summary = |entry: &Entry| {
        let (day, project) = (entry.day?.to_string(), entry.project.clone());
        Some(Summary { id: journal.id_of(&entry.path), day, project, highlights: entry.highlights.clone() })
    };
    Ok(Today {
        deadlines: journal.deadlines()?.into_iter().map(deadline).collect(),
        open_items: journal.open_items()?.open.iter().map(|item| open_item(item)).collect(),
        summaries: journal.summaries().filter_map(summary).take(SUMMARIES).collect(),
        context: sheet(asked, &journal, journal::Sheet::Context)?,
        state: sheet(asked, &journal, journal::Sheet::State)?,
    })
}

fn sheet(asked: &Asked, journal: &Journal, sheet: journal::Sheet) -> Result<Sheet> {
    let id = journal.id_of(journal.sheet_path(sheet));
    let Some(file) = journal.sheet(sheet)? else {
        return Ok(Sheet { id, text: sheet.starter().to_owned(), ..Sheet::default() });
    };
    // The card has a heading of its own.
    let title = file.body().lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
    let html = asked.render(Some(&id), title, file.body())?;
    Ok(Sheet { id, html, text: file.text, revision: file.revision })
}

pub fn tick(asked: &Asked, Tick { text, project }: Tick) -> Result<()> {
    let was_open = asked.memory().journal()?.resolve_item(&text, project.as_deref())?;
    was_open.then_some(()).ok_or_else(|| Error::NotFound(Message::new("not-open")))
}

pub fn rewrite(asked: &Asked, Rewrite { sheet, text, revision }: Rewrite) -> Result<usize> {
    Ok(asked.memory().journal()?.rewrite_sheet(file(sheet), &text, &revision)?.redactions)
}
