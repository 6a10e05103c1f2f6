//! The editor's fields for a rule's triggers, and an input to try them on a sample.

use icondata_lu::{LuMinus, LuTriangleAlert, LuZap};
use leptos::prelude::*;
use memoria_shared::api::notes::{Trial, TryRule};
use memoria_shared::messages::Message;

use super::draft::items;
use super::inputs::lines;
use super::{Field, Form};
use crate::server::live;
use crate::ui::icon;
use crate::words::{say, t, text};

pub fn triggers(form: Form) -> AnyView {
    let sample = RwSignal::new(String::new());
    let trial = Memo::new(move |_| {
        let list = |field| items(&form.get(field), '\n');
        let sample = Some(sample.get()).filter(|sample| !sample.trim().is_empty())?;
        Some(TryRule {
            commands: list(Field::Commands),
            paths: list(Field::Paths),
            patterns: Vec::new(),
            project: String::new(),
            sample,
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
    let confirm = move |event| {
        form.set(
            Field::Confirm,
            if event_target_checked(&event) {
                "yes"
            } else {
                ""
            }
            .to_owned(),
        )
    };
    view! {
        <fieldset class="triggers">
            <legend>{t("triggers")}</legend>
            <div class="field-row">
                {lines(form, Field::Commands, "commands-placeholder")}
                {lines(form, Field::Paths, "paths-placeholder")}
            </div>
            <div class="field">
                <label for="trial">{t("trial")}</label>
                <input id="trial" dir="ltr" autocomplete="off" on:input=move |event| sample.set(event_target_value(&event)) />
            </div>
            <p class="verdict" role="status" class:fires=move || matches!(fired.get(), Some(Trial::Fires(_)))>{verdict}</p>
            <label class="check">
                <input type="checkbox" prop:checked=move || !form.get(Field::Confirm).is_empty() on:change=confirm />
                {t("confirm")}
            </label>
        </fieldset>
    }
    .into_any()
}
