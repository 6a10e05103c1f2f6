//! Splits notes into topics. The term that the most notes share most strongly takes those notes,
//! the next takes its share of the rest, and so on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use foldhash::HashMap;

use super::Links;
use super::terms::{Term, Terms};
use crate::compact_card::CompactCard;

/// A term that a larger share of the notes has is what they are all about, and tells none apart.
const WIDEST: f32 = 0.45;
const MOST_TOPICS: usize = 60;
/// Among at most this many notes, two are enough for a topic.
const FEW_NOTES: usize = 40;
/// The lowest score of a topic: about that of a word in one title and in one description.
const LOWEST_SCORE: u32 = 24;

pub(super) struct Topic {
    pub term: Term,
    pub name: String,
    pub notes: Vec<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mention {
    term: Term,
    /// The note's position in the list that is being split.
    member: u32,
    weight: Reverse<u8>,
}

/// The topics of `notes`, and the notes that have none. `above` holds the names of their hubs.
pub(super) fn topics(
    notes: &[usize],
    above: &str,
    cards: &[Arc<CompactCard>],
    links: &Links,
    terms: &mut Terms,
) -> (Vec<Topic>, Vec<usize>) {
    let mentions = mentions(notes, cards, terms);
    let fewest = match notes.len() {
        ..=FEW_NOTES => 2,
        many => (many / MOST_TOPICS / 2).max(3),
    };
    let sizes = fewest..=(notes.len() as f32 * WIDEST) as usize;
    let candidates: Vec<_> = mentions
        .chunk_by(|one, other| one.term == other.term)
        .filter(|mentions| sizes.contains(&mentions.len()))
        .collect();

    // A score only ever falls, so a candidate is scored again only when it comes to the top.
    let mut queue: BinaryHeap<_> = (0..candidates.len()).map(|at| (u32::MAX, at)).collect();
    let (mut topics, mut topic_of) = (Vec::new(), vec![None; notes.len()]);
    let mut named = HashMap::<usize, (String, f32)>::default();
    while let Some((queued, at)) = queue.pop().filter(|_| topics.len() < MOST_TOPICS) {
        let (mentions, term) = (candidates[at], candidates[at][0].term);
        let worth = named.get(&at).map_or(1.0, |(_, worth)| *worth);
        let score = (score(mentions, &topic_of, fewest) * worth) as u32;
        if score < LOWEST_SCORE {
            continue;
        } else if score < queued {
            queue.push((score, at));
        } else if let Some((name, _)) = named.remove(&at) {
            for mention in mentions {
                topic_of[mention.member as usize].get_or_insert(topics.len());
            }
            let notes = Vec::new();
            topics.push(Topic { term, name, notes });
        } else {
            let holders = mentions.iter().map(|it| &*cards[notes[it.member as usize]]);
            let name = terms.name(term, holders);
            let worth = terms.worth(&name, above);
            named.insert(at, (name, worth));
            queue.push((score, at));
        }
    }

    let mut rest = Vec::new();
    for (&note, topic) in notes.iter().zip(&topic_of) {
        match topic.or_else(|| most_linked(note, notes, &topic_of, links)) {
            Some(topic) => topics[topic].notes.push(note),
            None => rest.push(note),
        }
    }
    (topics, rest)
}

/// Each note's strongest mention of each of its terms, in the order of the terms.
fn mentions(notes: &[usize], cards: &[Arc<CompactCard>], terms: &mut Terms) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for (note, member) in notes.iter().zip(0..) {
        terms.each(&cards[*note], |term, weight, _| {
            mentions.push(Mention {
                term,
                member,
                weight: Reverse(weight),
            });
        });
    }
    mentions.sort_unstable();
    mentions.dedup_by_key(|mention| (mention.term, mention.member));
    mentions
}

/// The weight of a term among the notes that have no topic yet. It is less if other topics have
/// taken many of its notes, or if it is so widespread that a narrower term would say more.
fn score(mentions: &[Mention], topic_of: &[Option<usize>], fewest: usize) -> f32 {
    let free = (mentions.iter()).filter(|it| topic_of[it.member as usize].is_none());
    let (count, weight) = free.fold((0, 0.0), |(count, weight), mention| {
        (count + 1, weight + f32::from(mention.weight.0))
    });
    if count < fewest {
        return 0.0;
    }
    let (all, ideal) = (mentions.len() as f32, 1.4 * (topic_of.len() as f32).sqrt());
    weight * (count as f32 / all).sqrt() * (ideal / all).min(1.0)
}

/// The topic that at least half of a note's links into topics lead to. `notes` are in order.
fn most_linked(
    note: usize,
    notes: &[usize],
    topic_of: &[Option<usize>],
    links: &Links,
) -> Option<usize> {
    let linked = links.of(note);
    let mut reached: Vec<_> =
        (linked.filter_map(|other| topic_of[notes.binary_search(&other).ok()?])).collect();
    reached.sort_unstable();
    let most = reached
        .chunk_by(PartialEq::eq)
        .max_by_key(|same| same.len())?;
    (most.len() * 2 >= reached.len()).then_some(most[0])
}
