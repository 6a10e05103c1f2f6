//! The last lines of `setup`: what there is to recall already, and how to get more out of it.

use memoria_core::queries;
use memoria_format::util::OrLog;
use memoria_shared::messages::Message;
use memoria_shared::search::Filter;

use crate::terminal::Terminal;

pub(super) fn tell(terminal: &Terminal) {
    // The client is connected by now, and `selftest` says why the memories cannot be read.
    if let Some(count) =
        queries::count(&terminal.memory(), &Filter::default()).or_log("count the memories")
    {
        terminal.tell(&Message::new("setup-found").count("count", count));
    }
    terminal.tell(&Message::new("setup-adopt"));
}
