//! Tells a secret value from the code, prose and placeholders that stand in the same place.

/// `db_password`, `SecretStr`, "Password is too short": the name of a secret, or talk about one.
pub fn names_a_secret(value: &str) -> bool {
    let mut has_name = false;
    crate::analyser::tokens(value, |token| {
        has_name |= [
            "password",
            "secret",
            "token",
            "tokens",
            "credentials",
            "key",
        ]
        .contains(&token.text)
    });
    has_name && (value.split(' ').all(is_wordy) || value.chars().all(char::is_alphabetic))
}

pub fn is_random(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit())
        && value.contains(char::is_alphabetic)
        && !value.contains(' ')
}

/// Letters and joiners only, as words and identifiers are, and unlike a random key in length and
/// capitals.
pub fn is_wordy(value: &str) -> bool {
    let is_word = |word: &str| {
        word.len() < 20
            && word
                .chars()
                .all(|c| c.is_alphabetic() || !c.is_ascii() || "?!".contains(c))
    };
    value.split(['_', '-', '.', '/', '\'']).all(is_word) && humps(value) < 5
}

pub fn humps(value: &str) -> usize {
    value
        .as_bytes()
        .windows(2)
        .filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
        .count()
}

/// Words, each with at most a small number at one end: `15min`, `OAuth2`, `gray-100`.
pub fn is_term(value: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_part = |part: &str| {
        let is_numbered =
            |word: &str| part.len() <= 12 && part.len() - word.len() <= 4 && is_wordy(word);
        is_wordy(part)
            || is_numbered(part.trim_start_matches(is_digit))
            || is_numbered(part.trim_end_matches(is_digit))
    };
    value.split(['_', '-', '.', '/']).all(is_part) && humps(value) < 3
}

/// Where a secret is kept.
pub fn is_location(value: &str) -> bool {
    let is_file = value.contains('/') && value.contains('.') && is_wordy(value);
    is_file
        || value.starts_with(['/', '~']) && value.split('/').all(|part| part.len() < 20)
        || value.contains("://")
}

/// An expression, which names a secret and is not one.
pub fn is_code(value: &str) -> bool {
    let value = value.trim_start_matches('(');
    let name_length = value
        .find(|c: char| !(c.is_ascii_alphanumeric() || "_.:&".contains(c)))
        .unwrap_or(value.len());
    let (name, rest) = value.split_at(name_length);
    // `oauth2::Token` and `self.v2_token`, but not `Xk9.mq` or `hunter2.x`.
    let is_name = !name.contains(|c: char| c.is_ascii_digit())
        || name.contains("::")
        || name.starts_with(char::is_lowercase) && name.contains('_') && is_term(name);
    let opens =
        rest.starts_with(['(', '[', '<']) || rest.starts_with("!(") || rest.starts_with("![");
    // Code does not go on like `Winter(2024)!` or `ab(c)9`.
    let runs_on = rest.as_bytes().windows(3).any(|three| {
        three[1] == b')'
            && (three[2].is_ascii_alphanumeric()
                || three[0].is_ascii_digit() && b"!@#$%".contains(&three[2]))
    });
    is_name
        && (!name.is_empty() && opens && !runs_on
            || rest.is_empty() && name.contains(['.', ':', '&']))
}

/// Code beyond doubt, even where a password may hold dots and brackets: `settings.API_KEY`,
/// `env("KEY")`.
pub fn is_reference(value: &str) -> bool {
    let is_field = value
        .rsplit_once('.')
        .is_some_and(|(_, field)| names_a_secret(field));
    is_code(value) && (is_field || value.ends_with(['(', '[']))
        || value.starts_with("os.")
        || value.starts_with("process.")
}

pub fn letters(value: &str) -> String {
    value
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// What stands for a secret, switches a setting, or says how one is kept.
const STAND_INS: &str = "password pass passwd pwd pw senha palavrapasse secret token key apikey value null none nil \
    undefined string str text required optional redacted todo true false yes no on off enabled disabled 0 1 \
    hashed bcrypt scrypt argon2 argon2id pbkdf2 sha256 base64 oauth2 uint64 uint256 bytes32 1password";

pub fn is_placeholder(value: &str) -> bool {
    let letters = letters(value);
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['{', '('])
            || is_name(name)
            || name.len() == 1
            || !name.contains(|c: char| c.is_lowercase() || c == '$')
    });
    is_variable
        || value.starts_with(['<', '{', '['])
            && (value.contains(['>', '}', ']']) || !is_random(value))
        || value.starts_with("#{")
        || value.starts_with("%s:")
        || value.starts_with('%')
            && (value.ends_with('%') || value.len() == 2 || value.contains('('))
        || letters.chars().all(|c| c == 'x')
        || STAND_INS.split(' ').any(|word| word == letters)
        || letters.starts_with("your") && !is_random(value)
        || is_name(value) && value.contains('_') && value == value.to_ascii_uppercase()
}
