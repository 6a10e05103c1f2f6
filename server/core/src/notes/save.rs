//! Saving a new note.

use jiff::ZonedDateTime;
use memoria_format::document::edit::{Value, set_body, set_field};
use memoria_format::document::{Document, Field, dates};
use memoria_format::file_names::slug;
use memoria_format::project_name::{GLOBAL, INBOX, ProjectName, project_key};
use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_format::util::OrLog;
use memoria_index::Freshness;
use memoria_index::search::tickets;
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Changes, Details, Outcome, Saved};
use memoria_shared::ticket::TicketKey;
use memoria_store::files::{Earlier, Writer};
use memoria_store::project::spelled_as_in;
use memoria_store::{Error, Opened, Result, Scope};

use super::checked::{Checked, check, list, missing};
use super::moves::Ids;
use super::update::set_anchors;
use crate::duplicates::is_same_note;
use crate::{Memory, duplicates};

/// Saves a note, unless the same one is there already. It waits for no sweep, and needs no index.
pub fn add(memory: &Memory, changes: &Changes) -> Result<Saved> {
    let scope = memory.scope()?;
    let mut checked = check(memory, changes, &scope, &Details::default())?;
    let current = scope
        .project
        .as_ref()
        .map(|current| spelled_as_in(&memory.settings().home, current.name.clone()));
    let current = current.filter(|name| scope.notes().admits(name.as_str()));
    let project = checked
        .project
        .clone()
        .or(current.clone())
        .map_or_else(|| ProjectName::new(INBOX), Ok)?;
    let now = ZonedDateTime::now();
    fill_in(memory, &mut checked, &scope, &project, &now)?;

    let mut file = TextFile::default();
    checked
        .fields
        .iter()
        .try_for_each(|(field, value)| set_field(&mut file, *field, value))?;
    set_body(
        &mut file,
        checked.text.as_ref().unwrap_or(&Redacted::default()),
    )?;
    let title =
        Some(slug(checked.line(Field::Title).unwrap_or_default())).filter(|slug| !slug.is_empty());
    let stem = format!(
        "{project}/{}-{}",
        now.date(),
        title.as_deref().unwrap_or("nota")
    );
    let new = scope
        .notes()
        .parse(&file, &format!("{stem}.md"), now.timestamp());
    set_anchors(&mut file, &new, &scope)?;
    let namesakes = memory.read(&scope, Freshness::AsIndexed, |snapshot| {
        duplicates::namesakes(snapshot, &new.card.title, &[&new.card.project])
    });
    let (current_namesakes, past_namesakes): (Vec<_>, Vec<_>) = namesakes
        .or_log("look for namesakes")
        .unwrap_or_default()
        .into_iter()
        .partition(Card::is_current);

    let ids = Ids::of(memory, &scope, stem);

    let writer = Writer::lock(memory.settings())?;
    if let Some(bound) = scope.current_if(project.as_str()) {
        bound.bind_on_save(&project, memory.settings(), &writer)?;
    }
    // Today's namesakes are looked for on disk, since another process may not have indexed its save
    // yet.
    let past_ids = foldhash::HashSet::from_iter(past_namesakes.iter().map(|past| &past.id));
    let twin = ids
        .used(memory, scope.notes())
        .filter(|id| !past_ids.contains(id))
        .chain(current_namesakes.into_iter().map(|card| card.id))
        .filter_map(|id| scope.open(&id).or_log("read a namesake")?)
        // A team note is no twin: it is not written unasked, and may not reach hooks.
        .filter(|old| old.root == scope.notes())
        .find(|old| is_same_note(&old.document, &new));
    let (relative, outcome) = match twin {
        Some(twin) => (merge(&writer, twin, &checked)?, Outcome::Duplicate),
        None => {
            let relative = ids.free(&writer, scope.notes(), &[])?;
            writer.write(scope.notes(), &relative, &file, Earlier::Kept)?;
            (relative, Outcome::Created)
        }
    };
    drop(writer);
    memory.shown().whole(&relative, &new.text);
    memory.index().refresh(scope.notes(), &[&relative]);

    let similar = memory.read(&scope, Freshness::AsIndexed, |snapshot| {
        duplicates::similar_in(snapshot, &new, &relative)
    });
    Ok(Saved {
        path: scope.notes().path.join(&relative).display().to_string(),
        id: relative,
        outcome,
        redactions: checked.masked.len(),
        masked: checked.masked,
        is_merged: false,
        lacks: if outcome == Outcome::Created {
            lacking_for_recall(&new)
        } else {
            Vec::new()
        },
        similar: similar.or_log("look for similar notes").unwrap_or_default(),
        current_project: current
            .filter(|current| current.key() != project.key())
            .map(|current| current.to_string()),
        project: project.to_string(),
    })
}

/// Checks for what a new note must have, and adds what follows from where and when it is saved.
fn fill_in(
    memory: &Memory,
    checked: &mut Checked,
    scope: &Scope,
    project: &ProjectName,
    now: &ZonedDateTime,
) -> Result<()> {
    for field in [Field::Kind, Field::Title] {
        checked.line(field).ok_or_else(|| missing(field))?;
    }
    if checked
        .text
        .as_ref()
        .is_none_or(|text| text.as_str().trim().is_empty())
    {
        return Err(Error::Refused(
            Message::new("error-missing").with("field", "texto"),
        ));
    }
    let text = |value: &dyn ToString| Value::Text(Redacted::new(&value.to_string()));
    let mut added = vec![
        (Field::Project, text(project)),
        (Field::Date, text(&dates::iso(now))),
    ];
    if checked.line(Field::Task).is_none() {
        let task = checked
            .line(Field::Url)
            .and_then(TicketKey::from_url)
            .or_else(|| {
                scope.current_if(project.as_str())?;
                memory
                    .read(scope, Freshness::AsIndexed, tickets::branch_task)
                    .or_log("find the branch's task")?
            });
        added.extend(task.map(|task| (Field::Task, text(&task))));
    }
    checked
        .fields
        .retain(|(field, value)| *field != Field::Project && !matches!(value, Value::Absent));
    checked.fields.splice(2..2, added);
    Ok(())
}

/// Adds to the note that is already there whatever else the second save says about it.
fn merge(
    writer: &Writer,
    Opened {
        root,
        relative,
        mut file,
        document,
    }: Opened,
    checked: &Checked,
) -> Result<String> {
    let before = file.text().to_owned();
    for (field, value) in &checked.fields {
        let old = document.items(*field);
        if matches!(value, Value::List(_)) && value.items().iter().any(|item| !old.contains(item)) {
            // The old items are the user's own text, and stay as they are.
            set_field(
                &mut file,
                *field,
                &list(
                    old.into_iter()
                        .chain(value.items())
                        .map(Redacted::assembled),
                ),
            )?;
        } else if old.is_empty() {
            set_field(&mut file, *field, value)?;
        }
    }
    if file.text() != before {
        writer.write(root, &relative, &file, Earlier::Kept)?;
    }
    Ok(relative)
}

/// A note that holds in every project names no files.
fn lacking_for_recall(note: &Document) -> Vec<String> {
    let has_repository = ![GLOBAL, INBOX].contains(&project_key(&note.card.project).as_str());
    let wanted = [Field::Synonyms]
        .into_iter()
        .chain(has_repository.then_some(Field::Files));
    wanted
        .filter(|field| note.items(*field).is_empty())
        .map(|field| field.keys()[0].to_owned())
        .collect()
}
