//! The Rust tests, built for Windows with MinGW and run under Wine.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use memoria_build::tools::{Tools, run};

const TARGET: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";

/// Rust's standard library takes its random bytes from a DLL that Wine 8 lacks. This is the source
/// of one that passes the call on to an older function.
const RANDOM_BYTES: &str = "
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}";

pub fn test(tools: &mut Tools) -> Result<()> {
    for (program, package) in [("wine", "wine"), (COMPILER, "gcc-mingw-w64-x86-64")] {
        tools
            .find(program)
            .with_context(|| format!("{program} is missing: install {package}"))?;
    }
    tools.require_target(TARGET)?;
    let arguments = [
        "test",
        "--locked",
        "--tests",
        "--features=wine",
        "--target",
        TARGET,
    ];
    run(tools.command("cargo").args(arguments).arg("--no-run"))?;
    let wine = Wine::start(tools)?;
    run(wine
        .command("cargo")
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine")
        .args(arguments)
        .arg("--no-fail-fast"))
}

/// A throw-away Windows, which is stopped and deleted when this is dropped.
struct Wine<'a> {
    tools: &'a Tools,
    prefix: tempfile::TempDir,
}

impl<'a> Wine<'a> {
    fn start(tools: &'a Tools) -> Result<Self> {
        let wine = Self {
            tools,
            prefix: tempfile::tempdir()?,
        };
        // Otherwise Wine shuts down and starts again between test programs.
        run(wine.command("wineserver").arg("--persistent"))?;
        // Wine links the profile's folders to those in HOME.
        run(wine
            .command("wine")
            .env("HOME", wine.prefix.path())
            .args(["wineboot", "--init"]))?;
        let system = wine.prefix.path().join("drive_c/windows/system32");
        let (source, library) = (system.join("random.c"), system.join("bcryptprimitives.dll"));
        if !library.exists() {
            fs::write(&source, RANDOM_BYTES)?;
            run(tools
                .command(COMPILER)
                .arg(source)
                .args(["-shared", "-o"])
                .arg(library))?;
        }
        Ok(wine)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.tools.command(program);
        command
            .env("WINEPREFIX", self.prefix.path())
            .env("WINEDEBUG", "-all")
            // Wine then downloads no .NET or browser engine, and adds nothing to the user's menus.
            .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
            // Wine encodes file names by the locale.
            .env("LC_ALL", "C.UTF-8")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        // Each of these concerns only the server of this prefix.
        for request in ["--kill", "--wait"] {
            let _ = self.command("wineserver").arg(request).status();
        }
    }
}
