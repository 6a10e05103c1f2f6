//! Counting, listing and finding memories.

use memoria_shared::api::browse::{
    Complete, Find, FindInConversations, GetOverview, List, Listed, Matches, Overview, Page,
};
use memoria_shared::search::Hit;
use memoria_store::Result;
use memoria_views::catalog::asks_for_conversations;
use memoria_views::find;

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![
        route(overview),
        route(list),
        route(find),
        route(find_in_conversations),
        route(complete),
    ]
}

fn overview(context: &RequestContext, GetOverview { filter }: GetOverview) -> Result<Overview> {
    let overview = context.catalog()?.overview(&filter);
    Ok(if asks_for_conversations(&filter) {
        context
            .catalog_for(&filter)?
            .overview(&filter)
            .beside(overview)
    } else {
        overview
    })
}

fn list(context: &RequestContext, request: List) -> Result<Page> {
    Ok(context
        .catalog_for(&request.filter)?
        .list(&request, &context.recalls()))
}

fn find(context: &RequestContext, request: Find) -> Result<Matches> {
    find::find(context.memory(), || context.catalog(), request)
}

fn find_in_conversations(
    context: &RequestContext,
    request: FindInConversations,
) -> Result<Listed<Hit>> {
    find::in_conversations(context.memory(), request)
}

fn complete(context: &RequestContext, request: Complete) -> Result<Vec<String>> {
    Ok(context.catalog()?.complete(&request))
}
