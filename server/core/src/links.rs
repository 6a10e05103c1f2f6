//! The one link resolver: from what someone wrote to the document that they meant.

use memoria_shared::fold::name_key;

use crate::document::dates::split_date;
use crate::files::names::slug;
use crate::index::{Facet, Row, Snapshot};
use crate::project::project_key;
use crate::sources::markdown_stem;
use crate::{Error, Result, limits};

/// Looser than a match: it only has to bring the right document among the candidates.
pub(crate) fn lookup_key(name: &str) -> String {
    let mut key = name_key(name);
    key.retain(|c| !(c.is_ascii_punctuation() || matches!(c, '’' | '“' | '”' | '—' | '–' | '…')));
    key
}

pub(crate) fn stem_key(path: &str) -> String {
    lookup_key(undated(stem(path)))
}

/// The keys under which a document is looked up.
pub(crate) fn name_keys(title: &str, relative: &str, names: &[String]) -> Vec<String> {
    distinct([lookup_key(title), stem_key(relative)].into_iter().chain(names.iter().map(|name| lookup_key(name))))
}

/// The keys under which a link's target may be.
pub(crate) fn target_keys(target: &str) -> Vec<String> {
    distinct(readings(target).flat_map(|name| [lookup_key(name), stem_key(name), lookup_key(&slug(name))]))
}

/// The candidate that `target` means, when written in `from` or asked from within `project`.
pub(crate) fn choose<'a>(
    target: &str,
    from: Option<&Row>,
    project: &str,
    candidates: impl IntoIterator<Item = &'a Row>,
) -> Option<&'a Row> {
    let ranked = candidates.into_iter().filter_map(|row| Some((preference(target, from, project, row)?, row)));
    ranked
        .min_by_key(|(preference, row)| (*preference, row.card.retired, -row.card.timestamp, &row.card.id))
        .map(|(_, row)| row)
}

/// Lower is better; `None` if the target is no name of the row.
fn preference(target: &str, from: Option<&Row>, project: &str, row: &Row) -> Option<(bool, u8, usize, u8)> {
    let (fit, left_out) =
        readings(target).filter_map(|name| Some((fit(name, from, row)?, target.len() - name.len()))).min()?;
    let distance = match from {
        Some(from) if from.root == row.root && folder(&from.relative) == folder(&row.relative) => 0,
        _ if project == row.card.project || project_key(project) == project_key(&row.card.project) => 1,
        Some(from) if from.root == row.root => 2,
        _ => 3,
    };
    // The path of a deleted note must not come to mean a namesake in another project.
    let is_stranger =
        fit == 2 && distance > 1 && from.is_some() && target.contains('/') && markdown_stem(target).is_some();
    (!is_stranger).then(|| (from.is_some_and(|from| from.doc == row.doc), fit, left_out, distance))
}

fn fit(name: &str, from: Option<&Row>, row: &Row) -> Option<u8> {
    let (key, row_stem) = (name_key(name), stem(&row.relative));
    let is_named = |own: &str| own == name || name_key(own) == key;
    let is_filed_as = |name: &str| [row_stem, undated(row_stem)].iter().any(|own| name_key(own) == name_key(name));
    let is_path_from_here = || {
        from.is_some_and(|from| {
            from.root == row.root && is_same_file(&joined(folder(&from.relative), name), &row.relative)
        })
    };
    if name.contains('/') && (is_same_file(name, &row.card.id) || is_same_file(name, &row.relative))
        || name.contains(['/', '.']) && is_path_from_here()
    {
        Some(0)
    } else if is_named(&row.card.title)
        || row.names.iter().any(|own| is_named(own))
        || !name.contains('/') && is_filed_as(stem(name))
    {
        Some(1)
    } else {
        // A file that has moved, or a title that has changed since the file was named after it.
        (is_filed_as(&slug(name)) || name_key(stem(name)) == name_key(row_stem)).then_some(2)
    }
}

/// `#` may be part of a title, or start the name of a heading.
fn readings(target: &str) -> impl Iterator<Item = &str> {
    const MOST_CUTS: usize = 4;
    let cut = target.match_indices('#').take(MOST_CUTS).map(|(at, _)| target[..at].trim());
    [target].into_iter().chain(cut).filter(|name| !name.is_empty())
}

