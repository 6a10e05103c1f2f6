//! Brings the index in line with the files. Hand edits and our own writes all come this way.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{iter, thread};

use jiff::Timestamp;
use memoria_format::analyser::TermWriter;
use memoria_format::document::Document;
use memoria_format::file_names::{is_within, possible_originals};
use memoria_format::text_file::TextFile;
use memoria_format::util::{hash, locked};
use memoria_shared::messages::Message;
use memoria_store::Result;
use memoria_store::conflict_copy::is_copy;
use memoria_store::files::read_text_at;
use memoria_store::root::Root;
use memoria_store::stamp::{Shape, Stamp, StampedFile};
use memoria_store::walk::{Visitor, visit, walk};

use super::Progress;
use crate::db;
use crate::db::{Database, IndexedFile, Update};

/// A sweep commits this often, so that other processes get the write lock and readers see progress.
const LONGEST_TRANSACTION: Duration = Duration::from_millis(1000);
const BATCH_BYTES: u64 = 128 << 10;
/// Fewer files than this are read without starting a thread.
const FEW_FILES: usize = 8;
/// The most threads that read files. More would only wait for the one thread that writes, and each
/// holds megabytes of remembered words.
const MOST_READERS: usize = 3;

pub struct Sweep<'a> {
    pub database: &'a Database,
    pub root: &'a Root,
    pub patience: Duration,
    pub entering: &'a (dyn Fn(&Path) + Sync),
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// A file whose rows may be out of date, with its stamp unless it is gone.
type Stale = (String, Option<Stamp>);

struct Read<'a> {
    stale: &'a Stale,
    entry: Option<(IndexedFile, i64)>,
}

