//! The words of a prompt or an error, each with its weight in this project, and the parts that have
//! them.

use std::ops::Range;

use foldhash::HashMap;
use memoria_format::analyser::{
    self, IN_HEAD, Languages, REPEATED, Rarity, Role, Script, is_stop_word, rarity,
};
use memoria_store::Result;

use super::evidence::in_body;
use crate::db::{PartId, RecallGroups, Snapshot};
use crate::search::sentences;

/// Weights are worked out as if the project had this many more notes. So a project of two notes
/// makes no word look common, and a word that a project uses often is still evidence.
const UNSEEN_NOTES: f32 = 500.0;
/// The most postings and terms that one text reads. The rarest words go first.
const MOST_POSTINGS: u32 = 6000;
const MOST_LOOKUPS: usize = 40;

/// A distinct stem of the text, or the joined form of an identifier.
pub struct Word {
    pub typed: String,
    /// The word's terms that the index has.
    pub terms: Vec<String>,
    /// How many of the project's parts have the word. At least 1.
    pub frequency: u32,
    pub weight: f32,
    /// Whether the word is neither ordinary nor a number.
    pub is_telling: bool,
    /// Whether the text has it only as a part of identifiers.
    is_only_part: bool,
    parts: Vec<PartId>,
}

/// The whole text or one of its sentences, as positions in [`Words::all`].
#[derive(Default)]
pub struct Stretch {
    /// Without stop words, in the order typed.
    pub sequence: Vec<usize>,
    /// Each word once, joined forms too.
    pub distinct: Vec<usize>,
    /// How many distinct stems it has.
    pub length: usize,
}

#[derive(Default)]
pub struct Words {
    pub all: Vec<Word>,
    pub whole: Stretch,
    pub sentences: Vec<Stretch>,
    pub by_stem: HashMap<String, usize>,
    languages: Languages,
}

impl Words {
    pub fn new(snapshot: &Snapshot, groups: &RecallGroups, text: &str) -> Result<Self> {
        let (mut words, mut seen) = (Self::default(), foldhash::HashSet::default());
        words.languages = snapshot.languages()?;
        let (mut sequence, mut joined) = (Vec::new(), Vec::new());
        // The lines of a log repeat, but for their numbers.
        let is_new = |sentence: &&str| {
            seen.insert(sentence.replace(|c: char| c.is_ascii_digit(), "")) || sentence.len() < 40
        };
        for sentence in sentences(text).filter(is_new) {
            let (own, own_joined) = words.add_sentence(sentence);
            sequence.extend(&own);
            joined.extend(&own_joined);
            words.sentences.push(Stretch::new(own, own_joined));
        }
        words.whole = Stretch::new(sequence, joined);
        words.weigh(snapshot, groups)?;
        Ok(words)
    }

    /// Returns the sentence's words in order, and its joined forms.
    fn add_sentence(&mut self, sentence: &str) -> (Vec<usize>, Vec<usize>) {
        let (mut placed, mut joined) = (Vec::new(), Vec::<(usize, Range<u32>)>::new());
        analyser::tokens(sentence, |token| {
            if token.is_joined {
                joined.push((self.add(token.text, false), token.words));
            } else if !is_stop_word(token.text) {
                placed.push((self.add(token.text, true), token.words.start));
            }
        });
        for (word, position) in &placed {
            let after = joined.partition_point(|(_, covered)| covered.end <= *position);
            let is_part = joined
                .get(after)
                .is_some_and(|(_, covered)| covered.len() > 1 && covered.contains(position));
            self.all[*word].is_only_part &= is_part;
        }
        (
            placed.into_iter().map(|(word, _)| word).collect(),
            joined.into_iter().map(|(word, _)| word).collect(),
        )
    }

    fn add(&mut self, folded: &str, may_be_part: bool) -> usize {
        let mut terms = Vec::new();
        let languages = if may_be_part {
            self.languages
        } else {
            Languages::NONE
        };
        analyser::terms(folded, languages, |term, role| {
            terms.extend((role != Role::Gram).then(|| term.to_owned()))
        });
        *self.by_stem.entry(terms[0].clone()).or_insert_with(|| {
            self.all.push(Word {
                typed: folded.to_owned(),
                terms,
                frequency: 1,
                weight: 0.0,
                is_telling: false,
                is_only_part: may_be_part,
                parts: Vec::new(),
            });
            self.all.len() - 1
        })
    }

