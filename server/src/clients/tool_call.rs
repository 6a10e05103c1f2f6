//! The actions that tools take. The clients' tools differ in name more than in their arguments, so
//! each argument is looked for under all of its spellings.

use std::path::PathBuf;

use memoria_core::hooks::{Action, Command, FileEdit};
use memoria_format::triggers::Shell;
use serde_json::Value;

use super::patch;

const PATH: [&str; 4] = ["file_path", "filePath", "path", "notebook_path"];
const WHOLE_TEXT: [&str; 3] = ["content", "contents", "file_text"];
const OLD_TEXT: [&str; 3] = ["old_string", "oldString", "old_str"];
const NEW_TEXT: [&str; 6] = [
    "new_string",
    "newString",
    "new_str",
    "new_source",
    "newCode",
    "code",
];
const PATCH: [&str; 4] = ["command", "input", "patch", "patchText"];
const WORKING_FOLDER: [&str; 3] = ["dir_path", "workdir", "working_directory"];

/// The shell of a client whose one tool runs the system's own.
pub const SYSTEM_SHELL: Shell = if cfg!(windows) {
    Shell::PowerShell
} else {
    Shell::Posix
};

pub struct ToolCall<'a> {
    pub tool: &'a str,
    pub input: &'a Value,
    /// The folder that relative paths start from.
    pub folder: PathBuf,
}

impl ToolCall<'_> {
    pub fn run(&self, shell: Shell) -> Option<Action> {
        let folder = text(self.input, &WORKING_FOLDER).map(|inner| self.folder.join(inner));
        Some(Action::Run(Command {
            line: self.input["command"].as_str()?.to_owned(),
            shell,
            folder: folder.unwrap_or_else(|| self.folder.clone()),
        }))
    }

    pub fn read(&self) -> Option<Action> {
        self.path(self.input).map(Action::Read)
    }

    /// A file that is written whole, or that has parts replaced. A list of replacements may name a
    /// file for each.
    pub fn edit(&self) -> Option<Action> {
        if let Some(new) = text(self.input, &WHOLE_TEXT) {
            let (path, new) = (self.path(self.input)?, new.to_owned());
            return Some(Action::Edit(vec![FileEdit {
                path,
                old: None,
                new,
            }]));
        }
        let lists = ["edits", "replacements"].map(|key| self.input[key].as_array());
        let mut edits: Vec<FileEdit> = Vec::new();
        for part in lists.into_iter().flatten().flatten().chain([self.input]) {
            let Some(path) = self.path(part).or_else(|| self.path(self.input)) else {
                continue;
            };
            let [old, new] =
                [&OLD_TEXT[..], &NEW_TEXT].map(|keys| text(part, keys).unwrap_or_default());
            match edits.last_mut().filter(|last| last.path == path) {
                Some(last) => {
                    last.old.get_or_insert_default().extend(["\n", old]);
                    last.new.extend(["\n", new]);
                }
                None => edits.push(FileEdit {
                    path,
                    old: Some(old.to_owned()),
                    new: new.to_owned(),
                }),
            }
        }
        (!edits.is_empty()).then_some(Action::Edit(edits))
    }

    pub fn patch(&self) -> Option<Action> {
        let patch = self.input.as_str().or_else(|| text(self.input, &PATCH))?;
        patch::action(patch, &self.folder)
    }

    fn path(&self, part: &Value) -> Option<PathBuf> {
        text(part, &PATH).map(|path| self.folder.join(path))
    }
}

/// The text under the first of the keys that has one.
pub fn text<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|key| object[key].as_str())
}

/// A command's output, whether it is one text or has its two streams apart.
pub fn output(result: &Value) -> String {
    let parts = ["output", "stdout", "stderr"].map(|key| result[key].as_str());
    let parts: Vec<&str> = result
        .as_str()
        .into_iter()
        .chain(parts.into_iter().flatten())
        .collect();
    parts.join("\n")
}
