//! Reads the value that is given to a name, and the form in which it is given.

use std::ops::Range;

use super::names::{ABOUT, is_among, is_upper_case};

/// How plainly the text gives a value to a name, from most to least.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// `NAME=value`, or `NAME: value` as a whole line. The value is seldom code.
    Variable,
    /// `name = "value"`, `name=value`, or `name: value` as a whole line.
    Setting,
    /// `name: value` or `name = value` among other text. The value may be code or prose.
    Loose,
    /// `the name for prod is value`.
    Sentence,
    /// `name value`.
    Adjacent,
}

pub struct Given<'a> {
    pub form: Form,
    pub value: &'a str,
    /// Where the value starts in the text.
    pub start: usize,
    /// The character that encloses the value, if any.
    pub quote: Option<char>,
    /// What stands between the name and the value, without spaces.
    pub sign: &'a str,
}

impl Given<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.value.len()
    }
}

/// Longer signs come first. Logseq and Dataview write `name:: value`.
#[rustfmt::skip]
const SIGNS: [&str; 13] = [
    ": str =", ": string =", ": String =", ": &str =", ": &'static str =", " string =",
    ":: ", ":=", "=>", "=", ":", "：", "＝",
];

/// Calls and commands that take a name, and then its value after a comma or a space.
const SETTERS: [&str; 6] = [
    "define(",
    "etenv(",
    "set_var(",
    "ENV ",
    "config set ",
    "configure set ",
];

/// Words that give a value in a sentence.
const LINKS: &str = "is are was é es est ist lautet היא הוא है это - – — → -> |";

/// Words that start an aside between a name and its link, as in "the key for prod is".
const ASIDES: &str = "for of on in to at do da de du para pour für от для של";
const LONGEST_ASIDE: usize = 5;

/// The values that may be given to the name at `name`. Only a sentence can offer more than one.
pub fn given_to<'a>(text: &'a str, name: &Range<usize>) -> Vec<Given<'a>> {
    let (before, word, after) = (&text[..name.start], &text[name.clone()], &text[name.end..]);
    let rest = strip_any(after, &["\\\"", "\"]", "']", "\"", "'", "**", "`"]).unwrap_or(after);
    let value = |rest: &'a str, sign, form| value_at(text, text.len() - rest.len(), sign, form);
    let call = before.trim_end_matches(['"', '\'']);
    let is_set = word == "requirepass" || SETTERS.iter().any(|it| call.ends_with(it));

    let given = if let Some(rest) = paired_value(rest) {
        // `{"type": "password", "value": "shown"}` has the same shape as a named variable.
        let form = if is_upper_case(word) {
            Form::Variable
        } else {
            Form::Sentence
        };
        value(rest, "=", form)
    } else if let Some((sign, rest)) = sign_of(rest) {
        value(rest, sign, Form::Loose).map(|given| Given {
            form: form_of(text, name, &given),
            ..given
        })
    } else if is_set && let Some(rest) = strip_any(rest, &[", ", ",", " "]) {
        value(rest, "=", plain_form(word))
    } else if before.ends_with('<') && rest.starts_with('>') {
        element_text(text, text.len() - rest.len() + 1)
    } else if word.starts_with("--")
        && let Some(rest) = rest.strip_prefix(' ')
    {
        let form = if rest.starts_with(['"', '\'']) {
            Form::Setting
        } else {
            Form::Loose
        };
        value(rest, "", form).filter(|it| !it.value.starts_with('-') && !is_pair(it.value))
    } else if let Some(rest) = strip_any(rest, &["是：", "是", "为", "は"]) {
        value(skip_blanks(rest), "", Form::Sentence)
    } else {
        return in_sentence(text, rest);
    };
    given.into_iter().collect()
}

fn plain_form(name: &str) -> Form {
    if is_upper_case(name) {
        Form::Variable
    } else {
        Form::Setting
    }
}

