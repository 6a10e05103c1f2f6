//! Reading a transcript from where the last reading stopped.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use memoria_format::analyser::TermWriter;
use memoria_format::inert::one_line;
use memoria_format::limits::shorten;
use memoria_format::redact::{excerpt, redact};
use memoria_format::util::hash;
use memoria_index::db::conversations::{KnownTranscript, Stretch, TranscriptUpdate};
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
}

/// Reads on from `bookmark`, and stops at the first line end past `most_bytes`.
pub fn read(
    transcript: &Transcript,
    (bookmark, most_bytes): (Option<Bookmark>, u64),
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
    let mut file = File::open(path)?;
    // A file that has changed and kept its size was edited, and not appended to.
    let bookmark = bookmark.filter(|at| {
        at.size.is_none_or(|size| size < stamp.size)
            && fingerprint(&mut file, at.offset).is_ok_and(|now| now == at.fingerprint)
    });
    let is_fresh = bookmark.is_none();
    let fresh = || Bookmark {
        context: Context::new(*client, path),
        ..Bookmark::default()
    };
    let mut reader = Reader {
        at: bookmark.unwrap_or_else(fresh),
        closed: Vec::new(),
        fixes: Vec::new(),
    };
    let is_whole = reader.read_lines(&mut file, *client, (stamp.size, most_bytes))?;
    let Reader {
        mut at,
        mut closed,
        mut fixes,
    } = reader;
    at.size = is_whole.then_some(stamp.size);
    at.fingerprint = fingerprint(&mut file, at.offset)?;

    // The session's name becomes part of a file's name and of a command.
    let session = at.context.session.as_ref().filter(|session| {
        session.len() < 200
            && session.starts_with(|c: char| c.is_ascii_alphanumeric())
            && (session.chars()).all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    });
    let id = session.map(|session| format!("{ID_START}{}/{session}", client.as_str()));
    let is_forgotten = id.as_ref().is_some_and(|id| forgotten.has(id));
    let is_shown = id.is_some() && !is_forgotten && at.conversation.turns > 0;
    let mut stretches = Vec::new();
    let shown = is_shown.then(|| {
        let folder = at.context.folder.clone().unwrap_or_default();
        let new = || Place::new(*client, &transcript.origin, &folder, settings);
        let place = at.place.get_or_insert_with(|| places.of(*key, new)).clone();
        closed.push(at.open.clone());
        stretches.extend(closed.into_iter().map(|it| {
            Stretch::new(
                &place,
                (*key, it.first_turn),
                (it.time, it.branch),
                it.text,
                writer,
            )
        }));
        let conversation = Conversation {
            id: id.clone().unwrap_or_default(),
            client: client.as_str().to_owned(),
            folder: folder.display().to_string(),
            path: path.display().to_string(),
            ..at.conversation.clone()
        };
        (place, conversation)
    });
    let is_withheld = !is_shown && (is_forgotten || at.conversation.turns > 0);
    if is_withheld {
        fixes.clear();
    }
    Ok(TranscriptUpdate {
        transcript: KnownTranscript {
            key: *key,
            path: path.display().to_string(),
            stamp: if is_whole { stamp.identity } else { 0 },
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
                let fixes = self.at.failures.ran(turn, &command, error.as_deref());
                self.fixes.extend(fixes);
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
            ..
        } = &mut self.at;
        failures.saw(role, text);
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
