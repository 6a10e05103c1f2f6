//! The terms of a stretch of a note, as one line with spaces between them.

use foldhash::HashMap;

use super::word_lists::suggests_portuguese;
use super::{Role, Token, is_stop_word, terms, tokens};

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
    suggests_portuguese: bool,
    in_head: bool,
    count: u32,
}

impl TermWriter {
    /// Returns the terms of `head` and `text`, and how many words the text has.
    pub fn write(&mut self, head: [&str; 2], text: &str) -> (String, u32) {
        if self.words.len() > REMEMBERED_WORDS {
            *self = Self::default();
        }
        let (mut length, mut portuguese) = (0, 0);
        for (field, in_head) in [(head[0], true), (head[1], true), (text, false)] {
            tokens(field, |token| {
                let is_accented = token.range.len() > token.text.len()
                    && !field[token.range.clone()].is_ascii()
                    && token.text.is_ascii();
                let word = self.count(&token);
                word.in_head |= in_head;
                portuguese +=
                    u32::from(word.suggests_portuguese || is_accented && !token.is_joined);
                length += u32::from(!token.is_joined);
            });
        }
        let is_portuguese = portuguese * 14 >= length;
        let mut line = String::with_capacity(text.len() + 64);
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
            if is_portuguese {
                terms(&pooled[..text_end], true, |term, role| {
                    line.extend([term, " "].into_iter().filter(|_| role == Role::Portuguese))
                });
            }
            (word.count, word.in_head) = (0, false);
        }
        (line, length)
    }

    fn count(&mut self, token: &Token) -> &mut Word {
        let key = xxhash_rust::xxh3::xxh3_64(token.text.as_bytes());
        let number = self
            .numbers
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.learn(key, token.text));
        let word = &mut self.words[number as usize];
        if word.count == 0 {
            self.in_this_text.push(number);
        }
        word.count += 1;
        word
    }

    fn learn(&mut self, key: u64, text: &str) -> u32 {
        let (start, mut ends) = (self.pool.len(), [text.len() as u16; 3]);
        self.pool.push_str(text);
        terms(text, false, |term, role| {
            self.pool.extend([term, " "]);
            ends[if role == Role::Stem { 1 } else { 2 }..].fill((self.pool.len() - start) as u16);
        });
        let (is_stop_word, suggests_portuguese) = (is_stop_word(text), suggests_portuguese(text));
        self.words.push(Word {
            start: start as u32,
            ends,
            is_stop_word,
            suggests_portuguese,
            in_head: false,
            count: 0,
        });
        self.numbers.insert(key, self.words.len() as u32 - 1);
        self.words.len() as u32 - 1
    }
}
