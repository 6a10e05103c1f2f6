//! The tools that move things to the archive.

use memoria_core::Memory;
use memoria_core::journal::Journal;
use memoria_store::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{done, some_of};
use crate::mcp::tool::{Effect, Reply, Tool};

const NAMES_SHOWN: usize = 30;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "archive",
            Effect::Changes,
            "Move old summaries and log entries to the archive. Only previews unless dry_run is false.",
            archive,
        ),
        Tool::new(
            "archive_project",
            Effect::Changes,
            "Move a finished project's file or folder to the archive.",
            project,
        ),
        Tool::new(
            "archive_generic",
            Effect::Changes,
            "Move a file of the journal's tools or projects to the archive.",
            file,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct ArchiveArguments {
    dry_run: Option<bool>,
}

fn archive(memory: &Memory, arguments: ArchiveArguments) -> Result<Reply> {
    let (journal, dry_run) = (Journal::open(memory)?, arguments.dry_run.unwrap_or(true));
    let (archived, days) = (journal.archive(dry_run)?, journal.layout().retention_days);
    let count = archived.summaries.len() + archived.logs.len();
    let opening = match (count, dry_run) {
        (0, _) => format!("Nothing to archive: no summary or log entry is {days} days old."),
        (_, true) => {
            format!(
                "Dry run: {count} files are {days} days old or more. Call again with dry_run false to move them."
            )
        }
        (_, false) => {
            format!(
                "OK: moved {count} files to {}/raw/. Their open items stay open.",
                journal.layout().archive
            )
        }
    };
    let lists = [
        ("Summaries", &archived.summaries),
        ("Log entries", &archived.logs),
        ("Digests written", &archived.digests),
        ("Digests not written", &archived.digest_faults),
        (
            "Projects that look finished, for archive_project",
            &archived.finished_projects,
        ),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    Ok(lists
        .fold(opening, |text, (title, names)| {
            format!("{text}\n\n{title}:{}", some_of(names, NAMES_SHOWN))
        })
        .into())
}

#[derive(Deserialize, JsonSchema)]
struct ProjectArguments {
    path: String,
}

fn project(memory: &Memory, arguments: ProjectArguments) -> Result<Reply> {
    Ok(format!(
        "OK: moved to {}",
        Journal::open(memory)?.archive_project(&arguments.path)?
    )
    .into())
}

#[derive(Deserialize, JsonSchema)]
struct FileArguments {
    file_path: String,
    reason: String,
    digest_entry: Option<bool>,
}

fn file(
    memory: &Memory,
    FileArguments {
        file_path,
        reason,
        digest_entry,
    }: FileArguments,
) -> Result<Reply> {
    let written =
        Journal::open(memory)?.archive_file(&file_path, &reason, digest_entry.unwrap_or(true))?;
    Ok(done(&format!("moved to {}", written.path), &written))
}
