//! Tying, hiding and renaming the current project.

use memoria_shared::catalogue::Message;
use memoria_shared::kind::Source;
use memoria_shared::note::Changes;
use memoria_shared::search::{Archive, Filter};

use super::{CurrentProject, GLOBAL, INBOX, ProjectName, project_key};
use crate::config::{Config, ProjectConfig};
use crate::files::Writer;
use crate::{Error, Memory, Result};

impl Memory {
    pub fn current_project(&self) -> Result<Option<CurrentProject>> {
        Ok(self.scope(&[])?.project)
    }

    /// The project called `name`, or else the current one.
    pub fn project_or_current(&self, name: Option<&str>) -> Result<ProjectName> {
        match name {
            Some(name) => Ok(ProjectName::new(name)?.as_spelled_in(&self.settings().home)),
            None => Ok(self.current_project()?.ok_or_else(no_current_project)?.name),
        }
    }

    /// Makes `project` the project of the working folder's repository.
    pub fn tie_project(&self, project: &ProjectName) -> Result<()> {
        let current = self.current_project()?.ok_or_else(no_current_project)?;
        self.change_config(|config| {
            current.tie(project, config);
            Ok(())
        })
    }

    pub fn is_private(&self, project: &ProjectName) -> Result<bool> {
        Ok(self.scope(&[])?.is_private(project))
    }

    /// Sets a project's privacy, then renames it or merges it into one that exists. Nothing changes unless both can be
    /// done. Returns how many notes moved.
    pub fn change_project(
        &self,
        project: &ProjectName,
        private: Option<bool>,
        new: Option<&ProjectName>,
    ) -> Result<usize> {
        if private.map_or_else(|| self.is_private(project), Ok)?
            && let Some(name) = new.into_iter().chain([project]).find(|name| [GLOBAL, INBOX].contains(&&*name.key()))
        {
            return Err(Error::Refused(Message::new("error-cannot-be-private").with("name", name)));
        }
        let notes = new.map(|new| self.notes_to_move(project, new)).transpose()?.unwrap_or_default();
        private.map(|private| self.set_private(project, private)).transpose()?;
        new.map(|new| self.rename_project(project, new, &notes)).transpose()?;
        Ok(notes.len())
    }

    pub fn has_memories(&self, project: &ProjectName) -> Result<bool> {
        Ok(self.count(&Filter { projects: vec![project.to_string()], archive: Archive::With, ..Filter::default() })?
            > 0)
    }

    /// Models see a private project only from inside it.
    fn set_private(&self, project: &ProjectName, private: bool) -> Result<()> {
        let current = self.current_project()?.filter(|current| current.name.key() == project.key());
        self.change_config(|config| {
            // Without the tie, any folder of the same name would count as inside.
            current.inspect(|current| current.tie(project, config));
            config.projects.entry(config.name_of(project)).or_default().private = private;
            Ok(())
        })
    }

    /// The ids of the notes that a rename moves, if it can move them all.
    fn notes_to_move(&self, old: &ProjectName, new: &ProjectName) -> Result<Vec<String>> {
        if old.key() == new.key() {
            return Err(Error::Refused(Message::new("error-same-project").with("name", old)));
        }
        let scope = self.scope(&[])?;
        let mut configured = scope.config.projects.keys().chain(scope.config.folders.iter().map(|folder| &folder.name));
        let is_named =
            scope.current_if(old.as_str()).is_some() || configured.any(|name| project_key(name) == old.key());
        if !is_named && !self.has_memories(old)? {
            return Err(Error::NotFound(Message::new("error-no-such-project").with("name", old)));
        }
        // One whose settings are wrong is refused.
        self.journal()?;
        let filter = Filter { projects: vec![old.to_string()], sources: vec![Source::Notes], ..Filter::default() };
        let notes: Vec<String> = self.cards(&filter, usize::MAX)?.into_iter().map(|card| card.id).collect();
        for opened in notes.iter().filter_map(|id| scope.open(id).transpose()) {
            let opened = opened?;
            crate::document::edit::check_editable(&opened.file, &opened.relative)?;
        }
        Ok(notes)
    }

    fn rename_project(&self, old: &ProjectName, new: &ProjectName, notes: &[String]) -> Result<()> {
        // Both names are private while the notes move, so that an interruption exposes nothing.
        if self.is_private(old)? {
            self.set_private(new, true)?;
        }
        let changes = Changes { project: Some(new.to_string()), ..Changes::default() };
        self.update_all(notes, &changes)?;
        self.journal()?.rename_project(old, new)?;
        let current = self.current_project()?.filter(|current| current.name.key() == old.key());
        self.change_config(|config| {
            let moved = config.projects.remove(&config.name_of(old)).unwrap_or_default();
            if moved.private {
                // The history still has notes under the old name, which a restore brings back.
                let former =
                    ProjectConfig { private: true, renamed_to: Some(new.to_string()), ..ProjectConfig::default() };
                config.projects.insert(old.to_string(), former);
            }
            let merged = config.projects.entry(config.name_of(new)).or_default();
            merged.remotes.extend(moved.remotes);
            merged.checkouts.extend(moved.checkouts);
            merged.other.extend(moved.other);
            merged.private |= moved.private;
            // An added folder is a part of the project that it is named after. Two cannot share a name.
            let is_taken = config.folders.iter().any(|folder| project_key(&folder.name) == new.key());
            match config.folders.iter_mut().find(|folder| project_key(&folder.name) == old.key()) {
                Some(folder) if is_taken => folder.private |= moved.private,
                Some(folder) => folder.name = new.to_string(),
                None => {}
            }
            current.inspect(|current| current.tie(new, config));
            Ok(())
        })?;
        // Fails, rightly, if the folder holds anything else.
        let _ = std::fs::remove_dir(self.settings().home.join(old.as_str()));
        Ok(())
    }

    pub fn change_config<T>(&self, change: impl FnOnce(&mut Config) -> Result<T>) -> Result<T> {
        Config::change(self.settings(), &Writer::lock(self.settings())?, change)
    }
}

fn no_current_project() -> Error {
    Error::Refused(Message::new("error-no-current-project"))
}
