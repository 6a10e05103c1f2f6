//! Notes that say the same: exactly, so that a save makes no second file, or nearly, so that they
//! can be merged.

use foldhash::HashSet;
use memoria_format::analyser::{Languages, Role, is_stop_word, terms, tokens};
use memoria_format::document::{Document, Field};
use memoria_format::limits;
use memoria_format::link_keys::lookup_key;
use memoria_format::project_name::{GLOBAL, project_key};
use memoria_format::triggers::is_standing_rule;
use memoria_format::util::hash;
use memoria_index::db::{Facet, Snapshot};
use memoria_index::search::similar::saying_the_same;
use memoria_index::{Freshness, lookup};
use memoria_shared::fold::name_key;
use memoria_shared::note::Card;
use memoria_shared::search::Filter;
use memoria_store::root::Editing;
use memoria_store::{Result, sources};

use crate::Memory;

const MOST_NAMESAKES: usize = 100;
const MOST_SIMILAR: usize = 3;
/// The share of their words that two notes must have in common to be offered for a merge.
const MERGEABLE: f32 = 0.45;

/// The notes of these projects that a link to `title` could mean, newest first.
pub(crate) fn namesakes(snapshot: &Snapshot, title: &str, projects: &[&str]) -> Result<Vec<Card>> {
    let clause = snapshot
        .matching(&own_notes())
        .having([Facet::Name(&lookup_key(title))]);
    let cards = lookup::rows(snapshot, &clause, MOST_NAMESAKES)?
        .into_iter()
        .map(|row| row.card);
    Ok(cards
        .filter(|card| {
            projects
                .iter()
                .any(|project| project_key(project) == project_key(&card.project))
        })
        .collect())
}

/// Whether saving `new` would only repeat `old`. The same words about another task, such as
/// "Deployed, no issues", are another piece of history.
pub(crate) fn is_same_note(old: &Document, new: &Document) -> bool {
    let agree = |field| {
        old.items(field).is_empty()
            || new.items(field).is_empty()
            || old.items(field) == new.items(field)
    };
    (old.card.kind, name_key(&old.card.title), &old.text)
        == (new.card.kind, name_key(&new.card.title), &new.text)
        && [Field::Task, Field::Epic, Field::Url, Field::Cost]
            .into_iter()
            .all(agree)
        && project_key(&old.card.project) == project_key(&new.card.project)
        && !old.card.retired
        && !new.details.supersedes.contains(&old.card.id)
}

/// The notes of the project, or global ones, that a note with this title and text may repeat or
/// replace.
pub fn similar(
    memory: &Memory,
    title: &str,
    text: &str,
    project: &str,
    except_id: &str,
) -> Result<Vec<Card>> {
    limits::check("error-query-too-long", title.len(), limits::QUERY_BYTES)?;
    let card = Card {
        title: title.to_owned(),
        project: project.to_owned(),
        ..Card::default()
    };
    let note = Document {
        card,
        text: text.to_owned(),
        ..Document::default()
    };
    memory.read(&memory.scope()?, Freshness::Current, |snapshot| {
        similar_in(snapshot, &note, except_id)
    })
}

pub(crate) fn similar_in(
    snapshot: &Snapshot,
    note: &Document,
    except_id: &str,
) -> Result<Vec<Card>> {
    let (title, text, project) = (
        note.card.title.as_str(),
        &note.text,
        note.card.project.as_str(),
    );
    let mut similar = namesakes(snapshot, title, &[project, GLOBAL])?;
    similar.retain(|card| card.is_current() && name_key(&card.title) == name_key(title));
    let filter = Filter {
        projects: vec![project.to_owned(), GLOBAL.to_owned()],
        sources: sources::allowing(|policy| policy.is_recalled_unasked),
        current_only: true,
        ..Filter::default()
    };
    similar.extend(
        lookup::on_the_same_subject(snapshot, project, &note.details)?
            .into_iter()
            .map(|row| row.card),
    );
    similar.extend(
        saying_the_same(snapshot, title, text, &filter)?
            .into_iter()
            .map(|hit| hit.card),
    );
    let mut seen = HashSet::from_iter([except_id.to_owned()]);
    Ok(similar
        .into_iter()
        .filter(|card| seen.insert(card.id.clone()))
        .take(MOST_SIMILAR)
        .collect())
}

/// Whether two notes are alike enough to merge. A standing rule is in every briefing and a
/// triggered rule waits for its trigger, so those two kinds never merge.
pub fn are_mergeable(one: &Document, other: &Document) -> bool {
    let whole = |note: &Document| words(&format!("{}\n{}", note.card.title, note.text));
    is_standing_rule(&one.card, &one.details) == is_standing_rule(&other.card, &other.details)
        && likeness(&whole(one), &whole(other)) >= MERGEABLE
}

fn own_notes() -> Filter {
    Filter {
        sources: sources::allowing(|policy| policy.editing == Editing::Fields),
        ..Filter::default()
    }
}

/// The hashes of a text's stems.
pub type Words = HashSet<i64>;

pub fn words(text: &str) -> Words {
    let mut words = Words::default();
    tokens(text, |token| {
        if !(token.is_joined || is_stop_word(token.text)) {
            terms(token.text, Languages::NONE, |term, role| {
                words.extend(matches!(role, Role::Stem).then(|| hash(term.as_bytes())))
            });
        }
    });
    words
}

/// From 0 to 1: the share of their words that two texts have in common.
pub fn likeness(one: &Words, other: &Words) -> f32 {
    let shared = one.intersection(other).count();
    shared as f32 / (one.len() + other.len() - shared).max(1) as f32
}
