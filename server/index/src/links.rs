//! The one link resolver: from what someone wrote to the document that they meant.

use foldhash::{HashMap, HashSet};
use memoria_format::file_names::{markdown_stem, slug};
use memoria_format::link_keys::{readings, stem, target_keys, undated};
use memoria_format::project_name::project_key;
use memoria_shared::fold::name_key;
use memoria_store::Result;
use rayon::prelude::*;

use crate::db::{Facet, Row, Snapshot};

/// The candidate that `target` means, when written in `from` or asked from within `project`.
pub fn choose<'a>(
    target: &str,
    from: Option<&Row>,
    project: &str,
    candidates: impl IntoIterator<Item = &'a Row>,
) -> Option<&'a Row> {
    let ranked = candidates
        .into_iter()
        .filter_map(|row| Some((preference(target, from, project, row)?, row)));
    ranked
        .min_by_key(|(preference, row)| {
            (
                *preference,
                row.card.retired,
                -row.card.timestamp,
                &row.card.id,
            )
        })
        .map(|(_, row)| row)
}

/// Ranks `row` as the meaning of `target`. Lower is better; `None` if the target is no name of the
/// row.
pub(crate) fn preference(
    target: &str,
    from: Option<&Row>,
    project: &str,
    row: &Row,
) -> Option<(bool, u8, usize, u8)> {
    let (fit, left_out) = readings(target)
        .filter_map(|name| Some((fit(name, from, row)?, target.len() - name.len())))
        .min()?;
    let distance = match from {
        Some(from) if from.root == row.root && folder(&from.relative) == folder(&row.relative) => 0,
        _ if project == row.card.project
            || project_key(project) == project_key(&row.card.project) =>
        {
            1
        }
        Some(from) if from.root == row.root => 2,
        _ => 3,
    };
    // The path of a deleted note must not come to mean a namesake in another project.
    let is_stranger = fit == 2
        && distance > 1
        && from.is_some()
        && target.contains('/')
        && markdown_stem(target).is_some();
    (!is_stranger).then(|| {
        (
            from.is_some_and(|from| from.doc == row.doc),
            fit,
            left_out,
            distance,
        )
    })
}

fn fit(name: &str, from: Option<&Row>, row: &Row) -> Option<u8> {
    let (key, row_stem) = (name_key(name), stem(&row.relative));
    let is_named = |own: &str| own == name || name_key(own) == key;
    let is_filed_as = |name: &str| {
        [row_stem, undated(row_stem)]
            .iter()
            .any(|own| name_key(own) == name_key(name))
    };
    let is_path_from_here = || {
        from.is_some_and(|from| {
            from.root == row.root
                && is_same_file(&joined(folder(&from.relative), name), &row.relative)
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
        // The weakest fit: the file has moved, or its title has changed since it was named.
        (is_filed_as(&slug(name)) || name_key(stem(name)) == name_key(row_stem)).then_some(2)
    }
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

/// Resolves many links with one query, since a query for each would take seconds in a large store.
pub struct Resolver<'a> {
    keys: HashMap<&'a str, Vec<String>>,
    candidates: Vec<Row>,
    /// For each key, positions in `candidates`.
    named: HashMap<String, Vec<usize>>,
}

impl<'a> Resolver<'a> {
    /// `targets` are all the links that the resolver will be asked about, as they are written.
    pub fn new(snapshot: &Snapshot, targets: impl IntoIterator<Item = &'a String>) -> Result<Self> {
        let targets = Vec::from_iter(HashSet::from_iter(targets));
        let keys = HashMap::from_iter(map_all(&targets, |&target| {
            (target.as_str(), target_keys(target))
        }));
        let wanted = keys.values().flatten().map(|key| Facet::Name(key));
        let candidates = if keys.is_empty() {
            Vec::new()
        } else {
            snapshot.bare_rows(&snapshot.visible().having(wanted))?
        };
        let mut named: HashMap<String, Vec<usize>> = HashMap::default();
        for (position, keys) in map_all(&candidates, Row::keys).into_iter().enumerate() {
            keys.into_iter()
                .for_each(|key| named.entry(key).or_default().push(position));
        }
        Ok(Self {
            keys,
            candidates,
            named,
        })
    }

    /// The document that a link in `from` means.
    pub fn resolve(&self, target: &str, from: &Row) -> Option<i64> {
        let positions = self
            .keys
            .get(target)?
            .iter()
            .filter_map(|key| self.named.get(key))
            .flatten();
        let candidates = positions.map(|&position| &self.candidates[position]);
        choose(target, Some(from), &from.card.project, candidates).map(|row| row.doc)
    }

    /// The documents that `from` supersedes.
    pub fn superseded_by(&self, from: &Row) -> impl Iterator<Item = i64> {
        from.supersedes
            .iter()
            .filter_map(|old| self.resolve(old, from))
            .filter(|old| *old != from.doc)
    }
}

/// Maps `items`, on all cores if the list is long. For a short list, starting threads would cost a
/// hook more than the work.
fn map_all<T: Sync, R: Send>(items: &[T], change: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
    if items.len() < 256 {
        items.iter().map(change).collect()
    } else {
        items.par_iter().map(change).collect()
    }
}

/// The documents that link to `row`.
pub fn linking_to(snapshot: &Snapshot, row: &Row) -> Result<Vec<i64>> {
    let others = mentioning(snapshot, row, |key| Facet::Link(key))?;
    let resolver = Resolver::new(
        snapshot,
        others
            .iter()
            .flat_map(|other| may_mean(row, other, &other.links)),
    )?;
    let links_here = |other: &&Row| {
        other
            .links
            .iter()
            .any(|link| resolver.resolve(link, other) == Some(row.doc))
    };
    Ok(others
        .iter()
        .filter(links_here)
        .map(|other| other.doc)
        .collect())
}

/// The documents that supersede `row`.
pub fn superseding(snapshot: &Snapshot, row: &Row) -> Result<Vec<i64>> {
    let others = mentioning(snapshot, row, |key| Facet::Supersedes(key))?;
    let resolver = Resolver::new(
        snapshot,
        others
            .iter()
            .flat_map(|other| may_mean(row, other, &other.supersedes)),
    )?;
    let supersedes_it = |other: &&Row| resolver.superseded_by(other).any(|old| old == row.doc);
    Ok(others
        .iter()
        .filter(supersedes_it)
        .map(|other| other.doc)
        .collect())
}

/// The other documents that have a facet with one of the keys of `row`.
fn mentioning(snapshot: &Snapshot, row: &Row, facet: fn(&str) -> Facet) -> Result<Vec<Row>> {
    let mut others = snapshot.bare_rows(
        &snapshot
            .visible()
            .having(row.keys().iter().map(|key| facet(key))),
    )?;
    others.retain(|other| other.doc != row.doc);
    Ok(others)
}

/// The targets written in `from` that are a name of `row`.
fn may_mean<'a>(row: &Row, from: &Row, targets: &'a [String]) -> impl Iterator<Item = &'a String> {
    targets
        .iter()
        .filter(|target| preference(target, Some(from), &from.card.project, row).is_some())
}
