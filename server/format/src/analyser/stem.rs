//! The terms under which a folded word is indexed and looked up.

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script as Unicode, UnicodeScript};

use super::{Languages, Script};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The main stem. Every word has one, and it is emitted first.
    Stem,
    /// The stem in one of the [`Languages`], indexed only for text that looks like that language.
    InLanguage,
    /// A Hebrew or Arabic word without what may be its prefixes.
    Unprefixed,
    /// A few letters of a word, where prefixes and spellings vary too much for rules.
    Gram,
}

/// This mark starts a gram, to keep it apart from words.
const MARK: char = '%';

pub fn terms(word: &str, languages: Languages, mut emit: impl FnMut(&str, Role)) {
    match Script::of(word) {
        Script::Spaced if word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            let regular = IRREGULAR
                .iter()
                .find(|(form, _)| *form == word)
                .map_or(word, |(_, regular)| regular);
            emit(
                &Stemmer::create(Algorithm::English).stem(regular),
                Role::Stem,
            );
            languages
                .stems(word)
                .for_each(|stem| emit(&stem, Role::InLanguage));
        }
        Script::Spaced if !word.is_ascii() => emit(&stem_by_script(word), Role::Stem),
        Script::Arabic => {
            let mut without = ARABIC_ARTICLES
                .iter()
                .filter_map(|article| word.strip_prefix(article));
            let bare = without
                .find(|rest| rest.chars().count() >= 2)
                .unwrap_or(word);
            emit(&snowball_stem(Algorithm::Arabic, bare), Role::Stem);
            let rest = bare.strip_prefix(['و', 'ف', 'ب', 'ل', 'ك']);
            if let Some(rest) = rest.filter(|rest| bare == word && rest.chars().count() >= 3) {
                emit(&snowball_stem(Algorithm::Arabic, rest), Role::Unprefixed);
            }
            grams(bare, 3, &mut emit);
        }
        Script::Hebrew => {
            emit(word, Role::Stem);
            let without = HEBREW_PREFIXES
                .iter()
                .filter_map(|prefix| word.strip_prefix(prefix));
            without
                .filter(|rest| rest.chars().count() >= 2)
                .for_each(|rest| emit(rest, Role::Unprefixed));
            grams(word, 3, &mut emit);
        }
        Script::Devanagari => {
            emit(hindi_stem(word), Role::Stem);
            grams(word, 4, &mut emit);
        }
        _ => emit(word, Role::Stem),
    }
}

/// The forms of an English word that do not start as it does.
pub fn irregular_forms(stem: &str) -> impl Iterator<Item = &'static str> {
    IRREGULAR
        .iter()
        .filter(move |(_, regular)| regular.starts_with(stem.trim_end_matches('i')))
        .map(|(form, _)| *form)
}

fn grams(word: &str, length: usize, emit: &mut impl FnMut(&str, Role)) {
    let starts: Vec<usize> = word
        .char_indices()
        .map(|(at, _)| at)
        .chain([word.len()])
        .collect();
    let mut gram = String::from(MARK);
    for window in starts.windows(length + 1) {
        gram.replace_range(1.., &word[window[0]..window[length]]);
        emit(&gram, Role::Gram);
    }
}

/// A word's stem in the most written language of its script.
fn stem_by_script(word: &str) -> String {
    match word.chars().next().map(|c| c.script()) {
        Some(Unicode::Cyrillic) => snowball_stem(Algorithm::Russian, word),
        Some(Unicode::Tamil) => snowball_stem(Algorithm::Tamil, word),
        Some(Unicode::Greek) => greek_stem(word).to_owned(),
        _ => word.to_owned(),
    }
}

/// Cuts a case ending. The Greek stemmer of rust-stemmers 1.2 panics on some words.
fn greek_stem(word: &str) -> &str {
    let open = word.strip_suffix(['σ', 'ν']).unwrap_or(word);
    let stem = open.trim_end_matches(['α', 'ε', 'η', 'ι', 'ο', 'υ', 'ω']);
    if stem.chars().count() < 3 { word } else { stem }
}

