//! A query, analysed and weighed against the store.

use std::ops::Range;

use memoria_format::analyser;
use memoria_format::analyser::{Languages, is_stop_word};
use memoria_shared::ticket::TicketKey;
use memoria_store::Result;

use super::period::Period;
use super::units::{Reading, Unit};
use super::{syntax, tickets};
use crate::db::Snapshot;

const MOST_WORDS: usize = 200;
const MOST_CORRECTED_WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Leniency {
    Exact,
    /// A word that nothing matches is completed or corrected.
    Spelling,
    /// Like `Spelling`, and the last word is also completed.
    Typing,
}

/// Whether the store has a word as typed, only after correction, or not at all.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    AsTyped,
    Corrected,
    Unknown,
}

pub struct Word {
    pub text: String,
    pub is_stop_word: bool,
    pub spelling: Spelling,
    /// The word's weight in ranking.
    pub idf: f32,
    /// The word's weight in confidence, from 0 to 1. Unlike idf, it must not grow with the store.
    pub importance: f32,
}

#[derive(Default)]
pub struct Query {
    pub words: Vec<Word>,
    /// The words in the order typed, with repeats.
    pub sequence: Vec<usize>,
    pub units: Vec<Unit>,
    /// The quoted phrases, each as its folded words.
    pub phrases: Vec<Vec<String>>,
    pub has_loose_words: bool,
    pub literals: Vec<String>,
    /// The whole query is one literal.
    pub is_literal: bool,
    pub tickets: Vec<TicketKey>,
    pub period: Option<Period>,
    pub average_length: f32,
    /// How many parts the store has.
    pub(super) parts: f32,
    pub(super) languages: Languages,
}

struct Typed {
    text: String,
    range: Range<usize>,
    words: Range<usize>,
    is_joined: bool,
}

impl Query {
    pub fn new(snapshot: &Snapshot, text: &str, leniency: Leniency) -> Result<Self> {
        let text = text.trim_start();
        let (phrases, has_loose_words) = syntax::phrases(text);
        let parts = snapshot.totals.parts.max(1) as f32;
        let mut query = Self {
            phrases: phrases
                .into_iter()
                .map(folded_words)
                .filter(|words| !words.is_empty())
                .collect(),
            has_loose_words,
            literals: syntax::literals(text),
            tickets: tickets::known_tickets(snapshot, text)?,
            average_length: (snapshot.totals.words as f32 / parts).max(1.0),
            parts,
            languages: snapshot.languages()?,
            ..Self::default()
        };
        let typed = query.typed(text);
        if typed.is_empty() && !text.is_empty() {
            query.literals = vec![text.trim().to_ascii_lowercase()];
        }
        query.is_literal =
            query.literals.len() == 1 && (typed.is_empty() || text.split_whitespace().count() == 1);
        query.add_words(snapshot, text, &typed, leniency)?;
        // When the store has none of the other words, the query is about something else, and is not
        // misspelt.
        let has = |spelling| {
            query
                .words
                .iter()
                .any(|word| word.spelling == spelling && !word.is_stop_word)
        };
        if has(Spelling::Corrected)
            && has(Spelling::Unknown)
            && !has(Spelling::AsTyped)
            && text.is_ascii()
        {
            return Self::new(snapshot, text, Leniency::Exact);
        }
        Ok(query)
    }

    fn add_words(
        &mut self,
        snapshot: &Snapshot,
        text: &str,
        typed: &[Typed],
        leniency: Leniency,
    ) -> Result<()> {
        let (joined, words): (Vec<&Typed>, Vec<&Typed>) =
            typed.iter().partition(|typed| typed.is_joined);
        self.period = Period::named_in(
            &words
                .iter()
                .map(|word| word.text.as_str())
                .collect::<Vec<_>>(),
        );
        let has_content = words.iter().any(|word| !is_stop_word(&word.text));
        let mut corrections_left = if leniency == Leniency::Exact {
            0
        } else {
            MOST_CORRECTED_WORDS
        };
        // For each position in the text, its word in `self.words`.
        let mut at_position = Vec::new();
        for word in &words {
            let known = self.words.iter().position(|known| known.text == word.text);
            let number = known.unwrap_or(self.words.len());
            self.sequence.push(number);
            at_position.resize(word.words.end, number);
            if known.is_none() {
                let is_last = leniency == Leniency::Typing && word.range.end == text.len();
                let is_loose = !self.is_ticket(&text[word.range.clone()])
                    && !self
                        .phrases
                        .iter()
                        .flatten()
                        .any(|quoted| *quoted == word.text);
                let reading = Reading {
                    text: &word.text,
                    is_stop_word: has_content && is_stop_word(&word.text) && !is_last,
                    is_in_joined: joined
                        .iter()
                        .any(|joined| joined.words.contains(&word.words.start)),
                    is_unfinished: is_last && is_loose,
                    may_be_piece: is_loose && leniency != Leniency::Exact,
                    may_correct: is_loose && corrections_left > 0,
                };
                self.add_word(snapshot, &reading)?;
                corrections_left -= usize::from(
                    reading.may_correct && self.words[number].spelling != Spelling::AsTyped,
                );
            }
        }
        for joined in joined {
            self.add_joined(
                snapshot,
                &joined.text,
                at_position
                    .get(joined.words.clone())
                    .unwrap_or_default()
                    .to_vec(),
            )?;
        }
        // "time zone" also finds "timezone".
        for pair in self.sequence.clone().windows(2) {
            let [first, second] = [&self.words[pair[0]], &self.words[pair[1]]];
            if first.text.is_ascii()
                && second.text.is_ascii()
                && !first.is_stop_word
                && !second.is_stop_word
            {
                self.add_joined(
                    snapshot,
                    &[first.text.as_str(), &second.text].concat(),
                    pair.to_vec(),
                )?;
            }
        }
        Ok(())
    }

    /// Whether the query has no text, and so asks for the newest notes.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.literals.is_empty()
    }

    /// The tokens of the text. A known ticket is one word, so that `ARENA-12` does not find
    /// `ARENA-13`.
    fn typed(&self, text: &str) -> Vec<Typed> {
        let mut typed: Vec<Typed> = Vec::new();
        analyser::tokens(text, |token| {
            let is_ticket = token.is_joined && self.is_ticket(&text[token.range.clone()]);
            let words = token.words.start as usize..token.words.end as usize;
            typed.retain(|earlier| !is_ticket || earlier.words.start < words.start);
            if words.end <= MOST_WORDS {
                typed.push(Typed {
                    text: token.text.to_owned(),
                    range: token.range,
                    words,
                    is_joined: token.is_joined && !is_ticket,
                });
            }
        });
        typed
    }

    fn is_ticket(&self, text: &str) -> bool {
        self.tickets
            .iter()
            .any(|ticket| ticket.as_str().eq_ignore_ascii_case(text))
    }
}

pub fn folded_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    analyser::tokens(text, |token| {
        words.extend((!token.is_joined).then(|| token.text.to_owned()))
    });
    words
}
