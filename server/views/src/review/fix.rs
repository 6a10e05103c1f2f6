//! The one-click fixes. Each is an ordinary edit, so the history keeps what it replaces.

use memoria_core::{Memory, notes};
use memoria_format::document::markdown::{link_target, unlinked};
use memoria_shared::api::review::{ApplyFix, Finding, Fix};
use memoria_shared::note::{Changes, Note};
use memoria_store::Result;

/// Applies the fix to every finding that it can, and then reports the first failure.
pub fn apply_fix(memory: &Memory, ApplyFix { findings, fix }: &ApplyFix) -> Result<()> {
    findings
        .iter()
        .map(|finding| fix_one(memory, finding, fix))
        .fold(Ok(()), Result::and)
}

fn fix_one(memory: &Memory, finding: &Finding, fix: &Fix) -> Result<()> {
    let [id, other] =
        [&finding.note, &finding.other].map(|card| card.as_ref().map_or("", |card| &card.id));
    let changes = match fix {
        Fix::Dismiss => return memory.activity().dismiss(&finding.key),
        Fix::Confirm => Changes::default(),
        Fix::Retire => Changes {
            retired: Some(true),
            ..Changes::default()
        },
        Fix::Move(project) => Changes {
            project: Some(project.clone()),
            ..Changes::default()
        },
        Fix::Merge => merge(notes::read(memory, id)?, notes::read(memory, other)?),
        Fix::Unlink => unlink(notes::read(memory, id)?, &finding.detail),
    };
    notes::update(memory, id, &changes).map(drop)
}

/// The changes by which the newer note takes over all that made the older note be found or fire.
fn merge(newer: Note, older: Note) -> Changes {
    let union = |mut ours: Vec<String>, theirs: Vec<String>| {
        let known = ours.len();
        let new: Vec<_> = theirs
            .into_iter()
            .filter(|item| !ours.contains(item))
            .collect();
        ours.extend(new);
        (ours.len() > known).then_some(ours)
    };
    let (ours, theirs) = (newer.details, older.details);
    // An epic given to a note is given to its whole task.
    let takes_epic = newer.card.epic.is_none()
        && (newer.card.task.is_none() || newer.card.task == older.card.task);
    Changes {
        task: older
            .card
            .task
            .filter(|_| newer.card.task.is_none())
            .map(|task| task.to_string()),
        epic: older
            .card
            .epic
            .filter(|_| takes_epic)
            .map(|epic| epic.to_string()),
        url: theirs.url.filter(|_| ours.url.is_none()),
        append: (!newer.text.contains(older.text.trim())).then_some(older.text),
        tags: union(ours.tags, theirs.tags),
        files: union(ours.files, theirs.files),
        links: union(ours.links, theirs.links),
        synonyms: union(ours.synonyms, theirs.synonyms),
        commands: union(ours.commands, theirs.commands),
        paths: union(ours.paths, theirs.paths),
        patterns: union(ours.patterns, theirs.patterns),
        supersedes: union(ours.supersedes, vec![older.card.id]),
        pinned: older.card.pinned.then_some(true),
        confirm: theirs.confirm.then_some(true),
        revision: Some(newer.revision),
        ..Changes::default()
    }
}

fn unlink(note: Note, target: &str) -> Changes {
    let (text, mut links) = (unlinked(&note.text, target), note.details.links.clone());
    links.retain(|link| link_target(link) != target);
    Changes {
        text: (text != note.text).then_some(text),
        links: (links != note.details.links).then_some(links),
        revision: Some(note.revision),
        ..Changes::default()
    }
}
