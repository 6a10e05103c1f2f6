//! Each client's dialect, with payloads in the form that the client sends or documents.

use serde_json::{Value, json};

use crate::support::hook::start_hook;
use crate::support::{Home, assert_has, write};

const PATCH: &str = "*** Begin Patch\n*** Update File: a.js\n@@\n-a\n+b\n*** Update File: b.js\n*** Move to: vendor/b.js\n*** End Patch";
const ERROR: &str = "quokka linker stopped at stage nine";

fn stocked() -> Home {
    let home = Home::in_acme();
    for (kind, title, fields, text) in [
        ("fazer", "Write plain commits", "", "No emoji."),
        (
            "licao",
            "Retries duplicate payments",
            "",
            "Send an idempotency key.",
        ),
        ("licao", "Rounding", "ficheiros: [price.js]", "Whole cents."),
        (
            "licao",
            "Headers",
            "",
            &format!("`{ERROR}`. Install the headers."),
        ),
        (
            "licao",
            "Slow suite",
            "comandos: [make check]",
            "Takes an hour.",
        ),
        (
            "nao_fazer",
            "Never force",
            "comandos: [git push --force]",
            "It loses work.",
        ),
        (
            "nao_fazer",
            "Leave vendor",
            "caminhos: [vendor/**]",
            "It is generated.",
        ),
        (
            "nao_fazer",
            "Keep the data",
            "comandos: [dropdb]\nconfirmar: true",
            "No backups.",
        ),
    ] {
        home.typed_note("acme", kind, title, fields, text);
    }
    home.run(&["reindex"]);
    home
}

