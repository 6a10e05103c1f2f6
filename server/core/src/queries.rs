//! Searching, listing and relating memories.

use memoria_format::limits;
use memoria_format::util::OrLog;
use memoria_index::db::FileProblems;
use memoria_index::relations::Links;
use memoria_index::{Freshness, lookup, relations};
use memoria_shared::note::{Card, Related};
use memoria_shared::search::{Filter, Found, Search};
use memoria_store::Result;
use memoria_store::sources::auto_memory::named_by;

use crate::Memory;
use crate::journal::Journal;

pub fn search(memory: &Memory, search: &Search) -> Result<Found> {
    limits::check(
        "error-query-too-long",
        search.text.len(),
        limits::QUERY_BYTES,
    )?;
    limits::check_hits(search.limit)?;
    memory.read(
        &memory.scope_naming(&search.filter.projects)?,
        Freshness::Current,
        |snapshot| memoria_index::search::search(snapshot, search),
    )
}

/// As [`search`], with past conversations after the memories.
pub fn search_with_conversations(memory: &Memory, request: &Search) -> Result<Found> {
    let mut found = search(memory, request)?;
    crate::conversations::add_hits(memory, request, &mut found);
    Ok(found)
}

/// The memories that pass a filter, newest first.
pub fn cards(memory: &Memory, filter: &Filter, limit: usize) -> Result<Vec<Card>> {
    memory.read(
        &memory.scope_naming(&filter.projects)?,
        Freshness::Current,
        |snapshot| {
            Ok(lookup::newest(snapshot, filter, limit)?
                .into_iter()
                .map(|row| row.card)
                .collect())
        },
    )
}

pub fn count(memory: &Memory, filter: &Filter) -> Result<usize> {
    memory.read(
        &memory.scope_naming(&filter.projects)?,
        Freshness::Current,
        |snapshot| snapshot.count(&snapshot.matching(filter)),
    )
}

/// The memories that are related to `reference`, strongest first.
pub fn related(memory: &Memory, reference: &str, limit: usize) -> Result<Vec<Related>> {
    limits::check_hits(limit)?;
    memory.read(
        &memory.scope_naming(&named_by(reference))?,
        Freshness::Current,
        |snapshot| relations::related(snapshot, &lookup::find(snapshot, reference, false)?, limit),
    )
}

/// The links from and to a memory.
pub fn links(memory: &Memory, reference: &str) -> Result<Links> {
    memory.read(
        &memory.scope_naming(&named_by(reference))?,
        Freshness::Current,
        |snapshot| relations::links_of(snapshot, lookup::find(snapshot, reference, false)?),
    )
}

/// The files that could not be read in full.
pub fn problems(memory: &Memory) -> Result<Vec<FileProblems>> {
    let scope = memory.scope()?;
    let mut files = memory.read(&scope, Freshness::Current, |snapshot| snapshot.problems())?;
    // The journal's tracker is not Markdown, so the index does not know it.
    let journal = Journal::new(memory, &scope).or_log("open the journal");
    if let Some((relative, problem)) = journal.and_then(|journal| journal.tracker_problem()) {
        files.push(FileProblems {
            id: scope.journal.root.id_of(&relative),
            path: scope.journal.root.path.join(relative),
            is_served: false,
            problems: vec![problem],
        });
    }
    Ok(files)
}

/// Whether some files are not indexed yet.
pub fn is_partial(memory: &Memory) -> Result<bool> {
    memory.read(&memory.scope()?, Freshness::Current, |snapshot| {
        Ok(snapshot.is_partial)
    })
}
