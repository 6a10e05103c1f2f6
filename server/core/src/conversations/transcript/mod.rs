//! The clients' transcripts, line by line. No format is stable, so a line that is not understood is
//! skipped.

mod claude_code;
mod codex;
mod gemini;

use std::fs;
use std::path::{Path, PathBuf};

use memoria_format::inert::is_framing_tag;
use memoria_store::conversations::Client;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The tags in which clients wrap what they add to a user's message, besides those that
/// [`is_framing_tag`] knows.
const INJECTED_TAGS: [&str; 7] = [
    "command-message",
    "ide_",
    "session_context",
    "state_snapshot",
    "environment_context",
    "user_instructions",
    "teammate-message",
];
/// The starts of a client's own remarks in the user's place.
const REMARKS: [&str; 3] = [
    "[Request interrupted",
    "Operation stopped by hook",
    "Stop hook feedback",
];

/// Something that happened in a conversation. Its secrets are not masked yet.
#[derive(Debug, PartialEq)]
pub enum Step {
    Asked(String),
    Answered(String),
    Ran {
        command: String,
        output: String,
        has_failed: bool,
    },
    Edited(String),
    SavedNote(String),
    SavedSummary,
}

/// What a transcript has said of itself so far.
#[derive(Default, Serialize, Deserialize)]
pub struct Context {
    pub session: Option<String>,
    pub folder: Option<PathBuf>,
    pub branch: Option<String>,
    /// The time of the last record, in Unix seconds.
    pub time: i64,
    /// Whether it is a subagent's, whose "user" is another agent.
    is_subagent: bool,
    /// Claude Code's calls that have no result yet.
    calls: Vec<(String, Call)>,
    /// Hashes of what Gemini CLI's latest records gave, since it writes a record again as it
    /// grows.
    seen: Vec<i64>,
}

/// A tool call whose outcome is of interest.
#[derive(Serialize, Deserialize)]
enum Call {
    Run(String),
    Edit(String),
    SaveNote,
    SaveSummary,
}

impl Call {
    /// A call of one of Memória's tools that save, under any client's prefix.
    fn saving(tool: &str) -> Option<Self> {
        (tool
            .ends_with("memoria_adicionar")
            .then_some(Self::SaveNote))
        .or(tool
            .ends_with("log_session_summary")
            .then_some(Self::SaveSummary))
    }

    fn ended(self, output: String, has_failed: bool) -> Option<Step> {
        Some(match self {
            Self::Run(command) => Step::Ran {
                command,
                output,
                has_failed,
            },
            _ if has_failed => return None,
            Self::Edit(path) => Step::Edited(path),
            Self::SaveNote => {
                let id = output.lines().find_map(|line| line.strip_prefix("id: "))?;
                Step::SavedNote(id.to_owned())
            }
            Self::SaveSummary => Step::SavedSummary,
        })
    }
}

impl Context {
    /// What is known of a transcript from where it is.
    pub fn new(client: Client, path: &Path) -> Self {
        let stem = || Some(path.file_stem()?.to_str()?.to_owned());
        let project_root = || {
            let text = fs::read_to_string(path.parent()?.with_file_name(".project_root")).ok()?;
            Some(text.trim().into())
        };
        Self {
            session: (client == Client::ClaudeCode).then(stem).flatten(),
            // With no project on record, the conversation is still shown to its user.
            folder: (client == Client::Gemini).then(|| project_root().unwrap_or_default()),
            ..Self::default()
        }
    }

    pub fn read(&mut self, client: Client, line: &str) -> Vec<Step> {
        let steps = match client {
            _ if self.is_subagent => None,
            Client::ClaudeCode => claude_code::read(self, line),
            Client::Codex => codex::read(self, line),
            Client::Gemini => gemini::read(self, line),
        };
        steps.unwrap_or_default()
    }

    fn set_time(&mut self, written: Option<&str>) {
        let time = written.and_then(|time| time.parse::<jiff::Timestamp>().ok());
        self.time = time.map_or(self.time, |time| time.as_second());
    }

