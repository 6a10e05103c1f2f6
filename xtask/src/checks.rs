//! `cargo xtask test`: every check, quickest first.

use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use memoria_build::tools::{Tools, WASM, run};
use memoria_build::{client, root};

use crate::dist;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Check {
    /// rustfmt
    Format,
    /// shellcheck on the scripts, and actionlint on the workflow
    Scripts,
    /// cargo-deny, on the licences and sources of all dependencies
    Licences,
    /// clippy on the server, its tests and the client, with warnings denied
    Clippy,
    /// tsc and the linter on end2end/
    Typescript,
    /// Every Rust test
    Rust,
    /// Playwright, against the release build
    Browser,
}

/// Runs `only`, or all checks. One failure does not hide the next.
pub fn run_all(only: &[Check]) -> Result<()> {
    let mut failed = Vec::new();
    for check in if only.is_empty() { Check::value_variants() } else { only } {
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
            Self::Format => run(&mut cargo(tools, "fmt --all --check")),
            Self::Scripts => {
                tools.require("shellcheck", "shellcheck")?;
                tools.require("actionlint", "actionlint")?;
                run(tools.command("shellcheck").args([".ci/run", "packaging/install.sh", "packaging/publish.sh"]))?;
                run(tools.command("actionlint").arg(".github/workflows/release.yml"))
            }
            Self::Licences => {
                tools.require("cargo-deny", "cargo-deny")?;
                run(tools.command("cargo-deny").args(["--workspace", "--locked", "check", "licenses", "sources"]))
            }
            Self::Clippy => {
                run(&mut cargo(
                    tools,
                    "clippy --locked --workspace --exclude memoria-app --all-targets -- -D warnings",
                ))?;
                tools.require_target(WASM)?;
                let line =
                    format!("clippy --locked --package memoria-app --all-targets --target {WASM} -- -D warnings");
                run(cargo(tools, &line).env("CARGO_TARGET_DIR", client::workshop()))
            }
            Self::Typescript => {
                run(end2end(tools)?.args(["exec", "--", "tsc", "--noEmit"]))?;
                run(end2end(tools)?.args(["run", "lint"]))
            }
            Self::Rust => run(&mut cargo(tools, "test --locked --workspace --exclude memoria-app --no-fail-fast")),
            Self::Browser => {
                let binary = dist::release_binary(tools, false)?;
                run(end2end(tools)?.env("MEMORIA_BIN", binary).args(["exec", "--", "playwright", "test"]))
            }
        }
    }
}

fn cargo(tools: &Tools, line: &str) -> Command {
    let mut command = tools.command("cargo");
    command.args(line.split(' '));
    command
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
