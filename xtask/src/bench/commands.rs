//! Commands and hooks, each timed as a whole process.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::store::Sample;
use super::{Bench, Request};

pub fn measure(bench: &mut Bench) -> Result<()> {
    bench.once("`reindex`, with no index", |trial| {
        trial.run(&["reindex"], "")
    })?;
    bench.time("`procurar`", |trial, sample| {
        ensure!(
            trial
                .run(&["procurar", &sample.sentence], "")?
                .contains(&sample.id),
            "{} was not found",
            sample.id
        );
        Ok(())
    })?;
    for command in ["show", "related"] {
        bench.time(&format!("`{command}`"), |trial, sample| {
            trial.run(&[command, &sample.id], "")
        })?;
    }
    for command in [
        &["brief"][..],
        &["project"],
        &["folders", "list"],
        &["lingua"],
    ] {
        bench.time(&format!("`{}`", command.join(" ")), |trial, _| {
            trial.run(command, "")
        })?;
    }
    bench.time("`add`", |trial, sample| {
        trial.run(
            &[
                "add",
                "--tipo=licao",
                "--titulo",
                &sample.rare_words,
                "--texto=-",
            ],
            &sample.text,
        )
    })?;
    bench.time("`forget`, then `restore`", |trial, sample| {
        trial.run(&["forget", &sample.id], "")?;
        trial.run(&["restore", &sample.id], "")
    })?;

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
    // As in a conversation, where the MCP server has the index open.
    let mut server = bench.trial.mcp();
    server.search("ready");
    let events: [(&str, &str, Request); 8] = [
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
                name == "SessionStart" || [", a denied command", ", an edit"].contains(&case);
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
