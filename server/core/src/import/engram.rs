//! engram's observations and session summaries. Its raw prompts are left out.

use std::path::Path;

use memoria_format::project_name::GLOBAL;
use memoria_shared::kind::Kind;
use memoria_store::Result;

use super::record::{Reading, Record};
use super::tables;

/// The types that record a step. A type is free text, and any other was chosen to be remembered.
const ROUTINE: [&str; 7] = [
    "session_summary",
    "tool_use",
    "file_change",
    "file_read",
    "command",
    "search",
    "passive",
];

pub(super) fn read(path: &Path) -> Result<Reading> {
    let [observations, sessions] = tables::read(path, ["observations", "sessions"])?;
    let (mut reading, modified) = (Reading::default(), tables::modified(path));
    let projects = foldhash::HashMap::from_iter(
        sessions
            .iter()
            .map(|row| (row.text("id"), row.filled("project"))),
    );
    for row in observations {
        if row.filled("deleted_at").is_some() {
            reading.skip(format!("#{}", row.text("id")), "import-skip-deleted");
            continue;
        }
        let sort = row.text("type");
        let project = (row.filled("project"))
            .or_else(|| projects.get(&row.text("session_id"))?.clone())
            .or_else(|| (row.text("scope") == "personal").then(|| GLOBAL.to_owned()));
        reading.records.push(Record {
            identity: format!("observation #{} {}", row.text("id"), row.text("created_at")),
            kind: if ROUTINE.contains(&sort.as_str()) {
                Kind::History
            } else {
                Kind::Lesson
            },
            title: row.text("title"),
            text: row.text("content"),
            project,
            date: row.time("created_at").unwrap_or(modified),
            tags: vec![sort, row.text("topic_key")],
            ..Record::default()
        });
    }
    for row in sessions
        .iter()
        .filter(|row| row.filled("summary").is_some())
    {
        reading.records.push(Record {
            identity: format!("session {} {}", row.text("id"), row.text("started_at")),
            kind: Kind::History,
            text: row.text("summary"),
            project: row.filled("project"),
            date: row
                .time("ended_at")
                .or(row.time("started_at"))
                .unwrap_or(modified),
            ..Record::default()
        });
    }
    Ok(reading)
}
