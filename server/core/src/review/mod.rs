//! What needs a person's eye, and the fixes for it.

mod duplicates;
mod mend;

use foldhash::HashSet;
use jiff::{SignedDuration, Timestamp};
use memoria_shared::api::review::{Concern, Finding, Group};
use memoria_shared::catalogue::Language;
use memoria_shared::kind::{Kind, Source};
use memoria_shared::note::Card;
use memoria_shared::search::Search;

use crate::atlas::Atlas;
use crate::plumbing::hash;
use crate::project::{GLOBAL, INBOX};
use crate::{Memory, Result, anchors};

const MOST_SHOWN: usize = 100;
/// Each is searched for again, to see whether it has an answer by now.
const MOST_SEARCHES: usize = 20;
const UNUSED_AFTER: SignedDuration = SignedDuration::from_hours(90 * 24);
const SEARCHES_FORGOTTEN_AFTER: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A finding that still borrows its notes, since most are only counted.
#[derive(Default)]
struct Lead<'a> {
    note: Option<&'a Card>,
    other: Option<&'a Card>,
    detail: String,
    reason: Option<String>,
    path: Option<String>,
}

impl<'a> Lead<'a> {
    fn on(note: &'a Card) -> Self {
        Self { note: Some(note), ..Self::default() }
    }

    /// A hash, so that the list of dismissals holds nothing of a note.
    fn key(&self, concern: Concern) -> String {
        let ids = [self.note, self.other].map(|card| card.map_or("", |card| &card.id));
        format!("{:x}", hash(format!("{concern:?}\n{}\n{}\n{}", ids[0], ids[1], self.detail).as_bytes()))
    }
}

fn is_live_note(card: &Card) -> bool {
    card.source == Source::Notes && card.is_current()
}

impl Memory {
    /// The concerns that have findings, the most pressing first.
    pub fn review(&self, atlas: &Atlas, language: Language) -> Result<Vec<Group>> {
        let dismissed = self.activity().dismissed().unwrap_or_default();
        let inbox = atlas.spelling(INBOX);
        let unfiled = atlas.cards().rev().filter(|card| is_live_note(card) && card.project == inbox);
        let dangling = atlas.dangling.iter().rev().filter(|(note, _)| is_live_note(&atlas.cards[*note]));
        let leads = [
            (Concern::Stale, self.stale(atlas)?),
            (Concern::Unreadable, self.unreadable(atlas, language)?),
            (Concern::Duplicate, self.duplicates(atlas, &dismissed)?),
            (
                Concern::Dangling,
                dangling.map(|(note, link)| Lead { detail: link.clone(), ..Lead::on(&atlas.cards[*note]) }).collect(),
            ),
            (Concern::Inbox, unfiled.map(Lead::on).collect()),
            (Concern::Unanswered, self.unanswered(&dismissed)?),
            (Concern::Unused, self.unused(atlas)?),
        ];
        Ok(leads
            .into_iter()
            .map(|(concern, leads)| group(concern, leads, &dismissed, atlas))
            .filter(|group| group.total > 0)
            .collect())
    }

