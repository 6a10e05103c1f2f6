//! Which ticket keys in a text are tickets.

use memoria_shared::ticket::TicketKey;

use crate::Result;
use crate::index::Snapshot;

impl Snapshot<'_> {
    /// The ticket keys in a text whose prefix some note uses.
    pub fn known_tickets(&self, text: &str) -> Result<Vec<TicketKey>> {
        let mut known = Vec::new();
        for key in TicketKey::candidates_in(text).into_iter().take(50) {
            if !known.contains(&key) && self.knows_prefix(&key)? {
                known.push(key);
            }
        }
        Ok(known)
    }

    /// The task that the current git branch names.
    pub fn branch_task(&self) -> Result<Option<TicketKey>> {
        let branch = self.scope.project.as_ref().and_then(|project| project.repository.as_ref()?.branch());
        Ok(self.known_tickets(&branch.unwrap_or_default())?.into_iter().next())
    }
}
