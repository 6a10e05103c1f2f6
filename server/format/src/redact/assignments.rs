//! Values given to a name that speaks of a secret: `password=…`, `"apiKey": "…"`, `--token …`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::rules::{compile, has_any, value_of};
use super::values::{
    is_code, is_location, is_placeholder, is_random, is_reference, is_term, is_wordy, letters,
    names_a_secret,
};

/// A bare value ends at the next parameter, or each one of a long address would be read to its end.
static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r#"(?im)(?<start>^[\ \t*-]*)?(?<key>[\w.-]*?(?:(?<password>pass(?:word|wd|phrase)|[_-](?:pass|pw)|pwd|senha|palavra-passe)
          |secret|token|client-key-data
          |(?:api|access|secret|private|auth|account|signing|encryption|master|subscription)[_\ -]?key(?:_base)?
          |(?<vague>pass|\bpw|[_-]key|(?-i:Key)))(?<suffix>_[a-z0-9]+)?)
          (?:\\?["']\]?|\*\*|`)?
          (?<sign>:?\ (?:&(?:'static\ )?)?str(?:ing)?\ =\ |(?<pair>,?\s*["']?\bvalue["']?[:=]\ ?)
            |[\ \t]*(?::=|=>|=|:)(?:\*\*)?[\ \t]*|\ |\B,\ ?)
          (?:[bfr]?\\?"(?<double>[^"\n]*[^"\n\\])\\?"|[bfr]?'(?<single>[^'\n]+)'|`(?<ticked>[^`\n]+)`
            |(?<value>[^\s"'`=:](?:[^\s"'`]|\b["']\b)*?)(?:[&;][a-z_]*=|$|[\s`]|\B["']|["']\B))"#,
    )
});

/// Keys that find or describe something, and open nothing.
const PLAIN_KEYS: &str = "cache idempotency idempotence primary foreign unique partition sort range hash row shard \
    routing object file lock dedup dedupe deduplication lookup index group item message record entity job request \
    project issue data public pub publishable site host ssh gpg pgp recv";

pub fn assigned_secrets(text: &str) -> Vec<Range<usize>> {
    let may_apply = (text.contains(['=', ':'])
        || has_any(text, &["--", "\",", "',", "ENV ", " set ", "requirepass "]))
        && has_any(
            &text.to_ascii_lowercase(),
            &["key", "pass", "token", "secret", "pw", "senha"],
        );
    let (mut secrets, mut from) = (Vec::new(), 0);
    while may_apply && let Some(found) = PATTERN.captures_at(text.as_bytes(), from) {
        let Some(run) = value_of(&found) else { break };
        if let Some(length) = Assignment::new(text, &found, run.clone()).secret_length() {
            from = run.start + length;
            secrets.push(run.start..from);
        } else {
            // What was taken for a value may be the next key, as in `the token password=…`.
            from = if run.len() < 200 { run.start } else { run.end };
        }
    }
    secrets
}

struct Assignment<'a> {
    found: &'a Captures<'a>,
    /// All the text before the key.
    before: &'a str,
    key: &'a str,
    sign: &'a str,
    value: &'a str,
    /// All the text from the start of the value.
    onwards: &'a str,
}

impl<'a> Assignment<'a> {
    fn new(text: &'a str, found: &'a Captures<'a>, run: Range<usize>) -> Self {
        let [key, sign] =
            ["key", "sign"].map(|group| found.name(group).map_or(0..0, |part| part.range()));
        let (onwards, run) = (&text[run.start..], &text[run]);
        let value = if found.name("value").is_some() {
            without_punctuation(run)
        } else {
            run
        };
        Self {
            found,
            before: &text[..key.start],
            key: &text[key],
            sign: &text[sign],
            value,
            onwards,
        }
    }

    fn has(&self, group: &str) -> bool {
        self.found.name(group).is_some()
    }

    fn after(&self) -> &str {
        &self.onwards[self.value.len()..]
    }

    fn is_upper_case(&self) -> bool {
        !self.key.contains(char::is_lowercase)
    }

    /// A variable of the environment: what follows is its value, seldom code.
    fn is_variable(&self) -> bool {
        self.is_upper_case()
            && !self.has("ticked")
            && (self.sign == "=" || self.has("pair") || self.follows_setter())
    }

    fn follows_setter(&self) -> bool {
        let before = self.before.trim_end_matches(['"', '\'']);
        [
            "define(",
            "etenv(",
            "set_var(",
            "ENV ",
            "config set ",
            "configure set ",
        ]
        .iter()
        .any(|it| before.ends_with(it))
    }

    /// `login(password=pw)`, or a line of such a call.
    fn is_argument(&self) -> bool {
        let near = self
            .before
            .bytes()
            .rev()
            .take(200)
            .take_while(|&byte| byte != b'\n');
        let is_in_call = near
            .skip_while(|&byte| byte != b'(')
            .nth(1)
            .is_some_and(|byte| byte.is_ascii_alphanumeric());
        self.after().starts_with([',', ')']) && (is_in_call || self.has("start"))
    }

    fn secret_length(&self) -> Option<usize> {
        let is_bare = self.has("value");
        if !self.is_assigned() || is_placeholder(self.value) {
            None
        } else if is_bare && let Some(phrase) = self.passphrase() {
            Some(phrase.len())
        } else if !self.is_secret() {
            None
        } else if is_bare && self.is_variable() && !self.before.ends_with(['?', '&', ';']) {
            Some(self.value.len() + self.rest_of_word().len())
        } else {
            Some(self.value.len())
        }
    }

    /// A space or a comma assigns only after a flag or a setter.
    fn is_assigned(&self) -> bool {
        let is_flag = self.key.starts_with("--") || self.before.ends_with("--");
        !matches!(self.sign, " " | "," | ", ")
            || self.follows_setter()
            || self.key == "requirepass"
            || is_flag && self.sign == " " && !self.value.contains('=')
    }

    /// A variable's value goes on over `;a=`, which would end a parameter, but not over `;NEXT=`.
    fn rest_of_word(&self) -> &str {
        let after = self.after();
        let goes_on = after
            .strip_prefix([';', '&'])
            .is_some_and(|next| !next.starts_with(char::is_uppercase));
        let word = || {
            after
                .split(|c: char| c.is_whitespace() || "\"'`".contains(c))
                .next()
                .unwrap_or_default()
        };
        if goes_on {
            without_punctuation(word())
        } else {
            ""
        }
    }

    /// Several unquoted words are prose or a command, but for two shapes that fill the rest of a
    /// line.
    fn passphrase(&self) -> Option<&str> {
        if !self.has("password") || self.has("suffix") {
            return None;
        }
        let line = self.onwards[..self.onwards.floor_char_boundary(100)]
            .split(['\n', '#', '`', '"'])
            .next()?
            .trim_end();
        let words: Vec<_> = line.split(' ').collect();
        let (last, others) = words.split_last().filter(|_| words.len() >= 4)?;
        let is_word =
            |word: &&str| word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        // As mail providers issue them for apps.
        let is_in_fours = words.iter().all(|word| word.len() == 4 && is_word(word));
        let is_setting =
            self.has("start") && (self.is_upper_case() || !self.key.contains(char::is_uppercase));
        let is_policy = others.iter().any(|word| {
            [
                "with", "must", "least", "than", "length", "every", "after", "from", "version",
                "step",
            ]
            .contains(word)
        });
        let is_numbered =
            others.iter().all(is_word) && last.bytes().all(|byte| byte.is_ascii_digit());
        (!is_policy && (is_in_fours || is_setting && is_numbered && self.sign != "="))
            .then_some(line)
    }

    fn is_secret(&self) -> bool {
        let (value, is_password) = (self.value, self.has("password"));
        let is_small_number =
            !is_password && value.len() < 8 && value.bytes().all(|byte| byte.is_ascii_digit());
        let is_argument = self.has("value") && is_wordy(value) && self.is_argument();
        if is_location(value)
            || is_argument
            || value.trim() != value
            || letters(value) == letters(self.key)
        {
            false
        } else if self.has("vague")
            || self.has("suffix")
            || self.has("pair") && !self.is_upper_case()
        {
            self.is_secret_by_its_looks()
        } else if self.is_variable() {
            !is_small_number && !is_reference(value)
        } else if self.has("value") {
            !is_small_number && self.is_bare_secret()
        } else {
            self.is_quoted_secret()
        }
    }

    /// `STRIPE_KEY` and `password_prod` may hold a secret, but `cache_key` and `PASSWORD_FILE` do
    /// not.
    fn is_secret_by_its_looks(&self) -> bool {
        let (value, key) = (self.value, self.key.to_lowercase());
        let is_about_it = ["_id", "_name", "_hash", "_digest", "_algorithm"]
            .iter()
            .any(|end| key.ends_with(end));
        if is_about_it
            || !is_random(value)
            || self.has("value") && !self.is_variable() && is_code(value)
        {
            return false;
        }
        if key.contains("pass") || key.contains("pw") {
            let is_hash_or_amount = value.bytes().all(|byte| byte.is_ascii_hexdigit())
                || value.chars().filter(|c| c.is_alphabetic()).count() < 4;
            let is_setting = self.is_upper_case() || !self.has("value");
            return value.len() >= 6
                && (is_setting || !is_hash_or_amount && (!is_term(value) || self.is_last_word()));
        }
        let mut words = Vec::new();
        crate::analyser::tokens(self.key, |token| {
            words.extend((!token.is_joined).then(|| token.text.to_owned()))
        });
        let is_plain = |word: &String| PLAIN_KEYS.split(' ').any(|plain| plain == word);
        let is_plain_key = self.has("vague")
            && words
                .iter()
                .rev()
                .skip_while(|word| *word != "key")
                .nth(1)
                .is_none_or(is_plain);
        let is_uuid = value.len() == 36 && value.matches('-').count() == 4;
        let is_opaque = value.len() >= 20 && !is_uuid && !value.contains([':', '.', '{', '(']);
        !is_plain_key && !is_term(value) && (is_opaque || self.is_upper_case() && value.len() >= 16)
    }

    fn is_quoted_secret(&self) -> bool {
        let (value, is_password) = (self.value, self.has("password"));
        if self.has("ticked") {
            let is_name = names_a_secret(value) || !is_password && is_wordy(value);
            return !(is_name || is_code(value) || value.contains(' '));
        }
        let is_one_word = value.chars().all(char::is_alphabetic);
        let is_label = value.starts_with(char::is_uppercase)
            && value.contains(' ')
            && value.split(' ').all(is_wordy);
        if is_password {
            is_one_word || !(names_a_secret(value) || is_label && self.sign.trim() == ":")
        } else {
            !names_a_secret(value) && !value.contains(' ')
        }
    }

    fn is_bare_secret(&self) -> bool {
        let (value, is_password) = (self.value, self.has("password"));
        let is_line = self.has("start") && self.ends_line() && self.sign.trim() == ":";
        if is_code(value) || value.ends_with("Array") {
            false
        } else if names_a_secret(value) {
            is_password && is_line && self.is_upper_case()
        } else if is_wordy(value) {
            let is_identifier =
                value.contains('_') && (!is_password || self.after().starts_with([',', ')']));
            !is_identifier && (self.sign == "=" || is_password && is_line)
        } else {
            // People choose passwords such as `Winter24`, but the keys that machines issue are not
            // terms.
            let is_chosen = self.is_last_word()
                && (value.starts_with(char::is_lowercase) || self.key.contains('_'));
            self.sign == "=" || value.len() >= 4 && (is_password || is_chosen || !is_term(value))
        }
    }

    /// `hunter2` with nothing after it, unlike `15min` and `gray-100`.
    fn is_last_word(&self) -> bool {
        let is_word = self.value.starts_with(char::is_alphabetic)
            && self.value.chars().all(char::is_alphanumeric);
        is_word && self.value.len() >= 6 && (self.ends_line() || self.sign == " ")
    }

    fn ends_line(&self) -> bool {
        self.after()
            .trim_start_matches([' ', '\t', '\r'])
            .chars()
            .next()
            .is_none_or(|c| c == '\n' || c == '#')
    }
}

fn without_punctuation(run: &str) -> &str {
    run.trim_end_matches(['.', ',', ';', ')', '}', '\\'])
}
