//! How much evidence a memory has for a prompt. Evidence is summed, and coverage is not asked for,
//! since most words of a real prompt are in no note.

use std::ops::Range;

use foldhash::HashMap;
use memoria_format::analyser::{self, is_stop_word, stem};

use super::words::{Stretch, Words};
use crate::search::TermStarts;

const HEAD: f32 = 0.7;
const PAIR_IN_HEAD: f32 = 0.8;
const PAIR_IN_BODY: f32 = 0.5;
const SYNONYM: f32 = 1.5;
/// Past this many words a prompt's score is damped, or a long prompt would match anything.
const SHORT_PROMPT: f32 = 10.0;
/// What one sentence's score counts for, beside the whole prompt's.
const SENTENCE: f32 = 0.9;

/// A word of the prompt in a memory.
#[derive(Clone)]
pub struct Match {
    pub word: usize,
    /// How many words come before it, not counting stop words.
    pub position: u32,
    pub start: usize,
    is_joined: bool,
}

/// The matches in a stretch of a memory, and its length without stop words.
#[derive(Clone, Default)]
pub struct Scanned {
    pub matches: Vec<Match>,
    length: u32,
}

/// Finds a prompt's words in memories.
pub struct Scanner<'a> {
    by_term: HashMap<&'a str, usize>,
    starts: TermStarts<'a>,
    seen: HashMap<Box<str>, Option<usize>>,
}

impl<'a> Scanner<'a> {
    pub fn new(words: &'a Words) -> Self {
        let terms =
            words.all.iter().enumerate().flat_map(|(number, word)| {
                word.terms.iter().map(move |term| (term.as_str(), number))
            });
        // Reversed, so that the first word to have a term keeps it.
        let by_term: HashMap<&str, usize> = terms.rev().collect();
        Self {
            starts: TermStarts::new(by_term.keys().copied()),
            by_term,
            seen: HashMap::default(),
        }
    }

    /// Scans `text[range]`.
    pub fn scan(&mut self, text: &str, range: Range<usize>) -> Scanned {
        let mut scanned = Scanned::default();
        analyser::tokens(&text[range.clone()], |token| {
            if !token.is_joined && is_stop_word(token.text) {
                return;
            }
            if let Some(word) = self.word_of(token.text) {
                let (position, start) = (scanned.length, range.start + token.range.start);
                scanned.matches.push(Match {
                    word,
                    position,
                    start,
                    is_joined: token.is_joined,
                });
            }
            scanned.length += u32::from(!token.is_joined);
        });
        scanned
    }

    fn word_of(&mut self, folded: &str) -> Option<usize> {
        if !self.starts.may_match(folded) {
            return None;
        } else if let Some(known) = self.seen.get(folded) {
            return *known;
        }
        let mut word = None;
        analyser::terms(folded, self.starts.languages, |term, _| {
            word = word.or(self.by_term.get(term).copied())
        });
        self.seen.insert(folded.into(), word);
        word
    }
}

impl Scanned {
    pub fn append(&mut self, next: &Self) {
        let moved = |found: &Match| Match {
            position: found.position + self.length,
            ..found.clone()
        };
        let matches: Vec<Match> = next.matches.iter().map(moved).collect();
        self.matches.extend(matches);
        self.length += next.length;
    }

    fn counts(&self) -> HashMap<usize, f32> {
        let mut counts = HashMap::default();
        self.matches
            .iter()
            .for_each(|found| *counts.entry(found.word).or_default() += 1.0);
        counts
    }

    fn neighbours(&self) -> impl Iterator<Item = (usize, usize)> {
        let words = || self.matches.iter().filter(|found| !found.is_joined);
        let pairs = words()
            .zip(words().skip(1))
            .filter(|(first, second)| first.position + 1 == second.position);
        pairs.map(|(first, second)| pair(first.word, second.word))
    }
}

/// What a word counts for when a text of `length` words has it `count` times. It is the word's
/// density that tells what a note is about.
pub fn in_body(count: f32, length: f32) -> f32 {
    count / (count + 0.5 + length / 120.0)
}

