//! `memoria selftest`. A whole pass needs the built client, so it is among the tests of `dist`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, files_below, own_path, write};

/// Also checks that the exit code and the count follow the findings.
fn report(home: &Home) -> String {
    let output = home.command(&["selftest"]).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let failures = report.matches("FAILED").count();
    assert_eq!(output.status.success(), failures == 0, "{report}");
    assert!(
        failures == 0
            || String::from_utf8(output.stderr)
                .unwrap()
                .contains(&format!("failed: {failures}."))
    );
    report
}

#[track_caller]
fn verdict(report: &str, about: &str) -> String {
    let line = report
        .lines()
        .find(|line| line.contains(about))
        .expect(report);
    line.split(' ').next().unwrap().to_owned()
}

#[test]
fn it_leaves_nothing_behind_and_prints_a_line_that_a_shell_reads_right() {
    let mut home = Home::new();
    home.set("MEMORIA_HOME", home.user.join("it's $mine"));
    home.set("MEMORIA_ROOT", home.user.join("journal"));
    home.set(
        if cfg!(windows) { "TMP" } else { "TMPDIR" },
        home.user.clone(),
    );
    let report = report(&home);
    for (about, expected) in [
        ("indexed and found", "ok"),
        ("shook hands", "ok"),
        ("be kept in", "ok"),
        ("yet", "advice"),
    ] {
        assert_eq!(verdict(&report, about), expected, "{report}");
    }
    let variable = format!("MEMORIA_HOME={}", home.user.join("it's $mine").display());
    // On Windows the line is for PowerShell, where a backtick keeps a dollar sign as it is.
    let variable = variable.replace('$', if cfg!(windows) { "`$" } else { "$" });
    let line = [
        "claude",
        "mcp",
        "add",
        "--scope",
        "user",
        "memoria",
        "--env",
        &variable,
        "--",
        &own_path(),
        "mcp",
    ];
    assert_eq!(shlex::split(report.lines().last().unwrap()).unwrap(), line);
    assert!(files_below(&home.user).is_empty());
}

#[test]
fn a_moved_program_fails_it_until_setup_is_run() {
    let home = Home::new();
    let entry = json!({ "command": home.user.join("gone/memoria"), "args": ["mcp"] });
    write(
        &home.user.join(".claude.json"),
        json!({ "mcpServers": { "memoria": entry } }).to_string(),
    );
    assert_eq!(
        verdict(&report(&home), "no longer exists. Run memoria setup"),
        "FAILED"
    );
    home.run(&["setup"]);
    assert_eq!(verdict(&report(&home), "its server and its hooks"), "ok");
}

#[test]
fn a_home_that_cannot_be_used_fails_it() {
    for spoilt in [".memoria", ".memoria/config.json"] {
        let home = Home::new();
        write(&home.user.join(spoilt), "neither a folder nor JSON");
        assert_eq!(verdict(&report(&home), "set MEMORIA_HOME"), "FAILED");
    }
}

#[test]
fn a_registration_that_would_not_work_does_not_pass() {
    let (servers, settings) = (".claude.json", ".claude/settings.json");
    let entry = "/mcpServers/memoria";
    let old = json!({ "/shop": { "mcpServers": { "memoria": { "command": "python" } } } });
    for (file, place, key, value, expected, about, does_setup_mend) in [
        (
            servers,
            entry,
            "args",
            json!(["serve"]),
            "FAILED",
            "arguments",
            true,
        ),
        (
            servers,
            entry,
            "args",
            json!(["mcp", "--tools", "none"]),
            "FAILED",
            "arguments",
            true,
        ),
        (
            servers,
            entry,
            "env",
            json!({ "MEMORIA_HOME": "~/.claude.json" }),
            "FAILED",
            "entry names",
            false,
        ),
        (
            servers,
            entry,
            "env",
            json!({ "MEMORIA_HOME": "${UNSET}" }),
            "FAILED",
            "uses UNSET",
            false,
        ),
        (
            servers,
            entry,
            "env",
            json!({ "MEMORIA_HOME": "~/other" }),
            "advice",
            "for: SessionStart, User",
            true,
        ),
        (servers, "", "projects", old, "advice", "In /shop,", false),
        (
            settings,
            "/hooks",
            "PreToolUse",
            json!([]),
            "advice",
            "for: PreToolUse.",
            true,
        ),
        (
            settings,
            "",
            "disableAllHooks",
            json!(true),
            "advice",
            "disableAllHooks",
            false,
        ),
    ] {
        let home = Home::new();
        home.run(&["setup"]);
        let file = home.user.join(file);
        let mut spoilt: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        spoilt.pointer_mut(place).unwrap()[key] = value;
        write(&file, spoilt.to_string());
        let found = report(&home);
        assert!(
            verdict(&found, about) == expected && !found.contains("its server and its hooks"),
            "{found}"
        );
        if does_setup_mend {
            home.run(&["setup"]);
            assert_eq!(verdict(&report(&home), "its server and its hooks"), "ok");
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Home::new().run(&["completions", shell]);
        assert!(
            script.contains("procurar") && script.contains("dry-run"),
            "{shell}"
        );
    }
}
