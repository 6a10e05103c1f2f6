//! Finding other tools' stores, and telling which tool a file is from.

use std::fs;
use std::path::{Path, PathBuf};

use memoria_shared::messages::Message;
use memoria_store::files::real_path;
use memoria_store::root::Root;
use memoria_store::sources::added_folders;
use memoria_store::sources::auto_memory::claude_folder;
use memoria_store::walk::walk;
use memoria_store::{Error, Result, Settings};
use serde_json::Value;

use super::tables::Tables;
use super::{Store, Tool, memory_server, unreadable};

/// The stores that a folder may hold. A graph under another name is imported by its own path.
const IN_A_FOLDER: [(Tool, &str); 7] = [
    (Tool::ClaudeMem, "claude-mem.db"),
    (Tool::Engram, "engram.db"),
    (Tool::MemoryServer, "memory.jsonl"),
    (Tool::MemoryServer, "memory.json"),
    (Tool::ClaudeRules, ".claude/rules"),
    (Tool::CursorRules, ".cursor/rules"),
    (Tool::CursorRules, ".cursorrules"),
];

#[derive(Default)]
pub struct Found {
    pub stores: Vec<Store>,
    /// Folders of Markdown, which are better indexed where they are.
    pub markdown: Vec<PathBuf>,
}

/// What is at `path`, or with no path, in the usual places and the current repository.
pub fn find(settings: &Settings, path: Option<&str>) -> Result<Found> {
    let mut found = match path {
        Some(path) => at(&real_path(&settings.absolute(path)))?,
        None => in_usual_places(settings),
    };
    found.stores.sort();
    found.stores.dedup();
    Ok(found)
}

pub(super) fn unknown(path: &Path) -> Error {
    Error::Refused(Message::new("import-unknown").with("path", path.display()))
}

fn at(path: &Path) -> Result<Found> {
    let metadata = fs::metadata(path).map_err(Error::io(path))?;
    let mut rule_folders = IN_A_FOLDER.iter().filter(|(_, name)| name.starts_with('.'));
    let rules = rule_folders.find(|(_, name)| path.ancestors().any(|above| above.ends_with(name)));
    let tool = match rules {
        Some((tool, _)) => *tool,
        None if metadata.is_file() => tool_of(path)?,
        None => {
            let stores = in_folder(path);
            let has_markdown =
                || !walk(&Root::new(&added_folders::POLICY, path.to_owned()), "").is_empty();
            return match stores.is_empty() {
                false => Ok(Found {
                    stores,
                    ..Found::default()
                }),
                true if has_markdown() => Ok(Found {
                    stores,
                    markdown: vec![path.to_owned()],
                }),
                true => Err(unknown(path)),
            };
        }
    };
    Ok(Found {
        stores: vec![Store {
            tool,
            path: path.to_owned(),
        }],
        ..Found::default()
    })
}

fn tool_of(file: &Path) -> Result<Tool> {
    if let Some(tables) = Tables::open(file)? {
        let has = |table| tables.has(table).map_err(|cause| unreadable(file, cause));
        if has("observations")?
            && (has("sdk_sessions")? || has("session_summaries")? || has("summaries")?)
        {
            return Ok(Tool::ClaudeMem);
        } else if has("observations")? && has("sessions")? {
            return Ok(Tool::Engram);
        }
    }
    match memory_server::is_graph(file)? {
        true => Ok(Tool::MemoryServer),
        false => Err(unknown(file)),
    }
}

fn in_folder(folder: &Path) -> Vec<Store> {
    let folder = real_path(folder);
    let stores = IN_A_FOLDER.iter().flat_map(|(tool, name)| {
        let path = folder.join(name);
        // The folder may be `.claude` or `.cursor` itself.
        let own = folder
            .parent()
            .map(|above| above.join(name))
            .filter(|own| own.parent() == Some(&folder));
        [path]
            .into_iter()
            .chain(own)
            .map(|path| Store { tool: *tool, path })
    });
    // A repository's link could lead to any file of the user's.
    let is_inside =
        |store: &Store| store.path.exists() && real_path(&store.path).starts_with(&folder);
    let is_what_it_seems = |store: &Store| {
        store.tool != Tool::MemoryServer || memory_server::is_graph(&store.path).unwrap_or(false)
    };
    stores.filter(is_inside).filter(is_what_it_seems).collect()
}

fn in_usual_places(settings: &Settings) -> Found {
    let user = |relative: &str| settings.user_home.as_ref().map(|home| home.join(relative));
    let json = |relative: &str| -> Value {
        let bytes = user(relative).and_then(|path| fs::read(path).ok());
        serde_json::from_slice(&bytes.unwrap_or_default()).unwrap_or_default()
    };
    let named = |file: &str, key: &str| {
        let mut values = Vec::new();
        values_of(key, &json(file), &mut values);
        Vec::from_iter(values.iter().map(|written| settings.absolute(written)))
    };
    let claude_mem = (settings.path_variable("CLAUDE_MEM_DATA_DIR"))
        .or_else(|| named(".claude-mem/settings.json", "CLAUDE_MEM_DATA_DIR").pop())
        .or(user(".claude-mem"));
    let engram = settings
        .path_variable("ENGRAM_DATA_DIR")
        .or(user(".engram"));
    let installed = user(".npm/_npx").and_then(|cache| fs::read_dir(cache).ok());
    let installed = (installed.into_iter().flatten().flatten()).map(|entry| {
        entry
            .path()
            .join("node_modules/@modelcontextprotocol/server-memory/dist")
    });
    let here = settings.working_folder.as_ref().map(|folder| {
        memoria_store::repository::Repository::around(folder)
            .map_or(folder.clone(), |around| around.work_tree)
    });
    let folders = [claude_mem, engram, here.clone()]
        .into_iter()
        .flatten()
        .chain(installed);

    let clients = [
        ".claude.json",
        ".cursor/mcp.json",
        ".config/Claude/claude_desktop_config.json",
        "Library/Application Support/Claude/claude_desktop_config.json",
        "AppData/Roaming/Claude/claude_desktop_config.json",
    ];
    let graphs = clients
        .iter()
        .flat_map(|file| named(file, "MEMORY_FILE_PATH"));
    let graphs = graphs
        .chain(settings.path_variable("MEMORY_FILE_PATH"))
        .map(|path| (Tool::MemoryServer, path));
    let own_rules = claude_folder(settings).map(|folder| (Tool::ClaudeRules, folder.join("rules")));
    let by_path = graphs.chain(own_rules).filter(|(_, path)| path.exists());

    let in_project =
        [".serena/memories", "memory-bank"].map(|name| Some(here.as_ref()?.join(name)));
    let basic_memory = settings
        .path_variable("BASIC_MEMORY_HOME")
        .or(user("basic-memory"));
    Found {
        stores: (folders.flat_map(|folder| in_folder(&folder)))
            .chain(by_path.map(|(tool, path)| Store {
                tool,
                path: real_path(&path),
            }))
            .collect(),
        markdown: in_project
            .into_iter()
            .chain([basic_memory])
            .flatten()
            .filter(|path| path.is_dir())
            .collect(),
    }
}

/// Collects the texts that `key` has at any depth.
fn values_of(key: &str, json: &Value, values: &mut Vec<String>) {
    for (own, value) in json.as_object().into_iter().flatten() {
        values.extend(value.as_str().filter(|_| own == key).map(str::to_owned));
        values_of(key, value, values);
    }
}
