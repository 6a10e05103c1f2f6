//! Counting, listing and finding memories.

use memoria_core::queries;
use memoria_shared::api::browse::{
    Complete, Find, GetOverview, Hub, List, Matches, Overview, Page, Subject,
};
use memoria_shared::fold::part_named;
use memoria_shared::search::{Marked, Search};
use memoria_store::Result;

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

const HITS: usize = 12;

pub fn routes() -> Vec<Routes> {
    vec![route(overview), route(list), route(find), route(complete)]
}

fn overview(context: &RequestContext, GetOverview { filter }: GetOverview) -> Result<Overview> {
    Ok(context.catalog()?.overview(&filter))
}

fn list(context: &RequestContext, request: List) -> Result<Page> {
    Ok(context.catalog()?.list(&request, &context.recalls()))
}

fn find(context: &RequestContext, Find { text }: Find) -> Result<Matches> {
    let found = queries::search(
        context.memory(),
        &Search {
            text: text.clone(),
            limit: HITS,
            typing: true,
            ..Search::default()
        },
    )?;
    let hub = |(subject, notes): (Subject, usize)| {
        let name = Marked {
            text: subject.name().to_owned(),
            marks: Vec::from_iter(part_named(subject.name(), &text)),
        };
        Hub {
            subject,
            name,
            notes,
        }
    };
    let hubs = context
        .catalog()?
        .hubs_named(&text)
        .into_iter()
        .map(hub)
        .collect();
    Ok(Matches {
        hubs,
        memories: found.hits,
        partial: found.partial,
        text,
    })
}

fn complete(context: &RequestContext, request: Complete) -> Result<Vec<String>> {
    Ok(context.catalog()?.complete(&request))
}
