//! Logseq's page properties and file names.

use jiff::civil::Date;
use memoria_shared::fold::name_key;
use percent_encoding::percent_decode_str;

use crate::document::header::{HeaderEntry, lines_at};
use crate::document::markdown;

/// The `key:: value` lines that open a page, and the rest of the page. They may be in a bullet, if
/// it holds nothing else.
pub(super) fn page_properties(body: &str) -> (Vec<HeaderEntry<'_>>, &str) {
    let top = body.len() - body.trim_start().len();
    let is_bullet = body[top..].starts_with("- ");
    let (mut entries, mut end) = (Vec::new(), 0);
    for (start, line) in lines_at(body, top + if is_bullet { 2 } else { 0 }..body.len()) {
        let content = line.trim();
        let property = content.split_once("::").filter(|(key, value)| {
            key.starts_with(char::is_alphanumeric)
                && !key.contains(char::is_whitespace)
                && (value.is_empty() || value.starts_with([' ', '\t']))
        });
        let Some((key, value)) = property else {
            if is_bullet && !(content.is_empty() || content.starts_with('-')) {
                return (Vec::new(), body);
            }
            break;
        };
        end = start + line.len();
        let value_end = start + line.trim_end().len();
        entries.push(HeaderEntry {
            key: name_key(key),
            written_key: key,
            value,
            range: value_end - value.len()..value_end,
            lines: start..end,
        });
    }
    (entries, &body[end..])
}

/// `term/page` from `term___page`, and `What?` from `What%3F`.
pub(super) fn page_name(stem: &str) -> String {
    let name = if stem.starts_with('_') {
        stem.to_owned()
    } else {
        stem.replace("___", "/")
    };
    match percent_decode_str(&name).decode_utf8() {
        Ok(decoded) if !decoded.contains(char::is_control) => decoded.into_owned(),
        _ => name,
    }
}

/// `Mar 15th, 2021` from `journals/2021_03_15.md`, which is how other pages link to that day.
pub(super) fn journal_title(relative: &str, stem: &str) -> Option<String> {
    relative.rsplit('/').nth(1).filter(|it| *it == "journals")?;
    let date = Date::strptime("%Y_%m_%d", stem).ok()?;
    let ending = match date.day() {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    Some(date.strftime(&format!("%b %-d{ending}, %Y")).to_string())
}

/// The names in a tag or an alias that is written as `[[one]] [[two]]`.
pub(super) fn unbracketed(item: String) -> Vec<String> {
    let names = markdown::wiki_links(&item).map(|(_, name)| name.to_owned());
    let names = Vec::from_iter(names);
    if names.is_empty() { vec![item] } else { names }
}