/// The form of a value that follows its name and a sign.
fn form_of(text: &str, name: &Range<usize>, given: &Given) -> Form {
    let (before, after) = (&text[..name.start], &text[given.range().end..]);
    let is_tight = text[name.end..given.start].trim_end_matches(['"', '\'']) == "=";
    let is_line =
        matches!(given.sign, ":" | "::" | "：") && starts_line(before) && ends_line(after);
    match given.quote {
        Some('"' | '\'') if is_tight => plain_form(&text[name.clone()]),
        Some(_) => Form::Setting,
        None if is_line || is_tight && !is_argument(before, after) => {
            plain_form(&text[name.clone()])
        }
        None => Form::Loose,
    }
}

/// The text of an XML element, from `start` to its closing tag on the same line.
fn element_text(text: &str, start: usize) -> Option<Given<'_>> {
    let (value, after) = text[start..].split_at(text[start..].find(['<', '\n'])?);
    let given = Given {
        form: Form::Setting,
        value,
        start,
        quote: Some('>'),
        sign: "=",
    };
    after.starts_with("</").then_some(given)
}

fn in_sentence<'a>(text: &'a str, mut rest: &'a str) -> Vec<Given<'a>> {
    let value =
        |rest: &'a str, form| value_at(text, text.len() - skip_blanks(rest).len(), "", form);
    let mut given = Vec::new();
    for count in 0..=LONGEST_ASIDE {
        let Some(next) = rest.strip_prefix(is_blank).map(skip_blanks) else {
            break;
        };
        let (word, after) = next.split_at(next.find(char::is_whitespace).unwrap_or(next.len()));
        let is_aside = count > 0 || is_among(word, ASIDES) || word.starts_with('(');
        if is_among(word.trim_end_matches(':'), LINKS)
            || word
                .strip_suffix([':', '='])
                .is_some_and(|word| is_aside || !is_among(word, ABOUT))
        {
            let after = strip_any(
                after,
                &[" now", " set to", " changed to", " reset to", " still"],
            )
            .unwrap_or(after);
            given.extend(value(after, Form::Sentence));
            break;
        } else if word == "to" {
            given.extend(value(after, Form::Sentence));
        } else if !is_aside {
            given.extend(value(next, Form::Adjacent).filter(|it| !is_pair(it.value)));
            if !is_among(word, "set changed reset") {
                break;
            }
        } else if word.ends_with(['.', ',', ';']) {
            break;
        }
        rest = after;
    }
    given
}

/// Whether `value` is itself `name=value`. The padding of base64 does not count.
pub fn is_pair(value: &str) -> bool {
    value.trim_end_matches('=').contains('=')
}

/// The sign at the start of `rest`, and the text after it.
fn sign_of(rest: &str) -> Option<(&'static str, &str)> {
    let (sign, after) = SIGNS.iter().find_map(|sign| {
        let after = rest
            .strip_prefix(sign)
            .or_else(|| skip_blanks(rest).strip_prefix(sign))?;
        Some((sign.trim(), after))
    })?;
    let after = after.strip_prefix("** ").unwrap_or(after);
    Some((sign, skip_blanks(after)))
}

/// The text after `value:` in `name: DB_PASSWORD` / `value: …`, and in its JSON and XML forms.
fn paired_value(rest: &str) -> Option<&str> {
    let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    let rest = rest.trim_start_matches(['"', '\'']).strip_prefix("value")?;
    Some(skip_blanks(
        rest.trim_start_matches(['"', '\''])
            .strip_prefix([':', '='])?,
    ))
}

fn value_at<'a>(text: &'a str, start: usize, sign: &'a str, form: Form) -> Option<Given<'a>> {
    let rest = &text[start..];
    let (start, value, quote) = match quoted_value(rest) {
        Some((offset, value, quote)) => (start + offset, value, Some(quote)),
        None if rest.starts_with(['=', ':']) => return None,
        // Parameters have no space after their sign.
        None if text[..start].ends_with(' ') => (start, bare_value(rest, ""), None),
        None => (start, bare_value(rest, sign), None),
    };
    (!value.is_empty()).then_some(Given {
        form,
        value,
        start,
        quote,
        sign,
    })
}

