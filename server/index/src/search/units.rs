//! What a query's words can be matched by, and how much each match is worth in this store.

use memoria_format::analyser;
use memoria_format::analyser::{Languages, Role, Script, is_stop_word};
use memoria_store::Result;

use super::query::{Query, Spelling, Word};
use super::spelling::{Guess, completions, corrections, longer_words};
use crate::db::Snapshot;

/// What each sort of unit counts for, beside a word's stem.
const STOP_WORD: f32 = 0.15;
const SMALL_TALK: f32 = 0.85;
const JOINED: f32 = 0.5;
const CHARACTER: f32 = 0.5;
const CHARACTER_PAIR: f32 = 0.7;
const GRAM: f32 = 0.3;
const WORD_BESIDE_GRAMS: f32 = 0.6;
const PIECE: f32 = 0.3;
/// A word that fewer parts have is also taken as the start of other words.
const FEW_PARTS: u32 = 40;

/// Something that a note can match: a word's stem, a joined form, a gram.
pub struct Unit {
    /// The terms that match the unit, each with how well it stands for the unit.
    pub terms: Vec<(String, f32)>,
    /// The query words that the unit stands for. `share` is how much of each word it covers.
    pub words: Vec<usize>,
    pub share: f32,
    pub is_joined: bool,
    /// Whether the unit is matched by longer words that hold the query's word.
    pub is_piece: bool,
    pub frequency: u32,
    pub weight: f32,
    /// Whether the unit is worth finding candidates by.
    pub nominates: bool,
}

/// How one word of a query is to be taken.
pub struct Reading<'a> {
    pub text: &'a str,
    pub is_stop_word: bool,
    /// Whether the word is also a part of a joined form.
    pub is_in_joined: bool,
    pub is_unfinished: bool,
    pub may_be_piece: bool,
    pub may_correct: bool,
}

/// A word's terms, each with how well it stands for the word and the stem first; and its grams.
fn forms(word: &Reading, languages: Languages) -> (Vec<(String, f32)>, Vec<String>) {
    let (mut forms, mut grams) = (Vec::new(), Vec::new());
    let languages = if word.is_stop_word {
        Languages::NONE
    } else {
        languages
    };
    analyser::terms(word.text, languages, |term, role| match role {
        Role::Stem => forms.push((term.to_owned(), 1.0)),
        Role::InLanguage => forms.push((term.to_owned(), 0.9)),
        Role::Unprefixed | Role::Gram if word.is_stop_word => {}
        Role::Unprefixed => forms.push((
            term.to_owned(),
            if term.chars().count() > 2 { 0.85 } else { 0.6 },
        )),
        Role::Gram => grams.push(term.to_owned()),
    });
    (forms, grams)
}

/// The terms of the store that stand for a word.
fn known_forms(
    snapshot: &Snapshot,
    word: &Reading,
    forms: &[(String, f32)],
) -> Result<(Vec<Guess>, Spelling)> {
    let mut known = Vec::new();
    for (term, strength) in forms {
        let frequency = snapshot.frequency(term)?;
        known.extend((frequency > 0).then(|| (term.clone(), *strength, frequency)));
    }
    if word.is_unfinished {
        known.extend(completions(snapshot, word.text)?);
    }
    if !known.is_empty() {
        return Ok((known, Spelling::AsTyped));
    }
    let corrections = if word.may_correct {
        corrections(snapshot, word.text, &forms[0].0)?
    } else {
        Vec::new()
    };
    let spelling = if corrections.is_empty() {
        Spelling::Unknown
    } else {
        Spelling::Corrected
    };
    Ok((corrections, spelling))
}

/// Longer words are rarer in the language at large, which a small store's counts cannot show.
fn weight_by_length(word: &str) -> f32 {
    if word.is_ascii() {
        (word.len().min(9) as f32 / 6.0).powf(0.3)
    } else {
        1.0
    }
}

