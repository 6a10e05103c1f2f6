//! What a person needs beside a memory's text: where its links lead, how its code stands, how it
//! has changed.

use std::collections::HashMap;

use memoria_core::{Memory, notes};
use memoria_format::document::markdown;
use memoria_format::redact::redact;
use memoria_index::db::Facet;
use memoria_index::links::{Resolver, superseding};
use memoria_index::{Freshness, lookup, relations};
use memoria_shared::api::browse::Listed;
use memoria_shared::api::notes::{Ties, Version};
use memoria_shared::note::{Card, Link, Note};
use memoria_shared::ticket::TicketKey;
use memoria_store::files::read_text_at;
use memoria_store::{Error, Result, drift};

use crate::difference;

/// Links past this many distinct ones are not looked up, and show as dangling.
const MOST_LINKS: usize = 1000;
const MOST_VERSIONS: usize = 50;
const MOST_SHARING: usize = 24;

/// The id that each link in `text` reaches, by its written target. `from` is the memory that holds
/// the text.
pub fn link_targets(
    memory: &Memory,
    from: Option<&str>,
    text: &str,
) -> Result<HashMap<String, String>> {
    memory.read(&memory.scope()?, Freshness::Current, |snapshot| {
        let from = from.and_then(|id| lookup::find(snapshot, id, false).ok());
        let mut targets = markdown::links(text);
        // The index also knows the links in the header, and those in another tool's notation.
        targets.extend(from.iter().flat_map(|from| from.links.iter().cloned()));
        targets.sort_unstable();
        targets.dedup();
        let (resolver, mut reached) = (
            Resolver::new(snapshot, targets.iter().take(MOST_LINKS))?,
            HashMap::new(),
        );
        for target in targets.iter().take(MOST_LINKS) {
            let row = match &from {
                Some(from) => snapshot
                    .stored_rows(&snapshot.visible().among(resolver.resolve(target, from)), 1)?
                    .pop(),
                None => lookup::find(snapshot, target, false).ok(),
            };
            reached.extend(row.map(|row| (target.clone(), row.card.id)));
        }
        Ok(reached)
    })
}

/// The memories that `note` has to do with, among them up to `limit` related ones.
pub fn ties(memory: &Memory, note: &Note, limit: usize) -> Result<Ties> {
    memory.read(&memory.scope()?, Freshness::Current, |snapshot| {
        let row = lookup::find(snapshot, &note.card.id, false)?;
        let cards = |docs: Vec<i64>| -> Result<Vec<Card>> {
            let rows = lookup::rows(snapshot, &snapshot.visible().among(docs), MOST_LINKS)?;
            Ok(rows.into_iter().map(|row| row.card).collect())
        };
        let (links, supersedes) = (&note.details.links, &note.details.supersedes);
        let resolver = Resolver::new(snapshot, links.iter().chain(supersedes))?;
        let resolved = |names: &[String], resolve: &dyn Fn(&str) -> Option<i64>| {
            let link = |name: &String| {
                let target = cards(Vec::from_iter(resolve(name)))?.pop();
                Ok(Link {
                    written: name.clone(),
                    target,
                })
            };
            names
                .iter()
                .take(MOST_LINKS)
                .map(link)
                .collect::<Result<Vec<_>>>()
        };
        let links = resolved(links, &|name| resolver.resolve(name, &row))?;
        let predecessors = resolved(supersedes, &|name| {
            Some(resolver.predecessor(name, &row)?.doc)
        })?;
        let successors = cards(superseding(snapshot, &row)?)?;

        let targets = links
            .iter()
            .chain(&predecessors)
            .flat_map(|link| &link.target);
        let named = Vec::from_iter(targets.chain(&successors).map(|card| &card.id));
        let mut related =
            relations::related(snapshot, &row, limit.saturating_add(named.len() + 1))?;
        related.retain(|other| !named.contains(&&other.card.id));
        Ok(Ties {
            links,
            predecessors,
            successors,
            related: Listed::first(limit, related),
        })
    })
}

/// The ids of the newest memories that name one of the files that memory `id` names. The list is
/// empty if `id` does not exist.
pub fn sharing_files(memory: &Memory, id: &str) -> Result<Vec<String>> {
    memory.read(&memory.scope()?, Freshness::Background, |snapshot| {
        let Ok(row) = lookup::find(snapshot, id, false) else {
            return Ok(Vec::new());
        };
        let files = snapshot.details(row.doc)?.files;
        let sharing = snapshot.stored_rows(
            &snapshot
                .visible()
                .having(files.iter().map(|file| Facet::File(file))),
            MOST_SHARING,
        )?;
        Ok(sharing.into_iter().map(|row| row.card.id).collect())
    })
}

/// The epic that the memory's own header names.
pub fn own_epic(memory: &Memory, id: &str) -> Result<Option<TicketKey>> {
    Ok(memory
        .scope()?
        .open(id)?
        .and_then(|opened| opened.document.redacted().card.epic))
}

/// The note's files that are gone, and its quoted code that has changed.
pub fn drifted(memory: &Memory, note: &Note) -> Result<(Vec<String>, Vec<String>)> {
    let culprits = |checkout| {
        (
            drift::gone(checkout, &note.details),
            drift::changed(checkout, &note.details),
        )
    };
    Ok(drift::checkout_of(&memory.scope()?, &note.card)
        .map(culprits)
        .unwrap_or_default())
}

/// Earlier versions, newest first, each compared with the one that replaced it. Secrets are masked.
pub fn differences(memory: &Memory, id: &str) -> Result<Vec<Version>> {
    let scope = memory.scope()?;
    let present = scope.open(id)?.ok_or_else(|| Error::no_memory(id))?;
    let (mut newer, mut versions) = (redact(present.file.text()).into_owned(), Vec::new());
    for version in notes::versions(memory, present.root, &present.relative)?
        .into_iter()
        .take(MOST_VERSIONS)
    {
        let older = redact(read_text_at(&version.path)?.unwrap_or_default().text()).into_owned();
        if older != newer {
            versions.push(Version {
                number: version.number,
                timestamp: version.time.as_second(),
                difference: difference::by_line(&older, &newer),
            });
        }
        newer = older;
    }
    Ok(versions)
}
