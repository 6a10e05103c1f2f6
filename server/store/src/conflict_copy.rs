//! Telling a sync tool's conflict copy from a file of the user's own.

use jiff::Timestamp;
use memoria_format::document::dates::date_in_header;
use memoria_format::document::header::Header;
use memoria_format::file_names::{is_conflict_copy, possible_originals};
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
