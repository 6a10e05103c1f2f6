//! JSON that a strict parser refuses still gets an answer.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::hook::start_hook;
use crate::support::{Home, assert_has};

const HELLO: &str = r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"cut \ud83d","version":"1"}}}"#;

#[test]
fn every_request_on_stdio_is_answered() {
    let home = Home::new();
    let long = format!("\"{}\"", "x".repeat(17 << 20));
    let mut input = format!("{HELLO}\n");
    for (id, text) in [(1, r#""cut \ud83d""#), (2, "1e999"), (3, &long)] {
        input += &format!(
            r#"{{"method":"tools/call","params":{{"name":"memoria_procurar","arguments":{{"texto":{text}}}}},"jsonrpc":"2.0","id":{id}}}"#
        );
        input.push('\n');
    }
    let server = start_hook(home.command(&["mcp"]), input);
    let output = server.wait_with_output().unwrap().stdout;
    let replies = BufReader::new(&output[..]).lines();
    let replies = replies.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let mut answered =
        Vec::from_iter(replies.map(|it| (it["id"].as_u64().unwrap(), it["error"].is_null())));
    answered.sort_unstable();
    assert_eq!(answered, [(0, true), (1, true), (2, false), (3, false)]);
}

#[test]
fn both_kinds_of_http_request_are_answered() {
    let home = Home::new();
    let window = home.window("--browser");
    let headers = [
        format!("Host: {}", window.host),
        format!("Authorization: Bearer {}", window.key),
        "Accept: application/json, text/event-stream".into(),
    ];
    for (line, body) in [
        ("POST /mcp", HELLO),
        ("POST /api/find", r#"{"text":"cut \ud83d"}"#),
    ] {
        assert_eq!(window.send(line, &headers, body).0, 200, "{line}");
    }
}

#[test]
fn a_rule_still_fires() {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "nao_fazer",
        "No pushing",
        "comandos: [git push]",
        "Ask.",
    );
    let event = json!({
        "hook_event_name": "PreToolUse", "session_id": "1", "cwd": home.folder, "tool_name": "Bash",
        "tool_input": { "command": "git push # HALF" },
    });
    let hook = start_hook(
        home.command(&["hook"]),
        event.to_string().replace("HALF", r"\ud83d"),
    );
    let output = hook.wait_with_output().unwrap().stdout;
    assert_has(&String::from_utf8_lossy(&output), &["No pushing"], &[]);
}
