//! The map.

use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{Draw, Graph};
use memoria_store::Result;
use memoria_views::note_view;

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![route(draw)]
}

fn draw(context: &RequestContext, request: Draw) -> Result<Graph> {
    let sharing = match &request.selected {
        Some(Subject::Note(id)) => note_view::sharing_files(context.memory(), id)?,
        _ => Vec::new(),
    };
    Ok(memoria_views::map::draw(
        &*context.catalog()?,
        &request,
        &sharing,
        &context.recalls(),
    ))
}
