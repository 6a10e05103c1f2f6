//! A year of daily use. The days are written through the core, which can be told the time; the
//! binary then reads them.

use std::collections::BTreeSet;
use std::fs;

use jiff::tz::TimeZone;
use memoria_core::Memory;
use memoria_core::journal::{Journal, NewSummary};
use memoria_index::Process;
use memoria_store::{Settings, Viewer};
use serde_json::json;

use super::{CONTEXT_BUDGET, Diary};
use crate::support::{Client, assert_has, files_below};

#[test]
fn a_year_of_summaries_logs_and_archiving_loses_nothing() {
    let diary = Diary::new();
    let settings = Settings::new(diary.variables.clone(), Some(diary.user.clone()), None).unwrap();
    let memory = Memory::new(settings, Viewer::Model, Process::Command);
    let (mut written, mut left_open) = (Vec::new(), BTreeSet::new());
    let item = |number: i32| format!("Follow up on case {number}.");
    for number in 0..365 {
        let now = diary
            .day(number - 364)
            .at(12, 0, 0, 0)
            .to_zoned_datetime(TimeZone::UTC)
            .unwrap();
        let journal = || Journal::open(&memory).unwrap().at(now.clone());
        let highlights = format!(
            "Worked on topic{number}x. {}",
            "Then on much else. ".repeat(20)
        );
        let summary = NewSummary {
            kind: "work".into(),
            highlights,
            context_changes: vec![format!("Change {number}")],
            open_items: vec![item(number)],
        };
        for file in [
            journal().log_summary(&summary).unwrap(),
            journal()
                .log_entry(&format!("Day {number}"), "Text", "decision")
                .unwrap(),
        ] {
            written.push((diary.text(&file.path), file.path));
        }
        left_open.insert(item(number));
        // Some are resolved while their summary is recent, some long after it was archived, and a
        // third never.
        for earlier in [
            (number % 3 == 0).then_some(number - 3),
            (number % 3 == 1).then_some(number - 60),
        ]
        .into_iter()
        .flatten()
        .filter(|earlier| *earlier >= 0)
        {
            assert_eq!(
                journal().resolve_item(&item(earlier), None).unwrap(),
                left_open.remove(&item(earlier))
            );
        }
        if number % 7 == 0 {
            journal().archive(false).unwrap();
        }
    }

    let digests = files_below(&diary.root.join("archive"))
        .into_iter()
        .filter(|path| path.parent().unwrap().ends_with("archive"));
    let digests: String = digests
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    for (number, (text, path)) in written.iter().enumerate() {
        let is_archived = number / 2 <= 364 - 14;
        assert_eq!(
            diary.text(&format!(
                "{}{path}",
                if is_archived { "archive/raw/" } else { "" }
            )),
            *text
        );
        assert_eq!(
            digests
                .matches(&format!(" — {}\n", path.split_once('/').unwrap().1))
                .count(),
            usize::from(is_archived),
            "{path}"
        );
    }
    let mut client = diary.mcp();
    let pages = left_open.len().div_ceil(40);
    let suggested: String = (1..=pages)
        .map(|page| client.call("suggest_context_updates", json!({ "page": page })))
        .collect();
    assert_eq!(
        (0..365)
            .map(item)
            .filter(|item| suggested.contains(item))
            .collect::<BTreeSet<_>>(),
        left_open
    );
    let context = client.ask("get_context");
    assert!(context.chars().count() <= CONTEXT_BUDGET);
    assert_has(
        &context,
        &["topic364x", "Day 364", "Left out"],
        &["Archiving is due"],
    );
    let found = Client::ids(&client.call("search_archive", json!({ "query": "\"topic100x\"" })));
    assert_eq!(found, [format!("journal:archive/raw/{}", written[200].1)]);
}
