//! Writing a memory in the form.

use memoria_core::journal::Journal;
use memoria_core::{drafts, duplicates, hooks, notes};
use memoria_format::limits;
use memoria_shared::api::changes::Undoable;
use memoria_shared::api::editor::{
    Annotation, FindLookalikes, GetAnnotation, GetStatusText, Merge, Merged, Preview, Previewed,
    RemoveAnnotation, Rewrite, Save, StatusText, Trial, TryRule,
};
use memoria_shared::draft::Unsaved;
use memoria_shared::note::{Changes, Masked, Saved};
use memoria_store::{Error, Result};
use memoria_views::editing;

use super::changes::undoable;
use super::form_words;
use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![
        route(preview),
        route(save),
        route(rewrite),
        route(status_text),
        route(merge),
        route(lookalikes),
        route(annotation),
        route(remove_annotation),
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
    let saved = match id {
        Some(id) => notes::update(context.memory(), &id, &changes),
        None => notes::add(context.memory(), &changes),
    };
    saved
        .map(|saved| form_words::saved(saved, context.language))
        .map_err(|error| form_words::error(error, &changes, context.language))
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

fn status_text(context: &RequestContext, request: GetStatusText) -> Result<Option<StatusText>> {
    let file = Journal::open(context.memory())?.status_file(request.which)?;
    Ok(file.map(|file| StatusText {
        text: file.text,
        revision: file.revision,
    }))
}

fn merge(_: &RequestContext, Merge { fields }: Merge) -> Result<Vec<Merged>> {
    Ok(fields.into_iter().map(editing::merge).collect())
}

fn lookalikes(context: &RequestContext, request: FindLookalikes) -> Result<Vec<String>> {
    editing::lookalikes(context.memory(), &request)
}

fn annotation(context: &RequestContext, request: GetAnnotation) -> Result<Option<Annotation>> {
    let found = notes::original_kind(context.memory(), &request.id)?;
    Ok(found.map(|(original_kind, exists)| Annotation {
        exists,
        original_kind,
    }))
}

fn remove_annotation(context: &RequestContext, request: RemoveAnnotation) -> Result<Undoable<()>> {
    undoable(context, |_| {
        notes::remove_annotation(context.memory(), &request.id)
    })
}

fn keep_draft(context: &RequestContext, draft: Unsaved) -> Result<u64> {
    drafts::keep(context.memory(), draft)
}

fn try_rule(context: &RequestContext, request: TryRule) -> Result<Trial> {
    let rule = Changes {
        project: Some(request.project),
        commands: Some(request.commands),
        paths: Some(request.paths),
        patterns: Some(request.patterns),
        retired: Some(request.retired),
        ..Changes::default()
    };
    let (id, file) = (request.id.as_deref(), request.file.as_deref());
    let tried = hooks::try_rule(context.memory(), id, &rule, &request.sample, file);
    match tried.map_err(|error| form_words::error(error, &rule, context.language)) {
        Ok(Some(tried)) => Ok(Trial::Fires {
            trigger: tried.trigger,
            is_edit: tried.is_edit,
            has_place: tried.has_place,
        }),
        Ok(None) => Ok(Trial::Silent),
        Err(Error::Refused(reason)) => Ok(Trial::Refused(reason.text(context.language))),
        Err(error) => Err(error),
    }
}