/// A stem of one letter would match too much, so such a word stays whole.
fn snowball_stem(algorithm: Algorithm, word: &str) -> String {
    let composed: String = word.nfc().collect();
    let stem = Stemmer::create(algorithm).stem(&composed);
    if stem.chars().count() < 2 {
        word.to_owned()
    } else {
        stem.into_owned()
    }
}

fn hindi_stem(word: &str) -> &str {
    // The endings are folded, and listed longest first.
    const ENDINGS: [&str; 39] = [
        "ाएंगे",
        "ाएंगि",
        "ियां",
        "ियों",
        "ाएगा",
        "ाएगि",
        "ेंगे",
        "ेंगि",
        "ाएं",
        "ाओं",
        "ुओं",
        "ुएं",
        "ेगा",
        "ेगि",
        "ाया",
        "ाये",
        "ाना",
        "ाने",
        "ाता",
        "ाति",
        "ाते",
        "ाकर",
        "ों",
        "ें",
        "ां",
        "िं",
        "ता",
        "ति",
        "ते",
        "ना",
        "नि",
        "ने",
        "ाइ",
        "ाए",
        "ा",
        "ि",
        "ु",
        "े",
        "ो",
    ];
    let is_stem = |stem: &&str| {
        stem.chars().count() >= 2 && (stem.chars().count() >= 3 || word.chars().count() <= 4)
    };
    ENDINGS
        .iter()
        .filter_map(|ending| word.strip_suffix(ending))
        .find(is_stem)
        .unwrap_or(word)
}

const ARABIC_ARTICLES: [&str; 8] = ["ال", "وال", "بال", "كال", "فال", "لل", "ولل", "وبال"];

const HEBREW_PREFIXES: [&str; 26] = [
    "ו", "ה", "ב", "ל", "מ", "ש", "כ", "וה", "וב", "ול", "ומ", "וש", "וכ", "שה", "שב", "של", "שמ",
    "מה", "כש", "לכ", "בכ", "ומה", "כשה", "ושה", "וכש", "שמה",
];

#[rustfmt::skip]
const IRREGULAR: [(&str, &str); 64] = [
    ("ate", "eat"), ("became", "become"), ("began", "begin"), ("begun", "begin"), ("bought", "buy"), ("broke", "break"),
    ("broken", "break"), ("brought", "bring"), ("built", "build"), ("came", "come"), ("caught", "catch"),
    ("children", "child"), ("chose", "choose"), ("chosen", "choose"), ("drew", "draw"), ("drove", "drive"), ("fell", "fall"),
    ("felt", "feel"), ("flew", "fly"), ("forgot", "forget"), ("found", "find"), ("froze", "freeze"), ("frozen", "freeze"),
    ("gave", "give"), ("given", "give"), ("gone", "go"), ("got", "get"), ("grew", "grow"), ("heard", "hear"), ("held", "hold"),
    ("hidden", "hide"), ("hung", "hang"), ("indices", "index"), ("kept", "keep"), ("knew", "know"), ("known", "know"),
    ("led", "lead"), ("lost", "lose"), ("made", "make"), ("meant", "mean"), ("men", "man"), ("met", "meet"), ("paid", "pay"),
    ("ran", "run"), ("said", "say"), ("saw", "see"), ("seen", "see"), ("sent", "send"), ("shown", "show"), ("sold", "sell"),
    ("spent", "spend"), ("spoke", "speak"), ("taken", "take"), ("taught", "teach"), ("thought", "think"), ("threw", "throw"),
    ("thrown", "throw"), ("told", "tell"), ("took", "take"), ("went", "go"), ("women", "woman"), ("won", "win"),
    ("written", "write"), ("wrote", "write"),
];

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::{Languages, terms, tokens};

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn every_word_of_any_script_has_terms_without_spaces(
            text in "[a-zß-ž'’ʼ ]{1,20}|[ά-ώ]{1,12}|[а-џ]{1,12}|[ء-ٟ]{1,12}|[அ-்]{1,12}|\\PC{1,12}"
        ) {
            tokens(&text, |token| {
                assert!(text.get(token.range).is_some());
                let mut all = Vec::new();
                terms(token.text, Languages::ALL, |term, _| all.push(term.to_owned()));
                assert!(!all.is_empty());
                assert!(all.iter().all(|term| !term.is_empty() && !term.contains(' ')), "{all:?}");
            });
        }
    }
}
