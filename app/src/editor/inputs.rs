//! The editor's inputs, each with a label. Those for text have a list of suggestions.

use leptos::prelude::*;
use memoria_shared::messages::Message;

use super::completion::Completion;
use super::field::ticked;
use super::{Field, Form};
use crate::words::{say, t, text};

const MOST_LIST_ROWS: usize = 4;

/// A field's value, which changes only when that field does.
fn value(form: Form, field: Field) -> Memo<String> {
    Memo::new(move |_| form.get(field))
}

fn is_at_fault(form: Form, field: Field) -> Option<&'static str> {
    (form.at_fault.get() == Some(field)).then_some("true")
}

fn labelled(field: Field, control: AnyView, completion: Completion) -> AnyView {
    view! {
        <div class=format!("field field-{}", field.label())>
            <label for=field.element_id()>{t(field.label())}</label>
            {control}
            {completion.list()}
        </div>
    }
    .into_any()
}

fn placeholder(form: Form, field: Field) -> Option<String> {
    match field {
        Field::Tags | Field::Synonyms => Some(text("list-placeholder")),
        Field::Epic if !form.draft.read().is_changed(Field::Task) => {
            let opened = form.opened.read();
            let opened = opened
                .as_ref()?
                .as_ref()
                .filter(|opened| opened.own_epic.is_none())?;
            Some(say(
                Message::new("epic-inherited").with("epic", opened.note.card.epic.as_ref()?)
            ))
        }
        _ => None,
    }
}

pub fn line(form: Form, field: Field) -> AnyView {
    let (value, completion) = (value(form, field), Completion::new(form, field));
    let first = if form.draft.read_untracked().is_annotation {
        Field::Synonyms
    } else {
        Field::Title
    };
    let control = view! {
        <input
            id=field.element_id()
            type="text"
            inputmode=(field == Field::Cost).then_some("decimal")
            dir="auto"
            autocomplete="off"
            autofocus=field == first
            aria-required=(field == Field::Title).then_some("true")
            aria-invalid=move || is_at_fault(form, field)
            placeholder=move || placeholder(form, field)
            aria-activedescendant=move || completion.active_id()
            prop:value=move || value.get()
            on:input=move |event| completion.typed(&event)
            on:keydown=move |event| completion.handle_key(&event)
            on:blur=move |_| completion.close()
        />
    };
    labelled(field, control.into_any(), completion)
}

pub fn lines(form: Form, field: Field, placeholder: &'static str) -> AnyView {
    let (value, completion) = (value(form, field), Completion::new(form, field));
    let control = view! {
        <textarea
            id=field.element_id()
            dir="auto"
            rows=move || (field != Field::Text).then(|| value.read().split('\n').count().min(MOST_LIST_ROWS))
            placeholder=t(placeholder)
            aria-invalid=move || is_at_fault(form, field)
            aria-activedescendant=move || completion.active_id()
            prop:value=move || value.get()
            on:input=move |event| completion.typed(&event)
            on:keydown=move |event| completion.handle_key(&event)
            on:keyup=move |event| completion.follow_caret(&event)
            on:click=move |event| completion.follow_caret(&event)
            on:blur=move |_| completion.close()
        ></textarea>
    };
    labelled(field, control.into_any(), completion)
}

pub fn checkbox(form: Form, field: Field) -> AnyView {
    view! {
        <label class="check">
            <input
                type="checkbox"
                prop:checked=move || !form.get(field).is_empty()
                on:change=move |event| form.set(field, ticked(event_target_checked(&event)))
            />
            {t(field.label())}
        </label>
    }
    .into_any()
}
