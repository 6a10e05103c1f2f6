//! Summaries and log entries.

use std::fs;

use serde_json::json;

use super::{CONTEXT, Diary, saved_path, summary_text};
use crate::support::{Client, assert_has};

#[test]
fn a_new_entry_never_takes_the_number_of_one_that_exists() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    let writers: [fn(&mut Client, &str) -> String; 2] = [
        |client, text| {
            saved_path(&client.call("log_entry", json!({ "title": "Entry", "content": text })))
        },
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
fn a_type_is_no_path_and_no_pattern() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    for kind in [
        "../../x",
        "*",
        "a\ndate: 1999-01-01",
        "[w]ork",
        &"ש".repeat(400),
    ] {
        let path = saved_path(&client.call(
            "log_session_summary",
            json!({ "type": kind, "highlights": "text" }),
        ));
        assert!(
            path.matches('/').count() == 1 && !path.contains(['*', '[', '\n', ':']),
            "{path}"
        );
    }
    assert_eq!(
        client
            .ask("get_recent_activity")
            .matches("]** text")
            .count(),
        5
    );
}

#[test]
fn highlights_come_back_whole() {
    let diary = Diary::new();
    let highlights = "Fixed: parser --- twice\nNote: second line\n---\nthird line";
    diary.summary(0, "older", highlights, "");
    let mut client = diary.mcp();
    let path = client.summarise(highlights, &["left"]);
    let whole = "Fixed: parser --- twice Note: second line --- third line\n";
    assert_eq!(
        (client.ask("get_recent_activity") + "\n")
            .matches(whole)
            .count(),
        2
    );
    assert_has(
        &diary.text(&path),
        &[&format!("highlights: {whole}---\n"), highlights],
        &[],
    );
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
            format!(
                "---\ndate: {}\ntime: {time}\nsession_type: {kind}\n---\nText",
                diary.today
            ),
        );
    }
    client.summarise("Now", &[]);
    let places = |text: String, parts: [&str; 3]| {
        parts.map(|part| text.find(part).unwrap_or_else(|| panic!("{part}: {text}")))
    };
    assert!(
        places(
            client.ask("get_context"),
            ["Entry 11.", "Entry 10.", "Entry 9."]
        )
        .is_sorted()
    );
    assert!(
        places(
            client.ask("get_recent_activity"),
            ["[morning]", "[autonomous]", "[work]"]
        )
        .is_sorted()
    );
}

#[test]
fn a_byte_order_mark_hides_no_header() {
    let diary = Diary::new();
    let text = |kind| {
        format!(
            "\u{feff}{}",
            summary_text(diary.today, kind, "Marked", "").replace('\n', "\r\n")
        )
    };
    diary.put("sessions/a.md", text("narrow"));
    diary.put(
        "sessions/b.md",
        text("wide")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    diary.put(CONTEXT, "\u{feff}## Work\r\nold\r\n");
    let mut client = diary.mcp();
    assert_has(
        &client.ask("get_recent_activity"),
        &["**[narrow]** Marked", "**[wide]** Marked"],
        &[],
    );
    client.call(
        "update_context",
        json!({ "field": "Work", "value": "one\ntwo" }),
    );
    assert_eq!(diary.text(CONTEXT), "\u{feff}## Work\r\none\r\ntwo\r\n");
}
