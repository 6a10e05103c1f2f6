//! Cursor, as its documentation describes it.

use memoria_core::hooks::{Action, Reply};
use memoria_store::Settings;
use serde_json::{Value, json};

use super::dialect::{
    AFTER_FAILURE, AFTER_TOOL, BEFORE_TOOL, Dialect, HookEvent, Outcome, PROMPT, Payload, START,
};
use super::files::{Files, HookList, HooksFile, HooksForm, in_home};
use super::tool_call::{SYSTEM_SHELL, ToolCall, output};
use super::{Client, Hooks};

const TOOLS_THAT_ACT: &str = "Shell|Write|Delete";
const PROMPT_EVENT: &str = "beforeSubmitPrompt";
const EVENTS: &[HookEvent] = &[
    HookEvent::at(START).called("sessionStart"),
    HookEvent::at(PROMPT).called(PROMPT_EVENT),
    HookEvent::at(BEFORE_TOOL)
        .called("preToolUse")
        .of(TOOLS_THAT_ACT),
    HookEvent::at(AFTER_TOOL)
        .called("postToolUse")
        .of("Shell|Write|Delete|Read"),
    HookEvent::at(AFTER_FAILURE)
        .called("postToolUseFailure")
        .of(TOOLS_THAT_ACT),
];

pub const CLIENT: Client = Client {
    id: "cursor",
    name: "Cursor",
    mcp_name: "cursor-vscode",
    files: Files {
        reminder: Some("setup-asks-for-tools"),
        ..Files::common(
            "cursor",
            |settings| in_home(settings, ".cursor"),
            |settings| Some(in_home(settings, ".cursor")?.join("mcp.json")),
        )
    },
    hooks: Some(Hooks {
        file: HooksFile {
            path: |settings| Some(in_home(settings, ".cursor")?.join("hooks.json")),
            form: HooksForm::List(HookList::FLAT),
        },
        dialect: Dialect {
            events: EVENTS,
            is_sender: |payload, _| payload.has("cursor_version") || payload.has("workspace_roots"),
            normalise,
            action,
            outcome,
            answer,
            // `preToolUse` accepts a question, and does not put it.
            can_ask: false,
            hears_before: false,
        },
        also_run_by: &[],
    }),
};

fn normalise(payload: &mut Payload, _: &Settings) {
    // A hook from Claude Code's settings may be told the event by Claude Code's name.
    if let Some(event) = EVENTS.iter().find(|it| it.moment == payload.event_name()) {
        payload.0["hook_event_name"] = event.name.into();
    }
    payload.copy("conversation_id", "session_id");
    payload.0["project"] = payload.0["workspace_roots"][0].clone();
    if payload.text("cwd").is_none_or(str::is_empty) {
        payload.copy("project", "cwd");
    }
}

fn action(call: &ToolCall) -> Option<Action> {
    match call.tool {
        "Shell" => call.run(SYSTEM_SHELL),
        "Read" => call.read(),
        "Write" | "Delete" => call.edit(),
        _ => None,
    }
}

fn outcome(payload: &Payload) -> Option<Outcome> {
    if let Some(error) = payload.text("error_message") {
        // A denial comes back as a failure, and may quote the rule that made it.
        let is_denial = payload.text("failure_type") == Some("permission_denied");
        return (!is_denial).then(|| Outcome {
            output: error.to_owned(),
            has_failed: true,
        });
    }
    let written = &payload.0["tool_output"];
    let parsed = written
        .as_str()
        .and_then(|text| serde_json::from_str(text).ok());
    let result = parsed
        .as_ref()
        .filter(|it: &&Value| it.is_object())
        .unwrap_or(written);
    Some(Outcome {
        output: output(result),
        has_failed: result["exitCode"].as_i64().is_some_and(|code| code != 0),
    })
}

fn answer(event: &str, Reply { text, verdict, .. }: &Reply, notice: &str) -> Value {
    if verdict.is_some() {
        let for_user = if notice.is_empty() { text } else { notice };
        json!({ "permission": "deny", "agent_message": text, "user_message": for_user })
    } else if text.is_empty() {
        json!({})
    } else if event == PROMPT_EVENT {
        json!({ "continue": true, "additional_context": text })
    } else {
        json!({ "additional_context": text })
    }
}
