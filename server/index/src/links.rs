//! The one link resolver: from what someone wrote to the document that they meant.

use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use memoria_format::file_names::slug;
use memoria_format::link_keys::{former_ids, is_path, readings, stem, target_keys, undated};
use memoria_format::project_name::project_key;
use memoria_format::util::locked;
use memoria_shared::fold::name_key;
use memoria_store::root::Policy;
use memoria_store::{Result, sources};
use rayon::prelude::*;

use crate::db::{Facet, Row, Snapshot};

/// The fit of a name that is a document's path.
const PATH: u8 = 0;
/// The weakest fit: the file has moved, or its title has changed since it was named.
const LOOSE: u8 = 2;
/// The greatest distance between two documents that are, or once were, in one project.
const SAME_PROJECT: u8 = 2;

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
        .min_by_key(|&((is_itself, fit, left_out, distance), row)| {
            // Within a project, a file's own name outranks a title, however near.
            let is_other_name =
                !readings(target).any(|name| name_key(stem(name)) == name_key(stem(&row.relative)));
            (
                (is_itself, fit, left_out),
                (distance.max(1), is_other_name, distance),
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
        Some(from) if from.root == row.root && once_shared_a_folder(from, row) => SAME_PROJECT,
        Some(from) if from.root == row.root => 3,
        _ => 4,
    };
    // The path of a deleted note must not come to mean a namesake in another project.
    let is_stranger =
        fit == LOOSE && distance > 1 && from.is_some() && target.contains('/') && is_path(target);
    (!is_stranger).then(|| {
        (
            from.is_some_and(|from| from.doc == row.doc),
            fit,
            left_out,
            distance,
        )
    })
}

/// A document's path, and the paths that it had before it moved.
fn paths(row: &Row) -> impl Iterator<Item = &str> {
    [row.relative.as_str()]
        .into_iter()
        .chain(former_ids(&row.names))
}

fn once_shared_a_folder(one: &Row, other: &Row) -> bool {
    paths(one).any(|path| paths(other).any(|own| folder(own) == folder(path)))
}

fn fit(name: &str, from: Option<&Row>, row: &Row) -> Option<u8> {
    let (key, row_stem) = (name_key(name), stem(&row.relative));
    let is_named = |own: &str| own == name || name_key(own) == key;
    let is_filed_as = |name: &str| {
        paths(row)
            .flat_map(|path| [stem(path), undated(stem(path))])
            .any(|own| name_key(own) == name_key(name))
    };
    let is_at = |path: &str| paths(row).any(|own| is_same_file(path, own));
    let is_path_from_here = || {
        from.is_some_and(|from| {
            from.root == row.root && paths(from).any(|here| is_at(&joined(folder(here), name)))
        })
    };
    if name.contains('/') && (is_same_file(name, &row.card.id) || is_at(name))
        || name.contains(['/', '.']) && is_path_from_here()
    {
        Some(PATH)
    } else if is_named(&row.card.title)
        || row.names.iter().any(|own| is_named(own))
        || !name.contains('/') && is_filed_as(stem(name))
    {
        Some(1)
    } else if name.contains('/') && !is_path(name) && from.is_some_and(is_foreign) {
        // Other tools shorten a path from its start. Logseq's `a/b` is not the page `b`.
        let tails = row.relative.match_indices('/');
        let mut tails = tails.map(|(at, _)| &row.relative[at + 1..]);
        (tails.any(|tail| is_same_file(name, tail))
            || is_at(name.trim_start_matches('/'))
            || is_filed_as(&slug(name)))
        .then_some(LOOSE)
    } else {
        (is_filed_as(&slug(name)) || name_key(stem(name)) == name_key(row_stem)).then_some(LOOSE)
    }
}

fn is_foreign(row: &Row) -> bool {
    sources::policy(row.card.source).dialect.is_foreign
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
    by_id: HashMap<String, usize>,
    policies: HashMap<i64, &'static Policy>,
    /// What a name in `substitui` may mean, for each place that it is written in. A long series
    /// of namesakes is then ranked once, and not once for each of them.
    predecessors: Mutex<HashMap<Naming, Arc<[usize]>>>,
}

/// A name, with the root, the project and the folders of the document that it is written in.
type Naming = (String, i64, String, Vec<String>);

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
        let roots = snapshot.scope.roots.iter();
        Ok(Self {
            keys,
            by_id: candidates
                .iter()
                .map(|row| row.card.id.clone())
                .zip(0..)
                .collect(),
            candidates,
            named,
            policies: roots.map(|root| (root.key(), root.policy)).collect(),
            predecessors: Mutex::default(),
        })
    }

    /// The document that a link in `from` means.
    pub fn resolve(&self, target: &str, from: &Row) -> Option<i64> {
        let named = || {
            let candidates = self
                .positions(target)
                .map(|position| &self.candidates[position]);
            choose(target, Some(from), &from.card.project, candidates)
        };
        self.with_id(target).or_else(named).map(|row| row.doc)
    }

    /// The documents that `from` supersedes.
    pub fn superseded_by(&self, from: &Row) -> impl Iterator<Item = i64> {
        from.supersedes
            .iter()
            .filter_map(|old| self.predecessor(old, from))
            .map(|old| old.doc)
    }

    /// The document that an entry of `substitui` in `from` means. A path may lead anywhere, but a
    /// name stays within the project, and among namesakes it means the one before `from`.
    pub fn predecessor(&self, target: &str, from: &Row) -> Option<&Row> {
        let named = || {
            let is_namesake = preference(target, None, "", from).is_some();
            let ranked = self.ranked_predecessors(target, from);
            ranked
                .iter()
                .map(|&position| &self.candidates[position])
                .find(|row| {
                    row.doc != from.doc
                        && !(is_namesake && row.card.timestamp > from.card.timestamp)
                })
        };
        self.with_id(target)
            .or_else(named)
            .filter(|old| old.doc != from.doc && self.may_supersede(from, old))
    }

    /// A personal note may supersede anything. Other files can be written by anyone, so they
    /// supersede only files of their own root.
    fn may_supersede(&self, from: &Row, old: &Row) -> bool {
        self.policies
            .get(&from.root)
            .is_some_and(|policy| policy.has_project_folders || from.root == old.root)
    }

    fn ranked_predecessors(&self, target: &str, from: &Row) -> Arc<[usize]> {
        let folders = paths(from).map(|path| folder(path).to_owned()).collect();
        let naming = (
            target.to_owned(),
            from.root,
            from.card.project.clone(),
            folders,
        );
        let rank = |position: usize| {
            let row = &self.candidates[position];
            let (_, fit, left_out, distance) =
                preference(target, Some(from), &from.card.project, row)?;
            let order = (
                fit,
                left_out,
                distance,
                row.card.retired,
                -row.card.timestamp,
                &row.card.id,
            );
            (fit == PATH || distance <= SAME_PROJECT).then_some((order, position))
        };
        let ranked = || {
            let mut ranked = Vec::from_iter(self.positions(target).filter_map(rank));
            ranked.sort_unstable();
            ranked.into_iter().map(|(_, position)| position).collect()
        };
        Arc::clone(
            locked(&self.predecessors)
                .entry(naming)
                .or_insert_with(ranked),
        )
    }

    /// An id with no folder in it is a file's name, which a nearer file may have too.
    fn with_id(&self, target: &str) -> Option<&Row> {
        let position = self
            .by_id
            .get(target)
            .filter(|_| target.contains(['/', ':']))?;
        Some(&self.candidates[*position])
    }

    fn positions(&self, target: &str) -> impl Iterator<Item = usize> {
        let keys = self.keys.get(target).into_iter().flatten();
        keys.filter_map(|key| self.named.get(key))
            .flatten()
            .copied()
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

/// The documents that are superseded, of `rows` and their namesakes. This takes two queries,
/// however many rows there are.
pub fn superseded_among<'r>(
    snapshot: &Snapshot,
    rows: impl IntoIterator<Item = &'r Row>,
) -> Result<HashSet<i64>> {
    let keys: HashSet<String> = rows.into_iter().flat_map(Row::keys).collect();
    if keys.is_empty() {
        return Ok(HashSet::default());
    }
    let facets = keys.iter().map(|key| Facet::Supersedes(key));
    let successors = snapshot.bare_rows(&snapshot.visible().having(facets))?;
    let resolver = Resolver::new(snapshot, successors.iter().flat_map(|row| &row.supersedes))?;
    Ok(successors
        .iter()
        .flat_map(|row| resolver.superseded_by(row))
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
