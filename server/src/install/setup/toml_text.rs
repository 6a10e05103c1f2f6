//! Edits TOML, keeping its comments, order and layout.

use serde::Serialize;
use serde_json::{Map, Value};
use toml_edit::ser::ValueSerializer;
use toml_edit::{DocumentMut, Item, Table, TableLike};

type Object = Map<String, Value>;

pub fn parse(text: &str) -> Result<Object, String> {
    // The error's own wording quotes the line, which may hold a secret.
    toml_edit::de::from_str(text).map_err(|cause| {
        let line = text
            .bytes()
            .take(cause.span().unwrap_or_default().start)
            .filter(|byte| *byte == b'\n')
            .count()
            + 1;
        format!("{} on line {line}", cause.message())
    })
}

/// Changes `text`, which parses to `before`, as little as it takes to parse to `after`.
pub fn patch(text: &str, before: &Object, after: &Object) -> Result<String, String> {
    let mut document = text
        .parse::<DocumentMut>()
        .map_err(|cause| cause.to_string())?;
    let mut orphans = String::new();
    patch_table(document.as_table_mut(), before, after, &mut orphans)
        .map_err(|cause| cause.to_string())?;
    document.set_trailing([document.trailing().as_str().unwrap_or_default(), &orphans].concat());
    // toml_edit writes LF, whatever it read.
    let patched = document.to_string();
    Ok(if text.contains("\r\n") {
        patched.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        patched
    })
}

/// The comments above a removed table may be about something else, so they go to `orphans`.
fn patch_table(
    table: &mut dyn TableLike,
    before: &Object,
    after: &Object,
    orphans: &mut String,
) -> Result<(), toml_edit::ser::Error> {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        if let Some(Item::Table(removed)) = table.remove(key) {
            orphans.push_str(comments_above(&removed));
        }
    }
    for (key, new) in after
        .iter()
        .filter(|(key, new)| before.get(*key) != Some(new))
    {
        let Value::Object(new) = new else {
            patch_value(table, key, (before.get(key), new), orphans)?;
            continue;
        };
        if !table.get(key).is_some_and(Item::is_table_like) {
            let mut inner = Table::new();
            inner.set_implicit(true);
            table.insert(key, Item::Table(inner));
        }
        if let Some(inner) = table.get_mut(key).and_then(Item::as_table_like_mut) {
            patch_table(
                inner,
                before
                    .get(key)
                    .and_then(Value::as_object)
                    .unwrap_or(&Object::new()),
                new,
                orphans,
            )?;
        }
    }
    Ok(())
}

fn patch_value(
    table: &mut dyn TableLike,
    key: &str,
    (old, new): (Option<&Value>, &Value),
    orphans: &mut String,
) -> Result<(), toml_edit::ser::Error> {
    let mut value = new.serialize(ValueSerializer::new())?;
    match (table.get_mut(key), old, new) {
        (Some(Item::ArrayOfTables(tables)), Some(Value::Array(old)), Value::Array(new))
            if new.iter().all(Value::is_object) =>
        {
            let mut are_kept = old.iter().map(|item| new.contains(item));
            tables.retain(|table| {
                let is_kept = are_kept.next().unwrap_or(true);
                orphans.push_str(if is_kept { "" } else { comments_above(table) });
                is_kept
            });
            for item in new.iter().filter(|item| !old.contains(item)) {
                tables.extend(Item::Value(item.serialize(ValueSerializer::new())?).into_table());
            }
        }
        (Some(Item::Value(present)), ..) => {
            *value.decor_mut() = present.decor().clone();
            *present = value;
        }
        _ => drop(table.insert(key, Item::Value(value))),
    }
    Ok(())
}

fn comments_above(table: &Table) -> &str {
    let prefix = table.decor().prefix().and_then(|prefix| prefix.as_str());
    prefix
        .filter(|prefix| prefix.contains('#'))
        .unwrap_or_default()
}

#[test]
fn comments_outlive_the_entries_beside_them() {
    let text = "# parked\n\n[ours]\na = 1\n\n[kept]\nb = 1 # pinned\n\n# mine\n[[rule]]\nc = 1\n";
    let after = parse("kept = { b = 2 }\nrule = [{ c = 1 }, { c = 2 }]").unwrap();
    let patched = patch(text, &parse(text).unwrap(), &after).unwrap();
    assert_eq!(parse(&patched).unwrap(), after);
    for comment in ["# parked", "b = 2 # pinned", "# mine\n[[rule]]"] {
        assert!(patched.contains(comment), "{patched}");
    }
}
