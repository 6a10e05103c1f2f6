//! Lists a root's Markdown files, each with a stamp that changes when the file does.

use std::fs;
use std::path::{Path, PathBuf};

use memoria_format::file_names::{evicted_file, markdown_stem};
use rayon::prelude::*;

use crate::root::Root;
use crate::stamp::{Shape, Stamp};

pub struct Visitor<'a> {
    /// A function that is called with each folder before the folder is listed.
    pub entering: &'a (dyn Fn(&Path) + Sync),
    pub wants: &'a (dyn Fn(&str, &Stamp) -> bool + Sync),
}

/// The files at and below `relative`.
pub fn walk(root: &Root, relative: &str) -> Vec<(String, Stamp)> {
    visit(
        root,
        relative,
        &Visitor {
            entering: &|_| {},
            wants: &|_, _| true,
        },
    )
}

/// The files at and below `relative` that the visitor wants.
pub fn visit(root: &Root, relative: &str, visitor: &Visitor) -> Vec<(String, Stamp)> {
    let (folder, name) = relative.rsplit_once('/').unwrap_or(("", relative));
    let Ok(path) = crate::files::confine(&root.path, folder).map(|folder| folder.join(name)) else {
        return Vec::new();
    };
    // The root itself may be a link, and the empty name ends the path in a separator, which follows
    // it.
    match fs::symlink_metadata(&path) {
        Ok(metadata) if metadata.is_dir() => walk_folder(root, relative, &path, visitor),
        Ok(metadata) if is_listed(relative, || path.clone(), metadata.file_type()) => {
            Vec::from_iter(visitor.wanted(
                relative.to_owned(),
                root.stamped(relative, Stamp::new(&metadata)),
            ))
        }
        _ => visitor.evicted(relative, &path),
    }
}

impl Visitor<'_> {
    fn wanted(&self, relative: String, stamp: Stamp) -> Option<(String, Stamp)> {
        (self.wants)(&relative, &stamp).then_some((relative, stamp))
    }

    /// Lists the file at `path` if iCloud has left only its placeholder.
    fn evicted(&self, relative: &str, path: &Path) -> Vec<(String, Stamp)> {
        if markdown_stem(relative).is_none() || path.exists() {
            return Vec::new();
        }
        let name = relative.rsplit('/').next().unwrap_or(relative);
        self.unreadable(
            relative,
            &path.with_file_name(format!(".{name}.icloud")),
            Shape::Evicted,
        )
    }

    /// Lists what cannot be read, so that it can be reported.
    fn unreadable(&self, relative: &str, path: &Path, shape: Shape) -> Vec<(String, Stamp)> {
        let stamp = fs::symlink_metadata(path).ok().map(|metadata| Stamp {
            shape,
            ..Stamp::new(&metadata)
        });
        Vec::from_iter(stamp.and_then(|stamp| self.wanted(relative.to_owned(), stamp)))
    }
}

fn walk_folder(
    root: &Root,
    relative: &str,
    path: &Path,
    visitor: &Visitor,
) -> Vec<(String, Stamp)> {
    (visitor.entering)(path);
    let Ok(entries) = fs::read_dir(path) else {
        return visitor.unreadable(relative, path, Shape::Closed);
    };
    // Few folders have annotations, and the files of the others need no second look.
    let has_annotations = root
        .annotations
        .as_ref()
        .is_some_and(|folder| folder.join(relative).is_dir());
    let visit = |mut files: Vec<(String, Stamp)>, entry: fs::DirEntry| {
        let name = entry.file_name();
        let evicted = name.to_str().and_then(evicted_file);
        let relative = [
            relative,
            if relative.is_empty() { "" } else { "/" },
            &evicted.map_or_else(|| name.to_string_lossy(), Into::into),
        ]
        .concat();
        match entry.file_type() {
            Ok(_) if !root.admits(&relative) => {}
            Ok(_) if let Some(name) = evicted => {
                files.extend(visitor.evicted(&relative, &path.join(name)))
            }
            Ok(kind) if !(kind.is_dir() || is_listed(&relative, || entry.path(), kind)) => {}
            Ok(_) if name.to_str().is_none() => {
                files.extend(visitor.unreadable(&relative, &entry.path(), Shape::Misnamed))
            }
            Ok(kind) if kind.is_dir() => {
                files.extend(walk_folder(root, &relative, &entry.path(), visitor))
            }
            _ => files.extend(entry.metadata().ok().and_then(|metadata| {
                let own = Stamp::new(&metadata);
                let stamp = if has_annotations {
                    root.stamped(&relative, own)
                } else {
                    own
                };
                visitor.wanted(relative, stamp)
            })),
        }
        files
    };
    let entries: Vec<fs::DirEntry> = entries.flatten().collect();
    entries
        .into_par_iter()
        .fold(Vec::new, visit)
        .collect::<Vec<_>>()
        .into_iter()
        .flatten()
        .collect()
}

/// A link to a folder is listed so that it can be reported, since its notes would otherwise be
/// silently missing.
fn is_listed(relative: &str, path: impl Fn() -> PathBuf, kind: fs::FileType) -> bool {
    markdown_stem(relative).is_some() || kind.is_symlink() && path().is_dir()
}
