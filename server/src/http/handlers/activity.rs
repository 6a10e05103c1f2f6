//! What models have been asking for.

use memoria_shared::api::activity::{Activity, Recent};
use memoria_store::Result;

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![route(activity)]
}

fn activity(context: &RequestContext, _: Recent) -> Result<Activity> {
    memoria_views::activity::summary(context.memory().activity(), &*context.catalog()?)
}
