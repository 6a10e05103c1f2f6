//! A memory's earlier versions.

use foldhash::HashMap;
use jiff::Timestamp;
use memoria_format::link_keys::former_ids;
use memoria_format::project_name::{ProjectName, project_key};
use memoria_format::text_file::TextFile;
use memoria_format::util::OrLog;
use memoria_shared::messages::Message;
use memoria_store::files::history::{History, Reason, Version};
use memoria_store::files::{Writer, confine, read_bytes};
use memoria_store::project::spelled_as_in;
use memoria_store::root::{Editing, Root};
use memoria_store::{Error, Result, Scope};

use super::moves::{self, Ids, Move, set_former_ids, stem_in, without_extension};
use super::reference::{identify, present_or_deleted};
use crate::Memory;

/// Puts back the version with this number, or else the latest that differs. What it replaces is
/// kept. A note goes back to where it was at that version, and a deleted file whose place has been
/// taken comes back beside it. Returns the id.
pub fn restore(memory: &Memory, reference: &str, number: Option<u64>) -> Result<String> {
    let scope = memory.scope()?;
    let (root, relative) = present_or_deleted(memory, &scope, reference)?;
    let history = History::of(&memory.settings().home, root, &relative)?;
    let present = read_bytes(&confine(&root.path, &relative)?)?;
    let is_meant = |version: &Version| match number {
        Some(number) => version.number == number,
        None => read_bytes(&version.path).ok().flatten() != present,
    };
    let no_version =
        || Error::NotFound(Message::new("error-no-version").with("id", root.id_of(&relative)));
    let version = history
        .versions()
        .into_iter()
        .find(is_meant)
        .ok_or_else(no_version)?;
    let bytes = read_bytes(&version.path)?.ok_or_else(no_version)?;
    let is_displaced = number.is_none()
        && present.is_some()
        && history
            .last_deletion()
            .is_some_and(|deletion| deletion.number == version.number);

    let restored = if is_displaced {
        restore_beside(memory, &scope, root, &relative, &bytes)?
    } else if let Some(present) = present.filter(|_| root.policy.has_project_folders) {
        restore_note(
            memory,
            &scope,
            &relative,
            &present,
            &bytes,
            history.former_path(&version),
        )?
    } else {
        Writer::lock(memory.settings())?.restore(root, &relative, &bytes)?;
        relative.clone()
    };
    memory.index().refresh(root, &[&relative, &restored]);
    Ok(root.id_of(&restored))
}

/// Restores a deleted file under a name of its own, and takes its history along.
fn restore_beside(
    memory: &Memory,
    scope: &Scope,
    root: &Root,
    relative: &str,
    bytes: &[u8],
) -> Result<String> {
    let ids = Ids::of(memory, scope, without_extension(relative).to_owned());
    let writer = Writer::lock(memory.settings())?;
    let beside = ids.free(&writer, root, &[])?;
    writer.move_history(root, relative, &beside)?;
    writer.restore(root, &beside, bytes)?;
    Ok(beside)
}

/// Restores a version of a note that exists, in the folder that the note had then. The note keeps
/// the ids by which links reach it today. Returns its id.
fn restore_note(
    memory: &Memory,
    scope: &Scope,
    id: &str,
    present: &[u8],
    version: &[u8],
    former_path: Option<String>,
) -> Result<String> {
    let root = scope.notes();
    let parse = |file: &TextFile| root.parse(file, id, Timestamp::UNIX_EPOCH);
    let (present, mut file) = (parse(&TextFile::decode(present)), TextFile::decode(version));
    // Where the history does not say where the note was, the version's header does.
    let by_header = || {
        let project = ProjectName::new(&parse(&file).card.project).ok()?;
        let is_elsewhere = [
            &present.card.project,
            root.project_folder(id).unwrap_or_default(),
        ]
        .iter()
        .all(|own| project_key(own) != project.key());
        is_elsewhere.then(|| stem_in(spelled_as_in(&memory.settings().home, project).as_str(), id))
    };
    let planned = former_path
        .map(|path| without_extension(&path).to_owned())
        .or_else(by_header)
        .filter(|stem| stem != without_extension(id) && root.admits(stem))
        .map(|stem| Move::plan(memory, scope, id, stem));

    let writer = Writer::lock(memory.settings())?;
    let aliases = &present.details.aliases;
    let restored = match &planned {
        Some(planned) => planned.ids.free(&writer, root, aliases)?,
        None => id.to_owned(),
    };
    let note = parse(&file);
    let former = former_ids(aliases).chain(
        planned
            .as_ref()
            .filter(|planned| planned.is_linked)
            .map(|_| id),
    );
    // A version that cannot be edited is still put back, byte for byte.
    let is_edited = !file.is_lossy()
        && set_former_ids(&mut file, &note, former, &restored)
            .or_log("keep a note's former ids")
            .is_some();
    writer.restore(
        root,
        id,
        &if is_edited {
            file.bytes()
        } else {
            version.into()
        },
    )?;
    if restored != id {
        writer.rename(root, id, &restored)?;
        drop(writer);
        moves::follow(
            memory,
            &HashMap::from_iter([(id.to_owned(), restored.clone())]),
        );
    }
    Ok(restored)
}

/// Lets `edit` change a memory's file by hand, and keeps the version from before. Returns the id.
pub fn edit_by_hand<E: From<Error>>(
    memory: &Memory,
    reference: &str,
    edit: impl FnOnce(&std::path::Path) -> std::result::Result<(), E>,
) -> std::result::Result<String, E> {
    let scope = memory.scope()?;
    let id = identify(memory, &scope, reference)?;
    let (root, relative) = scope
        .locate(&id)
        .ok_or_else(|| Error::no_memory(reference))?;
    if root.policy.editing == Editing::Never {
        return Err(Error::Refused(Message::new("error-read-only").with("id", id)).into());
    }
    let path = root.path.join(&relative);
    // The old version is kept before the edit, since some editors return at once, and a closed
    // terminal ends this process too.
    let before = read_bytes(&path)?.unwrap_or_default();
    Writer::lock(memory.settings())?.keep(root, &relative, &before, Reason::Replaced)?;
    let edited = edit(&path);
    memory.index().refresh(root, &[&relative]);
    edited.map(|()| id)
}

/// A file's earlier versions, newest first.
pub fn versions(memory: &Memory, root: &Root, relative: &str) -> Result<Vec<Version>> {
    Ok(History::of(&memory.settings().home, root, relative)?.versions())
}
