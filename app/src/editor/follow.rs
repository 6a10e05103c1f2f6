//! Keeps an open form with its note and its stored draft, which other programs may move or change.

use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::editor::FindLookalikes;
use memoria_shared::api::notes::{Open, Opened};
use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::messages::Message;
use memoria_shared::note::Card;

use super::save::Saving;
use super::{Draft, Form, close, with_own_epic};
use crate::http::call;
use crate::state::app;
use crate::words::say;
use crate::{drafts, server};

/// Keeps `form.opened` up to date, and looks for the note when it is no longer at its id.
pub fn note(form: Form) {
    let id = Memo::new(move |_| form.draft.read().id.clone());
    let last_seen = StoredValue::new(None::<Card>);
    // The notes that looked like this one while it was there. It has not become one of those.
    let twins = StoredValue::new(Vec::new());
    let replied = move |request: Open, opened: Option<Opened>| {
        if id.get_untracked().as_ref() != Some(&request.id) {
            return;
        }
        let last = last_seen.get_value().filter(|card| card.id == request.id);
        match (opened, last) {
            (Some(opened), last) => {
                let card = opened.note.card.clone();
                last_seen.set_value(Some(card.clone()));
                if last.is_none() {
                    spawn_local(async move { drop(twins.try_set_value(lookalikes(card).await)) });
                }
                let mut draft = form.draft.get_untracked();
                draft.catch_up(&with_own_epic(opened.clone()).note);
                if form.saving.get_untracked() == Saving::No
                    && draft != *form.draft.read_untracked()
                {
                    form.replace(draft);
                }
                form.opened.set(Some(Some(opened)));
            }
            (None, Some(last)) if last.is_note() => spawn_local(async move {
                let mut found = lookalikes(last).await;
                if id.try_get_untracked() != Some(Some(request.id)) {
                    return;
                }
                found.retain(|id| !twins.read_value().contains(id));
                match found.as_slice() {
                    [new_id] => move_to(form, new_id),
                    _ => form.opened.set(Some(None)),
                }
            }),
            (None, _) => form.opened.set(Some(None)),
        }
    };
    server::follow(move || Some(Open { id: id.get()? }), replied);
}

async fn lookalikes(
    Card {
        id,
        title,
        timestamp,
        ..
    }: Card,
) -> Vec<String> {
    call(&FindLookalikes {
        id,
        title,
        timestamp,
    })
    .await
    .unwrap_or_default()
}

/// Keeps the form in step with its stored draft. The form closes if another window has saved or
/// discarded the draft, or the note was purged.
pub fn stored_draft(form: Form) {
    let changed = move |kept: Option<Unsaved>| match kept.and_then(Draft::from_unsaved) {
        Some(kept) => form.draft.set(kept),
        None => match moved_draft(&form.draft.get_untracked()) {
            Some(new_id) => move_to(form, &new_id),
            None => close(),
        },
    };
    drafts::follow(
        move || form.draft.read().topic(),
        move || Some(form.draft.read().unsaved()),
        changed,
    );
}

/// The id under which the server has put a draft, when it moved the draft's note.
fn moved_draft(draft: &Draft) -> Option<String> {
    let own = draft.unsaved();
    app()
        .drafts
        .read_untracked()
        .iter()
        .find_map(|other| match (&own.topic, &other.topic) {
            (Topic::Note(_), Topic::Note(id)) if other.revision == own.revision => Some(id.clone()),
            _ => None,
        })
}

fn move_to(form: Form, id: &str) {
    let mut draft = form.draft.get_untracked();
    draft.id = Some(id.to_owned());
    form.replace(draft);
    form.opened.set(None);
    // During a save, the move is the user's own.
    if form.saving.get_untracked() == Saving::No {
        form.news
            .set(Some(say(Message::new("form-moved").with("id", id))));
    }
}
