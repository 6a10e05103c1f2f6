//! "Try a prompt": what a hook would say and why, as `memoria explain` tells it.

use icondata_lu::LuFlaskConical;
use leptos::prelude::*;
use memoria_shared::api::activity::{
    CHARACTERS_PER_TOKEN, Candidate, Explain, Explained, Occasion,
};
use memoria_shared::api::browse::GetOverview;
use memoria_shared::project::may_have_repository;
use memoria_shared::search::Filter;

use crate::server::live;
use crate::state::app;
use crate::ui::memory::title_button;
use crate::ui::{alert, icon, when};
use crate::words::{counted, score, t, text};

/// Each occasion, whose texts are the messages `try-<name>` and `try-<name>-hint`.
const OCCASIONS: [(Occasion, &str); 4] = [
    (Occasion::Prompt, "prompt"),
    (Occasion::Command, "command"),
    (Occasion::Path, "path"),
    (Occasion::Error, "error"),
];

pub(super) fn trial() -> AnyView {
    let (chosen, typed) = (RwSignal::new(OCCASIONS[0]), RwSignal::new(String::new()));
    let (project, picker) = project_picker();
    let adding = RwSignal::new(String::new());
    let is_edit = move || chosen.get().0 == Occasion::Path;
    let request = Memo::new(move |_| {
        let text = Some(typed.read().trim().to_owned()).filter(|text| !text.is_empty())?;
        Some(Explain {
            project: project.get(),
            occasion: chosen.get().0,
            text,
            adding: if is_edit() {
                adding.get()
            } else {
                String::new()
            },
        })
    });
    let reply = live(move || {
        app().language.track();
        request.get()
    });
    let reply = Memo::new(move |_| reply.get().filter(|_| request.read().is_some()));
    let choice = move |own: (Occasion, &'static str)| {
        view! {
            <label>
                <input type="radio" name="occasion" prop:checked=move || chosen.get() == own on:change=move |_| chosen.set(own) />
                {t(format!("try-{}", own.1))}
            </label>
        }
    };
    let outcome = move || match reply.get() {
        None => view! { <p class="remark">{t("try-about")}</p> }.into_any(),
        Some(Err(reason)) => alert(reason.into()),
        Some(Ok(explained)) => explanation(explained),
    };
    let hint = Signal::derive(move || text(&format!("try-{}-hint", chosen.get().1)));
    view! {
        <section class="card try">
            <header class="card-head">{icon(LuFlaskConical)}<h3>{t("try-title")}</h3></header>
            <div class="try-body">
                <div class="try-options">
                    <div class="segments" role="radiogroup" aria-label=t("try-occasion")>{OCCASIONS.map(choice)}</div>
                    {picker}
                </div>
                {text_box(typed, hint)}
                {when(is_edit, move || text_box(adding, t("try-adding-hint")))}
                <p class="try-answer" role="status">{move || reply.get().and_then(Result::ok).map(|it| it.heading)}</p>
                {outcome}
            </div>
        </section>
    }
    .into_any()
}

/// While it is empty it has the page's direction, which is that of its hint.
fn text_box(typed: RwSignal<String>, hint: Signal<String>) -> AnyView {
    view! {
        <div class="field">
            <textarea rows="2" dir=move || (!typed.read().is_empty()).then_some("auto") spellcheck="false" aria-label=hint placeholder=hint
                prop:value=typed.get_untracked() on:input=move |event| typed.set(event_target_value(&event))></textarea>
        </div>
    }
    .into_any()
}

/// The project to try in, and its picker. At first it is the project that the user is looking at or
/// working in, or else the largest.
fn project_picker() -> (Memo<String>, AnyView) {
    let overview = live(|| {
        Some(GetOverview {
            filter: Filter::default(),
        })
    });
    let projects = Memo::new(move |_| {
        let mut all = overview
            .read()
            .as_ref()
            .map(|it| it.projects.clone())
            .unwrap_or_default();
        all.retain(|(name, _)| may_have_repository(name));
        all
    });
    let picked = RwSignal::new(None);
    let project = Memo::new(move |_| {
        let current = app()
            .session
            .read()
            .as_ref()
            .and_then(|it| it.current_project.clone());
        let (filter, projects) = (app().filter.get(), projects.read());
        let usual = (filter.projects.into_iter().chain(current))
            .find(|name| projects.iter().any(|(own, _)| own == name))
            .or_else(|| Some(projects.iter().max_by_key(|(_, count)| count)?.0.clone()));
        picked.get().or(usual).unwrap_or_default()
    });
    let option = move |name: String, label: Signal<String>| {
        view! { <option value=name.clone() prop:selected=move || project.get() == name>{label}</option> }
    };
    let picker = view! {
        <select aria-label=t("try-project") on:change=move |event| picked.set(Some(event_target_value(&event)))>
            {option(String::new(), t("try-no-project"))}
            {move || projects.get().into_iter().map(|(name, _)| option(name.clone(), name.into())).collect_view()}
        </select>
    };
    (project, picker.into_any())
}

fn explanation(
    Explained {
        text,
        offered,
        left_out,
        ..
    }: Explained,
) -> AnyView {
    let tokens = text.chars().count().div_ceil(CHARACTERS_PER_TOKEN);
    let said = (tokens > 0).then(|| view! {
        <details><summary>{move || counted("try-text", tokens)}</summary><pre dir="ltr">{text}</pre></details>
    });
    let close = (!left_out.is_empty()).then(|| view! { <h4>{t("try-close")}</h4> });
    view! {
        <div class="candidates offered">{by_reason(&offered)}</div>
        {said}
        <div class="candidates left-out">{close}{by_reason(&left_out)}</div>
    }
    .into_any()
}

/// The memories in their order, with a reason said once for those in a row that share it.
fn by_reason(candidates: &[Candidate]) -> AnyView {
    let group = |same: &[Candidate]| {
        view! {
            <section><h5 class="section-name">{same[0].reason.clone()}</h5><ul>{same.iter().map(candidate).collect_view()}</ul></section>
        }
    };
    candidates
        .chunk_by(|one, next| one.reason == next.reason)
        .map(group)
        .collect_view()
        .into_any()
}

fn candidate(candidate: &Candidate) -> AnyView {
    let matched = candidate
        .matched
        .iter()
        .map(|words| view! { <mark dir="auto">{words.clone()}</mark> });
    view! {
        <li>
            {title_button(&candidate.card)}
            <span class="matched">{matched.collect_view()}</span>
            <span class="score" title=t("try-score")>{candidate.score.map(|value| score(value.into()))}</span>
        </li>
    }
    .into_any()
}
