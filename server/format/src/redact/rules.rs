//! Secrets that are known by their place: in a private key, an address, a command, SQL or a header.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::values::{Look, humps, is_placeholder, look_of};

struct Rule {
    /// A cheap check that spares most texts the pattern, which takes a millisecond to compile.
    may_apply: fn(&str) -> bool,
    pattern: LazyLock<Regex>,
    /// Whether the match's `value` is a secret.
    is_secret: fn(&Captures) -> bool,
}

fn compile(pattern: &str) -> Regex {
    Regex::new(&format!("(?x-u){pattern}")).expect("the patterns are fixed and tested")
}

fn has_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

fn value_of(found: &Captures) -> Option<Range<usize>> {
    ["value", "double", "single", "ticked"]
        .iter()
        .find_map(|group| found.name(group))
        .map(|value| value.range())
}

fn text_of<'a>(found: &Captures<'a>, group: &str) -> Cow<'a, str> {
    String::from_utf8_lossy(found.name(group).map_or(&[], |text| text.as_bytes()))
}

static RULES: [Rule; 7] = [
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
            text_of(found, "value").matches("-----").count() > 2
                || !text_of(found, "value").ends_with('-')
        },
    },
    Rule {
        may_apply: |text| {
            text.contains('@')
                && text.contains("://")
                && text
                    .split_ascii_whitespace()
                    .any(|word| word.contains('@') && word.contains("://"))
        },
        pattern: LazyLock::new(|| {
            compile(
                r#"://(?:[^\s/:@"'`]*(?<domain>@[\w.-]+)?:(?<value>[^\s/"'`]+(?:/[^\s/"'`@:]+)?)|(?<single>[0-9a-f]{32,}))@(?<image>sha256)?"#,
            )
        }),
        is_secret: |found| {
            let value = text_of(found, "value");
            // `localhost:3000/?to=a@b.example` has a port, and `node:20@sha256:…` a tag.
            let after_digits = value.trim_start_matches(|c: char| c.is_ascii_digit());
            let is_port =
                after_digits.len() < value.len() && after_digits.starts_with(['/', '?', '#']);
            // `git@host:team/app@v1` has a path.
            let is_path = found.name("domain").is_some() && value.contains('/');
            found.name("single").is_some()
                || !(is_port || is_path || found.name("image").is_some() || is_placeholder(&value))
        },
    },
    Rule {
        may_apply: |text| has_any(text, &["@tcp(", "@unix(", "jdbc:oracle:"]),
        pattern: LazyLock::new(|| {
            compile(
                r#"\w:(?<value>[^\s:"'`]+)@(?:tcp|unix)\( | jdbc:oracle:\w+:\w+/(?<single>[^\s:@"'`]+)@"#,
            )
        }),
        is_secret: |found| !is_placeholder(&(text_of(found, "value") + text_of(found, "single"))),
    },
    Rule {
        may_apply: |text| {
            text.contains(" -")
                && has_any(
                    text,
                    &[
                        "curl ",
                        "sshpass ",
                        "mysql",
                        "mariadb",
                        " login ",
                        "redis-cli ",
                        "sqlcmd ",
                        "mongo",
                    ],
                )
        },
        pattern: LazyLock::new(|| {
            // `others` matches a command's other arguments, which end at a pipe or the next
            // command.
            let others = r"(?:\ +(?:\\\r?\n\ *)?[^\s|&;]\S*){0,10}?\ +(?:\\\r?\n\ *)?";
            compile(&format!(
                r#"(?<command>(?:(?<named>-(?:name|user|group)\ )|^|[^\w/.-]|bin/|\\n)
                  (?:curl{others}(?:-u|--user)\ ["']?[^\s:]+: | sshpass\ -p\ ?
                  | (?:mysql|mariadb-?)(?:dump|admin|import|check|binlog|pump|sh)?{others}-p
                  | (?:(?:docker|podman|registry|az|oc)\ login|mongo(?:sh|dump|restore|export|import)?){others}-p[\ ]
                  | redis-cli{others}-a\  | sqlcmd{others}-P\ ))
                  (?:"(?<double>[^\s"][^"\n]*)" | '(?<single>[^\s'][^'\n]*)' | (?<value>[^\s"'`<]+))"#
            ))
        }),
        is_secret: is_password_argument,
    },
    Rule {
        may_apply: |text| {
            has_any(
                text,
                &["PASSWORD '", "password '", "IDENTIFIED", "identified by '"],
            )
        },
        pattern: LazyLock::new(|| {
            compile(
                r#"(?:PASSWORD|IDENTIFIED(?:\ WITH\ \w+)?\ BY|(?i:with|encrypted|login|(?:user|role)\ \w+)\ password|(?:user\ \S+|')\ identified\ by)
                  \ '(?<single>[^\s'][^'\n]*)'"#,
            )
        }),
        is_secret: |found| !is_placeholder(&text_of(found, "single")),
    },
    Rule {
        may_apply: |text| {
            has_any(
                text,
                &["hooks.slack.com", "/api/webhooks/", "sig=", "\"auth\""],
            )
        },
        pattern: LazyLock::new(|| {
            compile(
                r#"(?:hooks\.slack\.com/services/\w+/\w+|/api/webhooks/\d+)/(?<value>[\w-]{20,})
                  | [?&;]sig=(?<single>[\w%+/=-]{20,}) | "auth":\ ?"(?<double>(?:[A-Za-z0-9+/=]{4}){3,})""#,
            )
        }),
        is_secret: |found| {
            let value =
                text_of(found, "value") + text_of(found, "single") + text_of(found, "double");
            !is_placeholder(&value) && look_of(&value) >= Look::Chosen
        },
    },
    Rule {
        may_apply: |text| has_any(text, &["earer ", "EARER ", "uthorization", "UTHORIZATION"]),
        pattern: LazyLock::new(|| {
            compile(
                r#"(?i)(?:(?<header>authorization["']?\ *[:=]\ *["']?(?:bearer|basic|token))|\bbearer)\ +(?<value>[\w.~+/=-]*[\w=])"#,
            )
        }),
        is_secret: |found| {
            let value = text_of(found, "value");
            let is_word =
                look_of(&value) == Look::Words && !value.contains('.') && humps(&value) < 2;
            !is_placeholder(&value)
                && (look_of(&value) == Look::Random || found.name("header").is_some() && !is_word)
        },
    },
];

fn is_password_argument(found: &Captures) -> bool {
    let (command, bare) = (text_of(found, "command"), text_of(found, "value"));
    let value = bare.clone() + text_of(found, "single") + text_of(found, "double");
    let is_ports = value.contains(':')
        && value
            .chars()
            .all(|c| c.is_ascii_digit() || ".:".contains(c));
    // "docker login -p is unsafe" names no user or host.
    let is_prose = command.ends_with(' ')
        && !bare.is_empty()
        && look_of(&bare) == Look::Words
        && !has_any(&command, &[" -u", " -U", " -h", "sshpass"]);
    !(found.name("named").is_some()
        || bare.starts_with('-')
        || is_ports
        || is_prose
        || is_placeholder(&value))
}

pub fn shaped_secrets(text: &str) -> Vec<Range<usize>> {
    let mut secrets = Vec::new();
    for rule in RULES.iter().filter(|rule| (rule.may_apply)(text)) {
        let mut from = 0;
        while let Some(found) = rule.pattern.captures_at(text.as_bytes(), from) {
            let Some(value) = value_of(&found) else { break };
            from = value.end;
            secrets.extend((rule.is_secret)(&found).then_some(value));
        }
    }
    secrets
}
