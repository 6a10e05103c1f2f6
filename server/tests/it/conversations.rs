//! Past conversations as a source, and who may see them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::hook::{Answer, start_hook};
use crate::support::{Client, Home, assert_has, column, files_below, write};

const ID: &str = "conversation:claude-code/one";
const ERROR: &str = "error: the lock file needs to be updated but --locked was passed";

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn record(home: &Home, kind: &str, content: Value) -> Value {
    json!({ "type": kind, "cwd": home.folder, "gitBranch": "main", "timestamp": "2026-03-04T10:00:00Z", "message": { "content": content } })
}

fn ran(home: &Home, command: &str, output: &str, has_failed: bool) -> String {
    let call =
        json!([{ "type": "tool_use", "id": "t", "name": "Bash", "input": { "command": command } }]);
    let result = json!([{ "type": "tool_result", "tool_use_id": "t", "content": output, "is_error": has_failed }]);
    lines(&[
        record(home, "assistant", call),
        record(home, "user", result),
    ])
}

fn transcript(home: &Home, name: &str) -> PathBuf {
    home.user.join(format!(".claude/projects/x/{name}.jsonl"))
}

/// A project with one conversation of Claude Code's.
fn started() -> (Home, PathBuf) {
    let home = Home::in_acme();
    fs::create_dir(&home.notes).unwrap();
    let answer = json!([{ "type": "thinking", "thinking": "walrus" }, { "type": "text", "text": "The zeppelin cache is stale." }]);
    let text = [
        lines(&[
            record(
                &home,
                "user",
                json!(
                    "Why is zeppelin slow? password=hunter2 <system-reminder>walrus</system-reminder>"
                ),
            ),
            record(&home, "assistant", answer),
            record(&home, "api-request-blob", json!("walrus")),
        ]),
        "not JSON\n".to_owned(),
        ran(
            &home,
            "cargo build --locked",
            &format!("Exit code 101\n{ERROR}"),
            true,
        ),
        ran(&home, "cargo update", "walrus", false),
        ran(&home, "cargo build --locked", "", false),
        lines(&[record(&home, "user", json!("Now the gondola."))]),
    ];
    let path = write(&transcript(&home, "one"), text.concat());
    (home, path)
}

