//! The review view: problems in the store that need a person's decision, each with buttons that fix
//! it, and the notes that were deleted.

mod clash;
mod deleted;
mod fixes;
mod group;
mod merge;
mod row;
mod rows;
mod trust;

use icondata_lu::{LuLoaderCircle, LuShieldCheck};
use leptos::prelude::*;

use crate::state::app;
use crate::ui::{notice, page, when};
use crate::words::t;

/// How many rows a list shows until "show more" is pressed, and how many each press adds.
const FIRST_ROWS: usize = 5;
const MORE_ROWS: usize = 100;

pub fn review() -> AnyView {
    let concerns = || {
        let review = app().review.read();
        Vec::from_iter(review.iter().flatten().map(|group| group.concern))
    };
    let content = view! {
        {when(|| app().review.read().as_ref().is_some_and(Vec::is_empty), || notice(LuShieldCheck, "review-empty"))}
        {when(|| app().review.read().is_none(), || notice(LuLoaderCircle, "review-loading"))}
        <For each=concerns key=|concern| *concern children=group::group />
        {deleted::deleted()}
    };
    page("view-review", t("review-subtitle"), content.into_any())
}
