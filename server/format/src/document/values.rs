//! Header values: read as people mean them, written as valid YAML.

use memoria_shared::ticket::TicketKey;

use super::markdown;
use crate::file_names::markdown_stem;

/// Free text, such as a title: unquoted, the whole line is the value.
pub fn text(raw: &str) -> Option<String> {
    let trimmed = raw.trim();
    let is_block = trimmed.starts_with(['|', '>'])
        && trimmed
            .lines()
            .next()
            .is_some_and(|first| first.trim_end().len() <= 3);
    let value = match trimmed.as_bytes() {
        [quote @ (b'\'' | b'"'), inner @ .., last]
            if quote == last
                && !inner
                    .iter()
                    .any(|byte| byte == quote || b"\\\n".contains(byte)) =>
        {
            Some(trimmed[1..trimmed.len() - 1].to_owned())
        }
        [b'\'' | b'"', ..] => yaml_scalar(trimmed),
        _ if is_block => yaml_scalar(trimmed).map(|block| block.trim_end().to_owned()),
        b"~" | b"null" => return None,
        _ => None,
    };
    let value =
        value.unwrap_or_else(|| trimmed.lines().map(str::trim).collect::<Vec<_>>().join(" "));
    (!value.is_empty()).then_some(value)
}

/// Reads a YAML scalar. Only a string is asked for, so no alias is ever expanded.
fn yaml_scalar(yaml: &str) -> Option<String> {
    // The parser's time grows with the square of the brackets that are open.
    const MOST_BRACKETS: usize = 1000;
    (yaml.matches(['[', '{']).count() <= MOST_BRACKETS).then(|| serde_yaml::from_str(yaml).ok())?
}

/// A code, such as a type or a ticket, after which ` # …` is a comment. Obsidian writes one as a
/// list or a link.
pub fn code(raw: &str) -> Option<String> {
    let value = first(raw)?;
    let name = match markdown::inside_brackets(&value).map(markdown::link_target) {
        Some(ticket) if TicketKey::parse(ticket).is_some() => ticket,
        Some(target) => {
            let heading = target
                .rsplit_once('#')
                .filter(|(_, heading)| heading.starts_with(char::is_alphanumeric));
            let path = heading.map_or(target, |(path, _)| path);
            markdown_stem(path).or(path.rsplit('/').next())?
        }
        None => match label_and_address(&value) {
            Some((label, _)) => label,
            None => return Some(value),
        },
    };
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// A URL, bare or in a Markdown link.
pub fn address(raw: &str) -> Option<String> {
    first(raw).map(|value| {
        label_and_address(&value)
            .map(|(_, address)| address.to_owned())
            .unwrap_or(value)
    })
}

fn label_and_address(link: &str) -> Option<(&str, &str)> {
    link.strip_prefix('[')?.strip_suffix(')')?.split_once("](")
}

/// The value, or the first of a list.
fn first(raw: &str) -> Option<String> {
    if is_list(raw) {
        list(raw).into_iter().next()
    } else {
        text(split_comment(raw).0)
    }
}

/// Whether brackets or dashes make the value a list. `[Q3] Checkout` is not a list.
pub(crate) fn is_list(raw: &str) -> bool {
    let ends_in_bracket = || {
        raw.lines()
            .last()
            .is_some_and(|line| split_comment(line).0.ends_with(']'))
    };
    raw.trim_start().starts_with('[') && ends_in_bracket()
        || raw.contains('\n') && is_block_list(raw)
}

/// A tag without the `#` that Obsidian shows before it.
pub fn tag(written: &str) -> &str {
    written
        .strip_prefix('#')
        .filter(|tag| tag.starts_with(|c: char| c != '#' && !c.is_whitespace()))
        .unwrap_or(written)
}

pub fn flag(raw: &str) -> Option<bool> {
    match code(raw).unwrap_or_default().to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" | "sim" | "verdadeiro" => Some(true),
        "false" | "no" | "n" | "off" | "0" | "não" | "nao" | "falso" | "" => Some(false),
        _ => None,
    }
}

/// Reads an amount such as `1.25`, `1,25`, `$1,250.00` or `1.250,00 USD`. `1,250` is ambiguous, so
/// it gives `None`.
pub fn amount(written: &str) -> Option<f64> {
    let digits = written
        .to_ascii_lowercase()
        .replace("usd", "")
        .replace("us$", "")
        .replace(['$', ' ', '\u{a0}'], "");
    let plain = match (digits.rfind(','), digits.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => digits.replace(',', ""),
        (Some(comma), None) if digits.len() - comma == 4 && !digits.starts_with("0,") => {
            return None;
        }
        (Some(_), _) => digits.replace('.', "").replace(',', "."),
        (None, _) => digits,
    };
    plain.parse().ok().filter(|amount: &f64| amount.is_finite())
}

/// Reads a list written as `[a, b]`, `a, b`, `[[Link]]`, or one `- item` a line.
pub fn list(raw: &str) -> Vec<String> {
    if !raw.contains('\n') {
        return items(split_tags_from_comment(raw).0);
    }
    if is_block_list(raw) {
        return block_items(raw)
            .into_iter()
            .filter_map(block_item)
            .collect();
    }
    items(
        &raw.lines()
            .map(|line| split_comment(line).0.trim())
            .collect::<Vec<_>>()
            .join(" "),
    )
}

