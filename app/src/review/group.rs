//! One concern's card.

use icondata_core::Icon;
use icondata_lu::*;
use leptos::prelude::*;
use memoria_shared::api::review::Concern;

use super::fixes::fixes;
use super::merge::preview;
use super::row::row;
use super::rows::Rows;
use crate::ui::{button, icon, when};
use crate::words::{counted, number, t};

/// A concern's icon, and its name in the catalogue.
fn describe(concern: Concern) -> (Icon, &'static str) {
    match concern {
        Concern::Clash => (LuGitCompareArrows, "concern-clash"),
        Concern::Untrusted => (LuUsers, "concern-untrusted"),
        Concern::Stale => (LuFileDiff, "concern-stale"),
        Concern::Duplicate => (LuMerge, "concern-duplicate"),
        Concern::Dangling => (LuUnlink, "concern-dangling"),
        Concern::Unreadable => (LuFileWarning, "concern-unreadable"),
        Concern::Inbox => (LuInbox, "concern-inbox"),
        Concern::Unused => (LuClock, "concern-unused"),
        Concern::Unanswered => (LuSearchX, "concern-unanswered"),
    }
}

pub fn group(concern: Concern) -> AnyView {
    let ((symbol, name), rows) = (describe(concern), Rows::new(concern));
    let chosen = Memo::new(move |_| rows.chosen_findings());
    let total = move || rows.group.read().total;
    let together = move || {
        let count = move || counted("review-chosen", chosen.read().len());
        let previewing = RwSignal::new(false);
        view! {
            <div class="together">
                <span>{count}</span>
                {fixes(rows, chosen.into(), previewing)}
                {preview(rows, chosen.into(), previewing)}
            </div>
        }
        .into_any()
    };
    view! {
        <section class="card concern" aria-label=t(name)>
            <header class="card-head">
                <input type="checkbox" aria-label=t("review-choose-all") on:change=move |event| rows.choose_all(event_target_checked(&event))
                    prop:checked=move || rows.is_choosing_all.get() || chosen.read().len() == total() />
                {icon(symbol)}
                <h3>{t(name)}</h3>
                <span class="badge">{move || number(total())}</span>
                <p>{t(format!("{name}-why"))}</p>
            </header>
            {when(move || !chosen.read().is_empty(), together)}
            <ul><For each=move || rows.shown() key=|finding| serde_json::to_string(finding).ok() children=move |finding| row(rows, finding) /></ul>
            {when(move || rows.has_more(), move || button("quiet more", Some(LuChevronDown), "show-more", move || rows.show_more()))}
        </section>
    }
    .into_any()
}
