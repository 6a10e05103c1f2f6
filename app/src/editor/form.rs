//! The editor's dialog, and the state that its parts share.

use icondata_lu::{LuTriangleAlert, LuX};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::prelude::*;
use memoria_shared::api::notes::Opened;
use memoria_shared::kind::Source;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::save::{self, Saving, Unsettled};
use super::{Draft, Field, annotation, clash, close, fields, follow, preview};
use crate::drafts;
use crate::ui::{alert, button, dialog, icon, icon_button, when};
use crate::words::{t, text};

#[derive(Clone, Copy)]
pub struct Form {
    pub draft: RwSignal<Draft>,
    pub saving: RwSignal<Saving>,
    pub error: RwSignal<Option<String>>,
    /// The field that the error is about, if that is known.
    pub at_fault: RwSignal<Option<Field>>,
    /// Something that has happened to the note, and that needs no answer.
    pub news: RwSignal<Option<String>>,
    /// The clash that stopped the last save, until the user settles it.
    pub unsettled: RwSignal<Option<Unsettled>>,
    /// The server's reply for the note's id: `None` until it arrives, and `Some(None)` if there is
    /// no such note.
    pub opened: RwSignal<Option<Option<Opened>>>,
}

impl Form {
    pub fn get(self, field: Field) -> String {
        self.draft.read().get(field).to_owned()
    }

    pub fn set(self, field: Field, value: String) {
        self.draft.update(|draft| draft.set(field, value));
        self.draft.read_untracked().keep();
        if self.at_fault.get_untracked() == Some(field) {
            self.clear_error();
        }
    }

    /// Replaces the draft, which may have another topic, here and in the store.
    pub fn replace(self, draft: Draft) {
        let before = self.draft.read_untracked().topic();
        draft.keep();
        if before != draft.topic() {
            drafts::discard(before);
        }
        self.draft.set(draft);
    }

    pub fn clear_error(self) {
        self.error.set(None);
        self.at_fault.set(None);
    }

    /// Whether the note was deleted while it was being edited, or has moved and cannot be found.
    fn is_note_gone(self) -> bool {
        matches!(*self.opened.read(), Some(None))
    }

    /// Whether a save makes a new note in place of one that is gone.
    pub fn saves_as_new(self) -> bool {
        self.is_note_gone() && !self.draft.read().is_annotation
    }

    /// The path of the note's file, if that is in a repository.
    pub fn team_file(self) -> Option<String> {
        let opened = self.opened.read();
        let note = &opened.as_ref()?.as_ref()?.note;
        (note.card.source == Source::Team).then(|| note.path.clone())
    }
}

/// Moves the focus to a field, unfolding what hides it.
pub fn focus(field: Field) {
    let Some(input) = document().get_element_by_id(&field.element_id()) else {
        return;
    };
    if let Ok(Some(folded)) = input.closest("details") {
        let _ = folded.set_attribute("open", "");
    }
    let _ = input.unchecked_into::<HtmlElement>().focus();
}

pub fn is_save_key(event: &KeyboardEvent) -> bool {
    event.key() == "Enter" && (event.ctrl_key() || event.meta_key())
}

pub fn form(draft: Draft) -> AnyView {
    let (is_annotation, resumed) = (draft.is_annotation, draft.is_touched());
    let form = Form {
        draft: RwSignal::new(draft),
        saving: RwSignal::default(),
        error: RwSignal::default(),
        at_fault: RwSignal::default(),
        news: RwSignal::default(),
        unsettled: RwSignal::default(),
        opened: RwSignal::default(),
    };
    follow::note(form);
    follow::stored_draft(form);
    let heading = Signal::derive(move || {
        text(match form.draft.read().id {
            _ if is_annotation => "annotate-title",
            Some(_) => "edit-note",
            None => "new-note",
        })
    });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        save::save(form);
    };
    let shortcut = move |event: KeyboardEvent| {
        if is_save_key(&event) {
            event.prevent_default();
            save::save(form);
        }
    };
    let (columns, stranded, class) = if is_annotation {
        (
            annotation::columns(form),
            "missing-body",
            "editor annotation",
        )
    } else {
        let columns = (fields::fields(form), preview::preview(form));
        (columns.into_any(), "draft-stranded", "editor")
    };
    let clash = move |unsettled: Unsettled| {
        clash::clash(unsettled.clashes.clone(), move |choice| {
            save::settle(form, &unsettled, choice)
        })
    };
    let content = view! {
        <header class="dialog-head">
            <h2>{heading}</h2>
            {resumed.then(|| view! { <span class="badge accent">{t("draft-resumed")}</span> })}
            {icon_button(LuX, "close", close)}
        </header>
        {move || form.unsettled.get().map(clash)}
        <form hidden=move || form.unsettled.read().is_some() on:submit=submit on:keydown=shortcut>
            {when(move || form.is_note_gone(), move || alert(t(stranded)))}
            {drafts::warning(move || form.draft.read().topic())}
            <div class="editor-columns">{columns}</div>
            {foot(form)}
        </form>
    };
    dialog(class, heading, close, content.into_any())
}

fn foot(form: Form) -> AnyView {
    let discard = move || {
        form.draft.read_untracked().discard();
        close();
    };
    let save = move || {
        text(match form.team_file() {
            _ if form.saves_as_new() => "save-as-new",
            Some(_) => "save-to-repository",
            None => "save",
        })
    };
    view! {
        <footer class="dialog-foot">
            <div class="editor-messages">
                <p class="error" role="alert">{move || form.error.get().map(|error| (icon(LuTriangleAlert), error))}</p>
                <p class="remark" aria-live="polite">{move || form.news.get()}</p>
            </div>
            {button("quiet", None, "discard", discard)}
            <button type="submit" class="button primary">{save}</button>
        </footer>
    }
    .into_any()
}
