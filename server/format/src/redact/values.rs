//! Says how much a value looks like a secret, and tells the code and placeholders that stand in the
//! same place.

use super::names::{is_among, words_of};

/// How much a value looks like a secret, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Look {
    /// Only words: `write`, `spacing-md`, `SecretStr`.
    Words,
    /// Words with a number, as technical terms have: `15min`, `gray-100`, `Uint8Array`.
    Term,
    /// One word with digits or symbols, as people choose passwords: `hunter2`, `p@ssword`.
    Chosen,
    /// Not readable as words: `Tr0ub4dor3`, `x9f31b`, a UUID.
    Scrambled,
    /// Scrambled, and 16 characters or longer, as machines issue keys.
    Random,
}

pub fn look_of(value: &str) -> Look {
    let length = value.chars().count();
    let is_uuid = length == 36 && value.matches('-').count() == 4;
    let is_symbol = |c| "!@#$%^&*+=~".contains(c);
    let mut parts = value.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
    // Symbols can cut a generated password into parts that are each too short to judge.
    let is_mixed =
        length >= 12 && value.contains(char::is_uppercase) && value.contains(char::is_lowercase);
    let joined = || value.replace(|c: char| !c.is_alphanumeric(), "");
    if value.contains(' ') {
        Look::Words
    } else if is_colour_or_date(value) {
        Look::Term
    } else if parts.any(is_scrambled) || is_mixed && is_choppy(&joined()) {
        if length >= 16 && !is_uuid {
            Look::Random
        } else {
            Look::Scrambled
        }
    } else if length >= 6
        && value
            .trim_matches(['!', '*', '&', '@', '#'])
            .contains(is_symbol)
    {
        Look::Chosen
    } else if !has_digit(value) {
        Look::Words
    } else if length >= 6 && (value.contains(is_symbol) || is_numbered_word(value)) {
        Look::Chosen
    } else {
        Look::Term
    }
}

/// Whether a run of letters and digits fails to read as words and numbers.
fn is_scrambled(part: &str) -> bool {
    let is_too_long =
        |piece: &[u8]| piece.len() >= 24 || piece.len() >= 16 && vowels(piece) * 4 < piece.len();
    let numbers = pieces(part).filter(|piece| piece[0].is_ascii_digit());
    part.len() >= 5 && is_choppy(part)
        || part.len() >= 12 && numbers.count() >= 2 && humps(part) == 0
        || part.is_ascii() && pieces(part).any(is_too_long)
}

/// Whether most pieces of `part` are not words.
fn is_choppy(part: &str) -> bool {
    let is_word = |piece: &&[u8]| {
        let is_one_case =
            piece[1..].is_sorted_by(|a, b| a.is_ascii_uppercase() == b.is_ascii_uppercase());
        piece.len() >= 3 && is_one_case && vowels(piece) > 0
    };
    let words = pieces(part).filter(is_word).count();
    let others = pieces(part).count() - words;
    others >= 3 && others > words
}

/// The pieces of `Uint8Array` are `Uint`, `8` and `Array`.
fn pieces(part: &str) -> impl Iterator<Item = &[u8]> {
    part.as_bytes().chunk_by(|a, b| {
        a.is_ascii_digit() == b.is_ascii_digit()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    })
}

fn vowels(piece: &[u8]) -> usize {
    piece
        .iter()
        .filter(|byte| b"aeiouyAEIOUY".contains(byte))
        .count()
}

fn is_colour_or_date(value: &str) -> bool {
    let is_colour = |hex: &str| hex.len() == 6 && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_date = value.starts_with("20")
        && value.matches('-').count() == 2
        && value
            .chars()
            .all(|c| c.is_ascii_digit() || "-:.TZ".contains(c));
    is_date || value.strip_prefix('#').is_some_and(is_colour)
}

/// Whether `value` is like `hunter2`, `MyDog2024` or a long number, and unlike `1200ms`, `gray-100`
/// or `TokenStream2`.
fn is_numbered_word(value: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_amount = value.trim_start_matches(is_digit).len() <= 3 && value.len() < 8;
    let is_type = humps(value) > 0 && value.len() - value.trim_end_matches(is_digit).len() < 2;
    value.chars().all(char::is_alphanumeric) && !is_amount && !is_type
}

fn has_digit(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit())
}

