//! Archiving, and the digests that it writes.

use std::fs;

use serde_json::json;

use super::{CONTEXT, Diary, summary_text};
use crate::support::{assert_has, files_below};

#[test]
fn a_digest_only_grows_and_an_incomplete_one_is_completed() {
    let diary = Diary::new();
    let text = |day: &str, highlights| summary_text(day.parse().unwrap(), "work", highlights, "");
    diary.put(
        "archive/raw/sessions/2020-03-01_work.md",
        text("2020-03-01", "forgotten"),
    );
    let orphan = "## 2020-03-02 — 2020-03-02_work.md\nits original is gone\n";
    diary.put(
        "archive/sessions_2020-03.md",
        format!("# Archive: sessions — 2020-03\n\n_1 entries archived on 2020-04-01_\n\n{orphan}"),
    );
    let mut client = diary.mcp();
    for (day, highlights) in [("2020-03-10", "first run"), ("2020-03-11", "second run")] {
        diary.put(&format!("sessions/{day}_work.md"), text(day, highlights));
        client.archive_now();
        assert_eq!(
            diary.text(&format!("archive/raw/sessions/{day}_work.md")),
            text(day, highlights)
        );
    }
    assert_has(
        &diary.text("archive/sessions_2020-03.md"),
        &["_4 entries", "forgotten", orphan, "first run", "second run"],
        &["_1 entries"],
    );
    assert_has(
        &client.call("search_archive", json!({ "query": "original gone" })),
        &["sessions_2020-03.md"],
        &[],
    );
}

#[test]
fn a_move_never_replaces_a_file() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    for round in ["first", "second"] {
        diary.summary(-30, "work", &format!("{round} summary"), "");
        diary.put("projects/site.md", format!("{round} project"));
        diary.put("tools/deploy.md", format!("{round} tool"));
        client.archive_now();
        client.call("archive_project", json!({ "path": "projects/site.md" }));
        client.call(
            "archive_generic",
            json!({ "file_path": "tools/deploy.md", "reason": "replaced" }),
        );
    }
    let kept = |folder: &str| {
        files_below(&diary.root.join(folder))
            .iter()
            .map(|path| fs::read_to_string(path).unwrap())
            .collect::<String>()
    };
    assert_has(
        &kept("archive/raw"),
        &["first summary", "second summary"],
        &[],
    );
    assert_has(
        &kept("archive/projects"),
        &["first project", "second project"],
        &[],
    );
    assert_has(&kept("archive/tools"), &["first tool", "second tool"], &[]);
}

#[test]
fn the_journals_own_files_cannot_be_archived() {
    let diary = Diary::new();
    diary.put(CONTEXT, "x");
    diary.put("tools/a.md", "x");
    diary.put("projects/a.md", "x");
    let (mut client, before) = (diary.mcp(), diary.snapshot());
    for path in [
        "tools/../context/context.md",
        CONTEXT,
        "context",
        "projects",
        "tools/",
        ".",
        "",
    ] {
        client.refuse(
            "archive_generic",
            json!({ "file_path": path, "reason": "x" }),
        );
        client.refuse("archive_project", json!({ "path": path }));
    }
    assert_eq!(diary.snapshot(), before);
}

#[test]
fn a_digest_that_is_no_text_is_reported_and_holds_nothing_up() {
    let diary = Diary::new();
    let name = diary.summary(-40, "work", "Old", "");
    diary.put(
        "logs/2020-01-01_research_1.md",
        "---\ndate: 2020-01-01\nentry: 1\n---\n# Queues",
    );
    let digest = format!("archive/sessions_{}.md", diary.day(-40).strftime("%Y-%m"));
    let path = diary.put(&digest, b"# Archive\n\ncaf\xe9\n");
    let mut client = diary.mcp();
    assert_has(
        &client.archive_now(),
        &["moved 2 files", "Digests not written", &digest],
        &[],
    );
    assert_has(&diary.text("archive/logs_2020-01.md"), &["Queues"], &[]);
    assert_eq!(fs::read(path).unwrap(), b"# Archive\n\ncaf\xe9\n");
    diary.put(&digest, "# Archive\n\ncafé\n");
    client.archive_now();
    assert_has(&diary.text(&digest), &["café", &name], &[]);
}

#[test]
fn purging_a_summary_erases_its_copies_and_no_other_s() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    let kept = diary.summary(-40, "work", "Walrus", "\n## Open items\n- Feed walrus\n");
    client.archive_now();
    diary.summary(
        -40,
        "work",
        "Bid for zeppelin",
        "\n## Open items\n- Call zeppelin\n- Pay zeppelin\n",
    );
    client.call(
        "acknowledge_updates",
        json!({ "resolved_items": ["Pay zeppelin"] }),
    );
    client.archive_now();
    let id = format!(
        "journal:archive/raw/sessions/{}",
        kept.replace(".md", "-2.md")
    );
    diary.run(&["forget", &id]);
    diary.run(&["forget", "--purge", &id]);
    for path in [&diary.root, &diary.notes.join(".historico")]
        .into_iter()
        .flat_map(|folder| files_below(folder))
    {
        assert_has(&fs::read_to_string(path).unwrap(), &[], &["zeppelin"]);
    }
    assert_has(
        &client.ask("suggest_context_updates"),
        &["Feed walrus"],
        &["zeppelin"],
    );
    assert_has(
        &diary.text(&format!(
            "archive/sessions_{}.md",
            diary.day(-40).strftime("%Y-%m")
        )),
        &["Walrus"],
        &[],
    );
}

#[test]
fn a_purge_leaves_an_item_to_an_older_summary_and_takes_an_archived_file_s_reason() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    let [_, newer] = [-30, -20]
        .map(|day| diary.summary(day, "work", "Certs", "\n## Open items\n- Renew cert\n"));
    client.archive_now();
    diary.run(&[
        "forget",
        "--purge",
        &format!("journal:archive/raw/sessions/{newer}"),
    ]);
    assert_has(
        &client.ask("suggest_context_updates"),
        &["Renew cert"],
        &[&newer],
    );

    for (name, reason) in [("a", "walrus"), ("b", "okapi")] {
        diary.put(&format!("tools/{name}.md"), "x");
        client.call(
            "archive_generic",
            json!({ "file_path": format!("tools/{name}.md"), "reason": reason }),
        );
    }
    diary.run(&[
        "forget",
        "--purge",
        &format!("journal:archive/tools/{}/a.md", diary.day(0)),
    ]);
    assert_has(
        &diary.text("archive/digest/tools_digest.md"),
        &["okapi"],
        &["walrus", "a.md"],
    );
}

#[test]
fn a_long_reason_is_refused_as_such() {
    let diary = Diary::new();
    diary.put("tools/a.md", "x");
    let arguments = json!({ "file_path": "tools/a.md", "reason": "x".repeat(9000) });
    assert_has(
        &diary.mcp().refuse("archive_generic", arguments),
        &["The reason"],
        &[],
    );
}
