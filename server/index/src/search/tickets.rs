//! Which ticket keys in a text are tickets.

use memoria_shared::ticket::TicketKey;
use memoria_store::Result;

use crate::db::Snapshot;

/// The ticket keys in a text whose prefix some note uses.
pub fn known_tickets(snapshot: &Snapshot, text: &str) -> Result<Vec<TicketKey>> {
    let mut known = Vec::new();
    for key in TicketKey::candidates_in(text).into_iter().take(50) {
        if !known.contains(&key) && snapshot.knows_prefix(&key)? {
            known.push(key);
        }
    }
    Ok(known)
}

/// The task that the current git branch names.
pub fn branch_task(snapshot: &Snapshot) -> Result<Option<TicketKey>> {
    let branch = snapshot
        .scope
        .project
        .as_ref()
        .and_then(|project| project.repository.as_ref()?.branch());
    Ok(known_tickets(snapshot, &branch.unwrap_or_default())?
        .into_iter()
        .next())
}
