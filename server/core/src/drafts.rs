//! Edits that a person has not saved yet, in one private file that git ignores and that has no
//! history.

use memoria_format::redact::{Redacted, redact};
use memoria_format::util::OrLog;
use memoria_shared::draft::{Topic, Unsaved};
use memoria_store::Result;
use memoria_store::files::{Earlier, Writer, create_unsynced_folder, json, read_text};
use memoria_store::root::Root;
use memoria_store::stamp::Stamp;

use crate::Memory;

/// Drafts are not kept with the index, because people are told that they may delete the index.
const FOLDER: &str = ".rascunhos";
const FILE: &str = "drafts.json";

/// The drafts, newest first. A file that cannot be read counts as empty.
pub fn list(memory: &Memory) -> Vec<Unsaved> {
    json::read(&memory.settings().home.join(FOLDER).join(FILE))
        .or_log("read the drafts")
        .unwrap_or_default()
}

/// A number that changes whenever the drafts do.
pub fn stamp(memory: &Memory) -> u64 {
    Stamp::of(&memory.settings().home.join(FOLDER).join(FILE))
        .map_or(0, |stamp| stamp.identity.cast_unsigned())
}

/// Stores a draft. Returns the drafts' stamp, by which the caller can tell its own change from
/// another's.
pub fn keep(memory: &Memory, mut draft: Unsaved) -> Result<u64> {
    let key = if let Topic::New(key) = &mut draft.topic {
        Some(key)
    } else {
        None
    };
    for text in draft.start.iter_mut().chain(&mut draft.values).chain(key) {
        *text = redact(text).into_owned();
    }
    change(memory, |drafts| draft.file_among(drafts))?;
    Ok(stamp(memory))
}

pub(crate) fn purge(memory: &Memory, id: &str) -> Result<()> {
    let holds_it = |draft: &Unsaved| matches!(&draft.topic, Topic::Note(own) | Topic::Annotation(own) | Topic::StatusFile(_, own) if own == id);
    change(memory, |drafts| drafts.retain(|draft| !holds_it(draft)))
}

pub(crate) fn rename(memory: &Memory, moves: &foldhash::HashMap<String, String>) -> Result<()> {
    change(memory, |drafts| {
        for draft in drafts {
            if let Topic::Note(id) = &mut draft.topic
                && let Some(new) = moves.get(id)
            {
                id.clone_from(new);
            }
        }
    })
}

fn change(memory: &Memory, change: impl FnOnce(&mut Vec<Unsaved>)) -> Result<()> {
    let (writer, home) = (
        Writer::lock(memory.settings())?,
        Root::home(memory.settings()),
    );
    let relative = format!("{FOLDER}/{FILE}");
    let mut file = read_text(&home.path, &relative)?.unwrap_or_default();
    let before: Vec<Unsaved> = serde_json::from_str(file.text()).unwrap_or_default();
    let mut after = before.clone();
    change(&mut after);
    if after == before {
        return Ok(());
    }
    create_unsynced_folder(&home.path.join(FOLDER))?;
    file.replace(&Redacted::assembled(
        serde_json::to_string(&after).expect("drafts are plain data"),
    ));
    writer.write(&home, &relative, &file, Earlier::Dropped)
}
