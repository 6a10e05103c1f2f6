//! Any file of the journal, by its path.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use jiff::{Timestamp, ZonedDateTime};
use memoria_format::document::edit::{Value, set_field};
use memoria_format::document::header::Header;
use memoria_format::document::projects::possible_projects;
use memoria_format::document::{Field, dates, values};
use memoria_format::file_names::{is_portable, is_within, markdown_stem};
use memoria_format::limits;
use memoria_format::merge::without_conflict_markers;
use memoria_format::redact::{Redacted, excerpt, redact};
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use memoria_store::conflict_copy::is_copy;
use memoria_store::files::{Earlier, confine, read_text};
use memoria_store::sources::journal::{CONFIG_FILE, digest};
use memoria_store::stamp::Stamp;
use memoria_store::walk::walk;
use memoria_store::{Error, Result, Viewer};
use sha2::{Digest, Sha256};

use super::{Journal, Readers, StatusFile, Written, owner, required};

pub enum Listed {
    Folder {
        name: String,
        markdown_files: usize,
    },
    File {
        name: String,
        bytes: u64,
        modified: ZonedDateTime,
    },
}

/// What is on disk after a write, for the sender to compare with what it meant to send.
pub struct Stored {
    pub written: Written,
    pub bytes: usize,
    pub sha256: String,
}

