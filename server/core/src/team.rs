//! Trusting a repository's team notes.

use std::path::PathBuf;

use memoria_index::Freshness;
use memoria_shared::messages::Message;
use memoria_store::config::trust;
use memoria_store::root::Root;
use memoria_store::sources::team;
use memoria_store::walk::walk;
use memoria_store::{Error, Result, Scope};
use serde::Serialize;

use crate::Memory;

#[derive(Serialize)]
pub struct Status {
    pub path: PathBuf,
    pub notes: usize,
    pub trusted: bool,
}

/// The team folder of the current repository.
pub fn status(memory: &Memory) -> Result<Status> {
    let root = (memory.scope()?.project)
        .and_then(|project| team::root(&project, memory.settings()))
        .ok_or_else(no_repository)?;
    Ok(Status {
        notes: walk(&root, "").len(),
        trusted: root.policy.holds_rules,
        path: root.path,
    })
}

/// Lets the current repository's team notes reach hooks, or stops that. No tool calls this.
pub fn set_trust(memory: &Memory, trusted: bool) -> Result<Status> {
    status(memory)?;
    let repository = memory
        .scope()?
        .project
        .and_then(|project| project.repository);
    trust::set(
        memory.settings(),
        &repository.ok_or_else(no_repository)?,
        trusted,
    )?;
    // This read indexes the folder, so that it is ready for hooks.
    memory.read(&memory.scope()?, Freshness::Current, |_| Ok(()))?;
    status(memory)
}

fn no_repository() -> Error {
    Error::Refused(Message::new("team-no-repository"))
}

/// The team folders whose notes do not reach hooks.
pub fn untrusted(scope: &Scope) -> impl Iterator<Item = &Root> {
    let roots = scope.roots.iter();
    roots.filter(|root| *root.policy == team::POLICY)
}

/// What the briefing says of team notes that are not trusted. It quotes nothing from them.
pub(crate) fn untrusted_remarks(scope: &Scope) -> Vec<String> {
    untrusted(scope)
        .map(|root| (root, walk(root, "").len()))
        .filter(|(_, count)| *count > 0)
        .map(|(root, count)| {
            format!(
                "- The repository of {} has team notes in {}/ ({count}). They can be searched, but \
                 are not recalled until the user reads them and runs `memoria team trust` there. \
                 Tell the user, and do not run it yourself.",
                root.label,
                team::FOLDER
            )
        })
        .collect()
}
