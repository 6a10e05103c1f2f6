//! Keeping the index of conversations up with the transcripts.

use std::cmp::Reverse;
use std::fs::File;
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use foldhash::HashMap;
use memoria_format::analyser::TermWriter;
use memoria_format::util::{OrLog, locked};
use memoria_index::db::conversations::ConversationIndex;
use memoria_store::config::Config;
use memoria_store::conversations::{
    Client, Forgotten, index_folders, record_index_folder, used_index_folders,
};
use memoria_store::files::{self, create_folder};
use memoria_store::{Error, Result, Settings, again_if_damaged};

use super::places::Places;
use super::reader::{self, Transcript};
use super::transcript;

/// The lock that makes one process at a time read transcripts.
const LOCK: &str = "sweep.lock";
const PATIENCE: Duration = Duration::from_secs(5);
/// How much a glance reads, which takes a few milliseconds.
pub const GLANCE_BYTES: u64 = 2 << 20;
/// How many stretches are stored in one transaction.
const BATCH: usize = 400;
const MOST_THREADS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Reads a little, newest first, unless another process is reading.
    Glance,
    /// Reads everything on one thread, unless another process is reading.
    Background,
    /// Waits for its turn, and reads everything.
    Whole,
}

/// Returns whether the index has caught up.
pub fn sweep(settings: &Settings, effort: Effort) -> Result<bool> {
    if is_off(settings)? {
        erase(settings)?;
        let mut folders = used_index_folders(settings).into_iter();
        return folders
            .try_for_each(|folder| Places::beside(&folder).erase())
            .map(|()| true);
    }
    let Some(folder) = index_folders(settings).into_iter().next() else {
        return Ok(true);
    };
    let has_clients = || {
        Client::ALL
            .iter()
            .filter_map(|it| it.folder(settings))
            .any(|it| it.exists())
    };
    if !folder.exists() && (!has_clients() || transcripts(settings).is_empty()) {
        return Ok(true);
    }
    record_index_folder(settings, &folder)?;
    create_folder(&folder)?;
    let Some(_lock) = lock(&folder.join(LOCK), effort)? else {
        return Ok(false);
    };
    // The source may have been turned off during the wait.
    Ok(is_off(settings)? || again_if_damaged(|| catch_up(settings, &folder, effort))?)
}

/// Deletes the index. It waits for a sweep under way, which would otherwise go on writing.
pub fn erase(settings: &Settings) -> Result<()> {
    for folder in used_index_folders(settings) {
        let _lock = files::lock(&folder.join(LOCK))?;
        ConversationIndex::erase(folder)?;
    }
    Ok(())
}

fn is_off(settings: &Settings) -> Result<bool> {
    Ok(Config::read(settings)?.conversations.off)
}

fn lock(path: &Path, effort: Effort) -> Result<Option<File>> {
    if effort == Effort::Whole {
        return files::lock(path).map(Some);
    }
    let file = File::create(path).map_err(Error::io(path))?;
    Ok(file.try_lock().is_ok().then_some(file))
}

fn transcripts(settings: &Settings) -> Vec<Transcript> {
    let mut all = Vec::new();
    for client in Client::ALL {
        let Some(origin) = client.folder(settings) else {
            continue;
        };
        let files = transcript::files(client, &origin);
        all.extend((files.iter()).filter_map(|entry| Transcript::new(client, &origin, entry)));
    }
    all
}

fn catch_up(settings: &Settings, folder: &Path, effort: Effort) -> Result<bool> {
    let index = ConversationIndex::create(folder.to_owned(), PATIENCE)?;
    let (forgotten, places) = (Forgotten::read(settings)?, Places::beside(folder));
    let known = index.transcripts()?.into_iter();
    let mut known: HashMap<i64, _> = known.map(|it| (it.key, it)).collect();
    let mut changed = transcripts(settings);
    changed.retain(|transcript| {
        known.remove(&transcript.key).is_none_or(|known| {
            known.is_forgotten != forgotten.has(&known.id)
                || !known.is_forgotten && known.stamp != transcript.stamp.identity
        })
    });
    // The rest are gone, or in a folder that only another process's environment names.
    let gone = known
        .values()
        .filter(|it| forgotten.has(&it.id) || !Path::new(&it.path).is_file());
    let gone: Vec<i64> = gone.map(|it| it.key).collect();
    if !gone.is_empty() {
        index.write(&gone, &[])?;
        gone.iter().for_each(|key| places.remove(*key));
    }
    changed.sort_by_key(|transcript| Reverse(transcript.stamp.modified));

    let (mut work, mut is_whole) = (Vec::new(), true);
    let mut budget = if effort == Effort::Glance {
        GLANCE_BYTES
    } else {
        u64::MAX
    };
    for transcript in &changed {
        if budget == 0 {
            is_whole = false;
            break;
        }
        let bookmark = reader::bookmark(&index, transcript);
        let unread =
            (transcript.stamp.size).saturating_sub(bookmark.as_ref().map_or(0, |at| at.offset));
        work.push((transcript, (bookmark, budget)));
        budget = budget.saturating_sub(unread);
    }

    // The threads are not rayon's, whose queue the notes' sweep would have to share.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = if effort == Effort::Whole {
        cores.min(MOST_THREADS)
    } else {
        1
    };
    let (threads, work) = (threads.min(work.len()), Mutex::new(work.into_iter()));
    thread::scope(|scope| {
        let (sender, updates) = mpsc::sync_channel(MOST_THREADS);
        for sender in std::iter::repeat_n(sender, threads) {
            let (work, forgotten, places) = (&work, &forgotten, &places);
            scope.spawn(move || {
                let (mut writer, next) = (TermWriter::default(), || locked(work).next());
                while let Some((transcript, from)) = next() {
                    let read =
                        reader::read(transcript, from, (settings, forgotten, places), &mut writer);
                    if read
                        .or_log("read a transcript")
                        .is_some_and(|it| sender.send(it).is_err())
                    {
                        break;
                    }
                }
            });
        }
        let (mut batch, mut size) = (Vec::new(), 0);
        for update in updates {
            is_whole &= update.transcript.stamp != 0;
            size += 1 + update.stretches.len();
            batch.push(update);
            if size >= BATCH {
                index.write(&[], &std::mem::take(&mut batch))?;
                size = 0;
                if is_off(settings)? {
                    return Ok(true);
                }
            }
        }
        if !batch.is_empty() {
            index.write(&[], &batch)?;
        }
        Ok(is_whole)
    })
}
