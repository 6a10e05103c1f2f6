//! Saving the form. What has changed in the file meanwhile is merged in first.

use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::Failure;
use memoria_shared::api::editor::{Edited, Merge, Save};
use memoria_shared::draft::Topic;
use memoria_shared::messages::Message;
use memoria_shared::note::{Note, Outcome, Saved};

use super::clash::{Choice, Clash};
use super::form::focus;
use super::{Draft, Field, Form, close, read};
use crate::drafts;
use crate::http::call;
use crate::server::change;
use crate::state::app;
use crate::ui::toast;
use crate::words::{say, text};

/// How many times a save is tried while the file keeps changing between the merge and the write.
pub const TRIES: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Saving {
    #[default]
    No,
    Yes,
    /// Another save was asked for while this one was under way.
    AndAgain,
}

/// Marks a save as begun. Returns false if one is under way, which will then be repeated.
pub fn begin(saving: RwSignal<Saving>) -> bool {
    let is_idle = saving.get_untracked() == Saving::No;
    saving.set(if is_idle {
        Saving::Yes
    } else {
        Saving::AndAgain
    });
    is_idle
}

/// Marks a save as ended. Returns whether another was asked for meanwhile.
pub fn end(saving: RwSignal<Saving>) -> bool {
    saving.try_update(std::mem::take) == Some(Saving::AndAgain)
}

/// A draft merged with a newer version of its memory, with any clash settled each way.
#[derive(Clone)]
pub struct Unsettled {
    pub clashes: Vec<Clash>,
    mine: Draft,
    theirs: Draft,
}

enum Written {
    Saved {
        saved: Saved,
        is_merged: bool,
    },
    /// The file has the draft's values already.
    Needless,
    Clashing(Box<Unsettled>),
}

pub fn save(form: Form) {
    let draft = form.draft.get_untracked();
    let sent = if untrack(|| form.saves_as_new()) {
        draft.as_new()
    } else {
        draft.clone()
    };
    if let Some((field, reason)) = sent
        .fault()
        .filter(|_| sent.id.is_none() || sent.is_touched())
    {
        form.error.set(Some(say(
            Message::new(reason).with("field", text(field.label()))
        )));
        form.at_fault.set(Some(field));
        return focus(field);
    }
    if !begin(form.saving) {
        return;
    }
    form.clear_error();
    form.news.set(None);
    spawn_local(async move {
        let written = write(&sent).await;
        let is_repeated = end(form.saving);
        // The form may have been closed, and another opened, while the save was under way.
        let open = form.draft.try_get_untracked();
        let is_open = open.is_some();
        let latest = open
            .or_else(|| Draft::kept(&draft.topic()))
            .unwrap_or_else(|| draft.clone());
        let has_more = Field::ALL
            .into_iter()
            .any(|field| latest.get(field) != draft.get(field));
        match written {
            Ok(Written::Saved { saved, is_merged }) => {
                // When a save moves the note, the server moves its draft to the new id.
                let moved = sent
                    .id
                    .as_ref()
                    .filter(|id| **id != saved.id)
                    .map(|_| Topic::Note(saved.id.clone()));
                [draft.topic(), latest.topic()]
                    .into_iter()
                    .chain(moved)
                    .for_each(drafts::discard);
                let rest = has_more.then(|| latest.since(&sent, &saved.id));
                match rest {
                    Some(rest) if is_open => carry_on(form, rest, is_repeated),
                    Some(rest) => rest.keep(),
                    None if is_open => close(),
                    None => {}
                }
                if is_open {
                    app().open(&saved.id);
                }
                report(&saved, is_merged);
            }
            Ok(_) if has_more && is_open => save(form),
            Ok(Written::Needless) if has_more => {}
            Ok(Written::Needless) => {
                draft.discard();
                if is_open {
                    close();
                }
                toast::success(text("saved-nothing"));
            }
            Ok(Written::Clashing(unsettled)) if is_open => form.unsettled.set(Some(*unsettled)),
            Ok(Written::Clashing(_)) => toast::fail(text("conflict-unseen")),
            Err(failure) if is_open => form.error.set(Some(failure.message)),
            Err(failure) => toast::fail(failure.message),
        }
    });
}

/// Leaves the form open on what was typed during a save.
fn carry_on(form: Form, rest: Draft, is_repeated: bool) {
    form.replace(rest);
    form.opened.set(None);
    app().refresh();
    if is_repeated {
        save(form);
    } else {
        form.news.set(Some(text("form-typed-since")));
    }
}

fn report(saved: &Saved, is_merged: bool) {
    match saved.outcome {
        Outcome::Duplicate => toast::success(text("saved-already")),
        Outcome::Unchanged => toast::success(text("saved-nothing")),
        _ if is_merged && saved.masked.is_empty() => toast::success(text("saved-merged")),
        Outcome::Created | Outcome::Updated => toast::saved(&saved.masked),
    }
}

pub fn settle(form: Form, unsettled: &Unsettled, choice: Choice) {
    form.replace(choice.pick(&unsettled.mine, &unsettled.theirs).clone());
    form.unsettled.set(None);
    // The form is hidden until the next frame, and cannot take the focus before.
    request_animation_frame(|| focus(Field::Text));
    if choice != Choice::KeepEditing {
        save(form);
    }
}

async fn write(draft: &Draft) -> Result<Written, Failure> {
    let mut tries = 1;
    loop {
        // The memory is read each time, since its revision does not cover its annotation.
        let merged = match current(draft).await {
            Some(newer) => merge(draft, &newer).await?,
            None => Unsettled {
                clashes: Vec::new(),
                mine: draft.clone(),
                theirs: draft.clone(),
            },
        };
        if !merged.clashes.is_empty() {
            return Ok(Written::Clashing(Box::new(merged)));
        }
        let merged = merged.mine;
        // The server would take an empty edit as confirmation that the note is still true.
        if merged.id.is_some() && !merged.is_touched() {
            return Ok(Written::Needless);
        }
        let is_merged = draft
            .changed_fields()
            .any(|field| merged.get(field) != draft.get(field));
        match change(&Save {
            id: merged.id.clone(),
            changes: merged.changes(),
        })
        .await
        {
            Err(failure) if failure.conflict && tries < TRIES => tries += 1,
            saved => return saved.map(|saved| Written::Saved { saved, is_merged }),
        }
    }
}

/// The draft's memory as it is now; `None` for a new note, or if it cannot be read.
async fn current(draft: &Draft) -> Option<Note> {
    Some(read(draft.id.clone()?).await.ok()??.note)
}

async fn merge(draft: &Draft, newer: &Note) -> Result<Unsettled, Failure> {
    let newer = draft.reopened(newer);
    let edited = draft.changed_fields().map(|field| Edited {
        shape: field.shape(),
        base: draft.at_start(field).to_owned(),
        mine: draft.get(field).to_owned(),
        theirs: newer.at_start(field).to_owned(),
    });
    let merged = call(&Merge {
        fields: edited.collect(),
    })
    .await?;
    let (mut mine, mut theirs, mut clashes) = (newer.clone(), newer, Vec::new());
    for (field, merged) in draft.changed_fields().zip(merged) {
        mine.set(field, merged.mine);
        theirs.set(field, merged.theirs);
        if !merged.clash.is_empty() {
            clashes.push(Clash {
                field,
                difference: merged.clash,
            });
        }
    }
    Ok(Unsettled {
        clashes,
        mine,
        theirs,
    })
}
