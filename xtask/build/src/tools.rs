//! Finds the programs that a build needs, and fetches missing ones into the user's cache folder.

use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::root;

pub const WASM: &str = "wasm32-unknown-unknown";

/// The version of conda-forge's Rust that is used on machines where rustup cannot add a target.
const CONDA_RUST: &str = "1.96.0";

/// Variables in which cargo describes the server's build to its build script. They are removed from
/// every command, so that they do not configure the client's build too.
const OUTER_BUILD: [&str; 10] = [
    "CARGO",
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_MAKEFLAGS",
    "RUSTC",
    "RUSTC_LINKER",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTDOC",
    "RUSTFLAGS",
];

/// JavaScript that lists the dependencies of the `package.json` given as its argument.
const LIST_PACKAGES: &str = "const { dependencies, devDependencies, optionalDependencies } = require(process.argv[1]);
    Object.entries({ ...dependencies, ...devDependencies, ...optionalDependencies }).map(entry => entry.join('@')).join(', ')";

/// A search path that grows as programs are fetched.
#[derive(Clone)]
pub struct Tools {
    path: Vec<PathBuf>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            path: env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
        }
    }
}

impl Tools {
    /// A command that runs in the top folder of the repository.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        command.current_dir(root()).env("PATH", self.search_path());
        let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        for name in names {
            if OUTER_BUILD.contains(&&*name)
                || name.starts_with("CARGO_CFG_")
                || name.starts_with("CARGO_FEATURE_")
            {
                command.env_remove(name);
            }
        }
        command
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(self.search_path()), root()).ok()
    }

    /// Makes `program` available, from the conda-forge `package` if it is not installed.
    pub fn require(&mut self, program: &str, package: &str) -> Result<()> {
        if self.find(program).is_some() {
            return Ok(());
        }
        self.use_conda(program, program, &[package])
            .with_context(|| format!("install {package}"))
    }

    /// Makes Node.js and npm available, in version `major` or later.
    pub fn require_node(&mut self, major: u32) -> Result<()> {
        let version = self.output("node", &["--print", "parseInt(process.versions.node)"]);
        if version.parse().is_ok_and(|found: u32| found >= major) && self.find("npm").is_some() {
            return Ok(());
        }
        self.use_conda("node", "npm", &["nodejs=22"])
            .with_context(|| format!("install Node.js {major} or later"))
    }

    /// Installs the locked npm packages of `folder`, unless they are already there.
    pub fn npm_install(&self, folder: &Path) -> Result<()> {
        let modified = |file: &str| {
            folder
                .join(file)
                .metadata()
                .and_then(|file| file.modified())
                .ok()
        };
        if modified("node_modules/.package-lock.json") > modified("package-lock.json") {
            return Ok(());
        }
        let manifest = folder.join("package.json");
        let packages = self.output(
            "node",
            &["--print", LIST_PACKAGES, &manifest.to_string_lossy()],
        );
        announce(
            format!("{packages} from npm"),
            folder.join("node_modules").display(),
        );
        run(self.command("npm").current_dir(folder).args([
            "ci",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
        ]))
    }

    /// Makes a Rust that compiles for `target` available.
    pub fn require_target(&mut self, target: &str) -> Result<()> {
        let fetched_before = cache()?.join(target).exists();
        if Path::new(&self.output("rustc", &["--print", "target-libdir", "--target", target]))
            .is_dir()
            || !fetched_before && self.add_rustup_target(target).is_ok()
        {
            return Ok(());
        }
        let (rust, library) = (
            format!("rust={CONDA_RUST}"),
            format!("rust-std-{target}={CONDA_RUST}"),
        );
        self.use_conda(target, "rustc", &[&rust, &library])
            .with_context(|| format!("run `rustup target add {target}`"))
    }

    /// Makes trunk available, with wasm-opt and the wasm-bindgen that matches the lock file's
    /// library.
    pub fn require_trunk(&mut self) -> Result<()> {
        if self.require("trunk", "trunk").is_err() {
            self.use_crate("trunk", "trunk", "0.21.14")?;
        }
        // Without conda, trunk downloads wasm-opt itself.
        let _ = self.require("wasm-opt", "binaryen");
        let id = self.output("cargo", &["pkgid", "wasm-bindgen"]);
        let (_, version) = id
            .rsplit_once('@')
            .context("Cargo.lock names no single version of wasm-bindgen")?;
        if self
            .output("wasm-bindgen", &["--version"])
            .split(' ')
            .nth(1)
            != Some(version)
        {
            self.use_crate("wasm-bindgen", "wasm-bindgen-cli", version)?;
        }
        Ok(())
    }

    /// Runs a program and returns its standard output, which is empty if the program cannot run.
    pub fn output(&self, program: &str, arguments: &[&str]) -> String {
        let output = self
            .command(program)
            .args(arguments)
            .stderr(Stdio::null())
            .output();
        output
            .map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned())
            .unwrap_or_default()
    }

    fn add_rustup_target(&self, target: &str) -> Result<()> {
        self.find("rustup").context("rustup is missing")?;
        announce(
            format!("Rust's {target} target, through rustup,"),
            self.output("rustc", &["--print", "sysroot"]),
        );
        run(self.command("rustup").args(["target", "add", target]))
    }

    fn use_crate(&mut self, program: &str, package: &str, version: &str) -> Result<()> {
        let folder = cache()?.join(format!("{program}-{version}"));
        if !folder
            .join("bin")
            .join(program)
            .with_extension(env::consts::EXE_EXTENSION)
            .exists()
        {
            announce(
                format!("{package} {version}, through cargo install,"),
                folder.display(),
            );
            let mut install = self.command("cargo");
            // Optimising these tools takes longer than it ever saves.
            install.args([
                "install",
                package,
                "--version",
                version,
                "--bin",
                program,
                "--locked",
                "--debug",
            ]);
            run(install
                .env_remove("CARGO_TARGET_DIR")
                .arg("--root")
                .arg(&folder))?;
        }
        self.path.insert(0, folder.join("bin"));
        Ok(())
    }

    fn use_conda(&mut self, folder: &str, program: &str, packages: &[&str]) -> Result<()> {
        let prefix = cache()?.join(folder);
        let fetched = Self {
            path: vec![
                prefix.join("bin"),
                prefix.join("Library/bin"),
                prefix.clone(),
            ],
        };
        if fetched.find(program).is_none() {
            let Some(conda) = ["micromamba", "mamba", "conda"]
                .into_iter()
                .find(|conda| self.find(conda).is_some())
            else {
                bail!("{program} is missing, and so is micromamba, which could fetch it");
            };
            announce(
                format!("{} from conda-forge", packages.join(" and ")),
                prefix.display(),
            );
            let mut create = self.command(conda);
            create.args([
                "create",
                "--yes",
                "--quiet",
                "--override-channels",
                "--channel",
                "conda-forge",
            ]);
            run(create.arg("--prefix").arg(&prefix).args(packages))?;
        }
        self.path.splice(0..0, fetched.path);
        Ok(())
    }

    fn search_path(&self) -> OsString {
        env::join_paths(&self.path).expect("folders that came from a search path fit in one")
    }
}

