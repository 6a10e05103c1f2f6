//! What Memória says unasked, at each moment of a conversation.

mod conversation;
mod guard;
mod nudge;
mod offer;
mod recall;
mod start;

use std::path::PathBuf;
use std::time::Duration;

use conversation::Conversation;

use crate::document::values::flag;
use crate::rules::Shell;
use crate::scope::Scope;
use crate::{Memory, Result};

pub struct Event {
    pub conversation: String,
    /// Empty for the main one.
    pub agent: String,
    /// The id of the tool call, if the moment is part of one.
    pub tool_call: Option<String>,
    pub moment: Moment,
}

pub enum Moment {
    /// `patience` is how long the briefing may wait for the project's folders to be indexed.
    Start {
        source: String,
        patience: Duration,
    },
    Prompt(String),
    Before(Action),
    Failed {
        action: Option<Action>,
        error: String,
    },
    Succeeded(Action),
}

pub enum Action {
    Run(String, Shell),
    Edit(PathBuf),
}

impl Moment {
    /// Claude Code's name for it, which is also that of its switch and of its rows in the activity log.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Start { .. } => "SessionStart",
            Self::Prompt(_) => "UserPromptSubmit",
            Self::Before(_) => "PreToolUse",
            Self::Failed { .. } => "PostToolUseFailure",
            Self::Succeeded(_) => "PostToolUse",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Speech {
    pub text: String,
    /// The ids of the notes in it.
    pub notes: Vec<String>,
    pub verdict: Option<Verdict>,
}

/// There is none that allows an action, since that would skip the user's own permission prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Deny,
    Ask,
}

/// Nothing counts as said until [`Reaction::commit`], so a hook that runs out of time uses up no note.
#[derive(Default)]
pub struct Reaction {
    speech: Option<Speech>,
    /// What to say if the conversation cannot be recorded.
    unrecorded: Option<Speech>,
    conversation: Option<Conversation>,
}

impl Reaction {
    fn new(speech: Option<Speech>, conversation: Conversation) -> Self {
        Self { speech, unrecorded: None, conversation: Some(conversation) }
    }

    /// What to say now. Only a question is put without being recorded, or a rule would deny the same action for ever.
    pub fn commit(self) -> Option<Speech> {
        if self.conversation.is_none_or(|conversation| conversation.save().is_ok()) {
            self.speech
        } else {
            self.unrecorded
        }
    }
}

impl Memory {
    pub fn react(&self, event: &Event) -> Result<Reaction> {
        if self.settings().variable("MEMORIA_HOOKS").and_then(flag) == Some(false) || !self.settings().home.is_dir() {
            return Ok(Reaction::default());
        }
        let hook = Hook { memory: self, scope: &self.scope(&[])?, event };
        match &event.moment {
            // These two keep the conversation's record for the others, even when they may not speak.
            Moment::Start { source, patience } => hook.start(source, *patience),
            Moment::Failed { action, error } => hook.failed(action.as_ref(), error),
            _ if !hook.is_on() => Ok(Reaction::default()),
            Moment::Prompt(prompt) => hook.prompted(prompt),
            Moment::Before(action) => hook.guard(action),
            Moment::Succeeded(action) => hook.succeeded(action),
        }
    }
}

struct Hook<'a> {
    memory: &'a Memory,
    scope: &'a Scope,
    event: &'a Event,
}

impl Hook<'_> {
    fn is_on(&self) -> bool {
        self.scope.config.hooks.get(self.event.moment.name()) != Some(&false)
    }

    fn conversation(&self) -> Result<Conversation> {
        Conversation::open(&self.memory.settings().home, self.event)
    }

    /// The folders of this project's notes and of the global ones, below the home.
    fn note_folders(&self) -> Vec<String> {
        let projects = self.scope.unasked().projects;
        let names = projects.iter().filter_map(|name| crate::project::ProjectName::new(name).ok());
        names.map(|name| name.as_spelled_in(&self.memory.settings().home).to_string()).collect()
    }
}