/// The answer of a hook that starts outside the project, or null.
#[track_caller]
fn send(home: &Home, words: &[&str], event: &Value) -> Value {
    let mut command = home.command(words);
    command.current_dir(&home.user);
    let output = start_hook(command, event.to_string())
        .wait_with_output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

/// An event of a new conversation.
fn event(home: &Home, client: &str, name: &str, mut fields: Value) -> Value {
    let id = fastrand::u64(..).to_string();
    let common = match client {
        "cursor" => {
            json!({ "hook_event_name": name, "conversation_id": id, "workspace_roots": [home.folder] })
        }
        "vscode" => json!({ "hookEventName": name, "sessionId": id, "cwd": home.folder }),
        _ => json!({ "hook_event_name": name, "session_id": id, "cwd": home.folder }),
    };
    fields
        .as_object_mut()
        .unwrap()
        .extend(common.as_object().unwrap().clone());
    fields
}

fn tool(name: &str, input: Value) -> Value {
    json!({ "tool_name": name, "tool_input": input, "tool_use_id": "call_1" })
}

fn answer(home: &Home, client: &str, name: &str, fields: Value) -> Value {
    send(
        home,
        &["hook", "--client", client],
        &event(home, client, name, fields),
    )
}

#[track_caller]
fn assert_says(answer: &Value, place: &str, text: &str) {
    let said = answer.pointer(place).and_then(Value::as_str);
    assert!(
        said.is_some_and(|said| said.contains(text)),
        "no {text:?} at {place} in {answer}"
    );
}

const NESTED: &str = "/hookSpecificOutput/additionalContext";
const DECISION: &str = "/hookSpecificOutput/permissionDecision";

#[test]
fn the_briefing_and_a_prompt_s_notes_are_where_each_client_looks() {
    let home = stocked();
    for (client, start, prompt, place) in [
        ("codex", "SessionStart", "UserPromptSubmit", NESTED),
        ("gemini", "SessionStart", "BeforeAgent", NESTED),
        (
            "copilot",
            "SessionStart",
            "UserPromptSubmit",
            "/additionalContext",
        ),
        ("vscode", "SessionStart", "UserPromptSubmit", NESTED),
        (
            "cursor",
            "sessionStart",
            "beforeSubmitPrompt",
            "/additional_context",
        ),
        ("opencode", "SessionStart", "UserPromptSubmit", "/text"),
    ] {
        assert_says(
            &answer(&home, client, start, json!({})),
            place,
            "plain commits",
        );
        let typed = json!({ "prompt": "why do retries duplicate payments" });
        assert_says(&answer(&home, client, prompt, typed), place, "idempotency");
    }
}

#[test]
fn a_rule_denies_and_one_that_needs_confirming_never_passes_unasked() {
    let home = stocked();
    for (client, name, shell, place, confirming) in [
        ("codex", "PreToolUse", "Bash", DECISION, "deny"),
        (
            "gemini",
            "BeforeTool",
            "run_shell_command",
            "/decision",
            "deny",
        ),
        (
            "copilot",
            "PreToolUse",
            "Bash",
            "/permissionDecision",
            "ask",
        ),
        ("vscode", "PreToolUse", "run_in_terminal", DECISION, "ask"),
        ("cursor", "preToolUse", "Shell", "/permission", "deny"),
    ] {
        let run = |line: &str| tool(shell, json!({ "command": line }));
        assert_says(
            &answer(&home, client, name, run("git push --force")),
            place,
            "deny",
        );
        assert_eq!(answer(&home, client, name, run("git push")), Value::Null);
        let mut event = event(&home, client, name, run("dropdb acme"));
        for call in ["first", "repeat"] {
            event["tool_use_id"] = call.into();
            let answer = send(&home, &["hook", &format!("--client={client}")], &event);
            assert_says(&answer, place, confirming);
            assert_eq!(
                answer.to_string().contains("The user must confirm"),
                confirming == "deny"
            );
        }
    }
}

#[test]
fn every_tool_that_edits_is_held_by_any_file_that_it_names() {
    let home = stocked();
    let replacements =
        json!([{ "filePath": "a.js" }, { "filePath": "vendor/b.js", "newString": "x" }]);
    for (client, name, tool_name, input) in [
        (
            "codex",
            "PreToolUse",
            "apply_patch",
            json!({ "command": PATCH }),
        ),
        (
            "codex",
            "PreToolUse",
            "apply_patch",
            json!({ "command": "*** Delete File: vendor/b.js\r\n" }),
        ),
        (
            "gemini",
            "BeforeTool",
            "replace",
            json!({ "file_path": "vendor/b.js", "new_string": "x" }),
        ),
        (
            "gemini",
            "BeforeTool",
            "run_shell_command",
            json!({ "command": "echo x > b.js", "dir_path": "vendor" }),
        ),
        (
            "copilot",
            "PreToolUse",
            "Edit",
            json!({ "path": "vendor/b.js", "new_str": "x" }),
        ),
        ("copilot", "PreToolUse", "Edit", json!(PATCH)),
        (
            "opencode",
            "PreToolUse",
            "apply_patch",
            json!({ "patchText": PATCH }),
        ),
        (
            "vscode",
            "PreToolUse",
            "multi_replace_string_in_file",
            json!({ "replacements": replacements }),
        ),
        (
            "vscode",
            "PreToolUse",
            "apply_patch",
            json!({ "input": PATCH }),
        ),
        (
            "vscode",
            "PreToolUse",
            "editFiles",
            json!({ "files": ["a.js", "vendor/b.js"] }),
        ),
        (
            "cursor",
            "preToolUse",
            "Write",
            json!({ "file_path": "vendor/b.js", "content": "x" }),
        ),
        (
            "cursor",
            "preToolUse",
            "Delete",
            json!({ "file_path": "vendor/b.js" }),
        ),
    ] {
        let answer = answer(&home, client, name, tool(tool_name, input)).to_string();
        assert_has(
            &format!("{client} {tool_name} {answer}"),
            &["held this back", "It is generated."],
            &[],
        );
    }
}

#[test]
fn a_command_after_a_patch_is_still_a_command() {
    let line =
        "apply_patch <<EOF\n*** Begin Patch\n*** Add File: a\n*** End Patch\nEOF\ngit push --force";
    let answer = answer(
        &stocked(),
        "codex",
        "PreToolUse",
        tool("Bash", json!({ "command": line })),
    );
    assert_says(&answer, DECISION, "deny");
}

/// The error has none of the words that mark one, so only the exit code makes it count.
#[test]
fn a_failed_command_is_told_from_one_that_worked() {
    let home = stocked();
    for code in [0, 2] {
        let item = json!({ "payload": { "item": { "id": "call_1", "exit_code": code } } });
        let transcript = write(&home.user.join("rollout.jsonl"), format!("{item}\n"));
        let ending = if code == 0 { "" } else { "\nExit Code: 2" };
        for (client, name, shell, result) in [
            (
                "codex",
                "PostToolUse",
                "Bash",
                json!({ "tool_response": ERROR, "transcript_path": transcript }),
            ),
            (
                "gemini",
                "AfterTool",
                "run_shell_command",
                json!({ "tool_response": { "llmContent": format!("Output: {ERROR}{ending}\nProcess Group PGID: 7") } }),
            ),
            (
                "copilot",
                "PostToolUse",
                "Bash",
                json!({ "tool_result": { "text_result_for_llm": format!("{ERROR}\n<shellId: 0 completed with exit code {code}>") } }),
            ),
            (
                "cursor",
                "postToolUse",
                "Shell",
                json!({ "tool_output": json!({ "stdout": ERROR, "exitCode": code }).to_string() }),
            ),
            (
                "opencode",
                "PostToolUse",
                "bash",
                json!({ "tool_response": { "output": ERROR, "exit": code } }),
            ),
        ] {
            let mut fields = tool(shell, json!({ "command": "make" }));
            fields
                .as_object_mut()
                .unwrap()
                .extend(result.as_object().unwrap().clone());
            let answer = answer(&home, client, name, fields).to_string();
            assert_eq!(
                answer.contains("Install the headers"),
                code != 0,
                "{client}: {answer}"
            );
        }
    }
}

#[test]
fn advice_that_would_be_dropped_before_a_tool_comes_after_it() {
    let home = stocked();
    for (client, before, after, fields, note) in [
        (
            "gemini",
            "BeforeTool",
            "AfterTool",
            tool("run_shell_command", json!({ "command": "make check" })),
            "an hour",
        ),
        (
            "cursor",
            "preToolUse",
            "postToolUse",
            tool("Read", json!({ "file_path": "price.js" })),
            "Whole cents",
        ),
    ] {
        let mut event = event(&home, client, before, fields);
        let words = ["hook", "--client", client];
        assert_eq!(send(&home, &words, &event), Value::Null);
        event["hook_event_name"] = after.into();
        assert_has(&send(&home, &words, &event).to_string(), &[note], &[]);
        assert_eq!(send(&home, &words, &event), Value::Null);
    }
}

#[test]
fn the_briefing_that_gemini_puts_in_the_prompt_recalls_nothing() {
    let home = stocked();
    let ask = |prompt: &str| answer(&home, "gemini", "BeforeAgent", json!({ "prompt": prompt }));
    assert_eq!(
        ask("<hook_context>retries duplicate payments</hook_context>\n\nhello"),
        Value::Null
    );
    assert_says(
        &ask("<hook_context>x</hook_context>\n\nwhy do retries duplicate payments"),
        NESTED,
        "idempotency",
    );
}

#[test]
fn a_client_that_also_runs_claude_code_s_hook_hears_it_once_and_in_its_own_dialect() {
    let home = stocked();
    let force = json!({ "command": "git push --force" });
    for (client, name, fields, place, text) in [
        (
            "cursor",
            "sessionStart",
            json!({}),
            "/additional_context",
            "plain commits",
        ),
        (
            "cursor",
            "preToolUse",
            tool("Shell", force.clone()),
            "/permission",
            "deny",
        ),
        ("vscode", "SessionStart", json!({}), NESTED, "plain commits"),
        (
            "vscode",
            "PreToolUse",
            tool("run_in_terminal", force),
            DECISION,
            "deny",
        ),
    ] {
        // Such a client drops `args`, and so runs the bare program.
        let (bare, own) = (&[][..], &["hook", "--client", client][..]);
        for [first, second] in [[bare, own], [own, bare]] {
            let event = event(&home, client, name, fields.clone());
            assert_says(&send(&home, first, &event), place, text);
            assert_eq!(send(&home, second, &event), Value::Null);
        }
    }
}

#[test]
fn copilot_is_briefed_once_though_a_prompt_comes_between_two_hooks_of_its_start() {
    let home = stocked();
    let start = event(
        &home,
        "copilot",
        "SessionStart",
        json!({ "timestamp": "2026-01-05T10:00:00.100Z" }),
    );
    let mut prompt = start.clone();
    prompt["hook_event_name"] = "UserPromptSubmit".into();
    prompt["prompt"] = "why do retries duplicate payments".into();
    let is_answered = [&start, &prompt, &start, &prompt]
        .map(|event| !send(&home, &["hook", "--client", "copilot"], event).is_null());
    assert_eq!(is_answered, [true, true, false, false]);
}

/// A window would not end, and would print its address.
#[test]
fn the_bare_program_opens_no_window_for_an_event() {
    let home = stocked();
    let mut fields = tool("Bash", json!({ "command": "dropdb acme" }));
    fields["turn_id"] = "1".into();
    assert_says(
        &send(&home, &[], &event(&home, "codex", "PreToolUse", fields)),
        DECISION,
        "deny",
    );
    assert_eq!(
        send(&home, &[], &json!({ "hook_event_name": "Later" })),
        Value::Null
    );
    let start = event(&home, "codex", "SessionStart", json!({}));
    assert_eq!(
        send(&home, &["hook", "--client", "unknown"], &start),
        Value::Null
    );
}
