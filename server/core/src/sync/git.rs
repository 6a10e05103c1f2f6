//! The system's git, on a bare repository of Memória's own.

use std::ffi::OsStr;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::{fs, thread};

use foldhash::HashMap;
use memoria_format::limits;
use memoria_format::redact::excerpt;
use memoria_format::util::OrLog;
use memoria_shared::messages::Message;
use memoria_store::{Error, Result};

use super::home::travels;
use super::{Change, Files, refused};

const REPOSITORY: &str = "repository";
/// The commit whose files were last merged into the home.
const BASE: &str = "refs/memoria/base";
/// The commit that this machine last tried to push.
const SENT: &str = "refs/memoria/sent";
/// Variables that would point git at another repository, as they do inside a git hook.
const REDIRECTING: [&str; 7] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_NAMESPACE",
];

pub(super) struct Git {
    folder: PathBuf,
}

/// A file of a commit.
pub(super) struct Entry {
    path: String,
    object: String,
}

impl Git {
    /// Clones the repository into `folder`. An earlier clone is replaced only once that has worked,
    /// and is kept if it has the same address.
    pub fn clone(folder: &Path, address: &OsStr) -> Result<Self> {
        if let Ok(git) = Self::open(folder)
            && *address == *git.text(&["config", "remote.origin.url"])?
        {
            return Ok(git);
        }
        let remove = |path: &Path| match path.exists() {
            true => fs::remove_dir_all(path).map_err(Error::io(path)),
            false => Ok(()),
        };
        let [new, old, own] = ["new", "old", REPOSITORY].map(|name| folder.join(name));
        remove(&new)?;
        remove(&old)?;
        let mut clone = command();
        clone.args([
            "-c",
            "init.defaultBranch=main",
            "-c",
            "clone.defaultRemoteName=origin",
        ]);
        clone.args(["clone", "--quiet", "--bare", "--template=", "--"]);
        clone.arg(address).arg(&new);
        run(clone, &[], "sync-unreachable")?;
        if own.exists() {
            fs::rename(&own, &old).map_err(Error::io(&own))?;
        }
        fs::rename(&new, &own).map_err(Error::io(&own))?;
        remove(&old)?;
        Self::open(folder)
    }

    /// The caller holds the sync's lock, so any lock file of git's is what a killed run left.
    pub fn open(folder: &Path) -> Result<Self> {
        let folder = folder.join(REPOSITORY);
        if !folder.is_dir() {
            return Err(Error::Refused(Message::new("sync-not-set-up")));
        }
        for below in ["", "refs/memoria", "refs/remotes/origin"] {
            for entry in fs::read_dir(folder.join(below))
                .into_iter()
                .flatten()
                .flatten()
            {
                if entry.path().extension().is_some_and(|end| end == "lock") {
                    fs::remove_file(entry.path()).or_log("remove a stale lock of git's");
                }
            }
        }
        Ok(Self { folder })
    }

    /// Fetches, and returns the newest commit of the repository's default branch if it has any.
    pub fn fetch(&self) -> Result<Option<String>> {
        let all = "+refs/heads/*:refs/remotes/origin/*";
        let fetch = ["fetch", "--quiet", "--prune", "--no-tags", "origin", all];
        self.run(&fetch, &[], "sync-unreachable")?;
        let tip = || {
            self.commit(
                &self
                    .branch()?
                    .replace("refs/heads/", "refs/remotes/origin/"),
            )
        };
        match tip()? {
            None => self.follow_default_branch().and_then(|()| tip()),
            tip => Ok(tip),
        }
    }

    /// Changes to the branch that other machines use. Ours may have been renamed, or the repository
    /// was empty and another machine chose another name.
    fn follow_default_branch(&self) -> Result<()> {
        let listed = self.run(
            &["ls-remote", "--symref", "origin"],
            &[],
            "sync-unreachable",
        )?;
        let listed = String::from_utf8_lossy(&listed);
        let default = listed
            .lines()
            .find_map(|line| line.strip_prefix("ref: ")?.strip_suffix("\tHEAD"));
        // Without a default, every machine takes the first by name.
        let first = || {
            listed
                .lines()
                .filter_map(|line| line.split('\t').nth(1))
                .find(|name| name.starts_with("refs/heads/"))
        };
        match default.or_else(first) {
            Some(branch) => self.text(&["symbolic-ref", "HEAD", branch]).map(drop),
            None => Ok(()),
        }
    }

    /// The commit that both the home and `tip` come from. There is none if the repository's history
    /// was rewritten, and then no file counts as deleted.
    pub fn base(&self, tip: Option<&str>) -> Result<Option<String>> {
        let Some(tip) = tip else {
            return Ok(None);
        };
        // `SENT` is still there only if a run was cut short, perhaps after its push had arrived.
        for name in [SENT, BASE] {
            if let Some(commit) = self.commit(name)?
                && self
                    .text(&["rev-list", "--max-count=1", &commit, "--not", tip])?
                    .is_empty()
            {
                return Ok(Some(commit));
            }
        }
        Ok(None)
    }

    pub fn set_base(&self, commit: Option<&str>) -> Result<()> {
        match commit {
            Some(commit) => self.text(&["update-ref", BASE, commit])?,
            None => self.text(&["update-ref", "-d", BASE])?,
        };
        self.text(&["update-ref", "-d", SENT]).map(drop)
    }

