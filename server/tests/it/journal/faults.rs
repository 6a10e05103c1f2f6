//! The ways in which a journal of this format has lost data, leaked it or answered wrongly.

use std::fs;

use serde_json::{Value, json};

use super::{Diary, file, saved_path, summary_text};
use crate::support::{Client, assert_has, files_below, write};

const CONTEXT: &str = "context/context.md";
const TRACKER: &str = "sessions/_processed.json";

#[test]
fn a_new_entry_never_takes_the_number_of_one_that_exists() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    let writers: [fn(&mut Client, &str) -> String; 2] = [
        |client, text| saved_path(&client.call("log_entry", json!({ "title": "Entry", "content": text }))),
        |client, text| client.summarise(text, &[]),
    ];
    for save in writers {
        let (first, second) = (save(&mut client, "one"), save(&mut client, "two"));
        fs::remove_file(diary.root.join(first)).unwrap();
        assert!(save(&mut client, "three").ends_with("_3.md"));
        assert_has(&diary.text(&second), &["two"], &["three"]);
    }
}

#[test]
fn a_digest_only_grows_and_an_incomplete_one_is_completed() {
    let diary = Diary::new();
    let text = |day: &str, highlights| summary_text(day.parse().unwrap(), "work", highlights, "");
    diary.put("archive/raw/sessions/2020-03-01_work.md", text("2020-03-01", "forgotten"));
    let orphan = "## 2020-03-02 — 2020-03-02_work.md\nits original is gone\n";
    diary.put(
        "archive/sessions_2020-03.md",
        format!("# Archive: sessions — 2020-03\n\n_1 entries archived on 2020-04-01_\n\n{orphan}"),
    );
    let mut client = diary.mcp();
    for (day, highlights) in [("2020-03-10", "first run"), ("2020-03-11", "second run")] {
        diary.put(&format!("sessions/{day}_work.md"), text(day, highlights));
        client.archive_now();
        assert_eq!(diary.text(&format!("archive/raw/sessions/{day}_work.md")), text(day, highlights));
    }
    assert_has(
        &diary.text("archive/sessions_2020-03.md"),
        &["_4 entries", "forgotten", orphan, "first run", "second run"],
        &["_1 entries"],
    );
    assert_has(&client.call("search_archive", json!({ "query": "original gone" })), &["sessions_2020-03.md"], &[]);
}

#[test]
fn filling_an_empty_section_keeps_the_next_one() {
    let diary = Diary::new();
    diary.put(CONTEXT, "## Work\n## Personal\nDentist\n## Last");
    let mut client = diary.mcp();
    client.call("update_context", json!({ "field": "work", "value": "Audit" }));
    client.call("update_context", json!({ "field": "last", "value": "## Last\nEnd\n## Inner\nx" }));
    assert_eq!(diary.text(CONTEXT), "## Work\nAudit\n\n## Personal\nDentist\n## Last\nEnd\n### Inner\nx\n");
}

#[test]
fn an_update_finds_the_one_real_heading_and_keeps_it() {
    let diary = Diary::new();
    let decoys = "## Focus\n### Next week\n```\n## Next\n```\n<!--\n## Next\n-->\n## Open bugs\n## Open questions\n";
    diary.put("_state.md", format!("{decoys}## Next steps\nold\n"));
    let mut client = diary.mcp();
    client.call("update_state", json!({ "section": "Next", "content": "new" }));
    assert_has(
        &client.refuse("update_state", json!({ "section": "Open", "content": "x" })),
        &["Open bugs; Open questions"],
        &[],
    );
    assert_eq!(diary.text("_state.md"), format!("{decoys}## Next steps\nnew\n"));
}

#[test]
fn only_the_files_own_updated_date_is_refreshed() {
    let diary = Diary::new();
    let text = |day, work| {
        format!(
            "---\nupdated: {day}\n---\n## Notes\nThe licence was updated: 2020-01-01\nupdated: 2020-01-01\n## Work\n{work}\n"
        )
    };
    diary.put(CONTEXT, text(diary.day(-9), "old"));
    diary.mcp().call("update_context", json!({ "field": "Work", "value": "new" }));
    assert_eq!(diary.text(CONTEXT), text(diary.today, "new"));
}

