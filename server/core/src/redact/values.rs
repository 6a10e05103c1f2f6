//! Tells a secret value from the code, prose and placeholders that stand in the same place.

use std::borrow::Cow;

use regex::bytes::Captures;

pub const VALUE_GROUPS: [&str; 4] = ["value", "double", "single", "ticked"];

pub fn text_of<'a>(found: &Captures<'a>, group: &str) -> Cow<'a, str> {
    String::from_utf8_lossy(found.name(group).map_or(&[], |text| text.as_bytes()))
}

/// An unquoted value without what follows it: the next parameter of a URL, or punctuation.
pub fn bare_value(run: &str) -> &str {
    let next_parameter = run
        .match_indices(['&', ';'])
        .map(|(at, _)| at)
        .find(|&at| run[at + 1..].trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_').starts_with('='));
    run[..next_parameter.unwrap_or(run.len())].trim_end_matches(['.', ',', ';', ')', '}', '\\'])
}

pub fn is_secret_assignment(found: &Captures) -> bool {
    let (key, sign, is_password) = (text_of(found, "key"), text_of(found, "sign"), found.name("password").is_some());
    let is_flag = key.starts_with("--") || text_of(found, "start").ends_with("--");
    let group = VALUE_GROUPS.into_iter().find(|group| found.name(group).is_some()).unwrap_or_default();
    let run = text_of(found, group);
    let value = if group == "value" { bare_value(&run) } else { &run };
    if sign == " " && (!is_flag || value.contains('=')) || is_placeholder(value) || is_location(value) {
        return false;
    }
    let is_small_number = !is_password && value.len() < 8 && value.bytes().all(|byte| byte.is_ascii_digit());
    // `STRIPE_KEY` and `PASSWORD_PROD` may hold a secret, but `cache_key` and `PASSWORD_FILE` do not.
    if found.name("vague").is_some() || found.name("suffix").is_some() {
        let is_about_it =
            ["_id", "_name", "_hash", "_algorithm"].iter().any(|suffix| key.to_lowercase().ends_with(suffix));
        let least = if key.to_lowercase().contains("pass") { 6 } else { 16 };
        let is_setting = !key.contains(char::is_lowercase) || least == 6 && group != "value";
        return is_setting && !is_about_it && value.len() >= least && is_random(value);
    } else if sign == "=" && !key.contains(char::is_lowercase) {
        // A variable of the environment: what follows is its value, never code.
        return !is_small_number
            && value.trim() == value
            && !value.starts_with("os.")
            && !value.starts_with("process.");
    } else if names_a_secret(value) {
        return false;
    } else if group != "value" {
        let is_code = group == "ticked" && (is_code(value) || value.contains(' ') || !is_password && is_wordy(value));
        return !is_code && value.trim() == value && (is_password || !value.contains(' '));
    }
    let is_identifier = is_wordy(value) && value.contains('_') && (!is_password || run.ends_with([',', ')']));
    if is_code(value) || is_identifier || is_small_number || value.ends_with("Array") {
        return false;
    }
    let stands_alone = found.name("start").is_some() && found.name("end").is_some() && run == value;
    sign == "=" || !is_wordy(value) && value.len() >= 4 || is_password && stands_alone && sign.trim() == ":"
}

/// `db_password`, `SecretStr`, "Password is too short": the name of a secret, or talk about one.
fn names_a_secret(value: &str) -> bool {
    let mut has_name = false;
    crate::analyser::tokens(value, |token| {
        has_name |= ["password", "secret", "token", "credentials", "key"].contains(&token.text)
    });
    has_name && value.split(' ').all(is_wordy)
}

fn is_random(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit()) && value.contains(char::is_alphabetic) && !value.contains(' ')
}

/// Letters and joiners only, as words and identifiers are, and unlike a random key in length and capitals.
fn is_wordy(value: &str) -> bool {
    let is_word =
        |word: &str| word.len() < 20 && word.chars().all(|c| c.is_alphabetic() || !c.is_ascii() || "?!".contains(c));
    let humps = value.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    value.split(['_', '-', '.', '/']).all(is_word) && humps.count() < 5
}

/// Where a secret is kept.
fn is_location(value: &str) -> bool {
    let is_file = value.contains('/') && value.contains('.') && is_wordy(value);
    is_file || value.starts_with(['/', '~']) && value.split('/').all(|part| part.len() < 20) || value.contains("://")
}

/// An expression, which names a secret and is not one.
fn is_code(value: &str) -> bool {
    let name_length = value.find(|c: char| !(c.is_ascii_alphabetic() || "_.:&".contains(c))).unwrap_or(value.len());
    let (name, rest) = value.split_at(name_length);
    !name.is_empty() && rest.starts_with(['(', '[', '<']) || rest.is_empty() && name.contains(['.', ':', '&'])
}

pub fn is_placeholder(value: &str) -> bool {
    const STAND_INS: [&str; 22] = [
        "password",
        "pass",
        "passwd",
        "pwd",
        "secret",
        "token",
        "key",
        "apikey",
        "value",
        "null",
        "none",
        "nil",
        "true",
        "false",
        "undefined",
        "string",
        "str",
        "text",
        "required",
        "optional",
        "redacted",
        "todo",
    ];
    let letters: String = value.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['{', '('])
            || is_name(name)
            || name.len() == 1
            || !name.contains(|c: char| c.is_lowercase() || c == '$')
    });
    is_variable
        || value.starts_with(['<', '{', '[']) && (value.contains(['>', '}', ']']) || !is_random(value))
        || value.starts_with("#{")
        || value.starts_with('%') && (value.ends_with('%') || value.len() == 2 || value.contains('('))
        || letters.chars().all(|c| c == 'x')
        || STAND_INS.contains(&letters.as_str())
        || letters.starts_with("your") && !is_random(value)
        || is_name(value) && value.contains('_') && value == value.to_ascii_uppercase()
}
