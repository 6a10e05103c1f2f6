//! Monthly digests: the start of each archived file, under `## <date> — <file name>`.

use std::collections::BTreeSet;
use std::fs;

use jiff::civil::Date;
use memoria_format::document::dates::split_date;
use memoria_format::document::header::lines_at;
use memoria_format::file_names::markdown_stem;

use crate::root::Root;
use crate::stamp::Stamp;
use crate::walk::walk;

pub const PROJECT_LABEL: &str = "**Project:** ";

/// If `path` is a monthly digest, the folder that has its originals.
pub fn originals_of(root: &Root, path: &str) -> Option<String> {
    let archive = root.archive.as_ref()?;
    let (_, below) = path
        .split_at_checked(archive.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(archive))?;
    let (folder, month) = below.strip_prefix('/')?.rsplit_once('_')?;
    let is_month = split_date(&format!("{}-01", markdown_stem(month)?))
        .0
        .is_some();
    is_month.then(|| format!("{archive}/raw/{folder}"))
}

/// The monthly digests of the originals in `folder`.
pub fn of_originals(root: &Root, folder: &str) -> Vec<(String, Stamp)> {
    let Some((archive, own)) = root
        .archive
        .as_ref()
        .and_then(|archive| Some((archive, folder.strip_prefix(archive)?)))
    else {
        return Vec::new();
    };
    // The folder that was archived may have a path of several names, and then so have its digests.
    let Some((place, _)) = own
        .strip_prefix("/raw")
        .and_then(|own| own.rsplit_once('/'))
    else {
        return Vec::new();
    };
    let names = fs::read_dir(root.path.join(format!("{archive}{place}")))
        .into_iter()
        .flatten()
        .flatten();
    let paths =
        names.map(|entry| format!("{archive}{place}/{}", entry.file_name().to_string_lossy()));
    paths
        .filter(|path| originals_of(root, path).as_deref() == Some(folder))
        .flat_map(|path| walk(root, &path))
        .collect()
}

/// The digests that have to be indexed again when these files have come, changed or gone.
pub(super) fn affected_by(root: &Root, paths: &[&str]) -> Vec<(String, Stamp)> {
    let archived = paths.iter().filter(|path| root.is_archived(path));
    let folders: BTreeSet<&str> = archived
        .filter_map(|path| Some(path.rsplit_once('/')?.0))
        .collect();
    folders
        .into_iter()
        .flat_map(|folder| of_originals(root, folder))
        .collect()
}

/// The text of a journal file that is indexed. For a digest, that is only the entries whose
/// originals are gone, so that nothing is found twice. A private project's text is indexed only
/// under the project's own name.
pub(crate) fn searchable(root: &Root, path: &str, text: String) -> String {
    let Some(originals) = originals_of(root, path) else {
        return text;
    };
    keeping(&text, |name, entry| {
        project_in(entry).is_none() && !root.path.join(&originals).join(name).exists()
    })
}

/// The digest with only those entries that `keep`, given a file name and its entry, picks.
pub fn keeping(text: &str, keep: impl Fn(&str, &str) -> bool) -> String {
    let (opening, entries) = split(text);
    let kept = entries
        .into_iter()
        .filter(|((_, name), entry)| keep(name, entry));
    [opening]
        .into_iter()
        .chain(kept.map(|(_, entry)| entry))
        .collect()
}

pub fn project_in(entry: &str) -> Option<&str> {
    entry
        .lines()
        .nth(1)?
        .strip_prefix(PROJECT_LABEL)
        .map(str::trim)
}

pub fn names(text: &str) -> impl Iterator<Item = &str> {
    split(text).1.into_iter().map(|((_, name), _)| name)
}

pub type Part<'a> = ((Date, &'a str), &'a str);

/// What comes before the entries, and each entry with its date and file name.
pub fn split(text: &str) -> (&str, Vec<Part<'_>>) {
    let starts: Vec<_> = lines_at(text, 0..text.len())
        .filter_map(|(at, line)| Some((at, entry_heading(line)?)))
        .collect();
    let ends = starts.iter().skip(1).map(|(at, _)| *at).chain([text.len()]);
    let entries = starts
        .iter()
        .zip(ends)
        .map(|((start, key), end)| (*key, &text[*start..end]))
        .collect();
    (
        &text[..starts.first().map_or(text.len(), |(at, _)| *at)],
        entries,
    )
}

pub fn entry_heading(line: &str) -> Option<(Date, &str)> {
    let (day, name) = line.trim_end().strip_prefix("## ")?.split_once(" — ")?;
    markdown_stem(name).and(Some((day.parse().ok()?, name)))
}
