//! claude-mem's observations and session summaries. Its raw prompts are left out.

use std::path::Path;

use jiff::Timestamp;
use memoria_shared::kind::Kind;
use memoria_store::Result;

use super::record::{Reading, Record, bullets, paragraphs};
use super::tables::{self, Row};

/// The types that teach something. All others record a routine step.
const LESSONS: [&str; 4] = ["bugfix", "decision", "security_alert", "security_note"];
const SAVED_BY_HAND: &str = "Manual memory";
const SUMMARY_PARTS: [(&str, &str); 5] = [
    ("investigated", "Investigated"),
    ("learned", "Learned"),
    ("completed", "Completed"),
    ("next_steps", "Next steps"),
    ("notes", "Notes"),
];

pub(super) fn read(path: &Path) -> Result<Reading> {
    let [observations, summaries, exported] =
        tables::read(path, ["observations", "session_summaries", "summaries"])?;
    let (mut reading, modified) = (Reading::default(), tables::modified(path));
    for row in observations {
        let (sort, subtitle) = (row.text("type"), row.text("subtitle"));
        if sort == "sensitive" {
            reading.skip(format!("#{}", row.text("id")), "import-skip-sensitive");
            continue;
        }
        let is_lesson = LESSONS.contains(&sort.as_str()) || subtitle == SAVED_BY_HAND;
        let subtitle = Some(subtitle).filter(|subtitle| subtitle != SAVED_BY_HAND);
        let body = row.filled("narrative").or_else(|| row.filled("text"));
        reading.records.push(Record {
            kind: if is_lesson {
                Kind::Lesson
            } else {
                Kind::History
            },
            title: row.text("title"),
            text: paragraphs(
                subtitle
                    .into_iter()
                    .chain(body)
                    .chain([bullets(row.list("facts"))]),
            ),
            tags: [vec![sort], row.list("concepts")].concat(),
            ..common(&row, "observation", modified)
        });
    }
    for row in summaries.into_iter().chain(exported) {
        let part = |(column, heading): &(&str, &str)| {
            Some(format!("## {heading}\n\n{}", row.filled(column)?))
        };
        reading.records.push(Record {
            kind: Kind::History,
            title: row.text("request"),
            text: paragraphs(SUMMARY_PARTS.iter().filter_map(part)),
            ..common(&row, "summary", modified)
        });
    }
    Ok(reading)
}

fn common(row: &Row, table: &str, modified: Timestamp) -> Record {
    let written = row.text("project");
    let project = row.filled("merged_into_project").unwrap_or(written.clone());
    let files = ["files_modified", "files_edited", "files_read"].map(|column| row.list(column));
    Record {
        identity: format!("{table} #{} {}", row.text("id"), row.text("created_at")),
        // A worktree is written `parent/worktree`.
        project: project.split('/').next().map(str::to_owned),
        date: row
            .time("created_at")
            .or(row.time("created_at_epoch"))
            .unwrap_or(modified),
        files: files
            .concat()
            .iter()
            .map(|file| in_checkout(file, &written))
            .collect(),
        ..Record::default()
    }
}

/// An absolute path from below the checkout's folder, after which the project is named.
fn in_checkout(file: &str, project: &str) -> String {
    let file = file.replace('\\', "/");
    let is_absolute = file.starts_with(['/', '~']) || file.get(1..3) == Some(":/");
    let below = project
        .rsplit('/')
        .find_map(|folder| file.split_once(&format!("/{folder}/")));
    below
        .filter(|_| is_absolute)
        .map_or(file.as_str(), |(_, below)| below)
        .to_owned()
}
