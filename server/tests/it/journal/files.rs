//! The file tools, and what holds for every write.

use std::fs;

use serde_json::json;

use super::{CONTEXT, Diary, TRACKER, file};
use crate::support::{assert_has, files_below, write};

#[test]
fn clients_at_once_lose_nothing_and_earlier_versions_are_kept() {
    let diary = Diary::new();
    std::thread::scope(|threads| {
        for number in 0..4 {
            let mut client = diary.mcp();
            threads.spawn(move || {
                for round in 0..5 {
                    let mark = format!("mark-{number}-{round}");
                    client.call("update_context", json!({ "field": mark, "value": "x" }));
                    client.call(
                        "append_memory_file",
                        file("tools/shared.md", &format!("{mark}\n")),
                    );
                    client.summarise(&mark, &[&mark]);
                    client.call("acknowledge_updates", json!({ "resolved_items": [mark] }));
                }
            });
        }
    });
    for path in [CONTEXT, "tools/shared.md", TRACKER] {
        assert_eq!(diary.text(path).matches("mark-").count(), 20, "{path}");
    }
    let mut client = diary.mcp();
    assert_eq!(
        client.ask("get_recent_activity").matches("mark-").count(),
        20
    );
    client.call("write_memory_file", file("tools/a.md", "first draft"));
    client.call(
        "append_memory_file",
        json!({ "path": "tools/a.md", "content": "second", "truncate_first": true }),
    );
    assert_eq!(diary.text("tools/a.md"), "second");
    assert!(diary.history_has("first draft"));
}

#[test]
fn no_path_leads_outside_the_journal() {
    let diary = Diary::new();
    diary.put("projects/a.md", "x");
    let outside = write(&diary.user.join("outside.md"), "mine");
    let mut client = diary.mcp();
    for path in [
        "../outside.md",
        "projects/../../outside.md",
        "..\\outside.md",
        "..",
        outside.to_str().unwrap(),
    ] {
        let calls = [
            ("archive_project", json!({ "path": path })),
            (
                "archive_generic",
                json!({ "file_path": path, "reason": "x" }),
            ),
            ("list_memory_files", json!({ "subdir": path })),
            ("read_memory_file", json!({ "path": path })),
            ("write_memory_file", file(path, "x")),
            ("append_memory_file", file(path, "x")),
        ];
        for (tool, arguments) in calls {
            assert_has(
                &client.refuse(tool, arguments),
                &["outside its folder"],
                &[],
            );
        }
    }
    assert_eq!(fs::read_to_string(outside).unwrap(), "mine");
}

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn symbolic_links_are_not_followed() {
    let diary = Diary::new();
    let outside = write(
        &diary.user.join("elsewhere/a.md"),
        super::summary_text(diary.today, "work", "zeppelin", ""),
    );
    diary.summary(0, "study", "Own", "");
    std::os::unix::fs::symlink(&outside, diary.root.join("sessions/link.md")).unwrap();
    std::os::unix::fs::symlink(outside.parent().unwrap(), diary.root.join("tools")).unwrap();
    let mut client = diary.mcp();
    assert_has(
        &client.call("search_memory", json!({ "query": "zeppelin" })),
        &["No match"],
        &[],
    );
    assert_has(&client.ask("get_context"), &["Own"], &["zeppelin"]);
    client.refuse("read_memory_file", json!({ "path": "sessions/link.md" }));
    client.refuse("list_memory_files", json!({ "subdir": "tools" }));
    client.refuse("write_memory_file", file("tools/b.md", "x"));
}

#[test]
fn the_file_tools_leave_settings_bookkeeping_and_hidden_files_alone() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    for path in [
        "memoria.config.json",
        "./Memoria.Config.json",
        "memoria.config.json/x",
        TRACKER,
        "sessions//_processed.json",
        ".git/config",
    ] {
        client.refuse("write_memory_file", file(path, "{}"));
        client.refuse("append_memory_file", file(path, "{}"));
    }
    assert_eq!(diary.snapshot(), []);
}

#[test]
fn secrets_reach_no_file_and_no_model() {
    let diary = Diary::new();
    let token = format!("ghp_{}", "aB3x".repeat(9));
    let mut client = diary.mcp();
    let calls = [
        (
            "log_session_summary",
            json!({ "type": token, "highlights": token, "context_updates": [token], "open_items": [token] }),
        ),
        (
            "log_entry",
            json!({ "title": token, "content": token, "entry_type": token }),
        ),
        ("update_context", json!({ "field": token, "value": token })),
        (
            "update_state",
            json!({ "section": "Focus", "content": token }),
        ),
        ("write_memory_file", file("tools/a.md", &token)),
        (
            "append_memory_file",
            file("tools/a.md", &format!("\n{token}")),
        ),
        (
            "archive_generic",
            json!({ "file_path": "tools/a.md", "reason": token }),
        ),
    ];
    for (tool, arguments) in calls {
        assert_has(
            &client.call(tool, arguments),
            &["redacted"],
            &["aB3x", "ab3x"],
        );
    }
    client.refuse("write_memory_file", file(&format!("tools/{token}.md"), "x"));
    for chunk in [&token[..8], &token[8..]] {
        client.call("append_memory_file", file("tools/chunks.md", chunk));
    }
    for path in files_below(&diary.user) {
        assert_has(
            &String::from_utf8_lossy(&fs::read(&path).unwrap()),
            &[],
            &[&token[8..]],
        );
    }

    let by_hand = format!("## Keys\n{token}\n## Work\n");
    diary.put(CONTEXT, &by_hand);
    let seen = client.call("read_memory_file", json!({ "path": CONTEXT }));
    assert_has(
        &(client.ask("get_context") + &seen),
        &["[REDACTED]"],
        &[&token],
    );
    client.call("write_memory_file", file(CONTEXT, &seen));
    assert_eq!(diary.text(CONTEXT), by_hand);
    client.call(
        "update_context",
        json!({ "field": "Keys", "value": "[REDACTED]\nmore" }),
    );
    client.call(
        "update_context",
        json!({ "field": "Work", "value": "Audit" }),
    );
    assert_eq!(
        diary.text(CONTEXT),
        format!("## Keys\n{token}\nmore\n\n## Work\nAudit\n")
    );
}

#[test]
fn a_write_gives_the_size_and_hash_of_what_is_on_disk() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    assert_has(
        &client.call("write_memory_file", file("tools/a.txt", "é\r\nb\r\n")),
        &["OK", " 7 bytes"],
        &[],
    );
    assert_eq!(diary.text("tools/a.txt"), "é\r\nb\r\n");
    client.call("write_memory_file", file("tools/a.txt", "a"));
    let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_has(
        &client.call("append_memory_file", file("tools/a.txt", "bc")),
        &[" 3 bytes", abc],
        &[],
    );
    assert_has(
        &client.refuse(
            "write_memory_file",
            file("tools/a.txt", &"x".repeat((1 << 20) + 1)),
        ),
        &["limit"],
        &[],
    );
}
