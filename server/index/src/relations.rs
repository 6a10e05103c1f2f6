//! What a memory is related to, and why.

use memoria_shared::note::{Card, Link, Related, Relation};
use memoria_shared::search::Filter;
use memoria_store::Result;

use crate::db::{Clause, Facet, Row, Snapshot};
use crate::links::Resolver;
use crate::{links, lookup};

/// The score for a shared file or tag. It exceeds any time in seconds, so that one more shared file
/// or tag outweighs any age.
const PER_SHARED_FACET: f64 = 1e12;

pub struct Links {
    pub card: Card,
    pub outgoing: Vec<Link>,
    pub incoming: Vec<Card>,
}

/// The links from and to a row.
pub fn links_of(snapshot: &Snapshot, row: Row) -> Result<Links> {
    let cards = |docs: Vec<i64>| -> Result<Vec<Card>> {
        Ok(
            lookup::rows(snapshot, &snapshot.visible().among(docs), usize::MAX)?
                .into_iter()
                .map(|row| row.card)
                .collect(),
        )
    };
    let resolver = Resolver::new(snapshot, &row.links)?;
    let link = |written: &String| {
        let target = cards(Vec::from_iter(resolver.resolve(written, &row)))?.pop();
        Ok(Link {
            written: written.clone(),
            target,
        })
    };
    let mut outgoing: Vec<Link> = row.links.iter().map(link).collect::<Result<_>>()?;
    let mut reached = foldhash::HashSet::default();
    outgoing.retain(|link| {
        link.target
            .as_ref()
            .is_none_or(|target| reached.insert(target.id.clone()))
    });
    Ok(Links {
        outgoing,
        incoming: cards(links::linking_to(snapshot, &row)?)?,
        card: row.card,
    })
}

/// The memories related to `row`, strongest relation first. Within a relation, memories that share
/// more files and tags come first.
pub fn related(snapshot: &Snapshot, row: &Row, limit: usize) -> Result<Vec<Related>> {
    let details = snapshot.details(row.doc)?;
    let files = || details.files.iter().map(|file| Facet::File(file));
    let shared =
        snapshot.facet_counts(files().chain(details.tags.iter().map(|tag| Facet::Tag(tag))))?;
    let mut linked = links::linking_to(snapshot, row)?;
    linked.extend(links::superseding(snapshot, row)?);
    let resolver = Resolver::new(snapshot, row.links.iter().chain(&row.supersedes))?;
    linked.extend(
        row.links
            .iter()
            .filter_map(|link| resolver.resolve(link, row)),
    );
    linked.extend(resolver.superseded_by(row));
    let matching = |filter: Filter| snapshot.matching(&filter);
    let project = Some(row.card.project.clone()).filter(|project| !project.is_empty());
    let levels: [(Relation, Option<Clause>); 5] = [
        (Relation::Link, Some(snapshot.visible().among(linked))),
        (
            Relation::Task,
            row.card.task.as_ref().map(|task| {
                matching(Filter {
                    task: Some(task.qualified(&row.card.project).to_string()),
                    ..Filter::default()
                })
            }),
        ),
        (
            Relation::Epic,
            row.card.epic.as_ref().map(|epic| {
                matching(Filter {
                    epic: Some(epic.qualified(&row.card.project).to_string()),
                    ..Filter::default()
                })
            }),
        ),
        (
            Relation::Project,
            project.map(|project| {
                matching(Filter {
                    projects: vec![project],
                    ..Filter::default()
                })
            }),
        ),
        (
            Relation::File,
            Some(matching(Filter::default()).having(files())),
        ),
    ];

    let (mut taken, mut related) = (vec![row.doc], Vec::new());
    for (relation, clause) in levels {
        let Some(clause) = clause.filter(|_| related.len() < limit) else {
            continue;
        };
        let score = |doc, time| {
            f64::from(shared.get(&doc).copied().unwrap_or(0)) * PER_SHARED_FACET + time as f64
        };
        let scored = snapshot
            .docs(&clause)?
            .into_iter()
            .filter(|(doc, _)| !taken.contains(doc))
            .map(|(doc, time)| (doc, score(doc, time)));
        for doc in snapshot.best(
            scored.collect(),
            |doc| doc,
            &snapshot.visible(),
            limit - related.len(),
        )? {
            let Some(other) = lookup::rows(snapshot, &snapshot.visible().among([doc]), 1)?.pop()
            else {
                continue;
            };
            let theirs = snapshot.details(doc)?;
            let shared_files = in_both(&details.files, theirs.files, |file| Facet::File(file));
            let shared_tags = in_both(&details.tags, theirs.tags, |tag| Facet::Tag(tag));
            related.push(Related {
                card: other.card,
                relation,
                shared_files,
                shared_tags,
            });
            taken.push(doc);
        }
    }
    Ok(related)
}

fn in_both(ours: &[String], mut theirs: Vec<String>, facet: fn(&str) -> Facet) -> Vec<String> {
    let keys: foldhash::HashSet<i64> = ours.iter().map(|value| facet(value).key()).collect();
    theirs.retain(|value| keys.contains(&facet(value).key()));
    theirs
}
