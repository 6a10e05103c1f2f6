//! Moving a personal note into its repository's team folder.

use foldhash::HashMap;
use memoria_format::document::edit::{Value, set_field};
use memoria_format::document::markdown::{link_target, links};
use memoria_format::document::{Field, dates};
use memoria_format::file_names::{markdown_stem, numbered};
use memoria_format::project_name::{ProjectName, project_key};
use memoria_format::redact::{Redacted, redact};
use memoria_format::text_file::TextFile;
use memoria_format::util::OrLog;
use memoria_index::links::Resolver;
use memoria_index::{Freshness, lookup};
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Changes, Details, Outcome, Saved};
use memoria_store::files::{Earlier, Writer, read_text};
use memoria_store::root::Root;
use memoria_store::sources::team;
use memoria_store::walk::walk;
use memoria_store::{Error, Opened, Result, Scope};

use super::checked::{Checked, check, list};
use super::reference::identify;
use super::supersede::refuse_to_disarm;
use super::{add, moves, update_all};
use crate::Memory;
use crate::duplicates::is_same_note;

/// Saves a new note for the team. It is a personal note first, so a failure loses nothing.
pub fn add_shared(memory: &Memory, changes: &Changes) -> Result<Saved> {
    let scope = memory.scope()?;
    let checked = check(memory, changes, &scope, &Details::default())?;
    let current = scope.project.as_ref().map(|current| &current.name);
    let project = checked.project.as_ref().or(current);
    let project = project.ok_or_else(|| Error::Refused(Message::new("team-no-repository")))?;
    refuse_superseding_outside(&team_root(memory, &scope, project.as_str())?, &checked)?;

    let mut personal = add(memory, changes)?;
    if personal.outcome != Outcome::Created {
        // The earlier note may have fields that were not meant for the team.
        return Err(Error::Refused(
            Message::new("team-saved-already").with("id", &personal.id),
        ));
    }
    let shared = share(memory, &personal.id)?;
    Writer::lock(memory.settings())?.erase_history(scope.notes(), &personal.id)?;
    personal.similar.retain(|card| card.id != shared.id);
    Ok(Saved {
        id: shared.id,
        path: shared.path,
        outcome: shared.outcome,
        ..personal
    })
}

/// Moves a personal note to the team folder of its project, keeping the original in the history.
pub fn share(memory: &Memory, reference: &str) -> Result<Saved> {
    let scope = memory.scope()?;
    let id = identify(memory, &scope, reference)?;
    let open = || scope.open(&id)?.ok_or_else(|| Error::no_memory(reference));
    let note = open()?;
    if !note.root.policy.has_project_folders {
        return Err(Error::Refused(
            Message::new("team-not-personal").with("id", &id),
        ));
    }
    refuse_to_disarm(&scope, &note.document)?;
    let root = team_root(memory, &scope, &note.document.card.project)?;
    let links = links_for_the_team(memory, &scope, &note, &root)?;
    let (of_team, others): (Vec<_>, Vec<_>) = superseded_by(memory, &scope, &note)?
        .into_iter()
        .partition(|old| old.starts_with(&root.id_of("")));
    // A team note cannot supersede these, and they must not come back into force.
    let retiring = Changes {
        retired: Some(true),
        ..Changes::default()
    };
    update_all(memory, &others, &retiring)?;

    let writer = Writer::lock(memory.settings())?;
    let note = open()?;
    let text = Redacted::new(for_the_team(&note, &root, &of_team, &links)?.text());
    let file = TextFile::new(&text);
    let (relative, outcome) = match twin_in(&root, &file) {
        Some(twin) => (twin, Outcome::Duplicate),
        None => {
            let stem = markdown_stem(&note.relative).unwrap_or_default();
            let relative = writer.free_name(&root, numbered(stem, "md"))?;
            writer.write(&root, &relative, &file, Earlier::Kept)?;
            (relative, Outcome::Created)
        }
    };
    writer.remove(note.root, &note.relative)?;
    drop(writer);
    memory.index().refresh(note.root, &[&note.relative]);
    memory.index().refresh(&root, &[&relative]);
    moves::follow(
        memory,
        &HashMap::from_iter([(id.clone(), root.id_of(&relative))]),
    );
    Ok(Saved {
        id: root.id_of(&relative),
        path: root.path.join(&relative).display().to_string(),
        project: root.label,
        outcome,
        redactions: text.secrets(),
        masked: text.masked_in("texto"),
        is_merged: false,
        similar: Vec::new(),
        lacks: Vec::new(),
        current_project: None,
    })
}

/// Refuses an edit that would take a team note's effect outside its repository.
pub(super) fn refuse_leaving(scope: &Scope, id: &str, checked: &Checked) -> Result<()> {
    let Some((root, _)) = scope.locate(id) else {
        return Ok(());
    };
    let Some(own) = &root.project else {
        return Ok(());
    };
    if checked
        .project
        .as_ref()
        .is_some_and(|new| new.key() != project_key(own))
    {
        return Err(Error::Refused(Message::new("team-stays").with("id", id)));
    }
    refuse_superseding_outside(root, checked)
}

fn refuse_superseding_outside(root: &Root, checked: &Checked) -> Result<()> {
    // An entry with no folder and no source is a name that the note already had.
    let is_outside = |old: &String| old.contains(['/', ':']) && !old.starts_with(&root.id_of(""));
    match checked
        .items(Field::Supersedes)
        .into_iter()
        .find(is_outside)
    {
        Some(old) => Err(Error::Refused(
            Message::new("team-supersedes").with("id", old),
        )),
        None => Ok(()),
    }
}

