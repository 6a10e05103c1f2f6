//! The tools that write summaries and log entries, and follow up what they left open.

use memoria_core::Memory;
use memoria_core::journal::{Journal, JournalEntry, NewSummary, RECENT_DAYS};
use memoria_format::limits::shorten;
use memoria_store::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{PageArgument, done, some_of};
use crate::mcp::present::{page, page_note};
use crate::mcp::tool::{Effect, Reply, Tool};

const ITEMS_A_PAGE: usize = 40;
const ITEM_CHARACTERS: usize = 400;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "log_session_summary",
            Effect::Adds,
            "Save a summary of this conversation for the next one.",
            summarise,
        )
        .always_loaded(),
        Tool::new(
            "get_recent_activity",
            Effect::Reads,
            "Summaries of the last days (default 3).",
            recent,
        ),
        Tool::new(
            "log_entry",
            Effect::Adds,
            "Add a journal entry: a decision, research or a reflection.",
            log,
        ),
        Tool::new(
            "suggest_context_updates",
            Effect::Reads,
            "Pending context changes, passed dates and open items.",
            suggest,
        ),
        Tool::new(
            "acknowledge_updates",
            Effect::Adds,
            "Mark summaries as processed and open items as resolved.",
            acknowledge,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct SummaryArguments {
    /// e.g. work, study, morning
    session_type: String,
    /// What was done and decided
    highlights: String,
    /// Changes for the context file
    #[serde(default)]
    context_updates: Vec<String>,
    /// What is left to do
    #[serde(default)]
    open_items: Vec<String>,
}

fn summarise(memory: &Memory, arguments: SummaryArguments) -> Result<Reply> {
    let SummaryArguments {
        session_type: kind,
        highlights,
        context_updates: context_changes,
        open_items,
    } = arguments;
    let written = Journal::open(memory)?.log_summary(&NewSummary {
        kind,
        highlights,
        context_changes,
        open_items,
    })?;
    Ok(done(&format!("saved {}", written.path), &written))
}

#[derive(Deserialize, JsonSchema)]
struct LogArguments {
    title: String,
    content: String,
    #[serde(default)]
    entry_type: String,
}

fn log(memory: &Memory, arguments: LogArguments) -> Result<Reply> {
    let written = Journal::open(memory)?.log_entry(
        &arguments.title,
        &arguments.content,
        &arguments.entry_type,
    )?;
    Ok(done(&format!("saved {}", written.path), &written))
}

#[derive(Deserialize, JsonSchema)]
struct RecentArguments {
    days: Option<u32>,
    page: Option<usize>,
}

fn recent(memory: &Memory, arguments: RecentArguments) -> Result<Reply> {
    let (journal, days) = (
        Journal::open(memory)?,
        arguments.days.unwrap_or(RECENT_DAYS).max(1),
    );
    let summaries: Vec<&JournalEntry> = journal.recent_summaries(days).collect();
    let mut text = format!("# Activity of the last {days} days, newest day first\n");
    for of_day in summaries.chunk_by(|a, b| a.day == b.day) {
        text += &format!("\n### {}\n", of_day[0].day.unwrap_or_default());
        text.extend(
            of_day
                .iter()
                .rev()
                .map(|summary| format!("- {}\n", summary.line())),
        );
    }
    if summaries.is_empty() {
        text = format!("No summaries in the last {days} days.\n");
    }
    if days > journal.layout().retention_days.into() {
        text += "\nArchived summaries are not listed; search_archive finds them.";
    }
    Ok(page(text.trim_end(), arguments.page.unwrap_or(1)).into())
}

/// Lists what the summaries left to follow up. Each list has pages of its own, so that a long list
/// does not bury those after it.
fn suggest(memory: &Memory, arguments: PageArgument) -> Result<Reply> {
    let (journal, page) = (Journal::open(memory)?, arguments.page.unwrap_or(1).max(1));
    let ((pending, processed), items) = (journal.unprocessed_summaries()?, journal.open_items()?);
    let changes = pending.iter().flat_map(|summary| {
        summary
            .context_changes
            .iter()
            .map(move |change| (change, summary))
    });
    let (passed, changes) = (journal.passed_dates()?, changes.collect::<Vec<_>>());
    let lists = [
        paged(
            "Passed dates in the context file: mark them done, or move them",
            &passed,
            page,
            |date| format!("- {} ({}d): {}", date.day, date.days_left, date.text),
        ),
        paged(
            "Context changes: apply them, then give their files as processed_sessions",
            &changes,
            page,
            |(change, summary)| {
                let day = summary
                    .day
                    .map(|day| format!("{day}, "))
                    .unwrap_or_default();
                format!(
                    "- {} ({day}{})",
                    shorten(change, ITEM_CHARACTERS),
                    summary.name()
                )
            },
        ),
        paged(
            "Open items: give the finished ones as resolved_items",
            &items.open,
            page,
            |item| item.line(),
        ),
    ];
    let pages = passed
        .len()
        .max(changes.len())
        .max(items.open.len())
        .div_ceil(ITEMS_A_PAGE);
    let opening = if pages == 0 {
        "Nothing is waiting."
    } else {
        "Use update_context, then acknowledge_updates."
    };
    let mut blocks: Vec<String> = [opening.to_owned()]
        .into_iter()
        .chain(lists.into_iter().flatten())
        .collect();
    if processed + items.resolved + items.repeated > 0 {
        let (resolved, repeated) = (items.resolved, items.repeated);
        blocks.push(format!(
            "Not shown: {processed} processed summaries, {resolved} resolved items, {repeated} repeats."
        ));
    }
    blocks.extend(journal.conflicts().iter().map(ToString::to_string));
    blocks.extend(page_note(page, pages.max(1)));
    Ok(blocks.join("\n\n").into())
}

fn paged<T>(title: &str, items: &[T], page: usize, line: impl Fn(&T) -> String) -> Option<String> {
    let lines: Vec<String> = items
        .chunks(ITEMS_A_PAGE)
        .nth(page - 1)?
        .iter()
        .map(line)
        .collect();
    Some(format!("## {title}\n{}", lines.join("\n")))
}

#[derive(Deserialize, JsonSchema)]
struct AcknowledgeArguments {
    /// File names
    #[serde(default)]
    processed_sessions: Vec<String>,
    /// The items' texts
    #[serde(default)]
    resolved_items: Vec<String>,
}

fn acknowledge(memory: &Memory, arguments: AcknowledgeArguments) -> Result<Reply> {
    let done = Journal::open(memory)?
        .acknowledge(&arguments.processed_sessions, &arguments.resolved_items)?;
    let mut text = format!(
        "OK: {} summaries processed, {} items resolved{}",
        done.summaries,
        done.resolved.len(),
        some_of(&done.resolved, 30)
    );
    if !done.unknown.is_empty() {
        text += "\nNot recorded, since they fit no summary and no single open item; copy them from suggest_context_updates, \
            with the (project) before them:";
        text += &some_of(&done.unknown, 30);
    }
    Ok(text.into())
}
