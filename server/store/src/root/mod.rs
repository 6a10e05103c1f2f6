//! A root: one folder that memories come from.

mod policy;

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use memoria_format::document::{Document, Origin, Vault};
use memoria_format::file_names::is_within;
use memoria_format::limits::HEADER_BYTES;
use memoria_format::project_name::{INBOX, project_key};
use memoria_format::text_file::TextFile;
use memoria_format::util::OrLog;
use memoria_shared::kind::Source;
pub use policy::{Editing, Policy};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use crate::Settings;
use crate::stamp::Stamp;

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Root {
    /// What the folder's source allows.
    pub policy: &'static Policy,
    pub path: PathBuf,
    /// Tells the roots of one source apart in ids. Empty where a source has one root.
    pub label: String,
    /// The project of every file in the root, whatever the files' headers say.
    pub project: Option<String>,
    /// If not empty, the only relative paths that belong to the root.
    pub only: Vec<String>,
    /// Relative paths that do not belong to the root.
    pub except: Vec<String>,
    /// The relative path of the root's archive.
    pub archive: Option<String>,
    /// The folder in the home that has its files' annotations, if it is read-only.
    pub annotations: Option<PathBuf>,
    /// The tool that keeps its notes in the folder.
    pub vault: Option<Vault>,
}

impl Root {
    pub fn new(policy: &'static Policy, path: PathBuf) -> Self {
        Self {
            policy,
            path,
            label: String::new(),
            project: None,
            only: Vec::new(),
            except: Vec::new(),
            archive: None,
            annotations: None,
            vault: None,
        }
    }

    /// The whole home, for writing the files of Memória's own that are kept there.
    pub fn home(settings: &Settings) -> Self {
        static OWN_FILES: Policy = Policy {
            editing: Editing::Files,
            ..Policy::read_only(Source::Notes)
        };
        Self::new(&OWN_FILES, settings.home.clone())
    }

    /// Reads one of the root's files as a document. `modified` dates a file that states no date.
    pub fn parse(&self, file: &TextFile, relative: &str, modified: Timestamp) -> Document {
        let annotation = self
            .annotations
            .as_ref()
            .and_then(|folder| read_annotation(&folder.join(relative)));
        let origin = Origin {
            annotation: annotation.as_ref().map(TextFile::text),
            id: self.id_of(relative),
            source: self.policy.source,
            relative,
            modified,
            project: self.project.as_deref(),
            default_project: if self.policy.has_project_folders {
                self.project_folder(relative).unwrap_or(INBOX)
            } else {
                ""
            },
            is_archived: self.is_archived(relative),
            dialect: self.policy.dialect,
            vault: self.vault,
            text_of: &|body| (self.policy.indexed_text)(self, relative, body),
        };
        Document::parse(file, &origin)
    }

    /// The project in whose folder a file is. A file that was moved by hand may name another in its
    /// header.
    pub fn project_folder<'a>(&self, relative: &'a str) -> Option<&'a str> {
        relative
            .split_once('/')
            .filter(|_| self.policy.has_project_folders)
            .map(|(folder, _)| folder)
    }

    /// A file's stamp, which also changes when its annotation does.
    pub(crate) fn stamped(&self, relative: &str, own: Stamp) -> Stamp {
        let annotation = self
            .annotations
            .as_ref()
            .and_then(|folder| Stamp::of(&folder.join(relative)));
        annotation.map_or(own, |annotation| own.together_with(annotation))
    }

    /// The stamp that a walk gives a file.
    pub fn stamp(&self, relative: &str) -> Option<Stamp> {
        Stamp::of(&self.path.join(relative)).map(|own| self.stamped(relative, own))
    }

    /// Whether the root may hold memories of one of these projects.
    pub fn serves(&self, projects: &[String]) -> bool {
        let is_named = |own: &String| {
            projects
                .iter()
                .any(|name| project_key(name) == project_key(own))
        };
        self.project.as_ref().is_none_or(is_named)
    }

    pub fn is_archived(&self, relative: &str) -> bool {
        self.archive
            .as_ref()
            .is_some_and(|archive| is_within(relative, archive))
    }

    /// Excludes the folders in `others` that lie inside this root, so that a file belongs to the
    /// innermost source alone. `real` is this root's real path; `others` are real paths too.
    pub(crate) fn exclude_nested(&mut self, real: &Path, others: &[PathBuf]) {
        let inside = others
            .iter()
            .filter_map(|other| slashed(other.strip_prefix(real).ok()?));
        let inside: Vec<String> = inside
            .filter(|relative| !relative.is_empty() && self.admits(relative))
            .collect();
        self.except.extend(inside);
    }

    /// The key of this root's rows in the index. The key covers all that shapes a row, so processes
    /// whose roots differ in any way share no rows.
    pub fn key(&self) -> i64 {
        Xxh3DefaultBuilder.hash_one(self).cast_signed() >> 16
    }

    /// Whether a file or folder belongs to this root, or leads to one that does.
    pub fn admits(&self, relative: &str) -> bool {
        let is_hidden = relative
            .split('/')
            .any(|name| name.starts_with('.') || name == "node_modules");
        let is_listed = self
            .only
            .iter()
            .any(|path| is_within(relative, path) || is_within(path, relative));
        // Other spellings of a path must not get round an exception.
        let is_misspelled = relative.contains("//") || cfg!(windows) && relative.contains('\\');
        let is_excepted = |path: &String| match cfg!(target_os = "linux") {
            true => is_within(relative, path),
            false => is_within(&caseless(relative), &caseless(path)),
        };
        !is_hidden
            && !is_misspelled
            && !(self.policy.leaves_out)(relative)
            && (self.only.is_empty() || is_listed)
            && !self.except.iter().any(is_excepted)
    }

    pub fn id_of(&self, relative: &str) -> String {
        match (self.policy.source.as_str(), self.label.as_str()) {
            _ if self.policy.has_project_folders => relative.to_owned(),
            (source, "") => format!("{source}:{relative}"),
            (source, label) => format!("{source}:{label}/{relative}"),
        }
    }

    /// The relative path in an id or an absolute path, if that is one of this root's.
    pub(crate) fn relative_of(&self, id_or_path: &str) -> Option<String> {
        let relative = match Path::new(id_or_path).is_absolute() {
            true => self.relative_path(Path::new(id_or_path))?,
            false => id_or_path.strip_prefix(&self.id_of(""))?.to_owned(),
        };
        self.admits(&relative).then_some(relative)
    }

    /// `path` below the root, with `/` on every system.
    pub fn relative_path(&self, path: &Path) -> Option<String> {
        let below = path.strip_prefix(&self.path).ok().or_else(|| {
            path.strip_prefix(dunce::canonicalize(&self.path).ok()?)
                .ok()
        })?;
        slashed(below)
    }
}

fn slashed(relative: &Path) -> Option<String> {
    Some(
        relative
            .iter()
            .map(|name| name.to_str())
            .collect::<Option<Vec<_>>>()?
            .join("/"),
    )
}

fn caseless(path: &str) -> String {
    path.nfc().flat_map(char::to_lowercase).collect()
}

/// An annotation is a header and no more, so a larger file, a link or a pipe is none.
fn read_annotation(path: &Path) -> Option<TextFile> {
    Stamp::of(path).filter(|stamp| stamp.is_regular() && stamp.size <= 2 * HEADER_BYTES as u64)?;
    Some(TextFile::decode(
        &std::fs::read(path).or_log("read an annotation")?,
    ))
}
