//! What a conversation should know from its start.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::sync::Arc;

use jiff::ToSpan;
use memoria_format::budget;
use memoria_format::budget::characters;
use memoria_format::limits::shorten;
use memoria_format::util::OrLog;
use memoria_index::db::{RecallKey, Row, Snapshot};
use memoria_index::search::tickets;
use memoria_index::{Freshness, lookup};
use memoria_shared::search::Filter;
use memoria_store::{Result, Scope};
use serde::Serialize;

use crate::journal::{Deadline, Journal, OpenItem};
use crate::{Memory, ToolNames, recalled_note};

const CHARACTERS: usize = 4000;
/// The part of the budget reserved for the count of what was left out.
const CLOSING_CHARACTERS: usize = 200;
const OPEN_ITEM_DAYS: i32 = 30;
/// A deadline is near if the number of days from today to it is in this range.
const NEAR_DAYS: RangeInclusive<i32> = -13..=14;
const PARTIAL: &str = "\n\nThe index is still being built, so this may be incomplete.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Pinned,
    /// The task that the git branch names, and its epic.
    Task,
    OpenItems,
    Deadlines,
    /// The rules that have no trigger.
    Rules,
}

impl Topic {
    pub const ALL: [Self; 5] = [
        Self::Pinned,
        Self::Task,
        Self::OpenItems,
        Self::Deadlines,
        Self::Rules,
    ];

    /// The characters reserved for this topic. It gets more only after the topics that have no
    /// share, so that pinned notes leave space for a deadline, and a long task for the rules.
    fn share(self) -> Option<usize> {
        match self {
            Self::Pinned | Self::Rules => None,
            Self::Task => Some(1100),
            Self::OpenItems | Self::Deadlines => Some(500),
        }
    }

    /// The most characters of one note's text that this topic shows.
    fn text_characters(self) -> usize {
        match self {
            Self::Pinned => 900,
            Self::Rules => 400,
            _ => 200,
        }
    }

