//! Which ticket keys in a text are tickets.

use memoria_format::document::dates::split_date;
use memoria_shared::ticket::TicketKey;
use memoria_store::Result;

use crate::db::Snapshot;

/// The tickets that a text names and whose prefix some note uses: by key, by address, or as `#12`.
pub fn known_tickets(snapshot: &Snapshot, text: &str) -> Result<Vec<TicketKey>> {
    let words = || {
        text.split(|c: char| c.is_whitespace() || "()<>[],;\"'`".contains(c))
            .map(|word| word.trim_end_matches(['.', '?', '!', ':']))
    };
    let numbers = words().filter_map(|word| word.strip_prefix('#'));
    let keys = TicketKey::candidates_in(text)
        .into_iter()
        .chain(words().filter_map(TicketKey::from_url));
    known(
        snapshot,
        keys.chain(numbers.flat_map(|number| numbered_here(snapshot, number))),
    )
}

fn known(snapshot: &Snapshot, keys: impl Iterator<Item = TicketKey>) -> Result<Vec<TicketKey>> {
    let mut known = Vec::new();
    for key in keys.take(50) {
        if !known.contains(&key) && snapshot.knows_prefix(&key)? {
            known.push(key);
        }
    }
    Ok(known)
}

/// What a bare number may mean in the current project: an issue of its remote, or its own `#12`.
fn numbered_here(snapshot: &Snapshot, number: &str) -> Vec<TicketKey> {
    let Some(project) = snapshot
        .scope
        .project
        .as_ref()
        .filter(|_| number.parse::<u64>().is_ok())
    else {
        return Vec::new();
    };
    let remote = project
        .repository
        .as_ref()
        .and_then(|repository| repository.remote.as_deref()?.split_once('/'));
    let owners = remote
        .map(|(_, path)| path)
        .into_iter()
        .chain([project.name.as_str()]);
    owners
        .filter_map(|owner| TicketKey::new(&format!("{owner}#{number}")))
        .collect()
}

/// The task that the current git branch names: `feature/pay-12-cache`, `feat/203-sampling` or
/// `issue-203`.
pub fn branch_task(snapshot: &Snapshot) -> Result<Option<TicketKey>> {
    let branch = snapshot
        .scope
        .project
        .as_ref()
        .and_then(|project| project.repository.as_ref()?.branch())
        .unwrap_or_default();
    let name = branch.rsplit('/').next().unwrap_or_default().to_lowercase();
    let mut words = name.split(['-', '_']).skip_while(|word| {
        ["issue", "issues", "gh", "fix", "bug", "feat", "feature"].contains(word)
    });
    // A branch that is named after a day, as `2026-05-12` is, names no issue.
    let number = words
        .next()
        .filter(|_| split_date(&name).0.is_none())
        .unwrap_or_default();
    let keys = TicketKey::candidates_in(&branch)
        .into_iter()
        .chain(numbered_here(snapshot, number.trim_start_matches('#')));
    Ok(known(snapshot, keys)?.into_iter().next())
}
