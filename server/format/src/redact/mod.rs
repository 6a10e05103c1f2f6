//! Masks secrets before text is written, indexed or shown to a model.

mod assignments;
mod given;
mod names;
mod rules;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

use std::borrow::Cow;
use std::ops::Range;

use crate::util::merged;

pub const MASK: &str = "[REDACTED]";

/// Text with its secrets masked: the only kind of new text that a file takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Redacted {
    text: String,
    secrets: usize,
}

impl Redacted {
    pub fn new(text: &str) -> Self {
        let secrets = secrets_in(text);
        Self {
            text: with_masks(text, &secrets).into_owned(),
            secrets: secrets.len(),
        }
    }

    /// For text that will follow `before` directly, where a secret may have begun.
    pub fn continuing(before: &str, text: &str) -> Self {
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(8 << 10))..];
        let joined = secrets_in(&[before, text].concat())
            .into_iter()
            .filter(|secret| secret.end > before.len());
        let secrets: Vec<_> = joined
            .map(|secret| secret.start.saturating_sub(before.len())..secret.end - before.len())
            .collect();
        // What comes before can also hide the start of one.
        let masked = Self::new(&with_masks(text, &secrets));
        Self {
            secrets: masked.secrets + secrets.len(),
            ..masked
        }
    }

    /// For our own syntax around values that are already redacted, which a second pass could
    /// misread.
    pub fn assembled(text: String) -> Self {
        Self { text, secrets: 0 }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// How many were masked.
    pub fn secrets(&self) -> usize {
        self.secrets
    }
}

pub fn redact(text: &str) -> Cow<'_, str> {
    with_masks(text, &secrets_in(text))
}

/// At most `characters` of users' text, to quote. Redacted first, since a secret that is cut is not
/// recognised.
pub fn excerpt(text: &str, characters: usize) -> String {
    crate::limits::shorten(&redact(text), characters)
}

/// Whether writing `new` over `old` would put the mask where the user keeps a secret.
pub fn would_mask(old: &str, new: &str) -> bool {
    new.contains(MASK) && !secrets_in(old).is_empty()
}

fn secrets_in(text: &str) -> Vec<Range<usize>> {
    merged(
        [
            tokens::prefixed_tokens(text),
            rules::shaped_secrets(text),
            assignments::assigned_secrets(text),
        ]
        .concat(),
    )
}

fn with_masks<'a>(text: &'a str, secrets: &[Range<usize>]) -> Cow<'a, str> {
    if secrets.is_empty() {
        return text.into();
    }
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for secret in secrets {
        masked.extend([&text[done..secret.start], MASK]);
        done = secret.end;
    }
    (masked + &text[done..]).into()
}
