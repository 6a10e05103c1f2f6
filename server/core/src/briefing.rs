//! What a conversation should know from its start.

use std::sync::Arc;

use std::ops::RangeInclusive;

use jiff::ToSpan;
use memoria_shared::search::Filter;
use serde::Serialize;

use crate::index::{Cue, Row, Snapshot};
use crate::journal::{Deadline, Journal, OpenItem};
use crate::limits::shorten;
use crate::project::{GLOBAL, project_key};
use crate::scope::Scope;
use crate::{Memory, Result};

const CHARACTERS: usize = 4000;
/// Kept for the count of what was left out.
const CLOSING_CHARACTERS: usize = 200;
/// No more than this many items of a topic can fit.
const MOST_ITEMS: usize = 60;
const OPEN_ITEM_DAYS: i32 = 30;
/// From today to a deadline.
const NEAR_DAYS: RangeInclusive<i32> = -13..=14;
const PARTIAL: &str = "\n\nThe index is still being built, so this may be incomplete.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Pinned,
    /// The task that the git branch names, and its epic.
    Task,
    OpenItems,
    Deadlines,
    /// Those that have no trigger.
    Rules,
}

impl Topic {
    pub const ALL: [Self; 5] = [Self::Pinned, Self::Task, Self::OpenItems, Self::Deadlines, Self::Rules];

    /// The characters that it gets before any earlier topic gets more, so that a long task leaves room for the rules.
    fn share(self) -> usize {
        match self {
            Self::Pinned | Self::Rules => CHARACTERS,
            Self::Task => 1100,
            Self::OpenItems | Self::Deadlines => 500,
        }
    }

    /// Of one note's text.
    fn text_characters(self) -> usize {
        match self {
            Self::Pinned => 900,
            Self::Rules => 400,
            _ => 200,
        }
    }

