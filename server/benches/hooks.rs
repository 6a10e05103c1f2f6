//! Whole-process times of `memoria hook`: `cargo bench --bench hooks [-- NOTES…]`.
//!
//! A fifth of the notes are in the current project and a fifth are rules, most with a trigger. Each run is a new
//! conversation, so a hook that has something to say does all of its work every time.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

const RUNS: usize = 100;
const VOCABULARY: f64 = 60_000.0;
const ERROR: &str = "linker cannot find libssl while building openssl-sys";

fn main() -> Result<()> {
    let sizes: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    for notes in if sizes.is_empty() { vec![10_000, 100_000] } else { sizes } {
        let home = tempfile::tempdir()?;
        let (home, mut random) = (home.path(), fastrand::Rng::with_seed(1));
        write_store(home, notes, &mut random)?;
        println!("{notes} notes, median of {RUNS} runs: alone, and beside the conversation's MCP server");
        let events = events(home, &mut random);
        let medians = |round: &str| -> Result<Vec<Duration>> {
            events
                .iter()
                .map(|(name, speaks, event)| median(home, event, &format!("{round} {name}"), *speaks))
                .collect()
        };
        let alone = medians("alone")?;
        let mut server = start_server(home)?;
        let served = medians("served");
        server.kill()?;
        server.wait()?;
        for (((name, ..), alone), served) in events.iter().zip(alone).zip(served?) {
            println!("  {name:32} {alone:>8.1?} {served:>8.1?}");
        }
    }
    Ok(())
}

/// Each with its name, and whether the hook answers it.
fn events(home: &Path, random: &mut fastrand::Rng) -> Vec<(&'static str, bool, Value)> {
    let tool = |event: &str, tool: &str, input: Value| json!({ "hook_event_name": event, "tool_name": tool, "tool_input": input, "tool_use_id": "1" });
    let run = |event: &str, command: &str| tool(event, "Bash", json!({ "command": command }));
    let edit = |path: &str| tool("PreToolUse", "Edit", json!({ "file_path": home.join("project-0").join(path) }));
    let prompt = |text: String| json!({ "hook_event_name": "UserPromptSubmit", "prompt": text });
    let page: String = (0..60).map(|line| format!("10:00:{line:02} INFO {}\n", words(random, 8))).collect();
    let mut failure = run("PostToolUseFailure", "cargo build");
    failure["error"] = format!("Exit code 101\nerror: {ERROR}").into();
    vec![
        ("PreToolUse, no rule", false, run("PreToolUse", "cd api && git push origin main | tail -5")),
        ("PreToolUse, denied command", true, run("PreToolUse", "cd api && git push origin main --force")),
        ("PreToolUse, denied edit", true, edit("src/generated/api.rs")),
        ("PostToolUse", false, run("PostToolUse", "cargo test")),
        ("PostToolUseFailure, a lesson", true, failure),
        ("Prompt, no match", false, prompt(format!("Please look at {} penguins.", words(random, 14)))),
        ("Prompt, a match", true, prompt(format!("Morning. Why is it that the {ERROR}? Take a look."))),
        ("Prompt, a page of logs", true, prompt(format!("{page}{ERROR}"))),
        ("SessionStart", true, json!({ "hook_event_name": "SessionStart", "source": "startup" })),
    ]
}

/// Returns once the server has swept the store, and so is idle with the index open.
fn start_server(home: &Path) -> Result<Child> {
    let mut server = memoria(home, "mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) = server.stdin.as_mut().zip(server.stdout.as_mut()).context("the server has no pipes")?;
    let client = json!({ "name": "bench", "version": "1" });
    let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    let search = json!({ "name": "memoria_procurar", "arguments": { "texto": ERROR } });
    writeln!(input, "{}", json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello }))?;
    writeln!(input, "{}", json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }))?;
    writeln!(input, "{}", json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": search }))?;
    BufReader::new(output).lines().nth(1).context("the server did not answer")??;
    Ok(server)
}

fn median(home: &Path, event: &Value, name: &str, speaks: bool) -> Result<Duration> {
    let mut times =
        (0..RUNS).map(|run| time(home, event, &format!("{name} {run}"), speaks)).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[RUNS / 2])
}

fn time(home: &Path, event: &Value, conversation: &str, speaks: bool) -> Result<Duration> {
    let mut event = event.clone();
    event["session_id"] = conversation.into();
    let (input, started) = (event.to_string(), Instant::now());
    let mut hook = memoria(home, "hook").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    hook.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes())).transpose()?;
    let output = hook.wait_with_output()?;
    let elapsed = started.elapsed();
    ensure!(output.stdout.is_empty() != speaks, "unexpected answer after {elapsed:?} to {input}");
    Ok(elapsed)
}

fn memoria(home: &Path, command: &str) -> Command {
    let mut memoria = Command::new(env!("CARGO_BIN_EXE_memoria"));
    memoria.arg(command).env_clear().env("HOME", home).env("USERPROFILE", home).current_dir(home.join("project-0"));
    memoria
}

fn write_store(home: &Path, notes: usize, random: &mut fastrand::Rng) -> Result<()> {
    fs::create_dir_all(home.join("project-0/.git"))?;
    let write = |project: usize, name: &str, fields: &str, text: &str| -> Result<()> {
        let folder = home.join(format!(".memoria/project-{project}"));
        fs::create_dir_all(&folder)?;
        Ok(fs::write(folder.join(format!("2026-01-05-{name}.md")), format!("---\n{fields}\n---\n\n{text}\n"))?)
    };
    for number in 0..notes {
        let kind = match number % 20 {
            0 => format!("tipo: nao_fazer\ncomandos: [git push --flag{number}]"),
            1 => format!("tipo: fazer\ncomandos: [cargo test suite{number}]"),
            2 => format!("tipo: fazer\ncaminhos: [src/module{number}/**]"),
            3 => "tipo: fazer".to_owned(),
            _ => format!("tipo: licao\nficheiros: [src/file{}.rs]", random.usize(..2000)),
        };
        let project = if random.usize(..5) == 0 { 0 } else { random.usize(1..60) };
        write(project, &number.to_string(), &format!("{kind}\ntitulo: {}", words(random, 5)), &words(random, 150))?;
    }
    write(0, "force", "tipo: nao_fazer\ncomandos: [git push --force]\ncaminhos: [src/generated/**]", "It loses work.")?;
    write(0, "tls", "tipo: licao\nfixada: true", &format!("`{ERROR}`\n\nInstall the headers."))?;
    // The index distrusts files this fresh, and would read them all again.
    std::thread::sleep(Duration::from_secs(3));
    ensure!(memoria(home, "reindex").output()?.status.success(), "the store was not indexed");
    Ok(())
}

/// Made-up words whose frequencies follow Zipf's law, as those of real text do.
fn words(random: &mut fastrand::Rng, count: usize) -> String {
    const SYLLABLES: [&str; 10] = ["ba", "ko", "du", "fi", "gam", "lo", "nur", "pa", "ri", "zo"];
    let word = |_| -> String {
        let rank = VOCABULARY.powf(random.f64()) as usize;
        rank.to_string().bytes().map(|digit| SYLLABLES[usize::from(digit - b'0')]).collect()
    };
    (0..count).map(word).collect::<Vec<_>>().join(" ")
}