fn team_root(memory: &Memory, scope: &Scope, project: &str) -> Result<Root> {
    team::work_trees(&scope.request(memory.settings()))
        .iter()
        .find(|checkout| checkout.name.key() == project_key(project))
        .and_then(|checkout| team::root(checkout, memory.settings()))
        .ok_or_else(|| Error::Refused(Message::new("team-no-checkout").with("project", project)))
}

/// The ids of the memories that a note supersedes.
fn superseded_by(memory: &Memory, scope: &Scope, note: &Opened) -> Result<Vec<String>> {
    if note.document.details.supersedes.is_empty() {
        return Ok(Vec::new());
    }
    memory.read(scope, Freshness::Current, |snapshot| {
        let row = lookup::find(snapshot, &note.document.card.id, true)?;
        let resolver = Resolver::new(snapshot, &row.supersedes)?;
        let old = row
            .supersedes
            .iter()
            .filter_map(|old| resolver.predecessor(old, &row));
        Ok(old.map(|old| old.card.id.clone()).collect())
    })
}

/// The entries of a note's `ligacoes` that may go to the repository: web addresses, and links to
/// its team notes. Any other would give away the title of a note that the team does not have. The
/// text and the other properties are never rewritten, so a link in them to another, private project
/// or to a private folder is refused.
fn links_for_the_team(
    memory: &Memory,
    scope: &Scope,
    note: &Opened,
    root: &Root,
) -> Result<Vec<String>> {
    let Details { properties, .. } = &note.document.details;
    let written = properties.iter().flat_map(|(_, values)| values);
    let written = written.chain([&note.document.text]);
    let in_text = Vec::from_iter(written.flat_map(|text| links(text)));
    let listed = &note.document.details.links;
    if listed.is_empty() && in_text.is_empty() {
        return Ok(Vec::new());
    }
    let is_secret = |card: &Card| {
        let key = project_key(&card.project);
        let mut folders = scope.config.folders.iter();
        folders.any(|folder| folder.private && project_key(&folder.name) == key)
            || key != project_key(&root.label)
                && ProjectName::new(&card.project).is_ok_and(|project| scope.is_private(&project))
    };
    memory.read(scope, Freshness::Current, |snapshot| {
        let row = lookup::find(snapshot, &note.document.card.id, true)?;
        let targets = Vec::from_iter(listed.iter().map(|link| link_target(link).to_owned()));
        let resolver = Resolver::new(snapshot, targets.iter().chain(&in_text))?;
        let reached = |target: &str| {
            let doc = snapshot.visible().among(resolver.resolve(target, &row));
            Ok::<_, Error>(snapshot.stored_rows(&doc, 1)?.pop().map(|row| row.card))
        };
        for target in &in_text {
            if reached(target)?.is_some_and(|card| is_secret(&card)) {
                return Err(Error::Refused(
                    Message::new("share-private-link").with("link", redact(target)),
                ));
            }
        }
        let mut kept = Vec::new();
        for (link, target) in listed.iter().zip(&targets) {
            let is_of_team = |card: Card| card.id.starts_with(&root.id_of(""));
            let is_address = link.starts_with("https://") || link.starts_with("http://");
            if is_address || reached(target)?.is_some_and(is_of_team) {
                kept.push(link.clone());
            }
        }
        Ok(kept)
    })
}

/// The note without what means something only in this home: its project's name, its former ids,
/// all but these `links`, and the ids of what it supersedes, which become file names.
fn for_the_team(
    note: &Opened,
    root: &Root,
    superseded: &[String],
    links: &[String],
) -> Result<TextFile> {
    if note.file.is_lossy() {
        return Err(Error::Refused(
            Message::new("error-not-text").with("path", &note.relative),
        ));
    }
    let (mut file, prefix) = (note.file.clone(), root.id_of(""));
    let names = superseded.iter().filter_map(|id| id.strip_prefix(&prefix));
    let aliases = note
        .document
        .details
        .aliases
        .iter()
        .filter(|alias| markdown_stem(alias).is_none());
    set_field(&mut file, Field::Project, &Value::Absent)?;
    for (field, items) in [
        (Field::Supersedes, list(names.map(Redacted::new))),
        (Field::Aliases, list(aliases.map(|it| Redacted::new(it)))),
        (Field::Links, list(links.iter().map(|it| Redacted::new(it)))),
    ] {
        // Setting a field replaces one entry, and the header may have it twice or with a comment.
        set_field(&mut file, field, &Value::Absent)?;
        set_field(&mut file, field, &items)?;
    }
    // A checkout gives every file a new modification time, which must not date the note.
    let undated = note
        .root
        .parse(&file, &note.relative, jiff::Timestamp::UNIX_EPOCH);
    if undated.card.timestamp == 0
        && let Ok(date) = dates::parse(&note.document.card.date)
    {
        set_field(
            &mut file,
            Field::Date,
            &Value::Text(Redacted::new(&dates::iso(&date))),
        )?;
    }
    Ok(file)
}

/// A team note that already says all that `file` does.
fn twin_in(root: &Root, file: &TextFile) -> Option<String> {
    let parse = |file: &TextFile| root.parse(file, "note.md", jiff::Timestamp::UNIX_EPOCH);
    let new = parse(file);
    for (relative, _) in walk(root, "")
        .into_iter()
        .filter(|(_, stamp)| stamp.is_regular())
    {
        let old = parse(
            &read_text(&root.path, &relative)
                .or_log("read a team note")
                .flatten()
                .unwrap_or_default(),
        );
        let has = |field: &Field| {
            *field == Field::Date
                || new
                    .items(*field)
                    .iter()
                    .all(|item| old.items(*field).contains(item))
        };
        if old.card.is_current() && is_same_note(&old, &new) && Field::ALL.iter().all(has) {
            return Some(relative);
        }
    }
    None
}
