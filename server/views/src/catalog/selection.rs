//! Which cards a filter selects, and which parts of the filter rule out each other card.

use memoria_format::filter::{Condition, conditions};
use memoria_shared::search::Filter;

use super::Catalog;
use crate::compact_card::CompactCard;

pub(crate) const PROJECT: u8 = 1;
pub(crate) const EPIC: u8 = 1 << 1;
pub(crate) const TASK: u8 = 1 << 2;
pub(crate) const PERIOD: u8 = 1 << 3;
pub(crate) const SOURCE: u8 = 1 << 4;
pub(crate) const KIND: u8 = 1 << 5;

/// The conditions that the window has no control for.
const OTHER: u8 = 1 << 6;

fn part_of(condition: &Condition) -> u8 {
    match condition {
        Condition::Project(_) => PROJECT,
        Condition::Epic(_) => EPIC,
        Condition::Task(_) => TASK,
        Condition::Since(_) | Condition::Until(_) => PERIOD,
        Condition::Source(_) => SOURCE,
        Condition::Kind(_) => KIND,
        Condition::Current | Condition::Archived(_) => OTHER,
    }
}

fn holds(condition: &Condition, card: &CompactCard) -> bool {
    match condition {
        Condition::Project(names) => names.contains(&card.project()),
        Condition::Source(sources) => sources.contains(&card.source),
        Condition::Kind(kinds) => kinds.contains(&card.kind),
        Condition::Task(task) => card.task().is_some_and(|own| task.selects(own)),
        Condition::Epic(epic) => card.epic().is_some_and(|own| epic.selects(own)),
        Condition::Since(second) => card.timestamp >= *second,
        Condition::Until(second) => card.timestamp < *second,
        Condition::Current => card.is_current(),
        Condition::Archived(is_archived) => card.archived == *is_archived,
    }
}

impl Catalog {
    /// For each card, the parts of the filter that it fails.
    pub(super) fn misses(&self, filter: &Filter) -> Vec<u8> {
        let conditions = conditions(filter, |name| self.spelling(name));
        let misses = |card: &CompactCard| {
            let failed = conditions
                .iter()
                .filter(|condition| !holds(condition, card));
            failed.fold(0, |parts, condition| parts | part_of(condition))
        };
        self.cards().map(misses).collect()
    }

    pub(crate) fn matching(&self, filter: &Filter) -> Vec<bool> {
        self.misses(filter)
            .into_iter()
            .map(|misses| misses == 0)
            .collect()
    }
}