    fn set_branch(&mut self, written: Option<&str>) {
        if let Some(branch) = written.filter(|branch| self.branch.as_deref() != Some(branch)) {
            let is_named = !matches!(branch, "" | "HEAD");
            self.branch = is_named.then(|| memoria_format::redact::excerpt(branch, 200));
        }
    }
}

/// Every transcript below a client's folder. Links are not followed.
pub fn files(client: Client, folder: &Path) -> Vec<fs::DirEntry> {
    let below = |folders: Vec<PathBuf>| -> Vec<PathBuf> {
        (folders.iter().flat_map(|folder| entries(folder)))
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            .map(|entry| entry.path())
            .collect()
    };
    let top = below(vec![folder.to_owned()]);
    let folders = match client {
        Client::ClaudeCode => top,
        Client::Codex => below(below(top)),
        Client::Gemini => top.iter().map(|folder| folder.join("chats")).collect(),
    };
    folders.iter().flat_map(|folder| files_in(folder)).collect()
}

/// The transcripts that are directly in a folder.
pub fn files_in(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    entries(folder)
        .filter(|entry| entry.file_name().as_encoded_bytes().ends_with(b".jsonl"))
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// The text of a content that is a string or a list of blocks, without the model's thinking.
fn text_of(content: &Value) -> String {
    let blocks = content.as_array().into_iter().flatten();
    let spoken = blocks.filter(|block| block["thought"] != true);
    let texts = spoken.filter_map(|block| block["text"].as_str());
    Vec::from_iter(content.as_str().into_iter().chain(texts)).join("\n")
}

/// The text after the tag that closes a block, given the text from the block's name on.
fn after_block<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (opening, closing) = (format!("<{name}"), format!("</{name}>"));
    let (mut depth, mut rest) = (1, text);
    while depth > 0 {
        let (inside, after) = rest.split_once(&closing)?;
        (depth, rest) = (depth + inside.matches(&opening).count() - 1, after);
    }
    Some(rest)
}

/// What the user wrote in a message, without what the client added to it.
fn asked(mut message: &str) -> Option<Step> {
    let is_injected =
        |after: &str| is_framing_tag(after) || INJECTED_TAGS.iter().any(|it| after.starts_with(it));
    let start = message.trim_start();
    let is_slash_command = ["<command-name>", "<command-message>"].map(|it| start.starts_with(it));
    if is_slash_command.contains(&true) || REMARKS.iter().any(|it| start.starts_with(it)) {
        return None;
    }
    let mut own = String::new();
    while let Some((before, after)) = message.split_once('<') {
        let name = after
            .split(['>', ' ', '\n'])
            .next()
            .filter(|_| is_injected(after));
        let rest = name.and_then(|name| after_block(after, name));
        own.push_str(before);
        message = match (name, rest) {
            (_, Some(rest)) => rest,
            // An added block that is never closed runs to the end.
            (Some(_), None) if own.is_empty() || own.ends_with('\n') => "",
            _ => {
                own.push('<');
                after
            }
        };
    }
    // Gemini CLI appends the files that a message names with `@`.
    let own = own + message;
    let own = own.split("--- Content from referenced files ---").next()?;
    Some(Step::Asked(own.to_owned()))
}

#[test]
fn what_a_client_adds_is_taken_out_of_a_message() {
    let own = |message| match asked(message) {
        Some(Step::Asked(text)) => text,
        _ => "none".to_owned(),
    };
    assert_eq!(own("<hook_context>a <b></hook_context>Is a<b?"), "Is a<b?");
    assert_eq!(own("Go.\n<system-reminder>cut"), "Go.\n");
    assert_eq!(
        own("What is a <system-reminder> for?"),
        "What is a <system-reminder> for?"
    );
    assert_eq!(own("<command-name>/exit</command-name>"), "none");
}

#[test]
fn words_between_two_added_blocks_are_the_user_s() {
    let block = |inside: &str| format!("<system-reminder>{inside}</system-reminder>");
    let message = [
        block("a"),
        "mine".to_owned(),
        block(&format!("b{}c", block("d"))),
    ]
    .concat();
    assert!(matches!(asked(&message), Some(Step::Asked(own)) if own == "mine"));
}
