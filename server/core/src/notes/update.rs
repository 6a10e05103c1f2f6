//! Editing a note.

use foldhash::HashMap;
use jiff::Timestamp;
use memoria_format::document::edit::{Value, append, set_body, set_field};
use memoria_format::document::header::Header;
use memoria_format::document::{Document, Field, dates};
use memoria_format::project_name::project_key;
use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_format::util::OrLog;
use memoria_index::links::choose;
use memoria_index::{Freshness, links, lookup};
use memoria_shared::messages::Message;
use memoria_shared::note::{Changes, Outcome, Saved};
use memoria_store::files::{Earlier, Writer};
use memoria_store::root::Editing;
use memoria_store::{Error, Opened, Result, Scope, drift};

use super::annotate::annotate;
use super::checked::{Checked, check, list};
use super::moves::{self, Move, stem_in};
use super::reference::identify;
use super::supersede::{refuse_circle, refuse_disarming_changes};
use crate::Memory;

/// Changes only what `changes` names. With no change, it confirms that the note holds for today's
/// code.
pub fn update(memory: &Memory, reference: &str, changes: &Changes) -> Result<Saved> {
    let mut moves = HashMap::default();
    let saved = update_file(memory, reference, changes, &mut moves);
    moves::follow(memory, &moves);
    saved
}

/// Makes the same changes to each note, and stops at the first that fails.
pub(crate) fn update_all(memory: &Memory, ids: &[String], changes: &Changes) -> Result<()> {
    let mut moves = HashMap::default();
    let updated = ids
        .iter()
        .try_for_each(|id| update_file(memory, id, changes, &mut moves).map(drop));
    moves::follow(memory, &moves);
    updated
}

fn update_file(
    memory: &Memory,
    reference: &str,
    changes: &Changes,
    moves: &mut HashMap<String, String>,
) -> Result<Saved> {
    let scope = memory.scope()?;
    let id = identify(memory, &scope, reference)?;
    let builds_on_old = changes.supersedes.is_some() || changes.commands.is_some();
    let old = builds_on_old
        .then(|| scope.open(&id))
        .transpose()?
        .flatten();
    let old = old.map(|note| note.document.details).unwrap_or_default();
    if scope
        .locate(&id)
        .is_some_and(|(root, _)| root.annotations.is_some())
    {
        return annotate(memory, &scope, &id, changes, &old);
    }
    let checked = check(memory, changes, &scope, &old)?;
    refuse_circle(memory, &scope, &id, &checked.items(Field::Supersedes))?;
    let keeps_old_title = checked.line(Field::Title).is_some_and(|title| {
        breaks_links(memory, &scope, &id, title)
            .or_log("check links")
            .unwrap_or(true)
    });
    super::share::refuse_leaving(&scope, &id, &checked)?;
    let folder = id.split_once('/').map_or("", |(folder, _)| folder);
    let planned_move = checked
        .project
        .as_ref()
        .filter(|_| {
            scope
                .locate(&id)
                .is_some_and(|(root, _)| root.project.is_none())
        })
        .filter(|project| project.key() != project_key(folder))
        .map(|project| Move::plan(memory, &scope, &id, stem_in(project.as_str(), &id)));

    let writer = Writer::lock(memory.settings())?;
    let Opened {
        root,
        relative,
        mut file,
        document: old,
    } = scope
        .open(&id)?
        .ok_or_else(|| Error::no_memory(reference))?;
    if root.policy.editing != Editing::Fields {
        return Err(Error::Refused(
            Message::new("error-read-only").with("id", id),
        ));
    } else if changes
        .revision
        .as_ref()
        .is_some_and(|revision| *revision != file.revision())
    {
        return Err(Error::Conflict(
            Message::new("error-conflict").with("path", relative),
        ));
    }
    refuse_disarming_changes(&scope, &old, &checked.fields)?;
    let before = file.text().to_owned();
    let is_merged = apply(memory, &mut file, &old, &checked)?;
    let parse = |file: &TextFile| root.parse(file, &relative, Timestamp::UNIX_EPOCH);
    if checked.line(Field::Title).is_none() && parse(&file).card.title != old.card.title {
        // The title stood in a heading of the text that was replaced.
        set_field(
            &mut file,
            Field::Title,
            &Value::Text(Redacted::new(&old.card.title)),
        )?;
    }
    let new = parse(&file);
    if keeps_old_title && new.card.title != old.card.title {
        let aliases = old.details.aliases.iter().chain([&old.card.title]).cloned();
        set_field(
            &mut file,
            Field::Aliases,
            &list(aliases.map(Redacted::assembled)),
        )?;
    }
    let has_drifted = || {
        drift::checkout_of(&scope, &new.card)
            .is_some_and(|checkout| drift::detect(checkout, &new.details).is_some())
    };
    let is_confirmation = *changes
        == Changes {
            revision: changes.revision.clone(),
            ..Changes::default()
        };
    // Pinning or retiring a note does not say that it is true.
    let is_edit = Changes {
        pinned: None,
        retired: None,
        revision: None,
        ..changes.clone()
    } != Changes::default();
    if is_confirmation
        || new.text != old.text
        || new.details.files != old.details.files
        || is_edit && has_drifted()
    {
        set_anchors(&mut file, &new, &scope)?;
    }
    let mut moved = relative.clone();
    if let Some(planned) = &planned_move {
        let note = parse(&file);
        moved = planned.ids.free(&writer, root, &note.details.aliases)?;
        planned.record(&mut file, &note, &relative, &moved)?;
    }
    let is_changed = file.text() != before;
    if is_changed {
        let is_append = file.text().starts_with(&before);
        // A note that was dated by its modification time would otherwise become today's.
        let has_date = Header::of(file.text()).is_ok_and(|header| {
            header
                .entry(Field::Date.keys())
                .is_some_and(|date| !date.is_blank())
        });
        if new.card.timestamp != old.card.timestamp && !is_append && !has_date {
            let date = dates::iso(&dates::local(
                Timestamp::from_second(old.card.timestamp).unwrap_or_default(),
            ));
            set_field(&mut file, Field::Date, &Value::Text(Redacted::new(&date)))?;
        }
        writer.write(
            root,
            &relative,
            &file,
            if is_append && checked.text.is_none() {
                Earlier::Dropped
            } else {
                Earlier::Kept
            },
        )?;
    }
    if let Some(text) = &checked.text {
        memory.shown().whole(&id, text.as_str().trim());
    }
    if let Some(text) = &checked.append {
        memory
            .shown()
            .appended(&id, &format!("\n\n{}", text.as_str().trim()));
    }
    if moved != relative {
        writer.rename(root, &relative, &moved)?;
        moves.insert(relative.clone(), moved.clone());
    }
    drop(writer);
    memory.index().refresh(root, &[&relative, &moved]);
    Ok(Saved {
        path: root.path.join(&moved).display().to_string(),
        outcome: if is_changed || moved != relative {
            Outcome::Updated
        } else {
            Outcome::Unchanged
        },
        id: moved,
        project: new.redacted().card.project,
        redactions: checked.masked.len(),
        masked: checked.masked,
        is_merged,
        similar: Vec::new(),
        lacks: Vec::new(),
        current_project: None,
    })
}

