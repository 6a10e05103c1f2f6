//! Suggestions for projects, tickets, tags and `[[links]]`.

use std::ops::Range;

use leptos::ev::{Event, KeyboardEvent};
use leptos::prelude::*;
use memoria_shared::api::browse::{Complete, Vocabulary};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::{Field, Form};
use crate::server::follow;
use crate::ui::{aria, index_after_arrow};
use crate::words::t;

/// The part of a field that a suggestion would replace.
#[derive(Clone, PartialEq)]
struct Fragment {
    request: Complete,
    range: Range<usize>,
}

fn fragment(field: Field, value: &str, caret: usize) -> Option<Fragment> {
    let (vocabulary, range) = match field {
        Field::Project => (Vocabulary::Projects, 0..value.len()),
        Field::Task => (Vocabulary::Tasks, 0..value.len()),
        Field::Epic => (Vocabulary::Epics, 0..value.len()),
        Field::Tags => (
            Vocabulary::Tags,
            value.len() - value.rsplit(',').next()?.trim_start().len()..value.len(),
        ),
        Field::Text => (Vocabulary::Titles, value[..caret].rfind("[[")? + 2..caret),
        Field::Links | Field::Supersedes => {
            let start = value[..caret].rfind('\n').map_or(0, |at| at + 1);
            let end = value[caret..]
                .find('\n')
                .map_or(value.len(), |at| caret + at);
            (
                Vocabulary::Titles,
                Some(start..end).filter(|line| !line.is_empty())?,
            )
        }
        _ => return None,
    };
    let typed = value[range.clone()].to_owned();
    (!typed.contains([']', '\n'])).then_some(Fragment {
        request: Complete { vocabulary, typed },
        range,
    })
}

/// Converts a caret position from UTF-16 units, which browsers count in, to bytes.
fn byte_offset(text: &str, units: usize) -> usize {
    let mut seen = 0;
    let mut before = text.char_indices().skip_while(|(_, c)| {
        seen += c.len_utf16();
        seen <= units
    });
    before.next().map_or(text.len(), |(offset, _)| offset)
}

#[derive(Clone, Copy)]
pub struct Completion {
    form: Form,
    field: Field,
    fragment: RwSignal<Option<Fragment>>,
    options: RwSignal<Vec<String>>,
    /// The option that Enter takes.
    active: RwSignal<Option<usize>>,
}

impl Completion {
    pub fn new(form: Form, field: Field) -> Self {
        let this = Self {
            form,
            field,
            fragment: RwSignal::default(),
            options: RwSignal::default(),
            active: RwSignal::default(),
        };
        follow(
            move || this.fragment.get().map(|fragment| fragment.request),
            move |request, mut options| {
                if this
                    .fragment
                    .read_untracked()
                    .as_ref()
                    .is_some_and(|fragment| fragment.request == request)
                {
                    // If a name is already typed in full, no suggestions are shown.
                    if field != Field::Text && options.contains(&request.typed) {
                        options.clear();
                    }
                    // Only a link's first suggestion is preselected. In other fields the user may
                    // be typing a new name, which Enter must not replace with a longer one.
                    this.active.set((field == Field::Text).then_some(0));
                    this.options.set(options);
                }
            },
        );
        this
    }

    /// The fragment at the caret of the field that sent `event`.
    fn at_caret(self, event: &Event) -> Option<Fragment> {
        let value = event_target_value(event);
        let area = event
            .target()
            .and_then(|target| target.dyn_into::<HtmlTextAreaElement>().ok());
        let caret = area
            .and_then(|area| area.selection_end().ok()?)
            .map_or(value.len(), |end| byte_offset(&value, end as usize));
        fragment(self.field, &value, caret)
    }

    pub fn typed(self, event: &Event) {
        // The visible options are for the previous text, so none of them stays selected.
        self.active.set(None);
        match self.at_caret(event) {
            None => self.close(),
            some => self.fragment.set(some),
        }
        self.form.set(self.field, event_target_value(event));
    }

    /// Closes the suggestions if the caret has left the fragment that they would replace.
    pub fn follow_caret(self, event: &Event) {
        if self
            .fragment
            .get_untracked()
            .is_some_and(|fragment| Some(fragment) != self.at_caret(event))
        {
            self.close();
        }
    }

    pub fn close(self) {
        self.fragment.try_set(None);
        self.options.try_set(Vec::new());
    }

    pub fn handle_key(self, event: &KeyboardEvent) {
        self.follow_caret(event);
        let (key, count, active) = (
            event.key(),
            self.options.read_untracked().len(),
            self.active.get_untracked(),
        );
        let before_first = if key == "ArrowDown" {
            count.saturating_sub(1)
        } else {
            0
        };
        match index_after_arrow(&key, active.unwrap_or(before_first), count) {
            _ if count == 0 || event.ctrl_key() || event.meta_key() || event.is_composing() => {
                return;
            }
            Some(next) => self.active.set(Some(next)),
            None if key == "Enter" => {
                active.map_or_else(|| self.close(), |index| self.accept(index))
            }
            None if key == "Escape" => self.close(),
            None => return,
        }
        event.prevent_default();
    }

    fn accept(self, index: usize) {
        let (Some(fragment), Some(mut chosen)) = (
            self.fragment.get_untracked(),
            self.options.read_untracked().get(index).cloned(),
        ) else {
            return;
        };
        let mut value = untrack(|| self.form.get(self.field));
        if self.field == Field::Text && !value[fragment.range.end..].starts_with("]]") {
            chosen.push_str("]]");
        }
        value.replace_range(fragment.range.clone(), &chosen);
        let control = document().get_element_by_id(&self.field.element_id());
        if let Some(area) =
            control.and_then(|control| control.dyn_into::<HtmlTextAreaElement>().ok())
        {
            let caret = value[..fragment.range.start + chosen.len()]
                .encode_utf16()
                .count() as u32;
            area.set_value(&value);
            let _ = area.set_selection_range(caret, caret);
        }
        self.form.set(self.field, value);
        self.close();
    }

    fn option_id(self, index: usize) -> String {
        format!("option-{}-{index}", self.field.label())
    }

    pub fn active_id(self) -> Option<String> {
        self.active
            .get()
            .filter(|_| !self.options.read().is_empty())
            .map(|index| self.option_id(index))
    }

    pub fn list(self) -> AnyView {
        let option = move |(index, name): (usize, String)| {
            // By default a mouse press takes the focus from the field, which closes the list before
            // the click arrives.
            let press = move |event: web_sys::MouseEvent| {
                event.prevent_default();
                self.accept(index);
            };
            let selected = move || aria(self.active.get() == Some(index));
            view! { <li id=self.option_id(index) role="option" aria-selected=selected on:mousedown=press><bdi>{name}</bdi></li> }
        };
        let list = move |options: Vec<String>| {
            view! { <ul class="suggestions" role="listbox" aria-label=t("suggestions")>{options.into_iter().enumerate().map(option).collect_view()}</ul> }
        };
        (move || {
            Some(self.options.get())
                .filter(|options| !options.is_empty())
                .map(list)
        })
        .into_any()
    }
}
