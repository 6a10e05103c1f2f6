//! Searching the journal and its archive.

use std::fs;

use serde_json::json;

use super::Diary;
use crate::support::{Client, assert_has, eventually};

#[test]
fn reflect_is_in_order_of_date_across_sources() {
    let diary = Diary::new();
    let late = diary.summary(-1, "work", "kafka kafka kafka at last", "");
    diary.put(
        "archive/raw/logs/2020-01-01_research_1.md",
        "---\ndate: 2020-01-01\nentry: 1\n---\n# Queues\nWe might try Kafka.",
    );
    diary.note(
        "acme/lag.md",
        "Consumer lag",
        "",
        "Kafka needs more partitions",
    );
    let reply = diary.mcp().call("reflect", json!({ "topic": "kafka" }));
    assert_eq!(
        Client::ids(&reply),
        [
            "journal:archive/raw/logs/2020-01-01_research_1.md",
            "acme/lag.md",
            &format!("journal:sessions/{late}")
        ]
    );
    assert_has(&reply, &["from 2020-01-01", "We might try Kafka."], &[]);
}

#[test]
fn search_is_ranked_limited_and_finds_archived_text_once() {
    let diary = Diary::new();
    let old = diary.summary(-40, "work", "A migração da base falhou", "");
    (0..30)
        .for_each(|number| drop(diary.put(&format!("tools/{number}.md"), "# Tool\nA common word")));
    let mut client = diary.mcp();
    client.archive_now();
    for tool in ["search_memory", "search_archive"] {
        assert_eq!(
            Client::ids(&client.call(tool, json!({ "query": "falhou migracao" }))),
            [format!("journal:archive/raw/sessions/{old}")]
        );
    }
    assert_eq!(client.search("migracao"), [""; 0]);
    assert_eq!(
        Client::ids(&client.call("search_memory", json!({ "query": "common" }))).len(),
        10
    );
    assert_has(
        &client.call("search_archive", json!({ "query": "common" })),
        &["No match"],
        &[],
    );
}

#[test]
fn a_digest_s_entry_is_found_while_its_original_is_gone() {
    let diary = Diary::new();
    let original = format!(
        "archive/raw/sessions/{}",
        diary.summary(-40, "work", "Bid for zeppelin", "")
    );
    let digest = format!(
        "journal:archive/sessions_{}.md",
        diary.day(-40).strftime("%Y-%m")
    );
    let mut client = diary.mcp();
    client.archive_now();
    let mut finds = |id: &str| {
        eventually(id, || {
            Client::ids(&client.call("search_archive", json!({ "query": "zeppelin" }))) == [id]
        });
    };
    finds(&format!("journal:{original}"));
    let text = diary.text(&original);
    fs::remove_file(diary.root.join(&original)).unwrap();
    finds(&digest);
    diary.put(&original, text);
    finds(&format!("journal:{original}"));
}
