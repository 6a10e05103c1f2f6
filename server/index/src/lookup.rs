//! Reading rows together with what depends on other files, such as being superseded.

use memoria_format::limits;
use memoria_format::link_keys::target_keys;
use memoria_format::project_name::project_key;
use memoria_format::triggers::Attempt;
use memoria_format::util::hash;
use memoria_shared::fold::name_key;
use memoria_shared::note::Details;
use memoria_shared::search::{Archive, Filter};
use memoria_store::{Error, Result, drift};

use crate::db::{Clause, Facet, RecallKey, Row, Snapshot};
use crate::links::{choose, preference, superseded_among};

/// The rows that meet a clause, newest first.
pub fn rows(snapshot: &Snapshot, clause: &Clause, limit: usize) -> Result<Vec<Row>> {
    let mut rows = snapshot.stored_rows(clause, limit)?;
    let superseded = superseded_among(snapshot, rows.iter().filter(|row| row.card.superseded))?;
    for row in &mut rows {
        row.card.superseded = superseded.contains(&row.doc);
    }
    Ok(rows)
}

/// The rows that pass a filter, newest first.
pub fn newest(snapshot: &Snapshot, filter: &Filter, limit: usize) -> Result<Vec<Row>> {
    passing(snapshot, filter, &snapshot.matching(filter), limit)
}

/// The rows that may be offered unasked and have one of the keys, newest first.
pub fn by_recall_key<'a>(
    snapshot: &Snapshot,
    keys: impl IntoIterator<Item = RecallKey<'a>>,
    limit: usize,
) -> Result<Vec<Row>> {
    current(
        snapshot,
        keyed(snapshot, &offered_projects(snapshot), keys)?,
        limit,
    )
}

/// The rules that an attempt may set off, newest first.
pub fn rules_for(snapshot: &Snapshot, attempts: &[&Attempt]) -> Result<Vec<Row>> {
    let projects = offered_projects(snapshot);
    let commands = attempts
        .iter()
        .flat_map(|it| &it.command)
        .flat_map(|(line, _)| line.keys())
        .map(RecallKey::Command);
    let paths = attempts
        .iter()
        .flat_map(|it| &it.files)
        .flat_map(|(file, _)| file.keys())
        .map(RecallKey::Path);
    let mut docs = keyed(snapshot, &projects, commands.chain(paths))?;
    let texts: Vec<_> = attempts
        .iter()
        .take(1)
        .flat_map(|attempt| attempt.texts())
        .collect();
    for project in projects.into_iter().filter(|_| !texts.is_empty()) {
        docs.extend(
            snapshot.with_phrase(project, |phrase| texts.iter().any(|text| text.has(phrase)))?,
        );
    }
    current(snapshot, docs, usize::MAX)
}

fn offered_projects(snapshot: &Snapshot) -> Vec<i64> {
    let projects = snapshot.scope.auto_recall_filter().projects;
    projects
        .iter()
        .map(|name| hash(project_key(name).as_bytes()))
        .collect()
}

fn keyed<'a>(
    snapshot: &Snapshot,
    projects: &[i64],
    keys: impl IntoIterator<Item = RecallKey<'a>>,
) -> Result<Vec<i64>> {
    let facets = keys.into_iter().flat_map(|key| {
        projects
            .iter()
            .map(move |&project| Facet::RecallKey(project, key))
    });
    Ok(snapshot.facet_counts(facets)?.into_keys().collect())
}

fn current(snapshot: &Snapshot, docs: Vec<i64>, limit: usize) -> Result<Vec<Row>> {
    if docs.is_empty() {
        return Ok(Vec::new());
    }
    among(
        snapshot,
        &Filter {
            current_only: true,
            ..Filter::default()
        },
        docs.into_iter(),
        limit,
    )
}

/// Those of the documents that pass a filter, newest first. They must be known to be in its
/// projects: asking for that again would have SQLite read all of a project's rows.
pub(crate) fn among(
    snapshot: &Snapshot,
    filter: &Filter,
    docs: impl Iterator<Item = i64>,
    limit: usize,
) -> Result<Vec<Row>> {
    let filter = Filter {
        projects: Vec::new(),
        ..filter.clone()
    };
    passing(
        snapshot,
        &filter,
        &snapshot.matching(&filter).among(docs),
        limit,
    )
}

