//! The git or jj repository around a folder, read from its files: starting `git` would cost a hook
//! most of its time.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{fingerprint, reftable};

#[derive(Clone, Debug, PartialEq)]
pub struct Repository {
    /// The top of the work tree that holds the folder.
    pub work_tree: PathBuf,
    /// The top of the main checkout. It differs from `work_tree` only in a linked worktree.
    pub main_checkout: PathBuf,
    /// The remote as `host/owner/name`: the same for HTTPS and SSH, and without credentials.
    pub remote: Option<String>,
    /// The folder that git knows the repository by: the main checkout, or the bare repository of a
    /// linked worktree. `None` in a jj repository that git does not see.
    pub git_root: Option<PathBuf>,
    /// The folder that holds this work tree's `HEAD`.
    git_folder: PathBuf,
    /// The folder that all the repository's work trees share.
    common_folder: PathBuf,
}

impl Repository {
    pub fn around(folder: &Path) -> Option<Self> {
        folder.ancestors().find_map(|top| {
            if top.join(".git").exists() {
                Self::of_git(top)
            } else {
                top.join(".jj/repo").exists().then(|| Self::of_jj(top))
            }
        })
    }

    fn of_git(work_tree: &Path) -> Option<Self> {
        let git_folder =
            follow(&work_tree.join(".git"), "gitdir:").unwrap_or_else(|| work_tree.join(".git"));
        let common = follow(&git_folder.join("commondir"), "");
        let (main_checkout, git_root) = match &common {
            Some(common) if common.ends_with(".git") => (common.parent()?, common.parent()?),
            Some(bare) => (checkout_of_bare(bare), bare.as_path()),
            None => (work_tree, work_tree),
        };
        let common_folder = common.clone().unwrap_or_else(|| git_folder.clone());
        Some(Self {
            work_tree: work_tree.to_owned(),
            main_checkout: main_checkout.to_owned(),
            remote: remote_of(&common_folder),
            git_root: Some(git_root.to_owned()),
            git_folder,
            common_folder,
        })
    }

    fn of_jj(work_tree: &Path) -> Self {
        // In a second workspace, `repo` is a file that names the first one's.
        let own = work_tree.join(".jj/repo");
        let repo = follow(&own, "").unwrap_or(own);
        let common_folder = follow(&repo.join("store/git_target"), "").unwrap_or(repo.clone());
        Self {
            work_tree: work_tree.to_owned(),
            main_checkout: repo.ancestors().nth(2).unwrap_or(work_tree).to_owned(),
            remote: remote_of(&common_folder),
            git_root: None,
            git_folder: work_tree.join(".jj"),
            common_folder,
        }
    }

    pub fn branch(&self) -> Option<String> {
        let head = fs::read_to_string(self.git_folder.join("HEAD")).ok()?;
        let target = match head.strip_prefix("ref:")?.trim() {
            // A reftable repository has this in the file, to stop older versions of git.
            "refs/heads/.invalid" => reftable::head(&self.git_folder)?,
            target => target.to_owned(),
        };
        Some(target.strip_prefix("refs/heads/")?.to_owned())
    }

    /// The repository that has this one as a submodule.
    pub fn superproject(&self) -> Option<Self> {
        let mut above = self.work_tree.ancestors().skip(1);
        let (top, modules) =
            above.find_map(|top| Some((top, fs::read_to_string(top.join(".gitmodules")).ok()?)))?;
        let mut settings = modules.lines().filter_map(|line| line.split_once('='));
        settings
            .any(|(key, path)| {
                key.trim() == "path" && top.join(path.trim().trim_matches('"')) == self.work_tree
            })
            .then(|| Self::around(top))?
    }

    /// The entry that makes this folder a checkout. A linked worktree has that of its repository,
    /// but only if the repository names it back, since any folder can claim to be a worktree.
    pub(crate) fn marker(&self) -> PathBuf {
        let own = self.work_tree.join(".git");
        let is_linked = self.git_folder.parent() == Some(&self.common_folder.join("worktrees"))
            && follow(&self.git_folder.join("gitdir"), "").is_some_and(|back| back == own);
        match is_linked {
            true => self.common_folder.clone(),
            false if own.exists() => own,
            false => self.work_tree.join(".jj"),
        }
    }

