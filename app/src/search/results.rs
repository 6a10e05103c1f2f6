//! The results of a search as one list, in the order shown.

use memoria_shared::api::browse::{Hub, Listed, Matches, Subject};
use memoria_shared::search::Hit;

/// The groups of hits. Each can be made longer by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    InProject,
    Memories,
    Conversations,
}

#[derive(Clone, PartialEq)]
pub enum Entry {
    Hub(Hub),
    Hit(Group, Box<Hit>),
    More(Group),
}

/// Projects and tickets match by name alone, so they are few and come first.
pub fn entries(matches: &Matches, conversations: Option<&Listed<Hit>>) -> Vec<Entry> {
    let mut entries = Vec::from_iter(matches.hubs.iter().cloned().map(Entry::Hub));
    for (group, listed) in [
        (Group::InProject, Some(&matches.in_project)),
        (Group::Memories, Some(&matches.memories)),
        (Group::Conversations, conversations),
    ] {
        if let Some(Listed { items, has_more }) = listed {
            entries.extend(
                items
                    .iter()
                    .map(|hit| Entry::Hit(group, hit.clone().into())),
            );
            entries.extend(has_more.then_some(Entry::More(group)));
        }
    }
    entries
}

impl Entry {
    /// The message that names the entry's group.
    pub fn heading(&self, matches: &Matches) -> &'static str {
        match self {
            Self::Hub(Hub {
                subject: Subject::Project(_),
                ..
            }) => "search-projects",
            Self::Hub(_) => "search-tickets",
            Self::Hit(group, _) | Self::More(group) => match group {
                Group::InProject => "search-in-project",
                Group::Memories if !matches.in_project.items.is_empty() => "search-elsewhere",
                Group::Memories if matches.text.trim().is_empty() => "search-newest",
                Group::Memories => "search-memories",
                Group::Conversations => "source-conversation",
            },
        }
    }
}
