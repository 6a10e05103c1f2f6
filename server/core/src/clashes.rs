//! Two versions of one file that a sync could not merge: a file and its conflict copy, or the two
//! sides of git's markers.

use foldhash::HashSet;
use memoria_format::document::header::Header;
use memoria_format::file_names::markdown_stem;
use memoria_format::merge::{conflict_sides, with_line_ends};
use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_format::util::hash;
use memoria_shared::messages::Message;
use memoria_store::conflict_copy::{is_copy, original_of};
use memoria_store::files::history::Reason;
use memoria_store::files::{Earlier, Writer, read_text};
use memoria_store::root::{Editing, Root};
use memoria_store::{Error, Result, Scope};
use similar::TextDiff;

use crate::Memory;
use crate::sync::text::merge_json;

const DIFF_PATIENCE: std::time::Duration = std::time::Duration::from_millis(100);

pub struct Clash<'a> {
    pub root: &'a Root,
    /// The relative path of the file that stays.
    pub original: String,
    /// The relative path of the conflict copy; `None` if both versions are in the original.
    pub copy: Option<String>,
    /// The two texts, with their secrets. The original's comes first.
    pub sides: [String; 2],
    file: TextFile,
}

impl<'a> Clash<'a> {
    /// The clash that the file `id` is the copy of or has the markers of, if Memória can settle it.
    pub fn of(scope: &'a Scope, id: &str) -> Result<Option<Self>> {
        let is_writable = |(root, _): &(&Root, String)| root.policy.editing != Editing::Never;
        let Some((root, relative)) = scope.locate(id).filter(is_writable) else {
            return Ok(None);
        };
        let Some(file) = read_text(&root.path, &relative)?.filter(|file| !file.is_lossy()) else {
            return Ok(None);
        };
        if !is_copy(root, &relative) {
            return Ok(conflict_sides(file.text()).map(|sides| Self {
                root,
                original: relative,
                copy: None,
                sides,
                file,
            }));
        }
        let Some(original) = original_of(root, &relative) else {
            return Ok(None);
        };
        let first = read_text(&root.path, &original)?.unwrap_or_default();
        Ok((!first.is_lossy()).then(|| Self {
            root,
            original,
            copy: Some(relative),
            sides: [first.text().to_owned(), file.text().to_owned()],
            file: first,
        }))
    }

    /// Changes whenever either side does.
    pub fn revision(&self) -> String {
        format!("{:016x}", hash(self.sides.join("\0").as_bytes()))
    }

    /// One text with the lines of both sides. `None` if they give a header field two values.
    pub fn both(&self) -> Option<String> {
        let [first, second] = self.sides.each_ref().map(|side| with_line_ends(side));
        if markdown_stem(&self.original).is_none() {
            return merge_json("{}", &first, &second);
        }
        let diff = (TextDiff::configure().timeout(DIFF_PATIENCE))
            .diff_lines(first.as_str(), second.as_str());
        let both: String = diff.iter_all_changes().map(|line| line.value()).collect();
        let keys = |text: &str| {
            let entries = Header::of(text).map(|header| header.entries);
            Vec::from_iter(entries.into_iter().flatten().map(|entry| entry.key))
        };
        let wanted = HashSet::from_iter([keys(&first), keys(&second)].concat());
        (keys(&both).len() == wanted.len()).then_some(both)
    }
}

/// Ends a clash with the text that `choose` picks, unless a side has changed since `revision`. Both
/// sides stay in the original's history.
pub fn settle(
    memory: &Memory,
    id: &str,
    revision: &str,
    choose: impl FnOnce(&Clash) -> Option<String>,
) -> Result<()> {
    let scope = memory.scope()?;
    let writer = Writer::lock(memory.settings())?;
    let changed = || Error::Conflict(Message::new("clash-changed").with("id", id));
    let clash = Clash::of(&scope, id)?.filter(|clash| clash.revision() == revision);
    let clash = clash.ok_or_else(changed)?;
    let text = choose(&clash)
        .ok_or_else(|| Error::Refused(Message::new("clash-header").with("id", id)))?;
    let Clash {
        root,
        original,
        copy,
        sides: [_, second],
        mut file,
    } = clash;
    if copy.is_some() && file.digest().is_some() {
        writer.keep(root, &original, second.as_bytes(), Reason::Replaced)?;
    } else if copy.is_some() && text.is_empty() {
        // The original is gone and stays so. The copy's text is listed among the deleted notes.
        writer.keep(root, &original, second.as_bytes(), Reason::Deleted)?;
    }
    if text != file.text() {
        // The text is the user's own, and is left as it was written.
        file.splice(0..file.text().len(), &Redacted::assembled(text));
        writer.write(root, &original, &file, Earlier::Kept)?;
    }
    if let Some(copy) = &copy {
        writer.remove(root, copy)?;
    }
    drop(writer);
    let paths = Vec::from_iter([original.as_str()].into_iter().chain(copy.as_deref()));
    memory.index().refresh(root, &paths);
    Ok(())
}
