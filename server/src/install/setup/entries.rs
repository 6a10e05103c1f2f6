//! What Memória's entries in a client's settings look like, and how they are put in and taken out.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::clients::Client;
use crate::clients::claude_code::{HOOK_EVENTS, TOOLS_THAT_ACT};
use crate::{hook, mcp};

type Object = Map<String, Value>;

/// The key of a part of the settings that does not have the shape that its client documents.
pub struct Misshapen(pub &'static str);

const SERVER: &str = "memoria";
const HOOK_TIMEOUT_SECONDS: u32 = 5;

/// The tools that write and are allowed all the same. Each keeps what it replaces.
const SAVING_TOOLS: [&str; 3] = [
    "memoria_adicionar",
    "memoria_atualizar",
    "log_session_summary",
];

pub fn server(settings: &Object, client: Client) -> Option<&Value> {
    settings.get(client.servers_key())?.get(SERVER)
}

/// The projects for which Claude Code has another program under Memória's name. In those projects,
/// that program wins over the user's entry.
pub fn overriding_projects<'a>(settings: &'a Object, program: &str) -> Vec<&'a String> {
    let projects = settings
        .get("projects")
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    let overrides = |project: &Value| {
        project["mcpServers"]
            .get(SERVER)
            .is_some_and(|entry| !is_server(entry, program))
    };
    projects
        .filter(|(_, project)| overrides(project))
        .map(|(path, _)| path)
        .collect()
}

/// Adds Memória's server entry. An existing entry that runs Memória keeps its options; an entry for
/// another program keeps only its `env`.
pub fn add_server(
    settings: &mut Object,
    client: Client,
    program: &str,
    home: Option<&str>,
) -> Result<(), Misshapen> {
    let present = server(settings, client).cloned().unwrap_or_default();
    let entry = object(object(settings, client.servers_key())?, SERVER)?;
    if !is_server(&present, program) {
        entry.retain(|key, _| key == "env");
    }
    if client.wants_transport_named() {
        entry.insert("type".into(), "stdio".into());
    }
    entry.insert("command".into(), program.into());
    if !entry.contains_key("args") || !has_sound_arguments(&present) {
        entry.insert("args".into(), json!(["mcp"]));
    }
    if let Some(home) = home {
        object(entry, "env")?.insert("MEMORIA_HOME".into(), home.into());
    }
    Ok(())
}

pub fn remove_server(settings: &mut Object, client: Client) {
    if let Some(servers) = settings
        .get_mut(client.servers_key())
        .and_then(Value::as_object_mut)
    {
        servers.shift_remove(SERVER);
    }
}

/// Whether an entry runs Memória's server, and not another program that goes by the same name.
pub fn is_server(entry: &Value, program: &str) -> bool {
    entry["command"] == program || options(entry, program, "mcp").is_some()
}

pub fn has_sound_arguments(entry: &Value) -> bool {
    arguments(entry).is_some_and(|arguments| mcp::is_started_by(&arguments))
}

/// Adds Memória's hooks. `home` is passed on as an argument, because a hook does not get the
/// server's `env`. A hook that is there already keeps its place, its matcher and its timeout.
pub fn add_hooks(
    settings: &mut Object,
    program: &str,
    home: Option<&str>,
) -> Result<(), Misshapen> {
    let arguments: Vec<&str> = ["hook"]
        .into_iter()
        .chain(home.into_iter().flat_map(|home| ["--home", home]))
        .collect();
    let hook = json!({ "type": "command", "command": program, "args": arguments, "timeout": HOOK_TIMEOUT_SECONDS });
    let events = object(settings, "hooks")?;
    for (event, matcher) in HOOK_EVENTS {
        let groups = array(events, event)?;
        // A matcher that an earlier setup wrote gains the tools that have been added since.
        for group in groups
            .iter_mut()
            .filter(|group| group["matcher"] == TOOLS_THAT_ACT)
        {
            let is_ours = group["hooks"].as_array().is_some_and(|hooks| {
                !hooks.is_empty() && hooks.iter().all(|hook| is_hook(hook, program))
            });
            if is_ours && let Some(matcher) = matcher {
                group["matcher"] = matcher.into();
            }
        }
        let hooks = groups
            .iter_mut()
            .filter_map(|group| group.get_mut("hooks")?.as_array_mut())
            .flatten();
        let ours: Vec<_> = hooks.filter(|present| is_hook(present, program)).collect();
        if ours.is_empty() {
            groups.push(match matcher {
                Some(matcher) => json!({ "matcher": matcher, "hooks": [hook] }),
                None => json!({ "hooks": [hook] }),
            });
            continue;
        }
        for present in ours {
            (present["command"], present["args"]) = (program.into(), json!(arguments));
        }
    }
    Ok(())
}

