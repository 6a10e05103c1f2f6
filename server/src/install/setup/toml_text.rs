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
    patch_table(document.as_table_mut(), before, after).map_err(|cause| cause.to_string())?;
    // toml_edit writes LF, whatever it read.
    let patched = document.to_string();
    Ok(if text.contains("\r\n") {
        patched.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        patched
    })
}

fn patch_table(
    table: &mut dyn TableLike,
    before: &Object,
    after: &Object,
) -> Result<(), toml_edit::ser::Error> {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        table.remove(key);
    }
    for (key, new) in after
        .iter()
        .filter(|(key, new)| before.get(*key) != Some(new))
    {
        let Value::Object(new) = new else {
            table.insert(key, Item::Value(new.serialize(ValueSerializer::new())?));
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
            )?;
        }
    }
    Ok(())
}
