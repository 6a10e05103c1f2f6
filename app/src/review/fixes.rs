//! The buttons that fix one finding or several, and the report of what they did.

use std::collections::HashMap;

use leptos::prelude::*;
use memoria_shared::api::review::{ApplyFix, Concern, Finding, Fix};
use memoria_shared::messages::Message;

use super::rows::Rows;
use crate::server::send;
use crate::ui::{button, toast, when};
use crate::undo;
use crate::words::{counted, number, say, t};

/// A report names this many findings, and counts the rest.
const MOST_NAMED: usize = 3;

pub fn name(finding: &Finding) -> &str {
    (finding.note.as_ref()).map_or(&finding.detail, |note| &note.title)
}

/// Applies a fix. A finding that it fails for stays in the list, with the reason.
pub fn apply(rows: Rows, findings: Vec<Finding>, fix: Fix) {
    let done = match &fix {
        Fix::Confirm => Message::new("done-confirm"),
        Fix::Merge => Message::new("done-merge"),
        Fix::Unlink => Message::new("done-unlink"),
        Fix::Move(project) => Message::new("done-move").with("project", project),
        Fix::Keep(_) => Message::new("done-keep"),
        Fix::Retire => Message::new("done-retire"),
        Fix::Dismiss => Message::new("done-dismiss"),
    };
    let named = |finding: &Finding| (finding.key.clone(), name(finding).to_owned());
    let mut fixed = Vec::from_iter(findings.iter().map(named));
    send(ApplyFix { findings, fix }, move |reply| {
        let failures: HashMap<_, _> = reply.result.iter().cloned().collect();
        fixed.retain(|(key, _)| !failures.contains_key(key));
        if !fixed.is_empty() {
            undo::offer(reply.undo, say(done.with("what", listed(&fixed))));
        }
        match &reply.result[..] {
            [] => {}
            [(_, message)] if fixed.is_empty() => toast::fail(message.clone()),
            failed => toast::fail(counted("review-failed", failed.len())),
        }
        rows.chosen.try_update(|chosen| {
            for (key, _) in &fixed {
                chosen.remove(key);
            }
        });
        rows.failures.try_set(failures);
    });
}

fn listed(findings: &[(String, String)]) -> String {
    let names = findings.iter().take(MOST_NAMED);
    let names = Vec::from_iter(names.map(|(_, name)| name.as_str())).join(" · ");
    match findings.len().saturating_sub(MOST_NAMED) {
        0 => names,
        more => say(Message::new("names-and-more")
            .with("names", names)
            .with("n", number(more))),
    }
}

/// The concern's buttons. Merge only sets `previewing`.
pub fn fixes(rows: Rows, findings: Signal<Vec<Finding>>, previewing: RwSignal<bool>) -> AnyView {
    let offer = move |class, label, fix: Fix| {
        button(class, None, label, move || {
            apply(rows, findings.get_untracked(), fix.clone())
        })
    };
    let retire = move || offer("small", "retire", Fix::Retire);
    let own = match rows.concern {
        Concern::Stale => (offer("small", "fix-confirm", Fix::Confirm), retire()).into_any(),
        Concern::Duplicate => when(
            move || !previewing.get(),
            move || button("small", None, "merge-preview", move || previewing.set(true)),
        ),
        Concern::Dangling => offer("small", "fix-unlink", Fix::Unlink),
        Concern::Inbox => destination(rows, move |project| {
            offer("small", "fix-move", Fix::Move(project))
        }),
        Concern::Unused => retire(),
        Concern::Clash | Concern::Untrusted | Concern::Unreadable | Concern::Unanswered => {
            ().into_any()
        }
    };
    (own, offer("small quiet", "dismiss", Fix::Dismiss)).into_any()
}

/// A project picker, and a button that moves notes to the chosen project. Choosing alone moves
/// nothing, because arrow keys change the choice at every step.
fn destination(rows: Rows, offer: impl Fn(String) -> AnyView + Send + 'static) -> AnyView {
    let chosen = RwSignal::new(String::new());
    let option = |name: String| view! { <option value=name.clone()>{name.clone()}</option> };
    view! {
        <span class="destination">
            <select class="button small" aria-label=t("fix-destination") on:change=move |event| chosen.set(event_target_value(&event))>
                <option value="" selected hidden>{t("project")}</option>
                <For each=move || rows.group.read().destinations.clone() key=Clone::clone children=option />
            </select>
        </span>
        <fieldset disabled=move || chosen.read().is_empty()>{move || offer(chosen.get())}</fieldset>
    }
    .into_any()
}
