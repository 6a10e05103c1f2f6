//! Masks a value when its name speaks of a secret and the value looks like one.

use std::ops::Range;

use super::given::{Form, Given, bare_value, given_to, is_pair, starts_line};
use super::names::{Kind, Name, is_among, names_in};
use super::values::{
    Look, is_code, is_location, is_placeholder, is_reference, letters, look_of, names_a_secret,
};

/// The least that a value must look like a secret. The surer the name and the form, the less.
fn least_look(kind: Kind, form: Form) -> Look {
    match (kind, form) {
        (Kind::Password, Form::Variable | Form::Setting) => Look::Words,
        (Kind::Password, Form::Loose) => Look::Term,
        (Kind::Password, Form::Sentence | Form::Adjacent) => Look::Chosen,
        (Kind::MaybeKey, _) | (_, Form::Adjacent) => Look::Random,
        (_, Form::Sentence) => Look::Scrambled,
        (Kind::Secret, Form::Variable) => Look::Words,
        _ => Look::Chosen,
    }
}

pub fn assigned_secrets(text: &str) -> Vec<Range<usize>> {
    let (mut secrets, mut done) = (Vec::new(), 0);
    for name in names_in(text) {
        if name.range.start < done {
            continue;
        }
        for given in given_to(text, &name.range) {
            let found = if name.kind == Kind::Cookie && is_pair(given.value) {
                secret_cookies(text, given.start)
            } else {
                secret_of(text, &name, &given).into_iter().collect()
            };
            // A value that is kept may hold the next name, as in `token: password=…`. A long one
            // is skipped, or reading it again for each name would take quadratic time.
            if given.quote.is_none() && given.value.len() >= 200 {
                done = given.range().end;
            }
            done = found.last().map_or(done, |secret| secret.end.max(done));
            secrets.extend(found);
        }
    }
    secrets
}

fn secret_of(text: &str, name: &Name, given: &Given) -> Option<Range<usize>> {
    let (before, value) = (&text[..name.range.start], given.value);
    if is_placeholder(value) {
        return None;
    }
    if name.kind == Kind::Password
        && given.quote.is_none()
        && !given.sign.is_empty()
        && let Some(phrase) = passphrase(&text[given.start..], starts_line(before))
    {
        return Some(given.start..given.start + phrase.len());
    }
    if !looks_secret(name.kind, given) || is_about_a_secret(&text[name.range.clone()], given) {
        return None;
    }
    // A variable's value goes on over `;a=`, which would end a parameter, but not over `;NEXT=`.
    let after = text[given.range().end..].strip_prefix([';', '&']);
    let goes_on = given.form == Form::Variable
        && given.quote.is_none()
        && !before.ends_with(['?', '&', ';'])
        && after.is_some_and(|next| !next.starts_with(char::is_uppercase));
    let whole = if goes_on {
        bare_value(&text[given.start..], "")
    } else {
        value
    };
    Some(given.start..given.start + whole.len())
}

fn looks_secret(kind: Kind, given: &Given) -> bool {
    let (value, look) = (given.value, look_of(given.value));
    let is_quoted_word = given.form == Form::Sentence
        && given.sign.is_empty()
        && given.quote == Some('"')
        && !value.contains(' ');
    let is_commit = value.len() == 7 && value.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_login = value.split_once(':').is_some_and(|(_, password)| {
        let is_password = given.form == Form::Variable || look_of(password) >= Look::Chosen;
        is_password && !value.contains(' ') && !is_placeholder(password)
    });
    let word = value.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = word.len() < value.len()
        && word.starts_with(char::is_alphabetic)
        && look_of(word) == Look::Words;
    match kind {
        // `The password is "swordfish"`.
        Kind::Password if is_quoted_word => true,
        // `The password is Winter-2024`, unlike `SHA-256`.
        Kind::Password if given.form == Form::Sentence && is_numbered && value.len() >= 10 => true,
        // `Reset password PR#1234`.
        Kind::Password if given.form == Form::Adjacent && !value.contains(char::is_lowercase) => {
            false
        }
        // `token: "heading1"`.
        Kind::Token if is_numbered && value.len() == word.len() + 1 => false,
        // `password: 8 characters`.
        Kind::Password if given.form == Form::Loose && value.len() < 4 => false,
        // `first pass: 9fceb02`.
        Kind::MaybePassword if is_commit => false,
        // `#define KEY_SIGN X509v3_KEY_SIGN`.
        Kind::MaybeKey if given.form == Form::Adjacent => false,
        Kind::Login if is_login && given.form != Form::Adjacent => true,
        _ => look >= least_look(kind, given.form),
    }
}

/// Whether the value fetches, locates, names or labels a secret, and so is not one.
fn is_about_a_secret(name: &str, given: &Given) -> bool {
    let value = given.value;
    if is_location(value) || value.trim() != value || letters(value) == letters(name) {
        return true;
    }
    let is_words = look_of(value) == Look::Words;
    match (given.quote, given.form) {
        (None, Form::Variable) => is_reference(value),
        (Some(_), Form::Variable) => false,
        (None | Some('`'), _) => {
            is_code(value)
                || names_a_secret(value)
                || value.contains(' ')
                || is_words && value.contains('_') && given.sign != "="
        }
        (Some(_), _) => {
            let is_label = given.sign == ":"
                && value.starts_with(char::is_uppercase)
                && value.contains(' ')
                && !value.contains(|c: char| c.is_ascii_digit());
            is_label || names_a_secret(value) && !value.chars().all(char::is_alphabetic)
        }
    }
}

/// Several unquoted words are prose or a command, except in two shapes that fill the rest of a
/// line: groups of four letters, as mail providers issue them, and words that end in a number.
fn passphrase(onwards: &str, starts_line: bool) -> Option<&str> {
    let near = &onwards[..onwards.floor_char_boundary(100)];
    let line = near.split(['\n', '#', '`', '"']).next()?.trim_end();
    let words: Vec<_> = line.split(' ').collect();
    let (last, others) = words.split_last().filter(|_| words.len() >= 4)?;
    let is_word = |word: &&str| {
        word.len() >= 4
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && !is_among(
                word,
                "with must least than length every after from version step",
            )
    };
    let is_in_fours = words.iter().all(|word| word.len() == 4 && is_word(word));
    let is_numbered = others.iter().all(is_word) && last.bytes().all(|byte| byte.is_ascii_digit());
    (is_in_fours || starts_line && is_numbered).then_some(line)
}

/// The secret values in `session=…; theme=dark`, which starts at `start`.
fn secret_cookies(text: &str, mut start: usize) -> Vec<Range<usize>> {
    const MOST_COOKIES: usize = 50;
    let mut secrets = Vec::new();
    for _ in 0..MOST_COOKIES {
        let rest = &text[start..];
        let cookie = bare_value(rest, "=").split(';').next().unwrap_or_default();
        let (name, value) = cookie.split_once('=').unwrap_or((cookie, ""));

        let is_session = name.to_ascii_lowercase().contains("sess") && value.len() >= 8;
        if (is_session || look_of(value) >= Look::Chosen)
            && !is_placeholder(value)
            && !is_among(name, "domain path expires max-age")
        {
            let at = start + name.len() + 1;
            secrets.push(at..at + value.len());
        }
        let Some(next) = rest[cookie.len()..].strip_prefix(';') else {
            break;
        };
        start = text.len() - next.trim_start_matches(' ').len();
    }
    secrets
}
