//! The shell line that resumes a past conversation.

use std::path::Path;

use memoria_core::conversations::resume_command;
use memoria_shared::api::conversations::Resume;
use memoria_shared::conversation::Conversation;

use crate::terminal::quoted;

/// Clients look for a conversation by the folder that they run in, so the line goes there first.
pub fn resume(conversation: &Conversation) -> Option<Resume> {
    let (command, folder) = (resume_command(conversation)?, &conversation.folder);
    // A terminal obeys a pasted control character even between quotes, and cmd expands `%`.
    let is_unsafe = |c: char| c.is_control() || cfg!(windows) && "%\"".contains(c);
    let path = Path::new(folder);
    let enters_folder = path.is_absolute() && !folder.contains(is_unsafe) && path.is_dir();
    // In cmd, `cd` does not change the drive.
    let enter = if cfg!(windows) { "pushd" } else { "cd" };
    let command = if enters_folder {
        format!("{enter} {} && {command}", quoted(folder))
    } else {
        command
    };
    Some(Resume {
        command,
        enters_folder,
    })
}
