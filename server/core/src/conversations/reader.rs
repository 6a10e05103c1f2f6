//! Reading a transcript from where the last reading stopped.

use std::fs::{DirEntry, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use memoria_format::analyser::TermWriter;
use memoria_format::inert::one_line;
use memoria_format::limits::shorten;
use memoria_format::redact::{excerpt, redact};
use memoria_format::util::{OrLog, hash};
use memoria_index::db::conversations::{
    ConversationIndex, KnownTranscript, Stretch, TranscriptUpdate,
};
use memoria_shared::conversation::{Conversation, ID_START, Role};
use memoria_store::Settings;
use memoria_store::conversations::{Client, Forgotten, Place};
use memoria_store::stamp::Stamp;
use serde::{Deserialize, Serialize};

use super::fixes::{Failures, error_of};
use super::places::Places;
use super::transcript::{Context, Step};
use super::turns;

/// A longer line is an image or a dump, and is skipped.
const LINE_BYTES: u64 = 16 << 20;
/// A stretch this long ends before the user's next turn, and one twice as long before any turn.
const STRETCH_BYTES: usize = 6 << 10;
const SAID_CHARACTERS: usize = 32_000;
const COMMAND_CHARACTERS: usize = 600;
const TITLE_CHARACTERS: usize = 100;
/// So much at each end of what was read shows that the file has only grown since.
const COMPARED_BYTES: u64 = 512;

pub struct Transcript {
    pub client: Client,
    pub origin: PathBuf,
    pub path: PathBuf,
    pub key: i64,
    pub stamp: Stamp,
}

impl Transcript {
    pub fn new(client: Client, origin: &Path, entry: &DirEntry) -> Option<Self> {
        Self::at(
            client,
            origin,
            entry.path(),
            Stamp::new(&entry.metadata().ok()?),
        )
    }

    pub fn at(client: Client, origin: &Path, path: PathBuf, stamp: Stamp) -> Option<Self> {
        let (origin, key) = (origin.to_owned(), hash(path.to_str()?.as_bytes()));
        Some(Self {
            client,
            origin,
            path,
            key,
            stamp,
        })
    }
}

/// The starts of a conversation's last request and of the last answer to it. The first request is
/// left out, since it is the title.
#[derive(Default, Serialize, Deserialize)]
pub struct Ending {
    pub request: String,
    pub answer: String,
}

/// Where reading stopped, and all that is needed to go on. It holds masked text only.
#[derive(Default, Serialize, Deserialize)]
pub struct Bookmark {
    pub offset: u64,
    /// The file's size, if it was read to its end.
    size: Option<u64>,
    fingerprint: i64,
    context: Context,
    place: Option<Place>,
    conversation: Conversation,
    /// The last stretch, which may still grow.
    open: OpenStretch,
    failures: Failures,
    pub ending: Ending,
}

impl Bookmark {
    /// Whether the transcript was read to its end.
    pub fn is_at_end(&self) -> bool {
        self.size.is_some()
    }

    /// The conversation's id, once the transcript has named a session.
    fn id(&self, client: Client) -> Option<String> {
        // The session's name becomes part of a file's name and of a command.
        let session = self.context.session.as_ref().filter(|session| {
            session.len() < 200
                && session.starts_with(|c: char| c.is_ascii_alphanumeric())
                && (session.chars()).all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        });
        session.map(|session| format!("{ID_START}{}/{session}", client.as_str()))
    }

    /// The conversation so far and its place, unless it is empty or forgotten.
    pub fn shown(
        &mut self,
        Transcript {
            client,
            origin,
            path,
            key,
            ..
        }: &Transcript,
        (settings, forgotten, places): (&Settings, &Forgotten, &Places),
    ) -> Option<(Place, Conversation)> {
        let id =
            (self.id(*client)).filter(|id| !forgotten.has(id) && self.conversation.turns > 0)?;
        let folder = self.context.folder.clone().unwrap_or_default();
        let new = || Place::new(*client, origin, &folder, settings);
        let place = self.place.get_or_insert_with(|| places.of(*key, new));
        let conversation = Conversation {
            id,
            client: client.as_str().to_owned(),
            folder: folder.display().to_string(),
            path: path.display().to_string(),
            ..self.conversation.clone()
        };
        Some((place.clone(), conversation))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct OpenStretch {
    first_turn: usize,
    time: i64,
    branch: Option<String>,
    text: String,
}

struct Reader {
    at: Bookmark,
    closed: Vec<OpenStretch>,
    fixes: Vec<(i64, String)>,
    /// Whether it began at the start of the file.
    is_fresh: bool,
}

pub fn bookmark(index: &ConversationIndex, of: &Transcript) -> Option<Bookmark> {
    serde_json::from_str(&index.bookmark(of.key).or_log("read a bookmark")??).ok()
}

/// Reads on from `bookmark`, and stops at the first line end past `most_bytes`.
fn read_on(
    Transcript {
        client,
        path,
        stamp,
        ..
    }: &Transcript,
    (bookmark, most_bytes): (Option<Bookmark>, u64),
) -> io::Result<Reader> {
    let mut file = File::open(path)?;
    // A file that has changed and kept its size was edited, and not appended to.
    let bookmark = bookmark.filter(|at| {
        at.size.is_none_or(|size| size < stamp.size)
            && fingerprint(&mut file, at.offset).is_ok_and(|now| now == at.fingerprint)
    });
    let fresh = || Bookmark {
        context: Context::new(*client, path),
        ..Bookmark::default()
    };
    let mut reader = Reader {
        is_fresh: bookmark.is_none(),
        at: bookmark.unwrap_or_else(fresh),
        closed: Vec::new(),
        fixes: Vec::new(),
    };
    let is_whole = reader.read_lines(&mut file, *client, (stamp.size, most_bytes))?;
    reader.at.size = is_whole.then_some(stamp.size);
    reader.at.fingerprint = fingerprint(&mut file, reader.at.offset)?;
    Ok(reader)
}

/// Moves a bookmark on without indexing anything, and takes the bytes read from `budget`.
pub fn peek(
    transcript: &Transcript,
    bookmark: Option<Bookmark>,
    budget: &mut u64,
) -> io::Result<Bookmark> {
    match bookmark {
        Some(at) if at.size == Some(transcript.stamp.size) => Ok(at),
        bookmark => {
            let start = bookmark.as_ref().map_or(0, |at| at.offset);
            let Reader { at, is_fresh, .. } = read_on(transcript, (bookmark, *budget))?;
            *budget = budget.saturating_sub(at.offset - if is_fresh { 0 } else { start });
            Ok(at)
        }
    }
}

/// What the index has to store of the transcript's bytes after a bookmark.
pub fn read(
    transcript: &Transcript,
    from: (Option<Bookmark>, u64),
    (settings, forgotten, places): (&Settings, &Forgotten, &Places),
    writer: &mut TermWriter,
) -> io::Result<TranscriptUpdate> {
    let Transcript {
        client,
        path,
        stamp,
        key,
        ..
    } = transcript;
    let Reader {
        mut at,
        closed,
        mut fixes,
        is_fresh,
    } = read_on(transcript, from)?;
    let id = at.id(*client);
    let is_forgotten = id.as_ref().is_some_and(|id| forgotten.has(id));
    let shown = at.shown(transcript, (settings, forgotten, places));
    let mut stretches = Vec::new();
    if let Some((place, _)) = &shown {
        stretches.extend(closed.into_iter().chain([at.open.clone()]).map(|it| {
            Stretch::new(
                place,
                (*key, it.first_turn),
                (it.time, it.branch),
                it.text,
                writer,
            )
        }));
    }
    let is_withheld = shown.is_none() && (is_forgotten || at.conversation.turns > 0);
    if is_withheld {
        fixes.clear();
    }
    Ok(TranscriptUpdate {
        transcript: KnownTranscript {
            key: *key,
            path: path.display().to_string(),
            stamp: if at.is_at_end() { stamp.identity } else { 0 },
            id: id.unwrap_or_default(),
            is_forgotten,
        },
        is_fresh: is_fresh || is_withheld,
        shown,
        bookmark: (serde_json::to_string(&at).ok())
            .filter(|_| !is_withheld)
            .unwrap_or_default(),
        stretches,
        fixes,
    })
}

fn fingerprint(file: &mut File, end: u64) -> io::Result<i64> {
    let length = end.min(COMPARED_BYTES);
    let mut ends = [vec![0; length as usize], vec![0; length as usize]];
    for (bytes, start) in ends.iter_mut().zip([0, end - length]) {
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(bytes)?;
    }
    Ok(hash(&ends.concat()))
}

impl Reader {
    /// Returns whether it came to the file's end.
    fn read_lines(
        &mut self,
        file: &mut File,
        client: Client,
        limits: (u64, u64),
    ) -> io::Result<bool> {
        let ((size, most_bytes), start) = (limits, self.at.offset);
        file.seek(SeekFrom::Start(start))?;
        let mut lines = BufReader::with_capacity(128 << 10, file.take(size.saturating_sub(start)));
        let mut line = Vec::new();
        while self.at.offset - start < most_bytes {
            line.clear();
            let length = lines
                .by_ref()
                .take(LINE_BYTES)
                .read_until(b'\n', &mut line)? as u64;
            if !line.ends_with(b"\n") {
                if length == LINE_BYTES {
                    self.at.offset += length + lines.skip_until(b'\n')? as u64;
                    continue;
                } else if serde_json::from_slice::<serde::de::IgnoredAny>(&line).is_err() {
                    // The client may be in the middle of writing this line.
                    return Ok(true);
                }
            }
            self.at.offset += length;
            let text = str::from_utf8(&line).unwrap_or_default();
            for step in self.at.context.read(client, text) {
                self.take(step);
            }
        }
        Ok(self.at.offset >= size)
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Asked(text) => {
                let text = excerpt(text.trim(), SAID_CHARACTERS);
                if self.at.conversation.title.is_empty() {
                    let start = one_line(&shorten(&text, 4 * TITLE_CHARACTERS));
                    self.at.conversation.title = shorten(&start, TITLE_CHARACTERS);
                }
                self.add(Role::User, &text);
            }
            Step::Answered(text) => self.add(Role::Agent, &excerpt(text.trim(), SAID_CHARACTERS)),
            Step::Ran {
                command,
                output,
                has_failed,
            } => {
                let command = redact(command.trim());
                let error = error_of(&command, &output, has_failed);
                let turn = self.at.conversation.turns;
                match &error {
                    None => self.fixes.extend(self.at.failures.passed(&command)),
                    Some(error) if has_failed => self.at.failures.failed(turn, &command, error),
                    // Behind a pipe, words of failure may be only the text that was asked for.
                    Some(_) => {}
                }
                self.add(Role::Command, &shorten(&command, COMMAND_CHARACTERS));
                self.add(Role::Error, &error.unwrap_or_default());
            }
            Step::Edited(path) => {
                let folder = self.at.context.folder.as_ref();
                let inside = folder.and_then(|folder| Path::new(&path).strip_prefix(folder).ok());
                let path = excerpt(
                    inside.and_then(Path::to_str).unwrap_or(&path),
                    COMMAND_CHARACTERS,
                );
                if !self
                    .at
                    .open
                    .text
                    .ends_with(&turns::write(Role::Edit, &path))
                {
                    self.add(Role::Edit, &path);
                }
            }
            Step::SavedNote(id) if self.at.conversation.notes.contains(&id) => {}
            Step::SavedNote(id) => self
                .at
                .conversation
                .notes
                .push(excerpt(&id, COMMAND_CHARACTERS)),
            Step::SavedSummary => self.at.conversation.has_summary = true,
        }
    }

    fn add(&mut self, role: Role, text: &str) {
        if text.is_empty() {
            return;
        }
        let Bookmark {
            open,
            conversation,
            context,
            failures,
            ending,
            ..
        } = &mut self.at;
        failures.saw(role, text);
        match role {
            Role::User if conversation.turns > 0 => {
                (ending.request, ending.answer) = (turns::quoted(text), String::new());
            }
            Role::Agent => ending.answer = turns::quoted(text),
            _ => {}
        }
        if open.text.len() >= STRETCH_BYTES * if role == Role::User { 1 } else { 2 } {
            self.closed.push(std::mem::take(open));
        }
        if open.text.is_empty() {
            (open.first_turn, open.time) = (conversation.turns, context.time);
            open.branch.clone_from(&context.branch);
        }
        open.text += &turns::write(role, text);
        conversation.turns += 1;
        conversation.timestamp = context.time;
        conversation.branch.clone_from(&context.branch);
    }
}
