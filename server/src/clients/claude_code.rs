//! Claude Code's JSON for an event, and for the answer to one.

use std::path::PathBuf;
use std::time::Duration;

use memoria_core::hooks::{Action, Event, EventKind, Reply, Verdict};
use memoria_format::text_file::TextFile;
use memoria_format::triggers::Shell;
use memoria_store::Settings;
use serde::Deserialize;
use serde_json::{Value, json};

/// The client's name in the activity log.
pub const NAME: &str = "claude-code";

/// The folder that Claude Code was started in, if it started this process.
pub fn project_folder(settings: &Settings) -> Option<PathBuf> {
    settings.path_variable("CLAUDE_PROJECT_DIR")
}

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
    /// Parses an event. The error says only where the JSON is wrong, since serde's own would quote
    /// a prompt.
    pub fn parse(bytes: &[u8]) -> anyhow::Result<Self> {
        serde_json::from_str(TextFile::decode(bytes).text()).map_err(|cause| {
            anyhow::anyhow!(
                "the event is not valid at line {}, column {}",
                cause.line(),
                cause.column()
            )
        })
    }

    /// Converts to the core's event, or to `None` if the event calls for nothing.
    pub fn into_event(mut self, patience: Duration) -> Option<Event> {
        let action = self.action();
        let (name, kind) = match self.hook_event_name.as_str() {
            "SessionStart" => {
                let cause = self.source.unwrap_or_default();
                let is_context_lost = ["compact", "clear"].contains(&cause.as_str());
                (
                    "SessionStart",
                    EventKind::Start {
                        cause,
                        is_context_lost,
                        patience,
                    },
                )
            }
            "UserPromptSubmit" => ("UserPromptSubmit", EventKind::Prompt(self.prompt?)),
            "PreToolUse" => ("PreToolUse", EventKind::Before(action?)),
            "PostToolUse" => ("PostToolUse", EventKind::Succeeded(action?)),
            "PostToolUseFailure" if self.is_interrupt != Some(true) => (
                "PostToolUseFailure",
                EventKind::Failed {
                    action,
                    error: without_exit_code(&self.error?).to_owned(),
                },
            ),
            _ => return None,
        };
        let (conversation, agent) = (
            self.session_id.unwrap_or_default(),
            self.agent_id.unwrap_or_default(),
        );
        Some(Event {
            name,
            conversation,
            agent,
            tool_call: self.tool_use_id,
            kind,
        })
    }

    fn action(&mut self) -> Option<Action> {
        let input = self.tool_input.take()?;
        Some(match self.tool_name.as_deref()? {
            "Bash" => Action::Run(input.command?, Shell::Posix),
            "PowerShell" => Action::Run(input.command?, Shell::PowerShell),
            "Edit" | "MultiEdit" | "Write" | "NotebookEdit" => Action::Edit(
                self.cwd
                    .clone()
                    .unwrap_or_default()
                    .join(input.file_path.or(input.notebook_path)?),
            ),
            _ => return None,
        })
    }
}

/// The error without its "Exit code N" line. Every failed command starts with that line, so it
/// would match any note that quotes one.
fn without_exit_code(error: &str) -> &str {
    error.strip_prefix("Exit code ").map_or(error, |rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit())
    })
}

pub fn output(event_name: &str, Reply { text, verdict, .. }: &Reply) -> Value {
    let mut output = match verdict {
        None => json!({ "additionalContext": text }),
        Some(Verdict::Deny) => {
            json!({ "permissionDecision": "deny", "permissionDecisionReason": text })
        }
        // Only the user reads the reason for a question.
        Some(Verdict::Ask) => {
            json!({ "permissionDecision": "ask", "permissionDecisionReason": text, "additionalContext": text })
        }
    };
    output["hookEventName"] = event_name.into();
    json!({ "hookSpecificOutput": output })
}
