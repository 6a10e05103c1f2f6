//! Codex.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use memoria_core::hooks::Action;
use memoria_format::util::OrLog;
use memoria_shared::messages::Message;
use memoria_store::Settings;
use memoria_store::repository::Repository;
use serde_json::{Value, json};

use super::dialect::{
    AFTER_TOOL, BEFORE_TOOL, Dialect, HookEvent, Outcome, PROMPT, Payload, START, SUBAGENT_START,
    nested_answer,
};
use super::files::{Files, HookList, HooksFile, HooksForm, Present, in_home};
use super::tool_call::{SYSTEM_SHELL, ToolCall, output};
use super::{Client, Hooks, claude_code, patch};

const TOOLS: &str = "Bash|apply_patch";
/// How much of a transcript's end is searched for a command's exit code.
const TRANSCRIPT_BYTES: u64 = 256 << 10;

pub const CLIENT: Client = Client {
    id: "codex",
    name: "Codex",
    mcp_name: memoria_store::conversations::Client::Codex.mcp_name(),
    files: Files {
        servers_key: "mcp_servers",
        // The tools that only read run unasked as it is.
        entry_defaults: |saving| {
            let approved = |tool: &&str| (tool.to_string(), json!({ "approval_mode": "approve" }));
            json!({ "tools": saving.iter().map(approved).collect::<Value>() })
        },
        obstacles,
        ..Files::common("codex", folder, |it| Some(folder(it)?.join("config.toml")))
    },
    hooks: Some(Hooks {
        file: HooksFile {
            path: |settings| Some(folder(settings)?.join("hooks.json")),
            form: HooksForm::List(HookList::GROUPED),
        },
        dialect: Dialect {
            events: &[
                HookEvent::at(START),
                HookEvent::at(PROMPT),
                HookEvent::at(BEFORE_TOOL).of(TOOLS),
                HookEvent::at(AFTER_TOOL).of(TOOLS),
                HookEvent::at(SUBAGENT_START),
            ],
            is_sender: |payload, settings| {
                claude_code::project_folder(settings).is_none()
                    && (payload.has("turn_id") || settings.variable("PLUGIN_ROOT").is_some())
            },
            normalise,
            action,
            outcome,
            answer: nested_answer,
            // It counts a question as a failed hook, and runs the command.
            can_ask: false,
            hears_before: true,
        },
        also_run_by: &[],
    }),
};

fn folder(settings: &Settings) -> Option<PathBuf> {
    settings
        .path_variable("CODEX_HOME")
        .or_else(|| in_home(settings, ".codex"))
}

/// Codex runs a hook only once the user trusts it, and records that under the hook's place in its
/// file. Trust is the user's to give, so `setup` never writes it.
fn obstacles(present: &Present) -> Vec<Message> {
    let states = present.servers.get("hooks").map(|hooks| &hooks["state"]);
    let is_trusted = |event: &str, group: usize, hook: usize| {
        let place = format!("{}:{event}:{group}:{hook}", present.hooks_path.display());
        states.is_some_and(|states| states[&place]["trusted_hash"].is_string())
    };
    fn numbered(list: &Value) -> impl Iterator<Item = (usize, &Value)> {
        list.as_array().into_iter().flatten().enumerate()
    }
    let groups = present
        .hooks
        .get("hooks")
        .map(|events| &events[BEFORE_TOOL]);
    let is_waiting = groups.into_iter().flat_map(numbered).any(|(group, hooks)| {
        numbered(&hooks["hooks"]).any(|(number, hook)| {
            let is_ours = hook["command"]
                .as_str()
                .is_some_and(|it| it.contains("--client codex"));
            is_ours && !is_trusted("pre_tool_use", group, number)
        })
    });
    Vec::from_iter(is_waiting.then(|| Message::new("setup-codex-trust")))
}

/// A command's `cwd` is wherever the model runs it. If that is in no repository, the project is
/// that of the session, in whose folder the hook starts.
fn normalise(payload: &mut Payload, settings: &Settings) {
    let is_in_repository = |folder: &Path| Repository::around(folder).is_some();
    if payload.has("tool_name")
        && let (Some(command), Some(session)) = (payload.project_folder(), &settings.working_folder)
        && command != *session
        && !is_in_repository(&command)
        && is_in_repository(session)
    {
        payload.0["project"] = session.to_str().into();
    }
}

fn action(call: &ToolCall) -> Option<Action> {
    match call.tool {
        "Bash" if call.input["command"].as_str().is_some_and(is_only_a_patch) => call.patch(),
        "Bash" => call.run(SYSTEM_SHELL),
        "apply_patch" => call.patch(),
        _ => None,
    }
}

/// Codex applies `apply_patch <<EOF` itself, and reports it as a command.
fn is_only_a_patch(line: &str) -> bool {
    let is_one_word = |text: &str| text.split_whitespace().count() == 1;
    let start = line.trim_start().strip_prefix("apply_patch");
    start
        .and_then(|rest| rest.lines().next())
        .is_some_and(is_one_word)
        && line
            .split_once(patch::END)
            .is_some_and(|(_, rest)| is_one_word(rest))
}

fn outcome(payload: &Payload) -> Option<Outcome> {
    Some(Outcome {
        output: output(&payload.0["tool_response"]),
        has_failed: exit_code(payload).is_some_and(|code| code != 0),
    })
}

/// The event does not say how a command ended, but the transcript does.
fn exit_code(payload: &Payload) -> Option<i64> {
    let (path, call) = (
        payload.text("transcript_path")?,
        payload.text("tool_use_id")?,
    );
    let read_end = || -> std::io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(
            file.metadata()?.len().saturating_sub(TRANSCRIPT_BYTES),
        ))?;
        file.take(TRANSCRIPT_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let end = read_end().or_log("read the transcript")?;
    let end = String::from_utf8_lossy(&end);
    end.lines()
        .rev()
        .filter(|line| line.contains(call))
        .find_map(|line| {
            let record: Value = serde_json::from_str(line).ok()?;
            let item = &record["payload"]["item"];
            item["exit_code"].as_i64().filter(|_| item["id"] == call)
        })
}
