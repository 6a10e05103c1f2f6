//! One spelling for a word: no case, no accents, no optional marks.

use memoria_shared::fold::is_optional_mark;
use unicode_normalization::UnicodeNormalization;

/// Longer words are cut: they are hashes and the like, whose start is enough.
pub const LONGEST_WORD: usize = 64;

pub fn fold_into(folded: &mut String, word: &str) {
    let word = word
        .strip_suffix("'s")
        .or_else(|| word.strip_suffix("’s"))
        .unwrap_or(word);
    if word.is_ascii() && !word.as_bytes().contains(&b'\'') {
        folded.push_str(&word[..word.len().min(LONGEST_WORD)]);
        folded.make_ascii_lowercase();
        return;
    }
    let mut letters = word
        .nfkd()
        .take(LONGEST_WORD)
        .flat_map(char::to_lowercase)
        .filter(|c| !is_optional_mark(*c))
        .peekable();
    while let Some(c) = letters.next() {
        folded.push(match c {
            // Hebrew's final letters, so that a word is the start of its plural.
            'ך' => 'כ',
            'ם' => 'מ',
            'ן' => 'נ',
            'ף' => 'פ',
            'ץ' => 'צ',
            // Hindi writes a nasal, and the length of a vowel in a borrowed word, in several ways.
            'ङ' | 'ञ' | 'ण' | 'न' | 'म' if letters.peek() == Some(&'्') => 'ं',
            'ँ' => 'ं',
            'ी' => 'ि',
            'ू' => 'ु',
            'ई' => 'इ',
            'ऊ' => 'उ',
            'ॉ' => 'ा',
            'ऑ' => 'आ',
            'ै' | 'ॅ' => 'े',
            'ऐ' => 'ए',
            '०'..='९' => char::from(b'0' + (c as u32 - '०' as u32) as u8),
            '्' | '\'' | '"' | '’' | '׳' | '״' => continue,
            // Decomposing can give spaces and punctuation, which a term must not hold.
            _ if c.is_ascii() && !(c.is_ascii_alphanumeric() || ".+#".contains(c)) => continue,
            _ => c,
        });
    }
}
