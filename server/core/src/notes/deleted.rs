//! The notes that were deleted and can be restored.

use std::cmp::Reverse;

use memoria_format::file_names::is_conflict_copy;
use memoria_format::project_name::project_key;
use memoria_format::util::OrLog;
use memoria_shared::note::Card;
use memoria_store::files::history::History;
use memoria_store::files::read_text_at;
use memoria_store::root::{Editing, Root};
use memoria_store::{Result, Scope};

use crate::Memory;

/// The notes that were deleted last, each with the Unix second of its deletion, and how many
/// deleted notes there are in all.
pub fn deleted(memory: &Memory, limit: usize) -> Result<(Vec<(Card, i64)>, usize)> {
    let (scope, home) = (memory.scope()?, &memory.settings().home);
    let has_notes = |root: &&Root| root.policy.editing == Editing::Fields;
    let mut deletions = Vec::new();
    for root in scope.roots.iter().filter(has_notes) {
        for relative in History::of(home, root, "")?.files_below() {
            // A settled conflict copy is in the history of its original.
            if root.admits(&relative)
                && !is_conflict_copy(&relative)
                && !root.path.join(&relative).exists()
                && !is_shared(&scope, root, &relative)
                && let Some(version) = History::of(home, root, &relative)?.last_deletion()
            {
                deletions.push((root, relative, version));
            }
        }
    }
    deletions.sort_by_key(|(_, relative, version)| (Reverse(version.time), relative.clone()));
    let cards = deletions.iter().filter_map(|(root, relative, version)| {
        let file = read_text_at(&version.path).or_log("read a deleted note")??;
        let card = root.parse(&file, relative, version.time).redacted().card;
        Some((card, version.time.as_second()))
    });
    Ok((cards.take(limit).collect(), deletions.len()))
}

/// Whether a personal note left its place for its project's team folder.
fn is_shared(scope: &Scope, root: &Root, relative: &str) -> bool {
    let Some(project) = root.project_folder(relative).map(project_key) else {
        return false;
    };
    let name = relative.rsplit('/').next().unwrap_or(relative);
    scope.roots.iter().any(|other| {
        other.policy.editing == Editing::Fields
            && other.project.as_deref().map(project_key).as_ref() == Some(&project)
            && other.path.join(name).is_file()
    })
}