#[test]
fn a_broken_tracker_is_reported_and_never_replaced() {
    let diary = Diary::new();
    let old = diary.summary(-30, "work", "Old", "\n## Open items\n- write docs\n");
    diary.put(TRACKER, "{\"processed_sessions\": [");
    let mut client = diary.mcp();
    assert_has(
        &client.refuse("acknowledge_updates", json!({ "resolved_items": ["write docs"] })),
        &["_processed.json"],
        &[],
    );
    client.refuse("archive", json!({ "dry_run": false }));
    client.summarise("Still saved", &["more"]);
    assert_has(&client.ask("get_context"), &["Still saved", "_processed.json"], &[]);
    assert_eq!(diary.text(TRACKER), "{\"processed_sessions\": [");
    assert!(diary.root.join("sessions").join(old).exists());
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
        client.call("archive_generic", json!({ "file_path": "tools/deploy.md", "reason": "replaced" }));
    }
    let kept = |folder: &str| {
        files_below(&diary.root.join(folder)).iter().map(|path| fs::read_to_string(path).unwrap()).collect::<String>()
    };
    assert_has(&kept("archive/raw"), &["first summary", "second summary"], &[]);
    assert_has(&kept("archive/projects"), &["first project", "second project"], &[]);
    assert_has(&kept("archive/tools"), &["first tool", "second tool"], &[]);
}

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
                    client.call("append_memory_file", file("tools/shared.md", &format!("{mark}\n")));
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
    assert_eq!(client.ask("get_recent_activity").matches("mark-").count(), 20);
    client.call("write_memory_file", file("tools/a.md", "first draft"));
    client.call("append_memory_file", json!({ "path": "tools/a.md", "content": "second", "truncate_first": true }));
    assert_eq!(diary.text("tools/a.md"), "second");
    assert!(diary.history_has("first draft"));
}

#[test]
fn no_path_leads_outside_the_journal() {
    let diary = Diary::new();
    diary.put("projects/a.md", "x");
    let outside = write(&diary.user.join("outside.md"), "mine");
    let mut client = diary.mcp();
    for path in ["../outside.md", "projects/../../outside.md", "..\\outside.md", "..", outside.to_str().unwrap()] {
        let calls = [
            ("archive_project", json!({ "path": path })),
            ("archive_generic", json!({ "file_path": path, "reason": "x" })),
            ("list_memory_files", json!({ "subdir": path })),
            ("read_memory_file", json!({ "path": path })),
            ("write_memory_file", file(path, "x")),
            ("append_memory_file", file(path, "x")),
        ];
        for (tool, arguments) in calls {
            assert_has(&client.refuse(tool, arguments), &["outside its folder"], &[]);
        }
    }
    assert_eq!(fs::read_to_string(outside).unwrap(), "mine");
}

#[test]
fn the_journals_own_files_cannot_be_archived() {
    let diary = Diary::new();
    diary.put(CONTEXT, "x");
    diary.put("tools/a.md", "x");
    diary.put("projects/a.md", "x");
    let (mut client, before) = (diary.mcp(), diary.snapshot());
    for path in ["tools/../context/context.md", CONTEXT, "context", "projects", "tools/", ".", ""] {
        client.refuse("archive_generic", json!({ "file_path": path, "reason": "x" }));
        client.refuse("archive_project", json!({ "path": path }));
    }
    assert_eq!(diary.snapshot(), before);
}

#[test]
fn a_type_is_no_path_and_no_pattern() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    for kind in ["../../x", "*", "a\ndate: 1999-01-01", "[w]ork", &"ש".repeat(400)] {
        let path = saved_path(&client.call("log_session_summary", json!({ "type": kind, "highlights": "text" })));
        assert!(path.matches('/').count() == 1 && !path.contains(['*', '[', '\n', ':']), "{path}");
    }
    assert_eq!(client.ask("get_recent_activity").matches("]** text").count(), 5);
}

