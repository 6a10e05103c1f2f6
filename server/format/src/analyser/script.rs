//! The families of writing systems that need rules of their own, by Unicode's script property.

use unicode_script::{Script as Unicode, UnicodeScript};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// Latin, Cyrillic, Greek and every other script with spaces that is not named below.
    Spaced,
    Arabic,
    Hebrew,
    Devanagari,
    /// Chinese, Japanese, Korean, Thai and their like, where each character is taken as a word.
    Unspaced,
}

impl Script {
    pub fn of(word: &str) -> Self {
        word.chars().next().map_or(Self::Spaced, Self::of_character)
    }

    #[inline]
    pub(super) fn of_character(c: char) -> Self {
        // The commonest letters are spared the search through Unicode's table.
        match c {
            ..'\u{0590}' => Self::Spaced,
            'א'..='ת' => Self::Hebrew,
            'ँ'..='्' => Self::Devanagari,
            '一'..='鿿' => Self::Unspaced,
            _ => Self::looked_up(c),
        }
    }

    fn looked_up(c: char) -> Self {
        use Unicode::{Bopomofo, Han, Hangul, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
        match c.script() {
            Unicode::Arabic => Self::Arabic,
            Unicode::Hebrew => Self::Hebrew,
            Unicode::Devanagari => Self::Devanagari,
            Han | Hiragana | Katakana | Bopomofo | Hangul | Thai | Lao | Khmer | Myanmar => {
                Self::Unspaced
            }
            // Signs such as `ー` belong to several scripts at once.
            Unicode::Common
                if c.script_extension()
                    .iter()
                    .any(|script| matches!(script, Han | Katakana)) =>
            {
                Self::Unspaced
            }
            _ => Self::Spaced,
        }
    }
}