    /// The ordinary files of a commit that travel. Anything else stays in the repository untouched.
    pub fn entries(&self, commit: Option<&str>) -> Result<Vec<Entry>> {
        let Some(commit) = commit else {
            return Ok(Vec::new());
        };
        let listing = self.run(
            &["ls-tree", "-r", "-l", "-z", commit],
            &[],
            "sync-git-failed",
        )?;
        let mut entries = Vec::new();
        for line in listing.split(|byte| *byte == 0).flat_map(str::from_utf8) {
            let (facts, path) = line.split_once('\t').unwrap_or_default();
            if let ["100644" | "100755", _, object, size] =
                Vec::from_iter(facts.split_whitespace())[..]
                && travels(path)
            {
                if !size
                    .parse()
                    .is_ok_and(|size: usize| size <= limits::FILE_BYTES)
                {
                    return Err(refused("sync-too-large", path));
                }
                entries.push(Entry {
                    path: path.to_owned(),
                    object: object.to_owned(),
                });
            }
        }
        Ok(entries)
    }

    /// The files of two commits. Those that are in both are read and held once.
    pub fn files(&self, [one, other]: [Option<&str>; 2]) -> Result<[Files; 2]> {
        let lists = [self.entries(one)?, self.entries(other)?];
        let mut objects = Vec::from_iter(lists.iter().flatten().map(|entry| entry.object.as_str()));
        objects.sort_unstable();
        objects.dedup();
        let input: String = objects.iter().flat_map(|object| [object, "\n"]).collect();
        let output = self.run(
            &["cat-file", "--batch=%(objectsize)"],
            input.as_bytes(),
            "sync-git-failed",
        )?;
        let (mut contents, mut rest) = (HashMap::<_, Rc<[u8]>>::default(), &output[..]);
        for object in objects {
            let cut = || {
                let (line, after) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')?);
                let size: usize = str::from_utf8(line).ok()?.parse().ok()?;
                Some((after.get(1..=size)?, after.get(size + 2..)?))
            };
            let damaged = || Error::Refused(Message::new("sync-git-failed").with("cause", object));
            let (bytes, after) = cut().ok_or_else(damaged)?;
            contents.insert(object, bytes.into());
            rest = after;
        }
        let file = |entry: &Entry| {
            (
                entry.path.clone(),
                Rc::clone(&contents[entry.object.as_str()]),
            )
        };
        Ok(lists.each_ref().map(|list| list.iter().map(file).collect()))
    }

    /// Commits the changes on top of `tip`, and pushes that commit.
    pub fn send(&self, tip: Option<&str>, changes: &[Change]) -> Result<()> {
        let data =
            |bytes: &[u8]| [format!("data {}\n", bytes.len()).as_bytes(), bytes, b"\n"].concat();
        let mut stream =
            format!("commit {SENT}\ncommitter Memoria <memoria@localhost> now\n").into_bytes();
        stream.extend(data(b"Sync\n"));
        stream.extend(
            tip.map(|tip| format!("from {tip}\n"))
                .unwrap_or_default()
                .bytes(),
        );
        for (path, bytes) in changes {
            let path = path
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('\n', "\\n");
            match bytes {
                Some(bytes) => {
                    stream.extend(format!("M 100644 inline \"{path}\"\n").bytes());
                    stream.extend(data(bytes));
                }
                None => stream.extend(format!("D \"{path}\"\n").bytes()),
            }
        }
        stream.extend(b"\ndone\n");
        let import = [
            "fast-import",
            "--quiet",
            "--force",
            "--done",
            "--date-format=now",
        ];
        self.run(&import, &stream, "sync-git-failed")?;
        let target = format!("{SENT}:{}", self.branch()?);
        self.run(
            &["push", "--quiet", "--no-signed", "origin", &target],
            &[],
            "sync-not-sent",
        )?;
        self.set_base(Some(SENT))
    }

    fn branch(&self) -> Result<String> {
        self.text(&["symbolic-ref", "HEAD"])
    }

    fn commit(&self, name: &str) -> Result<Option<String>> {
        let listing = self.text(&["for-each-ref", "--format=%(refname) %(objectname)", name])?;
        let mut found = listing.lines().filter_map(|line| line.split_once(' '));
        Ok(found
            .find(|(own, _)| *own == name)
            .map(|(_, commit)| commit.to_owned()))
    }

    fn text(&self, arguments: &[&str]) -> Result<String> {
        let output = self.run(arguments, &[], "sync-git-failed")?;
        Ok(String::from_utf8_lossy(&output).trim().to_owned())
    }

    fn run(&self, arguments: &[&str], input: &[u8], failure: &str) -> Result<Vec<u8>> {
        let mut git = command();
        git.arg("--git-dir").arg(&self.folder);
        // No git process may outlive the sync's lock.
        git.args([
            "-c",
            "gc.autoDetach=false",
            "-c",
            "maintenance.autoDetach=false",
        ]);
        git.args(arguments);
        run(git, input, failure)
    }
}

fn command() -> Command {
    let mut git = Command::new("git");
    for name in REDIRECTING {
        git.env_remove(name);
    }
    if !std::io::stdin().is_terminal() {
        git.env("GIT_TERMINAL_PROMPT", "0");
    }
    git
}

/// Git's output. `failure` is the message that quotes git's own words if it fails.
fn run(mut git: Command, input: &[u8], failure: &str) -> Result<Vec<u8>> {
    let failed = |message: &str, cause: &str| {
        Error::Refused(Message::new(message).with("cause", excerpt(cause.trim(), 1000)))
    };
    git.stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = git
        .spawn()
        .map_err(|cause| failed("sync-no-git", &cause.to_string()))?;
    let stdin = child.stdin.take();
    let output = thread::scope(|threads| {
        threads.spawn(|| stdin.and_then(|mut stdin| stdin.write_all(input).or_log("write to git")));
        child.wait_with_output()
    });
    match output {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => Err(failed(failure, &String::from_utf8_lossy(&output.stderr))),
        Err(cause) => Err(failed(failure, &cause.to_string())),
    }
}
