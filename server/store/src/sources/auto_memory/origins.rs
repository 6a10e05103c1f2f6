//! From a folder's id back to the path that it was made from. An id cannot be decoded, so known
//! paths are encoded, and then those on the disk.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use memoria_format::util::{OrLog, locked};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::id;
use crate::Settings;
use crate::repository::Repository;

/// How long to wait before repeating a failed search, since `.claude.json` can take megabytes.
const RETRY: Duration = Duration::from_secs(60);
const TRANSCRIPTS_TRIED: usize = 3;
const TRANSCRIPT_BYTES: u64 = 256 << 10;

/// For each project folder, the path that it was made from, or when the search for that path
/// failed.
static FOUND: LazyLock<Mutex<HashMap<PathBuf, Result<PathBuf, Instant>>>> =
    LazyLock::new(Mutex::default);

#[derive(Default, Deserialize)]
#[serde(default)]
struct ClaudeJson {
    projects: BTreeMap<PathBuf, IgnoredAny>,
}

#[derive(Deserialize)]
struct TranscriptLine {
    cwd: PathBuf,
}

/// Finds paths for one request, reading `.claude.json` at most once.
pub struct Origins<'a> {
    settings: &'a Settings,
    opened: Option<HashMap<String, PathBuf>>,
}

impl<'a> Origins<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            opened: None,
        }
    }

    pub fn of(&mut self, projects: &Path, id: &str) -> Option<PathBuf> {
        let folder = projects.join(id);
        match locked(&FOUND).get(&folder) {
            Some(Ok(path)) => return Some(path.clone()),
            Some(Err(tried)) if tried.elapsed() < RETRY => return None,
            _ => {}
        }
        let opened = self
            .opened
            .get_or_insert_with(|| opened_projects(self.settings));
        let path = opened
            .get(id)
            .cloned()
            .or_else(|| from_transcripts(&folder, id))
            .or_else(|| on_disk(id));
        locked(&FOUND).insert(folder, path.clone().ok_or_else(Instant::now));
        path
    }
}

fn opened_projects(settings: &Settings) -> HashMap<String, PathBuf> {
    let folder = settings
        .path_variable("CLAUDE_CONFIG_DIR")
        .or(settings.user_home.clone());
    let bytes = folder
        .and_then(|folder| fs::read(folder.join(".claude.json")).ok())
        .unwrap_or_default();
    let file: ClaudeJson = if bytes.is_empty() {
        ClaudeJson::default()
    } else {
        serde_json::from_slice(&bytes)
            .map_err(|cause| format!("bad JSON on line {}", cause.line()))
            .or_log("read .claude.json")
            .unwrap_or_default()
    };
    file.projects
        .into_keys()
        .flat_map(with_checkout)
        .map(|path| (id::folded(&id::of(&path)), path))
        .collect()
}

fn from_transcripts(folder: &Path, id: &str) -> Option<PathBuf> {
    let files = fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    let transcripts = files.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "jsonl")
            && path.is_file()
    });
    transcripts.take(TRANSCRIPTS_TRIED).find_map(|transcript| {
        let lines = BufReader::new(fs::File::open(transcript).ok()?.take(TRANSCRIPT_BYTES)).lines();
        let line = lines
            .map_while(Result::ok)
            .find_map(|line| serde_json::from_str::<TranscriptLine>(&line).ok())?;
        with_checkout(line.cwd).find(|path| id::folded(&id::of(path)) == id)
    })
}

/// The one folder on the disk that has this id. Only folders whose own id starts it are listed.
fn on_disk(id: &str) -> Option<PathBuf> {
    const MOST_LISTED: usize = 256;
    let top = match id.split_once("--") {
        Some((drive, _)) if cfg!(windows) && drive.len() == 1 => {
            format!("{}:\\", drive.to_uppercase())
        }
        _ => "/".to_owned(),
    };
    let (mut pending, mut found) = (vec![PathBuf::from(top)], Vec::new());
    for _ in 0..MOST_LISTED {
        let Some(folder) = pending.pop() else {
            return found.pop().filter(|_| found.is_empty());
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())) {
            let own = id::folded(&id::of(&entry.path()));
            if own == id {
                found.push(entry.path());
            } else if id::may_be_below(id, &own) {
                pending.push(entry.path());
            }
        }
    }
    None
}

/// A launch folder, and the checkout whose memory it uses.
fn with_checkout(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let checkout = Repository::around(&folder).and_then(|repository| repository.git_root);
    [folder].into_iter().chain(checkout)
}