fn client(home: &Home, name: &str) -> Client {
    let mut client = Client::spawn(home.command(&["mcp"]));
    let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": name, "version": "1" } });
    client.request("initialize", hello).unwrap();
    client
        .send(r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#)
        .unwrap();
    client
}

fn ids(home: &Home, query: &str) -> Vec<String> {
    column(&home.json(&["procurar", query]), "id")
}

fn is_kept(home: &Home, word: &str) -> bool {
    let files = files_below(&home.user)
        .into_iter()
        .filter(|path| !path.starts_with(home.user.join(".claude")));
    files
        .map(|path| fs::read(path).unwrap())
        .any(|bytes| String::from_utf8_lossy(&bytes).contains(word))
}

fn hook(home: &Home, own: &Path, name: &str, mut event: Value) -> Answer {
    (event["hook_event_name"], event["session_id"]) =
        (name.into(), fastrand::u64(..).to_string().into());
    (event["cwd"], event["transcript_path"]) = (json!(home.folder), json!(own));
    Answer::of(start_hook(home.command(&["hook"]), event.to_string()))
}

#[test]
fn only_what_was_said_is_indexed_and_notes_come_first() {
    let (home, _) = started();
    home.note("acme/z.md", "Airships", "", "A zeppelin.");
    assert_eq!(
        ids(&home, "zeppelin"),
        ["acme/z.md".to_owned(), format!("{ID}#0")]
    );
    assert_eq!(
        column(&home.json(&["procurar", "zeppelin", "--limit", "1"]), "id"),
        ["acme/z.md"]
    );
    assert!(is_kept(&home, "gondola") && !is_kept(&home, "walrus") && !is_kept(&home, "hunter2"));
    let mut model = client(&home, "claude-code");
    let found = model.call(
        "memoria_procurar",
        json!({ "texto": "zeppelin", "tipo": "conversation" }),
    );
    assert_has(&found, &["claude-code · main · 2026-03-04"], &["Airships"]);
    let exchange = model.call("get_memory", json!({ "name": format!("{ID}#1") }));
    assert_has(
        &exchange,
        &["cache is stale", ERROR, "Later: "],
        &["gondola"],
    );
}

#[test]
fn a_cut_line_waits_for_its_end_and_a_deleted_transcript_leaves_no_trace() {
    let (home, path) = started();
    let text = fs::read_to_string(&path).unwrap()
        + &lines(&[record(&home, "user", json!("And the propeller?"))]);
    write(&path, &text[..text.len() - 9]);
    assert!(ids(&home, "propeller").is_empty());
    write(&path, &text);
    assert_eq!(ids(&home, "propeller").len(), 1);
    let appended = home.run(&["show", ID]);
    home.run(&["reindex"]);
    assert_eq!(home.run(&["show", ID]), appended);
    fs::remove_file(path).unwrap();
    assert!(ids(&home, "propeller").is_empty() && !is_kept(&home, "propeller"));
}

#[test]
fn a_model_sees_its_own_project_and_client_until_the_project_is_shared() {
    let (mut home, _) = started();
    let sees = |home: &Home, name: &str| {
        let mut model = client(home, name);
        let is_read = model
            .try_call("get_memory", json!({ "name": ID }))
            .unwrap()
            .is_ok();
        let found = model.call(
            "memoria_procurar",
            json!({ "texto": "zeppelin", "projeto": "acme" }),
        );
        assert_eq!(found.contains(ID), is_read);
        is_read
    };
    assert!(
        sees(&home, "claude-code") && !sees(&home, "codex-mcp-client") && !sees(&home, "other")
    );
    home.run(&["conversations", "share"]);
    assert!(sees(&home, "codex-mcp-client"));
    let own = home.folder.clone();
    home.enter_repository("elsewhere/acme", None);
    assert!(!sees(&home, "claude-code") && ids(&home, "zeppelin").len() == 1);
    home.folder = own;
    home.run(&["conversations", "unshare"]);
    assert!(!sees(&home, "codex-mcp-client"));
}

#[test]
fn off_and_forget_erase() {
    let (home, _) = started();
    assert_eq!(ids(&home, "gondola").len(), 1);
    home.run(&["conversations", "off"]);
    assert!(ids(&home, "gondola").is_empty() && !is_kept(&home, "gondola"));
    home.run(&["conversations", "on"]);
    home.note("acme/z.md", "Airships", "", "They float.");
    home.run(&["forget", &ids(&home, "gondola")[0]]);
    assert_eq!(home.note_files(), ["acme/z.md"]);
    home.run(&["reindex"]);
    assert!(
        ids(&home, "gondola").is_empty()
            && !is_kept(&home, "gondola")
            && !is_kept(&home, "zeppelin")
    );
}

#[test]
fn codex_and_gemini_are_read() {
    let home = Home::in_acme();
    let item = |item: Value| json!({ "type": "event_msg", "payload": { "type": "item_completed", "item": item } });
    let codex = [
        json!({ "type": "session_meta", "payload": { "id": "c", "cwd": home.folder } }),
        item(json!({ "type": "UserMessage", "content": [{ "text": "Build the kite." }] })),
        item(
            json!({ "type": "CommandExecution", "command": ["sh", "-lc", "make"], "aggregated_output": "boom", "exit_code": 2 }),
        ),
    ];
    write(
        &home.user.join(".codex/sessions/2026/03/04/rollout-c.jsonl"),
        lines(&codex),
    );
    let result =
        json!([{ "functionResponse": { "response": { "output": "Output: boom\nExit Code: 2" } } }]);
    let call = json!({ "name": "run_shell_command", "args": { "command": "make" }, "status": "success", "result": result });
    let answer = json!({ "id": "2", "type": "gemini", "content": "", "toolCalls": [call] });
    let asked = json!({ "id": "1", "type": "user", "content": [{ "text": "Build the kite." }] });
    write(
        &home.user.join(".gemini/tmp/a/chats/session-g.jsonl"),
        lines(&[json!({ "sessionId": "g" }), asked, answer.clone(), answer]),
    );
    write(
        &home.user.join(".gemini/tmp/a/.project_root"),
        home.folder.to_str().unwrap(),
    );
    for (name, id) in [
        ("codex-mcp-client", "conversation:codex/c"),
        ("gemini-cli-mcp-client", "conversation:gemini/g"),
    ] {
        assert_eq!(
            home.json(&["show", id])["text"],
            "User:\n  Build the kite.\n\nRan:\n  make\n\nError:\n  boom"
        );
        assert_eq!(client(&home, name).search("kite"), [format!("{id}#0")]);
    }
}

#[test]
fn three_hints_come_unasked_and_only_in_the_same_client() {
    let (home, _) = started();
    let failure = json!({ "tool_name": "Bash", "tool_input": { "command": "cargo test" }, "error": format!("Exit code 101\n{ERROR}") });
    let own = transcript(&home, "two");
    for (name, event, said) in [
        (
            "SessionStart",
            json!({ "source": "startup" }),
            "Now the gondola.",
        ),
        (
            "UserPromptSubmit",
            json!({ "prompt": "Last time, why was the zeppelin cache stale?" }),
            ID,
        ),
        ("PostToolUseFailure", failure, "Ran: cargo update"),
    ] {
        // The briefing needs no index. A running server keeps one for the other two.
        if name != "SessionStart" {
            home.run(&["reindex"]);
        }
        assert_has(
            &hook(&home, &own, name, event.clone()).context(),
            &[said],
            &[],
        );
        assert_eq!(
            hook(&home, &home.user.join(".cursor/two.jsonl"), name, event),
            Answer::Silence
        );
    }
    let prompt = json!({ "prompt": "Why is the zeppelin cache stale?" });
    assert_eq!(
        hook(&home, &own, "UserPromptSubmit", prompt),
        Answer::Silence
    );
}

fn finds_zeppelin(home: &Home, name: &str) -> bool {
    !client(home, name).search("zeppelin").is_empty()
}

#[test]
fn a_rebuild_does_not_give_a_conversation_to_the_next_repository_in_its_folder() {
    let (mut home, _) = started();
    home.git(&[
        "remote",
        "add",
        "origin",
        "https://git.example/client/secret",
    ]);
    assert!(finds_zeppelin(&home, "claude-code"));
    fs::rename(&home.folder, home.user.join("moved")).unwrap();
    home.enter_repository("acme", Some("https://git.example/me/public"));
    home.run(&["reindex"]);
    assert!(!finds_zeppelin(&home, "claude-code"));
    home.folder = home.user.join("moved");
    assert!(finds_zeppelin(&home, "claude-code"));
}

#[test]
fn a_folder_that_has_gone_counts_as_the_repository_around_it_only_if_it_was_a_worktree() {
    for (gone, is_seen) in [("vendor/gone", false), (".claude/worktrees/fix", true)] {
        let home = Home::in_acme();
        let mut asked = record(&home, "user", json!("Why is zeppelin slow?"));
        asked["cwd"] = json!(home.folder.join(gone));
        write(&transcript(&home, "one"), lines(&[asked]));
        assert_eq!(ids(&home, "zeppelin").len(), 1);
        assert_eq!(finds_zeppelin(&home, "claude-code"), is_seen, "{gone}");
    }
}

#[test]
fn an_index_that_another_environment_made_is_erased_too() {
    for command in [&["conversations", "off"][..], &["forget", ID]] {
        let (home, _) = started();
        let mut list = home.command(&["conversations", "list"]);
        let variable = if cfg!(windows) {
            "LOCALAPPDATA"
        } else {
            "XDG_CACHE_HOME"
        };
        list.env(variable, home.user.join("elsewhere"))
            .output()
            .unwrap();
        assert!(is_kept(&home, "gondola"));
        home.run(command);
        assert!(!is_kept(&home, "gondola"));
    }
}

#[test]
fn sharing_is_taken_back_from_any_clone() {
    let (mut home, _) = started();
    let (first, remote) = (home.folder.clone(), "https://git.example/me/acme");
    assert_eq!(ids(&home, "zeppelin").len(), 1);
    home.git(&["remote", "add", "origin", remote]);
    home.run(&["conversations", "share"]);
    assert!(finds_zeppelin(&home, "codex-mcp-client"));
    home.enter_repository("clone", Some(remote));
    home.run(&["conversations", "unshare"]);
    home.folder = first;
    assert!(!finds_zeppelin(&home, "codex-mcp-client"));
}

fn briefing(home: &Home) -> String {
    let own = transcript(home, "own");
    match hook(home, &own, "SessionStart", json!({ "source": "startup" })) {
        Answer::Silence => String::new(),
        answer => answer.context(),
    }
}

#[test]
fn the_briefing_finds_this_branch_behind_many_newer_conversations() {
    let (home, _) = started();
    for number in 0..250 {
        let mut asked = record(&home, "user", json!("Something else."));
        (asked["gitBranch"], asked["timestamp"]) = ("other".into(), "2026-05-01T10:00:00Z".into());
        write(
            &transcript(&home, &format!("other-{number}")),
            lines(&[asked]),
        );
    }
    home.run(&["reindex"]);
    assert_has(&briefing(&home), &["Now the gondola."], &["Something else"]);
}

#[test]
fn the_briefing_reads_what_the_index_lacks_while_another_process_holds_it() {
    let (home, path) = started();
    home.run(&["reindex"]);
    let lock = files_below(&home.user)
        .into_iter()
        .find(|it| it.ends_with("sweep.lock"));
    let lock = fs::File::open(lock.unwrap()).unwrap();
    lock.lock().unwrap();
    let asked = record(&home, "user", json!("And the propeller?"));
    write(&path, fs::read_to_string(&path).unwrap() + &lines(&[asked]));
    assert_has(&briefing(&home), &["And the propeller?"], &["gondola"]);
    assert!(!is_kept(&home, "propeller"));

    // A newer conversation that is too long to read now leaves the hint out, and not out of date.
    let long = record(&home, "user", json!("rudder ".repeat(100_000)));
    write(&transcript(&home, "long"), lines(&vec![long; 5]));
    assert_has(&briefing(&home), &[], &["conversation:"]);
}

#[test]
fn the_briefing_does_without_an_index_that_cannot_be_read() {
    let (home, _) = started();
    home.run(&["reindex"]);
    let is_index = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "sqlite") && !path.starts_with(&home.notes)
    };
    let index = files_below(&home.user).into_iter().find(is_index).unwrap();
    // An index that is being made has no tables of conversations at first.
    let index = rusqlite::Connection::open(index).unwrap();
    index.execute_batch("DROP TABLE places").unwrap();
    assert_has(&briefing(&home), &["Now the gondola."], &[]);
}

