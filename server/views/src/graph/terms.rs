//! What a note may be about: its tags, and the words and pairs of words of its title and
//! description.

use std::cmp::Reverse;

use foldhash::HashMap;
use memoria_format::analyser::{Rarity, is_stop_word, rarity, stem};
use memoria_format::util::hash;
use memoria_shared::fold::name_key;
use memoria_shared::title::capitalised;

use crate::compact_card::CompactCard;

/// A hash of the stems of a word or a phrase.
pub(super) type Term = u32;

/// How strongly each place says what a note is about. A pair of words counts a third more.
const WHOLE_TAG: u8 = 30;
const IN_TITLE: u8 = 20;
const IN_TAG: u8 = 12;
const IN_DESCRIPTION: u8 = 10;
/// A name's spelling is taken from this many of the notes that have it.
const SPELLINGS_READ: usize = 12;

/// Finds terms. It remembers each word's stem, since stemming is most of the work.
#[derive(Default)]
pub(super) struct Terms(HashMap<u32, Option<Term>>);

fn ends_word(c: char) -> bool {
    c.is_whitespace()
        || c.is_ascii_punctuation() && c != '\''
        || matches!(c, '\u{2010}'..='\u{2bff}' | '\u{3001}'..='\u{3020}' | '।' | '·') && c != '’'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(ends_word).filter(|word| !word.is_empty())
}

fn joined(first: Term, second: Term) -> Term {
    first.rotate_left(5).wrapping_mul(31) ^ second
}

impl Terms {
    /// A word's term; `None` for grammar, numbers and single letters.
    fn of_word(&mut self, word: &str) -> Option<Term> {
        *self
            .0
            .entry(hash(word.as_bytes()) as u32)
            .or_insert_with(|| {
                let folded = name_key(word);
                let letters = folded.chars().filter(|c| c.is_alphabetic()).count();
                let is_telling =
                    letters > 1 && !folded.contains(['\'', '’']) && !is_stop_word(&folded);
                is_telling.then(|| hash(stem(&folded).as_bytes()) as Term)
            })
    }

    /// Calls `found` with each term of a card, its weight and its spelling.
    pub fn each(&mut self, card: &CompactCard, mut found: impl FnMut(Term, u8, &str)) {
        self.each_in(&card.shown_title(), IN_TITLE, &mut found);
        self.each_in(card.description(), IN_DESCRIPTION, &mut found);
        for tag in card.tags() {
            if let Some(term) = words(tag)
                .filter_map(|word| self.of_word(word))
                .reduce(joined)
            {
                found(term, WHOLE_TAG, tag);
            }
            if tag.contains(ends_word) {
                self.each_in(tag, IN_TAG, &mut found);
            }
        }
    }

    fn each_in(&mut self, text: &str, weight: u8, found: &mut impl FnMut(Term, u8, &str)) {
        // The word before this one, if only a space or a hyphen lies between them.
        let (mut before, mut start) = (None, 0);
        for piece in text.split_inclusive(ends_word) {
            let word = piece.trim_end_matches(ends_word);
            let term = self.of_word(word);
            if let Some(term) = term {
                found(term, weight, word);
                if let Some((first, from)) = before {
                    let pair = &text[from..start + word.len()];
                    found(joined(first, term), weight + weight / 3, pair);
                }
            }
            before = (term.map(|term| (term, start))).filter(|_| piece.ends_with([' ', '-', '_']));
            start += piece.len();
        }
    }

    /// A term in words, as the `cards` that have it mostly write it: `GitHub actions`.
    pub fn name<'a>(&mut self, term: Term, cards: impl Iterator<Item = &'a CompactCard>) -> String {
        let cards: Vec<_> = cards.take(SPELLINGS_READ).collect();
        // Each term of each card, in lower case.
        let mut all = Vec::new();
        for (card, number) in cards.iter().zip(0_u8..) {
            self.each(card, |own, _, spelling| {
                all.push((
                    own,
                    Vec::from_iter(words(spelling)).join(" ").to_lowercase(),
                    number,
                ));
            });
        }
        all.sort_unstable();
        all.dedup();
        let spellings = || all.chunk_by(|one, other| one.1 == other.1);
        let own = spellings().filter(|uses| uses[0].0 == term);
        let own = own.min_by_key(|uses| (Reverse(uses.len()), uses[0].1.len()));
        let own = own.map_or("", |uses| &uses[0].1);
        // A word that most of the cards use in one phrase is named by that phrase.
        let phrase = spellings()
            .filter(|uses| {
                uses.len() * 3 >= cards.len() * 2 && words(&uses[0].1).any(|it| it == own)
            })
            .max_by_key(|uses| uses[0].1.len());
        let cased = words(phrase.map_or(own, |uses| &uses[0].1)).map(|word| {
            let mut in_titles = cards.iter().flat_map(|card| words(card.title()));
            let has_inner_capital = |own: &str| own.chars().skip(1).any(char::is_uppercase);
            in_titles
                .find(|own| has_inner_capital(own) && own.to_lowercase() == word)
                .unwrap_or(word)
        });
        capitalised(&Vec::from_iter(cased).join(" "))
    }

    /// From 0 to 1, how much a name tells a reader who has seen the names of the hubs `above` it.
    pub fn worth(&mut self, name: &str, above: &str) -> f32 {
        let known: Vec<_> = words(above).map(|word| self.of_word(word)).collect();
        let worth = |word: &str| match rarity(&name_key(word)) {
            _ if known.contains(&self.of_word(word)) => 0.0,
            Rarity::Talk => 0.0,
            Rarity::Common => 0.7,
            Rarity::Telling => 1.0,
        };
        words(name).map(worth).fold(0.0, f32::max)
    }
}
