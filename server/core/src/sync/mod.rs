//! Syncing the home through a git repository.
//!
//! Git only stores and carries. Its folder is `.local/sync/repository`, it has no work tree, and
//! the merge is Memória's own, so no conflict marker or half-finished merge can reach the home. A
//! commit is made only to be pushed at once, so a secret that stops a push is in no later one.

mod git;
mod home;
mod merge;
mod secrets;
pub(crate) mod text;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use git::Git;
use memoria_format::project_name::project_key;
use memoria_index::Freshness;
use memoria_shared::messages::Message;
use memoria_store::config::Config;
use memoria_store::files::{Writer, create_unsynced_folder, lock_folder};
use memoria_store::{Error, Result, Scope};
pub use secrets::Secret;

use crate::Memory;

/// How often a push is tried while other machines keep pushing first.
const MOST_ROUNDS: usize = 8;

/// The files that travel, by their path in the home.
type Files = BTreeMap<String, Rc<[u8]>>;

/// What a sync will send.
pub struct Preview {
    pub folders: Vec<Folder>,
    /// How many files the repository has already.
    pub waiting: usize,
    /// The journal's folder, if that is outside the home.
    pub journal_elsewhere: Option<PathBuf>,
}

pub struct Folder {
    pub name: String,
    pub files: usize,
    pub is_private: bool,
}

#[derive(Default)]
pub struct Report {
    pub received: usize,
    pub sent: usize,
    /// The copies that hold this machine's side of a clash.
    pub clashes: Vec<String>,
    /// Links and oversized files, which stay behind.
    pub skipped: Vec<String>,
    /// The secrets that kept anything from being sent.
    pub secrets: Vec<Secret>,
}

/// Connects the home to a repository. Nothing is sent yet.
pub fn init(memory: &Memory, address: &str) -> Result<Preview> {
    let (scope, folder, _lock) = begin(memory)?;
    let local = memory.settings().absolute(address);
    let address = if local.is_dir() {
        local.as_os_str()
    } else {
        address.as_ref()
    };
    let git = Git::clone(&folder, address)?;
    let mut counts = BTreeMap::<String, usize>::new();
    for path in home::read(&memory.settings().home)?.files.keys() {
        *counts
            .entry(path.split('/').next().unwrap_or(path).to_owned())
            .or_default() += 1;
    }
    let is_private = |name: &str| {
        let mut projects = scope.config.projects.iter();
        projects.any(|(own, project)| project.private && project_key(own) == project_key(name))
    };
    let journal = &scope.journal.root.path;
    Ok(Preview {
        folders: (counts.into_iter())
            .map(|(name, files)| Folder {
                is_private: is_private(&name),
                name,
                files,
            })
            .collect(),
        waiting: git.entries(git.fetch()?.as_deref())?.len(),
        journal_elsewhere: (!journal.starts_with(&memory.settings().home)).then(|| journal.clone()),
    })
}

/// Brings in what other machines sent, and sends what this one changed. It can be killed at any
/// point: the next run merges the same files again, to the same result.
pub fn sync(memory: &Memory, allow_secrets: bool) -> Result<Report> {
    let (scope, folder, _lock) = begin(memory)?;
    let git = Git::open(&folder)?;
    let (mut report, mut tip) = (Report::default(), git.fetch()?);
    for round in 1.. {
        let [base, theirs] = git.files([git.base(tip.as_deref())?.as_deref(), tip.as_deref()])?;
        let writer = Writer::lock(memory.settings())?;
        let ours = home::read(&memory.settings().home)?;
        ours.check_skipped(&theirs)?;
        let merged = merge::merge(base, &ours.files, &theirs, &journal_files(memory, &scope));
        report.received += home::write(memory, &scope, &writer, &ours.files, &merged.files)?;
        git.set_base(tip.as_deref())?;
        drop(writer);
        report.clashes.extend(merged.clashes);
        report.skipped = ours.skipped;

        let changes = changes(&theirs, &merged.files);
        if !allow_secrets {
            report.secrets = secrets::new_in(&changes, &theirs);
        }
        if changes.is_empty() || !report.secrets.is_empty() {
            break;
        }
        let Err(failure) = git.send(tip.as_deref(), &changes) else {
            report.sent = changes.len();
            break;
        };
        let before = std::mem::replace(&mut tip, git.fetch()?);
        if tip == before || round == MOST_ROUNDS {
            return Err(failure);
        }
    }
    // This read indexes what came, so that it is ready for hooks.
    memory.read(&memory.scope()?, Freshness::Current, |_| Ok(()))?;
    Ok(report)
}

/// The scope, the sync's own folder, and the lock that lets one sync run at a time.
fn begin(memory: &Memory) -> Result<(Scope, PathBuf, std::fs::File)> {
    // A project's privacy has to be in the project's own folder before its notes leave.
    Config::lock_and_change(memory.settings(), |_| Ok(()))?;
    let local = Config::local_folder(memory.settings());
    create_unsynced_folder(&local)?;
    let folder = local.join("sync");
    let lock = lock_folder(&folder)?;
    Ok((memory.scope()?, folder, lock))
}

fn journal_files(memory: &Memory, scope: &Scope) -> merge::JournalFiles {
    use memoria_shared::status_file::StatusFile;
    let (journal, home) = (
        &scope.journal,
        memoria_store::root::Root::home(memory.settings()),
    );
    let in_home = |relative: &str| {
        home.relative_path(&journal.root.path.join(relative))
            .unwrap_or_default()
    };
    merge::JournalFiles {
        tracker: in_home(&journal.layout.tracker()),
        starters: [
            (
                in_home(&journal.layout.context_file),
                crate::journal::starter(StatusFile::Context),
            ),
            (
                in_home(&journal.layout.state_file),
                crate::journal::starter(StatusFile::State),
            ),
        ],
    }
}

/// A file's path with its new bytes, or with `None` if it is deleted.
type Change<'a> = (&'a str, Option<&'a [u8]>);

fn changes<'a>(before: &'a Files, after: &'a Files) -> Vec<Change<'a>> {
    let gone = before.keys().filter(|path| !after.contains_key(*path));
    let written = after
        .iter()
        .filter(|(path, bytes)| before.get(*path) != Some(bytes));
    gone.map(|path| (path.as_str(), None))
        .chain(written.map(|(path, bytes)| (path.as_str(), Some(&bytes[..]))))
        .collect()
}

fn refused(message: &str, path: &str) -> Error {
    Error::Refused(Message::new(message).with("path", path))
}
