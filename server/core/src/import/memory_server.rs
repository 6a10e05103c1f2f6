//! The knowledge graph of the official MCP memory server: one JSON object a line. Each entity
//! becomes a note, and its relations become links.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use memoria_format::text_file::TextFile;
use memoria_shared::kind::Kind;
use memoria_store::{Error, Result};

use super::record::{Reading, Record, bullets, paragraphs};
use super::tables::{self, Row};

#[derive(Default)]
struct Entity {
    rows: Vec<Row>,
    relations: Vec<Row>,
}

/// The graph's lines that are not blank, each with its number. A line that is not JSON is empty.
fn lines(path: &Path) -> Result<Vec<(usize, Row)>> {
    let file = TextFile::decode(&fs::read(path).map_err(Error::io(path))?);
    let lines = (1..)
        .zip(file.text().lines())
        .filter(|(_, line)| !line.trim().is_empty());
    Ok(lines
        .map(|(number, line)| (number, Row(serde_json::from_str(line).unwrap_or_default())))
        .collect())
}

pub(super) fn is_graph(path: &Path) -> Result<bool> {
    Ok(lines(path)?
        .iter()
        .any(|(_, row)| ["entity", "relation"].contains(&row.text("type").as_str())))
}

pub(super) fn read(path: &Path) -> Result<Reading> {
    let (mut reading, mut entities) = (Reading::default(), BTreeMap::<String, Entity>::new());
    for (number, row) in lines(path)? {
        match (
            row.text("type").as_str(),
            row.filled("name"),
            row.filled("from"),
        ) {
            ("entity", Some(name), _) => entities.entry(name).or_default().rows.push(row),
            ("relation", _, Some(from)) if row.filled("to").is_some() => {
                entities.entry(from).or_default().relations.push(row);
            }
            _ => reading.skip(
                format!("{}:{number}", path.display()),
                "import-skip-unreadable",
            ),
        }
    }
    let modified = tables::modified(path);
    for (name, Entity { rows, relations }) in entities {
        let related = |row: &Row| format!("{} [[{}]]", row.text("relationType"), row.text("to"));
        let text = paragraphs([
            bullets(rows.iter().flat_map(|row| row.list("observations"))),
            bullets(relations.iter().map(related)),
        ]);
        reading.records.push(Record {
            // Two graphs may each have an entity of one name, and nothing else tells them apart.
            identity: memoria_format::redact::redact(&format!("{name}\n{text}")).into_owned(),
            kind: Kind::Lesson,
            title: name,
            text,
            date: rows
                .iter()
                .find_map(|row| row.time("createdAt"))
                .unwrap_or(modified),
            tags: rows.iter().map(|row| row.text("entityType")).collect(),
            links: relations.iter().map(|row| row.text("to")).collect(),
            ..Record::default()
        });
    }
    Ok(reading)
}
