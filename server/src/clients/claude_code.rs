//! Claude Code's JSON for an event, and for the answer to one.

use std::path::PathBuf;
use std::time::Duration;

use memoria_core::hooks::{Action, Command, Event, EventKind, FileEdit, Reply, Verdict};
use memoria_format::inert::is_framing_tag;
use memoria_format::text_file::TextFile;
use memoria_format::triggers::Shell;
use memoria_store::Settings;
use serde::Deserialize;
use serde_json::{Value, json};

/// The client's name in the activity log.
pub const NAME: &str = "claude-code";

pub const START: &str = "SessionStart";
pub const SUBAGENT_START: &str = "SubagentStart";
pub const PROMPT: &str = "UserPromptSubmit";
pub const BEFORE_TOOL: &str = "PreToolUse";
pub const AFTER_TOOL: &str = "PostToolUse";
pub const AFTER_FAILURE: &str = "PostToolUseFailure";

pub const TOOLS_THAT_ACT: &str = "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit";
/// The events to register, each with the tools that it is for.
pub const HOOK_EVENTS: [(&str, Option<&str>); 6] = [
    (START, None),
    (PROMPT, None),
    (
        BEFORE_TOOL,
        Some("Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit|Read"),
    ),
    (AFTER_TOOL, Some(TOOLS_THAT_ACT)),
    (AFTER_FAILURE, Some(TOOLS_THAT_ACT)),
    (SUBAGENT_START, None),
];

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
    #[serde(default)]
    tool_response: Value,
    error: Option<String>,
    is_interrupt: Option<bool>,
}

#[derive(Deserialize)]
struct ToolInput {
    command: Option<String>,
    file_path: Option<PathBuf>,
    notebook_path: Option<PathBuf>,
    /// The whole new file, for `Write`.
    content: Option<String>,
    #[serde(flatten)]
    edit: Replacement,
    #[serde(default)]
    edits: Vec<Replacement>,
}

#[derive(Deserialize)]
struct Replacement {
    #[serde(default)]
    old_string: String,
    #[serde(default, alias = "new_source")]
    new_string: String,
}

impl Input {
    /// The error says only where the JSON is wrong, since serde's own would quote a prompt.
    pub fn parse(bytes: &[u8]) -> anyhow::Result<Self> {
        serde_json::from_str(TextFile::decode(bytes).text()).map_err(|cause| {
            anyhow::anyhow!(
                "the event is not valid at line {}, column {}",
                cause.line(),
                cause.column()
            )
        })
    }

    /// `None` for an event that calls for nothing.
    pub fn into_event(mut self, patience: Duration) -> Option<Event> {
        let action = self.action();
        let (name, kind) = match self.hook_event_name.as_str() {
            START => {
                let cause = self.source.unwrap_or_default();
                let is_context_lost = ["compact", "clear"].contains(&cause.as_str());
                (
                    START,
                    EventKind::Start {
                        cause,
                        is_context_lost,
                        patience,
                    },
                )
            }
            SUBAGENT_START => (SUBAGENT_START, EventKind::SubagentStart),
            PROMPT => (
                PROMPT,
                EventKind::Prompt(self.prompt.filter(|prompt| is_typed(prompt))?),
            ),
            BEFORE_TOOL => (BEFORE_TOOL, EventKind::Before(action?)),
            AFTER_TOOL => {
                let streams = ["stdout", "stderr"]
                    .map(|key| self.tool_response[key].as_str().unwrap_or_default());
                let output = self
                    .tool_response
                    .as_str()
                    .map_or_else(|| streams.join("\n"), str::to_owned);
                let output = if matches!(action, Some(Action::Run(_))) {
                    output
                } else {
                    String::new()
                };
                (
                    AFTER_TOOL,
                    EventKind::After {
                        action: Some(action?),
                        output,
                        has_failed: false,
                    },
                )
            }
            AFTER_FAILURE if self.is_interrupt != Some(true) => {
                let output = without_exit_code(&self.error?).to_owned();
                (
                    AFTER_FAILURE,
                    EventKind::After {
                        action,
                        output,
                        has_failed: true,
                    },
                )
            }
            _ => return None,
        };
        let (conversation, agent) = (
            Some(self.session_id.unwrap_or_default()),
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
        let (input, folder) = (
            self.tool_input.take()?,
            self.cwd.clone().unwrap_or_default(),
        );
        let path = input
            .file_path
            .or(input.notebook_path)
            .map(|path| folder.join(path));
        Some(match self.tool_name.as_deref()? {
            "Bash" => Action::Run(Command {
                line: input.command?,
                shell: Shell::Posix,
                folder,
            }),
            "PowerShell" => Action::Run(Command {
                line: input.command?,
                shell: Shell::PowerShell,
                folder,
            }),
            "Read" => Action::Read(path?),
            "Write" => Action::Edit(vec![FileEdit {
                path: path?,
                old: None,
                new: input.content.unwrap_or_default(),
            }]),
            "Edit" | "MultiEdit" | "NotebookEdit" => {
                let all = || input.edits.iter().chain([&input.edit]);
                let joined =
                    |text: fn(&Replacement) -> &str| all().map(text).collect::<Vec<_>>().join("\n");
                Action::Edit(vec![FileEdit {
                    path: path?,
                    old: Some(joined(|edit| &edit.old_string)),
                    new: joined(|edit| &edit.new_string),
                }])
            }
            _ => return None,
        })
    }
}

/// The client also submits prompts of its own, such as `<task-notification>…`.
fn is_typed(prompt: &str) -> bool {
    !prompt
        .trim_start()
        .strip_prefix('<')
        .is_some_and(is_framing_tag)
}

/// Drops the `Exit code N` line. Every failed command starts with it, so it would match any note
/// that quotes one.
fn without_exit_code(error: &str) -> &str {
    error.strip_prefix("Exit code ").map_or(error, |rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit())
    })
}

/// `notice` is shown to the user, and not to the model.
pub fn output(event_name: &str, Reply { text, verdict, .. }: &Reply, notice: &str) -> Value {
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
        answer["hookSpecificOutput"]["hookEventName"] = event_name.into();
    }
    if !notice.is_empty() {
        answer["systemMessage"] = notice.into();
    }
    answer
}
