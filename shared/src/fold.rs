//! One spelling for names that people write in several ways.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// Accents, Hebrew points and the Devanagari nukta: marks that people leave out when they type.
pub fn is_optional_mark(c: char) -> bool {
    matches!(c,
        '\u{0300}'..='\u{036f}' | '\u{0591}'..='\u{05bd}' | '\u{05bf}' | '\u{05c1}' | '\u{05c2}' | '\u{05c4}'
        | '\u{05c5}' | '\u{05c7}' | '\u{093c}' | '\u{200c}'..='\u{200f}' | '\u{fe0f}' | '\u{00ad}')
}

/// A project, title or link target without case, accents and separators. Equal keys name the same
/// thing.
pub fn name_key(name: &str) -> String {
    let kept = |c: &char| !(c.is_whitespace() || matches!(c, '-' | '_') || is_optional_mark(*c));
    if name.is_ascii() {
        let mut key = String::with_capacity(name.len());
        key.extend(
            name.bytes()
                .map(|byte| char::from(byte.to_ascii_lowercase()))
                .filter(kept),
        );
        return key;
    }
    name.nfkd()
        .filter(kept)
        .flat_map(char::to_lowercase)
        .collect()
}

/// The part of `name` whose key is that of `typed`.
pub fn part_named(name: &str, typed: &str) -> Option<Range<usize>> {
    // Each byte of the key, with the character that it came from.
    let (mut key, mut sources) = (String::new(), Vec::new());
    for (start, c) in name.char_indices() {
        let source = start..start + c.len_utf8();
        key += &name_key(&name[source.clone()]);
        sources.resize(key.len(), source);
    }
    let typed = name_key(typed);
    let found = &sources[key.find(&typed)?..][..typed.len()];
    Some(found.first()?.start..found.last()?.end)
}

#[cfg(test)]
mod tests {
    use super::name_key;

    #[test]
    fn case_accents_and_separators_do_not_matter() {
        assert_eq!(name_key("Memória App"), name_key("memoria_app"));
        assert_eq!(name_key("memo\u{301}ria-app"), "memoriaapp");
    }

    #[test]
    fn vowel_signs_do() {
        assert_ne!(name_key("काम"), name_key("कम"));
    }
}
