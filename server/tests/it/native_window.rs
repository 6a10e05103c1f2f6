//! The native window, under Xvfb. `cargo xtask test window` builds the client and runs these.
#![cfg(all(feature = "window", target_os = "linux"))]

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::support::{BINARY, Home, Running, assert_has, eventually};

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
fn a_note_is_opened_and_saved_from_the_keyboard() {
    let mut home = Home::new();
    home.note("acme/a.md", "Old title", "", "The walrus stays.");
    let mut screen = home.program("Xvfb");
    // Xvfb takes a free display, and prints its number.
    screen.args(["-displayfd", "1", "-screen", "0", "1280x820x24"]);
    let screen = Running::start(screen);
    home.set("DISPLAY", format!(":{}", screen.address));
    home.set("MEMORIA_SEM_UPDATE", "1");
    let _window = Running {
        process: home.command(&[]).stderr(Stdio::null()).spawn().unwrap(),
        address: String::new(),
    };
    let xdotool = |arguments: &[&str]| {
        let output = home.program("xdotool").args(arguments).output();
        output.expect("xdotool").status.success()
    };
    // No window manager is there to give the window the keyboard.
    eventually("the window opens", || {
        xdotool(&[
            "search",
            "--onlyvisible",
            "--class",
            "memoria",
            "windowfocus",
        ])
    });

    // The test cannot see when the page is ready for a key, so it starts over, slower each time.
    let steps: [&[&str]; 8] = [
        &["key", "Escape", "Escape"],
        &["key", "slash"],
        &["type", "walrus"],
        &["key", "Return"],
        &["key", "e"],
        &["key", "ctrl+a"],
        &["type", "Walrus status"],
        &["key", "ctrl+Return"],
    ];
    let mut pause = Duration::from_millis(250);
    eventually("the note is saved", || {
        for step in steps {
            assert!(xdotool(step));
            thread::sleep(pause);
        }
        pause *= 2;
        home.read("acme/a.md").contains("Walrus status")
    });
    let kept = ["tipo: licao", "data: 2026-01-05", "The walrus stays."];
    assert_has(&home.read("acme/a.md"), &kept, &["titulo: 'Old title'"]);
    assert_eq!(home.note_files(), ["acme/a.md"]);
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
