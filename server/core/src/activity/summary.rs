//! The log as the window shows it, and what the user has dismissed from the review.

use foldhash::HashSet;
use jiff::{Timestamp, ZonedDateTime};
use memoria_shared::api::activity::{Activity, Recall, Recalled};

use super::ActivityLog;
use crate::Result;
use crate::atlas::Atlas;

const SHOWN_RECALLS: usize = 100;
/// Calls that recall nothing, such as saves, lie between those that do.
const CALLS_SCANNED: usize = 1000;
const RATE_MINUTES: i64 = 10;

impl ActivityLog {
    pub fn summary(&self, atlas: &Atlas) -> Result<Activity> {
        let calls = self.calls(CALLS_SCANNED)?;
        let total = calls.first().map_or(0, |newest| newest.number as usize);
        let recalls = calls.into_iter().flat_map(|logged| {
            let found = |id: &String| {
                atlas
                    .card(id)
                    .map_or_else(|| Recalled::Deleted(id.clone()), |card| Recalled::Memory(card.clone().into()))
            };
            let mut outcomes: Vec<_> = logged.call.notes.iter().filter(|id| !id.is_empty()).map(found).collect();
            if outcomes.is_empty() && logged.call.query.as_ref().is_some_and(|query| !query.is_empty()) {
                outcomes.push(Recalled::Nothing);
            }
            let (call, timestamp, tool, query) = (logged.number, logged.time, logged.call.tool, logged.call.query);
            outcomes.into_iter().map(move |outcome| Recall {
                call,
                timestamp,
                tool: tool.clone(),
                query: query.clone(),
                outcome,
            })
        });
        let now = ZonedDateTime::now();
        let midnight = now.start_of_day().map_or(now.timestamp(), |start| start.timestamp());
        let count = |sql: &str, since: i64| {
            self.with(|connection| connection.query_row(sql, [since], |row| row.get::<_, u32>(0)))
        };
        let calls_since = |time| count("SELECT count(*) FROM memoria_rs_calls WHERE time >= ?", time);
        Ok(Activity {
            today: calls_since(midnight.as_second())? as usize,
            total,
            per_minute: f64::from(calls_since(now.timestamp().as_second() - RATE_MINUTES * 60)?) / RATE_MINUTES as f64,
            memories: count("SELECT count(*) FROM memoria_rs_recalled WHERE last >= ?", 0)? as usize,
            recalls: recalls.take(SHOWN_RECALLS).collect(),
        })
    }

    /// The texts of searches that found nothing, newest first.
    pub(crate) fn unanswered(&self, since: Timestamp) -> Result<Vec<String>> {
        let sql = "SELECT query FROM memoria_rs_calls WHERE notes = '' AND query != '' AND time >= ? GROUP BY query ORDER BY max(number) DESC";
        self.with(|connection| {
            connection.prepare_cached(sql)?.query_map([since.as_second()], |row| row.get(0))?.collect()
        })
    }

    /// Whether it was already kept at this time. Old calls are dropped, but each memory's last recall is not.
    pub(crate) fn reaches_back_to(&self, time: i64) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM memoria_rs_calls WHERE time < ?1)
                       OR EXISTS (SELECT 1 FROM memoria_rs_recalled WHERE last < ?1)";
        self.with(|connection| connection.query_row(sql, [time], |row| row.get(0)))
    }

    pub(crate) fn dismissed(&self) -> Result<HashSet<String>> {
        self.with(|connection| {
            connection
                .prepare_cached("SELECT key FROM memoria_rs_dismissed")?
                .query_map([], |row| row.get(0))?
                .collect()
        })
    }

    pub(crate) fn dismiss(&self, key: &str) -> Result<()> {
        self.with(|connection| {
            connection.execute("INSERT OR IGNORE INTO memoria_rs_dismissed VALUES (?)", [key]).map(drop)
        })
    }
}
