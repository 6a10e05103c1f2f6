//! `memoria explain`: what a hook would say, and why.

use std::path::PathBuf;

use memoria_core::hooks::{
    self, Action, Command, Considered, EventKind, Explanation, FileEdit, Verdict,
};
use memoria_format::limits;
use memoria_format::triggers::Shell;
use memoria_shared::messages::Message;
use memoria_store::{Error, Viewer};
use serde_json::{Value, json};

use crate::clients::dialect::{AFTER_FAILURE, BEFORE_TOOL, PROMPT};
use crate::mcp::TOOL_NAMES;
use crate::terminal::{FAINT, Format, STRONG, Terminal, inert, styled};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("event").required(true))]
pub struct Explain {
    /// A prompt, as you would type it
    #[arg(group = "event")]
    prompt: Vec<String>,
    /// A shell command that is about to run. It is not run
    #[arg(long, group = "event", allow_hyphen_values = true)]
    command: Option<String>,
    /// A file that is about to be edited
    #[arg(long, group = "event")]
    path: Option<PathBuf>,
    /// The output of a command that failed
    #[arg(long, group = "event", allow_hyphen_values = true)]
    error: Option<String>,
    /// With --path, the text that the edit adds
    #[arg(long, requires = "path", allow_hyphen_values = true)]
    adding: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Explain {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let (prompt, settings) = (self.prompt.join(" "), &terminal.settings);
        let size = prompt.len()
            + self
                .command
                .iter()
                .chain(&self.error)
                .map(String::len)
                .sum::<usize>();
        limits::check("error-query-too-long", size, limits::QUERY_BYTES).map_err(Error::from)?;
        let (name, event) = if let Some(line) = self.command {
            let command = Command {
                line,
                shell: Shell::Posix,
                folder: settings.absolute("."),
            };
            (BEFORE_TOOL, EventKind::Before(Action::Run(command)))
        } else if let Some(path) = self.path {
            let edit = FileEdit {
                path: settings.absolute(&path.to_string_lossy()),
                old: Some(String::new()),
                new: self.adding.unwrap_or_default(),
            };
            (BEFORE_TOOL, EventKind::Before(Action::Edit(vec![edit])))
        } else if let Some(output) = self.error {
            (
                AFTER_FAILURE,
                EventKind::After {
                    action: None,
                    output,
                    has_failed: true,
                },
            )
        } else {
            (PROMPT, EventKind::Prompt(prompt))
        };
        let explanation = hooks::explain(
            &terminal.memory().seen_by(Viewer::Model),
            name,
            event,
            &TOOL_NAMES,
        )?;
        let Explanation {
            reply,
            considered,
            threshold,
        } = &explanation;
        let value = json!({ "answer": answer(&explanation), "text": reply.text, "threshold": threshold, "memories": considered });
        terminal.print_as(&self.format, &value, |_| {
            let heading = styled(
                STRONG,
                &terminal.text(&Message::new(format!("explain-{}", answer(&explanation)))),
            );
            let said = [heading, inert(&reply.text)]
                .join("\n")
                .trim_end()
                .to_owned();
            let memories = considered
                .iter()
                .map(|memory| line(terminal, memory, *threshold));
            [said]
                .into_iter()
                .chain(memories)
                .collect::<Vec<_>>()
                .join("\n\n")
        })
    }
}

fn answer(Explanation { reply, .. }: &Explanation) -> &'static str {
    match reply.verdict {
        Some(Verdict::Deny) => "holds",
        Some(Verdict::Ask) => "asks",
        None if reply.text.is_empty() => "silent",
        None => "says",
    }
}

fn line(terminal: &Terminal, memory: &Considered, threshold: f32) -> String {
    let score = memory
        .score
        .map_or_else(|| "   -".to_owned(), |score| format!("{score:4.2}"));
    let name: Value = json!(memory.outcome);
    let outcome = Message::new(format!("explain-{}", name.as_str().unwrap_or_default()))
        .with("threshold", threshold)
        .with("project", &memory.card.project);
    let matched = if memory.matched.is_empty() {
        String::new()
    } else {
        format!(" ({})", memory.matched.join(", "))
    };
    format!(
        "{score}  {}\n      {}\n      {}",
        styled(STRONG, &memory.card.title),
        inert(&(terminal.text(&outcome) + &matched)),
        styled(FAINT, &memory.card.id)
    )
}
