//! From a client's JSON to the core's event, and from the core's reply to the client's JSON.

use std::path::PathBuf;
use std::time::Duration;

use memoria_core::hooks::{Action, Event, EventKind, Reply, Verdict};
use memoria_format::inert::is_framing_tag;
use memoria_format::text_file::TextFile;
use memoria_store::Settings;
use serde_json::{Value, json};

use super::tool_call::{ToolCall, text};

// The moments of a conversation, as the switches in `config.json` and the activity log call them.
pub const START: &str = "SessionStart";
pub const SUBAGENT_START: &str = "SubagentStart";
pub const PROMPT: &str = "UserPromptSubmit";
pub const BEFORE_TOOL: &str = "PreToolUse";
pub const AFTER_TOOL: &str = "PostToolUse";
pub const AFTER_FAILURE: &str = "PostToolUseFailure";

/// Follows the rule that asks for confirmation, where the client cannot put the question.
const CANNOT_ASK: &str = "The user must confirm this, and this client cannot ask them. Nothing was run or changed, and a repeat is refused too. Tell the user about the rule, and leave the action to them.";

pub struct Dialect {
    pub events: &'static [HookEvent],
    /// Whether an event that came through another client's hook is this client's.
    pub is_sender: fn(&Payload, &Settings) -> bool,
    /// Puts the fields that the client names or fills in its own way into the common form.
    pub normalise: fn(&mut Payload, &Settings),
    pub action: fn(&ToolCall) -> Option<Action>,
    /// What a tool call came to. `None` if nothing can be said after it.
    pub outcome: fn(&Payload) -> Option<Outcome>,
    /// The answer to the event of that name, with a line for the user that may be empty.
    pub answer: fn(&str, &Reply, &str) -> Value,
    pub can_ask: bool,
    /// Whether the model hears what is said before a tool call that goes ahead.
    pub hears_before: bool,
}

pub struct HookEvent {
    /// The client's name for it.
    pub name: &'static str,
    pub moment: &'static str,
    /// The tools that it is for.
    pub matcher: Option<&'static str>,
}

impl HookEvent {
    pub const fn at(moment: &'static str) -> Self {
        Self {
            name: moment,
            moment,
            matcher: None,
        }
    }

    pub const fn called(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const fn of(self, tools: &'static str) -> Self {
        Self {
            matcher: Some(tools),
            ..self
        }
    }
}

#[derive(Default)]
pub struct Outcome {
    pub output: String,
    pub has_failed: bool,
}

/// An event's JSON. Its common form has Claude Code's names, and `project` for the project's folder
/// where that is not `cwd`.
pub struct Payload(pub(super) Value);

impl Payload {
    /// The error says only where the JSON is wrong, since serde's own would quote a prompt.
    pub fn parse(bytes: &[u8]) -> anyhow::Result<Self> {
        match serde_json::from_str(TextFile::decode(bytes).text()) {
            Ok(fields) => Ok(Self(Value::Object(fields))),
            Err(cause) => anyhow::bail!(
                "the event is not valid at line {}, column {}",
                cause.line(),
                cause.column()
            ),
        }
    }

    pub fn event_name(&self) -> &str {
        self.text("hook_event_name").unwrap_or_default()
    }

    pub fn transcript(&self) -> Option<PathBuf> {
        self.0["transcript_path"].as_str().map(PathBuf::from)
    }

    pub fn project_folder(&self) -> Option<PathBuf> {
        text(&self.0, &["project", "cwd"]).map(PathBuf::from)
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.0[key].as_str()
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    /// Gives the field `to` the value of `from`, if that is there.
    pub(super) fn copy(&mut self, from: &str, to: &str) {
        if let Some(value) = self.0.get(from).filter(|value| !value.is_null()).cloned() {
            self.0[to] = value;
        }
    }

    pub(super) fn tool_call(&self) -> ToolCall<'_> {
        ToolCall {
            tool: self.text("tool_name").unwrap_or_default(),
            input: &self.0["tool_input"],
            folder: self.text("cwd").unwrap_or_default().into(),
        }
    }
}

impl Dialect {
    /// `None` for an event that calls for nothing.
    pub fn event(&self, payload: &Payload, patience: Duration) -> Option<Event> {
        let name = payload.event_name();
        let mut moment = self.events.iter().find(|it| it.name == name)?.moment;
        let action = (self.action)(&payload.tool_call());
        let owned = |key| payload.text(key).map(str::to_owned);
        let kind = match moment {
            START => {
                let cause = owned("source").unwrap_or_default();
                let is_context_lost = ["compact", "clear"].contains(&cause.as_str());
                EventKind::Start {
                    cause,
                    is_context_lost,
                    patience,
                }
            }
            SUBAGENT_START => EventKind::SubagentStart,
            PROMPT => EventKind::Prompt(owned("prompt").filter(|prompt| is_typed(prompt))?),
            BEFORE_TOOL => EventKind::Before(action?),
            _ if payload.0["is_interrupt"] == true => return None,
            _ => {
                let Outcome {
                    mut output,
                    has_failed,
                } = (self.outcome)(payload)?;
                if has_failed {
                    moment = AFTER_FAILURE;
                } else if !matches!(action.as_ref()?, Action::Run(_)) {
                    // A file's text is no error, whatever it says.
                    output.clear();
                }
                EventKind::After {
                    action,
                    output,
                    has_failed,
                }
            }
        };
        Some(Event {
            name: moment,
            conversation: Some(owned("session_id").unwrap_or_default()),
            agent: owned("agent_id").unwrap_or_default(),
            tool_call: owned("tool_use_id"),
            hears_before: self.hears_before,
            kind,
        })
    }

    /// The reply as this client can act on it: a question that it cannot put becomes a denial.
    pub fn adapt(&self, mut reply: Reply) -> Reply {
        if reply.verdict == Some(Verdict::Ask) && !self.can_ask {
            reply.verdict = Some(Verdict::Deny);
            reply.text = format!("{}\n{CANNOT_ASK}", reply.text);
        }
        reply
    }
}

/// A client also submits prompts of its own, such as `<task-notification>…`.
fn is_typed(prompt: &str) -> bool {
    !prompt
        .trim_start()
        .strip_prefix('<')
        .is_some_and(is_framing_tag)
}

/// Claude Code's form of an answer, which several other clients share.
pub(super) fn nested_answer(
    event: &str,
    Reply { text, verdict, .. }: &Reply,
    notice: &str,
) -> Value {
    let mut answer = json!({});
    if !text.is_empty() {
        answer["hookSpecificOutput"] = match verdict {
            None => json!({ "additionalContext": text }),
            Some(Verdict::Deny) => {
                json!({ "permissionDecision": "deny", "permissionDecisionReason": text })
            }
            // Only the user reads the reason for a question.
            Some(Verdict::Ask) => {
                json!({ "permissionDecision": "ask", "permissionDecisionReason": text, "additionalContext": text })
            }
        };
        answer["hookSpecificOutput"]["hookEventName"] = event.into();
    }
    if !notice.is_empty() {
        answer["systemMessage"] = notice.into();
    }
    answer
}
