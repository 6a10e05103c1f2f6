//! Keeps one atlas, and knows when it is out of date.

use std::cell::Cell;
use std::mem;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use memoria_shared::api::session::Status;

use super::Atlas;
use super::register::Register;
use crate::index::Snapshot;
use crate::plumbing::{hash, locked};
use crate::{Memory, Result};

/// While the index is being built it changes all the time, and the atlas must not starve that work.
const LEAST_REST: Duration = Duration::from_millis(700);
const REST_PER_BUILD: u32 = 5;

#[derive(Default)]
pub struct AtlasCache(Mutex<Cached>);

#[derive(Default)]
struct Cached {
    register: Register,
    atlas: Arc<Atlas>,
    revision: Option<u64>,
    /// Set if the atlas was read from a half-built index.
    rests_until: Option<Instant>,
}

/// Differs when any file does, or the set of folders.
fn revision(snapshot: &Snapshot) -> u64 {
    hash(format!("{} {} {:?}", snapshot.totals.version, snapshot.is_partial, snapshot.scope.roots).as_bytes())
        .cast_unsigned()
}

impl Memory {
    /// Answers from the index as it is, so that the window never waits for a sweep. It hears of what a sweep finds.
    pub(crate) fn look<T>(&self, answer: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
        self.warm_up()?;
        self.glance(&self.scope(&[])?, &answer).or_else(|_| self.read(&[], answer))
    }

    /// Cheap enough to poll.
    pub fn status(&self) -> Result<Status> {
        // A log that cannot be read must not keep the notes from showing.
        let activity =
            self.activity().calls(1).unwrap_or_default().first().map_or(0, |call| call.number.unsigned_abs());
        self.look(|snapshot| {
            Ok(Status {
                memories: revision(snapshot),
                activity,
                drafts: self.drafts_stamp(),
                indexing: snapshot.is_partial,
            })
        })
    }
}

impl AtlasCache {
    pub fn current(&self, memory: &Memory) -> Result<Arc<Atlas>> {
        let mut cached = locked(&self.0);
        let started = Instant::now();
        let is_resting = cached.rests_until.is_some_and(|until| started < until);
        let register = Cell::new(mem::take(&mut cached.register));
        let changed = memory.look(|snapshot| {
            if cached.revision == Some(revision(snapshot)) || snapshot.is_partial && is_resting {
                return Ok(None);
            }
            // A failure leaves an empty one, so the next attempt starts afresh.
            let caught_up = register.take().caught_up(snapshot)?;
            let contents = caught_up.contents(snapshot)?;
            register.set(caught_up);
            Ok(Some((revision(snapshot), snapshot.is_partial, contents)))
        });
        cached.register = register.take();
        if let Some((revision, is_partial, contents)) = changed? {
            cached.atlas = Arc::new(Atlas::new(contents, &cached.atlas));
            cached.revision = Some(revision);
            cached.rests_until =
                is_partial.then(|| Instant::now() + LEAST_REST.max(started.elapsed() * REST_PER_BUILD));
        }
        Ok(Arc::clone(&cached.atlas))
    }
}
