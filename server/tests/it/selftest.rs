//! `memoria selftest`. A whole pass needs the built client, so it is among the tests of `dist`.

use serde_json::json;

use crate::support::{BINARY, Home, files_below, write};

fn report(home: &Home) -> (bool, String) {
    let output = home.command(&["selftest"]).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[track_caller]
fn verdict(report: &str, about: &str) -> String {
    let line = report.lines().find(|line| line.contains(about)).expect(report);
    line.split(' ').next().unwrap().to_owned()
}

#[test]
fn it_leaves_nothing_behind_and_prints_a_line_that_a_shell_reads_right() {
    let mut home = Home::new();
    home.set("MEMORIA_HOME", home.user.join("it's $mine"));
    home.set("MEMORIA_ROOT", home.user.join("journal"));
    home.set("TMPDIR", home.user.clone());
    let (_, report) = report(&home);
    for (about, expected) in
        [("indexed and found", "ok"), ("shook hands", "ok"), ("be kept in", "ok"), ("yet", "advice")]
    {
        assert_eq!(verdict(&report, about), expected, "{report}");
    }
    let variable = format!("MEMORIA_HOME={}", home.user.join("it's $mine").display());
    let line = ["claude", "mcp", "add", "--scope", "user", "memoria", "--env", &variable, "--", BINARY, "mcp"];
    assert_eq!(shlex::split(report.lines().last().unwrap()).unwrap(), line);
    assert!(files_below(&home.user).is_empty());
}

#[test]
fn a_moved_program_fails_it_until_setup_is_run() {
    let home = Home::new();
    let entry = json!({ "command": home.user.join("gone/memoria"), "args": ["mcp"] });
    write(&home.user.join(".claude.json"), json!({ "mcpServers": { "memoria": entry } }).to_string());
    let (is_passed, before) = report(&home);
    assert!(!is_passed && verdict(&before, "no longer exists. Run memoria setup") == "FAILED");
    home.run(&["setup"]);
    assert_eq!(verdict(&report(&home).1, "its server and its hooks"), "ok");
}

#[test]
fn a_home_that_cannot_be_used_fails_it() {
    for spoilt in [".memoria", ".memoria/config.json"] {
        let home = Home::new();
        write(&home.user.join(spoilt), "neither a folder nor JSON");
        let (is_passed, report) = report(&home);
        assert!(!is_passed && verdict(&report, "set MEMORIA_HOME") == "FAILED");
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Home::new().run(&["completions", shell]);
        assert!(script.contains("procurar") && script.contains("dry-run"), "{shell}");
    }
}
