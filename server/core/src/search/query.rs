//! A query, analysed and weighed against the store.

use std::ops::Range;

use memoria_shared::ticket::TicketKey;

use super::period::Period;
use super::syntax;
use crate::Result;
use crate::analyser::{self, Role, Script, is_everyday_word, is_stop_word};
use crate::index::Snapshot;

const MOST_WORDS: usize = 200;
const MOST_MENDED_WORDS: usize = 4;

/// What each sort of unit counts for, beside a word's stem.
const STOP_WORD: f32 = 0.15;
const JOINED: f32 = 0.5;
const CHARACTER: f32 = 0.5;
const CHARACTER_PAIR: f32 = 0.7;
const GRAM: f32 = 0.3;
const WORD_BESIDE_GRAMS: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub enum Leniency {
    Exact,
    /// A word that nothing matches is completed or mended.
    Spelling,
    /// The last word is also completed.
    Typing,
}

pub struct Word {
    pub text: String,
    pub is_stop_word: bool,
    /// Its weight in ranking.
    pub idf: f32,
    /// From 0 to 1, its weight in confidence, which must not grow with the store as idf does.
    pub importance: f32,
}

/// Something that a note can match: a word's stem, a joined form, a gram.
pub struct Unit {
    /// Any of these terms, each with how well it stands for the unit.
    pub terms: Vec<(String, f32)>,
    /// The words that it speaks for, and for how much of each.
    pub words: Vec<usize>,
    pub share: f32,
    pub is_joined: bool,
    pub frequency: u32,
    pub weight: f32,
    /// Whether it is worth finding candidates by.
    pub nominates: bool,
}

