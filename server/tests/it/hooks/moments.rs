//! Recall when a file is read, when an error is printed, and when work starts again.

use std::fs;

use serde_json::json;

use crate::support::hook::Answer::Silence;
use crate::support::{Home, assert_has};

const X509: &str = "x509: certificate signed by unknown authority";

fn with_quoted_errors() -> Home {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "licao",
        "Proxy roots",
        "",
        &format!("Behind the proxy we get {X509} at once. Export its root."),
    );
    home.typed_note(
        "acme",
        "licao",
        "One writer",
        "",
        "`database is locked (5)` means a second writer.",
    );
    home.typed_note(
        "acme",
        "licao",
        "Sockets",
        "",
        "`ECONNRESET` comes from the idle timer.",
    );
    home.typed_note(
        "acme",
        "licao",
        "Seeds",
        "url: https://example.org/acme/shop/issues/7",
        "`cat: seeds.sql: No such file or directory`: see example.org/acme/shop.",
    );
    home.run(&["reindex"]);
    home
}

#[test]
fn a_quoted_error_is_known_whatever_surrounds_it_and_whatever_the_exit_code() {
    let home = with_quoted_errors();
    let failure =
        format!("Get \"https://example.org/user\": tls: failed to verify certificate: {X509}");
    assert_has(
        &home
            .conversation()
            .fail("gh auth status", &failure)
            .context(),
        &["Export its root"],
        &[],
    );
    for (command, output, fix) in [
        (
            "gh auth status 2>&1 | tail",
            failure.as_str(),
            "Export its root",
        ),
        ("./check.sh", &failure, "Export its root"),
        (
            "./import 2>&1 | tail -3",
            "12 rows\ndatabase is locked (5)",
            "second writer",
        ),
        (
            "npm start",
            r#"{"level":"error","msg":"database is locked (5)"}"#,
            "second writer",
        ),
        ("npm start", "Error: read ECONNRESET", "idle timer"),
    ] {
        assert_has(
            &home.conversation().print(command, output).context(),
            &[fix],
            &[],
        );
    }
}

#[test]
fn an_error_that_only_shares_a_path_or_stock_words_gets_silence() {
    let home = with_quoted_errors();
    for output in [
        "# example.org/acme/shop/internal/run\nrun.go:9:2: undefined: Start",
        "ls: cannot access 'dist': No such file or directory",
        "the certificate has expired; unknown database",
    ] {
        assert_eq!(
            home.conversation().fail("make", output),
            Silence,
            "{output}"
        );
    }
    assert_eq!(
        home.conversation()
            .print("cat db.go | head", "// database is locked (5)"),
        Silence
    );
}

#[test]
fn a_commit_behind_a_pipe_counts_only_if_git_says_so() {
    let home = Home::in_acme();
    fs::create_dir(&home.notes).unwrap();
    let chat = home.conversation();
    chat.start("startup");
    // Claude Code makes its memory folder when it starts, and that is no save.
    fs::remove_file(home.auto_memory("x.md", "")).unwrap();
    assert_eq!(
        chat.print(
            "git commit -m x 2>&1 | tail",
            "nothing to commit, working tree clean"
        ),
        Silence
    );
    let said = chat
        .print(
            "git commit -m x | tail",
            "[main 1a2b3c4] Fix an error\n 1 file changed",
        )
        .context();
    assert_has(&said, &["is committed"], &[]);
}

#[test]
fn reading_a_file_brings_the_notes_that_name_it_and_holds_nothing() {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "licao",
        "Pool size",
        "ficheiros: [src/pool.rs]",
        "Keep it under ten.",
    );
    home.typed_note(
        "acme",
        "licao",
        "Connections leak in the nightly import job",
        "",
        "See `src/pool.rs:40`. Close them.",
    );
    home.typed_note(
        "acme",
        "nao_fazer",
        "Generated",
        "caminhos: [src/**]",
        "Edit the template.",
    );
    home.run(&["reindex"]);
    let chat = home.conversation();
    assert_has(
        &chat.read("src/pool.rs").context(),
        &["under ten", "Connections leak"],
        &["Close them", "template"],
    );
    assert_eq!(
        [chat.read("src/pool.rs"), chat.read("src/other.rs")],
        [Silence, Silence]
    );
    chat.edit("src/pool.rs").denial();
}

#[test]
fn a_subagent_is_briefed_once() {
    let home = Home::in_acme();
    home.typed_note("acme", "fazer", "Write plain commits", "", "No emoji.");
    let mut chat = home.conversation();
    chat.start("startup").context();
    (chat.agent, chat.hooks) = (Some("a1"), 3);
    assert_has(
        &chat
            .send("SubagentStart", json!({ "agent_type": "general-purpose" }))
            .context(),
        &["No emoji"],
        &[],
    );
}

#[test]
fn the_briefing_says_what_there_is_and_later_where_the_work_stood() {
    let home = Home::in_acme();
    home.auto_memory(
        "queue.md",
        "---\nname: The queue runs on Redis\n---\nStreams.",
    );
    fs::create_dir(&home.notes).unwrap();
    assert_has(
        &home.conversation().start("startup").context(),
        &["1 saved", "The queue runs on Redis"],
        &[],
    );
    assert_eq!(home.conversation().start("startup"), Silence);

    let summary = |date: &str, project: &str, text: &str| {
        format!(
            "---\ndate: {date}\nsession_type: work\nproject: {project}\nhighlights: {text}\n---\n\n{text}\n"
        )
    };
    home.write(
        "_journal/archive/raw/sessions/2020-03-01_work.md",
        summary("2020-03-01", "acme", "Began the importer."),
    );
    assert_has(
        &home.run(&["brief"]),
        &["Where the work stood", "Began the importer"],
        &["1 saved"],
    );
    let today = jiff::Timestamp::now().strftime("%F").to_string();
    home.write(
        &format!("_journal/sessions/{today}_work.md"),
        summary(&today, "acme", "The importer lacks retries."),
    );
    home.write(
        &format!("_journal/sessions/{today}_work_2.md"),
        summary(&today, "other", "Painted the shed."),
    );
    let chat = home.conversation();
    for source in ["startup", "compact"] {
        assert_has(
            &chat.start(source).context(),
            &["lacks retries"],
            &["Began", "shed"],
        );
    }
}
