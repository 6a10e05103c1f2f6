//! Monthly digests: the start of each archived file, under `## <date> — <file name>`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use jiff::civil::Date;

use super::Entry;
use super::outline::body_start;
use crate::document::dates::split_date;
use crate::document::header::lines_at;
use crate::limits::shorten;
use crate::redact::redact;
use crate::refresh::{Stamp, walk};
use crate::sources::{Root, is_within, markdown_stem};

const EXCERPT_CHARACTERS: usize = 500;
const PROJECT_LABEL: &str = "**Project:** ";

/// If `path` is a monthly digest, the folder that has its originals.
pub(super) fn originals_of(root: &Root, path: &str) -> Option<String> {
    let archive = root.archive.as_ref()?;
    let (_, below) = path.split_at_checked(archive.len()).filter(|(start, _)| start.eq_ignore_ascii_case(archive))?;
    let (folder, month) = below.strip_prefix('/')?.rsplit_once('_')?;
    let is_month = split_date(&format!("{}-01", markdown_stem(month)?)).0.is_some();
    is_month.then(|| format!("{archive}/raw/{folder}"))
}

/// The monthly digests of the originals in `folder`.
pub(super) fn of_originals(root: &Root, folder: &str) -> Vec<(String, Stamp)> {
    let Some((archive, own)) = root.archive.as_ref().and_then(|archive| Some((archive, folder.strip_prefix(archive)?)))
    else {
        return Vec::new();
    };
    // The folder that was archived may have a path of several names, and then so have its digests.
    let Some((place, _)) = own.strip_prefix("/raw").and_then(|own| own.rsplit_once('/')) else { return Vec::new() };
    let names = fs::read_dir(root.path.join(format!("{archive}{place}"))).into_iter().flatten().flatten();
    let paths = names.map(|entry| format!("{archive}{place}/{}", entry.file_name().to_string_lossy()));
    paths
        .filter(|path| originals_of(root, path).as_deref() == Some(folder))
        .flat_map(|path| walk(root, &path))
        .collect()
}

/// The digests that have to be indexed again when these files have come, changed or gone.
pub fn affected_by<'p>(root: &Root, paths: impl Iterator<Item = &'p str>) -> Vec<(String, Stamp)> {
    let archived = paths.filter(|path| root.archive.as_ref().is_some_and(|archive| is_within(path, archive)));
    let folders: BTreeSet<&str> = archived.filter_map(|path| Some(path.rsplit_once('/')?.0)).collect();
    folders.into_iter().flat_map(|folder| of_originals(root, folder)).collect()
}

/// What the index takes of a journal file. Of a digest that is only the entries whose originals are gone, so that
/// nothing is found twice, and a private project's text only under its own name.
pub fn searchable(root: &Root, path: &str, text: String) -> String {
    let Some(originals) = originals_of(root, path) else { return text };
    keeping(&text, |name, entry| project_in(entry).is_none() && !root.path.join(&originals).join(name).exists())
}

/// The digest with only those entries that `keep`, given a file name and its entry, picks.
pub(super) fn keeping(text: &str, keep: impl Fn(&str, &str) -> bool) -> String {
    let (opening, entries) = split(text);
    let kept = entries.into_iter().filter(|((_, name), entry)| keep(name, entry));
    [opening].into_iter().chain(kept.map(|(_, entry)| entry)).collect()
}

pub(super) fn project_in(entry: &str) -> Option<&str> {
    entry.lines().nth(1)?.strip_prefix(PROJECT_LABEL).map(str::trim)
}

pub(super) fn names(text: &str) -> impl Iterator<Item = &str> {
    split(text).1.into_iter().map(|((_, name), _)| name)
}

/// The digest with more entries, each given with its file's text. Those that it has stay as they are.
pub(super) fn extended(text: &str, title: &str, today: Date, added: &[(&Entry, String)]) -> String {
    let mut entries = BTreeMap::<_, String>::new();
    let (opening, present) = split(text);
    for (key, entry) in present {
        entries.entry(key).or_default().push_str(entry);
    }
    for (entry, text) in added {
        entries.insert((entry.day.unwrap_or(today), entry.name()), excerpt(entry, text));
    }
    let is_ours =
        |line: &&str| line.starts_with("# Archive: ") || line.starts_with('_') && line.contains(" archived on ");
    let remarks = opening.lines().filter(|line| !is_ours(line)).collect::<Vec<_>>().join("\n");
    let opening =
        format!("# Archive: {title}\n\n_{} entries archived on {today}_\n\n{}", entries.len(), remarks.trim());
    [&opening].into_iter().chain(entries.values()).map(|part| part.trim_end()).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn excerpt(entry: &Entry, text: &str) -> String {
    let mut lines = vec![format!("## {} — {}", entry.day.unwrap_or_default(), entry.name())];
    lines.extend(entry.project.as_ref().map(|project| format!("{PROJECT_LABEL}{project}")));
    let (header, body) = text.split_at(body_start(text));
    if header.contains("session_type:") {
        lines.push(format!(
            "**Type:** {}\n**Highlights:** {}",
            entry.kind,
            shorten(&entry.highlights, EXCERPT_CHARACTERS)
        ));
    }
    let body = redact(body.trim());
    let end = body.char_indices().nth(EXCERPT_CHARACTERS).map_or(body.len(), |(at, _)| at);
    // A line that reads as an entry's heading would split this one.
    lines.extend(
        body[..end]
            .lines()
            .map(|line| if entry_heading(line).is_some() { format!("#{line}") } else { line.to_owned() }),
    );
    lines.extend((end < body.len()).then(|| "\n_(truncated)_".to_owned()));
    lines.join("\n")
}

type Part<'a> = ((Date, &'a str), &'a str);

/// What comes before the entries, and each entry with its date and file name.
fn split(text: &str) -> (&str, Vec<Part<'_>>) {
    let starts: Vec<_> =
        lines_at(text, 0..text.len()).filter_map(|(at, line)| Some((at, entry_heading(line)?))).collect();
    let ends = starts.iter().skip(1).map(|(at, _)| *at).chain([text.len()]);
    let entries = starts.iter().zip(ends).map(|((start, key), end)| (*key, &text[*start..end])).collect();
    (&text[..starts.first().map_or(text.len(), |(at, _)| *at)], entries)
}

fn entry_heading(line: &str) -> Option<(Date, &str)> {
    let (day, name) = line.trim_end().strip_prefix("## ")?.split_once(" — ")?;
    markdown_stem(name).and(Some((day.parse().ok()?, name)))
}
