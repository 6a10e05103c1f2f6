//! Claude Code's JSON for an event, and for the answer to one.

use std::path::PathBuf;
use std::time::Duration;

use memoria_core::files::TextFile;
use memoria_core::hooks::{Action, Event, Moment, Speech, Verdict};
use memoria_core::rules::Shell;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Input {
    hook_event_name: String,
    session_id: Option<String>,
    agent_id: Option<String>,
    pub cwd: Option<PathBuf>,
    source: Option<String>,
    prompt: Option<String>,
    tool_name: Option<String>,
    tool_use_id: Option<String>,
    tool_input: Option<ToolInput>,
    error: Option<String>,
    is_interrupt: Option<bool>,
}

#[derive(Deserialize)]
struct ToolInput {
    command: Option<String>,
    file_path: Option<PathBuf>,
    notebook_path: Option<PathBuf>,
}

impl Input {
    pub fn parse(bytes: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_str(TextFile::decode(bytes).text())
    }

    /// `None` for one that calls for nothing.
    pub fn into_event(mut self, patience: Duration) -> Option<Event> {
        let action = self.action();
        let moment = match self.hook_event_name.as_str() {
            "SessionStart" => Moment::Start { source: self.source.unwrap_or_default(), patience },
            "UserPromptSubmit" => Moment::Prompt(self.prompt?),
            "PreToolUse" => Moment::Before(action?),
            "PostToolUse" => Moment::Succeeded(action?),
            "PostToolUseFailure" if self.is_interrupt != Some(true) => {
                Moment::Failed { action, error: without_exit_code(&self.error?).to_owned() }
            }
            _ => return None,
        };
        let (conversation, agent) = (self.session_id.unwrap_or_default(), self.agent_id.unwrap_or_default());
        Some(Event { conversation, agent, tool_call: self.tool_use_id, moment })
    }

    fn action(&mut self) -> Option<Action> {
        let input = self.tool_input.take()?;
        Some(match self.tool_name.as_deref()? {
            "Bash" => Action::Run(input.command?, Shell::Posix),
            "PowerShell" => Action::Run(input.command?, Shell::PowerShell),
            "Edit" | "MultiEdit" | "Write" | "NotebookEdit" => {
                Action::Edit(self.cwd.clone().unwrap_or_default().join(input.file_path.or(input.notebook_path)?))
            }
            _ => return None,
        })
    }
}

/// Every failed command starts with that line, so it would match any note that quotes one.
fn without_exit_code(error: &str) -> &str {
    error.strip_prefix("Exit code ").map_or(error, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()))
}

pub fn output(event_name: &str, Speech { text, verdict, .. }: &Speech) -> Value {
    let mut output = match verdict {
        None => json!({ "additionalContext": text }),
        Some(Verdict::Deny) => json!({ "permissionDecision": "deny", "permissionDecisionReason": text }),
        // Only the user reads the reason for a question.
        Some(Verdict::Ask) => {
            json!({ "permissionDecision": "ask", "permissionDecisionReason": text, "additionalContext": text })
        }
    };
    output["hookEventName"] = event_name.into();
    json!({ "hookSpecificOutput": output })
}
