//! The window's unsaved edits, in one private file that git ignores and that has no history.

use memoria_shared::api::drafts::{Topic, Unsaved};

use crate::files::{Earlier, TextFile, Writer, create_unsynced_folder, json};
use crate::redact::{Redacted, redact};
use crate::refresh::Stamp;
use crate::sources::Root;
use crate::{Memory, Result};

/// Not with the index, which people are told that they may delete.
const FOLDER: &str = ".rascunhos";
const FILE: &str = "drafts.json";

impl Memory {
    /// Newest first. A file that cannot be read must not keep the window from opening.
    pub fn drafts(&self) -> Vec<Unsaved> {
        json::read(&self.settings().home.join(FOLDER).join(FILE)).unwrap_or_default()
    }

    /// Differs whenever the drafts do.
    pub(crate) fn drafts_stamp(&self) -> u64 {
        Stamp::of(&self.settings().home.join(FOLDER).join(FILE)).map_or(0, |stamp| stamp.identity.cast_unsigned())
    }

    /// Returns the drafts' stamp, by which a window knows its own change.
    pub fn keep_draft(&self, mut draft: Unsaved) -> Result<u64> {
        let title = if let Topic::New(title) = &mut draft.topic { Some(title) } else { None };
        for text in draft.start.iter_mut().chain(&mut draft.values).chain(title) {
            *text = redact(text).into_owned();
        }
        self.change_drafts(|drafts| draft.file_among(drafts))?;
        Ok(self.drafts_stamp())
    }

    pub(crate) fn purge_drafts(&self, id: &str) -> Result<()> {
        let holds_it = |draft: &Unsaved| matches!(&draft.topic, Topic::Note(own) | Topic::Sheet(_, own) if own == id);
        self.change_drafts(|drafts| drafts.retain(|draft| !holds_it(draft)))
    }

    pub(crate) fn rename_drafts(&self, moves: &foldhash::HashMap<String, String>) -> Result<()> {
        self.change_drafts(|drafts| {
            for draft in drafts {
                if let Topic::Note(id) = &mut draft.topic
                    && let Some(new) = moves.get(id)
                {
                    id.clone_from(new);
                }
            }
        })
    }

    fn change_drafts(&self, change: impl FnOnce(&mut Vec<Unsaved>)) -> Result<()> {
        let (writer, home) = (Writer::lock(self.settings())?, Root::home(self.settings()));
        let relative = format!("{FOLDER}/{FILE}");
        let mut file = TextFile::read(&home.path, &relative)?.unwrap_or_default();
        let before: Vec<Unsaved> = serde_json::from_str(file.text()).unwrap_or_default();
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(());
        }
        create_unsynced_folder(&home.path.join(FOLDER))?;
        file.replace(&Redacted::assembled(serde_json::to_string(&after).expect("drafts are plain data")));
        writer.write(&home, &relative, &file, Earlier::Dropped)
    }
}
