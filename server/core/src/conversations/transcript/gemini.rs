//! Gemini CLI's transcripts. A message is written again each time one of its tool calls moves on.

use memoria_format::util::hash;
use serde_json::Value;

use super::{Call, Context, Step, asked, text_of};

const REMEMBERED_STEPS: usize = 256;

pub(super) fn read(context: &mut Context, line: &str) -> Option<Vec<Step>> {
    let record: Value = serde_json::from_str(line).ok()?;
    if let Some(session) = record["sessionId"].as_str() {
        context.session.get_or_insert_with(|| session.to_owned());
        context.is_subagent = record["kind"] == "subagent";
    }
    let (id, text) = (record["id"].as_str()?, text_of(&record["content"]));
    context.set_time(record["timestamp"].as_str());
    let mut steps = vec![(
        format!("{id} {text}"),
        match record["type"].as_str()? {
            _ if text.is_empty() => None,
            "user" => asked(&text),
            "gemini" => Some(Step::Answered(text)),
            _ => return None,
        },
    )];
    let calls = record["toolCalls"].as_array().into_iter().flatten();
    steps.extend((calls.enumerate()).map(|(number, call)| (format!("{id}#{number}"), ended(call))));
    let new = steps.into_iter().filter_map(|(key, step)| {
        let (step, key, seen) = (step?, hash(key.as_bytes()), &mut context.seen);
        (!seen.contains(&key)).then(|| {
            seen.drain(..seen.len().saturating_sub(REMEMBERED_STEPS));
            seen.push(key);
            step
        })
    });
    Some(new.collect())
}

fn ended(call: &Value) -> Option<Step> {
    let argument = |name: &str| call["args"][name].as_str().map(str::to_owned);
    let kind = match call["name"].as_str()? {
        _ if call["status"] != "success" => return None,
        "run_shell_command" => Call::Run(argument("command")?),
        "write_file" | "replace" => Call::Edit(argument("file_path")?),
        other => Call::saving(other)?,
    };
    let response = text_of(&call["result"][0]["functionResponse"]["response"]["output"]);
    // A hook's context follows the tool's own output.
    let response = response.split("<hook_context>").next()?;
    let exit_code = |line: &str| line.strip_prefix("Exit Code: ")?.parse::<i64>().ok();
    let has_failed = matches!(kind, Call::Run(_))
        && (response.lines().rev().find_map(exit_code)).is_some_and(|code| code != 0);
    let is_output = |line: &&str| {
        !(line.ends_with("untrusted_context>")
            || line.starts_with("Process Group PGID: ")
            || exit_code(line).is_some())
    };
    let output = Vec::from_iter(response.lines().filter(is_output)).join("\n");
    kind.ended(output.trim_start_matches("Output: ").to_owned(), has_failed)
}
