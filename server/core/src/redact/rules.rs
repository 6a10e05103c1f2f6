//! The shapes that secrets come in.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::values::{VALUE_GROUPS, bare_value, is_placeholder, is_secret_assignment, text_of};
use crate::plumbing::merged;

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

static RULES: [Rule; 7] = [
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
        pattern: LazyLock::new(|| {
            compile(
                r#"://(?:[^\s/:@"'`]*:(?<value>[^\s/"'`]+(?:/[^\s/"'`@:]+)?)|(?<single>[0-9a-f]{32,}))@(?<image>sha256)?"#,
            )
        }),
        is_secret: |found| {
            let value = text_of(found, "value");
            // `localhost:3000/?to=a@b.example` has a port, and `node:20@sha256:…` a tag.
            let after_digits = value.trim_start_matches(|c: char| c.is_ascii_digit());
            let is_port = after_digits.len() < value.len() && after_digits.starts_with(['/', '?', '#']);
            found.name("single").is_some() || !(is_port || found.name("image").is_some() || is_placeholder(&value))
        },
    },
    Rule {
        may_apply: |text| {
            ["curl ", "sshpass ", "mysql", "PASSWORD", "IDENTIFIED", "assword>"].iter().any(|word| text.contains(word))
        },
        pattern: LazyLock::new(|| {
            compile(
                r#"(?:curl\ (?:[^\s]+\ ){0,6}?(?:-u|--user)\ ["']?[^\s:]+: | sshpass\ -p\ ?["']? | mysql\w*\ (?:[^\s]+\ ){0,6}?-p["']?
                  | (?:PASSWORD|IDENTIFIED\ BY)\ ' | ENV\ \w*PASSWORD\ ["']? | name:\ \w*PASSWORD\s+value:\ ["']? | <[Pp]assword>)
                  (?<value>[^\s"'`<]+)"#,
            )
        }),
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
                  |secret|token|(?:api|access|secret|private|auth|account|signing|encryption|master)[_\ -]?key(?:_base)?
                  |(?<vague>pass|_key))(?<suffix>_[a-z0-9]+)?)
                  (?:\\?["']\]?|\*\*|`)?(?<sign>(?::\ (?:str|string)\ =\ )|[\ \t]*(?::=|=>|=|:)(?:\*\*)?[\ \t]*|\ )
                  (?:\\?"(?<double>[^"\n]*[^"\n\\])\\?"|'(?<single>[^'\n]+)'|`(?<ticked>[^`\n]+)`
                    |(?<value>[^\s"'`=:][^\s"'`]*?)(?:[&;][a-z_]*=|(?<end>[\ \t\r]*$)|[\s"'`]))"#,
            )
        }),
        is_secret: is_secret_assignment,
    },
];

pub fn secrets_in(text: &str) -> Vec<Range<usize>> {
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
    merged(secrets)
}
