//! The native window, under Xvfb. `cargo xtask test window` builds the client and runs these.
#![cfg(all(feature = "window", target_os = "linux"))]

use crate::support::{BINARY, Home, Running};

#[test]
fn the_window_opens_and_shows_a_note() {
    let output = Home::new()
        .program("xvfb-run")
        .args(["--auto-servernum", BINARY, "selftest", "--gui"])
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(
        output.status.success() && report.contains("window opened and showed the note"),
        "{report}"
    );
}

#[test]
fn without_a_display_it_prints_the_address_and_fails_the_trial() {
    let mut home = Home::new();
    // So that no real browser is found.
    home.set("PATH", "");
    assert!(
        Running::start(home.command(&[]))
            .address
            .starts_with("http://127.0.0.1:")
    );
    let output = home.command(&["selftest", "--gui"]).output().unwrap();
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stdout).contains("It needs a display")
    );
}
