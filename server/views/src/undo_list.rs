//! The window's latest changes, each kept under a key by which it can be undone.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

use memoria_core::Memory;
use memoria_core::undo::Undo;
use memoria_format::util::locked;
use memoria_shared::messages::Message;
use memoria_store::{Error, Result};

/// Past either limit the oldest changes are forgotten. The latest is always kept.
const MOST_CHANGES: usize = 100;
const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct UndoList(Mutex<VecDeque<(String, Undo)>>);

impl UndoList {
    /// Keeps a change, and returns its key.
    pub fn add(&self, undo: Undo) -> String {
        // A counter would give a restarted server the keys that a window still holds.
        let key = format!("{:016x}", RandomState::new().hash_one(()));
        let mut list = locked(&self.0);
        list.push_front((key.clone(), undo));
        let mut bytes = 0;
        let fitting = list.iter().take(MOST_CHANGES).take_while(|(_, undo)| {
            bytes += undo.size();
            bytes <= MOST_BYTES
        });
        let fitting = fitting.count();
        list.truncate(fitting.max(1));
        key
    }

    /// Undoes a change, once.
    pub fn undo(&self, memory: &Memory, key: &str) -> Result<()> {
        let mut list = locked(&self.0);
        let place = list.iter().position(|(own, _)| own == key);
        let place = place.ok_or_else(|| Error::Conflict(Message::new("undo-forgotten")))?;
        list[place].1.apply(memory)?;
        list.remove(place);
        Ok(())
    }
}
