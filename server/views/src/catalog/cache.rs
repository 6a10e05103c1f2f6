//! Keeps one catalog, and knows when it is out of date.

use std::cell::Cell;
use std::mem;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use memoria_core::{Memory, drafts};
use memoria_format::util::{OrLog, hash, locked};
use memoria_index::Freshness;
use memoria_index::db::Snapshot;
use memoria_shared::api::session::Status;
use memoria_store::Result;

use super::Catalog;
use super::card_cache::CardCache;
use super::conversations::ConversationCache;

/// The shortest pause between catalog builds while the index is being built. The index then changes
/// all the time, and rebuilding the catalog must not starve the indexing.
const LEAST_REST: Duration = Duration::from_millis(700);
const REST_PER_BUILD: u32 = 5;
/// The index is also partial for a moment when a folder appears, but then gains only a few cards.
const FEW_CARDS: usize = 12;

#[derive(Default)]
pub struct CatalogCache {
    memories: Mutex<Cached>,
    conversations: Mutex<ConversationCache>,
}

#[derive(Default)]
struct Cached {
    card_cache: CardCache,
    catalog: Arc<Catalog>,
    revision: Option<u64>,
    lacks_links: bool,
    /// When the pause between builds ends. Set only if the catalog was read from a half-built
    /// index.
    rests_until: Option<Instant>,
}

/// A number that changes when any file, or the set of folders, changes.
fn revision(snapshot: &Snapshot) -> u64 {
    hash(
        format!(
            "{} {} {:?}",
            snapshot.totals.version, snapshot.is_partial, snapshot.scope.roots
        )
        .as_bytes(),
    )
    .cast_unsigned()
}

/// The store's status, which is cheap enough to poll.
pub fn status(memory: &Memory) -> Result<Status> {
    // A log that cannot be read must not keep the notes from showing.
    let activity = memory
        .activity()
        .calls(1)
        .or_log("read the activity log")
        .unwrap_or_default()
        .first()
        .map_or(0, |call| call.number.unsigned_abs());
    memory.read(&memory.scope()?, Freshness::Background, |snapshot| {
        Ok(Status {
            memories: revision(snapshot),
            activity,
            drafts: drafts::stamp(memory),
            indexing: snapshot.is_partial,
        })
    })
}

impl CatalogCache {
    /// The catalog of the memories. In a large store it may still lack links.
    pub fn current(&self, memory: &Memory) -> Result<Arc<Catalog>> {
        self.read(memory, false)
    }

    /// The catalog of the memories, with all their links.
    pub fn with_links(&self, memory: &Memory) -> Result<Arc<Catalog>> {
        self.read(memory, true)
    }

    /// A catalog of the past conversations.
    pub fn of_conversations(&self, memory: &Memory) -> Result<Arc<Catalog>> {
        locked(&self.conversations).current(memory)
    }

    fn read(&self, memory: &Memory, needs_links: bool) -> Result<Arc<Catalog>> {
        let mut cached = locked(&self.memories);
        let started = Instant::now();
        let is_resting = cached.rests_until.is_some_and(|until| started < until);
        let card_cache = Cell::new(mem::take(&mut cached.card_cache));
        let changed = memory.read(&memory.scope()?, Freshness::Background, |snapshot| {
            let is_enough = !(needs_links && cached.lacks_links);
            if cached.revision == Some(revision(snapshot)) && is_enough
                || snapshot.is_partial && is_resting
            {
                return Ok(None);
            }
            // A failure leaves an empty card cache, so the next attempt starts afresh.
            let mut caught_up = card_cache.take().caught_up(snapshot)?;
            if needs_links {
                caught_up = caught_up.with_links(snapshot)?;
            }
            let contents = caught_up.contents(snapshot)?;
            card_cache.set(caught_up);
            Ok(Some((revision(snapshot), snapshot.is_partial, contents)))
        });
        cached.card_cache = card_cache.take();
        if let Some((revision, is_partial, contents)) = changed? {
            // Groups that were made from a part of the notes are not worth keeping.
            let has_grown = contents.cards.len() > cached.catalog.cards.len() + FEW_CARDS;
            if cached.rests_until.is_some() && has_grown {
                cached.catalog = Arc::default();
            }
            cached.catalog = Arc::new(Catalog::new(contents, &cached.catalog));
            cached.lacks_links = cached.card_cache.lacks_links();
            cached.revision = Some(revision);
            cached.rests_until = is_partial
                .then(|| Instant::now() + LEAST_REST.max(started.elapsed() * REST_PER_BUILD));
        }
        Ok(Arc::clone(&cached.catalog))
    }
}