#[test]
fn bad_settings_stop_the_journal_but_not_the_notes() {
    for config in [
        r#"{"dir_logs": "../out"}"#,
        r#"{"dir_logs": "/srv"}"#,
        r#"{"dir_archive": "sessions"}"#,
        r#"{"retention_days": -1}"#,
        "{",
    ] {
        let diary = Diary::new();
        diary.put("memoria.config.json", config);
        let mut client = diary.mcp();
        let key = config.split('"').nth(1).unwrap_or("memoria.config.json");
        assert_has(&client.refuse("log_entry", json!({ "title": "x", "content": "x" })), &[key], &[]);
        let id = client.save("Cache", "Clear it");
        assert_eq!(client.search("cache"), [id]);
    }
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_not_followed() {
    let diary = Diary::new();
    let outside = write(&diary.user.join("elsewhere/a.md"), summary_text(diary.today, "work", "zeppelin", ""));
    diary.summary(0, "study", "Own", "");
    std::os::unix::fs::symlink(&outside, diary.root.join("sessions/link.md")).unwrap();
    std::os::unix::fs::symlink(outside.parent().unwrap(), diary.root.join("tools")).unwrap();
    let mut client = diary.mcp();
    assert_has(&client.call("search_memory", json!({ "query": "zeppelin" })), &["No match"], &[]);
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
        ("log_entry", json!({ "title": token, "content": token, "entry_type": token })),
        ("update_context", json!({ "field": token, "value": token })),
        ("update_state", json!({ "section": "Focus", "content": token })),
        ("write_memory_file", file("tools/a.md", &token)),
        ("append_memory_file", file("tools/a.md", &format!("\n{token}"))),
        ("archive_generic", json!({ "file_path": "tools/a.md", "reason": token })),
    ];
    for (tool, arguments) in calls {
        assert_has(&client.call(tool, arguments), &["redacted"], &["aB3x", "ab3x"]);
    }
    client.refuse("write_memory_file", file(&format!("tools/{token}.md"), "x"));
    for chunk in [&token[..8], &token[8..]] {
        client.call("append_memory_file", file("tools/chunks.md", chunk));
    }
    for path in files_below(&diary.user) {
        assert_has(&String::from_utf8_lossy(&fs::read(&path).unwrap()), &[], &[&token[8..]]);
    }

    let by_hand = format!("## Keys\n{token}\n## Work\n");
    diary.put(CONTEXT, &by_hand);
    let seen = client.call("read_memory_file", json!({ "path": CONTEXT }));
    assert_has(&(client.ask("get_context") + &seen), &["[REDACTED]"], &[&token]);
    client.refuse("write_memory_file", file(CONTEXT, &seen));
    client.refuse("update_context", json!({ "field": "Keys", "value": "[REDACTED]\nmore" }));
    client.call("update_context", json!({ "field": "Work", "value": "Audit" }));
    assert_eq!(diary.text(CONTEXT), by_hand + "Audit\n");
}

#[test]
fn deadlines_count_calendar_days_and_a_missed_one_stays() {
    let diary = Diary::new();
    let labels = [
        (-400, "OVERDUE"),
        (-1, "OVERDUE"),
        (0, "[!!!] CRITICAL"),
        (3, "[!!!] CRITICAL"),
        (4, "[!!] URGENT"),
        (7, "[!!] URGENT"),
        (8, "[!] UPCOMING"),
        (14, "[!] UPCOMING"),
        (15, "DISTANT"),
    ];
    let lines: String = labels.iter().rev().map(|(ahead, _)| format!("- **{}** task\n", diary.day(*ahead))).collect();
    diary.put(CONTEXT, format!("## ⏰ DEADLINES\n{lines}"));
    let expected = labels.map(|(ahead, label)| format!("{label} | {0} ({ahead}d) | {0} task", diary.day(ahead)));
    assert_eq!(diary.mcp().ask("get_deadlines"), format!("# Deadlines\n{}", expected.join("\n")));
}

#[test]
fn today_is_the_day_of_the_local_zone() {
    let mut diary = Diary::new();
    let hour = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).hour();
    let (zone, ahead) = if hour >= 12 { (hour - 36 + 1, 1) } else { (hour + 12 - 1, -1) };
    diary.set("TZ", format!("FAR{zone}"));
    diary.put(CONTEXT, format!("Due {}", diary.day(ahead)));
    assert_has(&diary.mcp().ask("get_deadlines"), &["(0d)"], &[]);
}

#[test]
fn look_alike_markers_shared_dates_and_tables_hide_no_deadline() {
    let diary = Diary::new();
    let day = diary.day(5);
    diary.put(CONTEXT, format!("- Deliver report {day}\n- {day} taxes, not done yet\n- {day} visa (done)\n\n| When | What |\n|---|---|\n| {day} | Audit |\n"));
    assert_has(&diary.mcp().ask("get_deadlines"), &["Deliver report", "taxes", &format!("{day} · Audit")], &["visa"]);
}

#[test]
fn comments_and_start_dates_are_no_deadlines() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    client.summarise("Makes the starter files", &[]);
    assert_has(&(diary.text(CONTEXT) + &client.ask("get_deadlines")), &["DEADLINES", "No deadlines"], &[]);
    diary.put(
        CONTEXT,
        format!(
            "## Deadlines\n<!-- e.g.\n- {} report\n-->\n## Work\nNew job, started {}\n",
            diary.day(2),
            diary.day(-2)
        ),
    );
    assert_has(&client.ask("get_deadlines"), &["No deadlines"], &[]);
}

