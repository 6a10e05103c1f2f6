//! The languages in Latin letters, besides English, that have a stemmer. A text is taken to be in
//! those whose small words and letters it has most of. The lists are model-written.

use std::sync::LazyLock;

use foldhash::HashMap;
use memoria_shared::fold::name_key;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

/// Starts the term that says which language a text is in.
pub const IN_LANGUAGE: &str = "@@";
/// Stands between a stem and its language's code.
const MARK: char = '%';
/// One word in this many must point to a language.
const WORDS_PER_SIGN: u32 = 14;

struct Language {
    code: &'static str,
    stemmer: Algorithm,
    /// Folded words that are common in the language, and rare in English and in code.
    words: &'static str,
    letters: &'static str,
    /// Endings as folded, each with the spelling that the stemmer needs.
    endings: &'static [(&'static str, &'static str)],
}

const fn language(
    code: &'static str,
    stemmer: Algorithm,
    words: &'static str,
    letters: &'static str,
    endings: &'static [(&'static str, &'static str)],
) -> Language {
    Language {
        code,
        stemmer,
        words,
        letters,
        endings,
    }
}

#[rustfmt::skip]
const LANGUAGES: [Language; 13] = [
    language("pt", Algorithm::Portuguese, "o e de da das dos que para um uma em na nao ao por os foi sem",
        "áàâãçéêíóôõú",
        &[("coes", "ção"), ("cao", "ção"), ("oes", "ão"), ("aes", "ão"), ("ao", "ão"), ("encias", "ência"),
          ("encia", "ência"), ("aveis", "ável"), ("avel", "ável"), ("iveis", "ível"), ("ivel", "ível"),
          ("ais", "al"), ("eis", "el"), ("ns", "m")]),
    language("es", Algorithm::Spanish, "de que para por el la los las del en un una es con al fue", "áéíñóú",
        &[("cion", "ción"), ("ian", "ían")]),
    language("fr", Algorithm::French, "de que le la les des du un une est et en pas pour dans qui sur au avec sont",
        "àâçéèêëîïôùûœ", &[("ees", "ées"), ("ee", "ée"), ("ites", "ités"), ("ite", "ité")]),
    language("it", Algorithm::Italian, "e il la le di che un una del della dei gli con sono nel alla", "àèéìòù",
        &[("ita", "ità")]),
    language("de", Algorithm::German, "der die das und ist nicht ein eine mit von zu den dem im auf fur wird sind",
        "äöüß", &[]),
    language("nl", Algorithm::Dutch, "de het een en van niet voor zijn dat wordt naar ook bij", "ëï", &[]),
    language("sv", Algorithm::Swedish, "och att det som en ett inte ar pa av med har", "åäö", &[]),
    language("da", Algorithm::Danish, "og det som en et ikke er pa af til med har", "åæø", &[]),
    language("no", Algorithm::Norwegian, "og det som en et ikke er pa av til med har", "åæø", &[]),
    language("fi", Algorithm::Finnish, "ja ei etta oli ovat kun mutta jos tai myos", "äö", &[]),
    language("hu", Algorithm::Hungarian, "az es egy hogy nem meg csak vagy kell", "áéíóöőúüű", &[]),
    language("ro", Algorithm::Romanian, "de la si cu nu pe este sunt din pentru", "ăâîșşțţ", &[]),
    language("tr", Algorithm::Turkish, "ve bir bu icin ile degil olarak cok daha", "çğıöşü", &[]),
];

/// A set of languages.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Languages(u16);

impl Languages {
    pub const NONE: Self = Self(0);
    #[cfg(test)]
    pub(super) const ALL: Self = Self((1 << LANGUAGES.len()) - 1);

