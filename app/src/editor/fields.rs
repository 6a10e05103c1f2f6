//! Lays out the editor's fields.

use leptos::prelude::*;
use memoria_shared::kind::Kind;

use super::inputs::{line, lines};
use super::{Field, Form, triggers};
use crate::ui::memory::glyph;
use crate::ui::when;
use crate::words::{kind_name, t};

pub fn fields(form: Form) -> AnyView {
    view! {
        <div class="fields">
            {kinds(form)}
            {line(form, Field::Title)}
            {lines(form, Field::Text, "text-placeholder")}
            <div class="field-row">{[Field::Project, Field::Task, Field::Epic].map(|field| line(form, field))}</div>
            <div class="field-row">{line(form, Field::Tags)}{lines(form, Field::Files, "files-placeholder")}</div>
            {when(move || form.draft.read().has_triggers(), move || triggers::triggers(form))}
            <details>
                <summary>{t("more-fields")}</summary>
                <div class="field-row">{[Field::Synonyms, Field::Url, Field::Cost].map(|field| line(form, field))}</div>
            </details>
        </div>
    }
    .into_any()
}

/// The types to choose from. A read-only memory may also keep a type that no note has.
pub fn kinds(form: Form) -> AnyView {
    let draft = form.draft.read_untracked();
    let own = Kind::parse(draft.at_start(Field::Kind))
        .filter(|kind| draft.is_annotation && !Kind::OF_NOTES.contains(kind));
    let choices = own.into_iter().chain(Kind::OF_NOTES);
    let choices = choices.map(|kind| kind_choice(form, kind)).collect_view();
    view! { <div class="segments" role="radiogroup" aria-label=t("type")>{choices}</div> }
        .into_any()
}

fn kind_choice(form: Form, kind: Kind) -> AnyView {
    view! {
        <label>
            <input
                type="radio"
                name="kind"
                prop:checked=move || form.get(Field::Kind) == kind.as_str()
                on:change=move |_| form.set(Field::Kind, kind.as_str().to_owned())
            />
            {glyph(kind)}
            {kind_name(kind)}
        </label>
    }
    .into_any()
}
