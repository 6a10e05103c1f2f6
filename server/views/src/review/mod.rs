//! What needs a person's eye, and the fixes for it.

mod duplicates;
mod files;
mod fix;
mod merge;
mod missing_title;
mod team;

use duplicates::duplicates;
pub use fix::apply_fix;
use foldhash::HashSet;
use jiff::{SignedDuration, Timestamp};
use memoria_core::{Memory, queries};
use memoria_format::project_name::{GLOBAL, INBOX};
use memoria_format::util::{OrLog, hash};
use memoria_index::Freshness;
use memoria_index::db::Facet;
use memoria_shared::api::review::{Concern, Finding, Group};
use memoria_shared::kind::Kind;
use memoria_shared::messages::Language;
use memoria_shared::search::Search;
use memoria_store::root::Editing;
use memoria_store::{Result, drift, sources};
pub use merge::preview_merge;
use missing_title::missing_title;

use crate::catalog::Catalog;
use crate::compact_card::CompactCard;

/// The most unanswered searches to check. Each is run again, to see whether it has an answer by
/// now.
const MOST_SEARCHES: usize = 20;
const UNUSED_AFTER: SignedDuration = SignedDuration::from_hours(90 * 24);
const SEARCHES_FORGOTTEN_AFTER: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A finding that still borrows its notes, since most are only counted.
#[derive(Default)]
struct PendingFinding<'a> {
    note: Option<&'a CompactCard>,
    other: Option<&'a CompactCard>,
    detail: String,
}

impl<'a> PendingFinding<'a> {
    fn on(note: &'a CompactCard) -> Self {
        Self {
            note: Some(note),
            ..Self::default()
        }
    }

    fn key(&self, concern: Concern) -> String {
        let [id, other] = [self.note, self.other].map(|card| card.map_or("", CompactCard::id));
        finding_key(concern, [id, other, &self.detail])
    }
}

/// The key under which a finding is dismissed. It is a hash, so that the list of dismissals holds
/// nothing of a note.
fn finding_key(concern: Concern, cause: [&str; 3]) -> String {
    let cause = format!("{concern:?}\n{}", cause.join("\n"));
    format!("{:x}", hash(cause.as_bytes()))
}

fn is_live_note(card: &CompactCard) -> bool {
    sources::policy(card.source).editing == Editing::Fields && card.is_current()
}

/// The concerns that have findings, the most pressing first. `limit` says how many findings a
/// concern's group carries.
pub fn review(
    memory: &Memory,
    catalog: &Catalog,
    language: Language,
    limit: impl Fn(Concern) -> usize,
) -> Result<Vec<Group>> {
    let dismissed = memory
        .activity()
        .dismissed()
        .or_log("read the activity log")
        .unwrap_or_default();
    let inbox = catalog.spelling(INBOX);
    let unfiled = catalog
        .cards()
        .rev()
        .filter(|card| is_live_note(card) && card.project() == inbox);
    let dangling = catalog
        .dangling
        .iter()
        .rev()
        .filter(|(note, _)| is_live_note(&catalog.cards[*note]));
    let leads = [
        (Concern::Stale, stale(memory, catalog)?),
        (Concern::Duplicate, duplicates(memory, catalog, &dismissed)?),
        (
            Concern::Dangling,
            dangling
                .map(|(note, link)| PendingFinding {
                    detail: link.clone(),
                    ..PendingFinding::on(&catalog.cards[*note])
                })
                .collect(),
        ),
        (Concern::Inbox, unfiled.map(PendingFinding::on).collect()),
        (Concern::Unanswered, unanswered(memory, &dismissed)?),
        (Concern::Unused, unused(memory, catalog)?),
    ];
    let (clashes, unreadable) =
        files::clashes_and_unreadable(memory, catalog, &dismissed, language)?;
    let of_files = [
        (Concern::Clash, clashes),
        (Concern::Untrusted, team::untrusted(memory, &dismissed)?),
        (Concern::Unreadable, unreadable),
    ];
    let of_files = of_files.map(|(concern, findings)| Group {
        concern,
        total: findings.len(),
        findings: findings.into_iter().take(limit(concern)).collect(),
        destinations: Vec::new(),
    });
    let of_notes =
        leads.map(|(concern, leads)| group(concern, leads, limit(concern), &dismissed, catalog));
    let groups = of_files.into_iter().chain(of_notes);
    Ok(groups.filter(|group| group.total > 0).collect())
}

