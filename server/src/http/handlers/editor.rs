//! Writing a memory in the form.

use memoria_core::journal::Journal;
use memoria_core::{drafts, duplicates, hooks, notes};
use memoria_format::limits;
use memoria_shared::api::editor::{Preview, Previewed, Rewrite, Save, Trial, TryRule};
use memoria_shared::draft::Unsaved;
use memoria_shared::note::{Details, Masked, Saved};
use memoria_store::{Error, Result};

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![
        route(preview),
        route(save),
        route(rewrite),
        route(keep_draft),
        route(try_rule),
    ]
}

fn preview(
    context: &RequestContext,
    Preview {
        id,
        project,
        title,
        text,
    }: Preview,
) -> Result<Previewed> {
    limits::check_write(text.len())?;
    let similar = duplicates::similar(
        context.memory(),
        &title,
        &text,
        &project,
        id.as_deref().unwrap_or_default(),
    )?;
    Ok(Previewed {
        html: context.render(id.as_deref(), &title, &text)?,
        similar,
    })
}

fn save(context: &RequestContext, Save { id, changes }: Save) -> Result<Saved> {
    match id {
        Some(id) => notes::update(context.memory(), &id, &changes),
        None => notes::add(context.memory(), &changes),
    }
}

fn rewrite(
    context: &RequestContext,
    Rewrite {
        which,
        text,
        revision,
    }: Rewrite,
) -> Result<Vec<Masked>> {
    Ok(Journal::open(context.memory())?
        .rewrite_status_file(which, &text, &revision)?
        .masked)
}

fn keep_draft(context: &RequestContext, draft: Unsaved) -> Result<u64> {
    drafts::keep(context.memory(), draft)
}

fn try_rule(context: &RequestContext, request: TryRule) -> Result<Trial> {
    let TryRule {
        commands,
        paths,
        patterns,
        project,
        sample,
        file,
    } = request;
    let rule = Details {
        commands,
        paths,
        patterns,
        ..Details::default()
    };
    match hooks::try_rule(context.memory(), &project, &rule, &sample, file.as_deref()) {
        Ok(trigger) => Ok(trigger.map_or(Trial::Silent, Trial::Fires)),
        Err(Error::Refused(reason)) => Ok(Trial::Refused(reason.text(context.language))),
        Err(error) => Err(error),
    }
}
