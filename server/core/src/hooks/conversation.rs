//! The record of what has been said in one conversation. It holds hashes and times only, never a
//! prompt or a command.

use std::collections::{BTreeMap, BTreeSet};

use memoria_format::util::{OrLog, hash};
use memoria_shared::messages::Message;
use memoria_store::{Result, Settings};
use serde::{Deserialize, Serialize};

use super::Event;
use super::record_file::{Places, RecordFile};
use super::save_hints::SaveHints;

/// How many tool calls are remembered: far more than can be under way at once.
const REMEMBERED_CALLS: usize = 64;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// Each agent's context, by agent name. The main agent has the empty name.
    agents: BTreeMap<String, AgentContext>,
    calls: Vec<i64>,
    /// The faults that the user has been told of.
    told: BTreeSet<i64>,
    /// The cause and time of a start after which nothing has been said yet.
    pub fresh_start: Option<(String, i64)>,
    pub save_hints: SaveHints,
}

/// What is in one agent's context, until that is compacted.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct AgentContext {
    offered: BTreeSet<i64>,
    /// Each rule that held a call, with that call.
    held: BTreeSet<(i64, i64)>,
    /// The rules whose held call was repeated.
    quiet: BTreeSet<i64>,
}

/// A conversation's record. It is opened when it is first needed, since most events need none.
pub(super) struct Conversation {
    /// `None` for a trial.
    places: Option<Places>,
    agent: String,
    open: Option<Open>,
}

struct Open {
    state: State,
    stored: State,
    file: Option<RecordFile>,
}

impl Conversation {
    pub fn new(settings: &Settings, event: &Event) -> Self {
        let places = event
            .conversation
            .as_ref()
            .map(|id| Places::new(settings, id));
        Self {
            places,
            agent: event.agent.clone(),
            open: None,
        }
    }

    /// A record that cannot be read counts as empty.
    pub fn state(&mut self) -> &mut State {
        let open = self.open.get_or_insert_with(|| {
            let mut file = self
                .places
                .as_ref()
                .and_then(|places| places.open().or_log("open any record of the conversation"));
            let bytes = file
                .as_mut()
                .and_then(|file| file.read().or_log("read the conversation's record"));
            let state: State =
                serde_json::from_slice(&bytes.unwrap_or_default()).unwrap_or_default();
            Open {
                stored: state.clone(),
                state,
                file,
            }
        });
        &mut open.state
    }

    /// Whether no other hook has dealt with this step of this tool call.
    pub fn is_first_to_handle(&mut self, event: &Event) -> bool {
        let Some(call) = &event.tool_call else {
            return true;
        };
        let (key, calls) = (
            hash(format!("{} {call}", event.name).as_bytes()),
            &mut self.state().calls,
        );
        if calls.contains(&key) {
            return false;
        }
        calls.drain(..calls.len().saturating_sub(REMEMBERED_CALLS));
        calls.push(key);
        true
    }

    pub fn was_offered(&mut self, key: &str) -> bool {
        let agent = self.agent.clone();
        self.state()
            .agents
            .get(&agent)
            .is_some_and(|context| context.offered.contains(&hash(key.as_bytes())))
    }

    /// Returns whether this is the first time.
    pub fn mark_offered(&mut self, key: &str) -> bool {
        self.context().offered.insert(hash(key.as_bytes()))
    }

    /// Whether a rule holds this call. It holds each new call, until one that it held is repeated.
    pub fn holds(&mut self, rule: &str, call: &str) -> bool {
        let (rule, context) = (hash(rule.as_bytes()), self.context());
        if !context.quiet.contains(&rule) && !context.held.insert((rule, hash(call.as_bytes()))) {
            context.quiet.insert(rule);
        }
        !context.quiet.contains(&rule)
    }

    /// The notice, unless the user has had it in this conversation.
    pub fn tell_once(&mut self, notice: Message) -> Option<Message> {
        self.state()
            .told
            .insert(hash(format!("{notice:?}").as_bytes()))
            .then_some(notice)
    }

    pub fn forget_what_was_said(&mut self) {
        let agent = self.agent.clone();
        self.state().agents.remove(&agent);
    }

    pub fn drop_old_records(&self) {
        self.places.iter().for_each(Places::drop_old);
    }

    pub fn save(self) -> Result<()> {
        let (
            Some(places),
            Some(Open {
                state,
                stored,
                file,
            }),
        ) = (self.places, self.open)
        else {
            return Ok(());
        };
        if state == stored {
            return Ok(());
        }
        let bytes = serde_json::to_vec(&state).unwrap_or_default();
        match file.and_then(|mut file| file.write(&bytes).or_log("write the conversation's record"))
        {
            Some(()) => Ok(()),
            None => places.open_spare()?.write(&bytes),
        }
    }

    fn context(&mut self) -> &mut AgentContext {
        let (agent, state) = (self.agent.clone(), self.state());
        state.fresh_start = None;
        state.agents.entry(agent).or_default()
    }
}
