//! Small helpers that know nothing of the product.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The same on every machine and in every release, and signed as SQLite's integers are.
pub fn hash(bytes: &[u8]) -> i64 {
    xxhash_rust::xxh3::xxh3_64(bytes).cast_signed()
}

/// Every change under these locks is whole before anything that can panic, so a poisoned one is
/// still good.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In order, with those that touch made one.
pub fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        earlier.end = if touches {
            earlier.end.max(later.end)
        } else {
            earlier.end
        };
        touches
    });
    ranges
}

/// For work that goes on without a result that failed. The failure is logged, so that it can still
/// be found.
pub trait OrLog<T> {
    /// `attempt` says what was tried, such as "read the activity log".
    fn or_log(self, attempt: &str) -> Option<T>;
}

impl<T, E: std::fmt::Display> OrLog<T> for Result<T, E> {
    fn or_log(self, attempt: &str) -> Option<T> {
        self.inspect_err(|error| log::warn!("could not {attempt}: {error}"))
            .ok()
    }
}
