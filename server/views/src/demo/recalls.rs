//! The sample's activity: a month of hooks, then a few real searches of the sample.

use jiff::ZonedDateTime;
use memoria_core::activity::Call;
use memoria_core::{Memory, queries};
use memoria_shared::kind::{Kind, Source};
use memoria_shared::search::{Filter, Search};
use memoria_store::Result;

const LOG_DAYS: i64 = 120;
const HOOK_CALLS: usize = 320;
const HOOKS: [&str; 4] = [
    "UserPromptSubmit",
    "PreToolUse",
    "UserPromptSubmit",
    "PostToolUseFailure",
];
const CLIENTS: [&str; 5] = [
    "claude-code",
    "codex",
    "claude-code",
    "copilot",
    "claude-code",
];
/// One note in this many is never recalled.
const NEGLECTED: usize = 19;

/// The sample's searches: minutes ago, and the text.
const SEARCHES: [(i64, &str); 8] = [
    (170, "webhook signature"),
    (95, "GraphQL federation"),
    (64, "arredondamento do IVA"),
    (41, "migration lock"),
    (23, "Kafka rebalancing"),
    (8, "flaky test"),
    (4, "stale prices cache"),
    (1, "charged twice"),
];

pub(crate) fn record_all(memory: &Memory, now: &ZonedDateTime) -> Result<()> {
    let filter = Filter {
        sources: vec![Source::Notes],
        kinds: vec![Kind::Lesson, Kind::Do, Kind::Dont],
        current_only: true,
        ..Filter::default()
    };
    let cards = queries::cards(memory, &filter, usize::MAX)?;
    let used: Vec<_> = cards
        .iter()
        .zip(1_usize..)
        .filter(|(_, number)| !number.is_multiple_of(NEGLECTED))
        .map(|(card, _)| &card.id)
        .collect();
    // Start the log with an old call, since the review calls no note unused while the log is young.
    let mut calls = vec![(
        LOG_DAYS * 24 * 60,
        Call {
            tool: "SessionStart".to_owned(),
            is_briefing: true,
            ..Call::default()
        },
    )];
    for (number, id) in used
        .iter()
        .chain(used.iter().step_by(5).cycle())
        .take(HOOK_CALLS)
        .enumerate()
    {
        let minutes_ago =
            13 + ((HOOK_CALLS - number - 1).pow(2) / 2 + (HOOK_CALLS - number - 1) * 17) as i64;
        calls.push((
            minutes_ago,
            Call {
                tool: HOOKS[number % HOOKS.len()].to_owned(),
                notes: vec![(*id).clone()],
                ..Call::default()
            },
        ));
    }
    for (minutes_ago, text) in SEARCHES {
        let hits = queries::search(
            memory,
            &Search {
                text: text.to_owned(),
                limit: 3,
                ..Search::default()
            },
        )?
        .hits;
        let notes = hits.into_iter().map(|hit| hit.card.id).collect();
        calls.push((
            minutes_ago,
            Call {
                tool: "memoria_procurar".to_owned(),
                query: Some(text.to_owned()),
                notes,
                ..Call::default()
            },
        ));
    }
    calls.sort_by_key(|(minutes_ago, _)| -minutes_ago);
    for ((_, call), client) in calls.iter_mut().zip(CLIENTS.iter().cycle()) {
        call.client = (*client).to_owned();
    }
    calls.iter().try_for_each(|(minutes_ago, call)| {
        memory
            .activity()
            .record_at(call, now.timestamp().as_second() - minutes_ago * 60)
    })
}