fn stem(path: &str) -> &str {
    markdown_stem(path).or(path.rsplit('/').next()).unwrap_or(path)
}

fn undated(stem: &str) -> &str {
    Some(split_date(stem).1).filter(|name| !name.is_empty()).unwrap_or(stem)
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn is_same_file(one: &str, other: &str) -> bool {
    name_key(folder(one)) == name_key(folder(other)) && name_key(stem(one)) == name_key(stem(other))
}

fn joined(folder: &str, path: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in folder.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    names.join("/")
}

fn distinct(keys: impl Iterator<Item = String>) -> Vec<String> {
    let mut keys: Vec<String> = keys.collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

impl Row {
    pub(crate) fn keys(&self) -> Vec<String> {
        name_keys(&self.card.title, &self.relative, &self.names)
    }
}

impl Snapshot<'_> {
    /// The document that a link in `from` means.
    pub fn resolve(&self, target: &str, from: &Row) -> Result<Option<i64>> {
        Ok(choose(target, Some(from), &from.card.project, &self.named_like(target)?).map(|row| row.doc))
    }

    /// The document that an id, a path, a file stem, a `name` or a title means. With `only_if_sure`, a name that
    /// fits several equally well is refused.
    pub fn find(&self, reference: &str, only_if_sure: bool) -> Result<Row> {
        limits::check("error-query-too-long", reference.len(), limits::QUERY_BYTES)?;

        let not_found = || Error::no_memory(reference);
        if let Some((root, relative)) = self.scope.locate(reference)
            && let Some(row) = self.rows(&self.visible().at(root.key(), &relative), 1)?.pop()
        {
            return Ok(row);
        }
        let target = if reference.starts_with("[[") {
            crate::document::markdown::link_target(reference)
        } else {
            reference.trim()
        };
        let project = self.scope.project.as_ref().map_or("", |project| project.name.as_str());
        let candidates = self.named_like(target)?;
        let chosen = choose(target, None, project, &candidates).ok_or_else(not_found)?;
        let rank = |row: &Row| preference(target, None, project, row);
        let rivals: Vec<String> =
            candidates.iter().filter(|row| rank(row) == rank(chosen)).map(|row| row.card.id.clone()).take(5).collect();
        if only_if_sure && (rivals.len() > 1 || rank(chosen).is_some_and(|(_, fit, ..)| fit == 2)) {
            return Err(Error::ambiguous(reference, &rivals));
        }
        self.rows(&self.visible().among([chosen.doc]), 1)?.pop().ok_or_else(not_found)
    }

    /// The documents that link to `row`.
    pub fn linking_to(&self, row: &Row) -> Result<Vec<i64>> {
        self.referring_to(row, |key| Facet::Link(key), |other| &other.links)
    }

    pub fn superseding(&self, row: &Row) -> Result<Vec<i64>> {
        self.referring_to(row, |key| Facet::Supersedes(key), |other| &other.supersedes)
    }

    fn referring_to(&self, row: &Row, facet: fn(&str) -> Facet, targets: fn(&Row) -> &[String]) -> Result<Vec<i64>> {
        let (keys, mut referring) = (row.keys(), Vec::new());
        let mut candidates = foldhash::HashMap::<String, Vec<Row>>::default();
        for other in self.bare_rows(&self.visible().having(keys.iter().map(|key| facet(key))))? {
            for target in targets(&other)
                .iter()
                .filter(|target| preference(target, Some(&other), &other.card.project, row).is_some())
            {
                if !candidates.contains_key(target) {
                    candidates.insert(target.clone(), self.named_like(target)?);
                }
                let chosen = choose(target, Some(&other), &other.card.project, &candidates[target]);
                if other.doc != row.doc && chosen.is_some_and(|chosen| chosen.doc == row.doc) {
                    referring.push(other.doc);
                    break;
                }
            }
        }
        Ok(referring)
    }

    fn named_like(&self, target: &str) -> Result<Vec<Row>> {
        self.stored_rows(&self.visible().having(target_keys(target).iter().map(|key| Facet::Name(key))), usize::MAX)
    }
}