impl Journal<'_> {
    /// One level of a folder: its folders, then its files, each in order of name.
    pub fn list(&self, folder: &str) -> Result<Vec<Listed>> {
        let folder = self.path(folder)?;
        let path = confine(&self.root.path, &folder)?;
        if !path.is_dir() {
            return if folder.is_empty() {
                Ok(Vec::new())
            } else {
                Err(not_found(&folder))
            };
        }
        let prefix = if folder.is_empty() {
            String::new()
        } else {
            format!("{folder}/")
        };
        let (markdown, hidden) = (walk(&self.root, &folder), self.hidden_files(&folder));
        let mut counts = HashMap::<&str, usize>::default();
        for (below, _) in markdown
            .iter()
            .filter(|(below, stamp)| stamp.is_regular() && !hidden.contains(below))
        {
            *counts
                .entry(below[prefix.len()..].split('/').next().unwrap_or_default())
                .or_default() += 1;
        }
        let stamps: HashMap<&str, _> = markdown
            .iter()
            .map(|(below, stamp)| (below.as_str(), stamp))
            .collect();
        let mut children = Vec::new();
        for child in fs::read_dir(&path).map_err(Error::io(&path))?.flatten() {
            let (Ok(name), Ok(kind)) = (child.file_name().into_string(), child.file_type()) else {
                continue;
            };
            let relative = format!("{prefix}{name}");
            if self.serves(&relative)
                && !hidden.contains(&relative)
                && (kind.is_dir() || kind.is_file())
            {
                children.push((kind.is_file(), name, relative));
            }
        }
        children.sort_unstable();
        let listed = children
            .into_iter()
            .filter_map(|(is_file, name, relative)| {
                if !is_file {
                    return Some(Listed::Folder {
                        markdown_files: counts.get(name.as_str()).copied().unwrap_or(0),
                        name,
                    });
                }
                let stamp = stamps
                    .get(relative.as_str())
                    .map(|stamp| **stamp)
                    .or_else(|| Stamp::of(&path.join(&name)))?;
                let modified =
                    dates::local(Timestamp::try_from(stamp.modified).unwrap_or_default());
                Some(Listed::File {
                    name,
                    bytes: stamp.size,
                    modified,
                })
            });
        Ok(listed.collect())
    }

    /// A text file whole, with its secrets masked.
    pub fn read_file(&self, path: &str) -> Result<String> {
        let path = self.path(required("path", path)?)?;
        // The tracker quotes the open items of every project.
        if self.is_bookkeeping(&path)
            && !path.eq_ignore_ascii_case(CONFIG_FILE)
            && !self.hidden_projects.is_empty()
        {
            return Err(Error::Refused(
                Message::new("journal-protected").with("path", path),
            ));
        }
        let file = self.open_file(&path)?.ok_or_else(|| not_found(&path))?;
        if file.text().contains('\0') {
            return Err(Error::Refused(
                Message::new("journal-binary").with("path", path),
            ));
        }
        self.memory.shown().whole(&self.id_of(&path), file.text());
        Ok(redact(&self.without_private_entries(&path, file.text())).into_owned())
    }

    /// Makes or replaces a file. Changes made since the client read the file are kept.
    pub fn write_file(&self, path: &str, content: &str) -> Result<Stored> {
        let new = Redacted::new(content);
        let mut sent = TextFile::new(&new);
        let stored = self.store(path, content, Earlier::Kept, |file, written| {
            self.mark_private(&mut sent, written)?;
            let sent = Redacted::assembled(sent.text().to_owned());
            let revised =
                self.memory
                    .shown()
                    .revise(&self.id_of(&written.path), file.text(), &sent)?;
            file.replace(&revised.text);
            (written.masked, written.is_merged) = (new.masked_in("content"), revised.is_merged);
            Ok(())
        })?;
        self.memory
            .shown()
            .whole(&self.id_of(&stored.written.path), sent.text());
        Ok(stored)
    }

    /// Adds to a file, or makes it. No line end is added.
    pub fn append_file(&self, path: &str, content: &str) -> Result<Stored> {
        let mut added = Redacted::default();
        let stored = self.store(path, content, Earlier::Dropped, |file, written| {
            if file.text().is_empty() {
                self.memory.shown().whole(&self.id_of(&written.path), "");
            }
            added = Redacted::continuing(file.text(), content);
            file.push(&added);
            written.masked = added.masked_in("content");
            self.mark_private(file, written)
        })?;
        self.memory
            .shown()
            .appended(&self.id_of(&stored.written.path), added.as_str());
        Ok(stored)
    }

    /// Who will read what a private project writes at `path`. Its files need a header that names
    /// it, so it cannot write a file that has no place for one, or that others read already.
    fn readers_of(&self, path: &str, file: Option<&TextFile>) -> Result<Option<Readers>> {
        let is_status_file = [StatusFile::Context, StatusFile::State]
            .iter()
            .any(|which| self.status_file_path(*which).eq_ignore_ascii_case(path));
        if !self.is_private {
            Ok(None)
        } else if is_status_file {
            Ok(Some(Readers::EveryProject))
        } else if markdown_stem(path).is_some()
            && file.is_none_or(|file| file.text().is_empty() || self.is_marked(file))
        {
            Ok(Some(Readers::ThisProject))
        } else {
            Err(Error::Refused(
                Message::new("journal-shared").with("path", shown(path)),
            ))
        }
    }

    fn is_marked(&self, file: &TextFile) -> bool {
        owner(project_of(file.text()).as_deref()) == self.owner
    }

    /// Names the current project in the header of a file that only it may read.
    fn mark_private(&self, file: &mut TextFile, written: &Written) -> Result<()> {
        if let Some(project) = &self.project
            && written.readers == Some(Readers::ThisProject)
            && !self.is_marked(file)
        {
            set_field(file, Field::Project, &Value::Text(Redacted::new(project)))?;
        }
        Ok(())
    }

    fn store(
        &self,
        path: &str,
        content: &str,
        earlier: Earlier,
        edit: impl FnOnce(&mut TextFile, &mut Written) -> Result<()>,
    ) -> Result<Stored> {
        limits::check_write(content.len())?;
        let path = self.changeable(path)?;
        self.change(|writer, touched| {
            let file = self.open_file(&path)?;
            if file.is_none() && !(path.split('/').all(is_portable) && redact(&path) == path) {
                return Err(Error::Refused(
                    Message::new("journal-bad-file-name").with("path", shown(&path)),
                ));
            }
            let mut written = Written {
                path: path.clone(),
                readers: self.readers_of(&path, file.as_ref())?,
                ..Written::default()
            };
            let mut file = file.unwrap_or_default();
            if self.without_private_entries(&path, file.text()).len() < file.text().len() {
                return Err(Error::Refused(
                    Message::new("journal-private").with("path", &path),
                ));
            }
            edit(&mut file, &mut written)?;
            writer.write(&self.root, &path, &file, earlier)?;
            touched.push(path.clone());
            // The hash of a text with a secret in it would let the secret be guessed.
            let bytes = match redact(file.text()) {
                Cow::Owned(masked) => masked.into_bytes().into(),
                Cow::Borrowed(_) => file.bytes(),
            };
            let sha256 = Sha256::digest(&bytes)
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect();
            Ok(Stored {
                written,
                bytes: bytes.len(),
                sha256,
            })
        })
    }

    /// A file as it is on disk, or `None` if there is none. A private project's file is refused.
    pub(super) fn open_file(&self, path: &str) -> Result<Option<TextFile>> {
        match read_text(&self.root.path, &self.path(path)?)? {
            Some(file) if !self.hidden_projects.is_empty() && !self.shows_file(file.text()) => Err(
                Error::Refused(Message::new("journal-private").with("path", path)),
            ),
            file => Ok(file),
        }
    }

    fn shows_file(&self, text: &str) -> bool {
        let possible = possible_projects(&without_conflict_markers(text));
        self.shows(project_of(text).as_deref())
            && possible.iter().all(|name| self.shows(Some(name)))
    }

    /// The relative path that a relative path, an absolute one or an id means, if it is the
    /// journal's.
    pub(super) fn path(&self, written: &str) -> Result<String> {
        limits::check("journal-path-too-long", written.len(), limits::QUERY_BYTES)?;
        let outside = || Error::Refused(Message::new("error-outside").with("path", shown(written)));
        let written = written.trim();
        let relative = match written
            .strip_prefix(&self.root.id_of(""))
            .unwrap_or(written)
        {
            "/" => String::new(),
            absolute if Path::new(absolute).has_root() => self
                .root
                .relative_path(Path::new(absolute))
                .ok_or_else(outside)?,
            relative => relative.to_owned(),
        };
        let names: Vec<&str> = relative
            .split(['/', '\\'])
            .filter(|name| !matches!(*name, "" | "."))
            .collect();
        // Windows drops a final dot or space, and reads a colon as a stream of the file before it.
        if names.contains(&"..") || cfg!(windows) && !names.iter().all(|name| is_portable(name)) {
            return Err(outside());
        }
        let relative = names.join("/");
        if !self.serves(&relative) {
            return Err(Error::Refused(
                Message::new("journal-not-its-own").with("path", shown(&relative)),
            ));
        }
        Ok(relative)
    }

    /// Resolves a path like [`Self::path`], for a file that is to be written or moved.
    pub(super) fn changeable(&self, written: &str) -> Result<String> {
        let path = self.path(written)?;
        required("path", &path)?;
        if self.is_bookkeeping(&path) {
            return Err(Error::Refused(
                Message::new("journal-protected").with("path", path),
            ));
        }
        Ok(path)
    }

    fn serves(&self, path: &str) -> bool {
        (self.root.admits(path) || path == CONFIG_FILE)
            && (self.viewer == Viewer::Person || !is_copy(&self.root, path))
    }

    fn is_bookkeeping(&self, path: &str) -> bool {
        [CONFIG_FILE, &self.layout.tracker()]
            .iter()
            .any(|own| is_within(&path.to_lowercase(), &own.to_lowercase()))
    }

    /// The Markdown files at and below `path` that belong to a private project.
    pub(super) fn hidden_files(&self, path: &str) -> HashSet<String> {
        if self.hidden_projects.is_empty() {
            return HashSet::default();
        }
        let mut entries = self.entries_below(path, |_| true);
        entries.retain(|entry| !self.shows_entry(entry));
        entries.iter().map(|entry| entry.path.clone()).collect()
    }

    fn without_private_entries<'t>(&self, path: &str, text: &'t str) -> Cow<'t, str> {
        match digest::originals_of(&self.root, path).filter(|_| !self.hidden_projects.is_empty()) {
            Some(originals) => {
                let hidden = self.hidden_files(&originals);
                digest::keeping(text, |name, entry| {
                    self.shows(digest::project_in(entry))
                        && !hidden.contains(&format!("{originals}/{name}"))
                })
                .into()
            }
            None => text.into(),
        }
    }
}

pub(super) fn project_of(text: &str) -> Option<String> {
    values::code(Header::of(text).ok()?.entry(Field::Project.keys())?.value)
}

pub(super) fn not_found(path: &str) -> Error {
    Error::NotFound(Message::new("journal-not-found").with("path", shown(path)))
}

fn shown(path: &str) -> String {
    excerpt(path, 200)
}
