//! Reading the logged calls back.

use memoria_store::Result;
use rusqlite::Row;

use super::{ActivityLog, Call, LoggedCall};

const CALLS: &str = "
    SELECT number, time, tool, client, query, notes, size,
        (SELECT group_concat(id, char(10)) FROM memoria_rs_marks
         WHERE number = calls.number AND NOT has_held),
        EXISTS (SELECT 1 FROM memoria_rs_marks WHERE number = calls.number AND has_held)
    FROM memoria_rs_calls AS calls";

/// How far back the log can be trusted. Times are Unix seconds.
pub struct Coverage {
    pub oldest_call: Option<i64>,
    /// The time up to which calls may have been dropped.
    pub dropped_until: Option<i64>,
    /// The time up to which calls were logged without their pointers and holds.
    pub unmarked_until: Option<i64>,
}

impl ActivityLog {
    /// The latest calls, newest first.
    pub fn calls(&self, limit: usize) -> Result<Vec<LoggedCall>> {
        self.with(|connection| {
            connection
                .prepare_cached(&format!("{CALLS} ORDER BY number DESC LIMIT ?"))?
                .query_map([i64::try_from(limit).unwrap_or(-1)], logged_call)?
                .collect()
        })
    }

    /// Adds each call since `time` to a copy of `empty`, oldest first, without holding them all.
    pub fn sum_since<T: Clone>(
        &self,
        time: i64,
        empty: &T,
        add: fn(&mut T, LoggedCall),
    ) -> Result<T> {
        self.with(|connection| {
            let mut sum = empty.clone();
            let mut calls =
                connection.prepare_cached(&format!("{CALLS} WHERE time >= ? ORDER BY number"))?;
            for call in calls.query_map([time], logged_call)? {
                add(&mut sum, call?);
            }
            Ok(sum)
        })
    }

    pub fn coverage(&self) -> Result<Coverage> {
        let sql = "SELECT
            (SELECT time FROM memoria_rs_calls ORDER BY number LIMIT 1),
            (SELECT iif(number > 1, time, NULL) FROM memoria_rs_calls ORDER BY number LIMIT 1),
            (SELECT until FROM memoria_rs_unmarked)";
        let (oldest_call, dropped_until, unmarked_until) =
            self.with(|connection| connection.query_row(sql, [], |row| row.try_into()))?;
        Ok(Coverage {
            oldest_call,
            dropped_until,
            unmarked_until,
        })
    }

    /// Each name that a client has called under, with the time of its last call.
    pub fn last_calls(&self) -> Result<Vec<(String, i64)>> {
        self.with(|connection| {
            connection
                .prepare_cached("SELECT client, max(time) FROM memoria_rs_calls GROUP BY client")?
                .query_map([], |row| row.try_into())?
                .collect()
        })
    }
}

fn logged_call(row: &Row) -> rusqlite::Result<LoggedCall> {
    let ids = |column| -> rusqlite::Result<Vec<String>> {
        let lines = row
            .get_ref(column)?
            .as_str_or_null()?
            .unwrap_or_default()
            .lines();
        Ok(lines
            .filter(|id| !id.is_empty())
            .map(str::to_owned)
            .collect())
    };
    Ok(LoggedCall {
        number: row.get(0)?,
        time: row.get(1)?,
        call: Call {
            tool: row.get(2)?,
            client: row.get(3)?,
            query: row.get(4)?,
            notes: ids(5)?,
            size: row.get::<_, u32>(6)? as usize,
            pointers: ids(7)?,
            has_held: row.get(8)?,
            is_briefing: false,
        },
    })
}
