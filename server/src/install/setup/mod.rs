//! `memoria setup`: connects a client by editing its settings, so the client need not be on PATH.

mod client_file;
mod clients;
mod entries;
mod json_text;
mod toml_text;

use std::path::PathBuf;

use client_file::ClientFile;
use clients::Client;
use memoria_core::config::Config;
use memoria_core::files::Writer;
use memoria_core::{Result, Settings};
use memoria_shared::catalogue::Message;
use serde_json::Value;

use super::program;
use crate::cli::terminal::{STRONG, Terminal, inert, styled};

/// For clients without hooks. Models read it, so it is in English.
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

/// The programs that Claude Code would run as Memória.
pub struct Registration {
    pub server: Option<String>,
    pub hooks: Vec<String>,
}

impl Setup {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let (settings, program) = (&terminal.settings, program()?);
        // Everything is read and edited before anything is written, so that a refusal leaves no half set-up.
        let mut servers = ClientFile::read(self.client.servers_file(settings)?)?;
        let hooks_file = (self.client == Client::ClaudeCode).then(|| clients::claude_settings_file(settings));
        let mut hooks = hooks_file.transpose()?.map(ClientFile::read).transpose()?;
        let mut journal = None;
        if self.remove {
            entries::remove_server(&mut servers.settings, self.client, &program);
            if let Some(hooks) = &mut hooks {
                entries::remove_hooks(&mut hooks.settings, &program);
                entries::remove_permissions(&mut hooks.settings);
            }
        } else {
            journal = self.connect(terminal, &program, &mut servers, hooks.as_mut())?;
        }

        let mut is_changed = journal.is_some();
        for file in [servers].iter().chain(&hooks) {
            let changes = file.changes();
            if !changes.is_empty() {
                is_changed = true;
                self.apply(terminal, file.path.clone(), &changes, || file.save())?;
            }
        }
        if let Some((store, root)) = journal {
            let change = format!("+ journal_root: {}", Value::from(root.as_str()));
            self.apply(terminal, store.home.join("config.json"), &[change], || record_journal_root(&store, root))?;
        }
        self.conclude(terminal, is_changed)
    }

    /// Adds the entries. Returns a journal root that hooks and the window don't know yet, with its store.
    fn connect(
        &self,
        terminal: &Terminal,
        program: &str,
        servers: &mut ClientFile,
        hooks: Option<&mut ClientFile>,
    ) -> Result<Option<(Settings, String)>> {
        let settings = &terminal.settings;
        let from_shell = |name| settings.path_variable(name).map(|path| path.display().to_string());
        let own_home = from_shell("MEMORIA_HOME");
        entries::add_server(&mut servers.settings, self.client, program, own_home.as_deref())
            .map_err(|part| servers.misshapen(part))?;

        let entry = entries::server(&servers.settings, self.client);
        let from_entry = |name| Some(expand(settings, entry?["env"][name].as_str().filter(|it| !it.is_empty())?));
        let home = from_entry("MEMORIA_HOME");
        let mut store = settings.clone();
        if let Some(home) = home.as_ref().filter(|home| settings.home != **home) {
            store.home = home.into();
            terminal.tell(&Message::new("setup-other-home").with("client", self.client.name()).with("path", home));
        }
        if let Some(hooks) = hooks {
            entries::add_hooks(&mut hooks.settings, program, home.as_deref())
                .and_then(|()| entries::add_permissions(&mut hooks.settings))
                .map_err(|part| hooks.misshapen(part))?;
        }
        let Some(root) = from_entry("MEMORIA_ROOT").or_else(|| from_shell("MEMORIA_ROOT")) else { return Ok(None) };
        Ok((Config::read(&store)?.journal_root.as_ref() != Some(&root)).then_some((store, root)))
    }

    fn apply(
        &self,
        terminal: &Terminal,
        path: PathBuf,
        changes: &[String],
        save: impl FnOnce() -> Result<()>,
    ) -> anyhow::Result<()> {
        if !self.dry_run {
            save()?;
        }
        let title = styled(STRONG, &path.display().to_string());
        terminal.print(&format!("{title}\n  {}", inert(&changes.join("\n  "))))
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

impl Registration {
    pub fn read(settings: &Settings) -> Result<Self> {
        let servers = ClientFile::read(Client::ClaudeCode.servers_file(settings)?)?;
        let hooks = ClientFile::read(clients::claude_settings_file(settings)?)?;
        let server = entries::server(&servers.settings, Client::ClaudeCode).and_then(|it| it["command"].as_str());
        let hooks = entries::hook_programs(&hooks.settings, &program()?).into_iter().map(str::to_owned).collect();
        Ok(Self { server: server.map(str::to_owned), hooks })
    }
}

fn record_journal_root(store: &Settings, root: String) -> Result<()> {
    Config::change(store, &Writer::lock(store)?, |config| {
        config.journal_root = Some(root);
        Ok(())
    })
}

/// A path from an entry's `env`, as the server gets it once the client has filled in `${NAME}`.
fn expand(settings: &Settings, written: &str) -> String {
    let mut parts = written.split("${");
    let mut path = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (variable, rest) = part.split_once('}').unwrap_or((part, ""));
        let (name, default) = variable.split_once(":-").unwrap_or((variable, ""));
        path.extend([settings.variable(name.trim_start_matches("env:")).unwrap_or(default), rest]);
    }
    settings.absolute(&path).display().to_string()
}
