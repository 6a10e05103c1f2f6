//! Keeping the secrets that a person typed in a file, through an edit that saw only their masks.

use foldhash::HashMap;
use memoria_shared::messages::Message;

use super::{MASK, Redacted, redact, secrets_in, with_masks};
use crate::Refusal;
use crate::util::hash;

/// How many characters before two masks are compared to pair them, the surest first.
const CONTEXTS: [usize; 4] = [256, 96, 48, 24];

impl Redacted {
    /// This text as a replacement for `old`, with each secret of `old` back under its mask.
    /// Refused if a mask would destroy a secret, or a secret would no longer be recognised.
    pub fn keeping_secrets_of(&self, old: &str) -> Result<Self, Refusal> {
        let secrets = if self.text.contains(MASK) {
            secrets_in(old)
        } else {
            Vec::new()
        };
        if secrets.is_empty() {
            return Ok(self.clone());
        }
        // What each mask that the editor saw stands for. Some were in the file already.
        let (mut originals, mut done) = (Vec::new(), 0);
        for secret in &secrets {
            originals.extend(
                old[done..secret.start]
                    .matches(MASK)
                    .chain([&old[secret.clone()]]),
            );
            done = secret.end;
        }
        originals.extend(old[done..].matches(MASK));

        let pairs = pair_masks(&with_masks(old, &secrets), &self.text);
        let mut pieces = self.text.split(MASK);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (pair, piece) in pairs.iter().zip(pieces) {
            text.extend([
                pair.map_or(MASK, |at| std::mem::replace(&mut originals[at], MASK)),
                piece,
            ]);
        }
        let covers_one = pairs.contains(&None) && originals.iter().any(|left| *left != MASK);
        if covers_one || redact(&text) != redact(&self.text) {
            return Err(Refusal(Message::new("error-would-mask")));
        }
        Ok(Self {
            text,
            masked: self.masked.clone(),
        })
    }
}

/// For each mask of `new`, the number of the mask of `old` that it is. Masks are paired by the
/// text before them. Those that only their name tells apart are paired in order, if none is gone.
fn pair_masks(old: &str, new: &str) -> Vec<Option<usize>> {
    let starts = |text: &str| Vec::from_iter(text.match_indices(MASK).map(|(at, _)| at));
    let (old_starts, new_starts) = (starts(old), starts(new));
    let (mut pairs, mut is_taken) = (vec![None; new_starts.len()], vec![false; old_starts.len()]);
    for context in CONTEXTS.map(Some).into_iter().chain([None]) {
        let key = |before: &str| {
            let characters = before.chars().rev().filter(|c| !c.is_whitespace());
            match context {
                Some(length) => hash(String::from_iter(characters.take(length)).as_bytes()),
                None => hash(last_word(before).as_bytes()),
            }
        };
        let mut groups = HashMap::<i64, (Vec<usize>, Vec<usize>)>::default();
        for (number, &at) in old_starts
            .iter()
            .enumerate()
            .filter(|(number, _)| !is_taken[*number])
        {
            groups.entry(key(&old[..at])).or_default().0.push(number);
        }
        for (number, &at) in new_starts
            .iter()
            .enumerate()
            .filter(|(number, _)| pairs[*number].is_none())
        {
            groups.entry(key(&new[..at])).or_default().1.push(number);
        }
        for (olds, news) in groups.into_values() {
            if olds.len() == news.len() && (olds.len() == 1 || context.is_none()) {
                for (old, new) in olds.into_iter().zip(news) {
                    (pairs[new], is_taken[old]) = (Some(old), true);
                }
            }
        }
    }
    pairs
}

/// The last word of the last line.
fn last_word(text: &str) -> &str {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let text = text.trim_end_matches(|c| !is_in_word(c) && c != '\n');
    &text[text.trim_end_matches(is_in_word).len()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "## Staging server\nDB_PASSWORD=Tr0ub4dor3x\n\n## Production server\nDB_PASSWORD=C0rrectH0rse9\n";

    fn edited(edit: impl Fn(&str) -> String) -> Option<String> {
        let kept = Redacted::new(&edit(&redact(OLD))).keeping_secrets_of(OLD);
        kept.ok().map(|kept| kept.text)
    }

    #[test]
    fn each_secret_stays_with_the_text_before_it() {
        let edits: [fn(&str) -> String; 5] = [
            |text| text.replace("server", "host"),
            |text| text.replace("DB_", "export DB_"),
            |text| text.split_once("\n\n").unwrap().1.to_owned(),
            |text| text.rsplit("\n\n").collect::<Vec<_>>().join("\n\n"),
            |text| format!("{text}\nLogs show {MASK} here.\n"),
        ];
        for edit in edits {
            assert_eq!(edited(edit), Some(edit(OLD)));
        }
    }

    #[test]
    fn a_secret_is_neither_uncovered_nor_guessed() {
        assert_eq!(edited(|text| text.replace("DB_PASSWORD=", "see ")), None);
        assert_eq!(edited(|text| text.replace('=', " was seen near ")), None);
        assert_eq!(edited(|_| format!("DB_PASSWORD={MASK}")), None);
    }
}
