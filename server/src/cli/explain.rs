//! `memoria explain`: what a hook would say, and why.

use std::path::PathBuf;

use memoria_core::hooks::{self, Considered, Explanation, Trial};
use memoria_shared::api::activity::Occasion;
use serde_json::json;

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
        let path = self.path.map(|path| path.to_string_lossy().into_owned());
        let (occasion, text) = match (self.command, path, self.error) {
            (Some(line), ..) => (Occasion::Command, line),
            (_, Some(path), _) => (Occasion::Path, path),
            (.., Some(output)) => (Occasion::Error, output),
            _ => (Occasion::Prompt, self.prompt.join(" ")),
        };
        let trial = Trial {
            occasion,
            text,
            adding: self.adding.unwrap_or_default(),
        };
        let explanation = hooks::explain(&terminal.memory(), trial, &TOOL_NAMES)?;
        let Explanation {
            reply,
            considered,
            threshold,
        } = &explanation;
        let value = json!({ "answer": explanation.answer(), "text": reply.text, "threshold": threshold, "memories": considered });
        terminal.print_as(&self.format, &value, |_| {
            let heading = styled(STRONG, &terminal.text(&explanation.heading()));
            let said = [heading, inert(&reply.text)]
                .join("\n")
                .trim_end()
                .to_owned();
            let memories = considered
                .iter()
                .map(|memory| line(terminal, memory, &explanation));
            [said]
                .into_iter()
                .chain(memories)
                .collect::<Vec<_>>()
                .join("\n\n")
        })
    }
}

fn line(terminal: &Terminal, memory: &Considered, explanation: &Explanation) -> String {
    let score = memory
        .score
        .map_or_else(|| "   -".to_owned(), |score| format!("{score:4.2}"));
    let outcome = explanation.reason(memory);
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
