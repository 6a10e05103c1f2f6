//! What Memória cost and did on each of the last days, summed from the activity log.

use std::cmp::Reverse;

use foldhash::HashMap;
use jiff::{ToSpan, ZonedDateTime};
use memoria_core::Memory;
use memoria_core::activity::{LoggedCall, SUMMED_DAYS};
use memoria_shared::api::activity::{CHARACTERS_PER_TOKEN, Day, Usage};
use memoria_shared::conversation::split_id;
use memoria_store::Result;

use super::Cards;
use crate::catalog::Catalog;

/// How many days are shown while the log is younger than that.
const LEAST_DAYS: i64 = 7;
const RANKED: usize = 5;
const BRIEFINGS: [&str; 3] = ["SessionStart", "SubagentStart", "get_context"];
/// The tool that a pointer tells the model to read it with.
const READ: &str = "get_memory";
/// How soon after a pointer a read has to come to count as opening it. The log cannot tell
/// conversations apart, since an MCP server is not told which one calls.
const OPENED_WITHIN_SECONDS: i64 = 60 * 60;

type Counts = HashMap<String, usize>;

#[derive(Clone, Default)]
struct Sums {
    days: Vec<Day>,
    /// The time and the day of each memory's last pointer that is still unopened.
    unopened: HashMap<String, (i64, usize)>,
    used: Counts,
    held: Counts,
    opened: Counts,
}

pub fn usage(memory: &Memory, catalog: &Catalog) -> Result<Usage> {
    let (log, now) = (memory.activity(), ZonedDateTime::now());
    let coverage = log.coverage()?;
    let midnight = |ago: i64| {
        let start = now.checked_sub(ago.days()).ok()?.start_of_day().ok()?;
        Some(start.timestamp().as_second())
    };
    let had_begun = |ago: i64| {
        coverage
            .oldest_call
            .zip(midnight(ago - 1))
            .is_some_and(|(oldest, end)| oldest < end)
    };
    let days: Vec<Day> = (0..SUMMED_DAYS)
        .rev()
        .filter(|ago| *ago < LEAST_DAYS || had_begun(*ago))
        .filter_map(midnight)
        .filter(|start| coverage.dropped_until.is_none_or(|until| until < *start))
        .map(|start| Day {
            start,
            ..Day::default()
        })
        .collect();
    let since = days.first().map_or(i64::MAX, |day| day.start);
    let sums = log.sum_since(
        since,
        &Sums {
            days,
            ..Sums::default()
        },
        Sums::add,
    )?;
    let cards = Cards::new(memory, catalog);
    let ranked = |counts: Counts| {
        let mut counts: Vec<_> = counts
            .into_iter()
            .map(|(id, count)| (Reverse(count), id))
            .collect();
        counts.sort_unstable();
        let existing = counts
            .iter()
            .filter_map(|(count, id)| Some((cards.get(id)?, count.0)));
        existing.take(RANKED).collect()
    };
    Ok(Usage {
        days: sums.days,
        marked_since: coverage.unmarked_until.filter(|until| *until >= since),
        most_used: ranked(sums.used),
        most_held: ranked(sums.held),
        most_opened: ranked(sums.opened),
    })
}

impl Sums {
    fn add(&mut self, LoggedCall { time, call, .. }: LoggedCall) {
        let Some(index) = self.days.iter().rposition(|day| day.start <= time) else {
            return;
        };
        let (day, tokens) = (
            &mut self.days[index],
            call.size.div_ceil(CHARACTERS_PER_TOKEN),
        );
        // Hooks are logged under their events' names, which alone start with a capital.
        if call.tool.starts_with(char::is_uppercase) {
            day.hook_tokens += tokens;
        } else {
            day.tool_tokens += tokens;
        }
        day.held += usize::from(call.has_held);
        day.pointers += call.pointers.len();
        if BRIEFINGS.contains(&call.tool.as_str()) {
            return;
        }
        for logged in &call.notes {
            let id = split_id(logged).map_or(logged.as_str(), |(id, _)| id);
            let count_in = |counts: &mut Counts| *counts.entry(id.to_owned()).or_default() += 1;
            if call.pointers.contains(logged) {
                self.unopened.insert(id.to_owned(), (time, index));
                continue;
            }
            count_in(&mut self.used);
            if call.has_held {
                count_in(&mut self.held);
            }
            if call.tool == READ
                && let Some((offered, day)) = self.unopened.remove(id)
                && time - offered <= OPENED_WITHIN_SECONDS
            {
                self.days[day].opened += 1;
                count_in(&mut self.opened);
            }
        }
    }
}
