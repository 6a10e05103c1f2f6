//! The calls of the Today view, answered from the journal.

use memoria_core::journal;
use memoria_core::journal::JournalEntry;
use memoria_core::journal::Journal;
use memoria_store::Error;
use memoria_store::Result;
use memoria_shared::api::today::Deadline;
use memoria_shared::api::today::OpenItem;
use memoria_shared::api::today::Plan;
use memoria_shared::api::today::Rewrite;
use memoria_shared::api::today::Sheet;
use memoria_shared::api::today::SheetName;
use memoria_shared::api::today::Summary;
use memoria_shared::api::today::Tick;
use memoria_shared::api::today::Today;
use memoria_shared::catalogue::Message;

use super::handlers::RequestContext;

const SUMMARIES: usize = 8;

fn file(name: SheetName) -> journal::StatusFile {
    match name {
        SheetName::Context => journal::StatusFile::Context,
        SheetName::State => journal::StatusFile::State,
    }
}

pub fn plan(context: &RequestContext, _: Plan) -> Result<Today> {
    let journal = Journal::open(&context.memory())?;
    let deadline =
        |due: journal::Deadline| Deadline { day: due.day.to_string(), days_left: due.days_left, text: due.text };
    let open_item = |item: &journal::OpenItem| OpenItem {
        text: item.text.clone(),
        day: item.day.to_string(),
        project: item.project.clone(),
    };
    let summary = |entry: &JournalEntry| {
        let (day, project) = (entry.day?.to_string(), entry.project.clone());
        Some(Summary { id: journal.id_of(&entry.path), day, project, highlights: entry.highlights.clone() })
    };
    Ok(Today {
        deadlines: journal.deadlines()?.into_iter().map(deadline).collect(),
        open_items: journal.open_items()?.open.iter().map(|item| open_item(item)).collect(),
        summaries: journal.summaries().filter_map(summary).take(SUMMARIES).collect(),
        context: sheet(context, &journal, journal::StatusFile::Context)?,
        state: sheet(context, &journal, journal::StatusFile::State)?,
    })
}

fn sheet(context: &RequestContext, journal: &Journal, sheet: journal::StatusFile) -> Result<Sheet> {
    let id = journal.id_of(journal.status_file_path(sheet));
    let Some(file) = journal.status_file(sheet)? else {
        return Ok(Sheet { id, text: sheet.starter().to_owned(), ..Sheet::default() });
    };
    // The card has a heading of its own.
    let title = file.body().lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
    let html = context.render(Some(&id), title, file.body())?;
    Ok(Sheet { id, html, text: file.text, revision: file.revision })
}

pub fn tick(context: &RequestContext, Tick { text, project }: Tick) -> Result<()> {
    let was_open = Journal::open(&context.memory())?.resolve_item(&text, project.as_deref())?;
    was_open.then_some(()).ok_or_else(|| Error::NotFound(Message::new("not-open")))
}

pub fn rewrite(context: &RequestContext, Rewrite { sheet, text, revision }: Rewrite) -> Result<usize> {
    Ok(Journal::open(&context.memory())?.rewrite_status_file(file(sheet), &text, &revision)?.redactions)
}
