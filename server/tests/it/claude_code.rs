//! The real Claude Code client, offline and without a login. `cargo xtask test claude` fetches it
//! and runs these.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

use crate::support::{BINARY, Home, column, eventually, files_below};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const STREAMING: [&str; 4] = ["--print", "--verbose", "--output-format", "stream-json"];

/// With no network at all, where the system lets a process have a namespace of its own.
fn claude(home: &Home, arguments: &[&str]) -> Command {
    let program = env::var("TEST_CLAUDE_CODE").expect("run this through `cargo xtask test claude`");
    let unshare = |program: &str| {
        let mut command = home.program("unshare");
        command.args(["--net", "--map-root-user", program]);
        command
    };
    let can_isolate = unshare("true")
        .output()
        .is_ok_and(|output| output.status.success());
    let mut command = if can_isolate {
        unshare(&program)
    } else {
        home.program(&program)
    };
    // A loaded machine must not make a hook give up.
    command.env("MEMORIA_HOOK_MS", "5000");
    command
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        .args(arguments);
    command
}

#[track_caller]
fn succeed(home: &Home, arguments: &[&str]) {
    let output = claude(home, arguments).output().unwrap();
    assert!(
        output.status.success(),
        "{arguments:?}: {}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
}

fn json_lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines()
        .filter_map(|line| serde_json::from_str(line).ok())
}

/// Submits a prompt. Returns the client's account of its session, and the texts that hooks put in
/// the conversation.
fn converse(home: &Home, prompt: &str) -> (Value, Vec<String>) {
    let output = String::from_utf8(
        claude(home, &STREAMING)
            .arg(prompt)
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    let session = json_lines(&output)
        .find(|line| line["subtype"] == "init")
        .expect(&output);
    let name = format!("{}.jsonl", session["session_id"].as_str().unwrap());
    let transcript = files_below(&home.user.join(".claude/projects"))
        .into_iter()
        .find(|file| file.ends_with(&name));
    let added = json_lines(&fs::read_to_string(transcript.unwrap()).unwrap())
        .filter(|line| line["attachment"]["type"] == "hook_additional_context")
        .map(|line| line["attachment"]["content"].to_string())
        .collect();
    (session, added)
}

fn home_with_memories() -> Home {
    let mut home = Home::new();
    home.enter_repository("shop", None);
    home.run(&[
        "add",
        "--type=do",
        "--title=Write commit messages in the imperative",
        "--text=So says the style guide.",
    ]);
    let title = "--title=Retries duplicate payments without an idempotency key";
    home.run(&[
        "add",
        "--type=lesson",
        title,
        "--text=Send the order id as the key.",
    ]);
    home
}

#[track_caller]
fn assert_briefed_and_reminded_once(home: &Home) -> Value {
    let (session, added) = converse(
        home,
        "Why do retries duplicate payments? Is it the idempotency key?",
    );
    let times = |text| added.iter().filter(|added| added.contains(text)).count();
    assert_eq!(
        (times("in the imperative"), times("Send the order id")),
        (1, 1),
        "{added:?}"
    );
    session
}

#[test]
#[ignore = "needs Claude Code"]
fn it_accepts_every_tool_and_finds_the_note_that_it_saves() {
    let mut home = Home::new();
    home.enter_repository("shop", None);
    succeed(
        &home,
        &[
            "mcp", "add", "--scope", "user", "memoria", "--", BINARY, "mcp",
        ],
    );
    let listed = column(
        &home.mcp().request("tools/list", json!({})).unwrap()["result"]["tools"],
        "name",
    );
    let (session, _) = converse(&home, "hello");
    assert_eq!(listed.len(), 27);
    for tool in listed {
        assert!(
            session["tools"]
                .as_array()
                .unwrap()
                .contains(&json!(format!("mcp__memoria__{tool}"))),
            "{tool}"
        );
    }

    let mut command = claude(&home, &STREAMING);
    command.args([
        "--input-format",
        "stream-json",
        "--allowedTools",
        "mcp__memoria",
    ]);
    let mut client = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, output) = (
        client.stdin.take().unwrap(),
        BufReader::new(client.stdout.take().unwrap()),
    );
    let mut replies = output
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
    let mut ids = 1..;
    let mut ask = |request: Value| {
        let id = ids.next().unwrap().to_string();
        writeln!(
            input,
            "{}",
            json!({ "type": "control_request", "request_id": id, "request": request })
        )
        .unwrap();
        replies
            .find(|reply| reply["response"]["request_id"] == id)
            .unwrap()["response"]
            .take()
    };
    ask(json!({ "subtype": "initialize" }));
    eventually("connected", || {
        ask(json!({ "subtype": "mcp_status" }))["response"]["mcpServers"][0]["status"]
            == "connected"
    });
    let mut call = |tool: &str, arguments: Value| {
        ask(json!({ "subtype": "mcp_call", "tool": format!("mcp__memoria__{tool}"), "arguments": arguments }))
            .to_string()
    };
    let saved = call(
        "memoria_adicionar",
        json!({ "tipo": "licao", "titulo": "Warm the cache", "texto": "Run prime.sh." }),
    );
    let found = call("memoria_procurar", json!({ "texto": "cache" }));
    drop(input);
    client.wait().unwrap();
    assert!(found.contains("Run prime.sh."), "{saved}\n{found}");
    assert!(home.note_files()[0].starts_with("shop/"));
}

#[test]
#[ignore = "needs Claude Code"]
fn after_setup_the_briefing_and_a_prompt_s_recall_reach_the_conversation() {
    let mut home = home_with_memories();
    let elsewhere = home.user.join("my notes");
    fs::rename(&home.notes, &elsewhere).unwrap();
    home.set("MEMORIA_HOME", elsewhere);
    home.run(&["setup"]);
    // As when Claude Code is started from a launcher, and not from the shell that ran setup.
    home.variables.clear();
    let session = assert_briefed_and_reminded_once(&home);
    assert_eq!(column(&session["mcp_servers"], "status"), ["connected"]);

    home.run(&["setup", "--remove"]);
    let (session, added) = converse(&home, "Why do retries duplicate payments?");
    assert_eq!((&session["mcp_servers"], added), (&json!([]), Vec::new()));
}

#[test]
#[ignore = "needs Claude Code"]
fn the_plugin_is_valid_and_works_once_installed_from_the_marketplace() {
    let mut home = home_with_memories();
    let folders = env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    home.set(
        "PATH",
        env::join_paths(
            [Path::new(BINARY).parent().unwrap().to_owned()]
                .iter()
                .chain(&folders),
        )
        .unwrap(),
    );
    succeed(&home, &["plugin", "validate", "--strict", REPOSITORY]);
    succeed(
        &home,
        &[
            "plugin",
            "validate",
            "--strict",
            &format!("{REPOSITORY}/plugin"),
        ],
    );
    succeed(&home, &["plugin", "marketplace", "add", REPOSITORY]);
    succeed(&home, &["plugin", "install", "memoria@memoria"]);
    let session = assert_briefed_and_reminded_once(&home);
    assert_eq!(column(&session["mcp_servers"], "status"), ["connected"]);
    for skill in ["memoria:remember", "memoria:recall", "memoria:wrap-up"] {
        assert!(
            session["skills"]
                .as_array()
                .unwrap()
                .contains(&json!(skill)),
            "{skill}"
        );
    }

    home.run(&["setup"]);
    assert_briefed_and_reminded_once(&home);
}
