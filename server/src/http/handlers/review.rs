//! What needs a person.

use memoria_shared::api::review::{ApplyFix, GetReview, Group};
use memoria_store::Result;
use memoria_views::review;

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![route(review), route(apply_fix)]
}

fn review(context: &RequestContext, _: GetReview) -> Result<Vec<Group>> {
    review::review(
        context.memory(),
        &*context.catalog_with_links()?,
        context.language,
    )
}

fn apply_fix(context: &RequestContext, request: ApplyFix) -> Result<()> {
    review::apply_fix(context.memory(), &request)
}
