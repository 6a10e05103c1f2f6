//! Splits a crowd of notes into groups that are named for what they hold: by folder, then by topic,
//! then by type, and as a last resort by title.

use std::collections::BTreeMap;
use std::sync::Arc;

use memoria_shared::api::graph::Grouping;
use memoria_shared::kind::Kind;
use memoria_shared::title::{capitalised, in_words};
use memoria_store::sources;

use super::Links;
use super::terms::{Term, Terms};
use super::topics::topics;
use crate::compact_card::CompactCard;

/// The most notes, and the most tickets, that hang from one hub.
pub(super) const CROWD: usize = 80;
/// A project with at most this many notes outside its tickets needs no groups.
pub(super) const HANDFUL: usize = 12;
const MOST_RANGES: usize = 24;
/// The ends of a range are named by this many characters.
const RANGE_NAME: usize = 14;

/// What the members of a group have in common, the closest bond first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Bond {
    /// They lie in one folder, at this depth of their paths.
    Folder(u8),
    Term(Term),
    Kind(Kind),
    /// They fit no other group.
    Rest,
    /// They are neighbours in a sorted list. The number tells the ranges of one list apart.
    Range(u8),
}

impl Bond {
    pub fn grouping(self) -> Grouping {
        match self {
            Self::Folder(_) => Grouping::Folder,
            Self::Term(_) => Grouping::Topic,
            Self::Kind(kind) => Grouping::Kind(kind),
            Self::Rest => Grouping::Rest,
            Self::Range(_) => Grouping::Range,
        }
    }
}

pub(super) struct Group {
    pub bond: Bond,
    /// Empty where the window has a name for the bond.
    pub name: String,
    /// The members, oldest first.
    pub members: Vec<usize>,
}

pub(super) struct Grouper<'a> {
    pub cards: &'a [Arc<CompactCard>],
    pub links: &'a Links,
    pub terms: Terms,
}

impl Grouper<'_> {
    /// Takes groups out of `notes`, by the folders at `depth` or deeper.
    pub fn by_folder(&self, notes: &mut Vec<usize>, mut depth: u8) -> Vec<Group> {
        let (all, mut groups) = (notes.len(), Vec::new());
        let mut deeper = std::mem::take(notes);
        while !deeper.is_empty() {
            let mut by_name = BTreeMap::<_, Vec<usize>>::new();
            for note in std::mem::take(&mut deeper) {
                let folder = folder(&self.cards[note], depth);
                by_name.entry(folder).or_default().push(note);
            }
            for (name, members) in by_name {
                match name {
                    // A folder that holds nearly everything, such as `pages`, is looked through.
                    Some(_) if members.len() * 3 > all * 2 && depth < u8::MAX => deeper = members,
                    Some(name) if members.len() >= (all / CROWD / 2).max(3) => groups.push(Group {
                        bond: Bond::Folder(depth),
                        name: folder_name(name),
                        members,
                    }),
                    _ => notes.extend(members),
                }
            }
            depth = depth.saturating_add(1);
        }
        notes.sort_unstable();
        groups
    }

    /// Takes groups out of `notes`, by topic. `above` holds the names of their hubs.
    pub fn by_topic(&mut self, notes: &mut Vec<usize>, above: &str) -> Vec<Group> {
        let (topics, rest) = topics(notes, above, self.cards, self.links, &mut self.terms);
        *notes = rest;
        let groups = topics.into_iter().map(|topic| Group {
            bond: Bond::Term(topic.term),
            name: topic.name,
            members: topic.notes,
        });
        groups.collect()
    }

    /// Takes groups out of `notes`, for the types that say what a note holds, such as sessions.
    pub fn by_kind(&self, notes: &mut Vec<usize>) -> Vec<Group> {
        let mut groups = Vec::new();
        let telling = [Kind::Session, Kind::Log].into_iter();
        for kind in telling.chain(Kind::OF_AUTO_MEMORY) {
            let is_member = |note: &usize| self.cards[*note].kind == kind;
            let members: Vec<_> = notes.iter().copied().filter(is_member).collect();
            if (3..=CROWD).contains(&members.len()) {
                notes.retain(|note| !is_member(note));
                let (bond, name) = (Bond::Kind(kind), String::new());
                groups.push(Group {
                    bond,
                    name,
                    members,
                });
            }
        }
        groups
    }

    pub fn by_title(&self, mut notes: Vec<usize>) -> Vec<Group> {
        let title = |note: usize| self.cards[note].shown_title();
        notes.sort_by_cached_key(|note| title(*note).to_lowercase());
        ranges(&notes, |note| title(note).into_owned())
    }

    /// Whether a new note belongs in a group that was made without it.
    pub fn fits(&mut self, note: usize, bond: Bond, name: &str) -> bool {
        let card = &self.cards[note];
        match bond {
            Bond::Folder(depth) => folder(card, depth).is_some_and(|own| folder_name(own) == name),
            Bond::Term(term) => {
                let mut has_term = false;
                self.terms.each(card, |own, _, _| has_term |= own == term);
                has_term
            }
            Bond::Kind(kind) => card.kind == kind,
            Bond::Rest => true,
            Bond::Range(_) => false,
        }
    }
}

/// Cuts a sorted list into ranges, each named for its ends like a volume of an encyclopedia.
pub(super) fn ranges(sorted: &[usize], name: impl Fn(usize) -> String) -> Vec<Group> {
    let count = sorted.len().div_ceil(CROWD / 2).clamp(1, MOST_RANGES);
    let short = |node: usize| String::from_iter(name(node).chars().take(RANGE_NAME));
    let range = |(members, number): (&[usize], u8)| {
        let (first, last) = (short(members[0]), short(members[members.len() - 1]));
        let mut members = members.to_vec();
        members.sort_unstable();
        Group {
            bond: Bond::Range(number),
            name: format!("{} – {}", first.trim_end(), last.trim_end()),
            members,
        }
    };
    let size = sorted.len().div_ceil(count).max(1);
    sorted.chunks(size).zip(0..).map(range).collect()
}

/// The folder at `depth` below a card's project or root. Dendron and Logseq write folders into a
/// file's name, as `guides.install.md` and `guides___install.md`.
fn folder(card: &CompactCard, depth: u8) -> Option<&str> {
    let (folders, file) = card.id().rsplit_once('/')?;
    let is_foreign = sources::policy(card.source).dialect.is_foreign;
    let separator = if file.contains("___") { "___" } else { "." };
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let in_name = stem.rsplit_once(separator).filter(|_| is_foreign);
    let in_name = (in_name.into_iter()).flat_map(|(folders, _)| folders.split(separator));
    folders.split('/').skip(1).chain(in_name).nth(depth.into())
}

fn folder_name(folder: &str) -> String {
    capitalised(&in_words(folder.trim_start_matches('_'), Kind::Plain))
}
