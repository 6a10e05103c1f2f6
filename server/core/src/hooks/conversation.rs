//! The record of what has been said in one conversation. It holds hashes and times only, never a
//! prompt or a command.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::time::Duration;

use memoria_format::util::{OrLog, hash};
use memoria_store::files::lock;
use memoria_store::{Error, Result, Settings};
use serde::{Deserialize, Serialize};

use super::Event;

const FOLDER: &str = "conversations";
const KEPT_FOR: Duration = Duration::from_secs(30 * 86_400);
/// How many tool calls are remembered: far more than can be under way at once.
const REMEMBERED_CALLS: usize = 64;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// Each agent's context, by agent name. The main agent has the empty name.
    agents: BTreeMap<String, AgentContext>,
    calls: Vec<i64>,
    /// The cause and time of a start after which nothing has been said yet.
    pub fresh_start: Option<(String, i64)>,
    pub save_hints: super::save_hints::SaveHints,
}

/// What is in one agent's context, until that is compacted.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct AgentContext {
    offered: BTreeSet<i64>,
    denied: BTreeSet<i64>,
}

/// A conversation's open record. It holds the lock, so when two hooks run for one event, the second
/// sees all that the first did.
pub(super) struct Conversation {
    pub state: State,
    stored: State,
    agent: String,
    path: PathBuf,
    file: File,
}

impl Conversation {
    pub fn open(settings: &Settings, event: &Event) -> Result<Self> {
        let folder = folder(settings);
        let path = folder.join(format!("{:016x}.json", hash(event.conversation.as_bytes())));
        // The folder's parents are not created, because a hook must not create the home.
        let mut file = lock(&path).or_else(|_| {
            fs::create_dir(&folder).or_log("make the conversations' folder");
            lock(&path)
        })?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(Error::io(&path))?;
        let state: State = serde_json::from_slice(&bytes).unwrap_or_default();
        Ok(Self {
            stored: state.clone(),
            state,
            agent: event.agent.clone(),
            path,
            file,
        })
    }

    /// Whether no other hook has dealt with this step of this tool call.
    pub(crate) fn is_first_to_handle(&mut self, event: &Event) -> bool {
        let Some(call) = &event.tool_call else {
            return true;
        };
        let (key, calls) = (
            hash(format!("{} {call}", event.name).as_bytes()),
            &mut self.state.calls,
        );
        if calls.contains(&key) {
            return false;
        }
        calls.drain(..calls.len().saturating_sub(REMEMBERED_CALLS));
        calls.push(key);
        true
    }

    pub(crate) fn was_offered(&self, id: &str) -> bool {
        self.state
            .agents
            .get(&self.agent)
            .is_some_and(|heard| heard.offered.contains(&hash(id.as_bytes())))
    }

    pub(crate) fn mark_offered(&mut self, id: &str) {
        self.heard().offered.insert(hash(id.as_bytes()));
    }

    /// Whether this is the first time that the rule stops an action.
    pub(crate) fn mark_denied(&mut self, id: &str) -> bool {
        self.heard().denied.insert(hash(id.as_bytes()))
    }

    pub(crate) fn forget_what_was_said(&mut self) {
        self.state.agents.remove(&self.agent);
    }

    pub fn save(mut self) -> Result<()> {
        if self.state == self.stored {
            return Ok(());
        }
        let bytes = serde_json::to_vec(&self.state).unwrap_or_default();
        // The file is rewritten in place, since the lock is on the file itself. At worst, a crash
        // makes a note be offered again.
        let written = self
            .file
            .rewind()
            .and_then(|()| self.file.write_all(&bytes));
        written
            .and_then(|()| self.file.set_len(bytes.len() as u64))
            .map_err(Error::io(&self.path))
    }

    fn heard(&mut self) -> &mut AgentContext {
        self.state.fresh_start = None;
        self.state.agents.entry(self.agent.clone()).or_default()
    }
}

pub(super) fn drop_old(settings: &Settings) {
    for file in fs::read_dir(folder(settings))
        .into_iter()
        .flatten()
        .flatten()
    {
        let age = file
            .metadata()
            .ok()
            .and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
        if age.is_some_and(|age| age > KEPT_FOR) {
            fs::remove_file(file.path()).or_log("drop an old conversation");
        }
    }
}

fn folder(settings: &Settings) -> PathBuf {
    settings.cache_folder().join(FOLDER)
}
