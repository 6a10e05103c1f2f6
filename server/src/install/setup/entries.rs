//! What Memória's entries in a client's settings look like, and how they are put in and taken out.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::clients::Client;
use crate::mcp;

type Object = Map<String, Value>;

/// The key of a part of the settings that does not have the shape that its client documents.
pub struct Misshapen(pub &'static str);

const SERVER: &str = "memoria";
const TOOLS_THAT_ACT: &str = "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit";
const HOOK_EVENTS: [(&str, Option<&str>); 5] = [
    ("SessionStart", None),
    ("UserPromptSubmit", None),
    ("PreToolUse", Some(TOOLS_THAT_ACT)),
    ("PostToolUse", Some(TOOLS_THAT_ACT)),
    ("PostToolUseFailure", Some(TOOLS_THAT_ACT)),
];
const HOOK_TIMEOUT_SECONDS: u32 = 5;

/// The tools that write and are allowed all the same. Each keeps what it replaces.
const SAVING_TOOLS: [&str; 3] = ["memoria_adicionar", "memoria_atualizar", "log_session_summary"];

pub fn server(settings: &Object, client: Client) -> Option<&Value> {
    settings.get(client.servers_key())?.get(SERVER)
}

/// An entry that already runs Memória keeps its options. One for another program keeps only its `env`.
pub fn add_server(settings: &mut Object, client: Client, program: &str, home: Option<&str>) -> Result<(), Misshapen> {
    let entry = object(object(settings, client.servers_key())?, SERVER)?;
    if !runs(&Value::Object(entry.clone()), program, "mcp") || !entry.contains_key("args") {
        entry.retain(|key, _| key == "env");
    }
    if client.wants_transport_named() {
        entry.insert("type".into(), "stdio".into());
    }
    entry.insert("command".into(), program.into());
    entry.entry("args").or_insert(json!(["mcp"]));
    if let Some(home) = home {
        object(entry, "env")?.entry("MEMORIA_HOME").or_insert(home.into());
    }
    Ok(())
}

/// Leaves alone another program that goes by the same name.
pub fn remove_server(settings: &mut Object, client: Client, program: &str) {
    prune(settings, client.servers_key(), |servers| {
        if let Some(servers) = servers.as_object_mut() {
            servers.retain(|name, entry| name != SERVER || !runs(entry, program, "mcp"));
        }
    });
}

/// `home` is passed on as an argument, because a hook does not get the server's `env`.
pub fn add_hooks(settings: &mut Object, program: &str, home: Option<&str>) -> Result<(), Misshapen> {
    let arguments: Vec<&str> = ["hook"].into_iter().chain(home.into_iter().flat_map(|home| ["--home", home])).collect();
    let hook = json!({ "type": "command", "command": program, "args": arguments, "timeout": HOOK_TIMEOUT_SECONDS });
    let events = object(settings, "hooks")?;
    for (event, matcher) in HOOK_EVENTS {
        let group = match matcher {
            Some(matcher) => json!({ "matcher": matcher, "hooks": [hook] }),
            None => json!({ "hooks": [hook] }),
        };
        let groups = array(events, event)?;
        let place = groups.iter().position(|present| *present == group);
        remove_from_groups(groups, program);
        groups.insert(place.unwrap_or(usize::MAX).min(groups.len()), group);
    }
    Ok(())
}

pub fn remove_hooks(settings: &mut Object, program: &str) {
    prune(settings, "hooks", |events| {
        for (event, _) in HOOK_EVENTS {
            prune_list(events, event, |groups| remove_from_groups(groups, program));
        }
    });
}

/// The programs that Memória's hooks run, one for each hook.
pub fn hook_programs<'a>(settings: &'a Object, program: &str) -> Vec<&'a str> {
    let list = |list: Option<&'a Value>| list.and_then(Value::as_array).into_iter().flatten();
    let groups = HOOK_EVENTS.iter().flat_map(|(event, _)| list(settings.get("hooks").and_then(|all| all.get(event))));
    let hooks = groups.flat_map(|group| list(group.get("hooks")));
    hooks.filter(|hook| runs(hook, program, "hook")).filter_map(|hook| hook["command"].as_str()).collect()
}

pub fn add_permissions(settings: &mut Object) -> Result<(), Misshapen> {
    let allowed = array(object(settings, "permissions")?, "allow")?;
    for permission in permissions() {
        if !allowed.contains(&permission) {
            allowed.push(permission);
        }
    }
    Ok(())
}

pub fn remove_permissions(settings: &mut Object) {
    let ours = permissions();
    prune(settings, "permissions", |all| prune_list(all, "allow", |allowed| allowed.retain(|it| !ours.contains(it))));
}

fn permissions() -> Vec<Value> {
    let tools = mcp::reading_tools().into_iter().chain(SAVING_TOOLS.map(str::to_owned));
    tools.map(|tool| format!("mcp__{SERVER}__{tool}").into()).collect()
}

fn remove_from_groups(groups: &mut Vec<Value>, program: &str) {
    groups.retain_mut(|group| {
        let Some(hooks) = group.get_mut("hooks").and_then(Value::as_array_mut) else { return true };
        let removed = hooks.extract_if(.., |hook| runs(hook, program, "hook")).count();
        removed == 0 || !hooks.is_empty()
    });
}

/// Whether an entry runs Memória's `subcommand`, from this path or any other, with `args` or as a shell line.
fn runs(entry: &Value, program: &str, subcommand: &str) -> bool {
    let command = entry["command"].as_str().unwrap_or_default();
    let is_memoria = |path: &str| path == program || Path::new(path).file_stem().is_some_and(|name| name == SERVER);
    match (entry["args"][0].as_str(), shlex::split(command).as_deref()) {
        (Some(first), _) => first == subcommand && is_memoria(command),
        (None, Some([path, first])) => first == subcommand && is_memoria(path),
        _ => false,
    }
}

fn object<'a>(parent: &'a mut Object, key: &'static str) -> Result<&'a mut Object, Misshapen> {
    slot(parent, key, json!({})).as_object_mut().ok_or(Misshapen(key))
}

fn array<'a>(parent: &'a mut Object, key: &'static str) -> Result<&'a mut Vec<Value>, Misshapen> {
    slot(parent, key, json!([])).as_array_mut().ok_or(Misshapen(key))
}

fn slot<'a>(parent: &'a mut Object, key: &str, empty: Value) -> &'a mut Value {
    let value = parent.entry(key).or_insert(Value::Null);
    if value.is_null() {
        *value = empty;
    }
    value
}

/// Takes things out of the list or object at `key`, and drops it if that emptied it.
fn prune(parent: &mut Object, key: &str, take_out: impl FnOnce(&mut Value)) {
    let is_empty = |value: &Value| *value == json!({}) || *value == json!([]);
    if let Some(value) = parent.get_mut(key).filter(|value| !is_empty(value)) {
        take_out(value);
        if is_empty(value) {
            parent.shift_remove(key);
        }
    }
}

fn prune_list(parent: &mut Value, key: &str, take_out: impl FnOnce(&mut Vec<Value>)) {
    if let Some(parent) = parent.as_object_mut() {
        prune(parent, key, |list| list.as_array_mut().map_or((), take_out));
    }
}
