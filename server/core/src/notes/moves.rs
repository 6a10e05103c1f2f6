//! A note's id is its path. This module chooses ids, and has what points at a note follow it to a
//! new one.

use foldhash::HashMap;
use memoria_format::document::edit::{Value, set_field};
use memoria_format::document::{Document, Field};
use memoria_format::file_names::numbered;
use memoria_format::link_keys::{is_path, lookup_key};
use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_format::util::OrLog;
use memoria_index::db::{Facet, Snapshot};
use memoria_index::links::Resolver;
use memoria_index::{Freshness, links, lookup};
use memoria_store::files::Writer;
use memoria_store::files::history::History;
use memoria_store::root::Root;
use memoria_store::{Result, Scope, Viewer};

use super::checked::list;
use crate::{Memory, drafts};

/// The ids that a note may get: `stem.md`, `stem-2.md` and so on, without those that notes still
/// use for a note that has moved or gone.
pub(super) struct Ids {
    stem: String,
    claimed: Vec<String>,
}

impl Ids {
    /// This asks the index, so call it before taking the lock. Without an index no id is claimed.
    pub fn of(memory: &Memory, scope: &Scope, stem: String) -> Self {
        let claimed = |snapshot: &Snapshot| {
            let mut claimed = Vec::new();
            for id in numbered(&stem, "md").filter(|id| !is_used(memory, scope.notes(), id)) {
                let key = lookup_key(&id);
                if snapshot
                    .facet_counts([Facet::Name(&key), Facet::Supersedes(&key)])?
                    .is_empty()
                {
                    break;
                }
                claimed.push(id);
            }
            Ok(claimed)
        };
        let claimed = memory.read(scope, Freshness::AsIndexed, claimed);
        Self {
            claimed: claimed.or_log("look for former ids").unwrap_or_default(),
            stem,
        }
    }

    /// The ids that notes have or had.
    pub fn used(&self, memory: &Memory, root: &Root) -> impl Iterator<Item = String> {
        numbered(&self.stem, "md")
            .take_while(|id| self.claimed.contains(id) || is_used(memory, root, id))
    }

    /// The first free id. A note may take back an id that is among its own `aliases`.
    pub fn free(&self, writer: &Writer, root: &Root, aliases: &[String]) -> Result<String> {
        let is_unclaimed = |id: &String| !self.claimed.contains(id) || aliases.contains(id);
        writer.free_name(root, numbered(&self.stem, "md").filter(is_unclaimed))
    }
}

fn is_used(memory: &Memory, root: &Root, id: &str) -> bool {
    root.path.join(id).exists()
        || History::of(&memory.settings().home, root, id).is_ok_and(|history| history.exists())
}

/// The path that a note would have in another project's folder, without its extension.
pub(super) fn stem_in(project: &str, id: &str) -> String {
    let below = id.split_once('/').map_or(id, |(_, below)| below);
    format!("{project}/{}", without_extension(below))
}

pub(super) fn without_extension(id: &str) -> &str {
    id.rsplit_once('.').map_or(id, |(stem, _)| stem)
}

/// A note's move, worked out before the lock is taken.
pub(super) struct Move {
    pub ids: Ids,
    /// Whether some link from or to the note may depend on where the note is.
    pub is_linked: bool,
    /// The id that each entry of the note's `substitui` means before the move.
    superseded: HashMap<String, String>,
}

impl Move {
    pub fn plan(memory: &Memory, scope: &Scope, id: &str, stem: String) -> Self {
        let linked = |snapshot: &Snapshot| {
            let row = lookup::find(snapshot, id, true)?;
            let is_linked = snapshot.is_partial
                || row.links.iter().any(|link| is_path(link))
                || !links::linking_to(snapshot, &row)?.is_empty()
                || !links::superseding(snapshot, &row)?.is_empty();
            let resolver = Resolver::new(snapshot, &row.supersedes)?;
            let with_id = |old: &String| {
                Some((
                    old.clone(),
                    resolver.predecessor(old, &row)?.card.id.clone(),
                ))
            };
            Ok((
                is_linked,
                HashMap::from_iter(row.supersedes.iter().filter_map(with_id)),
            ))
        };
        // A private project's links count too, though the caller may not see them.
        let person = memory.seen_by(Viewer::Person);
        let found = person
            .scope()
            .and_then(|all| person.read(&all, Freshness::Current, linked));
        let (is_linked, mut superseded) = found
            .or_log("look for links to a note")
            .unwrap_or((true, HashMap::default()));
        superseded.retain(|_, old| matches!(scope.open(old), Ok(Some(_))));
        Self {
            ids: Ids::of(memory, scope, stem),
            is_linked,
            superseded,
        }
    }

    /// Writes in the note what keeps its links as they are: its old id among its aliases, and ids
    /// for the names in `substitui`, which would mean other notes in another project.
    pub fn record(&self, file: &mut TextFile, note: &Document, from: &str, to: &str) -> Result<()> {
        set_former_ids(file, note, self.is_linked.then_some(from), to)?;
        let by_id = |old: &String| self.superseded.get(old).unwrap_or(old).clone();
        set_list(
            file,
            note,
            Field::Supersedes,
            note.details.supersedes.iter().map(by_id),
        )
    }
}

/// Adds ids to the aliases of a note whose id is now `id`.
pub(super) fn set_former_ids<'i>(
    file: &mut TextFile,
    note: &'i Document,
    former: impl IntoIterator<Item = &'i str>,
    id: &str,
) -> Result<()> {
    let aliases = note
        .details
        .aliases
        .iter()
        .map(String::as_str)
        .chain(former);
    set_list(
        file,
        note,
        Field::Aliases,
        aliases.filter(|alias| *alias != id).map(str::to_owned),
    )
}

fn set_list(
    file: &mut TextFile,
    note: &Document,
    field: Field,
    items: impl Iterator<Item = String>,
) -> Result<()> {
    let value: Value = list(items.map(Redacted::assembled));
    if value.items() != note.items(field) {
        set_field(file, field, &value)?;
    }
    Ok(())
}

/// Points whatever is stored by id at the notes' new ids. A failure is not returned, since the
/// notes have already moved.
pub(crate) fn follow(memory: &Memory, moves: &HashMap<String, String>) {
    if !moves.is_empty() {
        memory
            .activity()
            .rename(moves)
            .or_log("follow a move in the activity log");
        drafts::rename(memory, moves).or_log("follow a move in the drafts");
        moves
            .iter()
            .for_each(|(old, new)| memory.shown().rename(old, new));
    }
}
