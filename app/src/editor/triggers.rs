//! The editor's fields for a rule's triggers, and an input to try them on a sample.

use icondata_lu::{LuMinus, LuTriangleAlert, LuZap};
use leptos::prelude::*;
use memoria_shared::api::editor::{Trial, TryRule};
use memoria_shared::messages::Message;

use super::draft::items;
use super::inputs::{checkbox, lines};
use super::{Field, Form};
use crate::server::live;
use crate::ui::{icon, when};
use crate::words::{say, t, text};

pub fn triggers(form: Form) -> AnyView {
    let (sample, file) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let list = move |field| items(&form.get(field), '\n');
    // Beside paths, a phrase fires only in those files, so its trial has to name one.
    let needs_file = move || !list(Field::Paths).is_empty() && !list(Field::Patterns).is_empty();
    let trial = Memo::new(move |_| {
        let sample = Some(sample.get()).filter(|sample| !sample.trim().is_empty())?;
        Some(TryRule {
            commands: list(Field::Commands),
            paths: list(Field::Paths),
            patterns: list(Field::Patterns),
            project: form.get(Field::Project),
            sample,
            file: Some(file.get()).filter(|file| needs_file() && !file.trim().is_empty()),
        })
    });
    let fired = live(move || trial.get());
    let verdict = move || {
        Some(match fired.get().filter(|_| trial.read().is_some())? {
            Trial::Fires(trigger) => (
                icon(LuZap),
                say(Message::new("trial-fires").with("trigger", trigger)),
            ),
            Trial::Silent => (icon(LuMinus), text("trial-silent")),
            Trial::Refused(reason) => (icon(LuTriangleAlert), reason),
        })
    };
    view! {
        <fieldset class="triggers">
            <legend>{t("triggers")}</legend>
            <div class="field-row">
                {lines(form, Field::Commands, "commands-placeholder")}
                {lines(form, Field::Paths, "paths-placeholder")}
                {lines(form, Field::Patterns, "patterns-placeholder")}
            </div>
            <div class="field-row">
                {trial_input("trial", sample)}
                {when(needs_file, move || trial_input("trial-file", file))}
            </div>
            <p class="verdict" role="status" class:fires=move || matches!(fired.get(), Some(Trial::Fires(_)))>{verdict}</p>
            {checkbox(form, Field::Confirm)}
        </fieldset>
    }
    .into_any()
}

fn trial_input(label: &'static str, value: RwSignal<String>) -> AnyView {
    view! {
        <div class="field">
            <label for=label>{t(label)}</label>
            <input id=label dir="ltr" autocomplete="off" prop:value=value on:input=move |event| value.set(event_target_value(&event)) />
        </div>
    }
    .into_any()
}
