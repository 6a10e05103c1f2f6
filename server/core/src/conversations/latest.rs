//! The last conversation on the current branch. It may have ended a moment ago, and a hook cannot
//! wait for the index to learn of that. So the unread ends of a few transcripts are read here,
//! with no lock and no write to the index.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use memoria_format::util::OrLog;
use memoria_shared::conversation::Conversation;
use memoria_store::conversations::{Forgotten, index_folders, is_on, keep_visible};
use memoria_store::files::real_path;
use memoria_store::stamp::Stamp;
use memoria_store::{Result, Scope};

use super::places::Places;
use super::reader::{self, Ending, Transcript};
use super::sweep::GLANCE_BYTES;
use super::transcript;
use super::view::{self, Branch};
use crate::Memory;

/// How many of the transcripts beside the caller's own are looked at. Some hold no conversation.
const NEIGHBOURS: usize = 4;

/// `None` if the last conversation is the caller's own, or too much of it is unread.
pub fn on_this_branch(memory: &Memory, scope: &Scope) -> Result<Option<(Conversation, Ending)>> {
    let (settings, caller) = (memory.settings(), memory.caller());
    let folder = is_on(scope).then(|| index_folders(settings).into_iter().next());
    let Some((folder, branch)) = folder.flatten().zip(Branch::current(scope)) else {
        return Ok(None);
    };
    let mut transcripts = newest_neighbours(memory);
    let indexed = view::with(memory, scope, |view| {
        let last = view.newest_on_branch()?.next();
        let is_other = |it: &Transcript| transcripts.iter().all(|other| other.key != it.key);
        let other = last.and_then(|it| {
            let (place, path) = (view.place(&it), PathBuf::from(&it.conversation.path));
            let stamp = Stamp::new(&fs::metadata(&path).ok()?);
            Transcript::at(place.client, &place.origin, path, stamp).filter(is_other)
        });
        transcripts.extend(other);
        Ok(Vec::from_iter(
            (transcripts.iter()).map(|it| reader::bookmark(&view.index, it)),
        ))
    });
    // A server that started with this conversation may be making the index just now.
    let indexed = indexed.or_log("read the bookmarks").unwrap_or_default();

    let (forgotten, places) = (Forgotten::read(settings)?, Places::beside(&folder));
    let (mut bookmarks, mut budget) = (indexed.into_iter(), GLANCE_BYTES);
    let read = transcripts.iter().filter_map(|transcript| {
        let at = reader::peek(transcript, bookmarks.next().flatten(), &mut budget);
        let mut at = at.or_log("read the end of a transcript")?;
        let (place, mut conversation) = at.shown(transcript, (settings, &forgotten, &places))?;
        let mut visible = vec![place];
        keep_visible(&mut visible, scope, settings, caller);
        let place = visible.pop().filter(|it| branch.has(it, &conversation))?;
        conversation.project = view::project_of(&place, memory, scope);
        Some((conversation, at))
    });
    // One with an unread end has gone on since, so it counts as the newest.
    let last = read.min_by_key(|(it, at)| (at.is_at_end(), Reverse(it.timestamp)));
    Ok(last
        .filter(|(it, at)| at.is_at_end() && !caller.is_writing(Path::new(&it.path)))
        .map(|(conversation, at)| (conversation, at.ending)))
}

/// The newest transcripts in the folder of the caller's own, newest first.
fn newest_neighbours(memory: &Memory) -> Vec<Transcript> {
    let (settings, caller) = (memory.settings(), memory.caller());
    let found = || {
        let (client, own) = (caller.client(settings)?, real_path(caller.transcript()?));
        let origin = client.folder(settings)?;
        let files = transcript::files_in(own.parent()?);
        Some(Vec::from_iter(files.filter_map(|entry| {
            Transcript::new(client, &origin, &entry)
        })))
    };
    let mut all = found().unwrap_or_default();
    all.sort_unstable_by_key(|it| Reverse(it.stamp.modified));
    all.truncate(NEIGHBOURS);
    all
}
