//! The account that `setup` gives of its changes. Settings hold secrets, so it shows only values
//! that are known not to be secret.

use memoria_format::redact::redact;
use serde_json::Value;

/// What was removed (`-`) and added (`+`), a line each.
pub fn between(before: &Value, after: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    compare(&[], before, after, &mut lines);
    lines.dedup();
    lines
}

fn compare(place: &[&str], before: &Value, after: &Value, lines: &mut Vec<String>) {
    if before == after {
        return;
    }
    if [before, after]
        .iter()
        .all(|side| side.is_object() || side.is_null())
    {
        for key in keys(before).chain(keys(after).filter(|key| before.get(key).is_none())) {
            compare(&[place, &[key]].concat(), &before[key], &after[key], lines);
        }
        return;
    }
    for (sign, these, others) in [
        ('-', items(before), items(after)),
        ('+', items(after), items(before)),
    ] {
        for item in these.iter().filter(|item| !others.contains(item)) {
            let shown = if sign == '+' || is_harmless(place, item, before) {
                item.to_string()
            } else {
                "…".to_owned()
            };
            lines.push(format!("{sign} {}: {}", place.join("."), redact(&shown)));
        }
    }
}

fn keys(side: &Value) -> impl Iterator<Item = &str> {
    side.as_object()
        .into_iter()
        .flatten()
        .map(|(key, _)| key.as_str())
}

/// The items to compare on one side of a change. A group of hooks counts as its hooks, so that
/// other programs' hooks, which never change, are left out.
fn items(side: &Value) -> Vec<Value> {
    match (side, side.get("hooks")) {
        (Value::Null, _) => Vec::new(),
        (Value::Array(all), _) => all.iter().flat_map(items).collect(),
        (group, Some(hooks)) => {
            let mut hooks = items(hooks);
            for hook in hooks.iter_mut().filter_map(Value::as_object_mut) {
                hook.extend(
                    group
                        .get("matcher")
                        .map(|matcher| ("matcher".to_owned(), matcher.clone())),
                );
            }
            hooks
        }
        (single, None) => vec![single.clone()],
    }
}

fn is_harmless(place: &[&str], removed: &Value, whole: &Value) -> bool {
    match place {
        // Only Memória's own entries are ever removed from these keys.
        ["hooks" | "permissions" | "rule" | "version", ..] | [.., "type" | "approval_mode"] => true,
        [.., "env" | "environment", name] => name.starts_with("MEMORIA_"),
        [.., "args"] => removed == "mcp",
        [.., "tools"] => removed == "*",
        [.., "command"] if whole.is_array() => removed == "mcp",
        // Some clients take a whole command line here.
        [.., "command"] => removed
            .as_str()
            .is_some_and(|command| !command.contains(char::is_whitespace)),
        _ => false,
    }
}
