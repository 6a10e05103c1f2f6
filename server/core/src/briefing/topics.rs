//! What each topic of the briefing has to say.

use std::ops::RangeInclusive;
use std::sync::Arc;

use jiff::ToSpan;
use memoria_format::inert::one_line;
use memoria_format::limits::shorten;
use memoria_format::project_name::project_key;
use memoria_format::util::OrLog;
use memoria_index::db::{Row, Snapshot};
use memoria_index::lookup;
use memoria_index::search::tickets;
use memoria_shared::kind::Kind;
use memoria_shared::search::{Archive, Filter};
use memoria_store::Result;

use super::Topic;
use super::compose::Item;
use crate::journal::{Deadline, Journal, OpenItem};
use crate::{Memory, recalled_note};

const OPEN_ITEM_DAYS: i32 = 30;
/// A deadline is near if the number of days from today to it is in this range.
const NEAR_DAYS: RangeInclusive<i32> = -13..=14;

pub(super) fn most_used(memory: &Memory, mut rules: Vec<Row>) -> Vec<Row> {
    if rules.len() > 1 {
        // If the activity log cannot be read, the newest rules come first.
        let uses = memory
            .activity()
            .uses()
            .or_log("read how often rules were used")
            .unwrap_or_default();
        rules.sort_by_cached_key(|rule| std::cmp::Reverse(uses.get(&rule.card.id).copied()));
    }
    rules
}

pub(super) fn branch_notes(snapshot: &Snapshot) -> Result<(String, Vec<Row>)> {
    let Some(task) = tickets::branch_task(snapshot)? else {
        return Ok(Default::default());
    };
    let mut rows = lookup::newest(
        snapshot,
        &Filter {
            task: Some(task.to_string()),
            ..snapshot.scope.auto_recall_filter()
        },
        usize::MAX,
    )?;
    let epic = rows.iter().find_map(|row| row.card.epic.clone());
    let shown = rows
        .first()
        .and_then(|row| row.card.task.as_ref())
        .unwrap_or(&task);
    let heading = format!("This branch's task, {shown}");
    let heading = epic.as_ref().map_or(heading.clone(), |epic| {
        format!("{heading}, and its epic, {epic}")
    });
    let own = epic.iter().map(|epic| Filter {
        task: Some(epic.to_string()),
        ..snapshot.scope.auto_recall_filter()
    });
    // A branch may be named after the epic itself.
    let within = Filter {
        epic: Some(epic.as_ref().unwrap_or(&task).to_string()),
        ..snapshot.scope.auto_recall_filter()
    };
    for filter in own.chain([within]) {
        rows.extend(lookup::newest(snapshot, &filter, usize::MAX)?);
    }
    Ok((heading, rows))
}

pub(super) fn open_items(journal: &Journal) -> Result<Vec<Arc<OpenItem>>> {
    let mut items =
        journal.open_items_since(journal.today().saturating_sub(OPEN_ITEM_DAYS.days()))?;
    items.retain(|item| journal.is_here(item));
    Ok(items)
}

/// The near deadlines, nearest to today first, so that those long missed do not push out the ones
/// that can still be met.
pub(super) fn near_deadlines(journal: &Journal) -> Result<Vec<Deadline>> {
    let mut near = journal.deadlines()?;
    near.retain(|deadline| NEAR_DAYS.contains(&deadline.days_left));
    near.sort_by_key(|deadline| (deadline.days_left.abs(), deadline.days_left < 0));
    Ok(near)
}

impl Item {
    pub(super) fn note(snapshot: &Snapshot, row: Row, topic: Topic) -> Result<Self> {
        let note = recalled_note::recall(snapshot, row)?;
        Ok(Self {
            text: note.heading() + &note.body(topic.text_characters()),
            note: Some(note.card.id),
        })
    }

    pub(super) fn open(item: &OpenItem) -> Self {
        let text = format!(
            "- {} ({})",
            shorten(&item.text, Topic::OpenItems.text_characters()),
            item.day
        );
        Self { text, note: None }
    }

    pub(super) fn due(
        Deadline {
            days_left, text, ..
        }: Deadline,
    ) -> Self {
        let text = match days_left {
            ..-1 => format!("- {} days overdue: {text}", -days_left),
            -1 => format!("- Yesterday: {text}"),
            0 => format!("- Today: {text}"),
            1 => format!("- Tomorrow: {text}"),
            _ => format!("- In {days_left} days: {text}"),
        };
        Self { text, note: None }
    }
}

/// The current project's last summary. A recent one is read from the journal's files, which hooks
/// do not index; an older or archived one is looked up in the index.
pub(super) fn last_summary(snapshot: &Snapshot, journal: Option<&Journal>) -> Result<Option<Item>> {
    let Some(project) = &snapshot.scope.project else {
        return Ok(None);
    };
    let characters = Topic::LastSummary.text_characters();
    if let Some(journal) = journal {
        let recent = journal.visible_entries(
            &journal.layout().sessions,
            Some(journal.today().saturating_sub(OPEN_ITEM_DAYS.days())),
        );
        let mut own = recent
            .iter()
            .filter(|entry| entry.project.as_deref().map(project_key) == Some(project.name.key()));
        if let Some((day, entry)) = own.find_map(|entry| Some((entry.day?, entry))) {
            let (id, highlights) = (
                journal.id_of(&entry.path),
                shorten(&entry.highlights, characters),
            );
            return Ok(Some(Item {
                text: one_line(&format!("- {day}: {highlights} (id: {id})")),
                note: Some(id),
            }));
        }
    }
    let summaries = Filter {
        projects: vec![project.name.to_string()],
        kinds: vec![Kind::Session],
        archive: Archive::With,
        ..Filter::default()
    };
    let row = lookup::newest(snapshot, &summaries, 1)?.pop();
    row.map(|row| Item::note(snapshot, row, Topic::LastSummary))
        .transpose()
}

/// How many memories can be recalled here besides the `listed` ones, and the newest few titles.
pub(super) fn contents(snapshot: &Snapshot, listed: usize) -> Result<Option<Item>> {
    const TITLES: usize = 4;
    let filter = snapshot.scope.auto_recall_filter();
    let count = snapshot.count(&snapshot.matching(&filter))?;
    if count <= listed || snapshot.is_rules_only {
        return Ok(None);
    }
    let mut text = format!(
        "- {count} saved for this project or for all. Each comes up when a prompt, a file or an error matches it."
    );
    if listed == 0 {
        let newest = lookup::newest(snapshot, &filter, TITLES)?;
        let titles: Vec<String> = newest
            .iter()
            .map(|row| shorten(&one_line(&row.card.title), 70))
            .collect();
        if titles.is_empty() {
            return Ok(None);
        }
        text += &format!(" The newest: {}.", titles.join("; "));
    }
    Ok(Some(Item { text, note: None }))
}
