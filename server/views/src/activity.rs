//! The activity log as the window shows it.

use jiff::ZonedDateTime;
use memoria_core::activity::ActivityLog;
use memoria_shared::api::activity::{Activity, Recall, Recalled};
use memoria_store::Result;

use crate::catalog::Catalog;

const SHOWN_RECALLS: usize = 100;
/// More calls are read than shown, because calls such as saves recall nothing.
const CALLS_SCANNED: usize = 1000;
const RATE_MINUTES: i64 = 10;

/// Known clients: the name that people use, and those under which its hooks and its MCP calls are
/// logged.
const CLIENTS: [(&str, &[&str]); 8] = [
    ("Claude Code", &["claude-code"]),
    ("Claude Desktop", &["claude-desktop", "claude-ai"]),
    ("Codex", &["codex", "codex-mcp-client"]),
    ("Copilot CLI", &["copilot", "copilot-cli"]),
    ("Cursor", &["cursor", "cursor-vscode"]),
    ("Gemini CLI", &["gemini", "gemini-cli-mcp-client"]),
    ("OpenCode", &["opencode"]),
    ("VS Code", &["vscode", "Visual Studio Code"]),
];

fn client_name(logged: &str) -> &str {
    let known = CLIENTS.iter().find(|(_, names)| names.contains(&logged));
    known.map_or(logged, |(name, _)| name)
}

pub fn summary(log: &ActivityLog, catalog: &Catalog) -> Result<Activity> {
    let calls = log.calls(CALLS_SCANNED)?;
    let total = calls.first().map_or(0, |newest| newest.number as usize);
    let recalls = calls.into_iter().flat_map(|logged| {
        let found = |id: &String| {
            catalog.card(id).map_or_else(
                || Recalled::Deleted(id.clone()),
                |card| Recalled::Memory(card.clone().into()),
            )
        };
        let mut outcomes: Vec<_> = logged
            .call
            .notes
            .iter()
            .filter(|id| !id.is_empty())
            .map(found)
            .collect();
        if outcomes.is_empty()
            && logged
                .call
                .query
                .as_ref()
                .is_some_and(|query| !query.is_empty())
        {
            outcomes.push(Recalled::Nothing);
        }
        let client = client_name(&logged.call.client).to_owned();
        let (call, timestamp, tool, query) = (
            logged.number,
            logged.time,
            logged.call.tool,
            logged.call.query,
        );
        outcomes.into_iter().map(move |outcome| Recall {
            call,
            timestamp,
            tool: tool.clone(),
            client: client.clone(),
            query: query.clone(),
            outcome,
        })
    });
    let now = ZonedDateTime::now();
    let midnight = now
        .start_of_day()
        .map_or(now.timestamp(), |start| start.timestamp());
    Ok(Activity {
        today: log.calls_since(midnight.as_second())? as usize,
        total,
        per_minute: f64::from(log.calls_since(now.timestamp().as_second() - RATE_MINUTES * 60)?)
            / RATE_MINUTES as f64,
        memories: log.memories_recalled()? as usize,
        recalls: recalls.take(SHOWN_RECALLS).collect(),
    })
}
