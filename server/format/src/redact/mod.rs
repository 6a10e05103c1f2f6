//! Masks secrets before text is written, indexed or shown to a model.

mod assignments;
mod given;
mod kept;
mod names;
mod rules;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

use std::borrow::Cow;
use std::ops::Range;

use memoria_shared::note::Masked;

use crate::util::merged;

pub const MASK: &str = "[REDACTED]";

/// Text with its secrets masked: the only kind of new text that a file takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Redacted {
    text: String,
    masked: Vec<Masked>,
}

impl Redacted {
    pub fn new(text: &str) -> Self {
        let secrets = secrets_in(text);
        Self {
            text: with_masks(text, &secrets).into_owned(),
            masked: places(text, &secrets),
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
        let mut redacted = Self::new(&with_masks(text, &secrets));
        redacted.masked.extend(places(text, &secrets));
        redacted.masked.sort_by_key(|masked| masked.line);
        redacted
    }

    /// For our own syntax around values that are already redacted, which a second pass could
    /// misread.
    pub fn assembled(text: String) -> Self {
        Self {
            text,
            masked: Vec::new(),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// How many were masked.
    pub fn secrets(&self) -> usize {
        self.masked.len()
    }

    /// Where the secrets were, for a text that was given as `field`.
    pub fn masked_in(&self, field: &str) -> Vec<Masked> {
        let named = |masked: &Masked| Masked {
            field: field.to_owned(),
            ..masked.clone()
        };
        self.masked.iter().map(named).collect()
    }
}

/// Masks the texts of one request, and notes where their secrets were.
#[derive(Default)]
pub struct Masker {
    pub masked: Vec<Masked>,
}

impl Masker {
    pub fn mask(&mut self, field: &str, text: &str) -> Redacted {
        let redacted = Redacted::new(text);
        self.masked.extend(redacted.masked_in(field));
        redacted
    }

    /// Masks each item of a list. The items count as the list's lines.
    pub fn mask_each(&mut self, field: &str, items: &[String]) -> Vec<Redacted> {
        let mask = |(item, line): (&String, usize)| {
            let redacted = Redacted::new(item);
            let places = redacted.masked_in(field).into_iter();
            self.masked
                .extend(places.map(|masked| Masked { line, ..masked }));
            redacted
        };
        items.iter().zip(1..).map(mask).collect()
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

/// The line of each secret, and the last words between it and the secret or line before it.
fn places(text: &str, secrets: &[Range<usize>]) -> Vec<Masked> {
    const WORDS: usize = 3;
    const BYTES: usize = 80;
    let (mut line, mut done) = (1, 0);
    let place = |secret: &Range<usize>| {
        let before = &text[done..secret.start];
        line += before.matches('\n').count();
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let lead = &lead[lead.ceil_char_boundary(lead.len().saturating_sub(BYTES))..];
        let words = Vec::from_iter(lead.split_whitespace());
        let after = words[words.len().saturating_sub(WORDS)..].join(" ");
        let masked = Masked {
            field: String::new(),
            line,
            after: after
                .trim_matches(|c: char| c.is_ascii_punctuation() || c == ' ')
                .to_owned(),
        };
        line += text[secret.clone()].matches('\n').count();
        done = secret.end;
        masked
    };
    secrets.iter().map(place).collect()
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
