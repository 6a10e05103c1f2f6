//! The form's controls.

use leptos::prelude::*;
use memoria_shared::kind::Kind;

use super::completion::Completion;
use super::{Field, Form, triggers};
use crate::ui::memory::glyph;
use crate::ui::when;
use crate::words::{kind_name, t};

pub fn fields(form: Form) -> AnyView {
    let is_rule = move || Kind::parse(&form.get(Field::Kind)).is_some_and(Kind::is_rule);
    view! {
        <div class="fields">
            <div class="segments" role="radiogroup" aria-label=t("type")>{Kind::OF_NOTES.map(|kind| kind_choice(form, kind))}</div>
            {line(form, Field::Title)}
            {lines(form, Field::Text, "text-placeholder")}
            <div class="field-row">{[Field::Project, Field::Task, Field::Epic].map(|field| line(form, field))}</div>
            <div class="field-row">{[Field::Tags, Field::Files].map(|field| line(form, field))}</div>
            {when(is_rule, move || triggers::triggers(form))}
            <details>
                <summary>{t("more-fields")}</summary>
                <div class="field-row">{[Field::Synonyms, Field::Url, Field::Cost].map(|field| line(form, field))}</div>
            </details>
        </div>
    }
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

/// A field's value, which changes only when that field does.
fn value(form: Form, field: Field) -> Memo<String> {
    Memo::new(move |_| form.get(field))
}

fn labelled(field: Field, control: AnyView, completion: Completion) -> AnyView {
    view! {
        <div class=format!("field field-{}", field.label())>
            <label for=format!("field-{}", field.label())>{t(field.label())}</label>
            {control}
            {completion.list()}
        </div>
    }
    .into_any()
}

fn line(form: Form, field: Field) -> AnyView {
    let (value, completion, numeric) = (value(form, field), Completion::new(form, field), field == Field::Cost);
    let is_list = matches!(field, Field::Tags | Field::Files | Field::Synonyms);
    let control = view! {
        <input
            id=format!("field-{}", field.label())
            type=if numeric { "number" } else { "text" }
            min=numeric.then_some("0")
            step=numeric.then_some("any")
            dir="auto"
            autocomplete="off"
            autofocus=field == Field::Title
            required=field == Field::Title
            placeholder=move || is_list.then(|| crate::words::text("list-placeholder"))
            aria-activedescendant=move || completion.active_id()
            prop:value=move || value.get()
            on:input=move |event| completion.typed(&event)
            on:keydown=move |event| completion.steer(&event)
            on:blur=move |_| completion.close()
        />
    };
    labelled(field, control.into_any(), completion)
}

pub fn lines(form: Form, field: Field, placeholder: &'static str) -> AnyView {
    let (value, completion) = (value(form, field), Completion::new(form, field));
    let control = view! {
        <textarea
            id=format!("field-{}", field.label())
            dir="auto"
            placeholder=t(placeholder)
            aria-activedescendant=move || completion.active_id()
            prop:value=move || value.get()
            on:input=move |event| completion.typed(&event)
            on:keydown=move |event| completion.steer(&event)
            on:blur=move |_| completion.close()
        ></textarea>
    };
    labelled(field, control.into_any(), completion)
}
