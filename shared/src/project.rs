//! The two projects that have no repository.

use crate::fold::name_key;

/// The project whose notes apply in every project.
pub const GLOBAL: &str = "global";
/// The project that takes the notes that have no other. Hooks never offer those.
pub const INBOX: &str = "inbox";

pub fn is_global(project: &str) -> bool {
    name_key(project) == GLOBAL
}

/// Whether a rule or a pin in this project would reach no agent.
pub fn is_nowhere(project: &str) -> bool {
    ["", INBOX].contains(&name_key(project.trim()).as_str())
}

pub fn may_have_repository(project: &str) -> bool {
    !is_global(project) && !is_nowhere(project)
}
