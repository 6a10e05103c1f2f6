//! Claude Code's transcripts. Most of their bytes are tool output, which is skipped undecoded.

use std::borrow::Cow;

use memoria_format::redact::redact;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Call, Context, Step, asked, text_of};

/// Far more than can be under way at once.
const REMEMBERED_CALLS: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record<'a> {
    r#type: &'a str,
    timestamp: Option<&'a str>,
    cwd: Option<String>,
    git_branch: Option<String>,
    is_sidechain: Option<bool>,
    is_meta: Option<bool>,
    is_compact_summary: Option<bool>,
    #[serde(borrow)]
    message: Option<Message<'a>>,
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    content: &'a RawValue,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block<'a> {
    r#type: &'a str,
    text: String,
    id: String,
    name: Cow<'a, str>,
    #[serde(borrow)]
    input: Option<&'a RawValue>,
    tool_use_id: &'a str,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
    is_error: Option<bool>,
}

#[derive(Deserialize)]
struct Input {
    command: Option<String>,
    #[serde(alias = "notebook_path")]
    file_path: Option<String>,
}

pub(super) fn read(context: &mut Context, line: &str) -> Option<Vec<Step>> {
    let record: Record = serde_json::from_str(line).ok()?;
    let flags = [
        record.is_sidechain,
        record.is_meta,
        record.is_compact_summary,
    ];
    if !matches!(record.r#type, "user" | "assistant") || flags.contains(&Some(true)) {
        return None;
    }
    context.set_time(record.timestamp);
    context.set_branch(record.git_branch.as_deref());
    context.folder = context.folder.take().or(record.cwd.map(Into::into));
    let said = |text: String| match record.r#type {
        "user" => asked(&text),
        _ => Some(Step::Answered(text)),
    };
    let content = record.message?.content.get();
    if content.starts_with('"') {
        return Some(vec![said(serde_json::from_str(content).ok()?)?]);
    }
    let step = |block: Block| match block.r#type {
        "text" => said(block.text),
        "tool_use" => {
            let (call, calls) = (call(&block)?, &mut context.calls);
            calls.drain(..calls.len().saturating_sub(REMEMBERED_CALLS));
            calls.push((block.id, call));
            None
        }
        "tool_result" => result(context, &block),
        _ => None,
    };
    let blocks: Vec<Block> = serde_json::from_str(content).ok()?;
    Some(blocks.into_iter().filter_map(step).collect())
}

/// The call, masked, since it may be stored until its result comes.
fn call(block: &Block) -> Option<Call> {
    let input = || serde_json::from_str::<Input>(block.input?.get()).ok();
    match &*block.name {
        "Bash" | "PowerShell" => Some(Call::Run(redact(&input()?.command?).into_owned())),
        "Edit" | "MultiEdit" | "Write" | "NotebookEdit" => {
            Some(Call::Edit(redact(&input()?.file_path?).into_owned()))
        }
        other => Call::saving(other),
    }
}

fn result(context: &mut Context, block: &Block) -> Option<Step> {
    let is_its_call = |(id, _): &mut (String, Call)| id == block.tool_use_id;
    let (_, call) = context.calls.extract_if(.., is_its_call).next()?;
    let content = block.content.filter(|_| !matches!(call, Call::Edit(_)));
    let content = content.and_then(|content| serde_json::from_str(content.get()).ok());
    let output = text_of(&content.unwrap_or_default());
    if block.is_error != Some(true) {
        return call.ended(output, false);
    }
    // A command with no exit code never ran: the user or a hook refused it.
    let ending = output.strip_prefix("Exit code ")?;
    let (_, output) = ending.split_once('\n').unwrap_or_default();
    call.ended(output.to_owned(), true)
}
