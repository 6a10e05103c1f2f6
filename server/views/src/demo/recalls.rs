//! The sample's activity: a month of conversations, then a few real searches of the sample.

use jiff::{ToSpan, ZonedDateTime};
use memoria_core::activity::{Call, SUMMED_DAYS};
use memoria_core::{Memory, notes, queries};
use memoria_shared::kind::{Kind, Source};
use memoria_shared::search::{Filter, Search};
use memoria_store::Result;

const LOG_DAYS: i64 = 120;
const DAY_MINUTES: i64 = 24 * 60;
/// How many conversations there are on successive working days.
const CONVERSATIONS: [i64; 7] = [3, 2, 4, 3, 2, 5, 3];
const CLIENTS: [&str; 5] = [
    "claude-code",
    "codex",
    "claude-code",
    "copilot",
    "claude-code",
];
/// One note in this many is never recalled.
const NEGLECTED: usize = 19;
/// The notes that come up most, the commonest first.
const FAVOURITES: [&str; 7] = [
    "Retries duplicate payments without an idempotency key",
    "Keep money in integer cents",
    "Set a lock timeout in every migration",
    "PgBouncer breaks prepared statements",
    "Verify webhook signatures on the raw body",
    "Exit code 137 means out of memory",
    "Staging is reset every Sunday night",
];
/// The rules that hold commands, in turn.
const HOLDING: [&str; 8] = [
    "Install with pnpm",
    "Never force-push a shared branch",
    "Install with pnpm",
    "Don't skip the commit hooks",
    "Run the contract tests before a release",
    "Install with pnpm",
    "Never force-push a shared branch",
    "Don't load-test against the live gateway",
];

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
    let used: Vec<String> = (cards.into_iter().zip(1_usize..))
        .filter(|(_, number)| !number.is_multiple_of(NEGLECTED))
        .map(|(card, _)| card.id)
        .collect();
    let ids = |titles: &[&str]| -> Result<Vec<String>> {
        titles
            .iter()
            .map(|title| Ok(notes::read(memory, title)?.card.id))
            .collect()
    };
    let (favourites, rules) = (ids(&FAVOURITES)?, ids(&HOLDING)?);

    // Start the log with an old call, since the review calls no note unused while the log is young.
    let mut calls = vec![(LOG_DAYS * DAY_MINUTES, CLIENTS[0], briefing(0))];
    for (number, start) in starts(now).enumerate() {
        let steps = conversation(number, &used, &favourites, &rules)
            .into_iter()
            .zip(0..);
        calls.extend(
            steps.map(|(call, step)| (start - 3 * step, CLIENTS[number % CLIENTS.len()], call)),
        );
    }
    for (minutes_ago, text) in SEARCHES {
        let search = Search {
            text: text.to_owned(),
            limit: 3,
            ..Search::default()
        };
        let hits = queries::search(memory, &search)?.hits;
        let notes: Vec<_> = hits.into_iter().map(|hit| hit.card.id).collect();
        let call = Call {
            query: Some(text.to_owned()),
            ..giving("memoria_procurar", &notes, 90 + 420 * notes.len())
        };
        calls.push((minutes_ago, CLIENTS[0], call));
    }
    calls.sort_by_key(|(minutes_ago, ..)| -minutes_ago);
    calls
        .into_iter()
        .try_for_each(|(minutes_ago, client, call)| {
            let call = Call {
                client: client.to_owned(),
                ..call
            };
            memory
                .activity()
                .record_at(&call, now.timestamp().as_second() - minutes_ago * 60)
        })
}

/// How many minutes ago each conversation began. Weekends are quiet, but today never is.
fn starts(now: &ZonedDateTime) -> impl Iterator<Item = i64> {
    let today = now.date();
    (0..SUMMED_DAYS)
        .zip(CONVERSATIONS.into_iter().cycle().step_by(2))
        .flat_map(move |(ago, usual)| {
            let is_weekend = today
                .saturating_sub(ago.days())
                .weekday()
                .to_monday_zero_offset()
                > 4;
            let count = if is_weekend && ago > 0 {
                ago % 2
            } else {
                usual + ago / 7 % 2 - ago / 21
            };
            (0..count).map(move |number| ago * DAY_MINUTES + 35 + number * 70)
        })
}

/// The calls of one conversation. Over the month every note of `used` comes up, and a few often.
fn conversation(
    number: usize,
    used: &[String],
    favourites: &[String],
    rules: &[String],
) -> Vec<Call> {
    let in_turn = |offset: usize| [used[(3 * number + offset) % used.len()].clone()];
    // Squares crowd at the low end, so the first favourites come up most.
    let favourite = |period: usize| {
        [favourites[(number % period).pow(2) * favourites.len() / period.pow(2)].clone()]
    };
    let pointed = [in_turn(2), favourite(17)].concat();
    let mut calls = vec![
        briefing(number),
        giving(
            "UserPromptSubmit",
            &[in_turn(0), favourite(12)].concat(),
            820 + number * 53 % 400,
        ),
        Call {
            pointers: pointed.clone(),
            ..giving("UserPromptSubmit", &pointed, 390)
        },
    ];
    if number % 5 < 3 {
        calls.push(giving(
            "get_memory",
            &pointed[1..],
            900 + number * 211 % 1700,
        ));
    }
    let event = ["PreToolUse", "PostToolUseFailure"][number % 2];
    calls.push(giving(event, &in_turn(1), 380 + number * 31 % 250));
    if [0, 3, 4].contains(&(number % 11)) {
        let rule = [rules[number % rules.len()].clone()];
        calls.push(Call {
            has_held: true,
            ..giving("PreToolUse", &rule, 520)
        });
    }
    calls
}

fn briefing(number: usize) -> Call {
    Call {
        is_briefing: true,
        ..giving("SessionStart", &[], 1700 + number * 97 % 900)
    }
}

fn giving(tool: &str, notes: &[String], size: usize) -> Call {
    Call {
        tool: tool.to_owned(),
        notes: notes.to_vec(),
        size,
        ..Call::default()
    }
}
