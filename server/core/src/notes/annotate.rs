//! Annotating a read-only memory. Its fields go in a file of their own in the home, and the
//! original is never written.

use jiff::Timestamp;
use memoria_format::document::edit::{Value, set_field};
use memoria_format::document::{Document, Field};
use memoria_format::project_name::{GLOBAL, project_key};
use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_shared::kind::Kind;
use memoria_shared::messages::Message;
use memoria_shared::note::{Changes, Details, Outcome, Saved};
use memoria_store::files::{Earlier, Writer, read_text};
use memoria_store::root::Root;
use memoria_store::sources::annotation_folder;
use memoria_store::sources::auto_memory::HOME_PROJECT;
use memoria_store::{Error, Opened, Result, Scope};

use super::checked::{Checked, check};
use super::supersede::{refuse_disarming_changes, refuse_to_disarm};
use crate::Memory;

pub(super) fn annotate(
    memory: &Memory,
    scope: &Scope,
    id: &str,
    changes: &Changes,
    details: &Details,
) -> Result<Saved> {
    // Naming the original's type, which may be one that no note has, takes the annotation's away.
    let own_kind = scope.open(id)?.map(|opened| {
        unannotated(opened.root, &opened.file, &opened.relative)
            .card
            .kind
    });
    let reset = changes
        .kind
        .as_deref()
        .and_then(Kind::parse)
        .filter(|kind| Some(*kind) == own_kind);
    let others = Changes {
        kind: changes.kind.clone().filter(|_| reset.is_none()),
        ..changes.clone()
    };
    let mut checked = check(memory, &others, scope, details)?;
    checked
        .fields
        .extend(reset.map(|kind| (Field::Kind, Value::Text(Redacted::new(kind.as_str())))));

    let writer = Writer::lock(memory.settings())?;
    let Opened {
        root,
        relative,
        file: original,
        document: old,
    } = scope.open(id)?.ok_or_else(|| Error::no_memory(id))?;
    refuse_other_changes(&old, &checked)?;
    refuse_disarming_changes(scope, &old, &checked.fields)?;

    let home = Root::home(memory.settings());
    let path = annotation_path(root, &relative);
    let mut file =
        read_text(&home.path, &path)?.unwrap_or_else(|| TextFile::new(&Redacted::default()));
    let before = file.text().to_owned();
    let unannotated = unannotated(root, &original, &relative);
    for (field, value) in &checked.fields {
        if value.items() == old.items(*field) {
            continue;
        }
        let cancels = matches!(value, Value::Absent) && !unannotated.items(*field).is_empty();
        let instead = match field {
            Field::Kind if reset.is_some() => Some(Value::Absent),
            _ => cancels.then(|| empty_value(*field)),
        };
        set_field(&mut file, *field, instead.as_ref().unwrap_or(value))?;
    }
    let is_changed = file.text() != before;
    if is_changed {
        if before.is_empty() && !belongs_to_code(scope, root, &old) {
            set_field(
                &mut file,
                Field::Project,
                &Value::Text(Redacted::new(GLOBAL)),
            )?;
        }
        writer.write(&home, &path, &file, Earlier::Kept)?;
    }
    drop(writer);
    memory.index().refresh(root, &[&relative]);
    let Document { card, details, .. } = root
        .parse(&original, &relative, Timestamp::UNIX_EPOCH)
        .redacted();
    let project = details.applies_in.unwrap_or(card.project);
    let current = scope
        .project
        .as_ref()
        .filter(|current| current.name.key() != project_key(&project));
    Ok(Saved {
        path: home.path.join(&path).display().to_string(),
        outcome: if is_changed {
            Outcome::Updated
        } else {
            Outcome::Unchanged
        },
        id: id.to_owned(),
        project,
        redactions: checked.masked.len(),
        masked: checked.masked,
        is_merged: false,
        similar: Vec::new(),
        lacks: Vec::new(),
        current_project: current.map(|current| current.name.to_string()),
    })
}