impl Sweep<'_> {
    /// Sweeps at and below each relative path; the empty one is the whole root.
    pub fn run(&self, mut paths: Vec<String>) -> Result<()> {
        let started = Instant::now();
        paths.retain(|path| self.root.admits(path));
        paths.sort_by(|a, b| a.split('/').cmp(b.split('/')));
        paths.dedup_by(|later, earlier| is_within(later, earlier));
        let mut stale = Vec::new();
        for path in &paths {
            stale.extend(self.stale_below(path)?);
        }
        // Files that depend on others go first. If the sweep is cut short, the next sweep still
        // finds the change that made them stale.
        let changed: Vec<&str> = stale.iter().map(|(path, _)| path.as_str()).collect();
        let mut dependents = (self.root.policy.dependent_files)(self.root, &changed);
        dependents.extend(self.possible_copies(&changed)?);
        let mut seen = foldhash::HashSet::default();
        dependents.retain(|(path, _)| seen.insert(path.clone()));
        stale.retain(|(path, _)| !seen.contains(path));
        stale.splice(
            0..0,
            dependents
                .into_iter()
                .map(|(path, stamp)| (path, Some(stamp))),
        );
        self.store(&stale)?;
        log::debug!(
            "swept {} paths in {}: {} files read or dropped in {:?}",
            paths.len(),
            self.root.path.display(),
            stale.len(),
            started.elapsed()
        );
        if paths.first().is_some_and(String::is_empty) {
            self.mark_swept()?;
        }
        Ok(())
    }

    /// The indexed files that are named like copies of these. Whether each is a conflict copy
    /// depends on its original.
    fn possible_copies(&self, originals: &[&str]) -> Result<Vec<StampedFile>> {
        if originals.is_empty() {
            return Ok(Vec::new());
        }
        self.database.with(self.patience, |connection| {
            let (root, mut copies) = (self.root.key(), Vec::new());
            for original in originals {
                for path in db::paths_extending(connection, root, original)? {
                    if possible_originals(&path).iter().any(|own| own == original) {
                        copies.extend(self.root.stamp(&path).map(|stamp| (path, stamp)));
                    }
                }
            }
            Ok(copies)
        })
    }

    /// The stale files at and below `relative`. Most files are unchanged, so only a hash of each
    /// path is held, which saves memory in a large store.
    fn stale_below(&self, relative: &str) -> Result<Vec<Stale>> {
        let each_stored = |visit: &mut dyn FnMut(&str, i64)| {
            self.database.with(self.patience, |connection| {
                db::each_stamp(connection, self.root.key(), relative, visit)
            })
        };
        let mut stored = foldhash::HashMap::default();
        each_stored(&mut |path, stamp| {
            stored.extend([(hash(path.as_bytes()), (stamp, AtomicBool::new(false)))])
        })?;
        let has_changed = |path: &str, stamp: &Stamp| {
            let known = stored
                .get(&hash(path.as_bytes()))
                .inspect(|(_, is_there)| is_there.store(true, Relaxed));
            known.is_none_or(|(known, _)| *known != stamp.identity)
        };
        let changed = visit(
            self.root,
            relative,
            &Visitor {
                entering: self.entering,
                wants: &has_changed,
            },
        );
        let mut stale: Vec<Stale> = changed
            .into_iter()
            .map(|(path, stamp)| (path, Some(stamp)))
            .collect();
        stored.retain(|_, (_, is_there)| !*is_there.get_mut());
        if !stored.is_empty() {
            each_stored(&mut |path, _| {
                stale.extend(
                    stored
                        .get(&hash(path.as_bytes()))
                        .map(|_| (path.to_owned(), None)),
                )
            })?;
        }
        stale.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(stale)
    }

    fn store<'s>(&self, stale: &'s [Stale]) -> Result<()> {
        if stale.len() < FEW_FILES {
            let mut writer = TermWriter::default();
            return self.write(
                stale.iter().map(|stale| self.read(stale, &mut writer)),
                stale.len(),
            );
        }
        let mut bytes = 0;
        let batches = Mutex::new(stale.split_inclusive(move |(_, stamp)| {
            bytes = bytes % BATCH_BYTES + stamp.map_or(0, |stamp| stamp.size) + 256;
            bytes >= BATCH_BYTES
        }));
        let next_batch = &|| locked(&batches).next();
        let (sender, receiver) = mpsc::sync_channel::<Vec<Read>>(MOST_READERS);
        thread::scope(|threads| {
            let readers = thread::available_parallelism()
                .map_or(1, |cores| cores.get() - 1)
                .clamp(1, MOST_READERS);
            for sender in iter::repeat_n(sender, readers) {
                threads.spawn(move || {
                    let mut writer = TermWriter::default();
                    let mut read = |batch: &'s [Stale]| {
                        batch
                            .iter()
                            .map(|stale| self.read(stale, &mut writer))
                            .collect()
                    };
                    iter::from_fn(next_batch).try_for_each(|batch| sender.send(read(batch)).ok())
                });
            }
            self.write(receiver.into_iter().flatten(), stale.len())
        })
    }

    fn read<'s>(&self, stale: &'s Stale, writer: &mut TermWriter) -> Read<'s> {
        let (relative, Some(stamp)) = stale else {
            return Read { stale, entry: None };
        };
        let unserved = |problem| {
            IndexedFile::unserved(Document {
                problems: vec![problem],
                ..Document::default()
            })
        };
        let reported = |problem: &str| Some((unserved(Message::new(problem)), stamp.trusted()));
        let entry = match stamp.shape {
            Shape::Special => reported("problem-not-regular"),
            Shape::Misnamed => reported("problem-name"),
            Shape::Closed => reported("problem-closed"),
            Shape::Evicted => reported("problem-evicted"),
            Shape::File if is_copy(self.root, relative) => reported("problem-conflict-copy"),
            Shape::File => {
                let (trusted, modified) = (
                    stamp.trusted(),
                    Timestamp::try_from(stamp.modified).unwrap_or_default(),
                );
                let parse = |file: TextFile| {
                    let document = self.root.parse(&file, relative, modified);
                    (
                        IndexedFile::new(
                            document,
                            self.root,
                            relative,
                            file.digest().unwrap_or_default(),
                            writer,
                        ),
                        trusted,
                    )
                };
                match read_text_at(&self.root.path.join(relative)) {
                    // A fault of ours in one file must not keep all the others from being indexed.
                    Ok(file) => {
                        catch_unwind(AssertUnwindSafe(|| file.map(parse))).unwrap_or_else(|_| {
                            *writer = TermWriter::default();
                            reported("problem-fault")
                        })
                    }
                    // The read error may be temporary, so store no stamp: the next sweep tries
                    // again.
                    Err(error) => Some((unserved(error.message()), 0)),
                }
            }
        };
        Read { stale, entry }
    }

    fn write<'s>(&self, reads: impl Iterator<Item = Read<'s>>, total: usize) -> Result<()> {
        let (mut reads, root, mut done) = (reads.peekable(), self.root.key(), 0);
        while reads.peek().is_some() {
            self.database.with(self.patience, |connection| {
                let (mut update, started) = (Update::begin(connection)?, Instant::now());
                for Read {
                    stale: (relative, stamp),
                    entry,
                } in reads.by_ref()
                {
                    // A slower process must not store what it read over something newer.
                    if self.still_has(relative, *stamp) {
                        update.put(
                            root,
                            relative,
                            entry.as_ref().map(|(entry, trusted)| (entry, *trusted)),
                        )?;
                    }
                    done += 1;
                    (self.progress)(Progress { done, total });
                    if started.elapsed() > LONGEST_TRANSACTION {
                        break;
                    }
                }
                update.commit()
            })?;
        }
        Ok(())
    }

    /// Whether a file is as it was listed, or still gone.
    fn still_has(&self, relative: &str, listed: Option<Stamp>) -> bool {
        let path = self.root.path.join(relative);
        // A path that no walk listed can still be opened: through a link, or in another letter
        // case.
        let is_spelled_so =
            || dunce::canonicalize(&path).is_ok_and(|real| real.ends_with(relative));
        match listed {
            Some(Stamp {
                shape: Shape::Misnamed | Shape::Closed | Shape::Evicted,
                ..
            }) => true,
            Some(listed) => self
                .root
                .stamp(relative)
                .is_some_and(|now| now.identity == listed.identity),
            None => !walk(self.root, relative)
                .iter()
                .any(|(found, _)| found == relative && is_spelled_so()),
        }
    }

    fn mark_swept(&self) -> Result<()> {
        let (root, today) = (self.root.key(), Timestamp::now().as_second() / 86_400);
        self.database.with(self.patience, |connection| {
            if db::swept_roots(connection)?.get(&root) == Some(&today) {
                return Ok(());
            }
            let mut update = Update::begin(connection)?;
            update.mark_swept(root, today)?;
            update.commit()
        })
    }
}
