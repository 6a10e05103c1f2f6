//! Edits JSON, keeping its comments, order and layout.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Map, Value};

type Object = Map<String, Value>;

pub fn parse(text: &str) -> Result<Object, String> {
    let Some(top) = tree(text)?.value() else {
        return Ok(Object::new());
    };
    match top.to_serde_value() {
        Some(Value::Object(settings)) => Ok(settings),
        _ => Err("expected an object".to_owned()),
    }
}

/// Changes `text`, which parses to `before`, as little as it takes to parse to `after`. A list or
/// an object that this empties goes too, unless it holds a comment.
pub fn patch(text: &str, before: &Object, after: &Object) -> Result<String, String> {
    let tree = tree(text)?;
    patch_object(&tree.object_value_or_set(), before, after);
    Ok(tree.to_string())
}

/// Comments and trailing commas are accepted, as some clients do. Anything looser is a typing
/// mistake.
pub(crate) fn options() -> ParseOptions {
    ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    }
}

fn tree(text: &str) -> Result<CstRootNode, String> {
    CstRootNode::parse(text, &options()).map_err(|cause| cause.to_string())
}

fn patch_object(object: &CstObject, before: &Object, after: &Object) {
    let named = |key: &str| {
        let key = Some(key.to_owned());
        object
            .properties()
            .into_iter()
            .filter(move |property| property.decoded_name() == key)
    };
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        named(key).for_each(|property| property.remove());
    }
    for (key, new) in after
        .iter()
        .filter(|(key, new)| before.get(*key) != Some(new))
    {
        // If a key is written twice, clients read the last.
        let Some(property) = named(key).next_back() else {
            object.append(key, input(new));
            continue;
        };
        match (property.value(), before.get(key)) {
            (Some(node), Some(old)) if patch_inside(&node, old, new) => {
                if node
                    .children()
                    .iter()
                    .all(|it| it.is_token() || (it.is_trivia() && !it.is_comment()))
                {
                    named(key).for_each(|property| property.remove());
                }
            }
            _ => property.set_value(input(new)),
        }
    }
}

/// Patches a node in place. Does nothing and returns false unless `before` and `after` are both
/// objects or both lists.
fn patch_inside(node: &CstNode, before: &Value, after: &Value) -> bool {
    match (before, after, node.as_object(), node.as_array()) {
        (Value::Object(before), Value::Object(after), Some(object), _) => {
            patch_object(&object, before, after)
        }
        (Value::Array(before), Value::Array(after), _, Some(array)) => {
            patch_array(&array, before, after)
        }
        _ => return false,
    }
    true
}

fn patch_array(array: &CstArray, before: &[Value], after: &[Value]) {
    let mut wanted = after.iter().peekable();
    for (element, old) in array.elements().into_iter().zip(before) {
        let is_edited =
            |new: &&Value| before.len() == after.len() && patch_inside(&element, old, new);
        if wanted
            .next_if(|new| *new == old || is_edited(new))
            .is_none()
        {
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
        Value::Object(all) => CstInputValue::Object(
            all.iter()
                .map(|(key, it)| (key.clone(), input(it)))
                .collect(),
        ),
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
            3 => (0..random.u8(..4))
                .map(|_| random_value(random, depth - 1))
                .collect(),
            _ => random_object(random, depth - 1).into(),
        }
    }

    fn random_object(random: &mut fastrand::Rng, depth: u32) -> Object {
        (0..random.u8(..5))
            .map(|_| {
                (
                    random.char('a'..='d').to_string(),
                    random_value(random, depth),
                )
            })
            .collect()
    }

    fn without_empty_parts(value: Value) -> Value {
        match value {
            Value::Array(items) => items.into_iter().map(without_empty_parts).collect(),
            Value::Object(all) => {
                let all = all
                    .into_iter()
                    .map(|(key, it)| (key, without_empty_parts(it)));
                all.filter(|(_, it)| *it != json!({}) && *it != json!([]))
                    .collect()
            }
            single => single,
        }
    }

    #[test]
    fn a_patched_text_is_strict_json_that_means_what_was_asked() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (before, after) = (random_object(&mut random, 3), random_object(&mut random, 3));
            for text in [json!(before).to_string(), format!("{:#}", json!(before))] {
                let patched = patch(&text, &before, &after).unwrap();
                let meant = serde_json::from_str(&patched).ok().map(without_empty_parts);
                assert_eq!(
                    meant,
                    Some(without_empty_parts(json!(after))),
                    "{text}\n{patched}"
                );
            }
        }
    }
}