#[derive(Default)]
pub struct Query {
    pub words: Vec<Word>,
    /// The words in the order typed, with repeats.
    pub sequence: Vec<usize>,
    pub units: Vec<Unit>,
    /// Each as its folded words.
    pub phrases: Vec<Vec<String>>,
    pub has_loose_words: bool,
    pub literals: Vec<String>,
    /// The whole query is one literal.
    pub is_literal: bool,
    pub tickets: Vec<TicketKey>,
    pub period: Option<Period>,
    pub average_length: f32,
    /// How many of its telling words the store has as typed, has once mended, and does not have.
    spellings: [usize; 3],
    parts: f32,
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
            phrases: phrases.into_iter().map(folded_words).filter(|words| !words.is_empty()).collect(),
            has_loose_words,
            literals: syntax::literals(text),
            tickets: snapshot.known_tickets(text)?,
            average_length: (snapshot.totals.words as f32 / parts).max(1.0),
            parts,
            ..Self::default()
        };
        let typed = query.typed(text);
        if typed.is_empty() && !text.is_empty() {
            query.literals = vec![text.trim().to_ascii_lowercase()];
        }
        query.is_literal = query.literals.len() == 1 && (typed.is_empty() || text.split_whitespace().count() == 1);
        let words: Vec<&Typed> = typed.iter().filter(|typed| !typed.is_joined).collect();
        query.period = Period::named_in(&words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>());

        let has_content = words.iter().any(|word| !is_stop_word(&word.text));
        let mut mends_left = if leniency == Leniency::Exact { 0 } else { MOST_MENDED_WORDS };
        // For each position in the text, its word in `query.words`.
        let mut at_position = Vec::new();
        for word in &words {
            let is_paired = |joined: &Typed| joined.is_joined && joined.words.contains(&word.words.start);
            let known = query.words.iter().position(|known| known.text == word.text);
            let number = known.unwrap_or(query.words.len());
            query.sequence.push(number);
            at_position.resize(word.words.end, number);
            if known.is_none() {
                let is_unfinished = leniency == Leniency::Typing && word.range.end == text.len();
                let is_stop_word = has_content && is_stop_word(&word.text) && !is_unfinished;
                query.words.push(Word { text: word.text.clone(), is_stop_word, idf: 0.0, importance: 0.0 });
                let may_mend = !query.is_ticket(&text[word.range.clone()])
                    && !query.phrases.iter().flatten().any(|quoted| *quoted == word.text);
                let mends_left = if may_mend { &mut mends_left } else { &mut 0 };
                query.add_word(snapshot, typed.iter().any(is_paired), is_unfinished && may_mend, mends_left)?;
            }
        }
        for joined in typed.iter().filter(|typed| typed.is_joined) {
            query.add_joined(
                snapshot,
                &joined.text,
                at_position.get(joined.words.clone()).unwrap_or_default().to_vec(),
            )?;
        }
        // "time zone" also finds "timezone".
        for pair in query.sequence.clone().windows(2) {
            let [first, second] = [&query.words[pair[0]], &query.words[pair[1]]];
            if first.text.is_ascii() && second.text.is_ascii() && !first.is_stop_word && !second.is_stop_word {
                query.add_joined(snapshot, &[first.text.as_str(), &second.text].concat(), pair.to_vec())?;
            }
        }
        // When the store has none of the other words, the query is about something else, and is not misspelt.
        if let [0, (1..), (1..)] = query.spellings
            && text.is_ascii()
        {
            return Self::new(snapshot, text, Leniency::Exact);
        }
        Ok(query)
    }

    /// It has no text, and asks for the newest.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.literals.is_empty()
    }

    /// The tokens of the text. A known ticket is one word, so that `ARENA-12` does not find `ARENA-13`.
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
        self.tickets.iter().any(|ticket| ticket.as_str().eq_ignore_ascii_case(text))
    }

    /// Adds the units of the last word.
    fn add_word(
        &mut self,
        snapshot: &Snapshot,
        is_in_joined: bool,
        is_unfinished: bool,
        mends_left: &mut usize,
    ) -> Result<()> {
        let number = self.words.len() - 1;
        let (text, is_stop) = (self.words[number].text.clone(), self.words[number].is_stop_word);
        let (mut forms, mut grams) = (Vec::new(), Vec::new());
        analyser::terms(&text, !is_stop, |term, role| match role {
            Role::Stem => forms.push((term.to_owned(), 1.0)),
            Role::Portuguese => forms.push((term.to_owned(), 0.9)),
            Role::Unprefixed if !is_stop => {
                forms.push((term.to_owned(), if term.chars().count() > 2 { 0.85 } else { 0.6 }))
            }
            Role::Gram if !is_stop => grams.push(term.to_owned()),
            Role::Unprefixed | Role::Gram => {}
        });
        let mut known = Vec::new();
        for (term, strength) in &forms {
            known.extend(
                Some((term.clone(), *strength, snapshot.frequency(term)?)).filter(|(.., frequency)| *frequency > 0),
            );
        }
        if is_unfinished {
            known.extend(snapshot.completions(&text)?);
        }
        let is_as_typed = !known.is_empty();
        if known.is_empty() && *mends_left > 0 {
            *mends_left -= 1;
            known = snapshot.mendings(&text, &forms[0].0)?;
        }
        self.spellings[usize::from(!is_as_typed) + usize::from(known.is_empty())] += usize::from(!is_stop);
        // A weak reading that is common must not make the word look common.
        let frequency = known.iter().filter(|(_, strength, _)| *strength > 0.6).map(|(.., frequency)| *frequency).max();
        let frequency = frequency.or(known.first().map(|(.., frequency)| *frequency)).unwrap_or(0);
        (self.words[number].idf, self.words[number].importance) =
            (self.idf(frequency), self.importance(&text, frequency));

        let is_character = Script::of(&text) == Script::Unspaced && is_in_joined;
        let weight = match () {
            () if is_stop => STOP_WORD,
            () if is_character => CHARACTER,
            () if !grams.is_empty() => WORD_BESIDE_GRAMS,
            () => 1.0,
        };
        // An unknown word keeps its unit, since a note may have one that starts alike.
        let terms = if known.is_empty() {
            forms[..1].to_vec()
        } else {
            known.into_iter().map(|(term, strength, _)| (term, strength)).collect()
        };
        let share = if is_character { 0.5 } else { 1.0 };
        self.add_unit(Unit {
            terms,
            words: vec![number],
            share,
            is_joined: false,
            frequency,
            weight,
            nominates: !is_stop,
        });
        for gram in &grams {
            let (frequency, share) = (snapshot.frequency(gram)?, 0.9 / grams.len() as f32);
            let terms = vec![(gram.clone(), 1.0)];
            self.add_unit(Unit {
                terms,
                words: vec![number],
                share,
                is_joined: false,
                frequency,
                weight: GRAM,
                nominates: true,
            });
        }
        Ok(())
    }

    fn add_joined(&mut self, snapshot: &Snapshot, text: &str, words: Vec<usize>) -> Result<()> {
        let mut stem = String::new();
        analyser::terms(text, false, |term, role| stem.extend(Some(term).filter(|_| role == Role::Stem)));
        let frequency = snapshot.frequency(&stem)?;
        if frequency > 0 && !self.units.iter().any(|unit| unit.terms[0].0 == stem) {
            let stop_words = words.iter().filter(|&&word| self.words[word].is_stop_word).count();
            let (weight, share) = match Script::of(text) {
                Script::Unspaced => (CHARACTER_PAIR / (1 << stop_words) as f32, 0.5),
                _ => (JOINED, 1.0),
            };
            self.add_unit(Unit {
                terms: vec![(stem, 1.0)],
                words,
                share,
                is_joined: true,
                frequency,
                weight,
                nominates: true,
            });
        }
        Ok(())
    }

    fn add_unit(&mut self, unit: Unit) {
        self.units.push(Unit {
            weight: unit.weight * self.idf(unit.frequency),
            nominates: unit.nominates && unit.frequency > 0,
            ..unit
        });
    }

    fn idf(&self, frequency: u32) -> f32 {
        let frequency = (frequency.max(1) as f32).min(self.parts);
        (1.0 + (self.parts - frequency + 0.5) / (frequency + 0.5)).ln()
    }

    /// Rests on the share of notes that have the word, as if the store had some more without it. So a store of five
    /// notes makes no word look common, and one of a million makes none look rarer than one in a few hundred.
    fn importance(&self, word: &str, frequency: u32) -> f32 {
        const UNSEEN_NOTES: f32 = 200.0;
        const RAREST: f32 = 6.0;
        const INCIDENTAL: f32 = 0.25;
        let rarity = (((self.parts + UNSEEN_NOTES) / (frequency as f32 + 0.5)).ln() / RAREST).clamp(0.1, 1.0);
        let is_serial = frequency == 0 && word.contains(|c: char| c.is_ascii_digit());
        match () {
            () if is_stop_word(word) => 0.0,
            () if is_everyday_word(word) || is_serial || word.bytes().all(|byte| byte.is_ascii_digit()) => {
                rarity * INCIDENTAL
            }
            () if Script::of(word) == Script::Unspaced => rarity * 0.6,
            () => rarity,
        }
    }
}

pub fn folded_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    analyser::tokens(text, |token| words.extend((!token.is_joined).then(|| token.text.to_owned())));
    words
}

impl Snapshot<'_> {
    /// The ticket keys in a text whose prefix some note uses.
    pub fn known_tickets(&self, text: &str) -> Result<Vec<TicketKey>> {
        let mut known = Vec::new();
        for key in TicketKey::candidates_in(text).into_iter().take(50) {
            if !known.contains(&key) && self.knows_prefix(&key)? {
                known.push(key);
            }
        }
        Ok(known)
    }

    /// The task that the current git branch names.
    pub fn branch_task(&self) -> Result<Option<TicketKey>> {
        let branch = self.scope.project.as_ref().and_then(|project| project.repository.as_ref()?.branch());
        Ok(self.known_tickets(&branch.unwrap_or_default())?.into_iter().next())
    }
}
