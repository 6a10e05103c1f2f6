//! What a filter asks of a memory. The index and the window's catalog both filter by these
//! conditions.

use memoria_shared::kind::{Kind, Source};
use memoria_shared::search::{Archive, Filter};
use memoria_shared::ticket::TicketKey;

/// One part of a [`Filter`], in its one spelling.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition<'a> {
    /// The memory is in one of these projects.
    Project(Vec<&'a str>),
    Source(&'a [Source]),
    Kind(&'a [Kind]),
    Task(TicketKey),
    Epic(TicketKey),
    /// The memory is dated at or after this Unix second.
    Since(i64),
    /// The memory is dated before this Unix second.
    Until(i64),
    /// The memory is neither retired nor superseded.
    Current,
    /// The memory is in the archive (`true`) or outside it (`false`).
    Archived(bool),
}

/// The conditions that a memory has to meet. `spelling` gives a project's name as the cards spell
/// it.
pub fn conditions<'a>(
    filter: &'a Filter,
    spelling: impl Fn(&'a str) -> &'a str,
) -> Vec<Condition<'a>> {
    let Filter {
        projects,
        kinds,
        sources,
        task,
        epic,
        since,
        until,
        archive,
        current_only,
    } = filter;
    let conditions = [
        (!projects.is_empty())
            .then(|| Condition::Project(projects.iter().map(|name| spelling(name)).collect())),
        (!sources.is_empty()).then_some(Condition::Source(sources)),
        (!kinds.is_empty()).then_some(Condition::Kind(kinds)),
        task.as_deref()
            .and_then(TicketKey::new)
            .map(Condition::Task),
        epic.as_deref()
            .and_then(TicketKey::new)
            .map(Condition::Epic),
        since.map(Condition::Since),
        until.map(Condition::Until),
        current_only.then_some(Condition::Current),
        (*archive != Archive::With).then_some(Condition::Archived(*archive == Archive::Only)),
    ];
    conditions.into_iter().flatten().collect()
}