    /// The languages that these stems and [`IN_LANGUAGE`] terms name.
    pub fn of_terms<'a>(terms: impl Iterator<Item = &'a str>) -> Self {
        let codes = terms.filter_map(|term| {
            term.strip_prefix(IN_LANGUAGE)
                .or_else(|| Some(term.split_once(MARK)?.1))
        });
        Self(codes.fold(0, |all, code| {
            all | Self::those(|_, language| language.code == code).0
        }))
    }

    /// The languages that a folded word points to.
    pub(super) fn of_word(folded: &str) -> Self {
        static BY_WORD: LazyLock<HashMap<&str, Languages>> = LazyLock::new(|| {
            let mut by_word = HashMap::<_, Languages>::default();
            for (number, language) in LANGUAGES.iter().enumerate() {
                for word in language.words.split(' ') {
                    by_word.entry(word).or_default().0 |= 1 << number;
                }
            }
            by_word
        });
        if folded.ends_with("cao") || folded.ends_with("coes") {
            return Self::those(|_, language| language.stemmer == Algorithm::Portuguese);
        }
        BY_WORD.get(folded).copied().unwrap_or_default()
    }

    /// The languages that have all the accented letters of a word as it was written.
    pub(super) fn of_letters(word: &str) -> Self {
        let letters = word
            .nfc()
            .flat_map(char::to_lowercase)
            .filter(|c| !c.is_ascii() && c.is_alphabetic());
        let having = letters.map(|c| Self::those(|_, language| language.letters.contains(c)).0);
        Self(having.reduce(|all, next| all & next).unwrap_or(0))
    }

    /// Whether one of the languages writes its compounds as one word.
    pub(super) fn joins_words(self) -> bool {
        self.each().any(|(_, language)| {
            matches!(
                language.code,
                "de" | "nl" | "sv" | "da" | "no" | "fi" | "hu"
            )
        })
    }

    pub(super) fn codes(self) -> impl Iterator<Item = &'static str> {
        self.each().map(|(_, language)| language.code)
    }

    /// A folded word's stem in each language, as a term.
    pub(super) fn stems(self, word: &str) -> impl Iterator<Item = String> {
        self.each().map(move |(_, language)| {
            let respelled = |(folded, ending): &(&str, &str)| {
                Some(format!("{}{ending}", word.strip_suffix(folded)?))
            };
            let spelled = language.endings.iter().find_map(respelled);
            let stem = name_key(
                &Stemmer::create(language.stemmer).stem(spelled.as_deref().unwrap_or(word)),
            );
            format!(
                "{}{MARK}{}",
                if stem.is_empty() { word } else { &stem },
                language.code
            )
        })
    }

    fn those(is_in: impl Fn(usize, &Language) -> bool) -> Self {
        let chosen = LANGUAGES
            .iter()
            .enumerate()
            .filter(|(number, language)| is_in(*number, language));
        Self(chosen.map(|(number, _)| 1 << number).sum())
    }

    fn each(self) -> impl Iterator<Item = (usize, &'static Language)> {
        let listed: &[Language] = if self == Self::NONE { &[] } else { &LANGUAGES };
        listed
            .iter()
            .enumerate()
            .filter(move |(number, _)| self.0 & 1 << number != 0)
    }
}

/// A term without its language's code.
pub fn without_language(term: &str) -> &str {
    term.split_once(MARK).map_or(term, |(stem, _)| stem)
}

/// How many words of a text point to each language.
#[derive(Default)]
pub(super) struct Signs([u32; LANGUAGES.len()]);

impl Signs {
    #[inline]
    pub fn add(&mut self, languages: Languages) {
        languages.each().for_each(|(number, _)| self.0[number] += 1);
    }

    /// The likeliest language of a text of `words` words, and any that come close to it.
    pub fn languages(&self, words: u32) -> Languages {
        let most = self.0.into_iter().max().unwrap_or(0);
        Languages::those(|number, _| {
            let signs = self.0[number];
            signs * WORDS_PER_SIGN >= words.max(1) && signs * 3 >= most * 2
        })
    }
}
