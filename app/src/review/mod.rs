//! The review view: problems in the store that need a person's decision, each with buttons that fix
//! it.

use icondata_core::Icon;
use icondata_lu::*;
use leptos::prelude::*;
use memoria_shared::api::review::{ApplyFix, Concern, Finding, Fix, Group};

use crate::editor;
use crate::server::send;
use crate::state::app;
use crate::ui::memory::{project_and_task, title_button};
use crate::ui::{button, copy, icon, notice, page, toast, when};
use crate::words::{counted, number, t};

/// How many rows a group shows until "show more" is pressed.
const FIRST_ROWS: usize = 5;

/// A concern's icon, its name in the catalogue, and its fixes besides dismissal.
fn describe(concern: Concern) -> (Icon, &'static str, &'static [Fix]) {
    match concern {
        Concern::Stale => (LuFileDiff, "concern-stale", &[Fix::Confirm, Fix::Retire]),
        Concern::Duplicate => (LuMerge, "concern-duplicate", &[Fix::Merge]),
        Concern::Dangling => (LuUnlink, "concern-dangling", &[Fix::Unlink]),
        Concern::Unreadable => (LuFileWarning, "concern-unreadable", &[]),
        Concern::Inbox => (LuInbox, "concern-inbox", &[]),
        Concern::Unused => (LuClock, "concern-unused", &[Fix::Retire]),
        Concern::Unanswered => (LuSearchX, "concern-unanswered", &[]),
    }
}

pub fn review() -> AnyView {
    let concerns = || {
        app()
            .review
            .read()
            .iter()
            .flatten()
            .map(|group| group.concern)
            .collect::<Vec<_>>()
    };
    let content = view! {
        {when(|| app().review.read().as_ref().is_some_and(Vec::is_empty), || notice(LuShieldCheck, "review-empty"))}
        {when(|| app().review.read().is_none(), || notice(LuLoaderCircle, "review-loading"))}
        <For each=concerns key=|concern| *concern children=group />
    };
    page("view-review", t("review-subtitle"), content.into_any())
}

fn group(concern: Concern) -> AnyView {
    let (symbol, name, _) = describe(concern);
    let group = Memo::new(move |_| {
        let found = app()
            .review
            .read()
            .iter()
            .flatten()
            .find(|group| group.concern == concern)
            .cloned();
        found.unwrap_or(Group {
            concern,
            total: 0,
            findings: Vec::new(),
            destinations: Vec::new(),
        })
    });
    let destinations = Memo::new(move |_| group.read().destinations.clone());
    let (ticked, expanded) = (RwSignal::new(Vec::<String>::new()), RwSignal::new(false));
    let shown = Memo::new(move |_| {
        group
            .read()
            .findings
            .iter()
            .take(if expanded.get() {
                usize::MAX
            } else {
                FIRST_ROWS
            })
            .cloned()
            .collect::<Vec<_>>()
    });
    let chosen = Memo::new(move |_| {
        shown
            .get()
            .into_iter()
            .filter(|finding| ticked.read().contains(&finding.key))
            .collect::<Vec<_>>()
    });
    let tick_all = move |event| {
        ticked.set(
            shown
                .read_untracked()
                .iter()
                .filter(|_| event_target_checked(&event))
                .map(|finding| finding.key.clone())
                .collect(),
        );
    };
    let together = move || {
        let count = move || counted("review-chosen", chosen.read().len());
        view! { <div class="together"><span>{count}</span>{fixes(concern, chosen.into(), destinations)}</div> }
            .into_any()
    };
    view! {
        <section class="card concern" aria-label=t(name)>
            <header class="card-head">
                <input type="checkbox" aria-label=t("review-choose-all") on:change=tick_all
                    prop:checked=move || chosen.read().len() == shown.read().len() />
                {icon(symbol)}
                <h3>{t(name)}</h3>
                <span class="badge">{move || number(group.read().total)}</span>
                <p>{t(format!("{name}-why"))}</p>
            </header>
            {when(move || !chosen.read().is_empty(), together)}
            <ul><For each=move || shown.get() key=|finding| serde_json::to_string(finding).ok() children=move |finding| row(concern, finding, ticked, destinations) /></ul>
            {when(
                move || group.read().findings.len() > shown.read().len(),
                move || button("quiet more", Some(LuChevronDown), "show-more", move || expanded.set(true)),
            )}
        </section>
    }
    .into_any()
}

