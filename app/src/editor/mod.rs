//! The editor: the form that creates and edits notes, and annotates read-only memories.

mod annotation;
mod completion;
mod conflict;
mod draft;
mod fields;
mod inputs;
mod status_file;
mod triggers;

use icondata_lu::{LuTriangleAlert, LuX};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::Failure;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::editor::{Preview, Previewed, Save};
use memoria_shared::api::notes::{Open, Opened};
use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::note::{Note, Outcome, Saved};

use self::draft::{Draft, Field};
pub use self::status_file::{StatusFileEditor, title as status_file_title};
use crate::drafts;
use crate::http::call;
use crate::server::{change, live, then};
use crate::state::app;
use crate::ui::memory::{project_and_task, prose, row};
use crate::ui::{alert, button, dialog, icon, icon_button, toast, when};
use crate::words::{t, text};

/// Opens the form for a new note, in the project and ticket that the filters name.
pub fn begin() {
    begin_with(NewNote::default());
}

pub fn begin_titled(title: Option<String>) {
    begin_with(NewNote {
        title,
        ..NewNote::default()
    });
}

/// What the form of a new note starts with.
#[derive(Clone, Default)]
pub struct NewNote {
    /// If `None`, the project that the filters name, or else the current one.
    pub project: Option<String>,
    pub title: Option<String>,
    pub text: Option<String>,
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
    open(Draft::blank(&[
        (Field::Title, new.title),
        (Field::Text, new.text),
        (Field::Project, new.project.or(filters.project).or(current)),
        (Field::Task, filters.task.filter(|_| follows_filters)),
        (Field::Epic, filters.epic.filter(|_| follows_filters)),
    ]));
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
    Ok(call(&Open { id }).await?.map(|mut opened| {
        opened.note.card.epic.clone_from(&opened.own_epic);
        opened
    }))
}

