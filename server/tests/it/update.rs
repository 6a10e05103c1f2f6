//! `memoria update`, against a release host on loopback.
#![cfg(unix)] // Its releases are shell scripts, and Wine has neither curl nor tar.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::support::release_host::{ARCHIVE, ReleaseHost};
use crate::support::{BINARY, Home, Running, eventually, files_below, write};

const SUCCESSOR: &[u8] = b"#!/bin/sh\necho memoria 99.10.0\n";
const IN_BUNDLE: &str = "Memoria.app/Contents/MacOS/memoria";

/// A user with the program installed at `relative`, and a host to update from.
fn installed(relative: &str) -> (Home, ReleaseHost, PathBuf) {
    let (mut home, host) = (Home::new(), ReleaseHost::start());
    host.announce_to(&mut home);
    let program = home.user.join("bin").join(relative);
    fs::create_dir_all(program.parent().unwrap()).unwrap();
    // Not fs::copy: another test's child could inherit the open file, and a file open for writing
    // cannot be run.
    assert!(
        home.program("cp")
            .arg(BINARY)
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    (home, host, program)
}

/// What `update` printed: on stdout if it succeeded, else on stderr.
fn update(home: &Home, program: &Path) -> Result<String, String> {
    let output = home
        .program(program.to_str().unwrap())
        .arg("update")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

#[track_caller]
fn assert_unchanged(program: &Path) {
    assert_eq!(files_below(program.parent().unwrap()), [program]);
    assert!(fs::read(program).unwrap() == fs::read(BINARY).unwrap());
}

#[test]
fn the_highest_stable_tag_replaces_the_program_behind_its_link() {
    let (home, host, program) = installed("memoria");
    host.publish("v99.10.0", &[("memoria", SUCCESSOR)]);
    ["v99.9.0", "v100.0.0-rc.1", "nightly"]
        .iter()
        .for_each(|tag| host.home.git(&["tag", tag]));
    let link = home.user.join("link");
    std::os::unix::fs::symlink(&program, &link).unwrap();
    assert!(update(&home, &link).unwrap().contains("99.10.0"));
    assert_eq!(
        home.program(link.to_str().unwrap())
            .output()
            .unwrap()
            .stdout,
        b"memoria 99.10.0\n"
    );
    assert!(link.is_symlink() && fs::read_dir(home.user.join("bin")).unwrap().count() == 1);
}

#[test]
fn a_mac_bundle_is_replaced_whole() {
    let (home, host, program) = installed(IN_BUNDLE);
    write(&home.user.join("bin/Memoria.app/Contents/stale"), "");
    host.publish(
        "v98.0.0",
        &[("memoria", b"#!/bin/sh\necho memoria 98.0.0\n")],
    );
    update(&home, &program).expect_err("that archive has no bundle");
    assert_unchanged(&program);

    host.publish(
        "v99.10.0",
        &[
            (IN_BUNDLE, SUCCESSOR),
            ("Memoria.app/Contents/Info.plist", b"new"),
        ],
    );
    update(&home, &program).unwrap();
    assert_eq!(fs::read(&program).unwrap(), SUCCESSOR);
    assert_eq!(
        files_below(&home.user.join("bin")),
        [
            home.user.join("bin/Memoria.app/Contents/Info.plist"),
            program
        ]
    );
}

#[test]
fn a_release_that_is_not_whole_leaves_the_program_in_place() {
    let (home, host, program) = installed("memoria");
    let refused = |tag: &str, spoil: &dyn Fn(&str), cause: &str| {
        host.publish(tag, &[("memoria", SUCCESSOR)]);
        spoil(tag);
        let complaint = update(&home, &program).unwrap_err();
        assert!(complaint.contains(cause), "{tag}: {complaint}");
        assert_unchanged(&program);
    };
    let overwrite = |tag: &str, file: &str, text: &str| drop(write(&host.file(tag, file), text));
    refused(
        "v90.0.0",
        &|tag| overwrite(tag, ARCHIVE, "other bytes"),
        "does not match its checksum",
    );
    refused("v91.0.0", &|tag| host.cut(tag, ARCHIVE), "curl failed");
    refused(
        "v92.0.0",
        &|tag| overwrite(tag, "SHA256SUMS", "00  memoria-plan9-mips.tar.gz\n"),
        "has no memoria-",
    );
    refused(
        "v93.0.0",
        &|tag| fs::remove_file(host.file(tag, "SHA256SUMS")).unwrap(),
        "404",
    );
    let not_an_archive = |tag: &str| {
        overwrite(tag, ARCHIVE, "other bytes");
        host.sum_up(tag);
    };
    refused("v94.0.0", &not_an_archive, "tar failed");
    refused(
        "v95.0.0",
        &|_| host.publish("v96.0.0", &[("memoria", b"#!/bin/sh\nexit 3\n")]),
        "--version",
    );
    refused("v97.0.0", &|_| (), "calls itself \"memoria 99.10.0\"");
}

#[test]
fn an_older_or_equal_tag_changes_nothing() {
    let (home, host, program) = installed("memoria");
    assert!(
        update(&home, &program)
            .unwrap_err()
            .contains("no release tag")
    );
    for tag in ["v0.0.1", concat!("v", env!("CARGO_PKG_VERSION"))] {
        host.publish(tag, &[("memoria", SUCCESSOR)]);
        assert!(update(&home, &program).unwrap().contains("up to date"));
    }
    assert_unchanged(&program);
}

#[test]
fn addresses_come_from_the_environment_then_the_configuration() {
    let (mut home, host) = (Home::new(), ReleaseHost::start());
    if env!("BUILT_MEMORY_APP_REPO_URL").is_empty() {
        assert!(home.refuse(&["update"]).contains("Set MEMORY_APP_REPO_URL"));
    }
    host.home.git(&["tag", "v0.0.1"]);
    home.write(
        "config.json",
        json!({ "MEMORY_APP_REPO_URL": host.repository() }).to_string(),
    );
    assert!(home.run(&["update"]).contains("up to date"));
    // Taken for an option, this would have git list the tags of the working folder's origin.
    home.enter_repository("clone", host.repository().to_str());
    home.set("MEMORY_APP_REPO_URL", "--quiet");
    assert!(home.refuse(&["update"]).contains("git failed on --quiet"));
}

#[test]
fn opening_the_window_asks_for_the_newest_version_once_a_day() {
    let (mut home, host) = (Home::new(), ReleaseHost::start());
    host.announce_to(&mut home);
    let news = || Running::start(home.command(&["--browser", "--no-open"])).told("is available");
    host.home.git(&["tag", "v98.0.0"]);
    assert!(news().contains("98.0.0"));
    host.home.git(&["tag", "v99.0.0"]);
    assert!(news().contains("98.0.0"));

    let answer = fs::File::open(home.notes.join(".indice/newest-release")).unwrap();
    answer
        .set_modified(SystemTime::now() - Duration::from_secs(25 * 60 * 60))
        .unwrap();
    assert!(news().contains("99.0.0"));
}

#[test]
fn only_an_update_that_was_asked_for_may_prompt() {
    let locked = TcpListener::bind("127.0.0.1:0").unwrap();
    let place = locked.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in locked.incoming().flatten() {
            BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .find(String::is_empty);
            let _ = stream.write_all(
                b"HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"a\"\r\n\r\n",
            );
        }
    });
    for (scheme, asker) in [
        ("http", "GIT_ASKPASS"),
        ("http", "SSH_ASKPASS"),
        ("ssh", "GIT_SSH"),
    ] {
        let mut home = Home::new();
        let script = |name: &str, line: &str| {
            let source = write(&home.user.join("source"), format!("#!/bin/sh\n{line}\n"));
            assert!(
                home.program("install")
                    .arg(source)
                    .arg(name)
                    .status()
                    .unwrap()
                    .success()
            );
            home.user.join(name)
        };
        let prompt = script("prompt", "touch ~/asked; echo answer");
        script("git", "PATH=${PATH#*:} git \"$@\"; touch ~/ended; exit 1");
        home.set(asker, prompt);
        home.set(
            "PATH",
            format!("{}:{}", home.user.display(), std::env::var("PATH").unwrap()),
        );
        home.set("MEMORY_APP_REPO_URL", format!("{scheme}://{place}/memoria"));
        let _window = Running::start(home.command(&["--browser", "--no-open"]));
        eventually("the daily check ends", || home.user.join("ended").exists());
        assert!(!home.user.join("asked").exists(), "{asker}");
        home.refuse(&["update"]);
        assert!(home.user.join("asked").exists(), "{asker}");
    }
}
