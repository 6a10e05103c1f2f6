//! Wine has no git. Memória reads a repository from a few of its files, so most tests need only
//! those, written here as git would write them.

use std::fs;
use std::path::Path;

use super::write;

#[track_caller]
pub fn write_as_git(folder: &Path, arguments: &[&str]) {
    let git = folder.join(".git");
    match arguments {
        ["init"] | ["init", "--initial-branch=main"] => {
            write(&git.join("config"), "[core]\n\tbare = false\n");
            write(&git.join("description"), "Unnamed repository\n");
            point_head(&git, "main");
        }
        ["add", "--all"] => {}
        ["commit", "--allow-empty", message] | ["commit", message] => {
            let commit = format!("{:040x}", fastrand::u128(..));
            append(&git.join("logs/HEAD"), &format!("{commit} {message}\n"));
        }
        ["remote", "add", name, url] => append(
            &git.join("config"),
            &format!("[remote \"{name}\"]\n\turl = {url}\n"),
        ),
        ["remote", "set-url", "origin", url] => {
            write(
                &git.join("config"),
                format!("[remote \"origin\"]\n\turl = {url}\n"),
            );
        }
        ["checkout", "-b", branch] | ["switch", "--create", branch] => point_head(&git, branch),
        ["worktree", "add", path] => {
            let tree = std::path::absolute(folder.join(path)).unwrap();
            let name = tree.file_name().unwrap().to_str().unwrap();
            let own = git.join("worktrees").join(name);
            write(&tree.join(".git"), format!("gitdir: {}\n", slashed(&own)));
            write(&own.join("gitdir"), slashed(&tree.join(".git")) + "\n");
            write(&own.join("commondir"), "../..\n");
            point_head(&own, name);
        }
        _ => panic!(
            "`git {}` needs the real git, so mark this test with \
             #[cfg_attr(feature = \"wine\", ignore = \"Wine has no git\")]",
            arguments.join(" ")
        ),
    }
}

fn point_head(git: &Path, branch: &str) {
    write(&git.join("HEAD"), format!("ref: refs/heads/{branch}\n"));
}

fn append(path: &Path, text: &str) {
    write(path, fs::read_to_string(path).unwrap_or_default() + text);
}

/// Git writes forward slashes on Windows too.
fn slashed(path: &Path) -> String {
    path.to_str().unwrap().replace('\\', "/")
}
