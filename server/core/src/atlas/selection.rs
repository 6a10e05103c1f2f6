//! Which cards a filter selects, and for each of the others, which of its parts ruled the card out.

use memoria_shared::search::Filter;
use memoria_shared::ticket::TicketKey;

use super::Atlas;

pub const PROJECT: u8 = 1;
pub const EPIC: u8 = 1 << 1;
pub const TASK: u8 = 1 << 2;
pub const PERIOD: u8 = 1 << 3;
pub const SOURCE: u8 = 1 << 4;
pub const KIND: u8 = 1 << 5;

impl Atlas {
    /// For each card, the parts of the filter that it fails.
    pub(super) fn misses(&self, filter: &Filter) -> Vec<u8> {
        let projects: Vec<_> = filter.projects.iter().map(|name| self.spelling(name)).collect();
        let [epic, task] = [&filter.epic, &filter.task].map(|key| key.as_deref().and_then(TicketKey::new));
        let period = filter.since.unwrap_or(i64::MIN)..filter.until.unwrap_or(i64::MAX);
        let misses = self.cards.iter().map(|card| {
            let parts = [
                (PROJECT, projects.is_empty() || projects.contains(&card.project.as_str())),
                (EPIC, epic.is_none() || card.epic == epic),
                (TASK, task.is_none() || card.task == task),
                (PERIOD, period.contains(&card.timestamp)),
                (SOURCE, filter.sources.is_empty() || filter.sources.contains(&card.source)),
                (KIND, filter.kinds.is_empty() || filter.kinds.contains(&card.kind)),
            ];
            parts.into_iter().filter(|(_, passes)| !passes).map(|(part, _)| part).sum()
        });
        misses.collect()
    }

    pub(crate) fn matching(&self, filter: &Filter) -> Vec<bool> {
        self.misses(filter).into_iter().map(|misses| misses == 0).collect()
    }
}
