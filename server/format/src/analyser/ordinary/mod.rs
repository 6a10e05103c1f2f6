//! How ordinary a word is in what people say to a coding agent. The lists are model-written, and
//! only ever lower a word's weight, so a language that has none still works.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::fold::fold_into;
use super::{Languages, Role, Script, terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    /// Grammar, small talk and the verbs of any request: `please`, `go`.
    Talk,
    /// Everyday words, and what programmers say in any project: `file`, `error`.
    Common,
    /// In no list.
    Telling,
}

/// Folded words by their first letters. Stemming them all would cost every hook a millisecond, so
/// only the few that start like a word are stemmed.
type Lists = HashMap<[char; 2], Vec<(String, Rarity)>>;

macro_rules! lists {
    ($($language:literal),*) => {
        LazyLock::new(|| lists(&[$(
            (include_str!(concat!($language, "-talk.txt")), Rarity::Talk),
            (include_str!(concat!($language, "-common.txt")), Rarity::Common),
        )*]))
    };
}

static LATIN: LazyLock<Lists> = lists!("en", "pt", "hi-latin");
static HINDI: LazyLock<Lists> = lists!("hi");
static HEBREW: LazyLock<Lists> = lists!("he");

pub fn rarity(folded: &str) -> Rarity {
    let lists: &Lists = match Script::of(folded) {
        Script::Spaced => &LATIN,
        Script::Devanagari => &HINDI,
        Script::Hebrew => &HEBREW,
        Script::Arabic | Script::Unspaced => return Rarity::Telling,
    };
    let mut rarity = Rarity::Telling;
    terms(folded, Languages::NONE, |term, role| {
        let start = &term[..term.floor_char_boundary(term.len().saturating_sub(1).max(2))];
        let alike = lists.get(&first_letters(term)).into_iter().flatten();
        for (listed, own) in
            alike.filter(|(listed, _)| role != Role::Gram && listed.starts_with(start))
        {
            if *own < rarity && stem(listed) == term {
                rarity = *own;
            }
        }
    });
    rarity
}

/// The term under which a folded word is indexed.
pub fn stem(folded: &str) -> String {
    let mut stem = String::new();
    terms(folded, Languages::NONE, |term, role| {
        stem.extend((role == Role::Stem).then_some(term))
    });
    stem
}

fn lists(texts: &[(&str, Rarity)]) -> Lists {
    let mut lists = Lists::default();
    for (text, rarity) in texts {
        for word in text.split_whitespace() {
            let mut folded = String::new();
            fold_into(&mut folded, word);
            lists
                .entry(first_letters(&folded))
                .or_default()
                .push((folded, *rarity));
        }
    }
    lists
}

fn first_letters(word: &str) -> [char; 2] {
    let mut letters = word.chars();
    [(); 2].map(|()| letters.next().unwrap_or_default())
}

#[test]
fn a_word_is_as_ordinary_as_its_listed_form() {
    let rarities = ["pleased", "went", "files", "ficheiros", "והקובצ", "webhook"].map(rarity);
    let (talk, common) = (Rarity::Talk, Rarity::Common);
    assert_eq!(
        rarities,
        [talk, talk, common, common, common, Rarity::Telling]
    );
}
