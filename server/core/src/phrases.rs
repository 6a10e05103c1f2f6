//! Finding set phrases in a prompt, whatever their case, accents and punctuation.

use memoria_format::analyser::tokens;

/// Phrases with commas between them.
pub struct Phrases(pub &'static str);

impl Phrases {
    pub fn occur_in(&self, text: &str) -> bool {
        self.taken_from(text).is_some()
    }

    /// The text's other words, or `None` if it has none of the phrases.
    pub fn taken_from(&self, text: &str) -> Option<String> {
        let words = spaced(text);
        let mut found = (self.0.split(',').map(spaced))
            .filter(|phrase| words.contains(phrase))
            .peekable();
        found.peek()?;
        Some(found.fold(words.clone(), |rest, phrase| rest.replace(&phrase, " ")))
    }
}

/// The words of a text, with a space on each side of each, so that only whole words match.
fn spaced(text: &str) -> String {
    let mut words = String::from(" ");
    tokens(text, |token| {
        if !token.is_joined {
            words.extend([token.text, " "]);
        }
    });
    words
}

#[test]
fn only_whole_phrases_are_taken_out() {
    let phrases = Phrases("didn't we, última vez");
    let rest = phrases.taken_from("Didn’t we fix it, da ULTIMA vez?");
    assert_eq!(rest.as_deref(), Some(" fix it da "));
    assert!(!phrases.occur_in("It didn't weigh much"));
}