/// Deletes a memory's annotation, keeping it in the history.
pub fn remove_annotation(memory: &Memory, id: &str) -> Result<()> {
    let scope = memory.scope()?;
    let writer = Writer::lock(memory.settings())?;
    let Opened {
        root,
        relative,
        document,
        ..
    } = scope
        .open(id)?
        .filter(|opened| opened.root.annotations.is_some())
        .ok_or_else(|| Error::no_memory(id))?;
    refuse_to_disarm(&scope, &document)?;
    writer.remove(
        &Root::home(memory.settings()),
        &annotation_path(root, &relative),
    )?;
    drop(writer);
    memory.index().refresh(root, &[&relative]);
    Ok(())
}

/// The type that a memory has without its annotation, and whether it has an annotation.
pub fn original_kind(memory: &Memory, id: &str) -> Result<Option<(Kind, bool)>> {
    let scope = memory.scope()?;
    Ok(scope.open(id)?.and_then(
        |Opened {
             root,
             relative,
             file,
             ..
         }| {
            let is_annotated = root.annotations.as_ref()?.join(&relative).is_file();
            Some((unannotated(root, &file, &relative).card.kind, is_annotated))
        },
    ))
}

fn annotation_path(root: &Root, relative: &str) -> String {
    format!("{}/{relative}", annotation_folder(root))
}

fn unannotated(root: &Root, original: &TextFile, relative: &str) -> Document {
    let bare = Root {
        annotations: None,
        ..root.clone()
    };
    bare.parse(original, relative, Timestamp::UNIX_EPOCH)
}

/// The project in which a memory's annotation holds, or would once it is written. `None` if the
/// memory takes no annotation.
pub fn annotation_project(memory: &Memory, id: &str) -> Result<Option<String>> {
    let scope = memory.scope()?;
    let read_only = scope
        .open(id)?
        .filter(|opened| opened.root.annotations.is_some());
    Ok(read_only.map(|Opened { root, document, .. }| {
        let is_own = belongs_to_code(&scope, root, &document);
        let Document { card, details, .. } = document.redacted();
        let first = if is_own {
            card.project
        } else {
            GLOBAL.to_owned()
        };
        details.applies_in.unwrap_or(first)
    }))
}

/// Refuses what only a write to the original could change. A field may be repeated as it is.
fn refuse_other_changes(old: &Document, checked: &Checked) -> Result<()> {
    let refusal = |message: &str| Message::new(message).with("id", &old.card.id);
    let texts = [("texto", &checked.text), ("acrescentar", &checked.append)];
    let texts = texts
        .into_iter()
        .filter_map(|(name, text)| text.as_ref().map(|_| name));
    let mut others = checked
        .fields
        .iter()
        .filter(|(field, value)| {
            !Field::OF_ANNOTATIONS.contains(field) && value.items() != old.items(*field)
        })
        .map(|(field, _)| field.keys()[0])
        .chain(texts);
    match others.next() {
        Some(field) => Err(Error::Refused(
            refusal("annotation-field").with("field", field),
        )),
        None if checked.fields.is_empty() => Err(Error::Refused(refusal("error-read-only"))),
        None => Ok(()),
    }
}

/// What an annotation says to take away a field that the original has.
fn empty_value(field: Field) -> Value {
    match field {
        Field::Confirm | Field::Pinned | Field::Retired => Value::Text(Redacted::new("false")),
        _ => Value::List(Vec::new()),
    }
}

/// Whether a conversation can be in the memory's project. A rule in a vault, or in the home
/// folder's auto-memory, would otherwise hold nowhere.
fn belongs_to_code(scope: &Scope, root: &Root, memory: &Document) -> bool {
    let key = project_key(&memory.card.project);
    let mut projects = scope.config.projects.iter();
    memoria_store::sources::policy(root.policy.source).is_recalled_unasked && key != HOME_PROJECT
        || scope.current_if(&memory.card.project).is_some()
        || projects.any(|(name, project)| project_key(name) == key && !project.checkouts.is_empty())
}