/// How many words start inside `value` with a capital, as `Array` does in `Uint8Array`.
pub fn humps(value: &str) -> usize {
    let is_hump = |three: &&[u8]| {
        three[0].is_ascii_alphanumeric()
            && three[1].is_ascii_uppercase()
            && three[2].is_ascii_lowercase()
    };
    value.as_bytes().windows(3).filter(is_hump).count()
}

/// Whether `value` is the name of a secret, or talk about one: `db_password`, `SecretStr`.
pub fn names_a_secret(value: &str) -> bool {
    let is_name = |word: &String| is_among(word, "password secret token tokens credentials key");
    look_of(value) == Look::Words && words_of(value).iter().any(is_name)
}

/// Whether `value` says where a secret is kept: a path, an address or a name in a vault.
pub fn is_location(value: &str) -> bool {
    let is_path = value.contains('/')
        && (value.contains('.') || value.matches('/').count() >= 2)
        && look_of(value) <= Look::Term;
    is_path
        || value.starts_with(['/', '~'])
            && (value.contains('.') && value.contains('/') || look_of(value) < Look::Random)
        || value.contains(":/") && (value.contains("://") || look_of(value) <= Look::Term)
        || value
            .split_once(':')
            .is_some_and(|(scheme, _)| is_among(scheme, "arn urn vault ssm env file"))
}

/// Whether `value` is an expression, which fetches a secret and is not one.
pub fn is_code(value: &str) -> bool {
    let value = value.trim_start_matches(['(', '<', '*', '!']);
    let name_length = value
        .find(|c: char| !(c.is_ascii_alphanumeric() || "_.:&".contains(c)))
        .unwrap_or(value.len());
    let (name, rest) = value.split_at(name_length);
    // `oauth2::Token` and `self.v2_token` are names, but `Xk9.mq` and `hunter2.x` are not.
    let is_name = look_of(name) == Look::Words
        || name.contains("::")
        || rest.starts_with('<') && look_of(name) <= Look::Chosen
        || name.starts_with('&') && !has_digit(name)
        || look_of(name) == Look::Term
            && (name.starts_with(char::is_lowercase) && name.contains('_')
                || name.contains('.') && !rest.is_empty());
    let opens =
        rest.starts_with(['(', '[', '<']) || rest.starts_with("!(") || rest.starts_with("![");
    // Code does not go on like `Winter(2024)!` or `ab(c)9`.
    let runs_on = rest.as_bytes().windows(3).any(|three| {
        three[1] == b')'
            && (three[2].is_ascii_alphanumeric()
                || three[0].is_ascii_digit() && b"!@#$%".contains(&three[2]))
    });
    let is_generated = look_of(value) == Look::Random && value.contains(['@', '#', '$', '%', '^']);
    is_name
        && !is_generated
        && (!name.is_empty() && opens && !runs_on
            || matches!(rest, "" | "?" | "!") && (name.contains(['.', '&']) || name.contains("::")))
}

/// Whether `value` is code even where a password may hold dots and brackets, as `settings.API_KEY`
/// and `env("KEY")` are.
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

/// Words that stand for a secret, switch a setting, or say how a secret is kept.
const STAND_INS: &str = "password pass passwd pwd pw senha palavrapasse secret token key apikey value null none nil \
    undefined string str text required optional obrigatória obrigatório opcional redacted todo true false yes no on off enabled disabled 0 1 \
    hashed bcrypt scrypt argon2 argon2id pbkdf2 sha256 sha512 base32 base64 oauth2 uint32 uint64 uint256 bytes32 1password \
    ed25519 aes128 aes256 empty u32 u64 i32 i64";

/// Whether `value` only marks the place of a secret: `$TOKEN`, `<yours>`, `****`, `YOUR_KEY`.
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
            && (value.ends_with(['>', '}', ']']) || look_of(value) <= Look::Term)
        || value.ends_with(['-', '_']) && look_of(value) == Look::Words
        || value.starts_with("#{")
        || value.contains("${")
        || value.starts_with(super::MASK.trim_end_matches(']'))
        || value.starts_with("%s:")
        || value.starts_with('%')
            && (value.ends_with('%') || value.len() == 2 || value.contains('('))
        || letters.chars().all(|c| c == 'x')
        || is_among(&letters, STAND_INS)
        || letters.starts_with("your") && !has_digit(value)
        || is_name(value) && value.contains('_') && value == value.to_ascii_uppercase()
}
