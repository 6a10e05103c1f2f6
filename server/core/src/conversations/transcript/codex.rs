//! Codex's transcripts. Only completed items are read: other records repeat them among added text.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Call, Context, Step, asked, text_of};

#[derive(Deserialize)]
struct Record<'a> {
    r#type: &'a str,
    timestamp: Option<&'a str>,
    #[serde(borrow)]
    payload: &'a RawValue,
}

pub(super) fn read(context: &mut Context, line: &str) -> Option<Vec<Step>> {
    let record = serde_json::from_str::<Record>(line).ok();
    let record = record.filter(|it| matches!(it.r#type, "session_meta" | "event_msg"))?;
    let payload: Value = serde_json::from_str(record.payload.get()).ok()?;
    context.set_time(record.timestamp);
    if record.r#type == "session_meta" && context.session.is_none() {
        context.session = payload["id"].as_str().map(str::to_owned);
        context.folder = payload["cwd"].as_str().map(Into::into);
        context.is_subagent = payload["source"].get("subagent").is_some();
        context.set_branch(payload["git"]["branch"].as_str());
    }
    let item = Some(&payload["item"]).filter(|_| payload["type"] == "item_completed")?;
    let has_failed = item["status"].as_str().is_some_and(|it| it != "completed");
    let step = match item["type"].as_str()? {
        "UserMessage" => asked(&text_of(&item["content"])),
        "AgentMessage" => Some(Step::Answered(text_of(&item["content"]))),
        "CommandExecution" => Call::Run(command(&item["command"])?).ended(
            text_of(&item["aggregated_output"]),
            item["exit_code"].as_i64()? != 0,
        ),
        "FileChange" if !has_failed => {
            let paths = item["changes"].as_object()?.keys().cloned();
            return Some(paths.map(Step::Edited).collect());
        }
        "McpToolCall" => Call::saving(item["tool"].as_str()?)?
            .ended(text_of(&item["result"]["content"]), has_failed),
        _ => None,
    };
    Some(vec![step?])
}

/// The line that the agent wrote, without the shell that Codex runs it in.
fn command(written: &Value) -> Option<String> {
    let Some(words) = written.as_array() else {
        return written.as_str().map(str::to_owned);
    };
    let words: Vec<&str> = words.iter().filter_map(Value::as_str).collect();
    Some(match words[..] {
        [_, .., "-c" | "-lc" | "-Command", line] => line.to_owned(),
        _ => words.join(" "),
    })
}
