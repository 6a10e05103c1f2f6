//! The map.

use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{Draw, GetTopic, Graph, Topic};
use memoria_store::Result;
use memoria_views::catalog::asks_for_conversations;
use memoria_views::{map, note_view};

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![route(draw), route(topic)]
}

fn draw(context: &RequestContext, request: Draw) -> Result<Graph> {
    let sharing = match &request.selected {
        Some(Subject::Note(id)) => note_view::sharing_files(context.memory(), id)?,
        _ => Vec::new(),
    };
    let catalog = if map::needs_links(&request) && !asks_for_conversations(&request.filter) {
        context.catalog_with_links()?
    } else {
        context.catalog_for(&request.filter)?
    };
    Ok(map::draw(&catalog, &request, &sharing, &context.recalls()))
}

fn topic(context: &RequestContext, GetTopic { id, filter }: GetTopic) -> Result<Option<Topic>> {
    Ok(context.catalog_for(&filter)?.topic(&id))
}
