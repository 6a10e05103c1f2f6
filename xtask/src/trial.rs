//! The built program in a throw-away home, for measuring it from outside.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../server/tests/it/support/client.rs"]
mod client;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../server/tests/it/support/running.rs"]
mod running;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
pub use client::Client;
pub use running::Running;

pub struct Trial {
    binary: PathBuf,
    home: tempfile::TempDir,
    /// The working folder, which is named after the current project.
    pub folder: PathBuf,
}

impl Trial {
    pub fn new(binary: &Path, project: &str) -> Result<Self> {
        let home = tempfile::tempdir()?;
        let folder = home.path().join(project);
        fs::create_dir(&folder)?;
        Ok(Self {
            binary: std::path::absolute(binary)?,
            home,
            folder,
        })
    }

    /// Writes a file below the notes' folder.
    pub fn write(&self, relative: &str, text: &str) -> Result<()> {
        self.write_for_user(&format!(".memoria/{relative}"), text)
    }

    /// Writes a file below the user's own folder, which is the parent of the working folder.
    pub fn write_for_user(&self, relative: &str, text: &str) -> Result<()> {
        let path = self.home.path().join(relative);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, text)?)
    }

    pub fn git(&self, arguments: &[&str]) -> Result<()> {
        let output = self.isolated(Path::new("git"), arguments).output()?;
        ensure!(output.status.success(), "git {arguments:?} failed");
        Ok(())
    }

    pub fn delete_index(&self) -> Result<()> {
        Ok(fs::remove_dir_all(
            self.home.path().join(".memoria/.indice"),
        )?)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.isolated(&self.binary, arguments)
    }

    fn isolated(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(&self.folder)
            .env_clear()
            .envs(["HOME", "USERPROFILE"].map(|name| (name, self.home.path())));
        command
            .env("MEMORIA_SEM_UPDATE", "1")
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command
    }

    /// Stdout of a command that succeeds.
    pub fn run(&self, arguments: &[&str], input: &str) -> Result<String> {
        let mut process = self
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        process
            .stdin
            .take()
            .map(|mut stdin| stdin.write_all(input.as_bytes()))
            .transpose()?;
        let output = process.wait_with_output()?;
        ensure!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8(output.stdout)?)
    }

    pub fn mcp(&self) -> Client {
        Client::start(self.command(&["mcp"]))
    }
}
