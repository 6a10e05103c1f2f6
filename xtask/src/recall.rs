//! `cargo xtask recall`: scores the search on labelled sets, through MCP.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::trial::{Client, Trial};

const DEPTH: usize = 5;

#[derive(Deserialize)]
struct Note {
    id: u64,
    project: String,
    text: String,
    date: Option<String>,
}

#[derive(Deserialize)]
struct Query {
    project: String,
    query: String,
    relevant: Vec<u64>,
}

/// Each folder is a set, or holds sets.
pub fn run(binary: &Path, folders: &[PathBuf]) -> Result<()> {
    let mut sets = folders.to_vec();
    for folder in folders {
        sets.extend(
            fs::read_dir(folder)
                .with_context(|| folder.display().to_string())?
                .flatten()
                .map(|entry| entry.path()),
        );
    }
    sets.retain(|set| set.join("queries.jsonl").is_file());
    sets.sort();
    ensure!(
        !sets.is_empty(),
        "found no folder with notes.jsonl and queries.jsonl"
    );
    println!("| Set | Queries | hit@1 | hit@5 | recall@5 |\n|---|--:|--:|--:|--:|");
    sets.iter().try_for_each(|set| score(binary, set))
}

fn score(binary: &Path, set: &Path) -> Result<()> {
    let trial = Trial::new(binary, "elsewhere")?;
    for Note {
        id,
        project,
        text,
        date,
    } in lines(&set.join("notes.jsonl"))?
    {
        // The title says nothing, so that only the text can be found.
        let header = format!(
            "tipo: licao\ntitulo: n0x{id}x\nprojeto: {}\ndata: {}",
            json!(project),
            date.as_deref().unwrap_or("2026-01-01T12:00:00")
        );
        trial.write(
            &format!("set/{id}.md"),
            &format!("---\n{header}\n---\n\n{text}\n"),
        )?;
    }
    trial.run(&["reindex"], "")?;
    let (mut client, queries, mut sums) = (
        trial.mcp(),
        lines::<Query>(&set.join("queries.jsonl"))?,
        [0.0; 3],
    );
    for Query {
        project,
        query,
        relevant,
    } in &queries
    {
        let ids = Client::ids(&client.call(
            "memoria_procurar",
            json!({ "texto": query, "projeto": project, "limite": DEPTH }),
        ));
        let is_relevant = |id: &&String| {
            relevant
                .iter()
                .any(|relevant| **id == format!("set/{relevant}.md"))
        };
        let found = ids.iter().filter(is_relevant).count();
        let scores = [
            f64::from(ids.first().is_some_and(|id| is_relevant(&id))),
            f64::from(found > 0),
            found as f64 / relevant.len() as f64,
        ];
        sums.iter_mut()
            .zip(scores)
            .for_each(|(sum, score)| *sum += score);
    }
    let figures = sums
        .map(|sum| format!("{:.1}", 100.0 * sum / queries.len() as f64))
        .join(" | ");
    println!(
        "| {} | {} | {figures} |",
        set.file_name().unwrap_or_default().display(),
        queries.len()
    );
    Ok(())
}

fn lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    serde_json::Deserializer::from_str(&text)
        .into_iter()
        .collect::<Result<_, _>>()
        .with_context(|| path.display().to_string())
}
