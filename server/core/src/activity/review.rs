//! What the log tells a person who reviews the memories, and what that person has dismissed.

use foldhash::HashSet;
use jiff::Timestamp;
use memoria_store::Result;

use super::ActivityLog;

impl ActivityLog {
    /// How many calls were logged at or after this Unix second.
    pub fn calls_since(&self, time: i64) -> Result<u32> {
        self.with(|connection| {
            connection.query_row(
                "SELECT count(*) FROM memoria_rs_calls WHERE time >= ?",
                [time],
                |row| row.get(0),
            )
        })
    }

    /// How many distinct memories have ever been given to a model.
    pub fn memories_recalled(&self) -> Result<u32> {
        self.with(|connection| {
            connection.query_row("SELECT count(*) FROM memoria_rs_recalled", [], |row| {
                row.get(0)
            })
        })
    }

    /// The texts of searches that found nothing, newest first.
    pub fn unanswered(&self, since: Timestamp) -> Result<Vec<String>> {
        let sql = "SELECT query FROM memoria_rs_calls WHERE notes = '' AND query != '' AND time >= ? GROUP BY query ORDER BY max(number) DESC";
        self.with(|connection| {
            connection
                .prepare_cached(sql)?
                .query_map([since.as_second()], |row| row.get(0))?
                .collect()
        })
    }

    /// Whether the log was already being kept at `time`. Old calls are dropped, but each memory's
    /// last recall is not.
    pub fn reaches_back_to(&self, time: i64) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM memoria_rs_calls WHERE time < ?1)
                       OR EXISTS (SELECT 1 FROM memoria_rs_recalled WHERE last < ?1)";
        self.with(|connection| connection.query_row(sql, [time], |row| row.get(0)))
    }

    pub fn dismissed(&self) -> Result<HashSet<String>> {
        self.with(|connection| {
            connection
                .prepare_cached("SELECT key FROM memoria_rs_dismissed")?
                .query_map([], |row| row.get(0))?
                .collect()
        })
    }

    pub fn undismiss(&self, key: &str) -> Result<()> {
        let sql = "DELETE FROM memoria_rs_dismissed WHERE key = ?";
        self.with(|connection| connection.execute(sql, [key]).map(drop))
    }

    pub fn dismiss(&self, key: &str) -> Result<()> {
        self.with(|connection| {
            connection
                .execute(
                    "INSERT OR IGNORE INTO memoria_rs_dismissed VALUES (?)",
                    [key],
                )
                .map(drop)
        })
    }
}
