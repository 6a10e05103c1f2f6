//! The activity log as the window shows it.

mod usage;

use std::cell::OnceCell;

use jiff::ZonedDateTime;
use memoria_core::activity::LoggedCall;
use memoria_core::{Memory, conversations};
use memoria_format::util::OrLog;
use memoria_shared::api::activity::{Activity, Connections, Recall, Recalled};
use memoria_shared::conversation::{Conversation, split_id};
use memoria_shared::note::Card;
use memoria_store::Result;
pub use usage::usage;

use crate::catalog::Catalog;
use crate::compact_card::CompactCard;

const SHOWN_RECALLS: usize = 100;
/// More calls are read than shown, because calls such as saves recall nothing.
const CALLS_SCANNED: usize = 1000;
const RATE_MINUTES: i64 = 10;

/// Finds the cards of logged ids, which may be those of past conversations.
struct Cards<'a> {
    memory: &'a Memory,
    catalog: &'a Catalog,
    conversations: OnceCell<Vec<Conversation>>,
}

impl<'a> Cards<'a> {
    fn new(memory: &'a Memory, catalog: &'a Catalog) -> Self {
        Self {
            memory,
            catalog,
            conversations: OnceCell::new(),
        }
    }

    fn get(&self, id: &str) -> Option<Card> {
        let Some((id, turn)) = split_id(id) else {
            return self.catalog.card(id).map(CompactCard::to_card);
        };
        let all = self.conversations.get_or_init(|| {
            conversations::indexed(self.memory)
                .or_log("list the conversations")
                .unwrap_or_default()
        });
        Some(conversations::card(
            all.iter().find(|it| it.id == id)?,
            turn,
        ))
    }
}

/// `client_name` gives the name that people know a client by, from the one that is logged.
pub fn summary(
    memory: &Memory,
    catalog: &Catalog,
    client_name: fn(&str) -> &str,
    connections: Connections,
) -> Result<Activity> {
    let (log, cards) = (memory.activity(), Cards::new(memory, catalog));
    let calls = log.calls(CALLS_SCANNED)?;
    let total = calls.first().map_or(0, |newest| newest.number as usize);
    let recalls = calls.iter().flat_map(|LoggedCall { number, time, call }| {
        let recall = |outcome, is_pointer| Recall {
            call: *number,
            timestamp: *time,
            tool: call.tool.clone(),
            client: client_name(&call.client).to_owned(),
            query: call.query.clone(),
            outcome,
            is_pointer,
            has_held: call.has_held,
        };
        let found = call.notes.iter().map(|id| {
            let outcome = cards.get(id).map_or_else(
                || Recalled::Deleted(id.clone()),
                |card| Recalled::Memory(card.into()),
            );
            recall(outcome, call.pointers.contains(id))
        });
        let has_missed =
            call.notes.is_empty() && call.query.as_ref().is_some_and(|query| !query.is_empty());
        found
            .chain(has_missed.then(|| recall(Recalled::Nothing, false)))
            .collect::<Vec<_>>()
    });
    let now = ZonedDateTime::now();
    let midnight = now
        .start_of_day()
        .map_or(now.timestamp(), |start| start.timestamp());
    Ok(Activity {
        today: log.calls_since(midnight.as_second())? as usize,
        total,
        per_minute: f64::from(log.calls_since(now.timestamp().as_second() - RATE_MINUTES * 60)?)
            / RATE_MINUTES as f64,
        memories: log.memories_recalled()? as usize,
        recalls: recalls.take(SHOWN_RECALLS).collect(),
        connections,
    })
}