fn stale<'a>(memory: &Memory, catalog: &'a Catalog) -> Result<Vec<PendingFinding<'a>>> {
    memory.read(&memory.scope()?, Freshness::Background, |snapshot| {
        let scope = snapshot.scope;
        let bound = scope
            .config
            .projects
            .keys()
            .map(String::as_str)
            .chain(scope.project.iter().map(|current| current.name.as_str()));
        let at_hand: HashSet<&str> = bound.map(|project| catalog.spelling(project)).collect();
        let mut leads = Vec::new();
        for card in catalog
            .cards()
            .rev()
            .filter(|card| is_live_note(card) && at_hand.contains(card.project()))
        {
            let Some(checkout) = drift::checkout_of(scope, &card.to_card()) else {
                continue;
            };
            let Some(&(doc, _)) = snapshot
                .docs(&snapshot.visible().at(scope.notes().key(), card.id()))?
                .first()
            else {
                continue;
            };
            let details = snapshot.details(doc)?;
            let culprits = [
                drift::gone(checkout, &details),
                drift::changed(checkout, &details),
            ];
            let culprits = culprits.into_iter().find(|culprits| !culprits.is_empty());
            leads.extend(culprits.map(|culprits| PendingFinding {
                detail: culprits.join(", "),
                ..PendingFinding::on(card)
            }));
        }
        Ok(leads)
    })
}

fn unused<'a>(memory: &Memory, catalog: &'a Catalog) -> Result<Vec<PendingFinding<'a>>> {
    let old = (Timestamp::now() - UNUSED_AFTER).as_second();
    // A young activity log, as on a new machine, would make every note look unused.
    if !memory
        .activity()
        .reaches_back_to(old)
        .or_log("read the activity log")
        .unwrap_or_default()
    {
        return Ok(Vec::new());
    }
    let guards = memory.read(&memory.scope()?, Freshness::Background, |snapshot| {
        snapshot.stored_rows(&snapshot.visible().having([Facet::HasTrigger]), usize::MAX)
    })?;
    let guards: HashSet<_> = guards.iter().map(|row| row.card.id.as_str()).collect();
    let recalls = memory.activity().recalls();
    // A task's history is a record, and a guard that never had to fire is as needed as ever.
    let is_for_recall = |card: &CompactCard| {
        !(card.kind == Kind::History || card.pinned || guards.contains(card.id()))
    };
    let old_notes = catalog
        .cards()
        .filter(|card| card.timestamp < old && is_live_note(card));
    Ok(old_notes
        .filter(|card| is_for_recall(card) && recalls.of(card.id()) == 0)
        .map(PendingFinding::on)
        .collect())
}

fn unanswered(
    memory: &Memory,
    dismissed: &HashSet<String>,
) -> Result<Vec<PendingFinding<'static>>> {
    let searches = memory
        .activity()
        .unanswered(Timestamp::now() - SEARCHES_FORGOTTEN_AFTER)
        .or_log("read the activity log")
        .unwrap_or_default();
    let searches = searches.into_iter().map(|detail| PendingFinding {
        detail,
        ..PendingFinding::default()
    });
    let mut leads = Vec::new();
    for lead in searches
        .filter(|lead| !dismissed.contains(&lead.key(Concern::Unanswered)))
        .take(MOST_SEARCHES)
    {
        if queries::search(
            memory,
            &Search {
                text: lead.detail.clone(),
                limit: 1,
                ..Search::default()
            },
        )?
        .hits
        .is_empty()
        {
            leads.push(lead);
        }
    }
    Ok(leads)
}

fn group(
    concern: Concern,
    leads: Vec<PendingFinding>,
    limit: usize,
    dismissed: &HashSet<String>,
    catalog: &Catalog,
) -> Group {
    let mut open = leads
        .into_iter()
        .map(|lead| (lead.key(concern), lead))
        .filter(|(key, _)| !dismissed.contains(key));
    let finding = |(key, lead): (String, PendingFinding)| Finding {
        key,
        note: lead.note.map(CompactCard::to_card),
        other: lead.other.map(CompactCard::to_card),
        missing_title: match concern {
            Concern::Dangling => Some(missing_title(&lead.detail)),
            Concern::Unanswered => Some(lead.detail.clone()),
            _ => None,
        },
        detail: lead.detail,
        ..Finding::default()
    };
    let findings: Vec<_> = open.by_ref().take(limit).map(finding).collect();
    let destinations = if concern == Concern::Inbox && !findings.is_empty() {
        projects(catalog)
    } else {
        Vec::new()
    };
    Group {
        concern,
        total: findings.len() + open.count(),
        findings,
        destinations,
    }
}

/// Where a note from the inbox can go.
fn projects(catalog: &Catalog) -> Vec<String> {
    let known: HashSet<_> = catalog
        .cards()
        .map(|card| card.project())
        .chain([catalog.spelling(GLOBAL)])
        .collect();
    let inbox = catalog.spelling(INBOX);
    let mut projects: Vec<_> = known
        .into_iter()
        .filter(|name| !["", inbox].contains(name))
        .map(str::to_owned)
        .collect();
    projects.sort_unstable();
    projects
}