/// The items of one line, split at the commas that are outside quotes and brackets.
pub fn items(line: &str) -> Vec<String> {
    let joined = line.trim();
    let is_links = joined.starts_with("[[") && !joined.starts_with("[[[");
    // The first bracket of `[lang]/[id]` closes before the end.
    let is_one_list =
        outside_quotes(joined).all(|(at, _, depth)| depth > 0 || at + 1 == joined.len());
    let inner = joined
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let items = inner.filter(|_| is_one_list && !is_links).unwrap_or(joined);
    let (mut values, mut start) = (Vec::new(), 0);
    for end in outside_quotes(items)
        .filter(|&(_, c, depth)| c == ',' && depth == 0)
        .map(|(at, ..)| at)
        .chain([items.len()])
    {
        values.extend(text(&items[start..end]));
        start = end + 1;
    }
    values
}

pub(crate) fn is_block_list(raw: &str) -> bool {
    let mut lines = raw.lines().map(|line| split_comment(line).0.trim());
    lines.next() == Some("")
        && lines
            .find(|line| !line.is_empty())
            .is_some_and(|line| line.starts_with('-'))
}

/// The lines below the key, grouped so that each group is one item or one comment.
pub(crate) fn block_items(raw: &str) -> Vec<&str> {
    let is_start = |line: &str| line.trim_start().starts_with('#') || is_block_item(line.trim());
    let lines = super::header::lines_at(raw, 0..raw.len()).skip(1);
    let starts: Vec<usize> = lines
        .filter(|(_, line)| is_start(line))
        .map(|(start, _)| start)
        .chain([raw.len()])
        .collect();
    starts
        .windows(2)
        .map(|pair| raw[pair[0]..pair[1]].trim_end())
        .collect()
}

pub(crate) fn is_block_item(content: &str) -> bool {
    content == "-" || content.starts_with("- ")
}

pub(crate) fn block_item(group: &str) -> Option<String> {
    text(split_tags_from_comment(group.trim_start().strip_prefix('-')?).0)
}

/// A value, and the comment after it with the spaces between them.
pub(crate) fn split_comment(raw: &str) -> (&str, &str) {
    split_at_comment(raw, |_| false)
}

/// Like [`split_comment`], but an item may start with `#`, as in `ci, #cache #db # a comment`.
pub(crate) fn split_tags_from_comment(raw: &str) -> (&str, &str) {
    split_at_comment(raw, |before| before.is_empty() || before.ends_with(','))
}

fn split_at_comment(raw: &str, may_tag_follow: fn(&str) -> bool) -> (&str, &str) {
    let mut has_tags = false;
    let is_comment = |&(at, c, depth): &(usize, char, usize)| {
        if c != '#' || !(at == 0 || raw[..at].ends_with(char::is_whitespace)) {
            return false;
        }
        has_tags |= may_tag_follow(raw[..at].trim_end());
        !((depth > 0 || has_tags) && raw[at + 1..].starts_with(|c: char| !c.is_whitespace()))
    };
    let end = outside_quotes(raw)
        .find(is_comment)
        .map_or(raw.len(), |(at, ..)| raw[..at].trim_end().len());
    raw.split_at(end)
}

/// Where the quote or bracket that a value starts with has closed.
pub fn closing(raw: &str) -> Option<usize> {
    let opening = raw
        .find(|c: char| !c.is_whitespace())
        .filter(|&at| raw[at..].starts_with(['\'', '"', '[', '{']))?;
    outside_quotes(raw)
        .find(|&(at, _, depth)| at >= opening && depth == 0)
        .map(|(at, ..)| at)
}

/// The characters that are not in a quoted value, each with its place and its depth in brackets.
fn outside_quotes(raw: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let (mut quote, mut is_escaped, mut may_open, mut depth) = (None, false, true, 0usize);
    raw.char_indices().filter_map(move |(at, c)| {
        if let Some(open) = quote {
            quote = quote.filter(|_| c != open || is_escaped);
            is_escaped = open == '"' && c == '\\' && !is_escaped;
            return None;
        }
        // A quote opens only at the start of a value, so `don't` is a word. `''` closes and opens
        // again.
        if may_open && matches!(c, '\'' | '"') {
            quote = Some(c);
            return None;
        }
        may_open = matches!(c, ',' | '[') || may_open && (c.is_whitespace() || c == '-');
        depth = match c {
            '[' | '{' => depth + 1,
            ']' | '}' => depth.saturating_sub(1),
            _ => depth,
        };
        Some((at, c, depth))
    })
}

/// Writes a value so that YAML of any version reads it back unchanged, in a list too.
pub fn quoted(value: &str) -> String {
    const KEYWORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_unprintable = |c: char| {
        c.is_control()
            || matches!(
                c,
                '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
            )
    };
    if value.contains(is_unprintable) {
        let escape = |c: char| {
            if is_unprintable(c) || "\"\\".contains(c) {
                format!("\\u{:04x}", c as u32)
            } else {
                c.into()
            }
        };
        return format!("\"{}\"", value.chars().map(escape).collect::<String>());
    }
    let is_plain = value.starts_with(char::is_alphabetic)
        && !value.ends_with(|c: char| c.is_whitespace() || c == ':')
        && !value.contains([',', '[', ']', '{', '}', '#', '?'])
        && !value.contains(": ")
        && !KEYWORDS
            .iter()
            .any(|keyword| value.eq_ignore_ascii_case(keyword));
    if is_plain {
        value.to_owned()
    } else {
        format!("'{}'", value.replace('\'', "''"))
    }
}
