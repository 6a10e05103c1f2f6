//! Telling a sync tool's conflict copy from a file of the user's own.

use jiff::Timestamp;
use memoria_format::document::dates::date_in_header;
use memoria_format::document::header::Header;
use memoria_format::file_names::{is_conflict_copy, markdown_stem, possible_originals};
use memoria_format::util::OrLog;

use crate::files::read_text;
use crate::root::Root;

/// Whether a file is a conflict copy. Either its name says so, or it is named like a copy of a
/// file beside it that has the same title, and the same header or time of saving.
pub fn is_copy(root: &Root, relative: &str) -> bool {
    let is_original = |original: &String| {
        identity(root, original).is_some_and(|original| Some(original) == identity(root, relative))
    };
    is_conflict_copy(relative) || possible_originals(relative).iter().any(is_original)
}

/// The file that `copy` is a conflict copy of. It may no longer exist.
pub fn original_of(root: &Root, copy: &str) -> Option<String> {
    if !is_conflict_copy(copy) {
        let mut originals = possible_originals(copy).into_iter();
        return originals.find(|original| root.path.join(original).is_file());
    }
    let (stem, (path, extension)) = (markdown_stem(copy)?, copy.rsplit_once('.')?);
    let folder = &path[..path.len() - stem.len()];
    let shorter = stem.rmatch_indices(['.', '(', '[']);
    shorter
        .map(|(at, _)| stem[..at].trim_end())
        .filter(|name| !name.is_empty())
        .map(|name| format!("{folder}{name}.{extension}"))
        .find(|original| !is_conflict_copy(original))
}

/// A file's title, with the time in its header or else the whole header.
fn identity(root: &Root, relative: &str) -> Option<(String, String)> {
    let file = read_text(&root.path, relative).or_log("compare a file with its copy")??;
    let header = Header::of(file.text()).ok()?;
    let time = date_in_header(&header.entries)
        .map(|(written, _)| written)
        .filter(|written| written.contains(':'));
    Some((
        root.parse(&file, relative, Timestamp::UNIX_EPOCH)
            .card
            .title,
        time.unwrap_or_else(|| file.text()[..header.end].replace('\r', "")),
    ))
}
