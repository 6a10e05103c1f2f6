//! The filters: project, epic, task, period, source and type.

use leptos::prelude::*;
use memoria_shared::api::browse::Overview;
use memoria_shared::kind::{Kind, Source};

use crate::address::{Filters, Period};
use crate::state::app;
use crate::ui::memory::glyph;
use crate::ui::{aria, button, when};
use crate::words::{counted, date, kind_name, number, project_name, t, text};

const PERIODS: [i32; 4] = [7, 30, 90, 365];

/// One option of a filter: its value as the URL spells it, and its label.
type Choice = (String, String);

struct Picker {
    label: &'static str,
    choices: fn(&Overview) -> Vec<Choice>,
    get: fn(&Filters) -> Option<String>,
    set: fn(&mut Filters, Option<String>),
}

fn with_counts(names: &[(String, usize)]) -> Vec<Choice> {
    names
        .iter()
        .map(|(name, count)| {
            (
                name.clone(),
                format!("{} ({})", project_name(name), number(*count)),
            )
        })
        .collect()
}

fn periods(_: &Overview) -> Vec<Choice> {
    let mut choices: Vec<_> = PERIODS
        .iter()
        .map(|days| (days.to_string(), counted("last-days", *days as usize)))
        .collect();
    if let period @ Period::Between(since, until) = app().address.read().filters.period {
        choices.extend(
            period
                .written()
                .map(|value| (value, format!("{} – {}", date(since), date(until - 1)))),
        );
    }
    choices
}

fn sources(overview: &Overview) -> Vec<Choice> {
    let choice = |(source, count): &(Source, usize)| {
        (
            source.as_str().to_owned(),
            format!(
                "{} ({})",
                text(&format!("source-{}", source.as_str())),
                number(*count)
            ),
        )
    };
    let mut choices: Vec<_> = overview.sources.iter().map(choice).collect();
    // Conversations are read and counted only once they are chosen.
    let conversations = Source::Conversation.as_str();
    if choices.iter().all(|(value, _)| value != conversations) {
        choices.push((conversations.to_owned(), text("source-conversation")));
    }
    choices
}

static PICKERS: [Picker; 5] = [
    Picker {
        label: "project",
        choices: |overview| with_counts(&overview.projects),
        get: |filters| filters.project.clone(),
        set: |filters, project| {
            (filters.project, filters.epic, filters.task) = (project, None, None)
        },
    },
    Picker {
        label: "epic",
        choices: |overview| with_counts(&overview.epics),
        get: |filters| filters.epic.clone(),
        set: |filters, epic| (filters.epic, filters.task) = (epic, None),
    },
    Picker {
        label: "task",
        choices: |overview| with_counts(&overview.tasks),
        get: |filters| filters.task.clone(),
        set: |filters, task| filters.task = task,
    },
    Picker {
        label: "period",
        choices: periods,
        get: |filters| filters.period.written(),
        set: |filters, period| {
            filters.period = period
                .and_then(|period| Period::parse(&period))
                .unwrap_or_default()
        },
    },
    Picker {
        label: "source",
        choices: sources,
        get: |filters| filters.source.map(|source| source.as_str().to_owned()),
        set: |filters, source| filters.source = source.and_then(|source| Source::parse(&source)),
    },
];

pub fn filters() -> AnyView {
    let kinds = Memo::new(|_| {
        let mut kinds = Vec::new();
        kinds.extend(
            app()
                .overview
                .read()
                .iter()
                .flat_map(|overview| &overview.kinds)
                .map(|(kind, _)| *kind),
        );
        kinds.extend(&app().address.read().filters.kinds);
        // The types of notes are listed together, unless the store has only other memories.
        if kinds.is_empty() || kinds.iter().any(|kind| Kind::OF_NOTES.contains(kind)) {
            kinds.extend(Kind::OF_NOTES);
        }
        kinds.sort();
        kinds.dedup();
        kinds
    });
    view! {
        <section class="filters">
            <div class="section-head">
                <h2>{t("filters")}</h2>
                {when(|| app().address.read().filters != Filters::default(), || button("link", None, "clear", || app().clear_filters()))}
            </div>
            {PICKERS.iter().map(picker).collect_view()}
            <div class="kinds" role="group" aria-label=t("type")>
                <For each=move || kinds.get() key=|kind| *kind children=kind_toggle />
            </div>
        </section>
    }
    .into_any()
}

fn picker(picker: &'static Picker) -> AnyView {
    let chosen = Memo::new(|_| (picker.get)(&app().address.read().filters));
    let choices = Memo::new(move |_| {
        let mut choices = app()
            .overview
            .read()
            .as_ref()
            .map(picker.choices)
            .unwrap_or_default();
        if let Some(value) = chosen
            .get()
            .filter(|value| choices.iter().all(|(offered, _)| offered != value))
        {
            choices.insert(0, (value.clone(), value));
        }
        choices
    });
    // A project's name can be empty, like the value of "all", so real values are prefixed with `=`.
    let option = move |(value, label): Choice| {
        let marked = format!("={value}");
        view! { <option value=marked prop:selected=move || chosen.read().as_ref() == Some(&value)>{label}</option> }
    };
    let choose = move |event| {
        let value = event_target_value(&event)
            .strip_prefix('=')
            .map(str::to_owned);
        app().change_filters(|filters| (picker.set)(filters, value));
    };
    view! {
        <label class="picker" class:active=move || chosen.read().is_some()>
            <span>{t(picker.label)}</span>
            <select aria-label=t(picker.label) on:change=choose>
                <option value="" prop:selected=move || chosen.read().is_none()>{t("all")}</option>
                <For each=move || choices.get() key=Clone::clone children=option />
            </select>
        </label>
    }
    .into_any()
}

fn kind_toggle(kind: Kind) -> AnyView {
    let count = move || {
        let overview = app().overview.read();
        let counted = overview
            .iter()
            .flat_map(|overview| &overview.kinds)
            .find(|(other, _)| *other == kind);
        number(counted.map_or(0, |(_, count)| *count))
    };
    let toggle = move |_| {
        app().change_filters(|Filters { kinds, .. }| {
            if kinds.contains(&kind) {
                kinds.retain(|other| *other != kind)
            } else {
                kinds.push(kind)
            }
        });
    };
    let pressed = move || aria(app().address.read().filters.kinds.contains(&kind));
    view! {
        <button type="button" class="kind" aria-pressed=pressed on:click=toggle>
            {glyph(kind)}<span>{kind_name(kind)}</span><span class="count">{count}</span>
        </button>
    }
    .into_any()
}
