//! The sources that memories come from. Each module here says what its source allows, and which of
//! its folders a request may see.

pub mod added_folders;
pub mod auto_memory;
pub mod conversations;
pub mod journal;
pub mod notes;
pub mod team;

use std::path::PathBuf;

use memoria_shared::kind::Source;

use crate::config::Config;
use crate::project::CurrentProject;
use crate::root::{Editing, Policy, Root};
use crate::{Settings, Viewer};

/// Each source's policy, in the order of [`Source`], and how its folders are found.
const SOURCES: [(&Policy, FindFolders); Source::ALL.len()] = [
    (&notes::POLICY, notes::folders),
    (&journal::POLICY, journal::folders),
    (&auto_memory::POLICY, auto_memory::folders),
    (&added_folders::POLICY, added_folders::folders),
    (&team::POLICY, team::folders),
    (&conversations::POLICY, conversations::folders),
];

type FindFolders = fn(&Request) -> Folders;

/// What a source is told, to decide what a request may see of it.
pub struct Request<'a> {
    pub settings: &'a Settings,
    pub config: &'a Config,
    pub viewer: Viewer,
    pub project: Option<&'a CurrentProject>,
    /// The keys of the private projects that the viewer is outside of.
    pub hidden_projects: &'a [String],
    /// The projects that the request asks for by name.
    pub named_projects: &'a [String],
    pub journal: &'a journal::Location,
}

/// A source's answer to a [`Request`].
pub struct Folders {
    /// The real path of every folder of the source, whoever may see it.
    pub owned: Vec<PathBuf>,
    /// The folders that the request may see, each with its real path.
    pub visible: Vec<(Root, PathBuf)>,
}

pub fn policy(source: Source) -> &'static Policy {
    SOURCES[source as usize].0
}

/// The sources whose policy passes a test.
pub fn allowing(allows: impl Fn(&Policy) -> bool) -> Vec<Source> {
    SOURCES
        .iter()
        .filter(|(policy, _)| allows(policy))
        .map(|(policy, _)| policy.source)
        .collect()
}

/// The roots that a request may see, the notes' first. A folder inside another belongs to the inner
/// source alone, even when that is hidden, so all viewers share one set of rows.
pub fn roots(request: &Request) -> Vec<Root> {
    let found = SOURCES.map(|(_, folders)| folders(request));
    let owned: Vec<PathBuf> = found
        .iter()
        .flat_map(|folders| folders.owned.clone())
        .collect();
    let (mut roots, mut written) = (Vec::new(), Vec::new());
    for (mut root, real) in found.into_iter().flat_map(|folders| folders.visible) {
        if root.policy.editing != Editing::Never {
            written.push(real.clone());
        } else if written.contains(&real) {
            continue;
        }
        if root.policy.editing == Editing::Never {
            root.annotations = Some(request.settings.home.join(annotation_folder(&root)));
        }
        root.exclude_nested(&real, &owned);
        roots.push(root);
    }
    roots
}

/// The folder in the home that has all annotations.
pub const ANNOTATIONS: &str = ".annotations";

/// The folder, relative to the home, that has the annotations of a read-only root's files.
pub fn annotation_folder(root: &Root) -> String {
    format!(
        "{ANNOTATIONS}/{}/{}",
        root.policy.source.as_str(),
        root.label
    )
}

#[test]
fn every_source_has_its_own_policy() {
    assert_eq!(Source::ALL.map(|source| policy(source).source), Source::ALL);
}
