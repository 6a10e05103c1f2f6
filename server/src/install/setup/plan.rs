//! The changes that connect or disconnect one client, worked out before any is made.

use std::path::{Path, PathBuf};

use memoria_shared::messages::Message;
use memoria_store::{Result, Settings};
use serde_json::Value;

use super::client_file::{ClientFiles, locate};
use super::file_change::FileChange;
use super::folders::{self, Record};
use super::{hook_list, hook_script, registration, server_entry};
use crate::clients::Client;
use crate::clients::files::HooksForm;
use crate::install::about;

#[derive(Default)]
pub struct Plan {
    pub changes: Vec<FileChange>,
    pub record: Option<Record>,
    /// The client's home, if it is not this command's.
    pub other_home: Option<PathBuf>,
    /// What the user should know once the changes are made.
    pub remarks: Vec<Message>,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.record.is_none()
    }

    /// No file is replaced until all are ready, so that a refusal leaves no half set-up.
    pub fn carry_out(&self) -> Result<()> {
        let staged = self
            .changes
            .iter()
            .map(FileChange::stage)
            .collect::<Result<Vec<_>>>()?;
        self.record.iter().try_for_each(Record::save)?;
        staged
            .into_iter()
            .try_for_each(|put_in_place| put_in_place())
    }
}

pub struct Planner<'a> {
    client: &'a Client,
    settings: &'a Settings,
    program: &'a str,
    servers_path: PathBuf,
    /// The entry that had Memória's name to begin with.
    entry: Option<Value>,
    files: ClientFiles,
    plan: Plan,
}

impl<'a> Planner<'a> {
    pub fn new(client: &'a Client, settings: &'a Settings, program: &'a str) -> Result<Self> {
        let (servers_path, mut files) = (
            locate(client.files.servers, settings)?,
            ClientFiles::default(),
        );
        let entry = server_entry::find(&files.open(&servers_path)?.settings, &client.files);
        Ok(Self {
            client,
            settings,
            program,
            servers_path,
            entry,
            files,
            plan: Plan::default(),
        })
    }

    pub fn connect(mut self) -> Result<Plan> {
        let Self {
            client,
            settings,
            program,
            ..
        } = self;
        let mut store = settings.clone();
        let (home, is_new) = self.choose_home()?;
        if let Some(home) = home.as_ref().filter(|home| **home != settings.home) {
            store.home.clone_from(home);
            self.plan.other_home = Some(home.clone());
            self.remark("setup-other-home", home);
        }
        let home = home.map(|home| home.display().to_string());
        self.files.edit(&self.servers_path, |servers| {
            server_entry::add(
                servers,
                &client.files,
                program,
                home.as_deref().filter(|_| is_new),
            )
        })?;
        self.add_hooks(home.as_deref())?;
        if let Some(form) = &client.files.permissions {
            self.files.edit(&locate(form.file, settings)?, |file| {
                server_entry::add_permissions(file, form)
            })?;
        }

        let auto_memory = if client.is_default() {
            self.named_by_entry("CLAUDE_MEMORY_DIR")?
        } else {
            None
        };
        let journal = self
            .named_by_entry("MEMORIA_ROOT")?
            .or_else(|| settings.path_variable("MEMORIA_ROOT"));
        let remarks = &mut self.plan.remarks;
        remarks.extend(registration::obstacles(
            client,
            &mut self.files,
            settings,
            program,
        )?);
        remarks.extend(
            client
                .files
                .reminder
                .map(|id| about(client, Message::new(id))),
        );
        self.plan.record =
            Record::plan(store, journal, auto_memory, |remark| remarks.push(remark))?;
        self.finish()
    }

    pub fn disconnect(mut self) -> Result<Plan> {
        let Self {
            client,
            settings,
            program,
            ..
        } = self;
        if let Some(hooks) = &client.hooks {
            let path = locate(hooks.file.path, settings)?;
            match hooks.file.form {
                HooksForm::List(_) => {
                    hook_list::remove(&mut self.files.open(&path)?.settings, program)
                }
                HooksForm::Script(template) => self
                    .plan
                    .changes
                    .extend(hook_script::remove(&path, template)?),
            }
        }
        if let Some(entry) = self.entry.clone() {
            if !server_entry::is_ours(&entry, program) {
                // Permissions go by the server's name, so they belong to that other program too.
                self.remark("setup-not-ours", &self.servers_path.clone());
                return self.finish();
            }
            let names: Vec<&str> = entry["env"]
                .as_object()
                .into_iter()
                .flatten()
                .map(|(name, _)| &**name)
                .collect();
            if !names.is_empty() {
                self.plan
                    .remarks
                    .push(Message::new("setup-env-removed").with("names", names.join(", ")));
            }
            if let Ok(Some(home)) = self.named_by_entry("MEMORIA_HOME") {
                self.remark("setup-former-home", &home);
            }
        }
        server_entry::remove(
            &mut self.files.open(&self.servers_path)?.settings,
            &client.files,
        );
        if let Some(form) = &client.files.permissions {
            server_entry::remove_permissions(
                &mut self.files.open(&locate(form.file, settings)?)?.settings,
                form,
            );
        }
        self.finish()
    }

    /// The notes' folder, if it is not the default, and whether the entry has yet to name it.
    fn choose_home(&mut self) -> Result<(Option<PathBuf>, bool)> {
        let own = self.settings.path_variable("MEMORIA_HOME");
        Ok(match (own, self.named_by_entry("MEMORIA_HOME")) {
            (None, present) => (present?, false),
            (Some(own), Ok(Some(present))) if own == present => (Some(present), false),
            (Some(own), present) => {
                if let Ok(Some(former)) = present {
                    self.remark("setup-former-home", &former);
                }
                (Some(own), true)
            }
        })
    }

    /// `home` is passed on as an argument, because a hook does not get the server's environment.
    fn add_hooks(&mut self, home: Option<&str>) -> Result<()> {
        let Some(hooks) = &self.client.hooks else {
            return Ok(());
        };
        let mut words = vec![self.program, "hook"];
        if !self.client.is_default() {
            words.extend(["--client", self.client.id]);
        }
        words.extend(home.into_iter().flat_map(|home| ["--home", home]));
        let words: Vec<String> = words.into_iter().map(str::to_owned).collect();
        let path = locate(hooks.file.path, self.settings)?;
        match &hooks.file.form {
            HooksForm::List(form) => {
                self.files.edit(&path, |file| {
                    hook_list::add(file, form, hooks.dialect.events, &words)
                })?;
            }
            HooksForm::Script(template) => self
                .plan
                .changes
                .extend(hook_script::write(&path, template, &words)?),
        }
        Ok(())
    }

    fn named_by_entry(&self, variable: &str) -> Result<Option<PathBuf>> {
        folders::named_by(
            self.entry.as_ref().unwrap_or(&Value::Null),
            variable,
            self.settings,
        )
    }

    fn remark(&mut self, message: &str, path: &Path) {
        let message = Message::new(message).with("path", path.display());
        self.plan.remarks.push(about(self.client, message));
    }

    fn finish(mut self) -> Result<Plan> {
        // A file of hooks or rules alone goes with the last of them. The main settings stay.
        let may_delete = |path: &Path| path != self.servers_path && !self.client.is_default();
        let edited = self
            .files
            .0
            .iter()
            .filter_map(|file| file.change(may_delete(&file.path)).transpose());
        let edited = edited.collect::<Result<Vec<_>>>()?;
        self.plan.changes.splice(..0, edited);
        Ok(self.plan)
    }
}
