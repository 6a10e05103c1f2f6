//! Claude Code.

use std::path::PathBuf;

use memoria_core::hooks::Action;
use memoria_format::triggers::Shell;
use memoria_shared::messages::Message;
use memoria_store::Settings;
use memoria_store::sources::auto_memory::claude_folder;
use serde_json::Value;

use super::dialect::{
    AFTER_FAILURE, AFTER_TOOL, BEFORE_TOOL, Dialect, HookEvent, Outcome, PROMPT, Payload, START,
    SUBAGENT_START, nested_answer,
};
use super::files::{
    Files, HookList, HooksFile, HooksForm, Line, Object, Permissions, Present, SERVER, hooks_off,
};
use super::tool_call::{ToolCall, output};
use super::{Client, Hooks};

const TOOLS_THAT_ACT: &str = "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit";

pub const CLIENT: Client = Client {
    id: "claude-code",
    name: "Claude Code",
    mcp_name: memoria_store::conversations::Client::ClaudeCode.mcp_name(),
    files: Files {
        transport: Some("stdio"),
        permissions: Some(Permissions {
            file: settings_file,
            parents: &["permissions"],
            key: "allow",
            item: |tool| format!("mcp__{SERVER}__{tool}").into(),
        }),
        obstacles,
        plugins,
        ..Files::common("claude", claude_folder, servers_file)
    },
    hooks: Some(Hooks {
        file: HooksFile {
            path: settings_file,
            form: HooksForm::List(HookList {
                line: Line::WithArguments,
                former_matchers: &[TOOLS_THAT_ACT],
                ..HookList::GROUPED
            }),
        },
        dialect: Dialect {
            events: &[
                HookEvent::at(START),
                HookEvent::at(PROMPT),
                HookEvent::at(BEFORE_TOOL)
                    .of("Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit|Read"),
                HookEvent::at(AFTER_TOOL).of(TOOLS_THAT_ACT),
                HookEvent::at(AFTER_FAILURE).of(TOOLS_THAT_ACT),
                HookEvent::at(SUBAGENT_START),
            ],
            is_sender: |_, _| false,
            normalise: |_, _| {},
            action,
            outcome,
            answer: nested_answer,
            can_ask: true,
            hears_before: true,
        },
        // They read Claude Code's settings, or install its plugin.
        also_run_by: &["cursor", "copilot", "gemini", "codex", "vscode"],
    }),
};

/// The folder that the client was started in. Gemini CLI, Copilot CLI and Cursor give it to hooks
/// in the same variable.
pub fn project_folder(settings: &Settings) -> Option<PathBuf> {
    settings.path_variable("CLAUDE_PROJECT_DIR")
}

/// Whether a client started this process for a project or a plugin, and not a person.
pub fn is_parent(settings: &Settings) -> bool {
    project_folder(settings).is_some() || settings.variable("CLAUDE_PLUGIN_ROOT").is_some()
}

fn servers_file(settings: &Settings) -> Option<PathBuf> {
    let folder = settings.path_variable("CLAUDE_CONFIG_DIR");
    Some(folder.or(settings.user_home.clone())?.join(".claude.json"))
}

fn settings_file(settings: &Settings) -> Option<PathBuf> {
    Some(claude_folder(settings)?.join("settings.json"))
}

fn entries(object: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    object.and_then(Value::as_object).into_iter().flatten()
}

fn plugins(settings: &Object) -> Vec<String> {
    entries(settings.get("enabledPlugins"))
        .filter(|(name, is_on)| name.split('@').next() == Some(SERVER) && **is_on == true)
        .map(|(name, _)| name.clone())
        .collect()
}

fn obstacles(present: &Present) -> Vec<Message> {
    // In such a project, the other program wins over the user's entry.
    let overrides = |project: &Value| {
        let entry = project["mcpServers"].get(SERVER);
        entry.is_some_and(|entry| !(present.is_ours)(entry))
    };
    let overridden = entries(present.servers.get("projects"))
        .filter(|(_, project)| overrides(project))
        .map(|(path, _)| Message::new("setup-overridden").with("path", path));
    let plugins = (plugins(present.hooks).into_iter())
        .map(|name| Message::new("setup-plugin-too").with("plugin", name));
    let are_hooks_off = present.hooks.get("disableAllHooks") == Some(&Value::Bool(true));
    let off = are_hooks_off.then(|| hooks_off("disableAllHooks", present));
    overridden.chain(plugins).chain(off).collect()
}

fn action(call: &ToolCall) -> Option<Action> {
    match call.tool {
        "Bash" => call.run(Shell::Posix),
        "PowerShell" => call.run(Shell::PowerShell),
        "Read" => call.read(),
        "Write" | "Edit" | "MultiEdit" | "NotebookEdit" => call.edit(),
        _ => None,
    }
}

fn outcome(payload: &Payload) -> Option<Outcome> {
    let has_failed = payload.event_name() == AFTER_FAILURE;
    let output = if has_failed {
        without_exit_code(payload.text("error")?).to_owned()
    } else {
        output(&payload.0["tool_response"])
    };
    Some(Outcome { output, has_failed })
}

/// Drops the `Exit code N` line. Every failed command starts with it, so it would match any note
/// that quotes one.
fn without_exit_code(error: &str) -> &str {
    error.strip_prefix("Exit code ").map_or(error, |rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit())
    })
}
