//! Hooks, each timed as a whole process.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::store::Sample;
use super::{Bench, Request};

pub fn measure(bench: &mut Bench) -> Result<()> {
    bench.trial.run(
        &[
            "add",
            "--tipo=nao_fazer",
            "--titulo=No force",
            "--texto=Ask.",
            "--comandos=git push --force",
        ],
        "",
    )?;
    bench.trial.run(
        &[
            "add",
            "--tipo=nao_fazer",
            "--titulo=No sleeps",
            "--texto=Wait for it.",
            "--padroes=sleep(",
        ],
        "",
    )?;
    // As in a conversation, where the MCP server has the index open.
    let mut server = bench.trial.mcp();
    server.search("ready");
    let events: [(&str, &str, Request); 12] = [
        ("SessionStart", "", |_| json!({ "source": "startup" })),
        (
            "UserPromptSubmit",
            "",
            |sample| json!({ "prompt": format!("Thanks. {}. Have a look.", sample.sentence) }),
        ),
        (
            "UserPromptSubmit",
            ", a page of logs",
            |sample| json!({ "prompt": log(sample) }),
        ),
        (
            "UserPromptSubmit",
            ", about earlier work",
            |sample| json!({ "prompt": format!("How did we fix {} last time?", sample.sentence) }),
        ),
        ("SubagentStart", "", |_| json!({ "agent_id": "helper" })),
        (
            "PreToolUse",
            ", a read",
            |sample| json!({ "tool_name": "Read", "tool_input": { "file_path": sample.file } }),
        ),
        (
            "PreToolUse",
            ", a denied edit",
            |sample| json!({ "tool_name": "Edit", "tool_input": { "file_path": sample.file, "old_string": "a", "new_string": format!("{} sleep(1)", sample.text) } }),
        ),
        ("PreToolUse", ", no rule", |_| bash("cd src && cargo test")),
        ("PreToolUse", ", a denied command", |_| {
            bash("cd src && git push origin --force")
        }),
        (
            "PreToolUse",
            ", an edit",
            |sample| json!({ "tool_name": "Edit", "tool_input": { "file_path": sample.file } }),
        ),
        ("PostToolUse", "", |sample| bash(&sample.common_words)),
        ("PostToolUseFailure", "", |sample| bash(&sample.sentence)),
    ];
    for (name, case, own_fields) in events {
        bench.time(&format!("Hook {name}{case}"), |trial, sample| {
            let mut event = own_fields(sample);
            let conversation = format!("{name}{case}{}", sample.id);
            for (key, value) in [
                ("hook_event_name", json!(name)),
                ("cwd", json!(trial.folder)),
                ("session_id", json!(conversation)),
                ("tool_use_id", json!("1")),
            ] {
                event[key] = value;
            }
            // A hook that fails is silent, and quick.
            let answer = trial.run(&["hook"], &event.to_string())?;
            let must_speak =
                name == "SessionStart" || case.contains("denied") || case == ", an edit";
            ensure!(!(must_speak && answer.is_empty()), "it said nothing");
            Ok(())
        })?;
    }
    Ok(())
}

fn bash(command: &str) -> Value {
    json!({ "tool_name": "Bash", "tool_input": { "command": command }, "error": command })
}

fn log(sample: &Sample) -> String {
    let lines = sample.text.split('.').cycle().take(60).enumerate();
    lines
        .map(|(second, words)| format!("12:00:{second:02} INFO w{second} {words}\n"))
        .collect()
}