/// Whether some link reaches the note only by the title that it is about to lose.
fn breaks_links(memory: &Memory, scope: &Scope, id: &str, title: &str) -> Result<bool> {
    memory.read(scope, Freshness::Current, |snapshot| {
        let row = lookup::find(snapshot, id, true)?;
        let mut retitled = row.clone();
        title.clone_into(&mut retitled.card.title);
        let referring = [
            links::linking_to(snapshot, &row)?,
            links::superseding(snapshot, &row)?,
        ]
        .concat();
        let reaches = |link: &str, from, row| choose(link, Some(from), "", [row]).is_some();
        let linking = snapshot.bare_rows(&snapshot.visible().among(referring))?;
        Ok(linking.iter().any(|from| {
            let mut links = from.links.iter().chain(&from.supersedes);
            links.any(|link| reaches(link, from, &row) && !reaches(link, from, &retitled))
        }))
    })
}

/// Makes the changes in the file. Returns whether the text had to be merged.
fn apply(memory: &Memory, file: &mut TextFile, old: &Document, checked: &Checked) -> Result<bool> {
    let mut is_merged = false;
    if let Some(text) = &checked.text {
        let revised = memory.shown().revise(&old.card.id, &old.text, text)?;
        if revised.text.as_str().trim() != old.text.trim() {
            set_body(file, &revised.text)?;
        }
        is_merged = revised.is_merged;
    }
    if let Some(text) = &checked.append {
        append(file, text);
    }
    for (field, value) in &checked.fields {
        let old = old.items(*field);
        let kept = keeping_secrets(value, &old)?;
        let value = kept.as_ref().unwrap_or(value);
        if value.items() != old {
            set_field(file, *field, value)?;
        }
    }
    Ok(is_merged)
}

/// A text or a list with the secrets of the `old` items back under their masks.
fn keeping_secrets(value: &Value, old: &[String]) -> Result<Option<Value>> {
    let old = old.join("\n");
    let kept = |item: &Redacted| item.keeping_secrets_of(&old);
    Ok(match value {
        Value::Text(text) => Some(Value::Text(kept(text)?)),
        Value::List(items) => Some(Value::List(
            items
                .iter()
                .map(kept)
                .collect::<std::result::Result<_, _>>()?,
        )),
        _ => None,
    })
}

/// Records how the note's files stand now, where they are at hand.
pub(super) fn set_anchors(file: &mut TextFile, note: &Document, scope: &Scope) -> Result<()> {
    let Some(checkout) = drift::checkout_of(scope, &note.card) else {
        return Ok(());
    };
    let quoted = drift::anchors_in(
        checkout,
        &note.details.files,
        &memoria_format::redact::redact(&note.text),
    );
    for (field, items) in [
        (Field::Anchors, quoted),
        (Field::Absent, drift::absent(checkout, &note.details.files)),
    ] {
        if items != note.items(field) {
            set_field(
                file,
                field,
                &list(items.iter().map(|item| Redacted::new(item))),
            )?;
        }
    }
    Ok(())
}
