//! The folders that memories come from. A new source is a new kind of [`Root`], and nothing more.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use memoria_shared::kind::Source;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use crate::Settings;

/// The journal's folder in the home, unless it is kept elsewhere.
pub const JOURNAL_FOLDER: &str = "_journal";

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Root {
    pub source: Source,
    pub path: PathBuf,
    /// Tells the roots of one source apart in ids. Empty where a source has one root.
    pub label: String,
    /// The project of every file in it, whatever their headers say.
    pub project: Option<String>,
    /// If not empty, the only relative paths that belong to it.
    pub only: Vec<String>,
    /// Relative paths that do not belong to it.
    pub except: Vec<String>,
    /// The relative path of its archive.
    pub archive: Option<String>,
}

impl Root {
    /// The whole home, for the files of Memória's own that are kept there.
    pub fn home(settings: &Settings) -> Self {
        Self { source: Source::Notes, path: settings.home.clone(), ..Self::default() }
    }

    /// Leaves out those of `others` that lie inside it, so that a file belongs to the innermost source alone.
    /// `real` is its own real path, and theirs are real too.
    pub(crate) fn cede(&mut self, real: &Path, others: &[PathBuf]) {
        let inside = others.iter().filter_map(|other| slashed(other.strip_prefix(real).ok()?));
        let inside: Vec<String> = inside.filter(|relative| !relative.is_empty() && self.admits(relative)).collect();
        self.except.extend(inside);
    }

    /// Keys its rows in the index. It covers all that shapes a row, so processes that differ in any of it share none.
    pub(crate) fn key(&self) -> i64 {
        Xxh3DefaultBuilder.hash_one(self).cast_signed() >> 16
    }

    /// Whether a file or folder belongs to it, or leads to one that does.
    pub fn admits(&self, relative: &str) -> bool {
        let is_hidden = relative.split('/').any(|name| name.starts_with('.') || name == "node_modules");
        let is_listed = self.only.iter().any(|path| is_within(relative, path) || is_within(path, relative));
        // Other spellings of a path must not get round an exception.
        let is_misspelled = relative.contains("//") || cfg!(windows) && relative.contains('\\');
        let is_excepted = |path: &String| match cfg!(target_os = "linux") {
            true => is_within(relative, path),
            false => is_within(&caseless(relative), &caseless(path)),
        };
        !is_hidden && !is_misspelled && (self.only.is_empty() || is_listed) && !self.except.iter().any(is_excepted)
    }

    pub fn id_of(&self, relative: &str) -> String {
        match (self.source, self.label.as_str()) {
            (Source::Notes, _) => relative.to_owned(),
            (source, "") => format!("{}:{relative}", source.as_str()),
            (source, label) => format!("{}:{label}/{relative}", source.as_str()),
        }
    }

    /// The relative path in an id or an absolute path, if that is one of this root's.
    pub fn relative_of(&self, id_or_path: &str) -> Option<String> {
        let relative = match Path::new(id_or_path).is_absolute() {
            true => self.relative_path(Path::new(id_or_path))?,
            false => id_or_path.strip_prefix(&self.id_of(""))?.to_owned(),
        };
        self.admits(&relative).then_some(relative)
    }

    /// `path` below the root, with `/` on every system.
    pub fn relative_path(&self, path: &Path) -> Option<String> {
        let below = path
            .strip_prefix(&self.path)
            .ok()
            .or_else(|| path.strip_prefix(dunce::canonicalize(&self.path).ok()?).ok())?;
        slashed(below)
    }
}

fn slashed(relative: &Path) -> Option<String> {
    Some(relative.iter().map(|name| name.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
}

fn caseless(path: &str) -> String {
    path.nfc().flat_map(char::to_lowercase).collect()
}

/// The path without links, as far as it exists.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let missing = || Some(real_path(path.parent()?).join(path.file_name()?));
    dunce::canonicalize(path).ok().or_else(missing).unwrap_or_else(|| path.to_owned())
}

/// Whether the relative `path` is `folder` or lies below it.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The file name without its Markdown extension; `None` if it has none.
pub fn markdown_stem(relative: &str) -> Option<&str> {
    let (stem, extension) = relative.rsplit('/').next()?.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("md") || extension.eq_ignore_ascii_case("markdown")).then_some(stem)
}