    fn stale<'a>(&self, atlas: &'a Atlas) -> Result<Vec<Lead<'a>>> {
        self.look(|snapshot| {
            let scope = snapshot.scope;
            let tied = scope
                .config
                .projects
                .keys()
                .map(String::as_str)
                .chain(scope.project.iter().map(|current| current.name.as_str()));
            let at_hand: HashSet<&str> = tied.map(|project| atlas.spelling(project)).collect();
            let mut leads = Vec::new();
            for card in atlas.cards().rev().filter(|card| is_live_note(card) && at_hand.contains(card.project.as_str()))
            {
                let Some(checkout) = scope.checkout_of(card) else { continue };
                let Some(&(doc, _)) = snapshot.docs(&snapshot.visible().at(scope.notes().key(), &card.id))?.first()
                else {
                    continue;
                };
                let details = snapshot.details(doc)?;
                let culprits = [anchors::gone(checkout, &details), anchors::changed(checkout, &details)];
                let culprits = culprits.into_iter().find(|culprits| !culprits.is_empty());
                leads.extend(culprits.map(|culprits| Lead { detail: culprits.join(", "), ..Lead::on(card) }));
            }
            Ok(leads)
        })
    }

    fn unused<'a>(&self, atlas: &'a Atlas) -> Result<Vec<Lead<'a>>> {
        let old = (Timestamp::now() - UNUSED_AFTER).as_second();
        // On a new machine, no note has been recalled yet.
        if !self.activity().reaches_back_to(old).unwrap_or_default() {
            return Ok(Vec::new());
        }
        let guards = self.look(|snapshot| snapshot.stored_rows(&snapshot.visible().with_triggers(), usize::MAX))?;
        let guards: HashSet<_> = guards.iter().map(|row| &row.card.id).collect();
        let recalls = self.activity().recalls();
        // A task's history is a record, and a guard that never had to fire is as needed as ever.
        let is_for_recall = |card: &Card| !(card.kind == Kind::History || card.pinned || guards.contains(&card.id));
        let old_notes = atlas.cards().filter(|card| card.timestamp < old && is_live_note(card));
        Ok(old_notes.filter(|card| is_for_recall(card) && recalls.of(&card.id) == 0).map(Lead::on).collect())
    }

    fn unreadable<'a>(&self, atlas: &'a Atlas, language: Language) -> Result<Vec<Lead<'a>>> {
        let leads = self.problems()?.into_iter().map(|file| Lead {
            note: atlas.card(&file.id),
            other: None,
            detail: file.id.clone(),
            path: Some(file.path.display().to_string()),
            reason: Some(file.problems.iter().map(|problem| problem.text(language)).collect::<Vec<_>>().join(" ")),
        });
        Ok(leads.collect())
    }

    fn unanswered(&self, dismissed: &HashSet<String>) -> Result<Vec<Lead<'static>>> {
        let searches = self.activity().unanswered(Timestamp::now() - SEARCHES_FORGOTTEN_AFTER).unwrap_or_default();
        let searches = searches.into_iter().map(|detail| Lead { detail, ..Lead::default() });
        let mut leads = Vec::new();
        for lead in searches.filter(|lead| !dismissed.contains(&lead.key(Concern::Unanswered))).take(MOST_SEARCHES) {
            if self.search(&Search { text: lead.detail.clone(), limit: 1, ..Search::default() })?.hits.is_empty() {
                leads.push(lead);
            }
        }
        Ok(leads)
    }
}

fn group(concern: Concern, leads: Vec<Lead>, dismissed: &HashSet<String>, atlas: &Atlas) -> Group {
    let mut open = leads.into_iter().map(|lead| (lead.key(concern), lead)).filter(|(key, _)| !dismissed.contains(key));
    let finding = |(key, Lead { note, other, detail, reason, path })| Finding {
        key,
        note: note.cloned(),
        other: other.cloned(),
        detail,
        reason,
        path,
    };
    let findings: Vec<_> = open.by_ref().take(MOST_SHOWN).map(finding).collect();
    let destinations = if concern == Concern::Inbox && !findings.is_empty() { projects(atlas) } else { Vec::new() };
    Group { concern, total: findings.len() + open.count(), findings, destinations }
}

/// Where a note from the inbox can go.
fn projects(atlas: &Atlas) -> Vec<String> {
    let known: HashSet<_> = atlas.cards().map(|card| card.project.as_str()).chain([atlas.spelling(GLOBAL)]).collect();
    let inbox = atlas.spelling(INBOX);
    let mut projects: Vec<_> =
        known.into_iter().filter(|name| !["", inbox].contains(name)).map(str::to_owned).collect();
    projects.sort_unstable();
    projects
}
