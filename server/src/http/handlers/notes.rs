//! Reading and changing one memory.

use memoria_core::notes;
use memoria_shared::api::notes::{GetReading, History, Open, Opened, Reading, Restore, Version};
use memoria_store::{Error, Result};
use memoria_views::note_view;

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;
use crate::http::markdown;

pub fn routes() -> Vec<Routes> {
    vec![route(open), route(reading), route(restore), route(history)]
}

fn open(context: &RequestContext, Open { id }: Open) -> Result<Option<Opened>> {
    // A looser match, such as a namesake of a deleted note, is not the note that was asked for.
    let mut note = match notes::read(context.memory(), &id) {
        Ok(note) if note.card.id == id => note,
        Ok(_) | Err(Error::NotFound(_)) => return Ok(None),
        Err(error) => return Err(error),
    };
    note.card.project = context.catalog()?.spelling(&note.card.project).to_owned();
    let (gone, changed) = note_view::drifted(context.memory(), &note)?;
    let html = context.render(Some(&id), &note.card.title, &note.text)?;
    Ok(Some(Opened {
        html,
        own_epic: note_view::own_epic(context.memory(), &id)?,
        annotation_project: notes::annotation_project(context.memory(), &id)?,
        recalls: context.recalls().of(&id),
        gone,
        changed,
        note,
    }))
}

fn reading(
    context: &RequestContext,
    GetReading { id, related }: GetReading,
) -> Result<Option<Reading>> {
    let Some(opened) = open(context, Open { id: id.clone() })? else {
        return Ok(None);
    };
    let properties = &opened.note.details.properties;
    let values = Vec::from_iter(properties.iter().map(|(_, values)| joined(values)));
    let targets = note_view::link_targets(context.memory(), Some(&id), &values.join("\n\n"))?;
    let rendered = (properties.iter().zip(&values))
        .map(|((key, _), values)| (key.clone(), markdown::render_value(values, &targets)));
    Ok(Some(Reading {
        ties: note_view::ties(context.memory(), &opened.note, related)?,
        properties: rendered.collect(),
        opened,
    }))
}

/// Short values share a line, and sentences have one each.
fn joined(values: &[String]) -> String {
    const SHORT: usize = 40;
    let are_short = values.iter().all(|value| value.chars().count() <= SHORT);
    values.join(if are_short { ", " } else { "\n" })
}

fn restore(context: &RequestContext, Restore { id, version }: Restore) -> Result<String> {
    notes::restore(context.memory(), &id, version)
}

fn history(context: &RequestContext, History { id }: History) -> Result<Vec<Version>> {
    note_view::differences(context.memory(), &id)
}
