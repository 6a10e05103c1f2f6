//! Open items, and the tracker that says which are resolved.

use serde_json::{Value, json};

use super::{Diary, TRACKER};
use crate::support::{Client, assert_has};

#[test]
fn a_broken_tracker_is_reported_and_never_replaced() {
    let diary = Diary::new();
    let old = diary.summary(-30, "work", "Old", "\n## Open items\n- write docs\n");
    diary.put(TRACKER, "{\"processed_sessions\": [");
    let mut client = diary.mcp();
    assert_has(
        &client.refuse(
            "acknowledge_updates",
            json!({ "resolved_items": ["write docs"] }),
        ),
        &["_processed.json"],
        &[],
    );
    client.refuse("archive", json!({ "dry_run": false }));
    client.summarise("Still saved", &["more"]);
    assert_has(
        &client.ask("get_context"),
        &["Still saved", "_processed.json"],
        &[],
    );
    assert_eq!(diary.text(TRACKER), "{\"processed_sessions\": [");
    assert!(diary.root.join("sessions").join(old).exists());
}

#[test]
fn an_item_stays_open_until_it_is_itself_resolved() {
    let diary = Diary::new();
    diary.summary(
        -90,
        "work",
        "Old",
        "\n## Open items\n- write docs\n- write tests\n- Fix bug 1\n- Fix bug 2\n",
    );
    let mut client = diary.mcp();
    client.summarise("New", &["Write the tests."]);
    let reply = client.call(
        "acknowledge_updates",
        json!({ "resolved_items": ["Write docs!", "fix bug 1", "write poems"] }),
    );
    assert_has(
        &reply,
        &["2 items resolved", "Not recorded", "write poems"],
        &[],
    );
    for _before_and_after_archiving in 0..2 {
        assert_has(
            &client.ask("suggest_context_updates"),
            &["Write the tests.", "Fix bug 2"],
            &["write docs", "write tests", "bug 1"],
        );
        client.archive_now();
    }
    client.call(
        "acknowledge_updates",
        json!({ "resolved_items": ["Fix bug 2", "write tests"] }),
    );
    assert_has(
        &client.ask("suggest_context_updates"),
        &["Nothing is waiting"],
        &[],
    );
    client.summarise("It is back", &["Fix bug 2"]);
    assert_has(&client.ask("suggest_context_updates"), &["Fix bug 2"], &[]);
}

#[test]
fn the_older_tracker_is_read_as_it_is_and_converted_only_by_a_write() {
    let diary = Diary::new();
    let name = diary.summary(
        -1,
        "work",
        "x",
        "\n## Context changes\n- moved house\n\n## Open items\n- write docs\n",
    );
    let older = r#"{"resolved_items": ["write docs"], "last_updated": "2020-01-01", "mine": "é"}"#;
    diary.put(TRACKER, older);
    let mut client = diary.mcp();
    assert_has(
        &client.ask("suggest_context_updates"),
        &["moved house"],
        &["write docs"],
    );
    assert_eq!(diary.text(TRACKER), older);
    client.call(
        "acknowledge_updates",
        json!({ "processed_sessions": [name, format!("sessions/{name}")] }),
    );
    let resolved = json!([{ "text": "write docs", "resolved_on": "2020-01-01" }]);
    let expected = json!({ "processed_sessions": [name], "resolved_items": resolved, "last_updated": diary.today.to_string(), "mine": "é" });
    assert_eq!(
        serde_json::from_str::<Value>(&diary.text(TRACKER)).unwrap(),
        expected
    );
    assert_has(
        &client.ask("suggest_context_updates"),
        &["1 processed"],
        &["moved house"],
    );
}

#[track_caller]
fn resolve(client: &mut Client, texts: &[&str]) -> String {
    client.call("acknowledge_updates", json!({ "resolved_items": texts }))
}

/// Each with its project's label, in order of text.
fn listed(client: &mut Client) -> Vec<String> {
    let reply = client.ask("suggest_context_updates");
    let items = reply
        .lines()
        .filter_map(|line| Some(line.strip_prefix("- ")?.rsplit_once(" (")?.0.to_owned()));
    let mut items: Vec<String> = items.collect();
    items.sort();
    items
}

