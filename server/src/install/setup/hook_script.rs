//! Memória's hooks as a plugin's source: a file that is wholly Memória's.

use std::path::Path;

use memoria_shared::messages::Message;
use memoria_store::Result;
use serde_json::json;

use super::file_change::{FileChange, read_text};
use crate::install::refuse;

const PLACEHOLDER: &str = "COMMAND_LINE";

/// The change that makes the script run `words`, if it does not already.
pub fn write(path: &Path, template: &str, words: &[String]) -> Result<Option<FileChange>> {
    let (before, after) = (read_text(path)?, filled_in(template, words));
    if !before.is_empty() && !is_ours(&before, template) {
        return refuse(Message::new("setup-foreign-file").with("path", path.display()));
    }
    Ok((before != after).then(|| FileChange {
        path: path.to_owned(),
        before,
        after: Some(after),
        lines: vec![format!("+ plugin: {}", json!(words))],
    }))
}

pub fn remove(path: &Path, template: &str) -> Result<Option<FileChange>> {
    let before = read_text(path)?;
    Ok(is_ours(&before, template).then(|| FileChange {
        path: path.to_owned(),
        before,
        after: None,
        lines: vec!["- plugin".to_owned()],
    }))
}

/// The command line that the script runs, if it is this release's script.
pub fn find(path: &Path, template: &str) -> Result<Option<Vec<String>>> {
    let text = read_text(path)?;
    let list = template
        .split_once(PLACEHOLDER)
        .and_then(|(start, end)| text.strip_prefix(start)?.strip_suffix(end));
    let words = list.and_then(|list| serde_json::from_str::<Vec<String>>(list).ok());
    Ok(words.filter(|words| words.len() > 1))
}

fn filled_in(template: &str, words: &[String]) -> String {
    template.replacen(PLACEHOLDER, &json!(words).to_string(), 1)
}

/// Every release's script opens with the same line.
fn is_ours(text: &str, template: &str) -> bool {
    text.lines().next() == template.lines().next()
}
