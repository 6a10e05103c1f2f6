//! Rules and pins straight from their files, for when the index is missing, being built or
//! unusable. The few files that matter go into an index in memory, so the same queries answer from
//! it.

use jiff::Timestamp;
use memoria_format::analyser::TermWriter;
use memoria_format::document::header::Header;
use memoria_format::document::{Field, values};
use memoria_format::project_name::ProjectName;
use memoria_format::util::OrLog;
use memoria_shared::kind::Kind;
use memoria_store::conflict_copy::is_copy;
use memoria_store::files::read_text_at;
use memoria_store::project::spelled_as_in;
use memoria_store::root::Root;
use memoria_store::stamp::StampedFile;
use memoria_store::walk::walk;
use memoria_store::{Result, Scope};
use rayon::prelude::*;

use crate::db::{self, IndexedFile, Snapshot, Update};

/// The fields that make a note a rule or a pin, or that take one out of force.
const FIELDS: [Field; 5] = [
    Field::Commands,
    Field::Paths,
    Field::Patterns,
    Field::Pinned,
    Field::Supersedes,
];

/// The folders whose memories may be offered unasked, each as a root and a relative path.
pub fn offered_folders(scope: &Scope) -> Vec<(&Root, String)> {
    let projects = scope.auto_recall_filter().projects;
    let mut folders = Vec::new();
    for root in scope
        .roots
        .iter()
        .filter(|root| root.policy.is_recalled_unasked && root.serves(&projects))
    {
        if root.policy.has_project_folders {
            let names = projects
                .iter()
                .filter_map(|name| ProjectName::new(name).ok());
            folders.extend(names.map(|name| (root, spelled_as_in(&root.path, name).to_string())));
        } else {
            folders.push((root, String::new()));
        }
    }
    folders
}

/// Runs `answer` on the rules and pins of the offered folders, and on their notes that have the
/// text `mentioning`.
pub fn read<T>(
    scope: &Scope,
    mentioning: Option<&str>,
    answer: impl FnOnce(&Snapshot) -> Result<T>,
) -> Result<T> {
    let (mut connection, mut writer) = (db::in_memory()?, TermWriter::default());
    let mut update = Update::begin(&mut connection)?;
    let offered = offered_folders(scope)
        .into_iter()
        .flat_map(|(root, folder)| {
            walk(root, &folder)
                .into_iter()
                .map(move |file| (root, file))
        });
    let files: Vec<_> = offered
        .map(|(root, file)| (root, file, false))
        .chain(annotated_files(scope))
        .collect();
    let documents = files
        .into_par_iter()
        .filter_map(|(root, (path, stamp), is_annotated)| {
            if !stamp.is_regular() || is_copy(root, &path) {
                return None;
            }
            let file = read_text_at(&root.path.join(&path)).or_log("read a note")??;
            let is_wanted = is_annotated
                || may_be_rule(file.text())
                || mentioning.is_some_and(|text| file.text().contains(text));
            let modified = Timestamp::try_from(stamp.modified).unwrap_or_default();
            is_wanted.then(|| (root, root.parse(&file, &path, modified), path))
        });
    let mut seen = foldhash::HashSet::default();
    for (root, document, path) in documents.collect::<Vec<_>>() {
        if seen.insert(document.card.id.clone()) {
            update.put(
                root.key(),
                &path,
                Some((&IndexedFile::new(document, root, &path, 0, &mut writer), 0)),
            )?;
        }
    }
    update.commit()?;
    log::debug!("read the rules from their files");
    let mut snapshot = Snapshot::begin(&mut connection, scope, true)?;
    snapshot.is_rules_only = true;
    answer(&snapshot)
}

/// The files of any root that have an annotation.
fn annotated_files(scope: &Scope) -> impl Iterator<Item = (&Root, StampedFile, bool)> {
    scope.roots.iter().flat_map(|root| {
        let annotations = root
            .annotations
            .iter()
            .flat_map(|folder| walk(&Root::new(root.policy, folder.clone()), ""));
        annotations
            .filter(|(path, _)| root.admits(path))
            .flat_map(|(path, _)| walk(root, &path))
            .map(move |file| (root, file, true))
    })
}

fn may_be_rule(text: &str) -> bool {
    Header::of(text).is_ok_and(|header| {
        let kind = header
            .entry(Field::Kind.keys())
            .and_then(|entry| Kind::parse(&values::code(entry.value)?));
        kind.is_some_and(Kind::is_rule)
            || FIELDS
                .iter()
                .any(|field| header.entry(field.keys()).is_some())
    })
}