fn row(
    concern: Concern,
    finding: Finding,
    ticked: RwSignal<Vec<String>>,
    destinations: Memo<Vec<String>>,
) -> AnyView {
    let key = StoredValue::new(finding.key.clone());
    let tick = move |event| {
        let mut ticked = ticked.write();
        ticked.retain(|other| *other != *key.read_value());
        ticked.extend(event_target_checked(&event).then(|| key.get_value()));
    };
    let name = finding
        .note
        .as_ref()
        .map_or(&finding.detail, |note| &note.title)
        .clone();
    let notes = finding.note.iter().chain(&finding.other);
    let notes = notes.map(|card| view! { <div class="memory-row">{title_button(card)}<bdi class="remark">{project_and_task(card)}</bdi></div> });
    let notes = notes.collect_view();
    let detail = Some(finding.detail.clone())
        .filter(|detail| !detail.is_empty())
        .map(|detail| match concern {
            Concern::Unanswered => view! { <q dir="auto">{detail}</q> }.into_any(),
            Concern::Dangling => view! { <code>{format!("[[{detail}]]")}</code> }.into_any(),
            _ => view! { <code>{detail}</code> }.into_any(),
        });
    let reason = finding
        .reason
        .clone()
        .map(|reason| view! { <p class="remark">{reason}</p> });
    let wanted = finding.path.as_ref().unwrap_or(&finding.detail).clone();
    let own_action = match concern {
        Concern::Dangling | Concern::Unanswered => {
            Some(button("small", None, "fix-write", move || {
                editor::begin_titled(Some(wanted.clone()))
            }))
        }
        Concern::Unreadable => Some(button("small", None, "copy-path", move || copy(&wanted))),
        _ => None,
    };
    view! {
        <li class="finding">
            <input type="checkbox" aria-label=name prop:checked=move || ticked.read().contains(&key.read_value()) on:change=tick />
            <div class="finding-text">{notes}{detail}{reason}</div>
            <div class="actions">{own_action}{fixes(concern, Signal::stored(vec![finding]), destinations)}</div>
        </li>
    }
    .into_any()
}

fn fixes(
    concern: Concern,
    findings: Signal<Vec<Finding>>,
    destinations: Memo<Vec<String>>,
) -> AnyView {
    let apply = move |fix: Fix| {
        let findings = findings.get_untracked();
        let done = counted("review-done", findings.len());
        send(ApplyFix { findings, fix }, move |()| toast::success(done));
    };
    let offer = move |fix: &Fix| {
        let (class, label) = match fix {
            Fix::Confirm => ("small", "fix-confirm"),
            Fix::Merge => ("small", "fix-merge"),
            Fix::Unlink => ("small", "fix-unlink"),
            Fix::Move(_) => ("small", "fix-move"),
            Fix::Retire => ("small", "retire"),
            Fix::Dismiss => ("small quiet", "dismiss"),
        };
        let fix = fix.clone();
        button(class, None, label, move || apply(fix.clone()))
    };
    let editable = move || {
        findings
            .read()
            .iter()
            .flat_map(|finding| &finding.note)
            .all(|note| note.is_note())
    };
    let destination = (concern == Concern::Inbox)
        .then(|| destination(destinations, move |project| offer(&Fix::Move(project))));
    (
        destination,
        when(editable, move || {
            describe(concern)
                .2
                .iter()
                .map(offer)
                .collect_view()
                .into_any()
        }),
        offer(&Fix::Dismiss),
    )
        .into_any()
}

/// A project picker, and a button that moves notes to the chosen project. Choosing alone moves
/// nothing, because arrow keys change the choice at every step.
fn destination(
    projects: Memo<Vec<String>>,
    offer: impl Fn(String) -> AnyView + Send + 'static,
) -> AnyView {
    let chosen = RwSignal::new(String::new());
    let option = |name: String| view! { <option value=name.clone()>{name.clone()}</option> };
    view! {
        <span class="destination">
            <select class="button small" aria-label=t("fix-destination") on:change=move |event| chosen.set(event_target_value(&event))>
                <option value="" selected hidden>{t("project")}</option>
                <For each=move || projects.get() key=Clone::clone children=option />
            </select>
        </span>
        <fieldset disabled=move || chosen.read().is_empty()>{move || offer(chosen.get())}</fieldset>
    }
    .into_any()
}
