//! Terms for a word that is unfinished, misspelt or a piece of longer words.

use std::cmp::Reverse;

use foldhash::HashSet;
use memoria_format::analyser::{
    self, INSIDE, Languages, SHORTEST_PIECE, may_compound, without_language,
};
use memoria_store::Result;

use crate::db::Snapshot;

const MOST_COMPLETIONS: usize = 8;
const MOST_LONGER_WORDS: usize = 32;
const MOST_CORRECTIONS: usize = 3;
const SHORTEST_CORRECTED: u32 = 4;

/// A term, how well it stands for the word, and its frequency.
pub type Guess = (String, f32, u32);

/// The commonest terms that start with what was typed, and a stem that the typing has run past.
pub(super) fn completions(snapshot: &Snapshot, typed: &str) -> Result<Vec<Guess>> {
    let length = typed.chars().count() as u32;
    let mut terms = snapshot.terms_starting(typed, [length, length + 40])?;
    terms.sort_by_key(|(_, frequency)| Reverse(*frequency));
    let mut terms = visible(snapshot, terms, |(term, _)| term, MOST_COMPLETIONS)?;
    // `configurat` is on its way to a word whose stem is `configur`.
    for (end, _) in typed
        .char_indices()
        .rev()
        .take(3)
        .filter(|(end, _)| typed[..*end].chars().count() >= 5)
    {
        terms.extend(
            Some((typed[..end].to_owned(), snapshot.frequency(&typed[..end])?))
                .filter(|(_, frequency)| *frequency > 0),
        );
    }
    Ok(terms
        .into_iter()
        .map(|(term, frequency)| (term, 0.8, frequency))
        .collect())
}

/// The terms of the compounds that hold a word, and with `or_start`, of all words that start with
/// it and go on for two letters or more. The commonest come first.
pub(super) fn longer_words(
    snapshot: &Snapshot,
    typed: &str,
    stem: &str,
    or_start: bool,
) -> Result<Vec<(String, u32)>> {
    let letters = typed.chars().count();
    if letters < SHORTEST_PIECE || !may_compound(typed) {
        return Ok(Vec::new());
    }
    // A compound may hold the word without its ending, but a short stem is in too many words.
    let is_piece = typed.starts_with(stem) && stem.chars().count() > SHORTEST_PIECE;
    let mut terms = snapshot.terms_starting(
        &format!("{INSIDE}{}", if is_piece { stem } else { typed }),
        [0, u32::MAX],
    )?;
    if or_start {
        terms.extend(snapshot.terms_starting(typed, [letters as u32 + 2, u32::MAX])?);
    }
    terms.retain(|(term, _)| without_language(term) == term);
    terms.sort_by_key(|(_, frequency)| Reverse(*frequency));
    visible(snapshot, terms, |(term, _)| term, MOST_LONGER_WORDS)
}

/// Guesses for a word that no note has: its completions, or else the nearest terms.
pub(super) fn corrections(snapshot: &Snapshot, typed: &str, stem: &str) -> Result<Vec<Guess>> {
    let length = stem.chars().count() as u32;
    let completions = if typed.chars().count() >= 3 {
        completions(snapshot, typed)?
    } else {
        Vec::new()
    };
    if !completions.is_empty()
        || length < SHORTEST_CORRECTED
        || typed.contains(|c: char| c.is_ascii_digit())
    {
        return Ok(completions);
    }
    // People seldom get the first letter wrong, except by swapping it with the second.
    let letters: Vec<char> = typed.chars().collect();
    let reach = if length >= 8 { 2 } else { 1 };
    let lengths = [
        (length / 2).max(SHORTEST_CORRECTED - 1),
        letters.len() as u32 + reach,
    ];
    let mut near = snapshot.terms_starting(&letters[0].to_string(), lengths)?;
    near.extend(snapshot.terms_starting(&String::from_iter([letters[1], letters[0]]), lengths)?);

    let (own_letters, slips) = (letter_set(typed), stems_one_slip_from(&letters));
    near.retain(|(term, _)| (letter_set(term) & !own_letters).count_ones() <= reach);
    let distance = |term: &str| {
        if slips.contains(term) {
            1
        } else {
            strsim::osa_distance(stem, term)
        }
    };
    let mut near: Vec<_> = near
        .into_iter()
        .map(|(term, frequency)| (distance(&term), Reverse(frequency), term))
        .collect();
    near.retain(|(distance, ..)| *distance <= reach as usize);
    near.sort_unstable();
    near.dedup();
    let near = visible(snapshot, near, |(.., term)| term, MOST_CORRECTIONS)?;
    let nearest = near.first().map(|(distance, ..)| *distance);
    let nearest = near
        .into_iter()
        .filter(|(distance, ..)| Some(*distance) == nearest);
    Ok(nearest
        .map(|(distance, Reverse(frequency), term)| {
            (term, if distance == 1 { 0.75 } else { 0.65 }, frequency)
        })
        .collect())
}

/// The stems of the words one typing slip from `letters`. A slip can change where the stemmer cuts,
/// so `educaton` is far from `educ`, though one letter from `education`.
fn stems_one_slip_from(letters: &[char]) -> HashSet<String> {
    let mut stems = HashSet::default();
    for at in
        (1..letters.len()).filter(|_| letters.len() <= 20 && letters.iter().all(char::is_ascii))
    {
        let (before, after) = letters.split_at(at);
        let mut words = vec![
            [before, &after[1..]].concat(),
            [&before[..at - 1], &[after[0], before[at - 1]], &after[1..]].concat(),
        ];
        words.extend("aeioulnrst".chars().flat_map(|c| {
            [
                [before, &[c], after].concat(),
                [before, &[c], &after[1..]].concat(),
            ]
        }));
        for word in words {
            analyser::terms(&String::from_iter(word), Languages::NONE, |stem, _| {
                stems.extend([stem.to_owned()])
            });
        }
    }
    stems
}

/// A word's letters as a bit set, which rules out most terms far quicker than edit distance would.
fn letter_set(word: &str) -> u64 {
    word.chars().fold(0, |set, c| set | 1 << (c as u32 % 64))
}

/// The first guesses whose terms are in a memory that the viewer may see.
fn visible<T>(
    snapshot: &Snapshot,
    guesses: Vec<T>,
    term: fn(&T) -> &String,
    most: usize,
) -> Result<Vec<T>> {
    let mut kept = Vec::new();
    for guess in guesses {
        if kept.len() < most && snapshot.is_visible_term(term(&guess))? {
            kept.push(guess);
        }
    }
    Ok(kept)
}
