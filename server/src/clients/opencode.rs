//! OpenCode. It has plugins in place of command hooks, so `opencode.js` passes its events on.

use std::fs;
use std::path::PathBuf;

use memoria_core::hooks::Action;
use memoria_store::Settings;
use serde_json::json;

use super::dialect::{AFTER_TOOL, BEFORE_TOOL, Dialect, HookEvent, Outcome, PROMPT, START};
use super::files::{Files, HooksFile, HooksForm, SERVER, xdg_config};
use super::tool_call::{SYSTEM_SHELL, ToolCall, output};
use super::{Client, Hooks};

pub const CLIENT: Client = Client {
    id: "opencode",
    name: "OpenCode",
    mcp_name: "opencode",
    files: Files {
        servers_key: "mcp",
        transport: Some("local"),
        is_command_a_list: true,
        environment_key: "environment",
        ..Files::common("opencode", folder, settings_file)
    },
    hooks: Some(Hooks {
        file: HooksFile {
            path: |settings| Some(folder(settings)?.join("plugins").join("memoria.js")),
            form: HooksForm::Script(include_str!("opencode.js")),
        },
        dialect: Dialect {
            events: &[
                HookEvent::at(START),
                HookEvent::at(PROMPT),
                HookEvent::at(BEFORE_TOOL),
                HookEvent::at(AFTER_TOOL),
            ],
            is_sender: |_, _| false,
            normalise: |_, _| {},
            action,
            outcome: |payload| {
                let response = &payload.0["tool_response"];
                let has_failed = response["exit"].as_i64().is_some_and(|code| code != 0);
                Some(Outcome {
                    output: output(response),
                    has_failed,
                })
            },
            answer: |_, reply, notice| json!({ "text": reply.text, "deny": reply.verdict.is_some(), "notice": notice }),
            can_ask: false,
            hears_before: false,
        },
        also_run_by: &[],
    }),
};

fn folder(settings: &Settings) -> Option<PathBuf> {
    Some(xdg_config(settings)?.join("opencode"))
}

/// OpenCode merges the files of both names, so an entry stays in the one that it is in.
fn settings_file(settings: &Settings) -> Option<PathBuf> {
    let plain = folder(settings)?.join("opencode.json");
    let with_comments = plain.with_extension("jsonc");
    let has_entry = |text: String| text.contains(&format!("\"{SERVER}\""));
    let is_chosen =
        fs::read_to_string(&with_comments).is_ok_and(|text| has_entry(text) || !plain.exists());
    Some(if is_chosen { with_comments } else { plain })
}

fn action(call: &ToolCall) -> Option<Action> {
    match call.tool {
        "bash" => call.run(SYSTEM_SHELL),
        "read" => call.read(),
        "write" | "edit" | "multiedit" => call.edit(),
        "apply_patch" | "patch" => call.patch(),
        _ => None,
    }
}