#[test]
fn highlights_come_back_whole() {
    let diary = Diary::new();
    let highlights = "Fixed: parser --- twice\nNote: second line\n---\nthird line";
    diary.summary(0, "older", highlights, "");
    let mut client = diary.mcp();
    let path = client.summarise(highlights, &["left"]);
    let whole = "Fixed: parser --- twice Note: second line --- third line\n";
    assert_eq!((client.ask("get_recent_activity") + "\n").matches(whole).count(), 2);
    assert_has(&diary.text(&path), &[&format!("highlights: {whole}---\n"), highlights], &[]);
}

#[test]
fn entries_come_in_order_of_time() {
    let diary = Diary::new();
    for number in (1..=11).rev() {
        let day = diary.day(-1);
        diary.put(
            &format!("logs/{day}_session_{number}.md"),
            format!("---\ndate: {day}\nentry: {number}\ntype: session\n---\n\n# Entry {number}.\n"),
        );
    }
    let mut client = diary.mcp();
    for (kind, time) in [("morning", "08:00:00"), ("autonomous", "09:30:00")] {
        diary.put(
            &format!("sessions/{}_{kind}.md", diary.today),
            format!("---\ndate: {}\ntime: {time}\nsession_type: {kind}\n---\nText", diary.today),
        );
    }
    client.summarise("Now", &[]);
    let places =
        |text: String, parts: [&str; 3]| parts.map(|part| text.find(part).unwrap_or_else(|| panic!("{part}: {text}")));
    assert!(places(client.ask("get_context"), ["Entry 11.", "Entry 10.", "Entry 9."]).is_sorted());
    assert!(places(client.ask("get_recent_activity"), ["[morning]", "[autonomous]", "[work]"]).is_sorted());
}

#[test]
fn an_item_stays_open_until_it_is_itself_resolved() {
    let diary = Diary::new();
    diary.summary(-90, "work", "Old", "\n## Open items\n- write docs\n- write tests\n- Fix bug 1\n- Fix bug 2\n");
    let mut client = diary.mcp();
    client.summarise("New", &["Write the tests."]);
    let reply =
        client.call("acknowledge_updates", json!({ "resolved_items": ["Write docs!", "fix bug 1", "write poems"] }));
    assert_has(&reply, &["2 items resolved", "Not recorded", "write poems"], &[]);
    for _before_and_after_archiving in 0..2 {
        assert_has(
            &client.ask("suggest_context_updates"),
            &["Write the tests.", "Fix bug 2"],
            &["write docs", "write tests", "bug 1"],
        );
        client.archive_now();
    }
    client.call("acknowledge_updates", json!({ "resolved_items": ["Fix bug 2", "write tests"] }));
    assert_has(&client.ask("suggest_context_updates"), &["Nothing is waiting"], &[]);
    client.summarise("It is back", &["Fix bug 2"]);
    assert_has(&client.ask("suggest_context_updates"), &["Fix bug 2"], &[]);
}

#[test]
fn the_older_tracker_is_read_as_it_is_and_converted_only_by_a_write() {
    let diary = Diary::new();
    let name = diary.summary(-1, "work", "x", "\n## Context changes\n- moved house\n\n## Open items\n- write docs\n");
    let older = r#"{"resolved_items": ["write docs"], "last_updated": "2020-01-01", "mine": "é"}"#;
    diary.put(TRACKER, older);
    let mut client = diary.mcp();
    assert_has(&client.ask("suggest_context_updates"), &["moved house"], &["write docs"]);
    assert_eq!(diary.text(TRACKER), older);
    client.call("acknowledge_updates", json!({ "processed_sessions": [name, format!("sessions/{name}")] }));
    let resolved = json!([{ "text": "write docs", "resolved_on": "2020-01-01" }]);
    let expected = json!({ "processed_sessions": [name], "resolved_items": resolved, "last_updated": diary.today.to_string(), "mine": "é" });
    assert_eq!(serde_json::from_str::<Value>(&diary.text(TRACKER)).unwrap(), expected);
    assert_has(&client.ask("suggest_context_updates"), &["1 processed"], &["moved house"]);
}