impl Query {
    pub(super) fn add_word(&mut self, snapshot: &Snapshot, word: &Reading) -> Result<()> {
        let (mut terms, grams) = forms(word, self.languages);
        let (known, mut spelling) = known_forms(snapshot, word, &terms)?;
        // A weak reading that is common must not make the word look common.
        let frequency = known
            .iter()
            .filter(|(_, strength, _)| *strength > 0.6)
            .map(|(.., frequency)| *frequency)
            .max();
        let frequency = frequency
            .or(known.first().map(|(.., frequency)| *frequency))
            .unwrap_or(0);
        let longer = if word.may_be_piece && !word.is_stop_word {
            let or_start =
                spelling == Spelling::AsTyped && !word.is_unfinished && frequency < FEW_PARTS;
            longer_words(snapshot, word.text, &terms[0].0, or_start)?
        } else {
            Vec::new()
        };
        if spelling == Spelling::Unknown && !longer.is_empty() {
            spelling = Spelling::AsTyped;
        }
        let (words, is_stop_word) = (vec![self.words.len()], word.is_stop_word);
        let is_talk = !is_stop_word && analyser::rarity(word.text) == analyser::Rarity::Talk;
        let (idf, importance) = (
            self.idf(frequency),
            self.importance(word.text, frequency, is_talk),
        );
        let tone = if is_talk { SMALL_TALK } else { 1.0 };
        self.words.push(Word {
            text: word.text.to_owned(),
            is_stop_word,
            spelling,
            idf: idf * tone * weight_by_length(word.text),
            importance,
        });

        // An unknown word keeps its unit, since a note may have a word that starts alike.
        terms.truncate(1);
        if !known.is_empty() {
            terms = known
                .into_iter()
                .map(|(term, strength, _)| (term, strength))
                .collect();
        }
        let is_character = Script::of(word.text) == Script::Unspaced && word.is_in_joined;
        let weight = match () {
            () if is_stop_word => STOP_WORD,
            () if is_character => CHARACTER,
            () if !grams.is_empty() => WORD_BESIDE_GRAMS,
            () => 1.0,
        };
        let unit = |terms, share, frequency, weight: f32| Unit {
            terms,
            words: words.clone(),
            share,
            is_joined: false,
            is_piece: false,
            frequency,
            weight: weight * tone,
            nominates: !is_stop_word,
        };
        self.add_unit(unit(
            terms,
            if is_character { 0.5 } else { 1.0 },
            frequency,
            weight,
        ));
        if let Some(&(_, commonest)) = longer.first() {
            let terms = longer.into_iter().map(|(term, _)| (term, 1.0)).collect();
            self.add_unit(Unit {
                is_piece: true,
                ..unit(terms, 0.6, commonest.max(frequency), PIECE)
            });
        }
        for gram in &grams {
            self.add_unit(unit(
                vec![(gram.clone(), 1.0)],
                0.9 / grams.len() as f32,
                snapshot.frequency(gram)?,
                GRAM,
            ));
        }
        Ok(())
    }

    pub(super) fn add_joined(
        &mut self,
        snapshot: &Snapshot,
        text: &str,
        words: Vec<usize>,
    ) -> Result<()> {
        let stem = analyser::stem(text);
        let frequency = snapshot.frequency(&stem)?;
        if frequency > 0 && !self.units.iter().any(|unit| unit.terms[0].0 == stem) {
            let stop_words = words
                .iter()
                .filter(|&&word| self.words[word].is_stop_word)
                .count();
            let (weight, share) = match Script::of(text) {
                Script::Unspaced => (CHARACTER_PAIR / (1 << stop_words) as f32, 0.5),
                _ => (JOINED, 1.0),
            };
            self.add_unit(Unit {
                terms: vec![(stem, 1.0)],
                words,
                share,
                is_joined: true,
                is_piece: false,
                frequency,
                weight,
                nominates: true,
            });
        }
        Ok(())
    }

    fn add_unit(&mut self, unit: Unit) {
        self.units.push(Unit {
            weight: unit.weight
                * self.idf(unit.frequency)
                * unit
                    .words
                    .first()
                    .map_or(1.0, |&word| weight_by_length(&self.words[word].text)),
            nominates: unit.nominates && unit.frequency > 0,
            ..unit
        });
    }

    fn idf(&self, frequency: u32) -> f32 {
        let frequency = (frequency.max(1) as f32).min(self.parts);
        (1.0 + (self.parts - frequency + 0.5) / (frequency + 0.5)).ln()
    }

    /// A word's importance rests on the share of notes that have it, as if the store had some more
    /// notes without it. So a store of five notes makes no word look common, and a store of a
    /// million makes none look rarer than one in a few hundred.
    fn importance(&self, word: &str, frequency: u32, is_talk: bool) -> f32 {
        const UNSEEN_NOTES: f32 = 200.0;
        const RAREST: f32 = 6.0;
        const INCIDENTAL: f32 = 0.25;
        let rarity = (((self.parts + UNSEEN_NOTES) / (frequency as f32 + 0.5)).ln() / RAREST)
            .clamp(0.1, 1.0);
        let is_serial = frequency == 0 && word.contains(|c: char| c.is_ascii_digit());
        match () {
            () if is_stop_word(word) => 0.0,
            () if is_talk || is_serial || word.bytes().all(|byte| byte.is_ascii_digit()) => {
                rarity * INCIDENTAL
            }
            () if Script::of(word) == Script::Unspaced => rarity * 0.6,
            () => rarity,
        }
    }
}