fn in_project(diary: &mut Diary, project: &str) -> Client {
    diary.enter_repository(project, None);
    diary.mcp()
}

#[test]
fn a_text_resolves_one_item_and_this_project_s_first() {
    let mut diary = Diary::new();
    let [mut blog, mut wiki, mut shop] =
        ["blog", "wiki", "shop"].map(|project| in_project(&mut diary, project));
    blog.summarise("x", &["write tests", "Order more printer ink"]);
    wiki.summarise("x", &["write tests"]);
    shop.summarise(
        "x",
        &["Do not deploy v2", "Renew the TLS certificate today"],
    );
    assert_has(
        &resolve(&mut shop, &["write tests", "deploy v2", "order ink"]),
        &["0 items", "Not recorded"],
        &[],
    );
    assert_has(
        &resolve(&mut shop, &["order more printer ink", "renew certificate"]),
        &["2 items"],
        &["Not recorded"],
    );

    shop.summarise("x", &["write tests"]);
    assert_has(
        &resolve(&mut shop, &["write tests", "(wiki) write tests"]),
        &["2 items"],
        &[],
    );
    assert_has(
        &resolve(&mut shop, &["write tests"]),
        &["0 items"],
        &["Not recorded"],
    );
    assert_eq!(
        listed(&mut shop),
        ["(blog) write tests", "(shop) Do not deploy v2"]
    );
}

#[test]
fn an_item_of_no_project_is_resolved_alone_but_a_row_that_names_none_holds_everywhere() {
    let mut diary = Diary::new();
    diary.put(
        TRACKER,
        r#"{"resolved_items": [{"text": "1. Call the bank", "resolved_on": "2020-01-01"}]}"#,
    );
    let mut nowhere = diary.mcp();
    nowhere.summarise("x", &["Update README"]);
    let mut shop = in_project(&mut diary, "shop");
    shop.summarise("x", &["Update README"]);
    let by_hand = format!(
        "---\ndate: {}\nproject: shop\n---\n## Open items\n1. Call the bank\n",
        diary.day(-1)
    );
    diary.put("sessions/by-hand.md", by_hand);
    resolve(&mut nowhere, &["Update README"]);
    assert_eq!(listed(&mut shop), ["(shop) Update README"]);
    shop.summarise("x", &["Update README"]);
    assert_eq!(listed(&mut shop), ["(shop) Update README"]);
}

#[test]
fn a_tick_closes_the_item_in_older_summaries_archived_or_not() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    diary.summary(
        -40,
        "work",
        "x",
        "\n## Open items\n- Backfill ledger\n- Call Ana\n- [x] Pay rent\n",
    );
    client.archive_now();
    diary.summary(-30, "work", "x", "\n## Open items\n- Fix login\n");
    diary.summary(
        -20,
        "work",
        "x",
        "\n## Open items\n- [x] Backfill ledger\n- Fix login ✅\n- Pay rent\n",
    );
    for _before_and_after_archiving in 0..2 {
        assert_eq!(listed(&mut client), ["Call Ana", "Pay rent"]);
        client.archive_now();
    }
}

#[test]
fn items_are_listed_as_they_were_saved_or_typed() {
    let diary = Diary::new();
    let typed = "1. [x] numbered\n+ [x] plus\n- ~~struck~~\n<!-- comment -->\n- Wrapped item that\n  goes on\n\n---\n";
    diary.summary(-1, "work", "x", &format!("\n## Open items\n{typed}"));
    let saved = [
        "--force must go",
        "Get CI to ✅",
        "Ship plan",
        "Ship plan A",
        "Strip <!-- here",
        "Tests ✅ but docs missing",
        "Then a --> b",
        "Update",
        "Update OS",
    ];
    let mut client = diary.mcp();
    client.summarise("x", &saved);
    assert_eq!(
        listed(&mut client),
        [&saved[..], &["Wrapped item that goes on"]].concat()
    );
}
