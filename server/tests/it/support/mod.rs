//! A throw-away home, and the binary run in it with an emptied environment.

mod client;
mod git_files;
pub mod hook;
mod rebuilt;
#[cfg(unix)]
pub mod release_host;
mod running;
mod window;

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub use client::Client;
pub use rebuilt::{assert_index_equals_a_rebuild, assert_server_equals_a_rebuild};
pub use running::Running;
use serde_json::Value;
pub use window::Window;

pub const BINARY: &str = env!("CARGO_BIN_EXE_memoria");

/// The binary's path as it would write it, which has a drive letter under Wine.
pub fn own_path() -> String {
    let path = std::path::absolute(BINARY).unwrap();
    path.to_str().unwrap().to_owned()
}

pub struct Home {
    _folder: tempfile::TempDir,
    /// The user's home folder.
    pub user: PathBuf,
    /// Where the notes are.
    pub notes: PathBuf,
    /// The working folder of what is run; at first the user's home, which is no project.
    pub folder: PathBuf,
    pub variables: Vec<(String, String)>,
}

impl Home {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let user = dunce::canonicalize(&folder).unwrap().join("João Silva");
        fs::create_dir(&user).unwrap();
        Self {
            _folder: folder,
            notes: user.join(".memoria"),
            folder: user.clone(),
            user,
            variables: Vec::new(),
        }
    }

    pub fn set(&mut self, name: &str, value: impl AsRef<Path>) {
        self.variables
            .push((name.to_owned(), value.as_ref().to_str().unwrap().to_owned()));
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", &self.user)
            .env("USERPROFILE", &self.user)
            .env("TZ", "UTC")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("MEMORIA_LANG", "en");
        if cfg!(windows) {
            // Windows opens no socket without this.
            command.env("SystemRoot", std::env::var_os("SystemRoot").unwrap());
            // Otherwise temporary files would go to the user's home folder.
            command.env("TEMP", self.user.parent().unwrap());
        }
        // Each system's own spelling.
        let path = if cfg!(windows) { "Path" } else { "PATH" };
        command
            .env(path, std::env::var_os(path).unwrap())
            .envs(self.variables.clone());
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments);
        command
    }

    /// The binary, killed past so many MiB of address space or seconds of processor time, which
    /// load does not use up. Only Linux enforces both, so elsewhere it runs freely.
    pub fn capped(&self, mebibytes: usize, seconds: usize, arguments: &[&str]) -> Command {
        if !cfg!(target_os = "linux") {
            return self.command(arguments);
        }
        let script = format!(
            "ulimit -c 0 && ulimit -v {} && ulimit -t {seconds} && exec \"$@\"",
            mebibytes << 10
        );
        let mut command = self.program("sh");
        // Otherwise each core reserves address space that is never used.
        command
            .env("MALLOC_ARENA_MAX", "1")
            .env("RAYON_NUM_THREADS", "2");
        command.args(["-c", &script, "sh", BINARY]).args(arguments);
        command
    }

    /// Stdout of a command that succeeds.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Stderr of a command that fails.
    #[track_caller]
    pub fn refuse(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(
            !output.status.success() && output.stdout.is_empty(),
            "{arguments:?} did not fail"
        );
        String::from_utf8(output.stderr).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[&arguments[..1], &["--json"], &arguments[1..]].concat()))
            .unwrap()
    }

    /// The titles that a search finds, best first.
    #[track_caller]
    pub fn titles(&self, query: &str) -> Vec<String> {
        column(&self.json(&["procurar", "--", query]), "title")
    }

    pub fn mcp(&self) -> Client {
        Client::start(self.command(&["mcp"]))
    }

    /// Writes a file below the notes' folder, as a person would.
    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        write(&self.notes.join(relative), bytes)
    }

    /// Writes a lesson; `fields` are more lines of its header.
    pub fn note(&self, relative: &str, title: &str, fields: &str, text: &str) -> PathBuf {
        let (title, end) = (
            title.replace('\'', "''"),
            if fields.is_empty() { "" } else { "\n" },
        );
        self.write(
            relative,
            format!("---\n{fields}{end}tipo: licao\ntitulo: '{title}'\ndata: 2026-01-05\n---\n\n{text}\n"),
        )
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.notes.join(relative)).unwrap()
    }

    /// The relative paths of the Markdown files that a person would see.
    pub fn note_files(&self) -> Vec<String> {
        let relative = files_below(&self.notes).into_iter().map(|path| {
            path.strip_prefix(&self.notes)
                .unwrap()
                .to_str()
                .unwrap()
                .replace(MAIN_SEPARATOR, "/")
        });
        relative
            .filter(|path| path.ends_with(".md") && !path.starts_with('.'))
            .collect()
    }

    /// Makes a git repository below the user's home, and goes there.
    pub fn enter_repository(&mut self, relative: &str, remote: Option<&str>) {
        self.folder = native(self.user.join(relative));
        fs::create_dir_all(&self.folder).unwrap();
        self.git(&["init", "--initial-branch=main"]);
        self.git(&["commit", "--allow-empty", "--message=Start"]);
        remote.inspect(|remote| self.git(&["remote", "add", "origin", remote]));
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) {
        if cfg!(feature = "wine") {
            return git_files::write_as_git(&self.folder, arguments);
        }
        let output = self
            .program("git")
            .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
            .args(arguments)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "git {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> PathBuf {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    native(path)
}

/// The path with this system's separator throughout.
pub fn native(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().components().collect()
}

/// Every ordinary file, hidden ones too, in order.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.file_type().unwrap() {
            kind if kind.is_dir() => files.extend(files_below(&entry.path())),
            kind if kind.is_file() => files.push(entry.path()),
            _ => {}
        }
    }
    files.sort();
    files
}

#[track_caller]
pub fn assert_has(text: &str, present: &[&str], absent: &[&str]) {
    for part in present {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
    for part in absent {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}

/// One text field of each object in a JSON list.
pub fn column(list: &Value, key: &str) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].as_str().unwrap().to_owned())
        .collect()
}

/// Waits for what another process does. The limit is for a loaded machine, and is no speed goal.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "never happened: {what}"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// How much a seeded test tries: `quick`, or `long` if MEMORIA_LONG_TESTS is set.
pub fn size<T>(quick: T, long: T) -> T {
    if std::env::var_os("MEMORIA_LONG_TESTS").is_some() {
        long
    } else {
        quick
    }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let (cases, rng_seed) = (
        size(cases, cases * 25),
        proptest::test_runner::RngSeed::Fixed(1),
    );
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
