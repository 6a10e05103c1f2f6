//! Masks secrets before text is written, indexed or shown to a model.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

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
        Self { text: with_masks(text, &secrets).into_owned(), secrets: secrets.len() }
    }

    /// For text that will follow `before` directly, where a secret may have begun.
    pub fn continuing(before: &str, text: &str) -> Self {
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(8 << 10))..];
        let joined = secrets_in(&[before, text].concat()).into_iter().filter(|secret| secret.end > before.len());
        let secrets: Vec<_> =
            joined.map(|secret| secret.start.saturating_sub(before.len())..secret.end - before.len()).collect();
        // What comes before can also hide the start of one.
        let masked = Self::new(&with_masks(text, &secrets));
        Self { secrets: masked.secrets + secrets.len(), ..masked }
    }

    /// For our own syntax around values that are already redacted, which a second pass could misread.
    pub(crate) fn assembled(text: String) -> Self {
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

/// Whether writing `new` over `old` would put the mask where the user keeps a secret.
pub fn would_mask(old: &str, new: &str) -> bool {
    new.contains(MASK) && !secrets_in(old).is_empty()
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

struct Rule {
    /// Rules out most text without compiling the pattern, which would cost a short-lived process a millisecond.
    may_apply: fn(&str) -> bool,
    pattern: LazyLock<Regex>,
    /// Whether the match's `value` is a secret.
    is_secret: fn(&Captures) -> bool,
}

fn compile(pattern: &str) -> Regex {
    Regex::new(&format!("(?x-u){pattern}")).expect("the patterns are fixed and tested")
}

static RULES: [Rule; 6] = [
    Rule {
        may_apply: |text| {
            text.split(|c: char| !(c.is_ascii_alphanumeric() || "-_.".contains(c))).any(|run| run.len() >= 14)
        },
        pattern: LazyLock::new(|| {
            compile(
                r"(?:^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-F]{2})(?<value>
                  (?:sk-ant-|github_pat_|glpat-|xox[a-z]-|xapp-|GOCSPX-|pypi-AgE|ya29\.)[\w-]{10,}
                | (?:gh[pousr]_|[sr]k_live_|[sr]k_test_|whsec_|shp(?:at|ss|ca)_|do[opr]_v1_|dckr_pat_|lin_api_)\w{10,}
                | (?:npm_|hf_|gsk_|xai-|pplx-|sbp_|ntn_|r8_)[A-Za-z0-9]{30,}
                | sk-(?:proj-|svcacct-|admin-|or-)[\w-]{20,} | sk-[A-Za-z0-9]{20,}
                | (?:AKIA|ASIA)[A-Z0-9]{16,} | AIza[\w-]{30,} | ATATT[\w=-]{30,} | AGE-SECRET-KEY-1[A-Z0-9]{20,}
                | SG\.[\w-]{16,}\.[\w-]{16,} | eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]{8,})",
            )
        }),
        is_secret: |found| !text_of(found, "value").to_ascii_lowercase().ends_with("xxxxxxxx"),
    },
    Rule {
        may_apply: |text| text.contains("PRIVATE KEY"),
        // A key that was cut short has no END line.
        pattern: LazyLock::new(|| {
            compile(
                r"(?<value>-----BEGIN[A-Z0-9\ ]+PRIVATE\ KEY[A-Z\ ]*-----
                  (?:(?:[\s>]|\\[nr])+(?:[A-Za-z0-9+/=]{16,}|[A-Za-z-]+:\ [^\n\\]*))*
                  (?:(?:[A-Za-z0-9+/=\s>.]|\\[nr])*-----END[A-Z0-9\ ]+-----)?)",
            )
        }),
        is_secret: |found| {
            text_of(found, "value").matches("-----").count() > 2 || !text_of(found, "value").ends_with('-')
        },
    },
    Rule {
        may_apply: |text| text.contains("://") && text.contains('@'),
        pattern: LazyLock::new(|| compile(r#"://[^\s/:@"'`]*:(?<value>[^\s/"'`]+)@"#)),
        is_secret: |found| !is_placeholder(&text_of(found, "value")),
    },
    Rule {
        may_apply: |text| text.contains("hooks.slack.com") || text.contains("/api/webhooks/"),
        pattern: LazyLock::new(|| {
            compile(r"(?:hooks\.slack\.com/services/\w+/\w+|/api/webhooks/\d+)/(?<value>[\w-]{20,})")
        }),
        is_secret: |found| !is_placeholder(&text_of(found, "value")),
    },
    Rule {
        may_apply: |text| ["earer ", "EARER ", "uthorization", "UTHORIZATION"].iter().any(|word| text.contains(word)),
        pattern: LazyLock::new(|| {
            compile(
                r#"(?i)(?:(?<header>authorization["']?\ *[:=]\ *["']?(?:bearer|basic|token))|\bbearer)\ +(?<value>[\w.~+/=-]*[\w=])"#,
            )
        }),
        is_secret: |found| {
            let value = text_of(found, "value");
            let is_word = value.len() < 12 && value.bytes().all(|byte| byte.is_ascii_lowercase());
            let is_long_and_random = value.len() >= 16 && value.bytes().any(|byte| byte.is_ascii_digit());
            !is_placeholder(&value) && (is_long_and_random || found.name("header").is_some() && !is_word)
        },
    },
    Rule {
        may_apply: |text| text.contains(['=', ':']) || text.contains("--"),
        // A bare value ends at the next parameter, or each one of a long address would be read to its end.
        pattern: LazyLock::new(|| {
            compile(
                r#"(?im)(?<start>^[\ \t*-]*)?(?<key>[\w.-]*?(?:(?<password>pass(?:word|wd|phrase)|[_-]pass|pwd|senha|palavra-passe)
                  |secret|token|(?:api|access|secret|private|auth|account|signing|encryption|master)[_\ -]?key(?:_base)?))
                  (?:\\?["']|\*\*|`)?(?<sign>[\ \t]*(?::=|=>|=|:)(?:\*\*)?[\ \t]*|\ )
                  (?:\\?"(?<double>[^"\n]*[^"\n\\])\\?"|'(?<single>[^'\n]+)'|`(?<ticked>[^`\n]+)`
                    |(?<value>[^\s"'`=:][^\s"'`]*?)(?:[&;][a-z_]*=|(?<end>[\ \t\r]*$)|[\s"'`]))"#,
            )
        }),
        is_secret: is_secret_assignment,
    },
];

const VALUE_GROUPS: [&str; 4] = ["value", "double", "single", "ticked"];

fn secrets_in(text: &str) -> Vec<Range<usize>> {
    let mut secrets: Vec<Range<usize>> = Vec::new();
    for rule in RULES.iter().filter(|rule| (rule.may_apply)(text)) {
        let mut from = 0;
        while let Some(found) = rule.pattern.captures_at(text.as_bytes(), from) {
            let Some(value) = VALUE_GROUPS.iter().find_map(|group| found.name(group)) else { break };
            if (rule.is_secret)(&found) {
                let is_bare = found.name("sign").is_some() && found.name("value").is_some();
                let length = if is_bare { bare_value(&text[value.range()]).len() } else { value.len() };
                secrets.push(value.start()..value.start() + length);
                from = value.start() + length;
            } else {
                // What was taken for a value may be the next key, as in `the token password=…`.
                from = if found.name("key").is_some() && value.len() < 200 { value.start() } else { value.end() };
            }
        }
    }
    secrets.sort_by_key(|secret| secret.start);
    secrets.dedup_by(|later, earlier| {
        let overlaps = later.start <= earlier.end;
        earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
        overlaps
    });
    secrets
}

fn text_of<'a>(found: &Captures<'a>, group: &str) -> Cow<'a, str> {
    String::from_utf8_lossy(found.name(group).map_or(&[], |text| text.as_bytes()))
}

/// An unquoted value without what follows it: the next parameter of a URL, or punctuation.
fn bare_value(run: &str) -> &str {
    let next_parameter = run
        .match_indices(['&', ';'])
        .map(|(at, _)| at)
        .find(|&at| run[at + 1..].trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_').starts_with('='));
    run[..next_parameter.unwrap_or(run.len())].trim_end_matches(['.', ',', ';', ')', '}', '\\'])
}

fn is_secret_assignment(found: &Captures) -> bool {
    let (key, sign, is_password) = (text_of(found, "key"), text_of(found, "sign"), found.name("password").is_some());
    let is_flag = key.starts_with("--") || text_of(found, "start").ends_with("--");
    if sign == " " && !is_flag {
        return false;
    }
    if let Some(group) = VALUE_GROUPS[1..].iter().find(|group| found.name(group).is_some()) {
        let value = text_of(found, group);
        let is_code =
            *group == "ticked" && (is_code(&value) || value.contains(' ') || !is_password && is_wordy(&value));
        return !is_placeholder(&value) && !is_code && value.trim() == value && (is_password || !value.contains(' '));
    }
    let run = text_of(found, "value");
    let value = bare_value(&run);
    let is_small_number = !is_password && value.len() < 8 && value.bytes().all(|byte| byte.is_ascii_digit());
    if is_placeholder(value) || is_code(value) || is_small_number {
        return false;
    }
    let stands_alone = found.name("start").is_some() && found.name("end").is_some() && run == value;
    sign == "=" || !is_wordy(value) && value.len() >= 4 || is_password && stands_alone && sign.trim() == ":"
}

/// Letters and joiners only, as words and identifiers are, and too short to be a random key.
fn is_wordy(value: &str) -> bool {
    let is_word =
        |word: &str| word.len() < 20 && word.chars().all(|c| c.is_alphabetic() || !c.is_ascii() || "?!".contains(c));
    value.split(['_', '-', '.', '/']).all(is_word)
}

/// An expression or a path, which names a secret and is not one.
fn is_code(value: &str) -> bool {
    let name_length = value.find(|c: char| !(c.is_ascii_alphabetic() || "_.:&".contains(c))).unwrap_or(value.len());
    let (name, rest) = value.split_at(name_length);
    !name.is_empty() && rest.starts_with(['(', '[', '<'])
        || rest.is_empty() && name.contains(['.', ':', '&'])
        || value.starts_with(['/', '~']) && value.split('/').all(|part| part.len() < 20)
        || value.contains("://")
}

fn is_placeholder(value: &str) -> bool {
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
        || value.starts_with(['<', '{', '['])
        || value.starts_with("#{")
        || value.starts_with('%') && (value.ends_with('%') || value.len() == 2 || value.contains('('))
        || letters.chars().all(|c| c == 'x')
        || STAND_INS.contains(&letters.as_str())
        || letters.starts_with("your")
        || is_name(value) && value.contains('_') && value == value.to_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_masked_and_the_rest_is_kept() {
        let token = format!("ghp_{}", "a1B2".repeat(9));
        let key = format!(
            "-----BEGIN RSA PRIVATE KEY-----\n{0}\n{0}\nab==\n-----END RSA PRIVATE KEY-----",
            "MIIEow9+".repeat(8)
        );
        let cut_key = format!("-----BEGIN PRIVATE KEY-----\n{}", "MIIEow9+".repeat(8));
        let jwt = format!("eyJ{0}.eyJ{0}.{0}", "hbGciOi9".repeat(2));
        let aws = format!("AKIA{}", "Q7".repeat(8));
        for (template, secret) in [
            ("use @ here", token.as_str()),
            ("fix_@", &token),
            ("id @, then", &aws),
            ("before\n@\nafter", &key),
            ("@\n\nIt was cut.", &cut_key),
            ("got @.", &jwt),
            ("DB_PASSWORD=\"@\" make", "a b c9"),
            ("{\"api_key\": \"@\"}", "x9f…"),
            ("postgres://u:@\u{1}h/db", "pw9"),
            ("redis://:@\u{1}h", "p@ss"),
            ("Authorization: Bearer @", "abc.DEF"),
            ("password=@", "hunter"),
            ("the token password=@", "hunter"),
            ("https://h/x?token=@&page=2", "a8f3k2"),
            (&format!("https://h/x?token=$T&password=@&state={}", "s".repeat(200)), "hunter"),
            ("db:\n  password: @\n  port: 1", "hunter"),
            ("The password: @, as agreed", "hunter2"),
            ("**Password:** `@`", "hunter2"),
            ("mysql --password @ -h db", "s3cret"),
            ("senha=@", "coração1"),
            ("Server=a;Pwd=@;Db=c", "x1y2"),
        ] {
            let fill = |value| template.replace('@', value).replace('\u{1}', "@");
            assert_eq!(redact(&fill(secret)), fill(MASK));
            assert_eq!(Redacted::new(&fill(MASK)).secrets(), 0, "{template}");
        }
    }

    #[test]
    fn prose_hashes_and_placeholders_are_kept() {
        for text in [
            "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
            "123e4567-e89b-12d3-a456-426614174000",
            "password=$DB_PASSWORD token=${TOKEN} secret=<yours> api_key=YOUR_API_KEY password=****",
            "max_tokens=4096",
            "the token: it expires hourly",
            "Reset the password: open the console",
            "let token = lexer.next_token(); password: String, secret = os.environ[\"S\"]",
            "token=self.token PWD=/srv/app",
            "postgres://user:password@host/db and http://localhost:8080/@me",
            "a bearer token goes in Authorization: Bearer <token>",
            "the task-scheduler-configuration-service and sk-learn",
            "It starts with -----BEGIN PRIVATE KEY----- and goes on.",
            "pass --token to the command",
            "ghp_xxxxxxxxxxxxxxxxxxxx is the shape",
        ] {
            assert_eq!(redact(text), text);
        }
    }
}
