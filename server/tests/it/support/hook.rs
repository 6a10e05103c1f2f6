//! Claude Code's side of a conversation with the hook.

use std::cell::Cell;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::Home;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Silence,
    Context(String),
    Deny(String),
    Ask(String),
    /// A line for the user, and nothing for the model.
    Notice(String),
}

impl Answer {
    /// Waits for a hook, which has to exit 0 and keep stderr empty.
    #[track_caller]
    pub fn of(hook: Child) -> Self {
        let output = hook.wait_with_output().unwrap();
        assert_eq!(
            (
                output.status.code(),
                String::from_utf8_lossy(&output.stderr).as_ref()
            ),
            (Some(0), "")
        );
        if output.stdout.is_empty() {
            return Self::Silence;
        }
        let whole: Value = serde_json::from_slice(&output.stdout).unwrap();
        let Some(answer) = whole.get("hookSpecificOutput") else {
            return Self::Notice(whole["systemMessage"].as_str().unwrap().to_owned());
        };
        let text = |key: &str| answer[key].as_str().unwrap().to_owned();
        let most = if text("hookEventName").ends_with("Start") {
            4000
        } else {
            1500
        };
        let (variant, key): (fn(String) -> Self, _) = match answer["permissionDecision"].as_str() {
            None => (Self::Context, "additionalContext"),
            Some("deny") => (Self::Deny, "permissionDecisionReason"),
            Some("ask") => (Self::Ask, "permissionDecisionReason"),
            Some(other) => panic!("a hook answered {other}"),
        };
        assert!(text(key).chars().count() <= most, "{}", text(key));
        variant(text(key))
    }

    #[track_caller]
    pub fn context(self) -> String {
        let Self::Context(text) = self else {
            panic!("no context, but {self:?}")
        };
        text
    }

    #[track_caller]
    pub fn denial(self) -> String {
        let Self::Deny(text) = self else {
            panic!("no denial, but {self:?}")
        };
        text
    }
}

/// Starts a hook, with a time limit that a loaded machine does not reach.
pub fn start_hook(mut command: Command, input: impl AsRef<[u8]>) -> Child {
    command
        .env("MEMORIA_HOOK_MS", "60000")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut hook = command.spawn().unwrap();
    // It may have gone without reading.
    let _ = hook.stdin.take().unwrap().write_all(input.as_ref());
    hook
}

pub struct Conversation<'a> {
    home: &'a Home,
    id: u64,
    pub agent: Option<&'static str>,
    /// How many hooks run at once for each event.
    pub hooks: usize,
    calls: Cell<u32>,
}

impl Home {
    pub fn conversation(&self) -> Conversation<'_> {
        Conversation {
            home: self,
            id: fastrand::u64(..),
            agent: None,
            hooks: 1,
            calls: Cell::new(0),
        }
    }

    /// A home whose working folder is the repository of the project `acme`.
    pub fn in_acme() -> Self {
        let mut home = Self::new();
        home.enter_repository("acme", None);
        home
    }

    /// Writes a file into Claude Code's memory folder for the working folder.
    pub fn auto_memory(&self, name: &str, text: &str) -> std::path::PathBuf {
        let id = self
            .folder
            .to_str()
            .unwrap()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        super::write(
            &self
                .user
                .join(format!(".claude/projects/{id}/memory/{name}")),
            text,
        )
    }

    /// Writes a note of any type by hand, and returns its id.
    pub fn typed_note(
        &self,
        project: &str,
        kind: &str,
        title: &str,
        fields: &str,
        text: &str,
    ) -> String {
        let id = format!("{project}/{}.md", title.to_lowercase().replace(' ', "-"));
        self.write(
            &id,
            format!(
                "---\ntipo: {kind}\ntitulo: {title}\n{fields}\ndata: 2026-01-05\n---\n\n{text}\n"
            ),
        );
        id
    }
}

impl Conversation<'_> {
    #[track_caller]
    pub fn send(&self, name: &str, mut event: Value) -> Answer {
        let common = json!({
            "hook_event_name": name, "session_id": self.id.to_string(), "agent_id": self.agent,
            "cwd": self.home.folder, "transcript_path": "/nowhere.jsonl", "a_later_field": [1],
        });
        event
            .as_object_mut()
            .unwrap()
            .extend(common.as_object().unwrap().clone());
        let start = |_| {
            let mut command = self.home.command(&["hook"]);
            command.current_dir(&self.home.user);
            start_hook(command, event.to_string())
        };
        let hooks: Vec<Child> = (0..self.hooks).map(start).collect();
        let mut said: Vec<Answer> = hooks
            .into_iter()
            .map(Answer::of)
            .filter(|it| *it != Answer::Silence)
            .collect();
        assert!(said.len() <= 1, "said more than once: {said:?}");
        said.pop().unwrap_or(Answer::Silence)
    }

    #[track_caller]
    pub fn start(&self, source: &str) -> Answer {
        self.send("SessionStart", json!({ "source": source }))
    }

    #[track_caller]
    pub fn prompt(&self, prompt: &str) -> Answer {
        self.send("UserPromptSubmit", json!({ "prompt": prompt }))
    }

    #[track_caller]
    pub fn before(&self, tool: &str, input: Value) -> Answer {
        self.send("PreToolUse", self.call(tool, input))
    }

    #[track_caller]
    pub fn run(&self, command: &str) -> Answer {
        self.before("Bash", json!({ "command": command }))
    }

    #[track_caller]
    pub fn edit(&self, path: &str) -> Answer {
        self.before("Edit", json!({ "file_path": self.home.folder.join(path), "old_string": "a", "new_string": "b" }))
    }

    #[track_caller]
    pub fn fail(&self, command: &str, output: &str) -> Answer {
        let mut event = self.call("Bash", json!({ "command": command }));
        (event["error"], event["is_interrupt"]) =
            (format!("Exit code 1\n{output}").into(), false.into());
        self.send("PostToolUseFailure", event)
    }

    #[track_caller]
    pub fn succeed(&self, command: &str) -> Answer {
        self.send(
            "PostToolUse",
            self.call("Bash", json!({ "command": command })),
        )
    }

    /// A command that exited with 0 and printed this.
    #[track_caller]
    pub fn print(&self, command: &str, output: &str) -> Answer {
        let mut event = self.call("Bash", json!({ "command": command }));
        event["tool_response"] = json!({ "stdout": output, "stderr": "", "interrupted": false });
        self.send("PostToolUse", event)
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> Answer {
        self.before("Read", json!({ "file_path": self.home.folder.join(path) }))
    }

    fn call(&self, tool: &str, input: Value) -> Value {
        self.calls.update(|calls| calls + 1);
        json!({ "tool_name": tool, "tool_input": input, "tool_use_id": format!("toolu_{}", self.calls.get()) })
    }
}
