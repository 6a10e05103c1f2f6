//! Cuts text into words, in any script and in code.

use std::ops::Range;

use memoria_shared::fold::is_optional_mark;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::Script;
use super::fold::{APOSTROPHES, LONGEST_WORD, fold_into, is_ignored};

pub struct Token<'a> {
    /// The token's text, folded to one spelling.
    pub text: &'a str,
    pub range: Range<usize>,
    /// The numbers of the words that the token covers.
    pub words: Range<u32>,
    /// Whether the token is an extra form of words that were already given: `getuserbyid`, `.env`,
    /// two Chinese characters.
    pub is_joined: bool,
}

pub fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2300}'..='\u{23ff}' | '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}')
}

pub fn tokens(text: &str, emit: impl FnMut(Token)) {
    let mut segmenter = Segmenter {
        text,
        emit,
        word: String::new(),
        joined: String::new(),
        count: 0,
    };
    let mut at = 0;
    while let Some(c) = character_at(text, at) {
        at = if is_spaced_letter(c) {
            segmenter.identifier(at)
        } else if c.is_ascii() {
            at + 1
        } else if c.is_alphanumeric() || is_emoji(c) {
            segmenter.characters(at)
        } else {
            at + c.len_utf8()
        };
    }
}

struct Segmenter<'a, F> {
    text: &'a str,
    emit: F,
    word: String,
    joined: String,
    count: u32,
}

impl<F: FnMut(Token)> Segmenter<'_, F> {
    /// Emits a word, or the parts of `parseConfig`, `get_user`, `pre-commit` or `l'index` and then
    /// their joined form.
    fn identifier(&mut self, start: usize) -> usize {
        let (first, mut at) = (self.count, start);
        self.joined.clear();
        let end = loop {
            let end = end_of_word(self.text, at);
            self.word.clear();
            fold_into(&mut self.word, &self.text[at..end]);
            self.emit_word(at..end);
            if self.joined.len() <= LONGEST_WORD {
                self.joined.push_str(&self.word);
            }
            let link = character_at(self.text, end)
                .filter(|c| matches!(c, '-' | '_') || APOSTROPHES.contains(c));
            at = end + link.map_or(0, char::len_utf8);
            if !character_at(self.text, at).is_some_and(is_spaced_letter) {
                break end;
            }
        };
        if self.joined.len() <= LONGEST_WORD && self.count > first {
            if self.count > first + 1 {
                self.emit_joined(start..end, first);
            }
            if let Some(lead) = flag_or_dot_before(self.text.as_bytes(), start) {
                self.joined
                    .insert(0, char::from(self.text.as_bytes()[lead]));
                self.emit_joined(lead..end, first);
            }
        }
        end
    }

    /// Emits each character of a run without spaces, and each pair of neighbours.
    fn characters(&mut self, start: usize) -> usize {
        let (mut at, mut previous) = (start, None);
        while let Some(c) = character_at(self.text, at)
            .filter(|&c| is_emoji(c) || c.is_alphanumeric() && !is_spaced_letter(c))
        {
            // An emoji is found whatever its skin tone or its neighbours in a sequence.
            let cluster = (!is_emoji(c)).then(|| self.text[at..].graphemes(true).next());
            let end = at + cluster.flatten().map_or(c.len_utf8(), str::len);
            self.joined.clone_from(&self.word);
            self.word.clear();
            self.word.extend(
                self.text[at..end]
                    .nfkc()
                    .take(LONGEST_WORD)
                    .filter(|c| !(c.is_ascii() || is_optional_mark(*c))),
            );
            self.emit_word(at..end);
            let is_pairable = !(is_emoji(c) || self.word.is_empty());
            if let Some(previous) = previous.filter(|_| is_pairable) {
                self.joined.push_str(&self.word);
                self.emit_joined(previous..end, self.count - 2);
            }
            (previous, at) = (is_pairable.then_some(at), end);
        }
        at
    }

    fn emit_word(&mut self, range: Range<usize>) {
        if !self.word.is_empty() {
            self.count += 1;
            (self.emit)(Token {
                text: &self.word,
                range,
                words: self.count - 1..self.count,
                is_joined: false,
            });
        }
    }

    fn emit_joined(&mut self, range: Range<usize>, first: u32) {
        (self.emit)(Token {
            text: &self.joined,
            range,
            words: first..self.count,
            is_joined: true,
        });
    }
}

#[inline]
fn character_at(text: &str, at: usize) -> Option<char> {
    let byte = *text.as_bytes().get(at)?;
    if byte.is_ascii() {
        Some(char::from(byte))
    } else {
        text[at..].chars().next()
    }
}

