//! What a memory is related to, and why.

use memoria_shared::note::{Card, Link, Related, Relation};
use memoria_shared::search::Filter;

use crate::auto_memory::named_by;
use crate::index::{Clause, Facet, Row, Snapshot};
use crate::{Memory, Result, limits};

/// More than any time in seconds, so that one more shared file or tag outweighs any age.
const PER_SHARED_FACET: f64 = 1e12;

pub struct Links {
    pub card: Card,
    pub outgoing: Vec<Link>,
    pub incoming: Vec<Card>,
}

impl Memory {
    /// Strongest relation first; within one, more shared files and tags come first.
    pub fn related(&self, reference: &str, limit: usize) -> Result<Vec<Related>> {
        limits::check_hits(limit)?;
        self.read(&named_by(reference), |snapshot| related(snapshot, &snapshot.find(reference, false)?, limit))
    }

    pub fn links(&self, reference: &str) -> Result<Links> {
        self.read(&named_by(reference), |snapshot| {
            let row = snapshot.find(reference, false)?;
            let cards = |docs: Vec<i64>| -> Result<Vec<Card>> {
                Ok(snapshot
                    .rows(&snapshot.visible().among(docs), usize::MAX)?
                    .into_iter()
                    .map(|row| row.card)
                    .collect())
            };
            let link = |written: &String| {
                Ok(Link {
                    written: written.clone(),
                    target: cards(Vec::from_iter(snapshot.resolve(written, &row)?))?.pop(),
                })
            };
            let mut outgoing: Vec<Link> = row.links.iter().map(link).collect::<Result<_>>()?;
            let mut reached = foldhash::HashSet::default();
            outgoing.retain(|link| link.target.as_ref().is_none_or(|target| reached.insert(target.id.clone())));
            Ok(Links { outgoing, incoming: cards(snapshot.linking_to(&row)?)?, card: row.card })
        })
    }
}

fn related(snapshot: &Snapshot, row: &Row, limit: usize) -> Result<Vec<Related>> {
    let details = snapshot.details(row.doc)?;
    let files = || details.files.iter().map(|file| Facet::File(file));
    let shared = snapshot.facet_counts(files().chain(details.tags.iter().map(|tag| Facet::Tag(tag))))?;
    let mut linked = snapshot.linking_to(row)?;
    linked.extend(snapshot.superseding(row)?);
    for target in row.links.iter().chain(&row.supersedes) {
        linked.extend(snapshot.resolve(target, row)?);
    }
    let matching = |filter: Filter| snapshot.matching(&filter);
    let project = Some(row.card.project.clone()).filter(|project| !project.is_empty());
    let levels: [(Relation, Option<Clause>); 5] = [
        (Relation::Link, Some(snapshot.visible().among(linked))),
        (
            Relation::Task,
            row.card.task.as_ref().map(|task| matching(Filter { task: Some(task.to_string()), ..Filter::default() })),
        ),
        (
            Relation::Epic,
            row.card.epic.as_ref().map(|epic| matching(Filter { epic: Some(epic.to_string()), ..Filter::default() })),
        ),
        (Relation::Project, project.map(|project| matching(Filter { projects: vec![project], ..Filter::default() }))),
        (Relation::File, Some(matching(Filter::default()).having(files()))),
    ];

    let (mut taken, mut related) = (vec![row.doc], Vec::new());
    for (relation, clause) in levels {
        let Some(clause) = clause.filter(|_| related.len() < limit) else { continue };
        let score = |doc, time| f64::from(shared.get(&doc).copied().unwrap_or(0)) * PER_SHARED_FACET + time as f64;
        let scored = snapshot
            .docs(&clause)?
            .into_iter()
            .filter(|(doc, _)| !taken.contains(doc))
            .map(|(doc, time)| (doc, score(doc, time)));
        for doc in snapshot.best(scored.collect(), |doc| doc, &snapshot.visible(), limit - related.len())? {
            let Some(other) = snapshot.rows(&snapshot.visible().among([doc]), 1)?.pop() else { continue };
            let theirs = snapshot.details(doc)?;
            let shared_files = in_both(&details.files, theirs.files, |file| Facet::File(file));
            let shared_tags = in_both(&details.tags, theirs.tags, |tag| Facet::Tag(tag));
            related.push(Related { card: other.card, relation, shared_files, shared_tags });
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
