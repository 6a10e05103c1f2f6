//! Conversations for a person who looks through them. While transcripts are being read, the answers
//! come from what the index has so far.

use std::time::Duration;

use memoria_shared::conversation::{Conversation, Turn};
use memoria_shared::search::Search;
use memoria_store::Result;

pub use super::view::Match;
use super::{as_indexed, catch_up, indexed, view};
use crate::Memory;

const PATIENCE: Duration = Duration::from_millis(400);

/// Every conversation, newest first, and whether all transcripts have been read.
pub fn all(memory: &Memory) -> Result<(Vec<Conversation>, bool)> {
    let is_whole = catch_up(memory, Some(PATIENCE));
    Ok((without_copies(indexed(memory)?, |it| &it.id), is_whole))
}

/// The conversations that answer a search, best first.
pub fn find(memory: &Memory, search: &Search) -> Result<Vec<Match>> {
    let found = view::with(memory, &memory.scope()?, |view| {
        view.within(&search.filter.projects).matches(search)
    })?;
    Ok(without_copies(found, |it| &it.conversation.id))
}

/// A transcript that was copied to another folder is still one conversation.
fn without_copies<T>(mut all: Vec<T>, id: fn(&T) -> &String) -> Vec<T> {
    let mut seen = foldhash::HashSet::default();
    all.retain(|it| seen.insert(id(it).clone()));
    all
}

/// The conversation that an id names, with all its turns.
pub fn open(memory: &Memory, id: &str) -> Result<Option<(Conversation, Vec<Turn>)>> {
    catch_up(memory, Some(PATIENCE));
    as_indexed(memory, id)
}
