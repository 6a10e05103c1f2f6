//! `memoria setup`: connects a client by editing its settings, so the client need not be on PATH.

mod changes;
mod client_file;
mod command_line;
mod file_change;
mod folders;
mod found;
mod hook_list;
mod hook_script;
mod plan;
mod registration;
mod server_entry;
mod shape;
mod toml_text;

use std::path::PathBuf;

pub use command_line::for_shell;
use memoria_shared::messages::Message;
use memoria_store::Settings;
use plan::{Plan, Planner};
pub use registration::{Registration, has_plugin, settings_files};

use super::{about, client_parser, on_path, program, refuse};
use crate::clients::{self, Client};
use crate::terminal::{self, STRONG, Terminal, inert, styled};

/// The instruction to give clients that have no hooks. Models read it, so it is in English.
const STANDING_INSTRUCTION: &str = "You have a long-term memory, the memoria tools. At the start of a conversation, \
    call get_context. Before a task, and when an error surprises you, search with memoria_procurar. When you learn \
    something that will matter again, or I correct you, save it with memoria_adicionar. When a task is done, call \
    log_session_summary.";

#[derive(clap::Args)]
pub struct Setup {
    #[arg(default_value = "claude-code", value_parser = client_parser(|_| true))]
    client: &'static Client,
    /// Every client that is found on this computer
    #[arg(long, conflicts_with = "client")]
    all: bool,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// Disconnect the client; the notes stay
    #[arg(long)]
    remove: bool,
}

impl Setup {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let other_home = if self.all {
            self.run_for_all(terminal)?
        } else {
            self.run_for(self.client, terminal)?
        };
        if !(self.remove || self.dry_run) {
            found::tell(terminal, other_home);
        }
        Ok(())
    }

    /// One client's broken settings do not keep the others waiting.
    fn run_for_all(&self, terminal: &Terminal) -> anyhow::Result<Option<PathBuf>> {
        let found = clients::ALL
            .into_iter()
            .filter(|it| is_found(it, &terminal.settings));
        let (found, mut failed) = (found.collect::<Vec<_>>(), Vec::new());
        if found.is_empty() && !self.remove {
            refuse(Message::new("setup-none-found"))?;
        }
        let mut other_home = None;
        for client in found {
            match self.run_for(client, terminal) {
                Ok(home) => other_home = other_home.or(home),
                Err(error) => {
                    terminal::fail(&error, terminal.language());
                    failed.push(client.name);
                }
            }
        }
        if !failed.is_empty() {
            refuse(Message::new("setup-some-failed").with("clients", failed.join(", ")))?;
        }
        Ok(other_home)
    }

    /// Returns the client's home, if it is not this command's.
    fn run_for(&self, client: &Client, terminal: &Terminal) -> anyhow::Result<Option<PathBuf>> {
        let program = program(&terminal.settings)?;
        let planner = Planner::new(client, &terminal.settings, &program)?;
        let plan = if self.remove {
            planner.disconnect()?
        } else {
            planner.connect()?
        };
        if !self.dry_run {
            plan.carry_out()?;
        }
        show(&plan, terminal)?;
        let outcome = match (plan.is_empty(), self.dry_run, self.remove) {
            (false, true, _) => "setup-dry-run",
            (false, false, true) => "setup-removed",
            (false, false, false) => "setup-done",
            (true, _, true) => "setup-nothing-to-remove",
            (true, _, false) => "setup-already",
        };
        terminal.tell(&about(client, Message::new(outcome)));
        if !self.remove && client.hooks.is_none() {
            terminal.tell(&about(client, Message::new("setup-paste")));
            terminal.print(STANDING_INSTRUCTION)?;
        }
        Ok(plan.other_home)
    }
}

fn show(plan: &Plan, terminal: &Terminal) -> anyhow::Result<()> {
    let files = plan
        .changes
        .iter()
        .map(|it| (it.path.clone(), it.lines.clone()));
    for (path, lines) in files.chain(plan.record.iter().map(|it| (it.path(), it.changes()))) {
        let title = styled(STRONG, &path.display().to_string());
        terminal.print(&format!("{title}\n  {}", inert(&lines.join("\n  "))))?;
    }
    plan.remarks.iter().for_each(|remark| terminal.tell(remark));
    Ok(())
}

/// Whether the client has settings here, or is on PATH.
pub fn is_found(client: &Client, settings: &Settings) -> bool {
    let places = [client.files.trace, client.files.servers].map(|place| place(settings));
    let programs = on_path(settings, client.files.program);
    places
        .into_iter()
        .flatten()
        .chain(programs)
        .any(|path| path.exists())
}
