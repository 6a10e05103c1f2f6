//! The installers and the archive that `cargo xtask dist` makes. `cargo xtask test dist` runs
//! these.
#![cfg(target_os = "linux")]

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::release_host::{ARCHIVE, ReleaseHost};
use crate::support::{Client, Home, files_below, write};

const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));
const NOBODY: u32 = 65534;

/// A host that serves the output of `dist`, and an empty home that knows of it.
fn released() -> (Home, ReleaseHost) {
    let (mut home, host) = (Home::new(), ReleaseHost::start());
    let dist =
        PathBuf::from(env::var("TEST_DIST").expect("run this through `cargo xtask test dist`"));
    for file in ["install.sh", "install.ps1", "SHA256SUMS", ARCHIVE] {
        write(&host.file(TAG, file), fs::read(dist.join(file)).unwrap());
    }
    host.announce_to(&mut home);
    (home, host)
}

fn is_root() -> bool {
    fs::metadata("/proc/self").unwrap().uid() == 0
}

fn as_ordinary_user(home: &Home, program: &Path, arguments: &[&str]) -> Command {
    let mut command = home.program(program.to_str().unwrap());
    command.args(arguments).env("PATH", "/usr/bin:/bin");
    if is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

fn hand_to_ordinary_user(home: &Home) {
    if is_root() {
        let top = home.user.parent().unwrap();
        assert!(
            Command::new("chown")
                .args(["-R", &NOBODY.to_string()])
                .arg(top)
                .status()
                .unwrap()
                .success()
        );
    }
}

/// All that a command printed, as an error if it failed.
fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        Ok(text)
    } else {
        Err(text)
    }
}

#[test]
#[ignore = "needs the output of cargo xtask dist"]
fn an_ordinary_user_installs_and_then_updates_under_a_running_server() {
    let (home, host) = released();
    hand_to_ordinary_user(&home);
    let script = host
        .download_pattern()
        .replace("{version}", TAG)
        .replace("{file}", "install.sh");
    let line = format!("curl -fsSL {script} | sh");
    let said = outcome(&mut as_ordinary_user(
        &home,
        Path::new("sh"),
        &["-c", &line],
    ))
    .unwrap();
    assert!(said.contains("is not on your PATH"), "{said}");
    let program = home.user.join(".local/bin/memoria");
    let launcher =
        fs::read_to_string(home.user.join(".local/share/applications/memoria.desktop")).unwrap();
    assert!(
        launcher.contains(&format!("Exec=\"{}\"", program.display())),
        "{launcher}"
    );
    assert_ne!(program.metadata().unwrap().uid(), 0);
    let libraries = outcome(Command::new("ldd").arg(&program)).unwrap();
    assert!(
        !libraries.contains("webkit") && !libraries.contains("gtk"),
        "{libraries}"
    );

    let memoria = |arguments: &[&str]| as_ordinary_user(&home, &program, arguments);
    outcome(&mut memoria(&["setup"])).unwrap();
    let report = outcome(&mut memoria(&["selftest"])).unwrap();
    assert!(
        report.contains("page and code are served") && !report.contains("advice"),
        "{report}"
    );
    let mut running = Client::start(memoria(&["mcp"]));
    let id = running.save("Warm the cache", "Run prime.sh.");
    let notes = || {
        home.note_files()
            .iter()
            .map(|file| home.read(file))
            .collect::<Vec<_>>()
    };
    let before = notes();

    // The same program, under another version.
    let same = host.home.user.join("same");
    assert!(
        Command::new("cp")
            .arg(&program)
            .arg(&same)
            .status()
            .unwrap()
            .success()
    );
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = --version ] || exec '{}' \"$@\"\necho memoria 99.0.0\n",
        same.display()
    );
    let successor = script.into_bytes();
    host.publish("v99.0.0", &[("memoria", &successor)]);
    hand_to_ordinary_user(&host.home);
    outcome(&mut memoria(&["update"])).unwrap();
    assert!(fs::read(&program).unwrap() == successor);
    assert_eq!(
        (running.search("cache"), notes()),
        (vec![id.clone()], before)
    );
    assert_eq!(Client::start(memoria(&["mcp"])).search("cache"), [id]);
}

#[test]
#[ignore = "needs the output of cargo xtask dist"]
fn install_sh_installs_nothing_that_it_cannot_verify() {
    let (mut home, host) = released();
    let install = |home: &Home, options: &[&str]| {
        outcome(
            home.program("sh")
                .arg(host.file(TAG, "install.sh"))
                .args(options),
        )
    };
    host.sum_up(TAG);
    assert!(
        install(&home, &["--window"])
            .unwrap_err()
            .contains("has no memoria-linux")
    );
    write(&host.file(TAG, ARCHIVE), "other bytes");
    assert!(
        install(&home, &[])
            .unwrap_err()
            .contains("does not match its checksum")
    );
    host.cut(TAG, ARCHIVE);
    assert!(install(&home, &[]).unwrap_err().contains("cannot download"));
    if env!("BUILT_MEMORY_APP_REPO_URL").is_empty() {
        home.variables.clear();
        assert!(
            install(&home, &[])
                .unwrap_err()
                .contains("set MEMORY_APP_REPO_URL")
        );
    }
    assert_eq!(files_below(&home.user), [] as [PathBuf; 0]);
}

/// The shortcut and WebView2 need Windows, and are not reached.
#[test]
#[ignore = "needs the output of cargo xtask dist, and PowerShell"]
fn install_ps1_verifies_installs_and_replaces() {
    let (mut home, host) = released();
    home.set("POWERSHELL_TELEMETRY_OPTOUT", "1");
    home.set("POWERSHELL_UPDATECHECK", "Off");
    let powershell = |home: &Home, line: &str| {
        outcome(home.program("pwsh").args(["-NoProfile", "-Command", line]))
    };
    let (zip, script) = (
        host.file(TAG, "memoria-windows-x86_64.zip"),
        host.file(TAG, "install.ps1"),
    );
    assert!(fs::read(&script).unwrap().is_ascii());
    let install = format!(
        "Get-Content -Raw '{}' | Invoke-Expression",
        script.display()
    );
    assert!(
        powershell(&home, &install)
            .unwrap_err()
            .contains("has no memoria-windows")
    );

    let program = write(&home.user.join(".local/bin/memoria.exe"), "old");
    write(&home.user.join("memoria/memoria.exe"), "new");
    powershell(
        &home,
        &format!("Compress-Archive memoria '{}'", zip.display()),
    )
    .unwrap();
    write(
        &host.file(TAG, "SHA256SUMS"),
        "00  memoria-windows-x86_64.zip\n",
    );
    assert!(
        powershell(&home, &install)
            .unwrap_err()
            .contains("does not match")
    );
    assert_eq!(fs::read(&program).unwrap(), b"old");

    fs::remove_file(host.file(TAG, "SHA256SUMS")).unwrap();
    host.sum_up(TAG);
    assert!(
        powershell(&home, &install)
            .unwrap()
            .contains("is not on your PATH")
    );
    assert_eq!(fs::read(&program).unwrap(), b"new");
    assert_eq!(files_below(program.parent().unwrap()), [program]);
}
