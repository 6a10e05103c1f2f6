//! Gemini CLI.

use std::path::PathBuf;

use memoria_core::hooks::{Action, Reply};
use memoria_store::Settings;
use serde_json::{Value, json};

use super::dialect::{
    AFTER_TOOL, BEFORE_TOOL, Dialect, HookEvent, Outcome, PROMPT, Payload, START, nested_answer,
};
use super::files::{Files, HookList, HooksFile, HooksForm, Permissions, SERVER, hooks_off};
use super::tool_call::{SYSTEM_SHELL, ToolCall};
use super::{Client, Hooks};

const EVENTS: &[HookEvent] = &[
    HookEvent::at(START),
    HookEvent::at(PROMPT).called("BeforeAgent"),
    HookEvent::at(BEFORE_TOOL)
        .called("BeforeTool")
        .of("^(run_shell_command|write_file|replace)$"),
    HookEvent::at(AFTER_TOOL)
        .called("AfterTool")
        .of("^(run_shell_command|write_file|replace|read_file)$"),
];

pub const CLIENT: Client = Client {
    id: "gemini",
    name: "Gemini CLI",
    mcp_name: memoria_store::conversations::Client::Gemini.mcp_name(),
    files: Files {
        // The lowest priority, so that any rule of the user's own wins.
        permissions: Some(Permissions {
            file: |settings| Some(folder(settings)?.join("policies").join("memoria.toml")),
            parents: &[],
            key: "rule",
            item: |tool| json!({ "mcpName": SERVER, "toolName": tool, "decision": "allow", "priority": 0 }),
        }),
        reminder: Some("setup-gemini-trust"),
        obstacles: |present| {
            let is_off = present
                .hooks
                .get("hooksConfig")
                .is_some_and(|it| it["enabled"] == false);
            Vec::from_iter(is_off.then(|| hooks_off("hooksConfig.enabled", present)))
        },
        ..Files::common("gemini", folder, settings_file)
    },
    hooks: Some(Hooks {
        file: HooksFile {
            path: settings_file,
            form: HooksForm::List(HookList {
                timeout: ("timeout", 5000),
                ..HookList::GROUPED
            }),
        },
        dialect: Dialect {
            events: EVENTS,
            // Its start is like Claude Code's, and its other events have names of their own.
            is_sender: |payload, _| EVENTS[1..].iter().any(|it| it.name == payload.event_name()),
            normalise,
            action,
            outcome,
            answer,
            // A question hangs an unattended run.
            can_ask: false,
            hears_before: false,
        },
        also_run_by: &[],
    }),
};

fn folder(settings: &Settings) -> Option<PathBuf> {
    let home = settings.path_variable("GEMINI_CLI_HOME");
    Some(home.or(settings.user_home.clone())?.join(".gemini"))
}

fn settings_file(settings: &Settings) -> Option<PathBuf> {
    Some(folder(settings)?.join("settings.json"))
}

/// An unattended run puts the briefing in front of the prompt.
fn normalise(payload: &mut Payload, _: &Settings) {
    let briefed = payload
        .text("prompt")
        .filter(|it| it.starts_with("<hook_context>"));
    if let Some((_, typed)) = briefed.and_then(|it| it.split_once("</hook_context>")) {
        payload.0["prompt"] = typed.trim_start().into();
    }
}

fn action(call: &ToolCall) -> Option<Action> {
    match call.tool {
        "run_shell_command" => call.run(SYSTEM_SHELL),
        "read_file" => call.read(),
        "write_file" | "replace" => call.edit(),
        _ => None,
    }
}

fn outcome(payload: &Payload) -> Option<Outcome> {
    let response = &payload.0["tool_response"];
    // What is said after a tool's own error is dropped, and would use up its notes.
    if !response["error"].is_null() {
        return None;
    }
    if payload.text("tool_name") != Some("run_shell_command") {
        return Some(Outcome::default());
    }
    let text = response["llmContent"].as_str().unwrap_or_default();
    let text = text
        .trim_start_matches("<untrusted_context>\n")
        .trim_start_matches("Output: ");
    let text = text.trim_end_matches("\n</untrusted_context>");
    let text = text
        .rsplit_once("\nProcess Group PGID: ")
        .map_or(text, |(start, _)| start);
    let (output, code) = text.rsplit_once("\nExit Code: ").unwrap_or((text, "0"));
    Some(Outcome {
        output: output.to_owned(),
        has_failed: !code.starts_with('0'),
    })
}

fn answer(event: &str, reply: &Reply, notice: &str) -> Value {
    if reply.verdict.is_none() {
        return nested_answer(event, reply, notice);
    }
    let mut answer = nested_answer(event, &Reply::default(), notice);
    (answer["decision"], answer["reason"]) = ("deny".into(), reply.text.as_str().into());
    answer
}