/// The folder in which fetched programs are kept between builds.
pub fn cache() -> Result<PathBuf> {
    let folder = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|folder| folder.is_absolute());
    let folder = folder
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("this user has no home folder")?;
    Ok(folder.join("memoria-build"))
}

/// Tells the user that `what` is about to be installed into `place`.
///
/// Cargo captures a build script's output, so a build script also writes to the terminal itself. If
/// there is no terminal, the line becomes a warning, which cargo shows when the script ends.
pub fn announce(what: impl Display, place: impl Display) {
    let line = format!("Memória's build installs {what} into {place}");
    eprintln!("{line}");
    let in_build_script = env::var_os("CARGO_CFG_TARGET_OS").is_some();
    if in_build_script {
        let terminal =
            File::options()
                .write(true)
                .open(if cfg!(windows) { "CONOUT$" } else { "/dev/tty" });
        // The first newline moves past cargo's progress bar.
        if terminal
            .and_then(|mut terminal| writeln!(terminal, "\n{line}"))
            .is_err()
        {
            println!("cargo::warning={line}");
        }
    }
}

/// Shows a command, runs it, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = Path::new(command.get_program())
        .file_name()
        .unwrap_or_default();
    let words: Vec<_> = [program]
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_string_lossy())
        .collect();
    let line = words.join(" ");
    eprintln!("$ {line}");
    let status = command
        .status()
        .with_context(|| format!("cannot run `{line}`"))?;
    ensure!(status.success(), "`{line}` ended with {status}");
    Ok(())
}