    pub(crate) fn fingerprints(&self) -> impl Iterator<Item = String> + use<> {
        let folder = &self.common_folder;
        [
            fingerprint::of_folder(folder),
            fingerprint::of_history(folder),
        ]
        .into_iter()
        .flatten()
    }
}

/// The folder that names a bare repository's project: the one around a hidden folder such as
/// `shop/.bare`, or else the repository itself.
pub(crate) fn checkout_of_bare(bare: &Path) -> &Path {
    let is_hidden = bare
        .file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with('.'));
    bare.parent()
        .filter(|_| is_hidden && bare.join("HEAD").is_file())
        .unwrap_or(bare)
}

/// The folder that a file names after `prefix`.
fn follow(file: &Path, prefix: &str) -> Option<PathBuf> {
    let target = fs::read_to_string(file).ok()?;
    dunce::canonicalize(file.parent()?.join(target.strip_prefix(prefix)?.trim())).ok()
}

fn remote_of(git_folder: &Path) -> Option<String> {
    remote_in(&fs::read_to_string(git_folder.join("config")).ok()?)
}

/// The remote `origin` in a git config, or else the first remote.
fn remote_in(config: &str) -> Option<String> {
    let (mut section, mut remotes) = ("", Vec::new());
    for line in config.lines().map(str::trim) {
        if line.starts_with('[') {
            section = line;
        } else if let Some((key, url)) = line.split_once('=')
            && key.trim() == "url"
            && section.starts_with("[remote ")
        {
            remotes.push((
                !section.contains("\"origin\""),
                url.trim().trim_matches('"'),
            ));
        }
    }
    remotes
        .into_iter()
        .min_by_key(|(is_other, _)| *is_other)
        .map(|(_, url)| plain_remote(url))
}

fn plain_remote(url: &str) -> String {
    let (host, path) = match url.split_once("://") {
        Some((_, address)) => address.split_once('/').unwrap_or((address, "")),
        None => url.split_once(':').unwrap_or(("", url)),
    };
    let host = host
        .rsplit('@')
        .next()
        .and_then(|host| host.split(':').next())
        .unwrap_or_default();
    let path = path.split('?').next().unwrap_or_default();
    // Drop the parts that Azure DevOps and Bitbucket Server put in only one of their two addresses.
    let path = path
        .trim_matches('/')
        .trim_end_matches(".git")
        .replace("/_git/", "/");
    let path = ["v3/", "scm/"]
        .iter()
        .find_map(|start| path.strip_prefix(start).filter(|rest| rest.contains('/')))
        .unwrap_or(&path);
    format!("{}/{path}", host.trim_start_matches("ssh.")).to_lowercase()
}

/// Whether two remotes differ only in that one host may be an SSH alias, such as `work` or
/// `git.example-work`.
pub fn is_alias(one: &str, other: &str) -> bool {
    let Some(((one, path), (other, other_path))) = one.split_once('/').zip(other.split_once('/'))
    else {
        return false;
    };
    path == other_path
        && [(one, other), (other, one)]
            .iter()
            .any(|(alias, host)| !alias.contains('.') || alias.starts_with(host))
}

/// The fingerprints to record for a checkout. A repository's folder is left out, since another
/// repository may be made in it.
pub(crate) fn fingerprints_of(
    checkout: &Path,
    repository: Option<&Repository>,
) -> BTreeSet<String> {
    match repository {
        Some(repository) => repository.fingerprints().collect(),
        None => fingerprint::of_folder(checkout).into_iter().collect(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_spelling_of_a_remote_is_one_and_has_no_credentials() {
        for url in [
            "git@git.example:Acme/api.git",
            "https://me:pw@git.example/acme/api/",
            "ssh://git@git.example:22/acme/api",
            "https://git.example/acme/_git/api",
            "git@ssh.git.example:v3/acme/api",
            "https://git.example/scm/acme/api.git",
        ] {
            let config =
                format!("[remote \"fork\"]\n\turl = x\n[remote \"origin\"]\n\turl = {url}\n");
            assert_eq!(super::remote_in(&config).unwrap(), "git.example/acme/api");
        }
    }
}