#[test]
fn a_failure_brings_a_fix_only_for_the_same_short_error_of_the_same_program() {
    let (home, path) = started();
    let fails = |command, error: &str| ran(&home, command, &format!("Exit code 1\n{error}"), true);
    let passes = |command| ran(&home, command, "", false);
    let edit = [
        record(
            &home,
            "assistant",
            json!([{ "type": "tool_use", "id": "e", "name": "Edit", "input": { "file_path": "a.go" } }]),
        ),
        record(
            &home,
            "user",
            json!([{ "type": "tool_result", "tool_use_id": "e" }]),
        ),
    ];
    let text = [
        fails("gh pr diff 88 --stat", "unknown flag: --stat"),
        passes("gh pr diff 88 --name-only"),
        fails(
            "mise run lint",
            "a.go is not formatted\nERROR the lint task failed",
        ),
        passes("mise run fmt"),
        passes("mise run lint"),
        fails("go vet ./...", "error: value is never used"),
        lines(&edit),
        passes("go vet -v ./..."),
        fails("npm ci", "error: the network is unreachable"),
        passes("npm ci"),
    ];
    write(&path, text.concat());
    home.run(&["reindex"]);
    for (command, error, fix) in [
        (
            "gh pr diff 104 --stat",
            "unknown flag: --stat",
            Some("passed: gh pr diff 88 --name-only"),
        ),
        (
            "mise run lint",
            "a.go is not formatted\nERROR the lint task failed",
            Some("Ran: mise run fmt"),
        ),
        ("docker ps --stat", "unknown flag: --stat", None),
        (
            "mise run lint",
            "a.go has a loop\nERROR the lint task failed",
            None,
        ),
        ("go vet ./...", "error: value is never used", None),
        ("npm ci", "error: the network is unreachable", None),
    ] {
        let event = json!({ "tool_name": "Bash", "tool_input": { "command": command }, "error": format!("Exit code 1\n{error}") });
        let answer = hook(
            &home,
            &transcript(&home, "two"),
            "PostToolUseFailure",
            event,
        );
        match fix {
            Some(fix) => assert_has(&answer.context(), &[fix], &[]),
            None => assert_eq!(answer, Answer::Silence, "{command}"),
        }
    }
}

