//! The editor: the form that creates and edits notes, and annotates read-only memories.

mod annotation;
mod clash;
mod completion;
mod draft;
mod field;
mod fields;
mod follow;
mod form;
mod inputs;
mod preview;
mod save;
mod status_file;
mod triggers;

use leptos::prelude::*;
use memoria_shared::api::Failure;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::notes::{Open, Opened};
use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::note::Card;
use memoria_shared::project::is_nowhere;

use self::draft::Draft;
use self::field::Field;
use self::form::Form;
pub use self::status_file::{StatusFileEditor, title as status_file_title};
use crate::drafts;
use crate::http::call;
use crate::server::then;
use crate::state::app;
use crate::ui::when;

/// What the form of a new note starts with.
#[derive(Clone, Default, Hash)]
pub struct NewNote {
    /// If `None`, the project that the filters name, or else the current one.
    pub project: Option<String>,
    pub title: Option<String>,
    pub text: Option<String>,
}

/// Opens the form for a new note, in the project and ticket that the filters name.
pub fn begin() {
    begin_with(NewNote::default());
}

/// Opens the form for a new note that starts with the given values.
pub fn begin_with(new: NewNote) {
    let filters = app().address.get_untracked().filters;
    let current = app()
        .session
        .get_untracked()
        .and_then(|session| session.current_project);
    // The filters' ticket says nothing about a note that is given a project of its own.
    let follows_filters = new.project.is_none();
    open(Draft::blank(
        drafts::new_key(&new),
        &[
            (Field::Title, new.title),
            (Field::Text, new.text),
            (Field::Project, new.project.or(filters.project).or(current)),
            (Field::Task, filters.task.filter(|_| follows_filters)),
            (Field::Epic, filters.epic.filter(|_| follows_filters)),
        ],
    ));
}

/// Opens the selected note, the annotation of a read-only memory, or a copy of any other.
pub fn edit_selected() {
    open_selected(|opened| match opened.annotation_project.clone() {
        Some(project) => Draft::annotating(&opened.note, project),
        None if opened.note.card.is_note() => Draft::editing(&opened.note),
        None => Draft::copying(&opened.note),
    });
}

pub fn copy_selected() {
    open_selected(|opened| Draft::copying(&opened.note));
}

/// Whether pinning a note would do nothing, because it is in no project.
pub fn needs_project_to_pin(card: &Card) -> bool {
    card.is_note() && !card.pinned && is_nowhere(&card.project)
}

/// Opens the selected note with its pin ticked, so that the form asks where the pin applies.
pub fn pin_selected() {
    open_selected(|opened| {
        let fresh = Draft::editing(&opened.note);
        let mut draft = Draft::kept(&fresh.topic()).unwrap_or(fresh);
        draft.set(Field::Pinned, field::ticked(true));
        draft.keep();
        draft
    });
}

fn open_selected(draft_of: fn(&Opened) -> Draft) {
    let Some(Subject::Note(id)) = app().selected.get_untracked() else {
        return;
    };
    then(read(id), move |opened| {
        opened.iter().map(draft_of).for_each(open)
    });
}

pub fn resume(topic: &Topic) {
    Draft::kept(topic).into_iter().for_each(open);
}

pub fn title_of(draft: &Unsaved) -> Option<String> {
    draft
        .values
        .get(Field::Title as usize)
        .filter(|title| !title.trim().is_empty())
        .cloned()
}

/// Fetches a note as its file has it. An epic that the note only inherits is left out.
async fn read(id: String) -> Result<Option<Opened>, Failure> {
    Ok(call(&Open { id }).await?.map(with_own_epic))
}

fn with_own_epic(mut opened: Opened) -> Opened {
    opened.note.card.epic.clone_from(&opened.own_epic);
    opened
}

/// Opens the editor with `draft`, or with the unsaved draft on the same topic if there is one.
fn open(draft: Draft) {
    app().overlay.set(None);
    app()
        .editing
        .set(Some(Draft::kept(&draft.topic()).unwrap_or(draft).unsaved()));
}

fn close() {
    app().editing.set(None);
}

pub fn editor() -> AnyView {
    when(
        || app().editing.read().is_some(),
        || {
            form::form(
                app()
                    .editing
                    .get_untracked()
                    .and_then(Draft::from_unsaved)
                    .unwrap_or_default(),
            )
        },
    )
}