    fn items_name(self) -> &'static str {
        ["pinned notes", "notes of the task", "open items", "deadlines", "rules"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Briefing {
    /// Empty if there is nothing to say.
    pub text: String,
    /// The ids of the notes in it.
    pub notes: Vec<String>,
    pub left_out: usize,
}

struct Section {
    topic: Topic,
    heading: String,
    items: Vec<Item>,
    /// Counts those that are not in `items` too.
    total: usize,
    shown: usize,
}

struct Item {
    text: String,
    note: Option<String>,
}

impl Memory {
    /// In at most 4,000 characters, for the current project.
    pub fn briefing(&self, topics: &[Topic]) -> Result<Briefing> {
        self.briefing_in(&self.scope(&[])?, topics, false)
    }

    pub(crate) fn briefing_in(&self, scope: &Scope, topics: &[Topic], is_behind: bool) -> Result<Briefing> {
        self.read_in(scope, |snapshot| {
            let (mut sections, mut listed) = (Vec::new(), foldhash::HashSet::default());
            let mut of_notes = |topic: Topic, heading: &str, mut rows: Vec<Row>| -> Result<Section> {
                rows.retain(|row| listed.insert(row.doc));
                let total = rows.len();
                let items = rows.into_iter().take(MOST_ITEMS).map(|row| {
                    let note = snapshot.recollect(row)?;
                    Ok(Item { text: note.heading() + &note.body(topic.text_characters()), note: Some(note.card.id) })
                });
                Ok(Section { total, ..Section::new(topic, heading, items.collect::<Result<_>>()?) })
            };
            // A journal that cannot be read costs its own topics only, and its tools say why.
            let journal = Journal::new(self, scope).ok();
            for &topic in topics {
                let of_journal = |heading, lines: &dyn Fn(&Journal) -> Result<Vec<String>>| {
                    let lines = journal.iter().flat_map(lines).flatten();
                    Section::new(topic, heading, lines.map(|text| Item { text, note: None }).collect())
                };
                sections.push(match topic {
                    Topic::Pinned => of_notes(topic, "Pinned", snapshot.cued([Cue::Pinned], usize::MAX)?)?,
                    Topic::Task => {
                        snapshot.branch_notes().and_then(|(heading, rows)| of_notes(topic, &heading, rows))?
                    }
                    Topic::OpenItems => of_journal("Open items", &|journal| open_items(journal, scope)),
                    Topic::Deadlines => of_journal("Deadlines", &deadlines),
                    Topic::Rules => {
                        of_notes(topic, "Rules", self.most_used(snapshot.cued([Cue::Standing], usize::MAX)?))?
                    }
                });
            }
            let project = scope.project.as_ref().map(|project| format!(" for the project {}", project.name));
            let opening = format!(
                "Recalled by Memória from saved notes{}. get_memory reads one whole, and memoria_procurar finds more.",
                project.unwrap_or_default()
            );
            Ok(compose(opening, sections, if is_behind { PARTIAL } else { "" }))
        })
    }

    fn most_used(&self, mut rules: Vec<Row>) -> Vec<Row> {
        if rules.len() > 1 {
            // Without the log, the newest come first.
            let uses = self.activity().uses().unwrap_or_default();
            rules.sort_by_cached_key(|rule| std::cmp::Reverse(uses.get(&rule.card.id).copied()));
        }
        rules
    }
}

impl Snapshot<'_> {
    fn branch_notes(&self) -> Result<(String, Vec<Row>)> {
        let Some(task) = self.branch_task()? else { return Ok(Default::default()) };
        let mut rows = self.newest(&Filter { task: Some(task.to_string()), ..self.scope.unasked() }, usize::MAX)?;
        let epic = rows.iter().find_map(|row| row.card.epic.clone());
        let heading = format!("This branch's task, {task}");
        let heading = epic.as_ref().map_or(heading.clone(), |epic| format!("{heading}, and its epic, {epic}"));
        let own = epic.iter().map(|epic| Filter { task: Some(epic.to_string()), ..self.scope.unasked() });
        // A branch may be named after the epic itself.
        let within = Filter { epic: Some(epic.as_ref().unwrap_or(&task).to_string()), ..self.scope.unasked() };
        for filter in own.chain([within]) {
            rows.extend(self.newest(&filter, usize::MAX)?);
        }
        Ok((heading, rows))
    }
}

fn open_items(journal: &Journal, scope: &Scope) -> Result<Vec<String>> {
    let current = scope.project.as_ref().map(|project| project.name.key());
    let mut items = journal.open_items_since(journal.today().saturating_sub(OPEN_ITEM_DAYS.days()))?;
    items.retain(|item| [&current, &Some(GLOBAL.to_owned())].contains(&&item.project.as_deref().map(project_key)));
    let line =
        |item: &Arc<OpenItem>| format!("- {} ({})", shorten(&item.text, Topic::OpenItems.text_characters()), item.day);
    Ok(items.iter().map(line).collect())
}

fn deadlines(journal: &Journal) -> Result<Vec<String>> {
    let near = journal.deadlines()?.into_iter().filter(|deadline| NEAR_DAYS.contains(&deadline.days_left));
    let line = |Deadline { days_left, text, .. }| match days_left {
        ..-1 => format!("- {} days overdue: {text}", -days_left),
        -1 => format!("- Yesterday: {text}"),
        0 => format!("- Today: {text}"),
        1 => format!("- Tomorrow: {text}"),
        _ => format!("- In {days_left} days: {text}"),
    };
    Ok(near.map(line).collect())
}

fn compose(opening: String, mut sections: Vec<Section>, caveat: &str) -> Briefing {
    sections.retain(|section| section.total > 0);
    if sections.is_empty() {
        return Briefing::default();
    }
    let mut room = CHARACTERS - CLOSING_CHARACTERS - opening.chars().count() - caveat.len();
    for is_shared_out in [true, false] {
        for section in &mut sections {
            room -= section.fill(if is_shared_out { section.topic.share().min(room) } else { room });
        }
    }
    let (mut briefing, mut left_out) = (Briefing { text: opening, ..Briefing::default() }, Vec::new());
    for section in &sections {
        briefing.text.extend((0..section.shown).map(|number| section.piece(number)));
        briefing.notes.extend(section.items[..section.shown].iter().filter_map(|item| item.note.clone()));
        let rest = section.total - section.shown;
        left_out.extend((rest > 0).then(|| format!("{rest} of the {}", section.topic.items_name())));
        briefing.left_out += rest;
    }
    if !left_out.is_empty() {
        briefing.text += &format!("\n\nLeft out: {}.", left_out.join(", "));
    }
    briefing.text += caveat;
    briefing
}

impl Section {
    fn new(topic: Topic, heading: &str, items: Vec<Item>) -> Self {
        Self { topic, heading: heading.to_owned(), total: items.len(), items, shown: 0 }
    }

    /// Shows as many more whole items as fit, and returns the characters that they take.
    fn fill(&mut self, room: usize) -> usize {
        let mut used = 0;
        while self.shown < self.items.len() && used + self.piece(self.shown).chars().count() <= room {
            used += self.piece(self.shown).chars().count();
            self.shown += 1;
        }
        used
    }

    fn piece(&self, number: usize) -> String {
        let heading = if number == 0 { format!("\n\n{}:", self.heading) } else { String::new() };
        format!("{heading}\n{}", self.items[number].text)
    }
}