/// The draft's memory as it is now; `None` if it cannot be read.
async fn current(draft: &Draft) -> Option<Note> {
    Some(read(draft.id.clone()?).await.ok()??.note)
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

#[derive(Clone, Copy)]
struct Form {
    draft: RwSignal<Draft>,
    saving: RwSignal<bool>,
    error: RwSignal<Option<String>>,
    /// The note's current version on disk, after a save was refused because the file had changed.
    newer: RwSignal<Option<Note>>,
    /// The server's reply for the note's id: `None` until it arrives, and `Some(None)` if there is
    /// no such note.
    opened: RwSignal<Option<Option<Opened>>>,
}

impl Form {
    fn get(self, field: Field) -> String {
        self.draft.read().get(field).to_owned()
    }

    fn set(self, field: Field, value: String) {
        self.draft.update(|draft| draft.set(field, value));
        self.draft.read_untracked().keep();
    }

    /// Whether the note was moved or deleted while it was being edited.
    fn is_note_gone(self) -> bool {
        matches!(*self.opened.read(), Some(None))
    }

    /// Whether a save makes a new note in place of one that is gone.
    fn saves_as_new(self) -> bool {
        self.is_note_gone() && !self.draft.read().is_annotation
    }

    fn save(self) {
        let draft = self.draft.get_untracked();
        // An unchanged note is not sent, because the server takes an empty edit as confirmation
        // that the note is still true.
        if draft.id.is_some() && !draft.is_touched() && !untrack(|| self.saves_as_new()) {
            draft.discard();
            close();
            return toast::success(text("saved-nothing"));
        }
        if self
            .saving
            .try_update(|saving| std::mem::replace(saving, true))
            != Some(false)
        {
            return;
        }
        let sent = if untrack(|| self.saves_as_new()) {
            draft.as_new()
        } else {
            draft.clone()
        };
        spawn_local(async move {
            // A revision covers only the original file, so the server cannot tell that an
            // annotation has changed meanwhile.
            if sent.is_annotation
                && let Some(newer) = current(&sent).await.filter(|now| sent.clashes_with(now))
            {
                self.newer.try_set(Some(newer));
                self.saving.try_set(false);
                return;
            }
            match change(&Save {
                id: sent.id.clone(),
                changes: sent.changes(),
            })
            .await
            {
                Ok(saved) => {
                    draft.discard();
                    // When a save moves the note to another project, the server moves its draft to
                    // the new id. That draft is discarded too.
                    if sent.id.is_some_and(|id| id != saved.id) {
                        drafts::discard(Topic::Note(saved.id.clone()));
                    }
                    finish(&saved);
                }
                Err(failure) => {
                    let newer = if failure.conflict {
                        current(&sent).await
                    } else {
                        None
                    };
                    self.error
                        .try_set(newer.is_none().then_some(failure.message));
                    self.newer.try_set(newer);
                }
            }
            self.saving.try_set(false);
        });
    }
}

fn finish(saved: &Saved) {
    close();
    app().open(&saved.id);
    match saved.outcome {
        Outcome::Duplicate => toast::success(text("saved-already")),
        Outcome::Unchanged => toast::success(text("saved-nothing")),
        Outcome::Created | Outcome::Updated => toast::saved(&saved.masked),
    }
}

pub fn editor() -> AnyView {
    when(
        || app().editing.read().is_some(),
        || {
            form(
                app()
                    .editing
                    .get_untracked()
                    .and_then(Draft::from_unsaved)
                    .unwrap_or_default(),
            )
        },
    )
}

fn form(draft: Draft) -> AnyView {
    let is_annotation = draft.is_annotation;
    let heading = t(if is_annotation {
        "annotate-title"
    } else if draft.id.is_some() {
        "edit-note"
    } else {
        "new-note"
    });
    let (resumed, topic, id) = (draft.is_touched(), draft.topic(), draft.id.clone());
    let form = Form {
        draft: RwSignal::new(draft),
        saving: RwSignal::default(),
        error: RwSignal::default(),
        newer: RwSignal::default(),
        opened: live(move || Some(Open { id: id.clone()? })),
    };
    let changed = move |kept: Option<Unsaved>| {
        kept.and_then(|kept| Draft::kept(&kept.topic))
            .map_or_else(close, |kept| form.draft.set(kept));
    };
    drafts::follow(
        topic.clone(),
        move || Some(form.draft.read().unsaved()),
        changed,
    );
    let element = NodeRef::<html::Form>::new();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        form.save();
    };
    let shortcut = move |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            element
                .get_untracked()
                .map(|element| element.request_submit());
        }
    };
    let discard = move || {
        form.draft.read_untracked().discard();
        close();
    };
    let in_conflict = move || form.newer.read().is_some();
    let (columns, stranded, class) = if is_annotation {
        (
            annotation::columns(form),
            "missing-body",
            "editor annotation",
        )
    } else {
        let columns = (fields::fields(form), preview(form));
        (columns.into_any(), "draft-stranded", "editor")
    };
    let content = view! {
        <header class="dialog-head">
            <h2>{heading}</h2>
            {resumed.then(|| view! { <span class="badge accent">{t("draft-resumed")}</span> })}
            {icon_button(LuX, "close", close)}
        </header>
        {move || form.newer.get().map(|newer| conflict::conflict(form, newer))}
        <form node_ref=element hidden=in_conflict on:submit=submit on:keydown=shortcut>
            {when(move || form.is_note_gone(), move || alert(t(stranded)))}
            {drafts::warning(topic)}
            <div class="editor-columns">{columns}</div>
            <footer class="dialog-foot">
                <p class="error" role="alert">{move || form.error.get().map(|error| (icon(LuTriangleAlert), error))}</p>
                {button("quiet", None, "discard", discard)}
                <button type="submit" class="button primary">{move || text(if form.saves_as_new() { "save-as-new" } else { "save" })}</button>
            </footer>
        </form>
    };
    dialog(class, heading, close, content.into_any())
}

fn preview(form: Form) -> AnyView {
    let request = Memo::new(move |_| Preview {
        id: form.draft.read().id.clone(),
        project: form.get(Field::Project),
        title: form.get(Field::Title),
        text: form.get(Field::Text),
    });
    let previewed = live(move || Some(request.get()));
    let shown = |Previewed { html, similar }| {
        let text = if html.is_empty() {
            view! { <p class="remark">{t("preview-empty")}</p> }.into_any()
        } else {
            prose(html)
        };
        let rows = similar
            .iter()
            .map(|card| row(card, project_and_task(card).into()))
            .collect_view();
        let similar = (!similar.is_empty()).then(|| {
            // Opening a similar note closes the editor. The draft is kept.
            view! { <div class="similar"><h3 class="section-name">{t("similar")}</h3><ul on:click=|_| close()>{rows}</ul></div> }
        });
        (text, similar)
    };
    view! {
        <section class="preview" tabindex="0" aria-label=t("preview")>
            <h3 class="section-name">{t("preview")}</h3>
            <p class="preview-title" dir="auto">{move || form.get(Field::Title)}</p>
            {move || previewed.get().map(shown)}
        </section>
    }
    .into_any()
}
