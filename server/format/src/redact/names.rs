//! Finds the names that speak of a secret, and says which kind each speaks of.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `password`, `DB_PASS`: a person chose the value, so it may be any word.
    Password,
    /// `client_secret`, `API_KEY`: the value may be chosen or issued.
    Secret,
    /// `token`: a machine issued the value. Parsers and style sheets have tokens too.
    Token,
    /// `BASIC_AUTH`, `credentials`: as a token, or `user:password`.
    Login,
    /// `Cookie`: as a token, or a list of `name=value`.
    Cookie,
    /// `pass`, `password_prod`: the name may mean something else.
    MaybePassword,
    /// `STRIPE_KEY`, `token_prod`: the name often means something else.
    MaybeKey,
}

pub struct Name {
    pub range: Range<usize>,
    pub kind: Kind,
}

/// Every name of a secret in ASCII holds one of these.
#[rustfmt::skip]
const STEMS: [&str; 12] =
    ["pass", "pw", "pswd", "secret", "token", "key", "auth", "cred", "cookie", "senha", "kennwort", "contrasena"];

/// "Password" in other scripts. Only ASCII is lowered for the search, so other capitals are listed.
#[rustfmt::skip]
const OTHER_PASSWORDS: [&str; 14] = [
    "contraseña", "contraseÑa", "пароль", "Пароль", "ПАРОЛЬ", "סיסמה", "סיסמא", "ססמה", "סיסמת", "पासवर्ड",
    "密码", "密碼", "パスワード", "비밀번호",
];

/// "API key" in the window's other languages.
const API_KEYS: [&str; 4] = ["chave da api", "chave de api", "מפתח api", "api कुंजी"];

const PASSWORDS: &str =
    "password passwd passphrase pwd pswd requirepass senha passwort kennwort contrasena";

/// Words before `pass` that make it a password, unlike `render_pass`.
const ACCOUNTS: &str = "db database user admin root smtp mail ftp ssh proxy auth";

/// Words before `key` that make it a secret.
const SECRET_KEYS: &str =
    "api access secret private auth account signing encryption master subscription";

/// Words before a key, token or secret that finds or describes something, and opens nothing.
const PLAIN: &str = "cache idempotency idempotence primary foreign unique partition sort range hash row shard \
    routing object file lock dedup dedupe deduplication lookup index group item message record entity job request \
    project issue data public pub publishable site host ssh gpg pgp recv redis";
const PLAIN_TOKENS: &str = "public page continuation design";
const PLAIN_SECRETS: &str = "existing pull tls";

/// Last words of a name that tells about a secret, as `PASSWORD_FILE` does.
pub const ABOUT: &str = "id ids name hash hasher digest algorithm encoder encoding type file path url ref field \
    label length format version address fingerprint";

/// No name is read further than this from its stem.
const LONGEST: usize = 60;

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// The names of secrets in `text`, in order.
pub fn names_in(text: &str) -> Vec<Name> {
    let lower = text.to_ascii_lowercase();
    let others = if text.is_ascii() {
        &[][..]
    } else {
        &OTHER_PASSWORDS
    };
    let stems = STEMS.iter().chain(&API_KEYS).chain(others);
    let mut hits: Vec<_> = stems
        .flat_map(|stem| places_of(stem, &lower).map(move |at| (at, stem)))
        .collect();
    hits.sort_unstable();

    let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let (mut names, mut done) = (Vec::new(), 0);
    for (at, stem) in hits {
        let end = at + stem.len();
        if end <= done {
            continue;
        }
        let before = text[..at].bytes().rev().take(LONGEST).take_while(is_inside);
        let after = text[end..].bytes().take(LONGEST).take_while(is_inside);
        let range = at - before.count()..end + after.count();
        done = range.end;
        // Most names in code are called or passed on, and are given no value.
        if text[done..].starts_with(['(', ')', '.', ';', '[']) {
            continue;
        }
        let kind = if API_KEYS.contains(stem) {
            Some(Kind::Secret)
        } else {
            kind_of(&text[range.clone()], &text[..range.start])
        };
        names.extend(kind.map(|kind| Name { range, kind }));
    }
    names
}

fn places_of(stem: &str, text: &str) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(text.as_bytes(), stem)
}

