//! The journal's tools, under the names and parameters that memoria-mcp gave them.

mod archive;
mod context;
mod entries;
mod files;
mod searches;

use memoria_core::journal::{Readers, Written};
use schemars::JsonSchema;
pub use searches::search_memory;
use serde::Deserialize;

use super::tool::{Reply, Tool, remarks_on_text};

pub const INSTRUCTIONS: &str = "\
Call get_context at the start of a conversation: it has the user's situation, deadlines, rules and open items. Before \
a conversation with real work in it ends, call log_session_summary with what was done and what is left open. Keep \
deadlines and plans current with update_context, and tick off finished items with acknowledge_updates. \
log_entry is a dated diary that is never recalled unasked, so lessons and rules do not go there.";

pub fn tools() -> Vec<Tool> {
    [
        context::tools(),
        entries::tools(),
        searches::tools(),
        files::tools(),
        archive::tools(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

#[derive(Deserialize, JsonSchema)]
struct PageArgument {
    page: Option<usize>,
}

/// The reply to a write: `OK: …`, and what became of the text.
fn done(what: &str, written: &Written) -> Reply {
    let mut lines = vec![format!("OK: {what}")];
    lines.extend(remarks_on_text(&written.masked, written.is_merged));
    lines.extend(written.readers.map(|readers| {
        match readers {
            Readers::ThisProject => "Its header names this private project, so it is seen only from here.",
            Readers::EveryProject => "This project is private, but every project reads this file. Keep private details in a note.",
        }
        .to_owned()
    }));
    lines.join("\n").into()
}

/// The start of a list, and a count of the rest.
fn some_of(items: &[String], most: usize) -> String {
    let shown = items
        .iter()
        .take(most)
        .map(|item| format!("\n- {}", memoria_format::limits::shorten(item, 200)));
    shown
        .chain((items.len() > most).then(|| format!("\n- and {} more", items.len() - most)))
        .collect()
}
