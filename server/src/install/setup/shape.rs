//! Reaching into a client's settings, which may not have the shape that the client documents.

use serde_json::{Value, json};

use crate::clients::files::Object;

/// The key of a part of the settings that has another shape.
pub struct Misshapen(pub &'static str);

pub fn object<'a>(parent: &'a mut Object, key: &'static str) -> Result<&'a mut Object, Misshapen> {
    slot(parent, key, json!({}))
        .as_object_mut()
        .ok_or(Misshapen(key))
}

pub fn array<'a>(
    parent: &'a mut Object,
    key: &'static str,
) -> Result<&'a mut Vec<Value>, Misshapen> {
    slot(parent, key, json!([]))
        .as_array_mut()
        .ok_or(Misshapen(key))
}

fn slot<'a>(parent: &'a mut Object, key: &str, empty: Value) -> &'a mut Value {
    let value = parent.entry(key).or_insert(Value::Null);
    if value.is_null() {
        *value = empty;
    }
    value
}

/// The items of what should be a list.
pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