fn passing(
    snapshot: &Snapshot,
    filter: &Filter,
    clause: &Clause,
    limit: usize,
) -> Result<Vec<Row>> {
    let mut rows = rows(snapshot, clause, limit)?;
    rows.retain(|row| row.card.is_current() || !filter.current_only);
    Ok(rows)
}

/// Labels a row whose code has changed or gone, if its project's checkout is at hand.
pub fn label_drift(snapshot: &Snapshot, row: &mut Row) -> Result<()> {
    if let Some(checkout) = drift::checkout_of(snapshot.scope, &row.card) {
        row.card.drift = drift::detect(checkout, &snapshot.details(row.doc)?);
    }
    Ok(())
}

/// The document that an id, a path, a file stem, a `name` or a title means. With `only_if_sure`, a
/// name that fits several equally well is refused.
pub fn find(snapshot: &Snapshot, reference: &str, only_if_sure: bool) -> Result<Row> {
    limits::check("error-query-too-long", reference.len(), limits::QUERY_BYTES)?;

    let not_found = || Error::no_memory(reference);
    if let Some((root, relative)) = snapshot.scope.locate(reference)
        && let Some(row) = rows(snapshot, &snapshot.visible().at(root.key(), &relative), 1)?.pop()
    {
        return Ok(row);
    }
    let target = if reference.starts_with("[[") {
        memoria_format::document::markdown::link_target(reference)
    } else {
        reference.trim()
    };
    let project = snapshot
        .scope
        .project
        .as_ref()
        .map_or("", |project| project.name.as_str());
    let candidates = snapshot.stored_rows(
        &snapshot
            .visible()
            .having(target_keys(target).iter().map(|key| Facet::Name(key))),
        usize::MAX,
    )?;
    let chosen = choose(target, None, project, &candidates).ok_or_else(not_found)?;
    let rank = |row: &Row| preference(target, None, project, row);
    let rivals: Vec<String> = candidates
        .iter()
        .filter(|row| rank(row) == rank(chosen))
        .map(|row| row.card.id.clone())
        .take(5)
        .collect();
    if only_if_sure && (rivals.len() > 1 || rank(chosen).is_some_and(|(_, fit, ..)| fit == 2)) {
        return Err(Error::ambiguous(reference, &rivals));
    }
    rows(snapshot, &snapshot.visible().among([chosen.doc]), 1)?
        .pop()
        .ok_or_else(not_found)
}

/// Whether any of these projects has a memory, even an archived one.
pub fn has_memories(snapshot: &Snapshot, projects: &[String]) -> Result<bool> {
    let all = Filter {
        projects: projects.to_vec(),
        archive: Archive::With,
        ..Filter::default()
    };
    Ok(!snapshot
        .stored_rows(&snapshot.matching(&all), 1)?
        .is_empty())
}

/// The current memories of a project that share both a file and a synonym with a note, newest
/// first. They are about the same thing, and may disagree.
pub fn on_the_same_subject(
    snapshot: &Snapshot,
    project: &str,
    details: &Details,
) -> Result<Vec<Row>> {
    const MOST_READ: usize = 24;
    let synonyms: Vec<String> = details
        .synonyms
        .iter()
        .map(|synonym| name_key(synonym))
        .collect();
    if synonyms.is_empty() || details.files.is_empty() {
        return Ok(Vec::new());
    }
    let project = hash(project_key(project).as_bytes());
    let naming = keyed(
        snapshot,
        &[project],
        details.files.iter().map(|file| RecallKey::File(file)),
    )?;
    let mut same = Vec::new();
    for row in current(snapshot, naming, MOST_READ)? {
        if snapshot
            .details(row.doc)?
            .synonyms
            .iter()
            .any(|synonym| synonyms.contains(&name_key(synonym)))
        {
            same.push(row);
        }
    }
    Ok(same)
}
