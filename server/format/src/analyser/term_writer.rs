//! The terms of a stretch of a note, as one line with spaces between them.

use foldhash::HashMap;

use super::compounds::tails;
use super::language::Signs;
use super::{IN_LANGUAGE, Languages, Role, Token, is_stop_word, terms, tokens};

/// Starts an extra term for a word in the title or the labels. The index keeps no counts or
/// columns, so these two marks are what picks the best candidates among thousands that have a
/// common word.
pub const IN_HEAD: char = '^';
/// Starts an extra term for a word that the text repeats.
pub const REPEATED: char = '~';

const REPEATS: u32 = 2;
const REMEMBERED_WORDS: usize = 100_000;

/// Remembers each word's terms, since stemming is most of the cost of indexing.
#[derive(Default)]
pub struct TermWriter {
    /// Each word's place in `words`. The key is the word's hash, which spares a cache miss for
    /// each word of each note.
    numbers: HashMap<u64, u32>,
    words: Vec<Word>,
    /// The words' texts and terms, one after another.
    pool: String,
    in_this_text: Vec<u32>,
}

struct Word {
    /// Where the word starts in the pool. Its stem and its other terms come next, each followed by
    /// a space.
    start: u32,
    ends: [u16; 3],
    is_stop_word: bool,
    languages: Languages,
    is_joined: bool,
    in_head: bool,
    count: u32,
}

impl TermWriter {
    /// Returns the terms of `head` and `text`, and how many words the text has.
    pub fn write(&mut self, head: [&str; 2], text: &str) -> (String, u32) {
        if self.words.len() > REMEMBERED_WORDS {
            *self = Self::default();
        }
        let (mut length, mut signs) = (0, Signs::default());
        for (field, in_head) in [(head[0], true), (head[1], true), (text, false)] {
            let is_ascii = field.is_ascii();
            tokens(field, |token| {
                let is_accented =
                    !is_ascii && !field[token.range.clone()].is_ascii() && token.text.is_ascii();
                let word = self.count(&token);
                word.in_head |= in_head;
                signs.add(
                    if word.languages == Languages::NONE && is_accented && !token.is_joined {
                        Languages::of_letters(&field[token.range.clone()])
                    } else {
                        word.languages
                    },
                );
                length += u32::from(!token.is_joined);
            });
        }
        let languages = signs.languages(length);
        let mut line = String::with_capacity(text.len() + 64);
        languages
            .codes()
            .for_each(|code| line.extend([IN_LANGUAGE, code, " "]));
        for number in self.in_this_text.drain(..) {
            let word = &mut self.words[number as usize];
            let (pooled, [text_end, stem_end, end]) = (
                &self.pool[word.start as usize..],
                word.ends.map(usize::from),
            );
            line.push_str(&pooled[text_end..end]);
            for (mark, applies) in [(IN_HEAD, word.in_head), (REPEATED, word.count >= REPEATS)] {
                if applies && !word.is_stop_word {
                    line.push(mark);
                    line.push_str(&pooled[text_end..stem_end]);
                }
            }
            if languages != Languages::NONE {
                let text = &pooled[..text_end];
                terms(text, languages, |term, role| {
                    line.extend([term, " "].into_iter().filter(|_| role == Role::InLanguage))
                });
                if languages.joins_words() && !word.is_joined {
                    tails(text, &pooled[text_end..stem_end - 1], languages, |tail| {
                        line.extend([tail, " "])
                    });
                }
            }
            (word.count, word.in_head) = (0, false);
        }
        (line, length)
    }

    fn count(&mut self, token: &Token) -> &mut Word {
        let key = xxhash_rust::xxh3::xxh3_64(token.text.as_bytes()) ^ u64::from(token.is_joined);
        let number = self
            .numbers
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.learn(key, token));
        let word = &mut self.words[number as usize];
        if word.count == 0 {
            self.in_this_text.push(number);
        }
        word.count += 1;
        word
    }

    fn learn(
        &mut self,
        key: u64,
        &Token {
            text, is_joined, ..
        }: &Token,
    ) -> u32 {
        let (start, mut ends) = (self.pool.len(), [text.len() as u16; 3]);
        self.pool.push_str(text);
        terms(text, Languages::NONE, |term, role| {
            self.pool.extend([term, " "]);
            ends[if role == Role::Stem { 1 } else { 2 }..].fill((self.pool.len() - start) as u16);
        });
        // A joined form needs no tails, since its parts are indexed.
        if !is_joined {
            let stem = self.pool[start + text.len()..start + usize::from(ends[1]) - 1].to_owned();
            tails(text, &stem, Languages::NONE, |tail| {
                self.pool.extend([tail, " "])
            });
            ends[2] = (self.pool.len() - start) as u16;
        }
        self.words.push(Word {
            start: start as u32,
            ends,
            is_stop_word: is_stop_word(text),
            languages: Languages::of_word(text),
            is_joined,
            in_head: false,
            count: 0,
        });
        self.numbers.insert(key, self.words.len() as u32 - 1);
        self.words.len() as u32 - 1
    }
}
