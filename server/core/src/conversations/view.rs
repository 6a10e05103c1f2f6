//! The conversations that one request may see. Every reading goes through a [`View`].

use std::cell::RefCell;
use std::cmp::Reverse;
use std::path::Path;
use std::time::Duration;

use foldhash::HashMap;
use jiff::Timestamp;
use memoria_format::document::dates;
use memoria_format::project_name::project_key;
use memoria_format::util::OrLog;
use memoria_index::db::Snapshot;
use memoria_index::db::conversations::{ConversationIndex, StoredConversation, Stretch};
use memoria_shared::conversation::{Conversation, Turn};
use memoria_shared::kind::{Kind, Source};
use memoria_shared::note::Card;
use memoria_shared::search::{Filter, Found, Hit, Search};
use memoria_store::conversations::{Forgotten, Place, index_folders, is_on, keep_visible};
use memoria_store::{Result, Scope, Viewer};

use super::turns;
use crate::Memory;

/// Readers wait for no writer, so this is only for the moment when the index is being closed.
const PATIENCE: Duration = Duration::from_millis(100);
/// How many stretches are asked for to get one conversation, since one may have many that match.
const STRETCHES_PER_HIT: usize = 3;

/// How many of a branch's newest conversations are asked for. Some may be deleted by now.
const NEWEST_ON_BRANCH: u32 = 8;

/// The branch that the current project is on.
pub struct Branch<'a> {
    name: Option<String>,
    work_tree: &'a Path,
}

impl<'a> Branch<'a> {
    pub fn current(scope: &'a Scope) -> Option<Self> {
        let project = scope.project.as_ref()?;
        Some(Self {
            name: project.repository.as_ref().and_then(|it| it.branch()),
            work_tree: project.work_tree(),
        })
    }

    /// A conversation with no branch on record has to be of the same work tree.
    pub fn has(&self, place: &Place, conversation: &Conversation) -> bool {
        match &conversation.branch {
            None => place.folder.starts_with(self.work_tree),
            own => *own == self.name,
        }
    }
}

/// A conversation that answers a search, with the time and the branch of the turn that does.
pub struct Match {
    pub conversation: Conversation,
    pub turn: usize,
    pub hit: Hit,
}

impl Match {
    /// The hit, with the card of its turn.
    pub fn into_hit(self) -> Hit {
        Hit {
            card: card(&self.conversation, Some(self.turn)),
            text: None,
            ..self.hit
        }
    }
}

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
        let name = || project_of(&self.places[&root], self.memory, self.scope);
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

    /// The last few on the current branch, newest first.
    pub fn newest_on_branch(&self) -> Result<impl Iterator<Item = StoredConversation>> {
        let mut all = Vec::new();
        if let Some(Branch { name, work_tree }) = Branch::current(self.scope) {
            let mut roots: Vec<i64> = self.places.keys().copied().collect();
            if let Some(name) = &name {
                all = self.index.newest_on(&roots, Some(name), NEWEST_ON_BRANCH)?;
            }
            roots.retain(|root| self.places[root].folder.starts_with(work_tree));
            all.extend(self.index.newest_on(&roots, None, NEWEST_ON_BRANCH)?);
        }
        all.sort_by_key(|it| Reverse(it.conversation.timestamp));
        Ok(self.shown(all))
    }

    /// The place of a conversation that is [`shown`](Self::shown).
    pub fn place(&self, of: &StoredConversation) -> &Place {
        &self.places[&of.root]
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
    pub fn matches(&self, search: &Search) -> Result<Vec<Match>> {
        self.found_by(memoria_index::search::search, search)
    }

    /// As [`matches`](Self::matches), from fewer candidates.
    pub fn quick_matches(&self, search: &Search) -> Result<Vec<Match>> {
        self.found_by(memoria_index::search::quick_search, search)
    }

    fn found_by(
        &self,
        find: fn(&Snapshot, &Search) -> Result<Found>,
        search: &Search,
    ) -> Result<Vec<Match>> {
        if self.places.is_empty() {
            return Ok(Vec::new());
        }
        let mut scope = self.scope.clone();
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
        let found = (self.index).read(&scope, |it| find(it, &of_stretches))?;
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
                hits.push(Match {
                    conversation: then,
                    turn,
                    hit: hit.clone(),
                });
            }
        }
        Ok(hits)
    }
}

pub fn project_of(place: &Place, memory: &Memory, scope: &Scope) -> String {
    match (scope.viewer, &scope.project) {
        (Viewer::Model, Some(current)) => current.name.to_string(),
        _ => place.project(memory.settings(), &scope.config),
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
