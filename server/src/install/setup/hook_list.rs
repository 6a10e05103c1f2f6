//! Memória's hooks in a client's list of hooks.

use serde_json::{Value, json};

use super::command_line::{self, SUCCEED, arguments, options};
use super::shape::{Misshapen, array, items, object};
use crate::clients::dialect::HookEvent;
use crate::clients::files::{HookList, Line, Object};
use crate::hook::Options;

/// Adds a hook that runs `words` for each event. A hook that is there already keeps its place, its
/// matcher and its timeout.
pub fn add(
    settings: &mut Object,
    form: &HookList,
    events: &[HookEvent],
    words: &[String],
) -> Result<(), Misshapen> {
    let program = &words[0];
    if let Some(version) = form.version {
        settings.entry("version").or_insert(version.into());
    }
    let lists = object(settings, "hooks")?;
    for event in events {
        let list = array(lists, event.name)?;
        let mut is_there = false;
        for item in list.iter_mut() {
            let is_former = form.former_matchers.iter().any(|it| item["matcher"] == *it);
            let mut hooks = hooks_in(item, form);
            let all = hooks.len();
            hooks.retain(|hook| is_ours(hook, program));
            let (is_any_ours, is_all_ours) = (!hooks.is_empty(), hooks.len() == all);
            hooks
                .into_iter()
                .for_each(|hook| set_command(hook, form.line, words));
            is_there |= is_any_ours;
            if is_former
                && is_any_ours
                && is_all_ours
                && let Some(matcher) = event.matcher
            {
                item["matcher"] = matcher.into();
            }
        }
        if !is_there {
            list.push(new_item(form, event, words));
        }
    }
    Ok(())
}

pub fn remove(settings: &mut Object, program: &str) {
    let events = settings.get_mut("hooks").and_then(Value::as_object_mut);
    let lists = events.into_iter().flat_map(Object::values_mut);
    for list in lists.filter_map(Value::as_array_mut) {
        list.retain_mut(|item| {
            let Some(hooks) = item.get_mut("hooks").and_then(Value::as_array_mut) else {
                return !is_ours(item, program);
            };
            let removed = hooks.extract_if(.., |hook| is_ours(hook, program)).count();
            removed == 0 || !hooks.is_empty()
        });
    }
}

/// The command line of each of Memória's hooks for an event.
pub fn find(
    settings: &Object,
    form: &HookList,
    event: &HookEvent,
    program: &str,
) -> Vec<Vec<String>> {
    let list = settings
        .get("hooks")
        .map_or(&Value::Null, |all| &all[event.name]);
    let hooks: Vec<&Value> = if form.is_grouped {
        items(list)
            .flat_map(|group| items(&group["hooks"]))
            .collect()
    } else {
        items(list).collect()
    };
    let ours = hooks.into_iter().filter(|hook| is_ours(hook, program));
    ours.filter_map(command_line::words).collect()
}

fn hooks_in<'a>(item: &'a mut Value, form: &HookList) -> Vec<&'a mut Value> {
    if !form.is_grouped {
        return vec![item];
    }
    let hooks = item.get_mut("hooks").and_then(Value::as_array_mut);
    hooks.into_iter().flatten().collect()
}

fn new_item(form: &HookList, event: &HookEvent, words: &[String]) -> Value {
    let mut hook = json!({ "type": "command" });
    set_command(&mut hook, form.line, words);
    hook[form.timeout.0] = form.timeout.1.into();
    let mut item = if form.is_grouped {
        json!({})
    } else {
        hook.take()
    };
    if let Some(matcher) = event.matcher {
        item["matcher"] = matcher.into();
    }
    if form.is_grouped {
        item["hooks"] = json!([hook]);
    }
    item
}

fn set_command(hook: &mut Value, line: Line, words: &[String]) {
    if line == Line::WithArguments {
        (hook["command"], hook["args"]) = (words[0].as_str().into(), words[1..].into());
        return;
    }
    let end = if line == Line::ShellThatSucceeds {
        SUCCEED
    } else {
        ""
    };
    hook["command"] = (command_line::for_shell(words) + end).into();
    hook.as_object_mut()
        .and_then(|hook| hook.shift_remove("args"));
}

/// A shell line that goes on to do something else is the user's own.
fn is_ours(entry: &Value, program: &str) -> bool {
    options(entry, program, "hook")
        .is_some_and(|words| arguments(entry).is_some() || Options::parse(&words).is_some())
}
