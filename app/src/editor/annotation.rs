//! The form for a read-only memory: the fields that an annotation may set, beside the original.

use icondata_lu::LuLock;
use leptos::prelude::*;

use super::fields::kinds;
use super::inputs::{checkbox, line, lines};
use super::{Field, Form, triggers};
use crate::ui::memory::prose;
use crate::ui::{icon, when};
use crate::words::{applies_in, t};

pub fn columns(form: Form) -> AnyView {
    let has_triggers = move || form.draft.read().has_triggers();
    let original = move || {
        let opened = form.opened.read();
        Some(prose(opened.as_ref()?.as_ref()?.html.clone()))
    };
    view! {
        <div class="fields">
            <div class="callout calm">{icon(LuLock)}<p>{t("annotate-body")}</p></div>
            {kinds(form)}
            {when(move || !has_triggers(), || view! { <p class="remark">{t("annotate-rule-hint")}</p> }.into_any())}
            {when(has_triggers, move || triggers::triggers(form))}
            <div class="field-row">{line(form, Field::Synonyms)}{lines(form, Field::Files, "files-placeholder")}</div>
            <div class="checks">{checkbox(form, Field::Pinned)}{checkbox(form, Field::Retired)}</div>
            <p class="remark">{move || applies_in(&form.get(Field::Project))}</p>
        </div>
        <section class="preview" tabindex="0" aria-label=t("annotate-original")>
            <h3 class="section-name">{t("annotate-original")}</h3>
            <p class="preview-title" dir="auto">{move || form.get(Field::Title)}</p>
            {original}
        </section>
    }
    .into_any()
}