#[rustfmt::skip]
const QUOTES: [(&str, &str); 6] =
    [("\\\"", "\\\""), ("\"", "\""), ("'", "'"), ("`", "`"), ("“", "”"), ("**", "**")];

/// The offset, the text and the closing mark of a value whose quotes close on the same line.
fn quoted_value(rest: &str) -> Option<(usize, &str, char)> {
    let literal = rest
        .strip_prefix(['b', 'f', 'r', 'u', 'L', '@'])
        .unwrap_or(rest);
    let (open, close) = QUOTES.iter().find(|(open, _)| literal.starts_with(open))?;
    let inside = &literal[open.len()..];
    let is_end = |&at: &usize| {
        inside[at..].starts_with(['\n', '“'])
            || inside[at..].starts_with(close) && !inside[..at].ends_with('\\')
    };
    let end = inside.char_indices().map(|(at, _)| at).find(is_end)?;
    let quote = close
        .chars()
        .last()
        .filter(|_| inside[end..].starts_with(close))?;
    Some((rest.len() - inside.len(), &inside[..end], quote))
}

/// A value without quotes ends at a space, at a closing quote, or at the next parameter of an
/// address or a connection string. Chinese and Japanese follow it without a space.
pub fn bare_value<'a>(rest: &'a str, sign: &str) -> &'a str {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let is_end = |&(at, c): &(usize, char)| match c {
        '"' | '\'' => !(rest[..at].ends_with(is_letter) && rest[at + 1..].starts_with(is_letter)),
        '&' | ';' if sign == "=" => {
            let name =
                rest[at + 1..].trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
            name.starts_with('=') || rest[at..].starts_with(";User Id=")
        }
        '<' => rest[at..].starts_with("</"),
        _ => c.is_whitespace() || is_blank(c) || matches!(c, '`' | '।' | '\u{3000}'..='\u{ffef}'),
    };
    let end = rest
        .char_indices()
        .find(is_end)
        .map_or(rest.len(), |(at, _)| at);
    let value = rest[..end].trim_end_matches(['.', ',', ';', ')', '}', '\\']);
    value
        .strip_suffix(']')
        .filter(|it| !it.contains('['))
        .unwrap_or(value)
}

/// Whether a bare value is an argument, in `login(password=pw)` or on a line of such a call.
fn is_argument(before: &str, after: &str) -> bool {
    let line = before
        .bytes()
        .rev()
        .take(200)
        .take_while(|&byte| byte != b'\n');
    let callee = line.skip_while(|&byte| byte != b'(').nth(1);
    let is_in_call = callee.is_some_and(|byte| byte.is_ascii_alphanumeric());
    after.starts_with([',', ')']) && (is_in_call || starts_line(before))
}

/// Whether only indentation, a list's mark or the `spring.db.` of a dotted name precedes on the
/// line.
pub fn starts_line(before: &str) -> bool {
    let before = before
        .trim_end_matches("mot de ")
        .trim_end_matches("Mot de ");
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(200))..];
    let near = near.trim_end_matches(|c: char| c.is_alphanumeric() || c == '.');
    let near = near.trim_end_matches(|c| is_blank(c) || matches!(c, '*' | '-'));
    near.is_empty() || near.ends_with('\n')
}

fn ends_line(after: &str) -> bool {
    let after = skip_blanks(after);
    after.is_empty() || after.starts_with(['\r', '\n', '#'])
}

/// Spaces within a line, with the invisible marks of direction that Hebrew text holds.
fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202f}' | '\u{2066}'..='\u{2069}' | '\u{3000}')
}

fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

fn strip_any<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    starts.iter().find_map(|start| text.strip_prefix(start))
}
