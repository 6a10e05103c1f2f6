//! A project's name, which is also the name of its folder.

use std::fmt;
use std::path::Path;

use memoria_shared::fold::name_key;
use memoria_shared::messages::Message;
pub use memoria_shared::project::{GLOBAL, INBOX};
use unicode_normalization::UnicodeNormalization;

use crate::Refusal;
use crate::file_names::{is_forbidden, is_reserved};
use crate::redact::{Redacted, excerpt};

const LONGEST_BYTES: usize = 120;

/// A project's name, valid as an ordinary, visible folder on every system.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectName(String);

impl ProjectName {
    pub fn new(written: &str) -> Result<Self, Refusal> {
        let name = folder_name(Redacted::new(written).as_str());
        if name.is_empty() || name.len() > LONGEST_BYTES {
            let shown = excerpt(written, 60);
            return Err(Refusal(
                Message::new("error-project-name").with("name", shown),
            ));
        }
        Ok(Self(name))
    }

    /// The spelling of the project's own folder, if that is among `folders`.
    #[must_use]
    pub fn spelled_as_in(self, folders: impl Iterator<Item = String>) -> Self {
        let key = self.key();
        folders
            .filter(|name| !name.starts_with(['.', '_']) && project_key(name) == key)
            .min()
            .map_or(self, Self)
    }

    pub fn key(&self) -> String {
        name_key(&self.0)
    }

    /// Candidate names for the project in `folder`: the folder's name, then with its parent's name
    /// in front, then numbered. There are enough to find a free one when `taken` names are in use.
    pub fn after_folder(folder: &Path, taken: usize) -> impl Iterator<Item = Self> + use<> {
        let name_of = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .trim_end_matches(".git")
                .to_owned()
        };
        let plain = name_of(folder);
        let longer = format!(
            "{}-{plain}",
            folder.parent().map(name_of).unwrap_or_default()
        );
        let unnumbered = [plain, longer.clone()];
        let names = unnumbered
            .into_iter()
            .chain((2..taken + 3).map(move |number| format!("{longer}-{number}")));
        names
            .filter_map(|name| Self::new(&name).ok())
            .filter(|name| ![GLOBAL, INBOX].contains(&name.key().as_str()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for ProjectName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A key that is equal for all the spellings of one project's name.
pub fn project_key(written: &str) -> String {
    name_key(&folder_name(written))
}

fn folder_name(written: &str) -> String {
    // Every request takes the key of every project's name, and normalising is most of that cost.
    let name = if written.is_ascii() {
        written.replace(is_forbidden, "-")
    } else {
        written.nfc().collect::<String>().replace(is_forbidden, "-")
    };
    let name = name.trim_matches(|c: char| c.is_whitespace() || matches!(c, '.' | '_' | '-'));
    if is_reserved(name) {
        format!("project-{name}")
    } else {
        name.to_owned()
    }
}
