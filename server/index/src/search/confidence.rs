//! How sure it is that a part answers a query, from 0 to 1, whatever the size of the store.

use memoria_format::analyser::{Rarity, is_stop_word, rarity};

use super::evidence::{densest, word_shares};
use super::query::{Query, folded_words};
use super::scan::Scanned;

/// The importance that a query needs for a confidence of 1. One word, or a few common words, have
/// less.
const ENOUGH: f32 = 1.4;
/// Words count half when they stand further than this from the others.
const TOGETHER_WORDS: u32 = 72;
/// So much importance within so few words is a quotation, as of an error message.
const QUOTED: (f32, u32) = (4.0, 12);
/// A title of this many telling words names a subject.
const TELLING_TITLE: usize = 3;
const QUOTED_CONFIDENCE: f32 = 0.9;

/// The share of the query's importance that the part covers; a word in the title or labels counts
/// twice. A query that holds the part's whole title, or a long stretch of its text, is sure
/// whatever else it says.
pub fn confidence(query: &Query, part: &Scanned, found: &[f32]) -> f32 {
    let head = || part.title.matches.iter().chain(&part.labels.matches);
    let covered = |shares: &[f32]| {
        query
            .words
            .iter()
            .zip(shares)
            .map(|(word, share)| word.importance * share)
            .sum::<f32>()
    };
    let within = |words| densest(query, &part.body.matches, words).1;
    let answered =
        covered(&word_shares(query, head().chain(within(TOGETHER_WORDS)))).midpoint(covered(found));
    let in_head = covered(&word_shares(query, head()));
    let total: f32 = query.words.iter().map(|word| word.importance).sum();
    let share = ((answered + in_head) / (total + in_head).max(0.01))
        .min(answered / ENOUGH)
        .min(1.0);

    let is_quoted = covered(&word_shares(query, within(QUOTED.1).iter())) >= QUOTED.0;
    if is_quoted || in_head >= ENOUGH && has_whole_title(part) {
        share.max(QUOTED_CONFIDENCE)
    } else {
        share
    }
}

fn has_whole_title(part: &Scanned) -> bool {
    let words = folded_words(&part.title.text);
    let telling: Vec<u32> = (0..)
        .zip(&words)
        .filter(|(_, word)| !(is_stop_word(word) || rarity(word) == Rarity::Talk))
        .map(|(at, _)| at)
        .collect();
    let is_matched = |at: &u32| {
        part.title
            .matches
            .iter()
            .any(|found| found.position == *at && found.strength >= 0.8)
    };
    telling.len() >= TELLING_TITLE && telling.iter().all(is_matched)
}
