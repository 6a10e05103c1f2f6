//! Taking a change back. The writer records what a change does to files, so a change needs no
//! code of its own to be undone. What others have written since stays, or else nothing is undone.
//! A purge, a batch of new files and a folder's move cannot be undone.

use foldhash::HashMap;
use memoria_format::file_names::markdown_stem;
use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use memoria_store::files::history::History;
use memoria_store::files::trail::{self, FileChange};
use memoria_store::files::{Writer, confine, read_bytes};
use memoria_store::root::Root;
use memoria_store::sources::annotation_folder;
use memoria_store::{Error, Result};
use serde_json::Value;

use crate::sync::text::{merge_json, merge_markdown};
use crate::{Memory, notes};

/// What it takes to undo one change. It holds files as they were, secrets included, so it must stay
/// in the process.
#[derive(Default)]
pub struct Undo {
    files: Vec<FileChange>,
    /// The keys of the findings that the change dismissed.
    pub dismissed: Vec<String>,
    /// The former id of each note that the change moved to another source, by its new id.
    pub former_ids: HashMap<String, String>,
}

impl Undo {
    /// Runs `change`, which adds to the `Undo` whatever it does apart from writing files.
    pub fn record<T>(
        memory: &Memory,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Self)> {
        let mut undo = Self::default();
        let (result, mut files) = trail::record(|| change(&mut undo));
        // Settings and drafts are only updated along the way. Annotations are Markdown.
        let home = Root::home(memory.settings());
        files.retain(|file| file.root != home || markdown_stem(&file.new_path).is_some());
        // New files are removed last, so that a crash leaves a note in two places and not in none.
        files.sort_by_key(|file| file.old.is_none());
        Ok((result?, Self { files, ..undo }))
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.dismissed.is_empty()
    }

    /// The bytes that it holds.
    pub fn size(&self) -> usize {
        let versions = self.files.iter().flat_map(|file| [&file.old, &file.new]);
        versions.flatten().map(Vec::len).sum()
    }

    /// Takes the change back. What this replaces goes to the history.
    pub fn apply(&self, memory: &Memory) -> Result<()> {
        let writer = Writer::lock(memory.settings())?;
        let planned = self.files.iter().map(|file| plan(memory, &writer, file));
        let planned = planned.collect::<Result<Vec<_>>>()?;
        let mut moves = self.former_ids.clone();
        let written = self
            .files
            .iter()
            .zip(planned)
            .try_for_each(|(file, bytes)| {
                put_back(memory, &writer, file, bytes)?;
                if file.new_path != file.old_path {
                    writer.rename(&file.root, &file.new_path, &file.old_path)?;
                    let [new, old] =
                        [&file.new_path, &file.old_path].map(|path| file.root.id_of(path));
                    moves.insert(new, old);
                }
                Ok::<_, Error>(())
            });
        drop(writer);
        self.index(memory)?;
        written?;
        notes::follow_moves(memory, &moves);
        let mut dismissed = self.dismissed.iter();
        dismissed.try_for_each(|key| memory.activity().undismiss(key))
    }

    fn index(&self, memory: &Memory) -> Result<()> {
        for root in &memory.scope()?.roots {
            let annotations = format!("{}/", annotation_folder(root));
            let mut paths = Vec::new();
            for file in &self.files {
                if file.root == *root {
                    paths.extend([file.old_path.as_str(), file.new_path.as_str()]);
                } else {
                    paths.extend(file.new_path.strip_prefix(&annotations));
                }
            }
            if !paths.is_empty() {
                memory.index().refresh(root, &paths);
            }
        }
        Ok(())
    }
}

fn history(memory: &Memory, file: &FileChange) -> Result<History> {
    History::of(&memory.settings().home, &file.root, &file.new_path)
}

/// The bytes that a file is to have once the change is undone; `None` if it is to go.
fn plan(memory: &Memory, writer: &Writer, file: &FileChange) -> Result<Option<Vec<u8>>> {
    let changed_since = || {
        Error::Conflict(Message::new("undo-changed").with("id", file.root.id_of(&file.new_path)))
    };
    if file.old_path != file.new_path {
        writer.free_name(&file.root, [file.old_path.clone()])?;
    }
    let present = read_bytes(&confine(&file.root.path, &file.new_path)?)?;
    match (present, &file.new) {
        // A deleted note that was then purged has to stay gone.
        (None, None) if history(memory, file)?.last_deletion().is_none() => Err(changed_since()),
        (present, new) if present == *new || present == file.old => Ok(file.old.clone()),
        (Some(present), Some(new)) => without_change(file, new, &present)
            .map(Some)
            .ok_or_else(changed_since),
        _ => Err(changed_since()),
    }
}

fn put_back(
    memory: &Memory,
    writer: &Writer,
    file: &FileChange,
    bytes: Option<Vec<u8>>,
) -> Result<()> {
    let (root, path) = (&file.root, &file.new_path);
    match bytes {
        Some(bytes) => writer.restore(root, path, &bytes),
        None if history(memory, file)?.exists() => writer.remove(root, path),
        // A file that only this change wrote leaves no trace, so that its name is free again.
        None => writer.purge(root, path),
    }
}

/// A file that was edited after the change, with that edit and without the change.
fn without_change(file: &FileChange, new: &[u8], present: &[u8]) -> Option<Vec<u8>> {
    let [old, new, mut present] =
        [file.old.as_deref().unwrap_or_default(), new, present].map(TextFile::decode);
    let text = if markdown_stem(&file.new_path).is_some() {
        file.old.as_ref()?;
        merge_markdown(new.text(), old.text(), present.text())?
    } else {
        merge_json(
            new.text(),
            &with_lists_of(new.text(), old.text())?,
            present.text(),
        )?
    };
    present.splice(0..present.text().len(), &Redacted::assembled(text));
    (!present.is_lossy()).then(|| present.bytes().into_owned())
}

/// The JSON object `old`, with an empty list for each list that only `new` has.
fn with_lists_of(new: &str, old: &str) -> Option<String> {
    let [new, old] = [new, old].map(serde_json::from_str::<serde_json::Map<String, Value>>);
    let mut old = old.unwrap_or_default();
    for (key, _) in new.ok()?.into_iter().filter(|(_, value)| value.is_array()) {
        old.entry(key).or_insert(Value::Array(Vec::new()));
    }
    Some(Value::Object(old).to_string())
}
