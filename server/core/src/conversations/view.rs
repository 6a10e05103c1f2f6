//! The conversations that one request may see. Every reading goes through a [`View`].

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use foldhash::HashMap;
use jiff::Timestamp;
use memoria_format::document::dates;
use memoria_format::project_name::project_key;
use memoria_format::util::OrLog;
use memoria_index::db::conversations::{ConversationIndex, StoredConversation, Stretch};
use memoria_shared::conversation::{Conversation, Turn};
use memoria_shared::kind::{Kind, Source};
use memoria_shared::note::Card;
use memoria_shared::search::{Filter, Hit, Search};
use memoria_store::conversations::{Forgotten, Place, index_folders, is_on, keep_visible};
use memoria_store::{Result, Scope, Viewer};

use super::turns;
use crate::Memory;

/// Readers wait for no writer, so this is only for the moment when the index is being closed.
const PATIENCE: Duration = Duration::from_millis(100);
/// How many stretches are asked for to get one conversation, since one may have many that match.
const STRETCHES_PER_HIT: usize = 3;

pub struct View<'a> {
    memory: &'a Memory,
    scope: &'a Scope,
    pub index: ConversationIndex,
    /// The visible places, by the keys of their roots.
    places: HashMap<i64, Place>,
    projects: RefCell<HashMap<i64, String>>,
    forgotten: Forgotten,
}

/// Runs `answer` on what the request may see. With nothing to see, the answer is empty.
pub fn with<T: Default>(
    memory: &Memory,
    scope: &Scope,
    answer: impl FnOnce(View) -> Result<T>,
) -> Result<T> {
    let settings = memory.settings();
    let folder = is_on(scope).then(|| index_folders(settings).into_iter().next());
    let Some(folder) = folder.flatten() else {
        return Ok(T::default());
    };
    let Some(index) = ConversationIndex::existing(folder.clone(), PATIENCE) else {
        return Ok(T::default());
    };
    let answered = index.places().and_then(|mut places| {
        keep_visible(&mut places, scope, settings, memory.caller());
        if places.is_empty() {
            return Ok(T::default());
        }
        answer(View {
            memory,
            scope,
            index,
            places: places.into_iter().map(|it| (it.root().key(), it)).collect(),
            projects: RefCell::default(),
            forgotten: Forgotten::read(settings)?,
        })
    });
    if answered
        .as_ref()
        .is_err_and(|error| error.is_damaged_database())
    {
        ConversationIndex::erase(folder).or_log("erase the damaged index of conversations");
    }
    answered
}

impl View<'_> {
    /// Narrows the view to these projects, unless there are none.
    pub fn within(mut self, projects: &[String]) -> Self {
        if !projects.is_empty() {
            let keys: Vec<String> = projects.iter().map(|name| project_key(name)).collect();
            let mut places = self.places.clone();
            places.retain(|root, _| keys.contains(&project_key(&self.project(*root))));
            self.places = places;
        }
        self
    }

    fn project(&self, root: i64) -> String {
        let name = || match (self.scope.viewer, &self.scope.project) {
            (Viewer::Model, Some(current)) => current.name.to_string(),
            _ => self.places[&root].project(self.memory.settings(), &self.scope.config),
        };
        self.projects
            .borrow_mut()
            .entry(root)
            .or_insert_with(name)
            .clone()
    }

    /// Those that may be shown. The index may not know yet that one is forgotten or deleted.
    pub fn shown(&self, all: Vec<StoredConversation>) -> impl Iterator<Item = StoredConversation> {
        all.into_iter().filter_map(|mut stored| {
            let Conversation { id, path, .. } = &stored.conversation;
            let is_shown = self.places.contains_key(&stored.root)
                && !self.forgotten.has(id)
                && Path::new(path).is_file();
            is_shown.then(|| {
                stored.conversation.project = self.project(stored.root);
                stored
            })
        })
    }

    pub fn newest(&self, limit: usize) -> Result<impl Iterator<Item = StoredConversation>> {
        let roots: Vec<i64> = self.places.keys().copied().collect();
        Ok(self.shown(self.index.newest(&roots, limit)?))
    }

    pub fn turns(&self, of: &StoredConversation) -> Result<Vec<Turn>> {
        Ok(turns::read(&self.index.text(of, None)?))
    }

    /// Whether it is the conversation that the request comes from.
    pub fn is_own(&self, stored: &StoredConversation) -> bool {
        self.memory
            .caller()
            .is_writing(Path::new(&stored.conversation.path))
    }

    /// The best passage of each conversation that answers, best first.
    pub fn search(&self, search: &Search) -> Result<Vec<Hit>> {
        if self.places.is_empty() {
            return Ok(Vec::new());
        }
        let mut scope = self.memory.scope()?;
        scope.roots = self.places.values().map(Place::root).collect();
        scope.hidden_projects.clear();
        let of_stretches = Search {
            filter: Filter {
                since: search.filter.since,
                until: search.filter.until,
                ..Filter::default()
            },
            limit: search.limit * STRETCHES_PER_HIT,
            ..search.clone()
        };
        let found = (self.index).read(&scope, |it| {
            memoria_index::search::search(it, &of_stretches)
        })?;
        let (mut hits, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for hit in found.hits {
            let place = Stretch::found_as(&hit.card.id).filter(|(key, _)| seen.insert(*key));
            let Some((key, first_turn)) = place.filter(|_| hits.len() < search.limit) else {
                continue;
            };
            for stored in self
                .shown(self.index.with_key(key)?)
                .filter(|it| !self.is_own(it))
            {
                let turn = first_turn + turn_of(&hit, &self.index.text(&stored, Some(first_turn))?);
                let then = Conversation {
                    timestamp: hit.card.timestamp,
                    branch: hit.card.description.clone(),
                    ..stored.conversation
                };
                hits.push(Hit {
                    text: None,
                    card: card(&then, Some(turn)),
                    ..hit.clone()
                });
            }
        }
        Ok(hits)
    }
}

/// Which turn of a stretch has the longest match of a hit's passage.
fn turn_of(Hit { passage, .. }: &Hit, stretch: &str) -> usize {
    let shown = passage.text.trim_start_matches('…');
    let longest = passage.marks.iter().rev().max_by_key(|mark| mark.len());
    let mark = longest.map_or(0, |mark| {
        mark.end.saturating_sub(passage.text.len() - shown.len())
    });
    let end = stretch.find(shown.trim_end_matches('…')).unwrap_or(0) + mark;
    turns::read(&stretch[..stretch.floor_char_boundary(end)])
        .len()
        .saturating_sub(1)
}

/// A conversation, or one of its turns, as lists show it. The description has its client and
/// branch.
pub fn card(conversation: &Conversation, turn: Option<usize>) -> Card {
    let Conversation {
        id,
        client,
        branch,
        timestamp,
        ..
    } = conversation;
    let time = Timestamp::from_second(*timestamp).unwrap_or_default();
    Card {
        id: turn.map_or_else(|| id.clone(), |turn| format!("{id}#{turn}")),
        source: Source::Conversation,
        kind: Kind::Conversation,
        title: conversation.title.clone(),
        description: Some(
            branch
                .iter()
                .fold(client.clone(), |client, it| format!("{client} · {it}")),
        ),
        project: conversation.project.clone(),
        date: dates::iso(&dates::local(time)),
        timestamp: *timestamp,
        ..Card::default()
    }
}