/// The last word that speaks of a secret decides. More words after it make the name less certain.
fn kind_of(name: &str, before: &str) -> Option<Kind> {
    let words = words_of(name);
    let (at, kind) = (0..words.len())
        .rev()
        .find_map(|at| Some((at, kind_of_word(&words[at])?)))?;
    let (word, is_joined) = (words[at].as_str(), at > 0);
    let previous = match before.strip_suffix(' ') {
        _ if is_joined => words[at - 1].as_str(),
        Some(before) => before.rsplit(|c: char| !c.is_alphabetic()).next()?,
        None => "",
    };
    // `Stripe key` and `?key=` may open something, but `the key` says too little.
    let is_owned = before.ends_with(['?', '&'])
        || previous.starts_with(char::is_uppercase) && !is_among(previous, "a the this its");
    let is_public_key = at >= 2 && words[at - 2..at] == ["public", "key"];
    let kind = match kind {
        Kind::MaybePassword if word == "passe" => {
            is_among(previous, "de palavra").then_some(Kind::Password)?
        }
        Kind::MaybePassword
            if is_joined
                && word.len() <= 4
                && (is_among(previous, ACCOUNTS) || is_upper_case(name)) =>
        {
            Kind::Password
        }
        Kind::MaybeKey if is_among(previous, SECRET_KEYS) => Kind::Secret,
        Kind::MaybeKey if !(is_joined || is_owned) || is_among(previous, PLAIN) => return None,
        Kind::Token if is_public_key || is_among(previous, PLAIN_TOKENS) => return None,
        // An ARN ends in `:secret:name`.
        Kind::Secret if name == "secret" && before.ends_with(':') => return None,
        Kind::Secret if is_among(previous, PLAIN_SECRETS) => Kind::MaybeKey,
        kind => kind,
    };
    match &words[at + 1..] {
        [] => Some(kind),
        // Rails keeps its secret in `SECRET_KEY_BASE`.
        [only] if only == "base" => Some(kind),
        [.., last] if is_among(last, ABOUT) => None,
        [_] | [_, _] if kind == Kind::Password => Some(Kind::MaybePassword),
        [_] | [_, _] => Some(Kind::MaybeKey),
        _ => None,
    }
}

/// Endings count, since `PGPASSWORD` and `apikey` have no mark between their words.
fn kind_of_word(word: &str) -> Option<Kind> {
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut passwords = PASSWORDS.split(' ').chain(OTHER_PASSWORDS);
    let is_secret_key = |start| is_among(start, SECRET_KEYS);
    Some(match word {
        "pass" | "pw" | "passe" => Kind::MaybePassword,
        "key" => Kind::MaybeKey,
        "auth" | "authorization" | "credential" | "credentials" | "creds" => Kind::Login,
        "cookie" | "cookies" => Kind::Cookie,
        _ if word.ends_with("pass") && word != "requirepass" => Kind::MaybePassword,
        _ if word.ends_with("token") => Kind::Token,
        _ if word.ends_with("secret") || word.ends_with("apikey") => Kind::Secret,
        _ if word.strip_suffix("key").is_some_and(is_secret_key) => Kind::Secret,
        _ if passwords.any(|it| word.ends_with(it)) => Kind::Password,
        _ => return None,
    })
}

/// The words of `dbPassword`, `DB_PASSWORD` or `db-password`, in lower case.
pub fn words_of(name: &str) -> Vec<String> {
    let (mut words, mut is_after_lower) = (vec![String::new()], false);
    for c in name.chars() {
        let is_joiner = c.is_ascii() && !c.is_ascii_alphanumeric();
        if is_joiner || is_after_lower && c.is_ascii_uppercase() {
            words.push(String::new());
        }
        if !is_joiner && let Some(word) = words.last_mut() {
            word.push(c.to_ascii_lowercase());
        }
        is_after_lower = c.is_ascii_lowercase() || c.is_ascii_digit();
    }
    words.retain(|word| !word.is_empty());
    // `PassWord` is one word.
    if let [.., first, last] = &mut words[..]
        && first == "pass"
        && is_among(last, "word phrase")
    {
        first.push_str(last);
        words.pop();
    }
    words
}

pub fn is_upper_case(name: &str) -> bool {
    name.is_ascii() && !name.contains(|c: char| c.is_ascii_lowercase())
}
