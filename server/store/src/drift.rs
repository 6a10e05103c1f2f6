//! Whether the code that a lesson or rule speaks of is still there.

use std::path::Path;

use memoria_format::document::anchors;
use memoria_format::file_names::without_line;
use memoria_format::project_name::project_key;
use memoria_shared::kind::Kind;
use memoria_shared::note::{Card, Details, Drift};

use crate::files::{confine, read_text};
use crate::{Scope, Viewer, sources};

/// The checkout that holds a memory's files, if the memory can drift and the viewer is within its
/// project. The window counts as within every project.
pub fn checkout_of<'a>(scope: &'a Scope, card: &Card) -> Option<&'a Path> {
    if !sources::policy(card.source).can_drift
        || !(card.kind == Kind::Lesson || card.kind.is_rule())
    {
        return None;
    }
    let bound = || {
        let (_, project) = scope
            .config
            .projects
            .iter()
            .find(|(name, _)| project_key(name) == project_key(&card.project))?;
        project
            .checkouts
            .iter()
            .map(|path| path.as_path())
            .find(|path| scope.viewer == Viewer::Person && path.is_dir())
    };
    scope
        .current_if(&card.project)
        .map(|current| current.work_tree())
        .or_else(bound)
}

/// Whether one of a note's files has gone, or else whether code that it quotes has changed.
pub fn detect(checkout: &Path, details: &Details) -> Option<Drift> {
    if !gone(checkout, details).is_empty() {
        return Some(Drift::Gone);
    }
    (!changed(checkout, details).is_empty()).then_some(Drift::Changed)
}

/// The files that have gone since the note was last confirmed.
pub fn gone(checkout: &Path, details: &Details) -> Vec<String> {
    absent(checkout, &details.files)
        .into_iter()
        .filter(|file| !details.absent.contains(file))
        .collect()
}

/// The note's anchors that its files no longer hold.
pub fn changed(checkout: &Path, details: &Details) -> Vec<String> {
    let code = if details.anchors.is_empty() {
        String::new()
    } else {
        code_in(checkout, &details.files)
    };
    details
        .anchors
        .iter()
        .filter(|anchor| !code.contains(&anchors::without_spaces(anchor)))
        .cloned()
        .collect()
}

/// The code that `text` quotes and that stands in `files`.
pub fn anchors_in(checkout: &Path, files: &[String], text: &str) -> Vec<String> {
    if files.is_empty() {
        Vec::new()
    } else {
        anchors::find(text, || code_in(checkout, files))
    }
}

/// The `files` that are missing from the checkout. A path that leaves the checkout, or is a
/// pattern, is never looked at.
pub fn absent(checkout: &Path, files: &[String]) -> Vec<String> {
    let is_absent = |file: &&String| {
        !file.contains(['*', '?', '{'])
            && confine(checkout, without_line(file)).is_ok_and(|path| !path.exists())
    };
    files.iter().filter(is_absent).cloned().collect()
}

fn code_in(checkout: &Path, files: &[String]) -> String {
    let texts = files
        .iter()
        .take(50)
        .filter_map(|file| read_text(checkout, without_line(file)).ok()?);
    texts
        .map(|file| anchors::without_spaces(file.text()))
        .collect::<Vec<_>>()
        .join("\n")
}