#[test]
fn an_error_is_kept_without_its_colour_codes() {
    let (home, path) = started();
    let output = "Exit code 1\n\u{1b}[31merror\u{1b}[0m: no \u{1b}[1mrudder\u{1b}[0m here";
    write(&path, ran(&home, "make", output, true));
    assert_has(&home.run(&["show", ID]), &["error: no rudder here"], &[]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn forgetting_holds_on_another_machine_that_syncs_the_home() {
    let ((mut here, _), (there, _)) = (started(), started());
    assert_eq!(ids(&there, "gondola").len(), 1);
    here.run(&["forget", ID]);
    here.folder = here.notes.clone();
    here.git(&["init", "-q"]);
    here.git(&["add", "--all"]);
    let prefix = format!("--prefix={}/", there.notes.display());
    here.git(&["checkout-index", "--all", "--force", &prefix]);

    assert_has(&briefing(&there), &[], &["gondola"]);
    assert!(ids(&there, "gondola").is_empty() && !is_kept(&there, "gondola"));
    // The conversation goes on, its transcript moves, and the index is made again.
    let text = fs::read_to_string(transcript(&there, "one")).unwrap();
    write(
        &there.user.join(".claude/projects/y/one.jsonl"),
        text.repeat(2),
    );
    for command in ["off", "on"] {
        there.run(&["conversations", command]);
    }
    assert!(ids(&there, "gondola").is_empty() && !is_kept(&there, "gondola"));
    assert_has(&briefing(&there), &[], &["gondola"]);
}

#[cfg(unix)] // It needs sh.
#[test]
fn the_line_that_resumes_a_conversation_is_safe_to_paste_whatever_its_folder_is_called() {
    for (name, is_entered) in [
        ("it's $(touch x) `y` !z; \"ü\" *", true),
        ("a\ntouch x\u{3}", false),
    ] {
        let home = Home::new();
        let folder = home.user.join(name);
        fs::create_dir(&folder).unwrap();
        let mut asked = record(&home, "user", json!("Why is zeppelin slow?"));
        asked["cwd"] = json!(folder);
        write(&transcript(&home, "one"), lines(&[asked]));
        let listed = home.run(&["conversations", "list"]);
        let line = listed.lines().last().unwrap();
        let script = format!("claude() {{ echo \"$PWD $*\"; }}\n{line}");
        let output = home.program("sh").args(["-c", &script]).output().unwrap();
        let reached = if is_entered { &folder } else { &home.folder };
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            format!("{} --resume one\n", reached.display())
        );
    }
}
