//! The terms under which a folded word is indexed and looked up.

use memoria_shared::fold::name_key;
use rust_stemmers::{Algorithm, Stemmer};

use super::Script;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The main stem. Every word has one, and it is emitted first.
    Stem,
    /// A second stem, indexed only for text that looks Portuguese.
    Portuguese,
    /// A Hebrew word without what may be its prefixes.
    Unprefixed,
    /// A few letters of a word, where prefixes and spellings vary too much for rules.
    Gram,
}

/// This mark ends a Portuguese stem, and starts a gram, to keep both apart from words.
const MARK: char = '%';

pub fn terms(word: &str, with_portuguese: bool, mut emit: impl FnMut(&str, Role)) {
    match Script::of(word) {
        Script::Latin if word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            let regular = IRREGULAR
                .iter()
                .find(|(form, _)| *form == word)
                .map_or(word, |(_, regular)| regular);
            emit(
                &Stemmer::create(Algorithm::English).stem(regular),
                Role::Stem,
            );
            if with_portuguese {
                emit(&portuguese_stem(word), Role::Portuguese);
            }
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

/// The stemmer needs the accents of an ending, which people often don't type, and misses some
/// plurals.
fn portuguese_stem(word: &str) -> String {
    const ENDINGS: [(&str, &str); 14] = [
        ("coes", "ção"),
        ("cao", "ção"),
        ("oes", "ão"),
        ("aes", "ão"),
        ("ao", "ão"),
        ("encias", "ência"),
        ("encia", "ência"),
        ("aveis", "ável"),
        ("avel", "ável"),
        ("iveis", "ível"),
        ("ivel", "ível"),
        ("ais", "al"),
        ("eis", "el"),
        ("ns", "m"),
    ];
    let accented = ENDINGS
        .iter()
        .find_map(|(typed, ending)| Some(format!("{}{ending}", word.strip_suffix(typed)?)));
    format!(
        "{}{MARK}",
        name_key(&Stemmer::create(Algorithm::Portuguese).stem(accented.as_deref().unwrap_or(word)))
    )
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
