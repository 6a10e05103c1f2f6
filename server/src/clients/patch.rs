//! The `apply_patch` format, in which OpenAI's models edit several files at once in any client.

use std::path::Path;

use memoria_core::hooks::{Action, FileEdit};

pub const END: &str = "*** End Patch";

pub fn action(patch: &str, folder: &Path) -> Option<Action> {
    let mut edits: Vec<FileEdit> = Vec::new();
    for line in patch.lines() {
        let header = line
            .trim()
            .strip_prefix("*** ")
            .and_then(|it| it.split_once(':'));
        if let Some((verb @ ("Add File" | "Delete File" | "Update File" | "Move to"), path)) =
            header
        {
            // The changes that follow a move count for the new path, and the old path is edited
            // too.
            edits.push(FileEdit {
                path: folder.join(path.trim()),
                old: matches!(verb, "Update File" | "Move to").then(String::new),
                new: String::new(),
            });
        } else if let Some(edit) = edits.last_mut() {
            match (line.split_at_checked(1), &mut edit.old) {
                (Some(("+", added)), _) => edit.new.extend([added, "\n"]),
                (Some(("-", removed)), Some(old)) => old.extend([removed, "\n"]),
                _ => {}
            }
        }
    }
    (!edits.is_empty()).then_some(Action::Edit(edits))
}
