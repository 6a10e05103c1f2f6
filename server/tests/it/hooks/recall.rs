//! Notes for a prompt, and lessons for an error.

use std::fs;

use serde_json::json;

use crate::support::Home;
use crate::support::hook::Answer::Silence;

const QUESTION: &str = "why do retries duplicate payments";
const ERROR: &str = "error: linker cannot find libssl while building openssl-sys";

fn five_notes() -> Home {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "licao",
        "Retries duplicate payments",
        "",
        "Send an idempotency key with each charge.",
    );
    home.typed_note(
        "acme",
        "licao",
        "TLS headers",
        "",
        &format!("`{ERROR}`\n\nInstall libssl-dev."),
    );
    home.typed_note(
        "acme",
        "historico",
        "Moved the queue",
        "tarefa: ARENA-12",
        "It now runs on Redis streams.",
    );
    home.typed_note(
        "global",
        "licao",
        "Docker desktop clock drifts after sleep",
        "",
        "Restart the virtual machine.",
    );
    home.typed_note(
        "other",
        "licao",
        "Kafka consumers rebalance endlessly",
        "",
        "Raise the poll interval.",
    );
    home.run(&["reindex"]);
    home
}

#[test]
fn a_prompt_brings_only_what_clearly_matches_here() {
    let home = five_notes();
    let chat = home.conversation();
    for prompt in [
        "yes",
        "run the tests",
        "add a payments page",
        "is SHA-256 fine",
        "kafka consumers rebalance endlessly",
    ] {
        assert_eq!(chat.prompt(prompt), Silence, "{prompt}");
    }
    let recalled = chat
        .prompt(&format!("Morning. {QUESTION}? Take your time."))
        .context();
    assert!(
        recalled.contains("idempotency key")
            && recalled.contains("acme/retries-duplicate-payments.md")
    );
    assert!(
        chat.prompt("pick up arena-12 where we left it")
            .context()
            .contains("Redis streams")
    );
    assert!(
        chat.prompt("the docker clock drifts after sleep")
            .context()
            .contains("virtual machine")
    );
}

#[test]
fn a_note_is_offered_once_to_each_agent_and_again_after_compaction() {
    let home = five_notes();
    let mut chat = home.conversation();
    assert_eq!(
        (0..100)
            .filter(|_| chat.prompt(QUESTION) != Silence)
            .count(),
        1
    );
    chat.start("resume");
    assert_eq!(chat.prompt(QUESTION), Silence);
    chat.start("compact");
    chat.prompt(QUESTION).context();
    chat.agent = Some("explorer");
    chat.prompt(QUESTION).context();
    home.conversation().prompt(QUESTION).context();
}

#[test]
fn many_long_matches_come_as_three_notes_and_no_more_on_a_repeat() {
    let home = Home::in_acme();
    for number in 0..8 {
        home.typed_note(
            "acme",
            "historico",
            &format!("Step {number}"),
            "tarefa: ARENA-7",
            &"שלום עולם ".repeat(400),
        );
    }
    home.run(&["reindex"]);
    let chat = home.conversation();
    assert_eq!(chat.prompt("ARENA-7").context().matches("(id: ").count(), 3);
    assert_eq!(chat.prompt("ARENA-7"), Silence);
}

#[test]
fn a_failure_brings_the_lesson_that_quotes_its_error() {
    let home = five_notes();
    let chat = home.conversation();
    assert_eq!(
        chat.fail("cargo build", "error: expected a semicolon"),
        Silence
    );
    assert_eq!(
        chat.fail("cargo build", "Moved the queue to Redis streams"),
        Silence,
        "history is no lesson"
    );
    assert_eq!(
        chat.send(
            "PostToolUseFailure",
            json!({ "error": ERROR, "is_interrupt": true })
        ),
        Silence
    );
    let output = format!(
        "   Compiling serde v1.0.1\n{ERROR}\nwarning: build failed, waiting for other jobs"
    );
    assert!(
        chat.fail("cargo build", &output)
            .context()
            .contains("Install libssl-dev")
    );
    assert_eq!(chat.fail("cargo build", &output), Silence);
}

#[test]
fn an_error_is_found_in_a_pasted_page_of_logs() {
    let home = five_notes();
    let page = |from: usize| -> String {
        (from..from + 40)
            .map(|n| {
                format!(
                    "2026-03-01T10:00:{n:02}Z INFO worker-{n} handled GET /items/{n} in {n} ms\n"
                )
            })
            .collect()
    };
    let chat = home.conversation();
    assert_eq!(chat.prompt(&page(0)), Silence);
    assert!(
        chat.prompt(&format!("{}{ERROR}\n{}", page(0), page(20)))
            .context()
            .contains("libssl-dev")
    );
}

#[test]
fn a_note_is_cited_as_its_file_is_now_with_secrets_masked() {
    let home = five_notes();
    let id = home.typed_note(
        "acme",
        "licao",
        "Retries duplicate payments",
        "",
        "Use postgres://app:hunter99@db/ledger.",
    );
    let recalled = home.conversation().prompt(QUESTION).context();
    assert!(
        recalled.contains("ledger") && !recalled.contains("hunter99"),
        "{recalled}"
    );
    fs::remove_file(home.notes.join(id)).unwrap();
    assert_eq!(home.conversation().prompt(QUESTION), Silence);
}

#[test]
fn outside_any_project_only_global_notes_come_and_never_the_inbox() {
    let mut home = five_notes();
    home.folder = home.user.clone();
    home.run(&[
        "add",
        "--tipo=licao",
        "--titulo=Toner smears on glossy paper",
        "--texto=Use the rear tray.",
    ]);
    let chat = home.conversation();
    assert_eq!(
        [
            chat.prompt(QUESTION),
            chat.prompt("toner smears on glossy paper")
        ],
        [Silence, Silence]
    );
    chat.prompt("docker clock drifts after sleep").context();
}

#[test]
fn this_project_s_auto_memory_is_recalled_and_the_home_folder_s_is_not() {
    let home = Home::in_acme();
    for (folder, text) in [
        (&home.folder, "Retries duplicate payments here."),
        (&home.user, "Toner smears on glossy paper."),
    ] {
        let id = folder
            .to_str()
            .unwrap()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let file = home
            .user
            .join(format!(".claude/projects/{id}/memory/fact.md"));
        crate::support::write(
            &file,
            format!("---\nname: fact\ntype: feedback\n---\n{text}\n"),
        );
    }
    fs::create_dir(&home.notes).unwrap();
    let chat = home.conversation();
    chat.start("startup");
    assert!(chat.prompt(QUESTION).context().contains("id: auto-memory:"));
    assert_eq!(chat.prompt("toner smears on glossy paper"), Silence);
}