#[inline]
fn is_spaced_letter(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || !c.is_ascii() && Script::of_character(c) != Script::Unspaced && c.is_alphanumeric()
}

fn end_of_word(text: &str, start: usize) -> usize {
    let Some(mut previous) = character_at(text, start) else {
        return start;
    };
    let (script, mut at) = (Script::of_character(previous), start + previous.len_utf8());
    while let Some(c) = character_at(text, at) {
        let next = || character_at(text, at + c.len_utf8());
        let continues = match c {
            'a'..='z' | '0'..='9' => script == Script::Spaced,
            ' ' => false,
            '.' => previous.is_ascii_digit() && next().is_some_and(|next| next.is_ascii_digit()),
            '\'' | '’' | 'ʼ' if script == Script::Spaced => {
                is_contraction(&text[at + c.len_utf8()..])
            }
            '\'' | '’' | '׳' => next()
                .is_some_and(|next| next.is_alphabetic() && Script::of_character(next) == script),
            '"' | '״' => {
                script == Script::Hebrew && next().is_some_and(|next| ('א'..='ת').contains(&next))
            }
            _ if c.is_uppercase() => {
                script == Script::Spaced && !starts_new_part(previous, &text[at + c.len_utf8()..])
            }
            _ if c.is_ascii() => false,
            _ => {
                Script::of_character(c) == script && c.is_alphanumeric()
                    || is_combining_mark(c)
                    || is_ignored(c)
            }
        };
        if !continues {
            break;
        }
        (previous, at) = (c, at + c.len_utf8());
    }
    match &text.as_bytes()[start..] {
        [letter, b'+', b'+', ..] if letter.is_ascii_alphabetic() => at + 2,
        [letter, b'#', rest @ ..]
            if letter.is_ascii_alphabetic()
                && !rest.first().is_some_and(u8::is_ascii_alphanumeric) =>
        {
            at + 1
        }
        _ => at,
    }
}

/// Whether what follows an apostrophe ends an English word such as `don't`. Any other apostrophe
/// parts a word from its clitic, as in `dell'utente` and `DB'de`.
fn is_contraction(after: &str) -> bool {
    ["s", "t", "d", "m", "re", "ve", "ll"].iter().any(|ending| {
        after
            .split_at_checked(ending.len())
            .is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(ending)
                    && !rest.starts_with(|c| is_spaced_letter(c) || is_combining_mark(c))
            })
    })
}

/// Whether a capital starts a part, as in `parseConfig` and `HTTPServer`, and unlike in `URLs`.
fn starts_new_part(previous: char, after: &str) -> bool {
    previous.is_lowercase() || after.chars().take(2).filter(|c| c.is_lowercase()).count() == 2
}

/// Where the `--` of a flag or the `.` of a dotfile starts.
#[inline]
fn flag_or_dot_before(text: &[u8], start: usize) -> Option<usize> {
    let lead = match &text[..start] {
        [.., b'-', b'-'] => start - 2,
        [.., b'-' | b'.'] => start - 1,
        _ => return None,
    };
    (lead == 0 || b" \t\n`'\"([/*|=".contains(&text[lead - 1])).then_some(lead)
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_and_scripts_are_cut_as_people_read_them() {
        for (text, expected) in [
            (
                "parseHTTPServer URLs",
                "parse http server parsehttpserver urls",
            ),
            (
                "git --no-verify src/.env",
                "git no verify noverify -noverify src env .env",
            ),
            ("C++ and C#, v20.11.1. Don't", "c++ and c# v20.11.1 dont"),
            ("Migrac\u{327}o\u{303}es Ana's", "migracoes ana"),
            ("שָׁלוֹם רשב\"י ב-Git", "שלומ רשבי ב git בgit"),
            ("हिन्दी हिंदी साफ़।", "हिंदि हिंदि साफ"),
            (
                "L'index d’e\u{301}té DB'de we'll",
                "l index lindex d ete dete db de dbde well",
            ),
            ("Straße IŞIK Łódź ΟΔΌΣ οδός", "strasse isik lodz οδοσ οδοσ"),
            ("الخَـادِم ۴٠४ Чёрный", "الخادم 40 4 404 черный"),
            ("thé The à", "thé the a"),
            ("\u{1112}\u{1161}\u{11ab}글 キー", "한 글 한글 キ ー キー"),
            ("清缓存db🔥", "清 缓 清缓 存 缓存 db 🔥"),
        ] {
            let mut found = Vec::new();
            super::tokens(text, |token| found.push(token.text.to_owned()));
            assert_eq!(found.join(" "), expected);
        }
    }
}