    fn weigh(&mut self, snapshot: &Snapshot, groups: &RecallGroups) -> Result<()> {
        let mut known = Vec::new();
        for word in &mut self.all {
            let mut in_store = 0;
            for term in std::mem::take(&mut word.terms) {
                let frequency = snapshot.stored_frequency(&term)?;
                in_store = in_store.max(frequency);
                word.terms.extend((frequency > 0).then_some(term));
            }
            known.extend((in_store > 0).then(|| (rarity(&word.typed), in_store, word)));
        }
        known.sort_by_key(|(rarity, in_store, _)| (*rarity == Rarity::Talk, *in_store));
        let (notes, mut read) = (groups.parts as f32 + UNSEEN_NOTES + 1.0, 0);
        for (number, (rarity, in_store, word)) in known.into_iter().enumerate() {
            let share = u64::from(in_store) * u64::from(groups.parts)
                / u64::from(snapshot.totals.parts.max(1));
            word.frequency = share as u32;
            if number < MOST_LOOKUPS && read + word.frequency <= MOST_POSTINGS {
                word.parts = snapshot.postings_in(groups, &word.terms)?;
                word.frequency = word.parts.len() as u32;
                read += word.frequency;
            }
            word.frequency = word.frequency.max(1);
            let has_letter = word.typed.contains(char::is_alphabetic);
            word.is_telling = has_letter && rarity == Rarity::Telling;
            word.weight = (notes / (word.frequency as f32 + 0.5)).ln() / (notes / 1.5).ln()
                * weight_of(rarity)
                * if word.is_only_part { 0.7 } else { 1.0 }
                * if has_letter { 1.0 } else { 0.5 }
                * weight_by_length(&word.typed);
        }
        Ok(())
    }

    /// The parts that are most worth reading, judged from their postings alone.
    pub fn candidates(
        &self,
        snapshot: &Snapshot,
        groups: &RecallGroups,
        pool: usize,
    ) -> Result<Vec<PartId>> {
        let found = || self.all.iter().filter(|word| !word.parts.is_empty());
        let mut scores: HashMap<PartId, f32> = found()
            .flat_map(|word| &word.parts)
            .map(|part| (*part, 0.0))
            .collect();
        if scores.len() <= pool {
            return Ok(scores.into_keys().collect());
        }
        for word in found() {
            let having = |mark: char| {
                let marked: Vec<String> = word
                    .terms
                    .iter()
                    .map(|term| format!("{mark}{term}"))
                    .collect();
                // A mark on a word of small talk would not change the order.
                if word.weight < 0.35 {
                    Ok(Vec::new())
                } else {
                    snapshot.postings_in(groups, &marked)
                }
            };
            let (in_head, repeated) = (having(IN_HEAD)?, having(REPEATED)?);
            for part in &word.parts {
                let count = if repeated.binary_search(part).is_ok() {
                    2.6
                } else {
                    1.0
                };
                let head = if in_head.binary_search(part).is_ok() {
                    0.5
                } else {
                    0.0
                };
                // A part's length includes its stop words, which are about a quarter.
                *scores.entry(*part).or_default() +=
                    word.weight * (in_body(count, part.words() * 0.75) + head);
            }
        }
        let scored = scores
            .into_iter()
            .map(|(part, score)| (part, f64::from(score)));
        snapshot.best(scored.collect(), PartId::doc, &snapshot.visible(), pool)
    }
}

impl Stretch {
    fn new(sequence: Vec<usize>, joined: Vec<usize>) -> Self {
        let each_once = |mut words: Vec<usize>| {
            words.sort_unstable();
            words.dedup();
            words
        };
        let stems = each_once(sequence.clone());
        Self {
            length: stems.len(),
            distinct: each_once([stems, joined].concat()),
            sequence,
        }
    }
}

pub fn weight_of(rarity: Rarity) -> f32 {
    match rarity {
        Rarity::Talk => 0.3,
        Rarity::Common => 0.8,
        Rarity::Telling => 1.0,
    }
}

/// Longer words are rarer. Where each character is a word, one says little.
fn weight_by_length(word: &str) -> f32 {
    match Script::of(word) {
        Script::Unspaced => 0.3 * word.chars().count() as f32,
        _ if word.is_ascii() => (word.len().min(9) as f32 / 6.0).powf(0.3),
        _ => 1.0,
    }
}
