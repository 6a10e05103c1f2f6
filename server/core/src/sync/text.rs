//! Merging two edits of one file. `None` means that they clash.

use memoria_format::document::header::Header;
use memoria_format::merge::{merge, merge_items};
use serde_json::Value;

/// Merges the header field by field, and the body line by line.
pub(crate) fn merge_markdown(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let uses_crlf = theirs.contains("\r\n");
    let texts = with_one_update_day([base, ours, theirs].map(|text| text.replace("\r\n", "\n")));
    let merged = match texts.each_ref().map(|text| pieces(text)) {
        [Some(base), Some(ours), Some(theirs)] => merge_pieces(&base, &ours, &theirs)?,
        _ => merge(&texts[0], &texts[1], &texts[2])?,
    };
    Some(if uses_crlf {
        merged.replace('\n', "\r\n")
    } else {
        merged
    })
}

/// Every update of a status file sets its `updated:` line, which is no reason for a clash.
fn with_one_update_day(texts: [String; 3]) -> [String; 3] {
    let line = |text: &String| {
        let mut top = text.lines().take_while(|line| !line.starts_with("## "));
        let is_day = |day: &str| day.trim().parse::<jiff::civil::Date>().is_ok();
        top.find(|line| line.strip_prefix("updated:").is_some_and(is_day))
            .map(str::to_owned)
    };
    let latest = texts.iter().filter_map(line).max().unwrap_or_default();
    texts.map(|text| match line(&text) {
        Some(own) => text.replacen(&own, &latest, 1),
        None => text,
    })
}

struct Pieces<'a> {
    /// Each field's key, and its lines with any comment above them.
    fields: Vec<(String, &'a str)>,
    /// All that follows the last field.
    rest: &'a str,
}

/// A text with a header, cut into fields. `None` if it has no header, or has a key twice.
fn pieces(text: &str) -> Option<Pieces<'_>> {
    let header = Header::of(text)
        .ok()
        .filter(|_| text.starts_with("---\n"))?;
    let (mut fields, mut start) = (Vec::<(String, &str)>::new(), "---\n".len());
    for entry in header.entries {
        if fields.iter().any(|(key, _)| *key == entry.key) {
            return None;
        }
        fields.push((entry.key, &text[start..entry.lines.end]));
        start = entry.lines.end;
    }
    Some(Pieces {
        fields,
        rest: &text[start..],
    })
}

fn merge_pieces(base: &Pieces, ours: &Pieces, theirs: &Pieces) -> Option<String> {
    let field = |side: &Pieces, key: &str| {
        let found = side.fields.iter().find(|(own, _)| own == key);
        found.map(|(_, lines)| (*lines).to_owned())
    };
    let only_ours = ours
        .fields
        .iter()
        .filter(|(key, _)| field(theirs, key).is_none());
    let mut merged = "---\n".to_owned();
    for (key, _) in theirs.fields.iter().chain(only_ours) {
        let lines = match [base, ours, theirs].map(|side| field(side, key)) {
            [base, ours, theirs] if ours == base || ours == theirs => theirs,
            [base, ours, theirs] if theirs == base => ours,
            [Some(base), Some(ours), Some(theirs)] if key_line(&ours) == key_line(&theirs) => {
                Some(merge(&base, &ours, &theirs)?)
            }
            _ => return None,
        };
        merged.extend(lines);
    }
    Some(merged + &merge(base.rest, ours.rest, theirs.rest)?)
}

/// The line of a field that has its key. Lines below it mean something else once it changes.
fn key_line(field: &str) -> Option<&str> {
    field
        .lines()
        .find(|line| !line.trim().is_empty() && !line.starts_with('#'))
}

/// Unites the lists of the journal's tracker, without the rows that one side erased.
pub(crate) fn merge_json(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let [base, ours, theirs] =
        [base, ours, theirs].map(|text| serde_json::from_str::<Value>(text).ok());
    let (base, ours, mut merged) = (base.unwrap_or_default(), ours?, theirs?);
    let fields = merged.as_object_mut()?;
    for (key, own) in ours.as_object()? {
        let (old, other) = (&base[key], fields.entry(key).or_insert(Value::Null));
        if own.is_array() && (other.is_array() || other.is_null()) {
            *other = united([old, own, other]);
        } else if other == old || key == "last_updated" && own.as_str() > other.as_str() {
            other.clone_from(own);
        } else if own != old && own != other && key != "last_updated" {
            return None;
        }
    }
    Some(format!("{merged:#}\n"))
}

fn united(lists: [&Value; 3]) -> Value {
    let [base, ours, theirs] = lists.map(|list| list.as_array().map_or(&[][..], Vec::as_slice));
    merge_items(base, ours, theirs).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_fields_merge_and_one_field_set_twice_clashes() {
        let note = |fields: &str| format!("---\n{fields}---\n\nText\n");
        let merged = |[base, ours, theirs]: [&str; 3]| {
            merge_markdown(&note(base), &note(ours), &note(theirs))
        };
        assert_eq!(
            merged(["a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\nb: 2\n"]),
            Some(note("a: 2\nb: 2\n"))
        );
        assert_eq!(
            merged(["a: 1\nb: 1\n", "a: 1\n", "a: 2\nb: 1\n"]),
            Some(note("a: 2\n"))
        );
        assert_eq!(merged(["a: 1\n", "a: 1\nb: 1\n", "a: 1\nb: 2\n"]), None);
        assert_eq!(merged(["a:\n", "a: [1]\n", "a:\n  - 2\n"]), None);
        let days = [
            "updated: 2026-01-01\n",
            "updated: 2026-01-03\n",
            "updated: 2026-01-02\n",
        ];
        assert_eq!(merged(days), Some(note(days[1])));
    }

    #[test]
    fn rows_are_united_and_an_erased_one_stays_erased() {
        let merged = merge_json(
            r#"{"a":[1,2]}"#,
            r#"{"a":[2,3],"b":[5]}"#,
            r#"{"a":[1,2,4]}"#,
        );
        let merged: Value = serde_json::from_str(&merged.unwrap()).unwrap();
        assert_eq!(merged, serde_json::json!({ "a": [2, 4, 3], "b": [5] }));
    }
}