    fn items_name(self) -> &'static str {
        [
            "pinned notes",
            "notes of the task",
            "open items",
            "deadlines",
            "rules",
        ][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Briefing {
    /// The briefing's text, empty if there is nothing to say.
    pub text: String,
    /// The ids of the notes in the briefing.
    pub notes: Vec<String>,
    pub left_out: usize,
}

struct Section<'a> {
    topic: Topic,
    heading: String,
    total: usize,
    /// The items not shown yet. Each is worded only when its turn comes, since few fit and a
    /// note's files have to be checked.
    waiting: Peekable<Box<dyn Iterator<Item = Result<Item>> + 'a>>,
    shown: Vec<Item>,
}

struct Item {
    text: String,
    note: Option<String>,
}

/// The current project's briefing, in at most 4,000 characters.
pub fn briefing(memory: &Memory, topics: &[Topic], tools: &ToolNames) -> Result<Briefing> {
    briefing_in(memory, &memory.scope()?, topics, tools, false)
}

pub(crate) fn briefing_in(
    memory: &Memory,
    scope: &Scope,
    topics: &[Topic],
    tools: &ToolNames,
    is_behind: bool,
) -> Result<Briefing> {
    memory.read(scope, Freshness::Current, |snapshot| {
        let (mut sections, mut listed) = (Vec::new(), foldhash::HashSet::default());
        let mut of_notes = |topic: Topic, heading: &str, mut rows: Vec<Row>| {
            rows.retain(|row| listed.insert(row.doc));
            Section::new(topic, heading, rows, move |row| {
                let note = recalled_note::recall(snapshot, row)?;
                Ok(Item {
                    text: note.heading() + &note.body(topic.text_characters()),
                    note: Some(note.card.id),
                })
            })
        };
        // If the journal cannot be read, only its topics are left out. Using the journal directly
        // reports why.
        let journal = Journal::new(memory, scope).or_log("open the journal");
        for &topic in topics {
            sections.push(match topic {
                Topic::Pinned => of_notes(
                    topic,
                    "Pinned",
                    lookup::by_recall_key(snapshot, [RecallKey::Pinned], usize::MAX)?,
                ),
                Topic::Task => {
                    branch_notes(snapshot).map(|(heading, rows)| of_notes(topic, &heading, rows))?
                }
                Topic::OpenItems => {
                    let items = journal
                        .iter()
                        .filter_map(|journal| open_items(journal).or_log("read the open items"))
                        .flatten()
                        .collect();
                    Section::new(topic, "Open items", items, |item| Ok(Item::open(&item)))
                }
                Topic::Deadlines => {
                    let near = journal
                        .iter()
                        .filter_map(|journal| near_deadlines(journal).or_log("read the deadlines"))
                        .flatten()
                        .collect();
                    Section::new(topic, "Deadlines", near, |deadline| Ok(Item::due(deadline)))
                }
                Topic::Rules => of_notes(
                    topic,
                    "Rules",
                    most_used(
                        memory,
                        lookup::by_recall_key(snapshot, [RecallKey::Standing], usize::MAX)?,
                    ),
                ),
            });
        }
        let project = scope
            .project
            .as_ref()
            .map(|project| format!(" for the project {}", project.name));
        let opening = format!(
            "Recalled by Memória from saved notes{}. {} reads one whole, and {} finds more.",
            project.unwrap_or_default(),
            tools.read,
            tools.search
        );
        compose(opening, sections, if is_behind { PARTIAL } else { "" })
    })
}

fn most_used(memory: &Memory, mut rules: Vec<Row>) -> Vec<Row> {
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

fn branch_notes(snapshot: &Snapshot) -> Result<(String, Vec<Row>)> {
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
    let heading = format!("This branch's task, {task}");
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

fn open_items(journal: &Journal) -> Result<Vec<Arc<OpenItem>>> {
    let mut items =
        journal.open_items_since(journal.today().saturating_sub(OPEN_ITEM_DAYS.days()))?;
    items.retain(|item| journal.is_here(item));
    Ok(items)
}

/// The near deadlines, nearest to today first, so that those long missed do not push out the ones
/// that can still be met.
fn near_deadlines(journal: &Journal) -> Result<Vec<Deadline>> {
    let mut near = journal.deadlines()?;
    near.retain(|deadline| NEAR_DAYS.contains(&deadline.days_left));
    near.sort_by_key(|deadline| (deadline.days_left.abs(), deadline.days_left < 0));
    Ok(near)
}

impl Item {
    fn open(item: &OpenItem) -> Self {
        let text = format!(
            "- {} ({})",
            shorten(&item.text, Topic::OpenItems.text_characters()),
            item.day
        );
        Self { text, note: None }
    }

    fn due(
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

fn compose(opening: String, mut sections: Vec<Section>, caveat: &str) -> Result<Briefing> {
    sections.retain(|section| section.total > 0);
    if sections.is_empty() {
        return Ok(Briefing::default());
    }
    let mut room = CHARACTERS - CLOSING_CHARACTERS - characters(&opening) - caveat.len();
    let (mut with_share, without): (Vec<_>, Vec<_>) = sections
        .iter_mut()
        .partition(|section| section.topic.share().is_some());
    for section in &mut with_share {
        room -= section.fill(section.topic.share().unwrap_or_default().min(room))?;
    }
    for section in without.into_iter().chain(with_share) {
        room -= section.fill(room)?;
    }
    let (mut briefing, mut left_out) = (
        Briefing {
            text: opening,
            ..Briefing::default()
        },
        Vec::new(),
    );
    for Section {
        topic,
        total,
        shown,
        ..
    } in sections
    {
        let rest = total - shown.len();
        for item in shown {
            briefing.text += &item.text;
            briefing.notes.extend(item.note);
        }
        left_out.extend((rest > 0).then(|| format!("{rest} of the {}", topic.items_name())));
        briefing.left_out += rest;
    }
    if !left_out.is_empty() {
        briefing.text += &format!("\n\nLeft out: {}.", left_out.join(", "));
    }
    briefing.text += caveat;
    Ok(briefing)
}

impl<'a> Section<'a> {
    fn new<T: 'a>(
        topic: Topic,
        heading: &str,
        all: Vec<T>,
        word: impl Fn(T) -> Result<Item> + 'a,
    ) -> Self {
        let total = all.len();
        let waiting: Box<dyn Iterator<Item = _>> = Box::new(all.into_iter().map(word));
        Self {
            topic,
            heading: heading.to_owned(),
            total,
            waiting: waiting.peekable(),
            shown: Vec::new(),
        }
    }

    /// Shows as many more whole items as fit, and returns the characters that they take.
    fn fill(&mut self, room: usize) -> Result<usize> {
        let mut left = room;
        loop {
            let lead = if self.shown.is_empty() {
                format!("\n\n{}:\n", self.heading)
            } else {
                "\n".to_owned()
            };
            let fits = |item: &Item| budget::take(&mut left, &format!("{lead}{}", item.text));
            let Some(item) = self
                .waiting
                .next_if(|item| item.as_ref().map_or(true, fits))
                .transpose()?
            else {
                return Ok(room - left);
            };
            self.shown.push(Item {
                text: lead + &item.text,
                ..item
            });
        }
    }
}
