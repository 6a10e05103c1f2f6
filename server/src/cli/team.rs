//! `memoria share` and `memoria team`: the notes that are committed with a repository.

use std::io::IsTerminal;

use memoria_core::{notes, team};
use memoria_shared::messages::Message;
use memoria_shared::note::Masked;
use memoria_store::Error;

use crate::terminal::{Format, Terminal, inert};

#[derive(clap::Args)]
pub struct Share {
    /// Its id, path, file stem or title
    id: String,
    #[command(flatten)]
    format: Format,
}

impl Share {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let memory = terminal.memory();
        let saved = notes::share(&memory, &self.id)?;
        for message in Masked::report(&saved.masked) {
            terminal.tell(&message);
        }
        terminal.tell(&Message::new("team-shared"));
        let scope = memory.scope()?;
        if scope
            .locate(&saved.id)
            .is_some_and(|(root, _)| !root.policy.holds_rules)
        {
            terminal.tell(&Message::new("team-untrusted"));
        }
        terminal.print_as(&self.format, &saved, |saved| inert(&saved.path))
    }
}

#[derive(clap::Args)]
pub struct Team {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Let this checkout's team notes reach hooks and the briefing, now and after each pull
    Trust,
    /// Undo trust. The notes are still searched
    Untrust,
}

impl Team {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let memory = terminal.memory();
        let is_agent =
            terminal.settings.variable("CLAUDECODE").is_some() && !std::io::stdin().is_terminal();
        let status = match self.action {
            None => team::status(&memory)?,
            Some(Action::Trust) if is_agent => {
                return Err(Error::Refused(Message::new("team-trust-by-agent")).into());
            }
            Some(action) => team::set_trust(&memory, matches!(action, Action::Trust))?,
        };
        terminal.print_as(&self.format, &status, |status| {
            let count = Message::new("team-count")
                .with("path", status.path.display())
                .count("count", status.notes);
            let trust = Message::new(if status.trusted {
                "team-trusted"
            } else {
                "team-untrusted"
            });
            inert(&[terminal.text(&count), terminal.text(&trust)].join("\n"))
        })
    }
}
