//! The form for a read-only memory: the fields that an annotation may set, beside the original.

use icondata_lu::{LuEraser, LuLock};
use leptos::prelude::*;
use memoria_shared::api::editor::{GetAnnotation, RemoveAnnotation};

use super::fields::kinds;
use super::inputs::{checkbox, line, lines};
use super::{Field, Form, close, triggers};
use crate::server::{live, send};
use crate::ui::prose::prose;
use crate::ui::{button, icon, when};
use crate::undo;
use crate::words::{applies_in, t, text};

pub fn columns(form: Form) -> AnyView {
    let id = StoredValue::new(form.draft.read_untracked().id.clone().unwrap_or_default());
    let annotation = live(move || Some(GetAnnotation { id: id.get_value() }));
    let original_kind = Memo::new(move |_| Some(annotation.get()??.original_kind));
    let exists = move || {
        annotation
            .get()
            .flatten()
            .is_some_and(|annotation| annotation.exists)
    };
    let has_triggers = move || form.draft.read().has_triggers();
    let original = move || {
        let opened = form.opened.read();
        Some(prose(opened.as_ref()?.as_ref()?.html.clone()))
    };
    view! {
        <div class="fields">
            <div class="callout calm">{icon(LuLock)}<p>{t("annotate-body")}</p></div>
            {kinds(form, original_kind.into())}
            {when(move || !has_triggers(), || view! { <p class="remark">{t("annotate-rule-hint")}</p> }.into_any())}
            {when(has_triggers, move || triggers::triggers(form))}
            <div class="field-row">{line(form, Field::Synonyms)}{lines(form, Field::Files, "files-placeholder")}</div>
            <div class="checks">{checkbox(form, Field::Pinned)}{checkbox(form, Field::Retired)}</div>
            <p class="remark">{move || applies_in(&form.get(Field::Project))}</p>
            {when(exists, move || button("small remove", Some(LuEraser), "annotation-remove", move || remove(form, id.get_value())))}
        </div>
        <section class="preview" tabindex="0" aria-label=t("annotate-original")>
            <h3 class="section-name">{t("annotate-original")}</h3>
            <p class="preview-title" dir="auto">{move || form.get(Field::Title)}</p>
            {original}
        </section>
    }
    .into_any()
}

fn remove(form: Form, id: String) {
    let draft = form.draft.get_untracked();
    send(RemoveAnnotation { id }, move |reply| {
        draft.discard();
        if !form.draft.is_disposed() {
            close();
        }
        undo::offer(reply.undo, text("annotation-removed"));
    });
}
