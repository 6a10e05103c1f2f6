//! VS Code's own agent, as its documentation and source describe it.

use std::path::PathBuf;

use memoria_core::hooks::{Action, FileEdit, Reply};
use memoria_store::Settings;
use serde_json::Value;

use super::dialect::{
    AFTER_TOOL, BEFORE_TOOL, Dialect, HookEvent, Outcome, PROMPT, Payload, START, SUBAGENT_START,
    nested_answer,
};
use super::files::{Files, HookList, HooksFile, HooksForm, Line, app_data, in_home};
use super::tool_call::{SYSTEM_SHELL, ToolCall, output};
use super::{Client, Hooks};

pub const CLIENT: Client = Client {
    id: "vscode",
    name: "VS Code",
    mcp_name: "Visual Studio Code",
    files: Files {
        servers_key: "servers",
        transport: Some("stdio"),
        reminder: Some("setup-asks-for-tools"),
        ..Files::common("code", folder, |it| Some(folder(it)?.join("mcp.json")))
    },
    hooks: Some(Hooks {
        // Copilot CLI reads this folder too.
        file: HooksFile {
            path: |it| {
                Some(
                    in_home(it, ".copilot")?
                        .join("hooks")
                        .join("memoria-vscode.json"),
                )
            },
            form: HooksForm::List(HookList {
                line: Line::ShellThatSucceeds,
                ..HookList::FLAT
            }),
        },
        dialect: Dialect {
            // It ignores matchers.
            events: &[
                HookEvent::at(START),
                HookEvent::at(PROMPT),
                HookEvent::at(BEFORE_TOOL),
                HookEvent::at(AFTER_TOOL),
                HookEvent::at(SUBAGENT_START),
            ],
            // Its other events, and their answers, are like Claude Code's.
            is_sender: |payload, _| {
                payload.has("hookEventName") || action(&payload.tool_call()).is_some()
            },
            normalise,
            action,
            outcome: |payload| {
                Some(Outcome {
                    output: output(&payload.0["tool_response"]),
                    has_failed: false,
                })
            },
            answer,
            can_ask: true,
            hears_before: true,
        },
        also_run_by: &["copilot"],
    }),
};

fn folder(settings: &Settings) -> Option<PathBuf> {
    Some(app_data(settings)?.join("Code").join("User"))
}

fn normalise(payload: &mut Payload, _: &Settings) {
    payload.copy("hookEventName", "hook_event_name");
    payload.copy("sessionId", "session_id");
}

fn action(call: &ToolCall) -> Option<Action> {
    match call.tool {
        "run_in_terminal" | "runTerminalCommand" => call.run(SYSTEM_SHELL),
        "read_file" => call.read(),
        "create_file"
        | "replace_string_in_file"
        | "multi_replace_string_in_file"
        | "insert_edit_into_file"
        | "edit_notebook_file" => call.edit(),
        "apply_patch" => call.patch(),
        "editFiles" => {
            let files = call.input["files"]
                .as_array()?
                .iter()
                .filter_map(Value::as_str);
            let edit = |file| FileEdit {
                path: call.folder.join(file),
                old: Some(String::new()),
                new: String::new(),
            };
            Some(Action::Edit(files.map(edit).collect()))
        }
        _ => None,
    }
}

/// The reason for a denial is shown to the user, so the model gets it as context.
fn answer(event: &str, reply: &Reply, notice: &str) -> Value {
    let mut answer = nested_answer(event, reply, notice);
    if reply.verdict.is_some() {
        answer["hookSpecificOutput"]["additionalContext"] = reply.text.as_str().into();
    }
    answer
}
