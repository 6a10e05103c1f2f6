//! The MCP server, timed from a client over stdio.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};

use super::store::{CONVERSATION, PROJECT, Sample};
use super::{Bench, Request};
use crate::trial::Client;

fn call(client: &mut Client, tool: &str, arguments: Value) -> Result<String> {
    client
        .try_call(tool, arguments)
        .context("the server is gone")?
        .map_err(|failure| anyhow!(failure))
}

fn file(folder: &str, sample: &Sample) -> String {
    format!("{folder}/{}", sample.id.replace('/', "-"))
}

pub fn measure(bench: &mut Bench) -> Result<()> {
    bench.time("MCP start, to the tool list", |trial, _| {
        let mut client = trial.mcp();
        client
            .request("tools/list", json!({}))
            .context("the server is gone")
            .map(|_| client)
    })?;
    bench.time("MCP start, to the first answer", |trial, sample| {
        let mut client = trial.mcp();
        call(
            &mut client,
            "memoria_procurar",
            json!({ "texto": sample.rare_words }),
        )
        .map(|_| client)
    })?;

    // Otherwise only Claude Code would be shown its conversations.
    bench.trial.run(&["conversations", "share"], "")?;
    let mut client = bench.trial.mcp();
    client.search("ready");
    bench.time("MCP prompt `adopt`", |_, _| {
        client
            .request("prompts/get", json!({ "name": "adopt" }))
            .context("the server is gone")
    })?;
    let calls: [(&str, &str, Request); 33] = [
        (
            "memoria_procurar",
            ", rare words",
            |sample| json!({ "texto": sample.rare_words }),
        ),
        (
            "memoria_procurar",
            ", a sentence",
            |sample| json!({ "texto": sample.sentence }),
        ),
        (
            "memoria_procurar",
            ", common words",
            |sample| json!({ "texto": sample.common_words }),
        ),
        (
            "memoria_procurar",
            ", misspelt, in a project",
            |sample| json!({ "texto": sample.rare_words.replacen('k', "kq", 9), "projeto": PROJECT }),
        ),
        (
            "memoria_procurar",
            ", a phrase",
            |sample| json!({ "texto": format!("\"{}\"", sample.title) }),
        ),
        ("memoria_procurar", ", the newest", |_| json!({})),
        (
            "memoria_relacionadas",
            "",
            |sample| json!({ "id_ou_caminho": sample.id }),
        ),
        ("get_memory", "", |sample| json!({ "name": sample.title })),
        (
            "memoria_adicionar",
            "",
            |sample| json!({ "tipo": "licao", "titulo": sample.sentence, "texto": sample.text }),
        ),
        (
            "memoria_atualizar",
            "",
            |sample| json!({ "id_ou_caminho": sample.id, "etiquetas": ["timed"] }),
        ),
        (
            "get_memory",
            ", a conversation",
            |_| json!({ "name": CONVERSATION }),
        ),
        (
            "memoria_atualizar",
            ", a new text",
            |sample| json!({ "id_ou_caminho": sample.id, "texto": format!("{} More.", sample.text) }),
        ),
        ("list_memories", "", |_| json!({})),
        ("find_related", "", |sample| json!({ "name": sample.id })),
        (
            "search_memory",
            "",
            |sample| json!({ "query": sample.sentence }),
        ),
        (
            "reflect",
            "",
            |sample| json!({ "topic": sample.rare_words }),
        ),
        (
            "update_context",
            "",
            |sample| json!({ "field": "Deadlines", "value": format!("- 2099-01-01 {}", sample.title) }),
        ),
        (
            "update_state",
            "",
            |sample| json!({ "section": "Focus", "content": sample.title }),
        ),
        (
            "log_session_summary",
            "",
            |sample| json!({ "session_type": "work", "highlights": sample.sentence, "open_items": [sample.title] }),
        ),
        (
            "log_entry",
            "",
            |sample| json!({ "title": sample.title, "content": sample.text }),
        ),
        ("get_context", "", |_| json!({})),
        ("get_deadlines", "", |_| json!({})),
        ("get_state", "", |_| json!({})),
        ("get_recent_activity", "", |_| json!({})),
        ("suggest_context_updates", "", |_| json!({})),
        (
            "acknowledge_updates",
            "",
            |sample| json!({ "resolved_items": [sample.title] }),
        ),
        (
            "write_memory_file",
            "",
            |sample| json!({ "path": file("projects", sample), "content": sample.text }),
        ),
        (
            "append_memory_file",
            "",
            |sample| json!({ "path": file("tools", sample), "content": sample.text }),
        ),
        ("read_memory_file", "", |_| json!({ "path": "_state.md" })),
        ("list_memory_files", "", |_| json!({ "subdir": "sessions" })),
        ("archive", ", a dry run", |_| json!({})),
        (
            "archive_project",
            "",
            |sample| json!({ "path": file("projects", sample) }),
        ),
        (
            "archive_generic",
            "",
            |sample| json!({ "file_path": file("tools", sample), "reason": "timed" }),
        ),
    ];
    for sample in &bench.samples {
        ["projects", "tools"].iter().try_for_each(|folder| {
            bench
                .trial
                .write(&format!("_journal/{}", file(folder, sample)), &sample.title)
        })?;
    }
    for (tool, case, arguments) in calls {
        bench.time(&format!("`{tool}`{case}"), |_, sample| {
            call(&mut client, tool, arguments(sample))
        })?;
    }
    bench.peak_memory("That server's peak memory so far, MB", client.process.id())?;
    bench.once("`archive`, moving the whole journal", |_| {
        call(&mut client, "archive", json!({ "dry_run": false }))
    })?;
    bench.time("`search_archive`", |_, sample| {
        call(
            &mut client,
            "search_archive",
            json!({ "query": sample.sentence }),
        )
    })?;
    bench.peak_memory("Its peak memory after archiving, MB", client.process.id())?;
    if cfg!(target_os = "linux") {
        idle_time(bench, client.process.id())?;
    }
    drop(client);

    bench.trial.delete_index()?;
    let client = bench.once(
        "MCP start with no index, to the first whole answer",
        |trial| {
            let mut client = trial.mcp();
            while call(&mut client, "memoria_procurar", json!({}))?
                .contains("this answer is partial")
            {}
            Ok(client)
        },
    )?;
    bench.peak_memory("That server's peak memory, MB", client.process.id())
}

fn idle_time(bench: &mut Bench, process: u32) -> Result<()> {
    let nanoseconds_run = || -> Result<f64> {
        let threads = fs::read_dir(format!("/proc/{process}/task"))?.flatten();
        Ok(threads
            .filter_map(|thread| {
                fs::read_to_string(thread.path().join("schedstat"))
                    .ok()?
                    .split(' ')
                    .next()?
                    .parse::<f64>()
                    .ok()
            })
            .sum())
    };
    std::thread::sleep(Duration::from_secs(1));
    let before = nanoseconds_run()?;
    std::thread::sleep(Duration::from_secs(1));
    bench.record(
        "Its CPU time in an idle second",
        (nanoseconds_run()? - before).max(0.0) / 1e6,
    );
    Ok(())
}
