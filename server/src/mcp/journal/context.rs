//! The tools of the context file and the state file.

use memoria_core::Memory;
use memoria_core::journal::{Deadline, Journal, Urgency};
use memoria_shared::status_file::StatusFile;
use memoria_store::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{PageArgument, done};
use crate::mcp::present::page;
use crate::mcp::tool::{Effect, Reply, Tool};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "get_context",
            Effect::Reads,
            "The user's situation, rules, deadlines, open items and recent work. Call it first.",
            overview,
        )
        .always_loaded(),
        Tool::new(
            "get_deadlines",
            Effect::Reads,
            "Unfinished dates of the context file, soonest first.",
            deadlines,
        ),
        Tool::new(
            "update_context",
            Effect::Changes,
            "Replace or add a section of the context file. A line with YYYY-MM-DD is a deadline until marked done.",
            update_context,
        ),
        Tool::new(
            "get_state",
            Effect::Reads,
            "Read the state file: focus, next steps, blockers.",
            state,
        ),
        Tool::new(
            "update_state",
            Effect::Changes,
            "Replace or add a section of the state file.",
            update_state,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct NoArguments {}

fn overview(memory: &Memory, _: NoArguments) -> Result<Reply> {
    let overview = memoria_core::overview::overview(memory, &crate::mcp::TOOL_NAMES)?;
    Ok(Reply {
        notes: overview.notes,
        is_briefing: true,
        ..overview.text.into()
    })
}

fn deadlines(memory: &Memory, arguments: PageArgument) -> Result<Reply> {
    let lines: Vec<String> = Journal::open(memory)?
        .deadlines()?
        .iter()
        .map(deadline_line)
        .collect();
    if lines.is_empty() {
        return Ok(
            "No deadlines. To add one, put a line with its date as YYYY-MM-DD in the context file."
                .to_owned()
                .into(),
        );
    }
    Ok(page(
        &format!("# Deadlines\n{}", lines.join("\n")),
        arguments.page.unwrap_or(1),
    )
    .into())
}

fn deadline_line(deadline: &Deadline) -> String {
    let label = match deadline.urgency() {
        Urgency::Overdue => "OVERDUE",
        Urgency::Critical => "[!!!] CRITICAL",
        Urgency::Urgent => "[!!] URGENT",
        Urgency::Upcoming => "[!] UPCOMING",
        Urgency::Distant => "DISTANT",
    };
    format!(
        "{label} | {} ({}d) | {}",
        deadline.day, deadline.days_left, deadline.text
    )
}

fn state(memory: &Memory, arguments: PageArgument) -> Result<Reply> {
    let journal = Journal::open(memory)?;
    let Some(state) = journal.status_file(StatusFile::State)? else {
        return Ok("There is no state file yet. update_state makes it."
            .to_owned()
            .into());
    };
    journal.record_shown(StatusFile::State, &state.text);
    Ok(page(&state.text, arguments.page.unwrap_or(1)).into())
}

#[derive(Deserialize, JsonSchema)]
struct ContextArguments {
    /// Its heading, or words of it
    field: String,
    /// Its whole new text
    value: String,
}

fn update_context(memory: &Memory, arguments: ContextArguments) -> Result<Reply> {
    update(
        memory,
        StatusFile::Context,
        &arguments.field,
        &arguments.value,
    )
}

#[derive(Deserialize, JsonSchema)]
struct StateArguments {
    section: String,
    content: String,
}

fn update_state(memory: &Memory, arguments: StateArguments) -> Result<Reply> {
    update(
        memory,
        StatusFile::State,
        &arguments.section,
        &arguments.content,
    )
}

fn update(memory: &Memory, which: StatusFile, name: &str, content: &str) -> Result<Reply> {
    let change = Journal::open(memory)?.update_section(which, name, content)?;
    let verb = if change.is_new { "added" } else { "updated" };
    Ok(done(
        &format!(
            "{verb} the section \"{}\" in {}",
            change.title, change.written.path
        ),
        &change.written,
    ))
}
