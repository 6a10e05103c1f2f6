//! `memoria setup`: connects a client by editing its settings, so the client need not be on PATH.

mod changes;
mod client_file;
mod clients;
mod entries;
mod folders;
mod found;
mod registration;
mod toml_text;

use std::iter;
use std::path::Path;

use client_file::ClientFile;
use clients::Client;
use folders::Record;
use memoria_shared::messages::Message;
use memoria_store::{Result, Settings};
pub use registration::Registration;

use super::program;
use crate::terminal::{STRONG, Terminal, inert, styled};

/// The instruction to give clients that have no hooks. Models read it, so it is in English.
const STANDING_INSTRUCTION: &str = "You have a long-term memory, the memoria tools. At the start of a conversation, \
    call get_context. Before a task, and when an error surprises you, search with memoria_procurar. When you learn \
    something that will matter again, or I correct you, save it with memoria_adicionar. When a task is done, call \
    log_session_summary.";

#[derive(clap::Args)]
pub struct Setup {
    #[arg(value_enum, default_value_t)]
    client: Client,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// Disconnect the client; the notes stay
    #[arg(long)]
    remove: bool,
}

/// A client's settings, edited but not yet written, and what the user should know once they are.
struct Plan {
    servers: ClientFile,
    hooks: Option<ClientFile>,
    record: Option<Record>,
    remarks: Vec<Message>,
}

impl Setup {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let (settings, program) = (&terminal.settings, program(&terminal.settings)?);
        let servers = ClientFile::read(self.client.servers_file(settings)?)?;
        let hooks_file =
            (self.client == Client::ClaudeCode).then(|| clients::claude_settings_file(settings));
        let hooks = hooks_file.transpose()?.map(ClientFile::read).transpose()?;
        let mut plan = Plan {
            servers,
            hooks,
            record: None,
            remarks: Vec::new(),
        };
        if self.remove {
            self.disconnect(settings, &program, &mut plan);
        } else {
            self.connect(settings, &program, &mut plan)?;
        }

        let files: Vec<_> = iter::once(&plan.servers)
            .chain(&plan.hooks)
            .filter(|it| !it.changes().is_empty())
            .collect();
        if !self.dry_run {
            // No file is replaced until all are ready, so that a refusal leaves no half set-up.
            let staged = files
                .iter()
                .map(|file| file.stage())
                .collect::<Result<Vec<_>>>()?;
            plan.record.iter().try_for_each(Record::save)?;
            staged
                .into_iter()
                .try_for_each(|put_in_place| put_in_place())?;
        }
        let changed = files.iter().map(|file| (file.path.clone(), file.changes()));
        for (path, changes) in changed.chain(
            plan.record
                .iter()
                .map(|record| (record.path(), record.changes())),
        ) {
            let title = styled(STRONG, &path.display().to_string());
            terminal.print(&format!("{title}\n  {}", inert(&changes.join("\n  "))))?;
        }
        plan.remarks.iter().for_each(|remark| terminal.tell(remark));
        self.conclude(terminal, !files.is_empty() || plan.record.is_some())?;
        if !(self.remove || self.dry_run) {
            found::tell(terminal);
        }
        Ok(())
    }

    fn connect(&self, settings: &Settings, program: &str, plan: &mut Plan) -> Result<()> {
        let Plan {
            servers,
            hooks,
            record,
            remarks,
        } = plan;
        let entry = entries::server(&servers.settings, self.client)
            .cloned()
            .unwrap_or_default();
        let from_entry = |name| folders::named_by(&entry, name, settings);
        let mut store = settings.clone();
        let (home, is_new) = match (
            settings.path_variable("MEMORIA_HOME"),
            from_entry("MEMORIA_HOME"),
        ) {
            (None, present) => (present?, false),
            (Some(own), Ok(Some(present))) if own == present => (Some(present), false),
            (Some(own), present) => {
                remarks.extend(
                    present
                        .ok()
                        .flatten()
                        .map(|former| self.about("setup-former-home", &former)),
                );
                (Some(own), true)
            }
        };
        if let Some(home) = home.as_ref().filter(|home| **home != settings.home) {
            store.home.clone_from(home);
            remarks.push(self.about("setup-other-home", home));
        }
        let home = home.map(|home| home.display().to_string());
        entries::add_server(
            &mut servers.settings,
            self.client,
            program,
            home.as_deref().filter(|_| is_new),
        )
        .map_err(|part| servers.misshapen(part))?;

        let mut auto_memory = None;
        if let Some(hooks) = hooks {
            entries::add_hooks(&mut hooks.settings, program, home.as_deref())
                .and_then(|()| entries::add_permissions(&mut hooks.settings))
                .map_err(|part| hooks.misshapen(part))?;
            auto_memory = from_entry("CLAUDE_MEMORY_DIR")?;
            remarks.extend(registration::obstacles(servers, hooks, program));
        }
        let journal =
            from_entry("MEMORIA_ROOT")?.or_else(|| settings.path_variable("MEMORIA_ROOT"));
        *record = Record::plan(store, journal, auto_memory, |remark| remarks.push(remark))?;
        Ok(())
    }

    fn disconnect(&self, settings: &Settings, program: &str, plan: &mut Plan) {
        let Plan {
            servers,
            hooks,
            remarks,
            ..
        } = plan;
        hooks
            .iter_mut()
            .for_each(|hooks| entries::remove_hooks(&mut hooks.settings, program));
        if let Some(entry) = entries::server(&servers.settings, self.client) {
            if !entries::is_server(entry, program) {
                // Permissions go by the server's name, so they belong to that other program too.
                return remarks.push(self.about("setup-not-ours", &servers.path));
            }
            let names: Vec<&str> = entry["env"]
                .as_object()
                .into_iter()
                .flatten()
                .map(|(name, _)| &**name)
                .collect();
            if !names.is_empty() {
                remarks.push(Message::new("setup-env-removed").with("names", names.join(", ")));
            }
            let home = folders::named_by(entry, "MEMORIA_HOME", settings)
                .ok()
                .flatten();
            remarks.extend(home.map(|home| self.about("setup-former-home", &home)));
        }
        entries::remove_server(&mut servers.settings, self.client);
        hooks
            .iter_mut()
            .for_each(|hooks| entries::remove_permissions(&mut hooks.settings));
    }

    fn about(&self, message: &str, path: &Path) -> Message {
        Message::new(message)
            .with("client", self.client.name())
            .with("path", path.display())
    }

    fn conclude(&self, terminal: &Terminal, is_changed: bool) -> anyhow::Result<()> {
        let outcome = match (is_changed, self.dry_run, self.remove) {
            (true, true, _) => "setup-dry-run",
            (true, false, true) => "setup-removed",
            (true, false, false) => "setup-done",
            (false, _, true) => "setup-nothing-to-remove",
            (false, _, false) => "setup-already",
        };
        terminal.tell(&Message::new(outcome).with("client", self.client.name()));
        if self.remove || self.client == Client::ClaudeCode {
            return Ok(());
        }
        terminal.tell(&Message::new("setup-paste").with("client", self.client.name()));
        terminal.print(STANDING_INSTRUCTION)
    }
}
