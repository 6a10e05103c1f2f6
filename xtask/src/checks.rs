//! `cargo xtask test`: every check, quickest first.

use std::env::consts::OS;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use memoria_build::client::{self, Profile};
use memoria_build::tools::{Tools, WASM, run};
use memoria_build::{root, target_dir};

use crate::{dist, wine};

/// Brings up 127.0.0.1 in a new network namespace, and then runs the arguments.
const ONLY_LOOPBACK: &str = r#"PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@""#;
const OTHER_PLATFORMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const NATIVE_CRATES: &str = "--locked --workspace --exclude memoria-app";
const STRICTLY: &str = "--all-targets -- -D warnings";

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Check {
    /// rustfmt
    Format,
    /// shellcheck on the scripts, and actionlint on the workflow
    Scripts,
    /// cargo-deny, on the licences and sources of all dependencies
    Licences,
    /// tsc and the linter on end2end/
    Typescript,
    /// clippy on the server, its tests and the client, with warnings denied
    Clippy,
    /// The Rust tests that need no other program than git, curl and tar
    Rust,
    /// The real Claude Code, Codex, Gemini CLI, Copilot CLI and OpenCode, offline (Linux)
    Clients,
    /// Playwright against the release build: the window in Chromium and Firefox, and MCP over HTTP
    Browser,
    /// The archive, the installers and an update (Linux)
    Dist,
    /// The native window, under Xvfb (Linux)
    Window,
    /// clippy on the code for Windows and macOS, with the native window (Linux)
    Platforms,
    /// The Rust tests, built for Windows and run under Wine (Linux; only when named)
    Windows,
}

/// Runs `only`, or all checks but the slow one under Wine. One failure does not hide the next.
pub fn run_all(only: &[Check]) -> Result<()> {
    let mut failed = Vec::new();
    let usual = Vec::from_iter(
        Check::value_variants()
            .iter()
            .copied()
            .filter(|check| !matches!(check, Check::Windows)),
    );
    for check in if only.is_empty() { &usual } else { only } {
        if let Err(error) = check.run(&mut Tools::default()) {
            eprintln!("{check:?} failed: {error:#}");
            failed.push(check);
        }
    }
    ensure!(failed.is_empty(), "these checks failed: {failed:?}");
    Ok(())
}

impl Check {
    fn run(self, tools: &mut Tools) -> Result<()> {
        match self {
            Self::Clients | Self::Dist | Self::Window | Self::Platforms | Self::Windows
                if OS != "linux" =>
            {
                eprintln!("{self:?} skipped: it runs on Linux");
                Ok(())
            }
            Self::Format => run(&mut cargo(tools, "fmt --all --check")),
            Self::Scripts => scripts(tools),
            Self::Licences => {
                tools.require("cargo-deny", "cargo-deny")?;
                run(tools.command("cargo-deny").args([
                    "--workspace",
                    "--locked",
                    "check",
                    "licenses",
                    "sources",
                ]))
            }
            Self::Typescript => {
                run(end2end(tools)?.args(["exec", "--", "tsc", "--noEmit"]))?;
                run(end2end(tools)?.args(["run", "lint"]))
            }
            Self::Clippy => clippy(tools),
            Self::Rust => run(&mut cargo(
                tools,
                &format!("test {NATIVE_CRATES} --no-fail-fast"),
            )),
            Self::Clients => clients(tools),
            Self::Browser => {
                let binary = dist::release_binary(tools, false)?;
                run(end2end(tools)?.env("MEMORIA_BIN", binary).args([
                    "exec",
                    "--",
                    "playwright",
                    "test",
                ]))
            }
            Self::Dist => {
                tools.require("pwsh", "powershell")?;
                dist::build_archive(tools, false)?;
                dist::finish()?;
                run(ignored_tests(tools, "dist").env("TEST_DIST", dist::folder()))
            }
            Self::Window => {
                client::build(&client::build_folder(), Profile::Release)?;
                run(&mut cargo(
                    tools,
                    &format!("clippy {NATIVE_CRATES} --features window {STRICTLY}"),
                ))?;
                run(&mut cargo(
                    tools,
                    &format!("test {NATIVE_CRATES} --features window native_window::"),
                ))
            }
            Self::Platforms => OTHER_PLATFORMS.into_iter().try_for_each(type_check),
            Self::Windows => wine::test(tools),
        }
    }
}

fn scripts(tools: &mut Tools) -> Result<()> {
    tools.require("shellcheck", "shellcheck")?;
    tools.require("actionlint", "actionlint")?;
    run(tools.command("shellcheck").args([
        ".ci/run",
        "packaging/install.sh",
        "packaging/publish.sh",
    ]))?;
    run(tools
        .command("actionlint")
        .arg(".github/workflows/release.yml"))
}

fn clippy(tools: &mut Tools) -> Result<()> {
    run(&mut cargo(
        tools,
        &format!("clippy {NATIVE_CRATES} {STRICTLY}"),
    ))?;
    tools.require_target(WASM)?;
    let line = format!("clippy --locked --package memoria-app --target {WASM} {STRICTLY}");
    run(cargo(tools, &line).env("CARGO_TARGET_DIR", client::build_folder()))
}

/// Runs copies of its own, never those that a contributor has installed and logged in to.
fn clients(tools: &mut Tools) -> Result<()> {
    let folder = root().join("end2end/clients");
    tools.require_node(20)?;
    tools.npm_install(&folder)?;
    // Building may need the network, which the tests then do without.
    run(&mut cargo(
        tools,
        &format!("test {NATIVE_CRATES} --test it --no-run"),
    ))?;
    let tests = ignored_tests(tools, "real_clients");
    let isolated = || {
        let mut command = tools.command("unshare");
        command.args(["--net", "--map-root-user", "sh", "-c", ONLY_LOOPBACK, "sh"]);
        command
    };
    let mut command = if isolated()
        .arg("true")
        .output()
        .is_ok_and(|it| it.status.success())
    {
        let mut command = isolated();
        command.arg(tests.get_program()).args(tests.get_args());
        command
    } else {
        eprintln!("The clients keep the network: `unshare --net` or `ip` does not work here");
        tests
    };
    run(command.env("TEST_CLIENTS", folder.join("node_modules")))
}

fn type_check(target: &str) -> Result<()> {
    let mut tools = Tools::default();
    tools.require_target(target)?;
    let line = format!(
        "clippy --locked --package memoria --features window --target {target} -- -D warnings"
    );
    // These two make build scripts skip their C code, for which there is no cross compiler.
    run(cargo(&tools, &line)
        .env("LIBSQLITE3_SYS_USE_PKG_CONFIG", "1")
        .env("DOCS_RS", "1")
        .env("CARGO_TARGET_DIR", target_dir().join("platforms")))
}

fn cargo(tools: &Tools, line: &str) -> Command {
    let mut command = tools.command("cargo");
    command.args(line.split(' '));
    command
}

/// The integration tests of one module that plain `cargo test` leaves out.
fn ignored_tests(tools: &Tools, module: &str) -> Command {
    cargo(
        tools,
        &format!("test {NATIVE_CRATES} --test it -- --ignored {module}::"),
    )
}

/// npm in `end2end/`, with its packages installed.
fn end2end(tools: &mut Tools) -> Result<Command> {
    let folder = root().join("end2end");
    tools.require_node(22)?;
    tools.npm_install(&folder)?;
    let mut npm = tools.command("npm");
    npm.current_dir(folder);
    Ok(npm)
}
