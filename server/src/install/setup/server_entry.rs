//! The entry that starts Memória's server, and the permissions for its tools.

use serde_json::{Value, json};

use super::command_line::{arguments, options};
use super::shape::{Misshapen, array, items, object};
use crate::clients::files::{Files, Object, Permissions, SERVER};
use crate::mcp;

/// The tools that write and are allowed all the same. Each keeps what it replaces.
const SAVING_TOOLS: [&str; 3] = [
    "memoria_adicionar",
    "memoria_atualizar",
    "log_session_summary",
];

/// The entry under Memória's name as `command`, `args` and `env`, whatever the client's form.
pub fn find(settings: &Object, files: &Files) -> Option<Value> {
    let entry = settings.get(files.servers_key)?.get(SERVER)?;
    let (command, arguments) = if files.is_command_a_list {
        (
            &entry["command"][0],
            items(&entry["command"]).skip(1).cloned().collect(),
        )
    } else {
        (&entry["command"], entry["args"].clone())
    };
    Some(json!({ "command": command, "args": arguments, "env": entry[files.environment_key] }))
}

/// Adds Memória's server entry. An existing entry that runs Memória keeps its options; an entry for
/// another program keeps only its environment. One that reaches `memoria serve` stays as it is.
pub fn add(
    settings: &mut Object,
    files: &Files,
    program: &str,
    home: Option<&str>,
) -> Result<(), Misshapen> {
    let present = find(settings, files).unwrap_or_default();
    let entry = object(object(settings, files.servers_key)?, SERVER)?;
    let is_served_here = |address: &str| {
        ["http://127.0.0.1:", "http://localhost:"]
            .iter()
            .any(|start| address.starts_with(start))
    };
    if ["url", "httpUrl"]
        .iter()
        .filter_map(|key| entry.get(*key)?.as_str())
        .any(is_served_here)
    {
        return Ok(());
    }
    if !is_ours(&present, program) {
        entry.retain(|key, _| key == files.environment_key);
    }
    if let Some(transport) = files.transport {
        entry.insert("type".into(), transport.into());
    }
    let kept =
        arguments(&present).filter(|_| is_ours(&present, program) && has_sound_arguments(&present));
    let arguments = kept.unwrap_or_else(|| vec!["mcp".to_owned()]);
    if files.is_command_a_list {
        entry.insert(
            "command".into(),
            [vec![program.to_owned()], arguments].concat().into(),
        );
    } else {
        entry.insert("command".into(), program.into());
        entry.insert("args".into(), arguments.into());
    }
    if let Some(home) = home {
        object(entry, files.environment_key)?.insert("MEMORIA_HOME".into(), home.into());
    }
    fill_in(entry, &(files.entry_defaults)(&SAVING_TOOLS));
    Ok(())
}

/// Adds the keys that are missing, at any depth. What the user has chosen stays.
fn fill_in(entry: &mut Object, defaults: &Value) {
    for (key, default) in defaults.as_object().into_iter().flatten() {
        if let Value::Object(inner) = entry.entry(key).or_insert_with(|| default.clone()) {
            fill_in(inner, default);
        }
    }
}

pub fn remove(settings: &mut Object, files: &Files) {
    if let Some(servers) = settings
        .get_mut(files.servers_key)
        .and_then(Value::as_object_mut)
    {
        servers.shift_remove(SERVER);
    }
}

/// Whether an entry runs Memória's server, and not another program that goes by the same name.
pub fn is_ours(entry: &Value, program: &str) -> bool {
    entry["command"] == program || options(entry, program, "mcp").is_some()
}

pub fn has_sound_arguments(entry: &Value) -> bool {
    arguments(entry).is_some_and(|arguments| mcp::is_started_by(&arguments))
}

pub fn add_permissions(settings: &mut Object, form: &Permissions) -> Result<(), Misshapen> {
    let parent = form
        .parents
        .iter()
        .try_fold(settings, |parent, key| object(parent, key))?;
    let allowed = array(parent, form.key)?;
    for permission in permissions(form) {
        if !allowed.contains(&permission) {
            allowed.push(permission);
        }
    }
    Ok(())
}

pub fn remove_permissions(settings: &mut Object, form: &Permissions) {
    let parent = form.parents.iter().try_fold(settings, |parent, key| {
        parent.get_mut(*key)?.as_object_mut()
    });
    if let Some(allowed) = parent.and_then(|parent| parent.get_mut(form.key)?.as_array_mut()) {
        let ours = permissions(form);
        allowed.retain(|permission| !ours.contains(permission));
    }
}

fn permissions(form: &Permissions) -> Vec<Value> {
    let reading = mcp::reading_tools();
    let tools = reading.iter().map(String::as_str).chain(SAVING_TOOLS);
    tools.map(form.item).collect()
}
