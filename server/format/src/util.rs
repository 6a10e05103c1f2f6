//! Small helpers that know nothing of the product.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A hash that is the same on every machine and in every release, and signed like SQLite's
/// integers.
pub fn hash(bytes: &[u8]) -> i64 {
    xxhash_rust::xxh3::xxh3_64(bytes).cast_signed()
}

/// Locks a mutex, even a poisoned one. That is safe because every change under these locks is
/// complete before anything that can panic.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sorts the ranges, and joins those that touch or overlap.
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

/// Turns an error into `None`, for work that goes on without the result. The error is logged, so
/// that it can still be found.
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
