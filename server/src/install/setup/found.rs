//! The last lines of `setup`: what there is to recall already, and how to get more out of it.

use std::path::PathBuf;

use memoria_core::queries;
use memoria_format::util::OrLog;
use memoria_shared::messages::Message;
use memoria_shared::search::Filter;
use memoria_store::conversations::is_on;

use crate::terminal::Terminal;

pub(super) fn tell(terminal: &Terminal, other_home: Option<PathBuf>) {
    let mut settings = terminal.settings.clone();
    settings.home = other_home.unwrap_or(settings.home);
    let memory = Terminal::new(settings).memory();
    if memory.scope().is_ok_and(|scope| is_on(&scope)) {
        terminal.tell(&Message::new("conversations-about"));
    }
    // The client is connected by now, and `selftest` says why the memories cannot be read.
    if let Some(count) = queries::count(&memory, &Filter::default()).or_log("count the memories") {
        terminal.tell(&Message::new("setup-found").count("count", count));
    }
    terminal.tell(&Message::new("setup-adopt"));
}
