//! Edits JSON, keeping its comments, order and layout.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstObject, CstRootNode};
use serde_json::{Map, Value};

type Object = Map<String, Value>;

pub fn parse(text: &str) -> Result<Object, String> {
    let Some(top) = tree(text)?.value() else { return Ok(Object::new()) };
    match top.to_serde_value() {
        Some(Value::Object(settings)) => Ok(settings),
        _ => Err("expected an object".to_owned()),
    }
}

/// `text`, which means `before`, changed as little as it takes to mean `after`.
pub fn patch(text: &str, before: &Object, after: &Object) -> Result<String, String> {
    let tree = tree(text)?;
    patch_object(&tree.object_value_or_set(), before, after);
    Ok(tree.to_string())
}

fn tree(text: &str) -> Result<CstRootNode, String> {
    // Comments and trailing commas are what some of the clients accept; anything looser is a typing mistake.
    let options = ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    CstRootNode::parse(text, &options).map_err(|cause| cause.to_string())
}

fn patch_object(object: &CstObject, before: &Object, after: &Object) {
    let named = |key: &str| {
        let key = Some(key.to_owned());
        object.properties().into_iter().filter(move |property| property.decoded_name() == key)
    };
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        named(key).for_each(|property| property.remove());
    }
    for (key, new) in after.iter().filter(|(key, new)| before.get(*key) != Some(new)) {
        // Of a key written twice, clients read the last.
        let Some(property) = named(key).next_back() else {
            object.append(key, input(new));
            continue;
        };
        match (before.get(key), new, property.object_value(), property.array_value()) {
            (Some(Value::Object(old)), Value::Object(new), Some(inner), _) => patch_object(&inner, old, new),
            (_, Value::Array(new), _, Some(inner)) => patch_array(&inner, new),
            _ => property.set_value(input(new)),
        }
    }
}

fn patch_array(array: &CstArray, after: &[Value]) {
    let mut wanted = after.iter().peekable();
    for element in array.elements() {
        if wanted.next_if(|next| element.to_serde_value().as_ref() == Some(next)).is_none() {
            element.remove();
        }
    }
    for item in wanted {
        array.append(input(item));
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(switch) => CstInputValue::Bool(*switch),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(all) => CstInputValue::Object(all.iter().map(|(key, it)| (key.clone(), input(it))).collect()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn random_value(random: &mut fastrand::Rng, depth: u32) -> Value {
        match random.u8(..if depth == 0 { 3 } else { 6 }) {
            0 => json!(random.u8(..3)),
            1 => json!(random.choice(["", "é\n", "C:\\a \"b\"", "// c", "\u{1}"])),
            2 => Value::Null,
            3 => (0..random.u8(..4)).map(|_| random_value(random, depth - 1)).collect(),
            _ => random_object(random, depth - 1).into(),
        }
    }

    fn random_object(random: &mut fastrand::Rng, depth: u32) -> Object {
        (0..random.u8(..5)).map(|_| (random.char('a'..='d').to_string(), random_value(random, depth))).collect()
    }

    #[test]
    fn a_patched_text_is_strict_json_that_means_what_was_asked() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (before, after) = (random_object(&mut random, 3), random_object(&mut random, 3));
            for text in [json!(before).to_string(), format!("{:#}", json!(before))] {
                let patched = patch(&text, &before, &after).unwrap();
                assert_eq!(serde_json::from_str::<Object>(&patched).ok().as_ref(), Some(&after), "{text}\n{patched}");
            }
        }
    }
}
