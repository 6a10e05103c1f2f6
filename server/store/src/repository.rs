//! The git repository around a folder, read from its files: starting `git` would cost a hook most
//! of its time.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub struct Repository {
    /// The top of the work tree that holds the folder.
    pub work_tree: PathBuf,
    /// The top of the main checkout. It differs from `work_tree` only in a linked worktree.
    pub main_checkout: PathBuf,
    /// The remote as `host/owner/name`: the same for HTTPS and SSH, and without credentials.
    pub remote: Option<String>,
    git_folder: PathBuf,
}

impl Repository {
    pub fn around(folder: &Path) -> Option<Self> {
        let work_tree = folder
            .ancestors()
            .find(|ancestor| ancestor.join(".git").exists())?;
        let follow = |file: PathBuf, prefix: &str| {
            let target = fs::read_to_string(&file).ok()?;
            dunce::canonicalize(file.parent()?.join(target.strip_prefix(prefix)?.trim())).ok()
        };
        let git_folder =
            follow(work_tree.join(".git"), "gitdir:").unwrap_or_else(|| work_tree.join(".git"));
        let common = follow(git_folder.join("commondir"), "");
        let main_checkout = match &common {
            Some(common) if common.file_name()?.to_string_lossy().starts_with('.') => {
                common.parent()?.to_owned()
            }
            Some(bare) => bare.clone(),
            None => work_tree.to_owned(),
        };
        let config = fs::read_to_string(common.as_ref().unwrap_or(&git_folder).join("config"))
            .unwrap_or_default();
        Some(Self {
            work_tree: work_tree.to_owned(),
            main_checkout,
            remote: remote_in(&config),
            git_folder,
        })
    }

    pub fn branch(&self) -> Option<String> {
        let head = fs::read_to_string(self.git_folder.join("HEAD")).ok()?;
        Some(head.strip_prefix("ref: refs/heads/")?.trim().to_owned())
    }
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
