//! The heading that names and counts what the filters select. The map and the list both show it.

use icondata_lu::LuSearchX;
use leptos::prelude::*;

use super::{button, notice, when};
use crate::state::app;
use crate::words::{counted, dollars, project_name, text};

pub fn summary() -> AnyView {
    let name = || {
        let filters = &app().address.read().filters;
        let narrowest = filters
            .task
            .as_ref()
            .or(filters.epic.as_ref())
            .or(filters.project.as_ref());
        narrowest.map_or_else(|| text("all-projects"), |name| project_name(name))
    };
    let totals = || {
        let overview = app().overview.read();
        let overview = overview.as_ref()?;
        let count = counted("memories", overview.count);
        Some(if overview.cost_usd > 0.0 {
            format!("{count} · {}", dollars(overview.cost_usd))
        } else {
            count
        })
    };
    view! { <div class="selection"><h2><bdi>{name}</bdi></h2><p role="status">{totals}</p></div> }
        .into_any()
}

pub fn nothing_selected() -> AnyView {
    let nothing = || {
        app()
            .overview
            .read()
            .as_ref()
            .is_some_and(|overview| overview.count == 0)
    };
    when(nothing, || {
        view! { <div class="nothing">{notice(LuSearchX, "unmatched")}{button("", None, "clear-filters", || app().clear_filters())}</div> }
            .into_any()
    })
}
