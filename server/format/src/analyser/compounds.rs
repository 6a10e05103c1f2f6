//! Words inside longer words, such as `Verbindung` in `Datenbankverbindung`. There is no dictionary
//! to say where a compound divides, so a long word is also indexed from each of its letters on.

use super::{Languages, Script};

/// Starts a term that is the rest of a long word.
pub const INSIDE: char = '<';
/// The fewest letters of a word that is looked for inside others.
pub const SHORTEST_PIECE: usize = 4;
/// The fewest letters that stand before a word inside a compound.
const SHORTEST_LEAD: usize = 3;
pub const SHORTEST_COMPOUND: usize = SHORTEST_LEAD + SHORTEST_PIECE;
/// Where compounds are seldom written as one word, only stems this long are taken for one.
const LONG_STEM: usize = 9;
const LONGEST_COMPOUND: usize = 48;

/// Whether a word can be a compound, or a piece of one. Other scripts have grams or pairs.
pub fn may_compound(word: &str) -> bool {
    Script::of(word) == Script::Spaced
        && !word
            .bytes()
            .any(|byte| byte.is_ascii() && !byte.is_ascii_lowercase())
}

/// Emits the [`INSIDE`] terms of a word of a text in `languages`.
pub(super) fn tails(word: &str, stem: &str, languages: Languages, mut emit: impl FnMut(&str)) {
    let letters = word.chars().count();
    let is_long = stem.chars().count() >= LONG_STEM || languages.joins_words();
    if is_long && (SHORTEST_COMPOUND..=LONGEST_COMPOUND).contains(&letters) && may_compound(word) {
        for (number, (at, _)) in word
            .char_indices()
            .enumerate()
            .take(letters - SHORTEST_PIECE + 1)
        {
            if number == 0 || number >= SHORTEST_LEAD {
                emit(&format!("{INSIDE}{}", &word[at..]));
            }
        }
    }
}
