//! Whatever happens, a hook is not in the way.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::support::hook::Answer::{self, Silence};
use crate::support::hook::start_hook;
use crate::support::{Home, files_below};

const QUESTION: &str = "why do retries duplicate payments";

fn stocked() -> Home {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "licao",
        "Retries duplicate payments",
        "",
        "Send an idempotency key.",
    );
    home.typed_note("acme", "fazer", "Write plain commits", "", "No emoji.");
    home.typed_note(
        "acme",
        "nao_fazer",
        "Never force",
        "comandos: [git push --force]",
        "It loses work.",
    );
    home.run(&["reindex"]);
    home
}

fn prompt_event() -> String {
    json!({ "hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": QUESTION })
        .to_string()
}

#[test]
fn bad_input_and_unknown_flags_get_silence() {
    let home = stocked();
    let unknown = r#"{"hook_event_name":"Stop","session_id":"s"}"#;
    let mistyped =
        r#"{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":7}}"#;
    for input in [
        b"".as_slice(),
        b"{",
        b"[]",
        b"\xff\x00",
        unknown.as_bytes(),
        mistyped.as_bytes(),
    ] {
        assert_eq!(
            Answer::of(start_hook(home.command(&["hook"]), input)),
            Silence
        );
    }
    assert_eq!(
        Answer::of(start_hook(
            home.command(&["hook", "--new-flag"]),
            prompt_event()
        )),
        Silence
    );
    // Windows PowerShell pipes text so.
    Answer::of(start_hook(
        home.command(&["hook"]),
        format!("\u{feff}{}\r\n", prompt_event()),
    ))
    .context();
}

#[test]
fn a_missing_home_gets_silence_and_stays_missing() {
    let home = Home::in_acme();
    let chat = home.conversation();
    let answers = [
        chat.start("startup"),
        chat.prompt(QUESTION),
        chat.run("ls"),
        chat.fail("make", "no"),
        chat.succeed("git commit"),
    ];
    assert_eq!(answers, [const { Silence }; 5]);
    assert!(!home.notes.exists());
}

#[test]
fn a_locked_index_uses_up_no_note() {
    let home = stocked();
    let is_index = |path: &std::path::PathBuf| {
        path.extension().is_some_and(|it| it == "sqlite") && !path.ends_with("registo.sqlite")
    };
    let index =
        rusqlite::Connection::open(files_below(&home.notes).into_iter().find(is_index).unwrap())
            .unwrap();
    index
        .execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        .unwrap();
    let chat = home.conversation();
    assert_eq!(chat.prompt(QUESTION), Silence);
    drop(index);
    chat.prompt(QUESTION).context();
    chat.run("git push --force").denial();
}

#[test]
fn a_hook_whose_input_never_ends_gives_up() {
    let mut command = stocked().command(&["hook"]);
    command
        .current_dir("/")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut hook = command.spawn().unwrap();
    let _held_open = hook.stdin.take();
    assert_eq!(Answer::of(hook), Silence);
}

#[test]
fn an_old_client_that_runs_the_bare_program_gets_the_hook() {
    let mut home = stocked();
    home.set("CLAUDE_PROJECT_DIR", home.folder.clone());
    assert!(
        Answer::of(start_hook(home.command(&[]), prompt_event()))
            .context()
            .contains("idempotency")
    );
    assert_eq!(Answer::of(start_hook(home.command(&[]), "")), Silence);
}

#[test]
fn several_hooks_for_one_event_say_it_once() {
    let home = stocked();
    for number in 0..5 {
        home.typed_note(
            "acme",
            "fazer",
            &format!("Deploy step {number}"),
            "comandos: [deploy]",
            "Check it.",
        );
    }
    home.typed_note(
        "acme",
        "nao_fazer",
        "Keep the data",
        "comandos: [dropdb]\nconfirmar: true",
        "No backups.",
    );
    let mut chat = home.conversation();
    chat.hooks = 4;
    chat.start("startup").context();
    chat.prompt(QUESTION).context();
    chat.run("git push --force").denial();
    chat.run("deploy").denial();
    assert!(matches!(chat.run("dropdb acme"), Answer::Ask(_)));
    chat.start("compact").context();
    assert_eq!(
        [chat.fail("make", "no"), chat.succeed("make")],
        [Silence, Silence],
        "one failure counted as many"
    );
    chat.succeed("git commit -m x").context();
}

#[test]
fn each_hook_has_a_switch_and_one_variable_silences_all() {
    const EVENTS: [&str; 5] = [
        "SessionStart",
        "UserPromptSubmit",
        "PreToolUse",
        "PostToolUseFailure",
        "PostToolUse",
    ];
    let mut home = stocked();
    home.typed_note(
        "acme",
        "licao",
        "Linker cannot find libssl",
        "",
        "Install the headers.",
    );
    home.run(&["reindex"]);
    let silent = |home: &Home| -> Vec<&str> {
        let chat = home.conversation();
        let answers = [
            chat.start("startup"),
            chat.prompt(QUESTION),
            chat.run("git push --force"),
            chat.fail("make", "linker cannot find libssl"),
            chat.succeed("git commit -m x"),
        ];
        EVENTS
            .into_iter()
            .zip(answers)
            .filter(|(_, answer)| *answer == Silence)
            .map(|(event, _)| event)
            .collect()
    };
    for event in EVENTS {
        home.write(
            "config.json",
            json!({ "hooks": { event: false } }).to_string(),
        );
        assert_eq!(silent(&home), [event]);
    }
    home.set("MEMORIA_HOOKS", "off");
    assert_eq!(silent(&home), EVENTS);
}

#[test]
fn what_was_offered_is_logged_and_what_was_typed_is_kept_nowhere() {
    let home = stocked();
    let chat = home.conversation();
    let offered = chat.prompt(&format!("Ask zanzibar. {QUESTION}?")).context();
    chat.fail("zanzibar --now", "zanzibar: not found");
    chat.run("ls");

    let log = rusqlite::Connection::open(home.notes.join(".indice/registo.sqlite")).unwrap();
    let row = log.query_one(
        "SELECT tool, notes, size FROM memoria_rs_calls",
        [],
        |row| row.try_into(),
    );
    let row: (String, String, u32) = row.unwrap();
    let id = "acme/retries-duplicate-payments.md";
    assert_eq!(
        row,
        (
            "UserPromptSubmit".to_owned(),
            id.to_owned(),
            offered.chars().count() as u32
        )
    );
    for file in files_below(&home.notes) {
        assert!(
            !String::from_utf8_lossy(&fs::read(&file).unwrap()).contains("zanzibar"),
            "{}",
            file.display()
        );
    }
}
