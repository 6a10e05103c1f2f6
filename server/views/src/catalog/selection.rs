//! Which cards a filter selects, and which parts of the filter rule out each other card.

use memoria_format::filter::{Condition, conditions};
use memoria_shared::note::Card;
use memoria_shared::search::Filter;

use super::Catalog;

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

impl Catalog {
    /// For each card, the parts of the filter that it fails.
    pub(super) fn misses(&self, filter: &Filter) -> Vec<u8> {
        let conditions = conditions(filter, |name| self.spelling(name));
        let misses = |card: &Card| {
            let failed = conditions
                .iter()
                .filter(|condition| !condition.holds_for(card));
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
