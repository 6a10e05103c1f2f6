//! One spelling for a word: no case, no accents, no optional marks.

use any_ascii::any_ascii_char;
use memoria_shared::fold::is_optional_mark;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, is_combining_mark};
use unicode_script::{Script as Unicode, UnicodeScript};

use super::Script;
use super::word_lists::loses_its_meaning;

/// Longer words are cut: they are hashes and the like, whose start is enough.
pub const LONGEST_WORD: usize = 64;
pub const APOSTROPHES: [char; 3] = ['\'', '’', 'ʼ'];

/// Whether a character is left out of a word without ending it: an accent, a vowel point of Hebrew
/// or Arabic, or the stroke that stretches Arabic letters.
pub fn is_ignored(c: char) -> bool {
    is_optional_mark(c)
        || c == 'ـ'
        || is_combining_mark(c)
            && Script::of_character(c) != Script::Devanagari
            && matches!(
                c.script(),
                Unicode::Inherited | Unicode::Arabic | Unicode::Syriac | Unicode::Cyrillic
            )
}

/// Folds `word` into `folded`, which must be empty.
pub fn fold_into(folded: &mut String, word: &str) {
    let word = word
        .strip_suffix(['s', 'S'])
        .and_then(|rest| rest.strip_suffix(APOSTROPHES))
        .unwrap_or(word);
    if word.is_ascii() && !word.as_bytes().contains(&b'\'') {
        folded.push_str(&word[..word.len().min(LONGEST_WORD)]);
        folded.make_ascii_lowercase();
        return;
    }
    let mut letters = word.nfkd().take(LONGEST_WORD).peekable();
    while let Some(c) = letters.next() {
        // Decomposing can give spaces and punctuation, which a term must not hold.
        if c.is_ascii() {
            folded.extend(
                (c.is_ascii_alphanumeric() || ".+#".contains(c)).then(|| c.to_ascii_lowercase()),
            );
        } else if is_ignored(c) || APOSTROPHES.contains(&c) {
        } else if let Some(digit) = ascii_digit(c) {
            folded.push(digit);
        } else {
            match Script::of_character(c) {
                Script::Hebrew => folded.extend(hebrew(c)),
                Script::Arabic => folded.push(arabic(c)),
                Script::Devanagari => folded.extend(devanagari(c, letters.peek())),
                Script::Spaced | Script::Unspaced => {
                    // `й` and `ў` are letters in their own right, and endings depend on them.
                    let short = letters
                        .next_if_eq(&'\u{0306}')
                        .and_then(|breve| compose(c, breve));
                    push_without_case(folded, short.unwrap_or(c));
                }
            }
        }
    }
    if folded.is_ascii() && loses_its_meaning(word, folded) {
        *folded = word.nfc().flat_map(char::to_lowercase).collect();
    }
}

fn ascii_digit(c: char) -> Option<char> {
    let ascii = c.is_numeric().then(|| any_ascii_char(c))?;
    ascii.parse().ok().filter(char::is_ascii_digit)
}

/// Going through the capital makes `ς` and `σ` one letter. A Latin letter that does not decompose,
/// such as `ł` or `œ`, becomes what people type for it.
fn push_without_case(folded: &mut String, c: char) {
    let ascii = (c.script() == Unicode::Latin).then(|| any_ascii_char(c));
    match ascii
        .filter(|ascii| !ascii.is_empty() && ascii.bytes().all(|byte| byte.is_ascii_alphabetic()))
    {
        Some(ascii) => folded.extend(ascii.chars().map(|c| c.to_ascii_lowercase())),
        None => folded.extend(c.to_uppercase().flat_map(char::to_lowercase)),
    }
}

/// Final letters become ordinary ones, so that a word is the start of its plural.
fn hebrew(c: char) -> Option<char> {
    Some(match c {
        'ך' => 'כ',
        'ם' => 'מ',
        'ן' => 'נ',
        'ף' => 'פ',
        'ץ' => 'צ',
        '׳' | '״' => return None,
        _ => c,
    })
}

/// Arabic, Persian and Urdu keyboards give different characters for these letters.
fn arabic(c: char) -> char {
    match c {
        'ٱ' => 'ا',
        'ى' | 'ی' | 'ے' => 'ي',
        'ک' => 'ك',
        'ة' | 'ە' | 'ہ' | 'ۃ' | 'ھ' => 'ه',
        _ => c,
    }
}

/// Hindi writes a nasal, and the length of a vowel in a borrowed word, in several ways.
fn devanagari(c: char, next: Option<&char>) -> Option<char> {
    Some(match c {
        'ङ' | 'ञ' | 'ण' | 'न' | 'म' if next == Some(&'्') => 'ं',
        'ँ' => 'ं',
        'ी' => 'ि',
        'ू' => 'ु',
        'ई' => 'इ',
        'ऊ' => 'उ',
        'ॉ' => 'ा',
        'ऑ' => 'आ',
        'ै' | 'ॅ' => 'े',
        'ऐ' => 'ए',
        '्' => return None,
        _ => c,
    })
}