#[test]
fn reflect_is_in_order_of_date_across_sources() {
    let diary = Diary::new();
    let late = diary.summary(-1, "work", "kafka kafka kafka at last", "");
    diary.put(
        "archive/raw/logs/2020-01-01_research_1.md",
        "---\ndate: 2020-01-01\nentry: 1\n---\n# Queues\nWe might try Kafka.",
    );
    diary.note("acme/lag.md", "Consumer lag", "", "Kafka needs more partitions");
    let reply = diary.mcp().call("reflect", json!({ "topic": "kafka" }));
    assert_eq!(
        Client::ids(&reply),
        ["journal:archive/raw/logs/2020-01-01_research_1.md", "acme/lag.md", &format!("journal:sessions/{late}")]
    );
    assert_has(&reply, &["from 2020-01-01", "We might try Kafka."], &[]);
}

#[test]
fn a_write_gives_the_size_and_hash_of_what_is_on_disk() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    assert_has(&client.call("write_memory_file", file("tools/a.txt", "é\r\nb\r\n")), &["OK", " 7 bytes"], &[]);
    assert_eq!(diary.text("tools/a.txt"), "é\r\nb\r\n");
    client.call("write_memory_file", file("tools/a.txt", "a"));
    let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_has(&client.call("append_memory_file", file("tools/a.txt", "bc")), &[" 3 bytes", abc], &[]);
    assert_has(&client.refuse("write_memory_file", file("tools/a.txt", &"x".repeat((1 << 20) + 1))), &["limit"], &[]);
}

#[test]
fn search_is_ranked_limited_and_finds_archived_text_once() {
    let diary = Diary::new();
    let old = diary.summary(-40, "work", "A migração da base falhou", "");
    (0..30).for_each(|number| drop(diary.put(&format!("tools/{number}.md"), "# Tool\nA common word")));
    let mut client = diary.mcp();
    client.archive_now();
    for tool in ["search_memory", "search_archive"] {
        assert_eq!(
            Client::ids(&client.call(tool, json!({ "query": "falhou migracao" }))),
            [format!("journal:archive/raw/sessions/{old}")]
        );
    }
    assert_eq!(client.search("migracao"), [""; 0]);
    assert_eq!(Client::ids(&client.call("search_memory", json!({ "query": "common" }))).len(), 10);
    assert_has(&client.call("search_archive", json!({ "query": "common" })), &["No match"], &[]);
}

#[test]
fn the_context_keeps_its_budget_and_says_what_it_left_out() {
    let diary = Diary::new();
    let long: String = (0..3000).map(|number| format!("- line {number} of a long list\n")).collect();
    diary.put(
        CONTEXT,
        format!("## Work\n{long}## Personal\nAllergic to nuts\n## Deadlines\n- {} Renew the visa\n", diary.day(2)),
    );
    diary.put("_state.md", format!("## Focus\nShipping\n## Done\n{long}"));
    diary.summary(0, "work", &"Long. ".repeat(5000), &format!("\n## Open items\n{long}"));
    diary.summary(-20, "work", "Old", "");
    diary.write("global/rule.md", "---\ntipo: fazer\ntitulo: Answer briefly\n---\nAlways.");
    let context = diary.mcp().ask("get_context");
    assert!(context.chars().count() <= super::tools::CONTEXT_BUDGET, "{}", context.len());
    let expected = [
        "Answer briefly",
        "Allergic to nuts",
        "Shipping",
        "[cut",
        "lines of the context file",
        "open items (suggest",
        "Archiving is due: 1",
    ];
    assert_has(&context, &expected, &[]);
    assert_eq!(context.matches("Renew the visa").count(), 2, "among the deadlines, and in the file");
}

#[test]
fn a_byte_order_mark_hides_no_header() {
    let diary = Diary::new();
    let text = |kind| format!("\u{feff}{}", summary_text(diary.today, kind, "Marked", "").replace('\n', "\r\n"));
    diary.put("sessions/a.md", text("narrow"));
    diary.put("sessions/b.md", text("wide").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    diary.put(CONTEXT, "\u{feff}## Work\r\nold\r\n");
    let mut client = diary.mcp();
    assert_has(&client.ask("get_recent_activity"), &["**[narrow]** Marked", "**[wide]** Marked"], &[]);
    client.call("update_context", json!({ "field": "Work", "value": "one\ntwo" }));
    assert_eq!(diary.text(CONTEXT), "\u{feff}## Work\r\none\r\ntwo\r\n");
}

#[test]
fn an_update_makes_a_missing_file_or_section() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    client.call("update_state", json!({ "section": "Focus", "content": "Audit" }));
    assert_has(&client.ask("get_state"), &["## Focus\nAudit\n\n## Done"], &[]);
    assert_has(&client.call("update_context", json!({ "field": "Health", "value": "Fine" })), &["added"], &[]);
    assert!(diary.text(CONTEXT).ends_with("TECHNICAL\n\n## Health\nFine\n"));
}
