//! What needs a person.

use memoria_shared::api::changes::Undoable;
use memoria_shared::api::review::{
    ApplyFix, Concern, Failures, Finding, GetGroup, GetReview, Group, MergePreview, PreviewMerge,
};
use memoria_store::Result;
use memoria_views::review;

use super::changes::undoable;
use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

/// The findings that each group of the review carries.
const FIRST_FINDINGS: usize = 100;

pub fn routes() -> Vec<Routes> {
    vec![
        route(review),
        route(group),
        route(preview_merge),
        route(apply_fix),
    ]
}

fn review(context: &RequestContext, _: GetReview) -> Result<Vec<Group>> {
    let catalog = context.catalog_with_links()?;
    review::review(context.memory(), &catalog, context.language, |_| {
        FIRST_FINDINGS
    })
}

fn group(context: &RequestContext, GetGroup { concern }: GetGroup) -> Result<Option<Group>> {
    let limit = |own: Concern| if own == concern { usize::MAX } else { 0 };
    let catalog = context.catalog_with_links()?;
    let groups = review::review(context.memory(), &catalog, context.language, limit)?;
    Ok(groups.into_iter().find(|group| group.concern == concern))
}

fn preview_merge(context: &RequestContext, request: PreviewMerge) -> Result<Vec<MergePreview>> {
    let preview = |pair: &Finding| {
        let [newer, older] = pair.ids();
        let render = |title: &str, text: &str| context.render(Some(newer), title, text);
        review::preview_merge(context.memory(), newer, older, render)
    };
    request.findings.iter().map(preview).collect()
}

fn apply_fix(context: &RequestContext, request: ApplyFix) -> Result<Undoable<Failures>> {
    undoable(context, |undo| {
        let failures = request.findings.iter().filter_map(|finding| {
            let error = review::apply_fix(context.memory(), finding, &request.fix, undo).err()?;
            Some((finding.key.clone(), error.message().text(context.language)))
        });
        Ok(failures.collect())
    })
}
