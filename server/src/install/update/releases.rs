//! Where releases are, and fetching from there. The system's git and curl do the fetching, so
//! proxies and certificates work as the user has set them up, and the program that every hook
//! starts carries no TLS.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use memoria_format::redact::redact;
use memoria_shared::messages::Message;
use memoria_store::config::Config;
use memoria_store::{Error, Result, Settings};
use semver::Version;

use crate::install::refuse;

const LARGEST_DOWNLOAD_BYTES: u64 = 512 << 20;

pub struct Releases {
    repository: String,
    download_pattern: String,
}

pub struct Release {
    pub tag: String,
    pub version: Version,
}

/// Whether git may ask for a password, or have anything else ask.
#[derive(PartialEq)]
pub enum Prompts {
    Allowed,
    Never,
}

impl Releases {
    pub fn find(settings: &Settings) -> Result<Self> {
        let config = Config::read(settings)?;
        let address = |name: &str, built: &str| {
            let configured = config
                .other
                .get(name)
                .and_then(|value| value.as_str())
                .filter(|it| !it.is_empty());
            match settings
                .variable(name)
                .or(configured)
                .unwrap_or(built)
                .trim()
            {
                "" => refuse(Message::new("update-no-address").with("name", name)),
                address => Ok(address.to_owned()),
            }
        };
        Ok(Self {
            repository: address("MEMORY_APP_REPO_URL", env!("BUILT_MEMORY_APP_REPO_URL"))?,
            download_pattern: address("RELEASE_DOWNLOAD_URL", env!("BUILT_RELEASE_DOWNLOAD_URL"))?,
        })
    }

    /// The highest stable version among the repository's tags.
    pub fn newest(&self, prompts: Prompts) -> Result<Release> {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "http.lowSpeedLimit=1",
            "-c",
            "http.lowSpeedTime=30",
            "ls-remote",
            "--tags",
            "--refs",
            "--",
        ]);
        git.arg(&self.repository);
        if prompts == Prompts::Never {
            // An empty GIT_ASKPASS also hides core.askPass and SSH_ASKPASS. No switch silences
            // every ssh and its agent.
            git.env("GIT_TERMINAL_PROMPT", "0")
                .env("GCM_INTERACTIVE", "never")
                .env("GIT_ASKPASS", "");
            git.env("GIT_ALLOW_PROTOCOL", "file:git:http:https");
        }
        let listing = output(&mut git, &self.repository)?;
        let tags = listing
            .lines()
            .filter_map(|line| Some(line.split_once("refs/tags/")?.1));
        let newest = tags
            .filter_map(Release::stable)
            .max_by(|a, b| a.version.cmp(&b.version));
        newest.ok_or_else(|| {
            Error::NotFound(Message::new("update-no-release").with("url", redact(&self.repository)))
        })
    }

    pub fn download(
        &self,
        release: &Release,
        file: &str,
        folder: &Path,
        show_progress: bool,
    ) -> Result<PathBuf> {
        let repository = self
            .repository
            .trim_end_matches('/')
            .trim_end_matches(".git");
        let url = self
            .download_pattern
            .replace("{repo}", repository)
            .replace("{version}", &release.tag);
        let (url, path) = (url.replace("{file}", file), folder.join(file));
        let mut curl = Command::new("curl");
        curl.args([
            "--fail",
            "--location",
            "--globoff",
            "--connect-timeout",
            "30",
            "--speed-time",
            "60",
        ]);
        curl.args([
            "--proto-redir",
            if url.starts_with("https:") {
                "=https"
            } else {
                "=http,https"
            },
        ]);
        curl.args([
            "--max-filesize",
            &LARGEST_DOWNLOAD_BYTES.to_string(),
            "--url",
            &url,
            "--output",
        ])
        .arg(&path);
        match show_progress {
            true => curl.arg("--progress-bar").stderr(Stdio::inherit()),
            false => curl.args(["--silent", "--show-error"]),
        };
        output(&mut curl, &url).map(|_| path)
    }
}

impl Release {
    pub fn stable(tag: &str) -> Option<Self> {
        let version = Version::parse(tag.strip_prefix('v').unwrap_or(tag)).ok()?;
        version.pre.is_empty().then(|| Self {
            tag: tag.to_owned(),
            version,
        })
    }

    pub fn is_newer_than_this_program(&self) -> bool {
        Version::parse(env!("CARGO_PKG_VERSION"))
            .is_ok_and(|own| self.version.cmp_precedence(&own).is_gt())
    }
}

/// What a program prints, if it succeeds on `subject`.
pub fn output(command: &mut Command, subject: &str) -> Result<String> {
    let program = command.get_program().display().to_string();
    let cause = match command.stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        Ok(output) if output.stderr.is_empty() => output.status.to_string(),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(cause) => {
            return refuse(
                Message::new("update-cannot-run")
                    .with("program", program)
                    .with("cause", cause),
            );
        }
    };
    let message = Message::new("update-failed").with("program", program);
    refuse(
        message
            .with("subject", redact(subject))
            .with("cause", redact(&cause)),
    )
}
