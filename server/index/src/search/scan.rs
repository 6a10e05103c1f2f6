//! Finds a query's units in a candidate's text.

use std::ops::Range;

use foldhash::HashMap;
use memoria_format::analyser;
use memoria_format::analyser::{
    INSIDE, Languages, Role, SHORTEST_COMPOUND, Script, irregular_forms, without_language,
};

use super::query::Query;
use crate::db::Part;

/// Words that share this many first letters, and most of their length, are taken as weak forms of
/// each other.
const SHARED_START: usize = 4;
const LEAST_LIKENESS: f32 = 0.6;
const ALIKE_STRENGTH: f32 = 0.55;

#[derive(Clone)]
pub struct Match {
    pub unit: usize,
    pub strength: f32,
    /// Whether the matched word is spelled as the query has it.
    pub is_exact: bool,
    /// The position of the match's first word in the field.
    pub position: u32,
    pub range: Range<usize>,
}

#[derive(Default)]
pub struct Field {
    pub text: String,
    /// The matches in the order of the text, except that a joined form follows its parts.
    pub matches: Vec<Match>,
    pub words: u32,
}

#[derive(Default)]
pub struct Scanned {
    pub title: Field,
    pub labels: Field,
    pub body: Field,
}

pub struct Scanner<'a> {
    query: &'a Query,
    units_by_term: HashMap<&'a str, Vec<(usize, f32)>>,
    /// The ends of the compounds that hold a word of the query, each with its unit.
    tails: Vec<(&'a str, usize)>,
    starts: TermStarts<'a>,
    seen: HashMap<Box<str>, Vec<(usize, f32, bool)>>,
}

impl<'a> Scanner<'a> {
    pub fn new(query: &'a Query) -> Self {
        let mut units_by_term: HashMap<&str, Vec<(usize, f32)>> = HashMap::default();
        let mut tails = Vec::new();
        for (number, unit) in query.units.iter().enumerate() {
            for (term, strength) in &unit.terms {
                if let Some(tail) = term.strip_prefix(INSIDE) {
                    tails.push((tail, number));
                    continue;
                }
                units_by_term
                    .entry(term)
                    .or_default()
                    .push((number, *strength));
            }
        }
        Self {
            query,
            starts: TermStarts::new(units_by_term.keys().copied()),
            units_by_term,
            tails,
            seen: HashMap::default(),
        }
    }

    pub fn scan(&mut self, part: Part) -> Scanned {
        Scanned {
            title: self.field(part.title),
            labels: self.field(part.labels),
            body: self.field(part.text),
        }
    }

    fn field(&mut self, text: String) -> Field {
        let (mut matches, mut words) = (Vec::new(), 0);
        analyser::tokens(&text, |token| {
            words = token.words.end;
            if !self.starts.may_match(token.text) && self.pieces_in(token.text).next().is_none() {
                return;
            }
            let mut add = |units: &[(usize, f32, bool)]| {
                // The parts of a joined form are matched by themselves.
                let units = units
                    .iter()
                    .filter(|(unit, ..)| !(token.is_joined && self.query.units[*unit].is_piece));
                let found = |&(unit, strength, is_exact)| Match {
                    unit,
                    strength,
                    is_exact,
                    position: token.words.start,
                    range: token.range.clone(),
                };
                matches.extend(units.map(found));
            };
            if let Some(units) = self.seen.get(token.text) {
                return add(units);
            }
            let units = self.units_of(token.text);
            add(&units);
            self.seen.insert(token.text.into(), units);
        });
        Field {
            text,
            matches,
            words,
        }
    }

    /// The units of the query's words that stand inside `word`.
    fn pieces_in(&self, word: &str) -> impl Iterator<Item = usize> {
        let tails = if word.len() < SHORTEST_COMPOUND {
            &[]
        } else {
            self.tails.as_slice()
        };
        tails
            .iter()
            .filter(move |(tail, _)| word.ends_with(tail))
            .map(|(_, unit)| *unit)
    }

    fn units_of(&self, word: &str) -> Vec<(usize, f32, bool)> {
        let mut found: Vec<(usize, f32, bool)> = Vec::new();
        let mut add = |unit: usize, strength: f32| match found
            .iter_mut()
            .find(|(known, ..)| *known == unit)
        {
            Some((_, known, _)) => *known = known.max(strength),
            None => found.push((
                unit,
                strength,
                self.query.units[unit]
                    .words
                    .iter()
                    .all(|&own| self.query.words[own].text == word),
            )),
        };
        analyser::terms(word, self.starts.languages, |term, role| {
            let own = if role == Role::Unprefixed { 0.9 } else { 1.0 };
            self.units_by_term
                .get(term)
                .into_iter()
                .flatten()
                .for_each(|&(unit, strength)| add(unit, strength * own));
        });
        self.pieces_in(word).for_each(|unit| add(unit, 1.0));
        if Script::of(word) == Script::Spaced {
            for (number, unit) in self
                .query
                .units
                .iter()
                .enumerate()
                .filter(|(_, unit)| !(unit.is_joined || unit.is_piece))
            {
                let typed = &self.query.words[unit.words[0]].text;
                let shared = word
                    .chars()
                    .zip(typed.chars())
                    .take_while(|(a, b)| a == b && a.is_alphabetic())
                    .count();
                let likeness =
                    2.0 * shared as f32 / (word.chars().count() + typed.chars().count()) as f32;
                if shared >= SHARED_START && likeness >= LEAST_LIKENESS {
                    add(number, ALIKE_STRENGTH * likeness);
                }
            }
        }
        // A form of the word itself is not also a longer word.
        let units = &self.query.units;
        let is_whole = |piece: usize| {
            found.iter().any(|&(unit, strength, _)| {
                !units[unit].is_piece
                    && units[unit].words == units[piece].words
                    && strength > ALIKE_STRENGTH
            })
        };
        found
            .iter()
            .copied()
            .filter(|&(unit, ..)| !(units[unit].is_piece && is_whole(unit)))
            .collect()
    }
}

/// The first letters of some terms. Stemming leaves a word's start alone, so an ASCII word that
/// starts like no term can be skipped without being stemmed.
pub struct TermStarts<'a> {
    /// By first letter.
    starts: Vec<Vec<&'a [u8]>>,
    pub languages: Languages,
}

impl<'a> TermStarts<'a> {
    pub fn new(terms: impl Iterator<Item = &'a str> + Clone) -> Self {
        let mut all = Self {
            starts: vec![Vec::new(); 128],
            languages: Languages::of_terms(terms.clone()),
        };
        for term in terms {
            let stem = without_language(term);
            if stem.is_ascii() && !stem.is_empty() {
                let start = &stem[..(stem.len() - 1).clamp(1, SHARED_START)];
                for start in irregular_forms(stem)
                    .map(|form| form.as_bytes())
                    .chain([start.as_bytes()])
                {
                    all.starts[usize::from(start[0])].push(start);
                }
            }
        }
        all
    }

    pub fn may_match(&self, word: &str) -> bool {
        let mut alike = self
            .starts
            .get(usize::from(word.as_bytes()[0]))
            .into_iter()
            .flatten();
        alike.any(|start| {
            start.len() <= word.len() && start.iter().zip(word.as_bytes()).all(|(a, b)| a == b)
        }) || !word.is_ascii()
    }
}