fn pair(one: usize, other: usize) -> (usize, usize) {
    (one.min(other), one.max(other))
}

/// What one memory, or one section of it, has of a prompt.
pub struct Evidence {
    by_word: Vec<f32>,
    by_pair: HashMap<(usize, usize), f32>,
    /// The memory's `sinonimos` whose words are all in the prompt.
    synonyms: Vec<Vec<usize>>,
}

impl Evidence {
    /// `head` is what says what a memory is about: its title, description, tags and the like.
    pub fn new(words: &Words, head: &Scanned, body: &Scanned, synonyms: &[String]) -> Self {
        let mut by_word = vec![0.0; words.all.len()];
        for (word, count) in body.counts() {
            by_word[word] += words.all[word].weight * in_body(count, body.length as f32);
        }
        for (word, count) in head.counts() {
            by_word[word] +=
                words.all[word].weight * HEAD * count / (count + head.length as f32 / 20.0);
        }
        let in_body = body.neighbours().map(|pair| (pair, PAIR_IN_BODY));
        let by_pair = in_body
            .chain(head.neighbours().map(|pair| (pair, PAIR_IN_HEAD)))
            .collect();
        let in_prompt = |synonym: &String| {
            let mut own = Vec::new();
            analyser::tokens(synonym, |token| {
                if !(token.is_joined || is_stop_word(token.text)) {
                    own.push(words.by_stem.get(&stem(token.text)).copied());
                }
            });
            own.into_iter().collect::<Option<Vec<usize>>>()
        };
        Self {
            by_word,
            by_pair,
            synonyms: synonyms.iter().filter_map(in_prompt).collect(),
        }
    }

    /// The score of the whole prompt, or of its best sentence.
    pub fn score(&self, words: &Words) -> f32 {
        let sentences = words
            .sentences
            .iter()
            .map(|sentence| SENTENCE * self.score_of(words, sentence));
        sentences.fold(self.score_of(words, &words.whole), f32::max)
    }

    /// The prompt's words that the memory has, the weightiest first.
    pub fn matched_words(&self, words: &Words) -> Vec<String> {
        let mut matched: Vec<usize> = (0..words.all.len())
            .filter(|word| self.by_word[*word] > 0.0)
            .collect();
        matched.sort_by(|a, b| self.by_word[*b].total_cmp(&self.by_word[*a]));
        matched
            .into_iter()
            .take(8)
            .map(|word| words.all[word].typed.clone())
            .collect()
    }

    fn score_of(&self, words: &Words, stretch: &Stretch) -> f32 {
        let weight = |word: usize| words.all[word].weight;
        let singles: f32 = stretch
            .distinct
            .iter()
            .map(|word| self.by_word[*word])
            .sum();

        let neighbours = stretch
            .sequence
            .windows(2)
            .filter(|two| two[0] != two[1] && self.by_word[two[0]] > 0.0);
        let mut shared: Vec<_> = neighbours
            .map(|two| pair(two[0], two[1]))
            .filter(|pair| self.by_pair.contains_key(pair))
            .collect();
        shared.sort_unstable();
        shared.dedup();
        let pairs: f32 = shared
            .iter()
            .map(|pair| self.by_pair[pair] * weight(pair.0).midpoint(weight(pair.1)))
            .sum();

        let is_typed = |synonym: &&Vec<usize>| {
            synonym
                .iter()
                .all(|word| stretch.distinct.binary_search(word).is_ok())
        };
        let keywords = self
            .synonyms
            .iter()
            .filter(is_typed)
            .flatten()
            .map(|word| &words.all[*word]);
        let rarest = keywords
            .filter(|word| word.is_telling)
            .map(|word| word.weight / word.frequency as f32)
            .fold(0.0, f32::max);

        (singles + pairs + SYNONYM * rarest)
            / (stretch.length as f32 / SHORT_PROMPT).max(1.0).powf(0.75)
    }
}
