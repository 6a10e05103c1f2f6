//! Claude Code.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::model::{Model, Step, call};
use super::scenario::{Driver, take_a_turn};
use super::*;
use crate::support::column;

const STREAMING: [&str; 4] = ["--print", "--verbose", "--output-format", "stream-json"];

pub const DRIVER: Driver = Driver {
    id: "claude-code",
    ask: |home, model, prompt| drop(converse(home, model, &[prompt])),
    run: |line| call("Bash", json!({ "command": line })),
    open: |path| call("Read", json!({ "file_path": path })),
    create: |path| call("Write", json!({ "file_path": path, "content": "x\n" })),
    use_memoria: |tool, arguments| call(&format!("mcp__memoria__{tool}"), arguments),
    delegate: || vec![delegate()],
};

fn delegate() -> Step {
    call(
        "Agent",
        json!({ "description": "Look", "prompt": ERRAND, "subagent_type": "general-purpose" }),
    )
}

fn claude(home: &Home, arguments: &[&str]) -> Command {
    let mut command = program(home, "@anthropic-ai/claude-code-linux-ARCH/claude");
    command
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        .env("DISABLE_AUTOUPDATER", "1")
        .args(arguments);
    command
}

/// Submits each prompt once the last is answered. Returns the client's account of its session.
fn converse(home: &Home, model: &Model, prompts: &[&str]) -> Value {
    let mut client = claude(home, &STREAMING)
        .args([
            "--input-format",
            "stream-json",
            "--allowedTools",
            "Bash,Edit,Write",
        ])
        .env("ANTHROPIC_BASE_URL", &model.url)
        .env("ANTHROPIC_API_KEY", "none")
        // A subagent in the background would take the script's steps out of turn.
        .env("CLAUDE_CODE_DISABLE_BACKGROUND_TASKS", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = client.stdin.take().unwrap();
    let mut output = BufReader::new(client.stdout.take().unwrap())
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
    let mut said = Vec::new();
    for prompt in prompts {
        let message = json!({ "type": "user", "message": { "role": "user", "content": prompt } });
        writeln!(input, "{message}").unwrap();
        said.extend(output.by_ref().take_while(|line| line["type"] != "result"));
    }
    drop(input);
    said.extend(output);
    assert!(client.wait().unwrap().success(), "{said:?}");
    said.into_iter()
        .find(|line| line["subtype"] == "init")
        .unwrap()
}

#[track_caller]
fn assert_briefed_and_reminded_once(home: &Home) -> Value {
    let model = Model::start([]);
    let session = converse(home, &model, &[PROMPT]);
    assert_arrives(&model.requests(), 0, STANDING_RULE);
    assert_arrives(&model.requests(), 0, FOR_PROMPT);
    session
}

#[test]
#[ignore = "needs Claude Code"]
fn it_gets_the_memory_and_obeys_the_rules() {
    take_a_turn(&DRIVER, &codex::DRIVER);
}

#[test]
#[ignore = "needs Claude Code"]
fn each_moment_of_a_turn_brings_its_note_to_the_model() {
    let home = shop();
    home.run(&["setup"]);
    let release = call("Bash", json!({ "command": "sh release.sh" }));
    let model = Model::start([
        call(
            "Read",
            json!({ "file_path": home.folder.join("src/price.js") }),
        ),
        call("Bash", json!({ "command": PIPED_FAILURE })),
        release.clone(),
        release,
        delegate(),
        Step::Finish,
    ]);
    converse(&home, &model, &[PROMPT, "/compact", "Go on."]);

    let requests = model.requests();
    for (index, text) in [
        (0, STANDING_RULE),
        (0, LAST_SUMMARY),
        (0, FOR_PROMPT),
        (1, FOR_FILE),
        (2, FOR_ERROR),
        (3, BEFORE_RELEASE),
    ] {
        assert_arrives(&requests, index, text);
    }
    assert_eq!(project_file(&home, "released"), "once\n", "held once");
    let (subagent, compacted) = (&requests[5], requests.last().unwrap());
    assert_has(subagent, &[ERRAND, STANDING_RULE], &[PROMPT]);
    assert_has(
        compacted,
        &["Go on.", STANDING_RULE, LAST_SUMMARY],
        &[PROMPT, FOR_PROMPT],
    );
}

#[test]
#[ignore = "needs Claude Code"]
fn it_accepts_every_tool_and_finds_the_note_that_it_saves() {
    let mut home = Home::new();
    home.enter_repository("shop", None);
    succeed(&mut claude(
        &home,
        &[
            "mcp", "add", "--scope", "user", "memoria", "--", BINARY, "mcp",
        ],
    ));
    let listed = column(
        &home.mcp().request("tools/list", json!({})).unwrap()["result"]["tools"],
        "name",
    );
    let session = converse(&home, &Model::start([]), &["hello"]);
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
    let mut home = shop();
    let elsewhere = home.user.join("my notes");
    fs::rename(&home.notes, &elsewhere).unwrap();
    home.set("MEMORIA_HOME", elsewhere);
    home.run(&["setup"]);
    // As when Claude Code is started from a launcher, and not from the shell that ran setup.
    home.variables.clear();
    let session = assert_briefed_and_reminded_once(&home);
    assert_eq!(column(&session["mcp_servers"], "status"), ["connected"]);

    home.run(&["setup", "--remove"]);
    let model = Model::start([]);
    assert_eq!(converse(&home, &model, &[PROMPT])["mcp_servers"], json!([]));
    assert_has(
        &model.requests()[0],
        &[PROMPT],
        &[STANDING_RULE, FOR_PROMPT],
    );
}

#[test]
#[ignore = "needs Claude Code"]
fn the_plugin_is_valid_and_works_once_installed_from_the_marketplace() {
    let mut home = shop();
    put_on_path(&mut home);
    succeed(&mut claude(
        &home,
        &["plugin", "validate", "--strict", REPOSITORY],
    ));
    succeed(&mut claude(
        &home,
        &[
            "plugin",
            "validate",
            "--strict",
            &format!("{REPOSITORY}/plugin"),
        ],
    ));
    succeed(&mut claude(
        &home,
        &["plugin", "marketplace", "add", REPOSITORY],
    ));
    succeed(&mut claude(
        &home,
        &["plugin", "install", "memoria@memoria"],
    ));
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

    let told = succeed(&mut home.command(&["setup"]));
    assert_has(&told, &["claude plugin uninstall memoria@memoria"], &[]);
    assert_briefed_and_reminded_once(&home);
}

fn resume(home: &Home, model: &Model, arguments: &[&str], prompt: &str) {
    succeed(
        claude(home, arguments)
            .args(["--print", prompt])
            .env("ANTHROPIC_BASE_URL", &model.url)
            .env("ANTHROPIC_API_KEY", "none"),
    );
}

#[test]
#[ignore = "needs Claude Code"]
fn it_finds_its_own_conversations_and_resumes_one() {
    conversations::go_on(&DRIVER, resume, &codex::DRIVER);
}
