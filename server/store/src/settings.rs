//! The process's environment, read once. Nothing else reads it.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};

use memoria_shared::messages::Message;

use crate::{Error, Result};

/// The journal's folder in the home, unless it is kept elsewhere.
pub const JOURNAL_FOLDER: &str = "_journal";

/// The process's settings. The type has no `Debug`, because a client's environment holds tokens.
#[derive(Clone)]
pub struct Settings {
    /// Where the notes are.
    pub home: PathBuf,
    pub user_home: Option<PathBuf>,
    /// The folder that decides the current project.
    pub working_folder: Option<PathBuf>,
    /// The folder that relative paths start from, where that is not the working folder.
    relative_to: Option<PathBuf>,
    variables: HashMap<String, String>,
}

impl Settings {
    pub fn from_environment() -> Result<Self> {
        let variables = env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        Self::new(variables, env::home_dir(), env::current_dir().ok())
    }

    /// Settings that owe nothing to the environment, for a scratch store.
    pub fn isolated(home: &Path) -> Self {
        Self {
            home: home.to_owned(),
            user_home: None,
            working_folder: None,
            relative_to: None,
            variables: HashMap::new(),
        }
    }

    pub fn new(
        variables: impl IntoIterator<Item = (String, String)>,
        user_home: Option<PathBuf>,
        working_folder: Option<PathBuf>,
    ) -> Result<Self> {
        let variables = variables
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .collect();
        let mut settings = Self {
            home: PathBuf::new(),
            user_home,
            working_folder,
            relative_to: None,
            variables,
        };
        let home = settings
            .path_variable("MEMORIA_HOME")
            .or_else(|| Some(settings.user_home.as_ref()?.join(".memoria")));
        settings.home = home.ok_or_else(|| Error::Refused(Message::new("error-no-home")))?;

        Ok(settings)
    }

    /// The settings for a client that works in `folder`. A relative path in a variable or in the
    /// config still leads where it did, so that all of a server's clients share one store.
    #[must_use]
    pub fn working_in(&self, folder: Option<PathBuf>) -> Self {
        Self {
            working_folder: folder,
            relative_to: self.base_folder().cloned(),
            ..self.clone()
        }
    }

    fn base_folder(&self) -> Option<&PathBuf> {
        self.relative_to.as_ref().or(self.working_folder.as_ref())
    }

    /// The value of an environment variable. An empty variable counts as unset.
    pub fn variable(&self, name: &str) -> Option<&str> {
        // Windows ignores the case of a name, and spells `PATH` as `Path`.
        if cfg!(windows) {
            let mut variables = self.variables.iter();
            return variables
                .find_map(|(own, value)| own.eq_ignore_ascii_case(name).then_some(&**value));
        }
        self.variables.get(name).map(String::as_str)
    }

    pub fn path_variable(&self, name: &str) -> Option<PathBuf> {
        self.variable(name).map(|written| self.absolute(written))
    }

    /// Makes a path absolute. Expands `~` too, since no shell does that for a path in a client's
    /// JSON.
    pub fn absolute(&self, written: &str) -> PathBuf {
        let path = match (
            Path::new(written).strip_prefix("~"),
            &self.user_home,
            self.base_folder(),
        ) {
            (Ok(rest), Some(user_home), _) => user_home.join(rest),
            (_, _, Some(base)) => base.join(written),
            _ => written.into(),
        };
        // Windows takes both slashes, but a path that is stored or shown should have one kind.
        match cfg!(windows) {
            true => path.components().collect(),
            false => path,
        }
    }

    /// The folder that holds the index, and all else that is not a memory and that git ignores.
    pub fn cache_folder(&self) -> PathBuf {
        self.home.join(".indice")
    }

    pub fn editor(&self) -> &str {
        let standard = if cfg!(windows) { "notepad" } else { "vi" };
        self.variable("VISUAL")
            .or(self.variable("EDITOR"))
            .unwrap_or(standard)
    }
}
