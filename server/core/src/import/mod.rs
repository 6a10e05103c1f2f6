//! Bringing in what other tools have saved. Each tool has a module that reads its store into
//! [`Record`]s, and `save` turns those into notes.

mod claude_mem;
mod engram;
mod find;
mod memory_server;
mod record;
mod rules;
mod save;
mod tables;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use find::{Found, find};
use memoria_format::project_name::ProjectName;
use memoria_shared::messages::Message;
use memoria_store::{Error, Result};
use record::Reading;
pub use save::index;

use crate::Memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    ClaudeMem,
    Engram,
    MemoryServer,
    ClaudeRules,
    CursorRules,
}

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeMem => "claude-mem",
            Self::Engram => "engram",
            Self::MemoryServer => "server-memory",
            Self::ClaudeRules => "claude-rules",
            Self::CursorRules => "cursor-rules",
        }
    }

    /// The tag of every note that came from the tool.
    pub fn tag(self) -> String {
        format!("from-{}", self.name())
    }
}

/// A tool's file or folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Store {
    pub tool: Tool,
    pub path: PathBuf,
}

pub struct Options<'a> {
    pub is_dry_run: bool,
    /// The project of the records that name none.
    pub project: Option<&'a str>,
    /// Called with the number of records done, and the number of all.
    pub progress: &'a dyn Fn(usize, usize),
}

#[derive(Default)]
pub struct Report {
    /// How many notes each project gets.
    pub added: BTreeMap<String, usize>,
    pub already_there: usize,
    pub secrets: usize,
    /// What was left out, each with the reason.
    pub skipped: Vec<(String, Message)>,
}

/// Imports one store, which is only read.
pub fn import(memory: &Memory, store: &Store, options: &Options) -> Result<Report> {
    let scope = memory.scope()?;
    let fallback = options.project.map(ProjectName::new).transpose()?;
    let reading: Reading = match store.tool {
        Tool::ClaudeMem => claude_mem::read(&store.path)?,
        Tool::Engram => engram::read(&store.path)?,
        Tool::MemoryServer => memory_server::read(&store.path)?,
        Tool::ClaudeRules | Tool::CursorRules => rules::read(store, memory.settings(), &scope)?,
    };
    save::save(memory, &scope, store.tool, reading, fallback, options)
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    let message = Message::new("import-unreadable").with("path", path.display());
    Error::Refused(message.with("cause", cause))
}
