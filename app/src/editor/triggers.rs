//! The editor's fields for a rule's triggers, and an input to try them on a sample.

use icondata_lu::{LuMinus, LuTriangleAlert, LuZap};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use memoria_shared::api::editor::{Trial, TryRule};
use memoria_shared::messages::Message;
use memoria_shared::project::is_global;

use super::inputs::{checkbox, lines};
use super::{Field, Form};
use crate::server::live;
use crate::ui::{icon, when};
use crate::words::{say, t, text};

pub fn triggers(form: Form) -> AnyView {
    let (sample, file) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let list = move |field: Field| field.shape().items(&form.get(field));
    // Beside paths, a phrase fires only in those files, so its trial has to name one.
    let needs_file = move || !list(Field::Paths).is_empty() && !list(Field::Patterns).is_empty();
    let trial = Memo::new(move |_| {
        let sample = Some(sample.get()).filter(|sample| !sample.trim().is_empty())?;
        Some(TryRule {
            id: form.draft.read().id.clone(),
            retired: !form.get(Field::Retired).is_empty(),
            commands: list(Field::Commands),
            paths: list(Field::Paths),
            patterns: list(Field::Patterns),
            project: form.get(Field::Project),
            sample,
            file: Some(file.get()).filter(|file| needs_file() && !file.trim().is_empty()),
        })
    });
    let reply = live(move || trial.get());
    let tried = move || reply.get().filter(|_| trial.read().is_some());
    let verdict = move || {
        Some(match tried()? {
            Trial::Fires { trigger, .. } => (
                icon(LuZap),
                say(Message::new("trial-fires").with("trigger", trigger)),
            ),
            Trial::Silent => (icon(LuMinus), text("trial-silent")),
            Trial::Refused(reason) => (icon(LuTriangleAlert), reason),
        })
    };
    let circumstances = move || match tried()? {
        Trial::Fires {
            is_edit, has_place, ..
        } => Some(when_and_where(
            is_edit,
            &form.get(Field::Project),
            has_place,
        )),
        _ => None,
    };
    let phrase_hint = move || {
        let hint = if needs_file() {
            "triggers-hint-paths"
        } else {
            "triggers-hint"
        };
        (!list(Field::Patterns).is_empty()).then(|| view! { <p class="remark">{text(hint)}</p> })
    };
    view! {
        <fieldset class="triggers">
            <legend>{t("triggers")}</legend>
            <div class="field-row">
                {lines(form, Field::Commands, "commands-placeholder")}
                {lines(form, Field::Paths, "paths-placeholder")}
                {lines(form, Field::Patterns, "patterns-placeholder")}
            </div>
            {phrase_hint}
            <div class="field-row">
                {trial_input("trial", sample)}
                {when(needs_file, move || trial_input("trial-file", file))}
            </div>
            <div class="tried">
                <p class="verdict" role="status" class:fires=move || matches!(tried(), Some(Trial::Fires { .. })) class:refused=move || matches!(tried(), Some(Trial::Refused(_)))>{verdict}</p>
                <p class="remark" aria-live="polite">{circumstances}</p>
            </div>
            {checkbox(form, Field::Confirm)}
        </fieldset>
    }
    .into_any()
}

fn when_and_where(is_edit: bool, project: &str, has_place: bool) -> String {
    let place = match project.trim() {
        project if is_global(project) => "trial-everywhere",
        _ if has_place => "trial-in-project",
        _ => "trial-in-unknown-project",
    };
    let when = text(if is_edit {
        "trial-as-edit"
    } else {
        "trial-as-command"
    });
    format!(
        "{when} {}",
        say(Message::new(place).with("project", project.trim()))
    )
}

fn trial_input(label: &'static str, value: RwSignal<String>) -> AnyView {
    // Enter after a sample means "try it", and must not save the note.
    let stay = |event: KeyboardEvent| {
        if event.key() == "Enter" {
            event.prevent_default();
        }
    };
    view! {
        <div class="field">
            <label for=label>{t(label)}</label>
            <input id=label dir="ltr" autocomplete="off" placeholder=t("trial-placeholder") on:keydown=stay prop:value=value on:input=move |event| value.set(event_target_value(&event)) />
        </div>
    }
    .into_any()
}