pub fn remove_hooks(settings: &mut Object, program: &str) {
    let events = settings
        .get_mut("hooks")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flat_map(Object::values_mut);
    for groups in events.filter_map(Value::as_array_mut) {
        groups.retain_mut(|group| {
            let Some(hooks) = group.get_mut("hooks").and_then(Value::as_array_mut) else {
                return true;
            };
            let removed = hooks.extract_if(.., |hook| is_hook(hook, program)).count();
            removed == 0 || !hooks.is_empty()
        });
    }
}

/// Each event that Memória answers, with the command line of each of its hooks there.
pub fn hooks<'a>(settings: &'a Object, program: &str) -> Vec<(&'static str, Vec<Vec<String>>)> {
    let list = |list: Option<&'a Value>| list.and_then(Value::as_array).into_iter().flatten();
    let ours = |event| {
        let groups = list(settings.get("hooks").and_then(|all| all.get(event)));
        groups
            .flat_map(|group| list(group.get("hooks")))
            .filter(|hook| is_hook(hook, program))
            .filter_map(words)
    };
    HOOK_EVENTS
        .iter()
        .map(|&(event, _)| (event, ours(event).collect()))
        .collect()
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
    if let Some(allowed) = settings
        .get_mut("permissions")
        .and_then(|all| all.get_mut("allow")?.as_array_mut())
    {
        allowed.retain(|permission| !ours.contains(permission));
    }
}

fn permissions() -> Vec<Value> {
    let tools = mcp::reading_tools()
        .into_iter()
        .chain(SAVING_TOOLS.map(str::to_owned));
    tools
        .map(|tool| format!("mcp__{SERVER}__{tool}").into())
        .collect()
}

/// Whether an entry is Memória's hook. A shell line that goes on to do something else is the user's
/// own.
fn is_hook(entry: &Value, program: &str) -> bool {
    options(entry, program, "hook")
        .is_some_and(|it| arguments(entry).is_some() || hook::home_option(&it).is_some())
}

/// The words after `subcommand`, if the entry runs Memória with that subcommand, from this path or
/// any other.
fn options(entry: &Value, program: &str, subcommand: &str) -> Option<Vec<String>> {
    let words = words(entry)?;
    let [path, first, options @ ..] = words.as_slice() else {
        return None;
    };
    let is_memoria = path == program
        || Path::new(path)
            .file_stem()
            .is_some_and(|name| name == SERVER);
    (is_memoria && first == subcommand).then(|| options.to_vec())
}

/// An entry's command line, whether it is written with `args` or for a shell.
fn words(entry: &Value) -> Option<Vec<String>> {
    let command = entry["command"].as_str()?;
    match arguments(entry) {
        Some(arguments) => Some([vec![command.to_owned()], arguments].concat()),
        None => shlex::split(command),
    }
}

fn arguments(entry: &Value) -> Option<Vec<String>> {
    serde_json::from_value(entry["args"].clone())
        .ok()
        .filter(|arguments: &Vec<String>| !arguments.is_empty())
}

fn object<'a>(parent: &'a mut Object, key: &'static str) -> Result<&'a mut Object, Misshapen> {
    slot(parent, key, json!({}))
        .as_object_mut()
        .ok_or(Misshapen(key))
}

fn array<'a>(parent: &'a mut Object, key: &'static str) -> Result<&'a mut Vec<Value>, Misshapen> {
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
