//! What a conversation should know from its start.

mod compose;
pub(crate) mod first_run;
mod topics;

use compose::{Item, Section, compose};
use foldhash::HashSet;
use memoria_format::util::OrLog;
use memoria_index::db::{RecallKey, Row, Snapshot};
use memoria_index::{Freshness, lookup};
use memoria_store::Result;
use serde::Serialize;

use crate::conversations::hints;
use crate::journal::Journal;
use crate::{Memory, ToolNames};

const PARTIAL: &str = "\n\nThe index is still being built, so this may be incomplete.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Pinned,
    /// The task that the git branch names, and its epic.
    Task,
    /// Where the work stood: the project's last summary.
    LastSummary,
    /// What the last conversation on this branch was doing, if it left no summary.
    LastConversation,
    OpenItems,
    Deadlines,
    /// The rules that have no trigger.
    Rules,
    /// What there is to be recalled. It is said in a project's first briefing.
    Contents,
}

impl Topic {
    pub const ALL: [Self; 8] = [
        Self::Pinned,
        Self::Task,
        Self::LastSummary,
        Self::LastConversation,
        Self::OpenItems,
        Self::Deadlines,
        Self::Rules,
        Self::Contents,
    ];
    /// What bears on a piece of work that is handed to a subagent.
    pub const FOR_SUBAGENT: [Self; 3] = [Self::Pinned, Self::Task, Self::Rules];

    /// The characters reserved for this topic. It gets more only after the topics that have no
    /// share, so that pinned notes leave space for a deadline, and a long task for the rules.
    fn share(self) -> Option<usize> {
        match self {
            Self::Pinned | Self::Rules => None,
            Self::Task => Some(1100),
            Self::LastSummary | Self::LastConversation => Some(850),
            Self::OpenItems | Self::Deadlines | Self::Contents => Some(500),
        }
    }

    /// The most characters of one note's text that this topic shows.
    fn text_characters(self) -> usize {
        match self {
            Self::Pinned => 900,
            Self::LastSummary => 500,
            Self::Rules => 400,
            _ => 200,
        }
    }

    fn items_name(self) -> &'static str {
        [
            "pinned notes",
            "notes of the task",
            "summaries",
            "conversations",
            "open items",
            "deadlines",
            "rules",
            "contents",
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

/// The current project's briefing, in at most 4,000 characters.
pub fn briefing(memory: &Memory, topics: &[Topic], tools: &ToolNames) -> Result<Briefing> {
    memory.read(&memory.scope()?, Freshness::Current, |snapshot| {
        briefing_in(memory, snapshot, topics, tools, false)
    })
}

/// `is_behind` has the briefing say that it may be incomplete.
pub(crate) fn briefing_in(
    memory: &Memory,
    snapshot: &Snapshot,
    topics: &[Topic],
    tools: &ToolNames,
    is_behind: bool,
) -> Result<Briefing> {
    // If the journal cannot be read, only its topics are left out. Using the journal directly
    // reports why.
    let journal = Journal::new(memory, snapshot.scope).or_log("open the journal");
    let keyed = |key| lookup::by_recall_key(snapshot, [key], usize::MAX);
    let (mut sections, mut listed) = (Vec::new(), HashSet::default());
    for &topic in topics {
        let mut of_notes = |heading: &str, mut rows: Vec<Row>| {
            rows.retain(|row| listed.insert(row.doc));
            Section::new(topic, heading, rows, move |row| {
                Item::note(snapshot, row, topic)
            })
        };
        sections.push(match topic {
            Topic::Pinned => of_notes("Pinned", keyed(RecallKey::Pinned)?),
            Topic::Task => {
                topics::branch_notes(snapshot).map(|(heading, rows)| of_notes(&heading, rows))?
            }
            Topic::LastSummary => {
                let summary = topics::last_summary(snapshot, journal.as_ref())?;

                Section::new(
                    topic,
                    "Where the work stood, from the last summary",
                    Vec::from_iter(summary),
                    Ok,
                )
            }
            Topic::LastConversation => {
                let last = hints::where_work_stood(memory, snapshot.scope)
                    .or_log("read the last conversation");
                let heading = "The last conversation here, which left no summary";
                Section::new(topic, heading, Vec::from_iter(last.flatten()), |hint| {
                    Ok(Item {
                        text: hint.text,
                        note: Some(hint.id),
                    })
                })
            }
            Topic::OpenItems => {
                let items = journal
                    .as_ref()
                    .and_then(|journal| topics::open_items(journal).or_log("read the open items"));
                Section::new(topic, "Open items", items.unwrap_or_default(), |item| {
                    Ok(Item::open(&item))
                })
            }
            Topic::Deadlines => {
                let near = journal.as_ref().and_then(|journal| {
                    topics::near_deadlines(journal).or_log("read the deadlines")
                });
                Section::new(topic, "Deadlines", near.unwrap_or_default(), |deadline| {
                    Ok(Item::due(deadline))
                })
            }
            Topic::Rules => of_notes(
                "Rules",
                topics::most_used(memory, keyed(RecallKey::Standing)?),
            ),
            Topic::Contents => {
                let contents = if first_run::is_over(memory, snapshot.scope) {
                    None
                } else {
                    topics::contents(snapshot, listed.len())?
                };
                Section::new(topic, "Memories", Vec::from_iter(contents), Ok)
            }
        });
    }
    if topics.contains(&Topic::Contents) {
        let lines = crate::team::untrusted_remarks(snapshot.scope);
        sections.push(Section::new(Topic::Contents, "Team notes", lines, |text| {
            Ok(Item { text, note: None })
        }));
    }
    let project = snapshot
        .scope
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
}
