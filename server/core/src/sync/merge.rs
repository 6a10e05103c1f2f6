//! Merging two sets of files that come from one. The repository's side keeps each contested name,
//! since other machines have it already.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;
use memoria_format::document::dates::{DATE_BYTES, leading_date};
use memoria_format::document::header::Header;
use memoria_format::file_names::markdown_stem;
use memoria_format::util::hash;
use memoria_store::sources::ANNOTATIONS;

use super::{Files, text};

/// The paths in the home of the journal's files that every machine writes.
pub(super) struct JournalFiles {
    pub tracker: String,
    /// Each status file, with the text that it starts from.
    pub starters: [(String, &'static str); 2],
}

impl JournalFiles {
    /// The text that a file starts from, if it is one file wherever it was made.
    fn origin(&self, path: &str) -> Option<&'static str> {
        let starter = self.starters.iter().find(|(own, _)| own == path);
        starter.map(|(_, text)| *text).or(match path {
            _ if path == self.tracker => Some("{}"),
            _ if path.starts_with(ANNOTATIONS) => Some("---\n---\n"),
            _ => None,
        })
    }
}

#[derive(Default)]
pub(super) struct Merged {
    pub files: Files,
    /// The copies that were made of our side of a clash.
    pub clashes: Vec<String>,
}

pub(super) fn merge(
    mut base: Files,
    ours: &Files,
    theirs: &Files,
    journal: &JournalFiles,
) -> Merged {
    let (mut ours, mut theirs) = (ours.clone(), theirs.clone());
    follow_moves(&mut base, &theirs, &mut ours);
    follow_moves(&mut base, &ours, &mut theirs);
    rename_namesakes(&base, &mut ours, &theirs, journal);
    let mut merged = Merged::default();
    for path in BTreeSet::from_iter(ours.keys().chain(theirs.keys())) {
        let kept = match (base.get(path), ours.get(path), theirs.get(path)) {
            (old, ours, theirs) if ours == old || ours == theirs => theirs.cloned(),
            (old, ours, theirs) if theirs == old => ours.cloned(),
            (old, Some(ours), Some(theirs)) => {
                let old = old
                    .map(|old| &old[..])
                    .or(journal.origin(path).map(str::as_bytes));
                let both = both_edits(path, [old.unwrap_or_default(), ours, theirs], journal);
                Some(both.unwrap_or_else(|| {
                    let (stem, ending) = split_ending(path);
                    let copy = format!("{stem}.sync-conflict-{:08x}{ending}", hash(ours) as u32);
                    merged.files.insert(copy.clone(), Rc::clone(ours));
                    merged.clashes.push(copy);
                    Rc::clone(theirs)
                }))
            }
            // An edit outweighs a deletion.
            (_, ours, theirs) => ours.or(theirs).cloned(),
        };
        merged.files.extend(kept.map(|bytes| (path.clone(), bytes)));
    }
    merged
}

fn both_edits(path: &str, versions: [&[u8]; 3], journal: &JournalFiles) -> Option<Rc<[u8]>> {
    let [base, ours, theirs] = versions.map(|bytes| str::from_utf8(bytes).ok());
    let merged = if path == journal.tracker {
        text::merge_json(base?, ours?, theirs?)?
    } else {
        markdown_stem(path)?;
        text::merge_markdown(base?, ours?, theirs?)?
    };
    Some(merged.as_bytes().into())
}

/// Where one side moved a file that the other edited, moves the edited file too. A moved file is
/// the one new file that has the name of a deleted one, and its text.
fn follow_moves(base: &mut Files, moving: &Files, editing: &mut Files) {
    let mut new = HashMap::<_, Vec<_>>::default();
    for path in moving
        .keys()
        .filter(|path| !base.contains_key(*path) && markdown_stem(path).is_some())
    {
        new.entry(file_name(path)).or_default().push(path);
    }
    let is_contested = |(path, old): &(&String, &Rc<[u8]>)| {
        !moving.contains_key(*path) && editing.get(*path).is_some_and(|edited| edited != *old)
    };
    let contested = Vec::from_iter(
        base.iter()
            .filter(is_contested)
            .map(|(path, _)| path.clone()),
    );
    for from in contested {
        if let Some([to]) = new.get(file_name(&from)).map(Vec::as_slice)
            && !editing.contains_key(*to)
            && body(&moving[*to]) == body(&base[&from])
        {
            for files in [&mut *base, &mut *editing] {
                let bytes = files.remove(&from);
                files.extend(bytes.map(|bytes| ((*to).clone(), bytes)));
            }
        }
    }
}

/// Where both sides made a file of one name, gives ours the next number. What we wrote about it
/// since the last sync follows it.
fn rename_namesakes(base: &Files, ours: &mut Files, theirs: &Files, journal: &JournalFiles) {
    let is_namesake = |(path, own): &(&String, &Rc<[u8]>)| {
        !base.contains_key(*path)
            && theirs.get(*path).is_some_and(|other| other != *own)
            && journal.origin(path).is_none()
    };
    let namesakes = Vec::from_iter(
        ours.iter()
            .filter(is_namesake)
            .map(|(path, _)| path.clone()),
    );
    for from in namesakes {
        let Some(own) = ours.remove(&from) else {
            continue;
        };
        // A run that was cut short may have given it a name already.
        let is_free = |name: &String| {
            [base, &*ours, theirs]
                .iter()
                .all(|files| files.get(name).is_none_or(|other| *other == own))
        };
        let to = numbered_after(&from).find(is_free).unwrap_or_default();
        for (path, bytes) in ours.iter_mut() {
            let old = base.get(path).map_or(&[][..], |old| old);
            if *old == **bytes || theirs.get(path) == Some(&*bytes) {
                continue;
            }
            let [from, to] = [&from, &to].map(|name| match *path == journal.tracker {
                true => format!("{}\"", file_name(name)),
                false => name.clone(),
            });
            if let Ok(text) = str::from_utf8(bytes)
                && text.contains(&from)
                && !String::from_utf8_lossy(old).contains(&from)
            {
                *bytes = replace_name(text, &from, &to).as_bytes().into();
            }
        }
        ours.insert(to, own);
    }
}

/// Replaces `from` wherever it is not the end of a longer name.
fn replace_name(text: &str, from: &str, to: &str) -> String {
    let (mut replaced, mut done) = (String::new(), 0);
    for (at, _) in text.match_indices(from) {
        if !text[..at].ends_with(|c: char| c.is_alphanumeric() || "-_".contains(c)) {
            replaced.extend([&text[done..at], to]);
            done = at + from.len();
        }
    }
    replaced + &text[done..]
}

/// The names that follow `path`: `a-2.md` for a note, and `2026-05-10_work_2.md` in the journal.
fn numbered_after(path: &str) -> impl Iterator<Item = String> {
    let (stem, ending) = split_ending(path);
    let name = file_name(stem);
    let is_entry = leading_date(name).is_some() && name.as_bytes().get(DATE_BYTES) == Some(&b'_');
    let counted = stem
        .rsplit_once('_')
        .filter(|(_, last)| is_entry && last.parse::<u32>().is_ok());
    let stem = counted.map_or(stem, |(stem, _)| stem);
    let joint = if is_entry { '_' } else { '-' };
    (2u64..).map(move |number| format!("{stem}{joint}{number}{ending}"))
}

/// A file's text below its header, which a move leaves as it is.
fn body(bytes: &[u8]) -> &[u8] {
    let header = str::from_utf8(bytes)
        .ok()
        .and_then(|text| Header::of(text).ok());
    bytes[header.map_or(0, |header| header.body)..].trim_ascii()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn split_ending(path: &str) -> (&str, &str) {
    let name = file_name(path);
    path.split_at(path.len() - name.rfind('.').map_or(0, |dot| name.len() - dot))
}
