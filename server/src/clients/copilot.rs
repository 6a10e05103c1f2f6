//! GitHub Copilot CLI.

use std::fs;
use std::path::PathBuf;

use memoria_core::hooks::{Action, Reply};
use memoria_format::util::{OrLog, hash};
use memoria_store::Settings;
use serde::Deserialize;
use serde_json::{Value, json};

use super::dialect::{
    AFTER_FAILURE, AFTER_TOOL, BEFORE_TOOL, Dialect, HookEvent, Outcome, PROMPT, Payload, START,
    SUBAGENT_START, nested_answer,
};
use super::files::{Files, HookList, HooksFile, HooksForm, Line, in_home};
use super::tool_call::{SYSTEM_SHELL, ToolCall};
use super::{Client, Hooks};

const TOOLS_THAT_ACT: &str = "Bash|Edit|Write";

pub const CLIENT: Client = Client {
    id: "copilot",
    name: "Copilot CLI",
    mcp_name: "copilot-cli",
    files: Files {
        transport: Some("stdio"),
        entry_defaults: |_| json!({ "tools": ["*"] }),
        reminder: Some("setup-asks-for-tools"),
        // The folder alone says nothing, since VS Code's hooks are in it too.
        ..Files::common(
            "copilot",
            |settings| Some(folder(settings)?.join("config.json")),
            |settings| Some(folder(settings)?.join("mcp-config.json")),
        )
    },
    hooks: Some(Hooks {
        file: HooksFile {
            path: |settings| Some(folder(settings)?.join("hooks").join("memoria.json")),
            form: HooksForm::List(HookList {
                line: Line::ShellThatSucceeds,
                timeout: ("timeoutSec", 5),
                ..HookList::FLAT
            }),
        },
        dialect: Dialect {
            events: &[
                HookEvent::at(START),
                HookEvent::at(PROMPT),
                HookEvent::at(BEFORE_TOOL).of("Bash|Edit|Write|Read"),
                HookEvent::at(AFTER_TOOL).of(TOOLS_THAT_ACT),
                HookEvent::at(AFTER_FAILURE).of(TOOLS_THAT_ACT),
                HookEvent::at(SUBAGENT_START),
            ],
            // The variable alone could be inherited by another client that Copilot started.
            is_sender: |payload, settings| {
                payload.has("timestamp") && settings.variable("COPILOT_PROJECT_DIR").is_some()
            },
            normalise,
            action,
            outcome,
            answer,
            can_ask: true,
            hears_before: true,
        },
        also_run_by: &["vscode"],
    }),
};

fn folder(settings: &Settings) -> Option<PathBuf> {
    settings
        .path_variable("COPILOT_HOME")
        .or_else(|| in_home(settings, ".copilot"))
}

/// A plugin's server starts in the plugin's folder, and is offered no roots. The record of the
/// session has the user's folder.
pub fn conversation_folder(settings: &Settings) -> Option<PathBuf> {
    #[derive(Deserialize)]
    struct Workspace {
        cwd: PathBuf,
    }
    let session = settings.variable("COPILOT_AGENT_SESSION_ID")?;
    let record = folder(settings)?
        .join("session-state")
        .join(session)
        .join("workspace.yaml");
    let text = fs::read_to_string(record).or_log("read Copilot's session")?;
    let workspace: Workspace =
        serde_yaml::from_str(&text).or_log("understand Copilot's session")?;
    Some(workspace.cwd)
}

fn normalise(payload: &mut Payload, _: &Settings) {
    // A subagent's start comes without the event's name, and its later events as a session of its
    // own.
    if payload.has("agentName") && !payload.has("hook_event_name") {
        payload.0["hook_event_name"] = SUBAGENT_START.into();
    }
    payload.copy("sessionId", "session_id");
    payload.copy("parent_agent_id", "session_id");
    // Events have no id, but every hook of one event is given the same time. Before a call none is
    // needed, since the first hook with a verdict is the last to run.
    if payload.has("timestamp") && payload.event_name() != BEFORE_TOOL {
        let event = ["timestamp", "source", "tool_input"].map(|key| payload.0[key].to_string());
        payload.0["tool_use_id"] = hash(event.concat().as_bytes()).to_string().into();
    }
}

fn action(call: &ToolCall) -> Option<Action> {
    match call.tool {
        "Bash" => call.run(SYSTEM_SHELL),
        "Read" => call.read(),
        "Write" | "Edit" => call.edit().or_else(|| call.patch()),
        _ => None,
    }
}

fn outcome(payload: &Payload) -> Option<Outcome> {
    if payload.event_name() == AFTER_FAILURE {
        return Some(Outcome {
            output: payload.text("error")?.to_owned(),
            has_failed: true,
        });
    }
    let text = payload.0["tool_result"]["text_result_for_llm"]
        .as_str()
        .unwrap_or_default();
    // A command's result ends with a line such as `<shellId: 0 completed with exit code 3>`.
    let ended = text.rsplit_once('<').and_then(|(output, last)| {
        let code = last
            .trim_end()
            .strip_suffix('>')?
            .split_once(" with exit code ")?
            .1;
        Some((output, code != "0"))
    });
    let (output, has_failed) = ended
        .filter(|_| payload.text("tool_name") == Some("Bash"))
        .unwrap_or((text, false));
    Some(Outcome {
        output: output.to_owned(),
        has_failed,
    })
}

/// Copilot reads the fields at the top level. VS Code runs the same hooks, and reads them nested.
fn answer(event: &str, reply: &Reply, notice: &str) -> Value {
    let mut answer = nested_answer(event, reply, notice);
    let fields = answer["hookSpecificOutput"].as_object().cloned();
    for (key, value) in fields
        .into_iter()
        .flatten()
        .filter(|(key, _)| key != "hookEventName")
    {
        answer[key] = value;
    }
    answer
}
