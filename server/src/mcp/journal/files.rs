//! The tools for any file of the journal.

use memoria_core::Memory;
use memoria_core::journal::{Journal, Listed, Stored};
use memoria_format::redact::redact;
use memoria_store::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::done;
use crate::mcp::present::page;
use crate::mcp::tool::{Effect, Reply, Tool};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "list_memory_files",
            Effect::Reads,
            "List a folder of the journal.",
            list,
        ),
        Tool::new(
            "read_memory_file",
            Effect::Reads,
            "Read a file of the journal by its relative path.",
            read,
        ),
        Tool::new(
            "write_memory_file",
            Effect::Changes,
            "Create or replace a file of the journal.",
            write,
        ),
        Tool::new(
            "append_memory_file",
            Effect::Changes,
            "Append to a file of the journal, adding no newline.",
            append,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct ListArguments {
    #[serde(default)]
    subdir: String,
    page: Option<usize>,
}

fn list(memory: &Memory, arguments: ListArguments) -> Result<Reply> {
    let line = |listed: Listed| match listed {
        Listed::Folder {
            name,
            markdown_files,
        } => format!("{}/ ({markdown_files} Markdown files)", redact(&name)),
        Listed::File {
            name,
            bytes,
            modified,
        } => {
            format!(
                "{} ({bytes} bytes, {})",
                redact(&name),
                modified.strftime("%F %H:%M")
            )
        }
    };
    let lines: Vec<String> = Journal::open(memory)?
        .list(&arguments.subdir)?
        .into_iter()
        .map(line)
        .collect();
    Ok(if lines.is_empty() {
        "It has no files yet.".to_owned()
    } else {
        page(&lines.join("\n"), arguments.page.unwrap_or(1))
    }
    .into())
}

#[derive(Deserialize, JsonSchema)]
struct ReadArguments {
    path: String,
    page: Option<usize>,
}

fn read(memory: &Memory, arguments: ReadArguments) -> Result<Reply> {
    Ok(page(
        &Journal::open(memory)?.read_file(&arguments.path)?,
        arguments.page.unwrap_or(1),
    )
    .into())
}

#[derive(Deserialize, JsonSchema)]
struct WriteArguments {
    path: String,
    content: String,
}

fn write(memory: &Memory, arguments: WriteArguments) -> Result<Reply> {
    Ok(stored(
        &Journal::open(memory)?.write_file(&arguments.path, &arguments.content)?,
    ))
}

#[derive(Deserialize, JsonSchema)]
struct AppendArguments {
    path: String,
    content: String,
    #[serde(default)]
    truncate_first: bool,
}

fn append(
    memory: &Memory,
    AppendArguments {
        path,
        content,
        truncate_first,
    }: AppendArguments,
) -> Result<Reply> {
    let journal = Journal::open(memory)?;
    Ok(stored(&if truncate_first {
        journal.write_file(&path, &content)
    } else {
        journal.append_file(&path, &content)
    }?))
}

fn stored(
    Stored {
        written,
        bytes,
        sha256,
    }: &Stored,
) -> Reply {
    done(
        &format!("{} now has {bytes} bytes, SHA-256 {sha256}", written.path),
        written,
    )
}
