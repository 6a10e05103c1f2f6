//! The clients other than Claude Code, and `--all`.

use super::*;

const WITH_HOOKS: [(&str, &str); 6] = [
    ("codex", ".codex/hooks.json"),
    ("copilot", ".copilot/hooks/memoria.json"),
    ("cursor", ".cursor/hooks.json"),
    ("gemini", ".gemini/settings.json"),
    ("opencode", ".config/opencode/plugins/memoria.js"),
    ("vscode", ".copilot/hooks/memoria-vscode.json"),
];

/// A home in which no client is found on PATH.
fn bare_home() -> Home {
    let mut home = Home::new();
    home.set("PATH", "");
    home
}

fn selftest(home: &Home) -> String {
    String::from_utf8(home.command(&["selftest"]).output().unwrap().stdout).unwrap()
}

#[test]
fn each_client_gets_hooks_once_and_loses_every_trace_on_removal() {
    for (client, hooks) in WITH_HOOKS {
        let mut home = bare_home();
        home.set("MEMORIA_HOME", home.user.join("it's mine"));
        let promised = home.run(&["setup", client, "--dry-run"]);
        assert!(files_below(&home.user).is_empty());
        assert_eq!(home.run(&["setup", client]), promised);
        assert_has(&text(&home, hooks), &["--client", client, "--home"], &[]);
        assert_eq!(home.run(&["setup", client]), "");
        let passes = selftest(&home).matches("its server and its hooks").count();
        assert_eq!(passes, usize::from(client != "codex"), "{client}");

        home.run(&["setup", client, "--remove"]);
        let left = files_below(&home.user);
        let left: Vec<_> = left
            .iter()
            .filter(|file| !file.starts_with(home.user.join("it's mine")))
            .collect();
        assert_eq!(left.len(), 1, "{left:?}");
        assert_has(&fs::read_to_string(left[0]).unwrap(), &[], &["memoria"]);
    }
}

#[test]
fn the_user_s_own_hooks_stay() {
    let own = json!({ "command": "lint --all" });
    for (client, file, settings) in [
        (
            "cursor",
            ".cursor/hooks.json",
            json!({ "version": 1, "hooks": { "preToolUse": [own] } }),
        ),
        (
            "codex",
            ".codex/hooks.json",
            json!({ "hooks": { "PreToolUse": [{ "hooks": [own] }] } }),
        ),
    ] {
        let (home, before) = (bare_home(), format!("{settings:#}\n"));
        put(&home, file, &before);
        assert_has(&said(&home, &["setup", client]), &[], &["lint"]);
        assert_has(&text(&home, file), &["lint --all", "hook --client"], &[]);
        home.run(&["setup", client, "--remove"]);
        assert_eq!(text(&home, file), before);
    }
}

#[test]
fn each_client_s_own_variable_moves_its_files() {
    for (client, variable, file) in [
        ("gemini", "GEMINI_CLI_HOME", "moved/.gemini/settings.json"),
        ("codex", "CODEX_HOME", "moved/hooks.json"),
        ("copilot", "COPILOT_HOME", "moved/hooks/memoria.json"),
        (
            "opencode",
            "XDG_CONFIG_HOME",
            "moved/opencode/plugins/memoria.js",
        ),
    ] {
        let mut home = bare_home();
        home.set(variable, home.user.join("moved"));
        home.run(&["setup", client]);
        assert_has(&text(&home, file), &["--client"], &[]);
        let is_expected = |file: &std::path::PathBuf| {
            file.starts_with(home.user.join("moved")) || file.starts_with(&home.notes)
        };
        assert!(files_below(&home.user).iter().all(is_expected), "{client}");
    }
}

#[test]
fn opencode_s_entry_keeps_its_options_and_a_stranger_s_files_are_safe() {
    let (home, file) = (bare_home(), ".config/opencode/opencode.jsonc");
    let with =
        |command: Value| json!({ "mcp": { "memoria": { "type": "local", "command": command } } });
    let gone = home.user.join("gone").join("memoria");
    put(&home, file, with(json!([gone, "mcp", "--tools", "notes"])));
    put(&home, ".config/opencode/opencode.json", "{}");
    assert_has(
        &selftest(&home),
        &[
            &format!("OpenCode runs {}", gone.display()),
            "Run memoria setup opencode.",
        ],
        &[],
    );
    home.run(&["setup", "opencode"]);
    assert_eq!(
        parsed(&home, file),
        with(json!([own_path(), "mcp", "--tools", "notes"]))
    );

    put(&home, file, with(json!(["old", "walrus"])));
    assert_has(&said(&home, &["setup", "opencode"]), &[], &["walrus"]);

    let plugin = ".config/opencode/plugins/memoria.js";
    put(&home, plugin, "// mine");
    assert_has(
        &home.refuse(&["setup", "opencode"]),
        &["not written by Memória"],
        &[],
    );
    home.run(&["setup", "opencode", "--remove"]);
    assert_eq!(text(&home, plugin), "// mine");
}

#[test]
fn codex_s_trust_is_left_to_the_user_who_is_told_until_it_is_given() {
    let home = bare_home();
    assert_has(
        &said(&home, &["setup", "codex"]),
        &["/hooks, and trust"],
        &[],
    );
    assert_has(&selftest(&home), &["/hooks, and trust"], &[]);
    let (settings, hooks) = (
        text(&home, ".codex/config.toml"),
        home.user.join(".codex").join("hooks.json"),
    );
    assert_has(&settings, &[], &["trust"]);
    let trust = format!(
        "[hooks.state.'{}:pre_tool_use:0:0']\ntrusted_hash = 'x'\n",
        hooks.display()
    );
    put(&home, ".codex/config.toml", settings + &trust);
    assert_has(
        &selftest(&home),
        &["Codex runs this program"],
        &["and trust"],
    );
}

#[test]
fn with_the_plugin_too_setup_and_selftest_say_which_to_remove() {
    let home = bare_home();
    put(
        &home,
        SETTINGS,
        json!({ "enabledPlugins": { "memoria@mine": true, "memoria@old": false } }),
    );
    for report in [said(&home, &["setup"]), selftest(&home)] {
        assert_has(
            &report,
            &["claude plugin uninstall memoria@mine"],
            &["memoria@old"],
        );
    }
}

#[test]
fn all_connects_the_clients_that_are_found_and_goes_on_past_a_broken_one() {
    let mut home = bare_home();
    assert_has(
        &home.refuse(&["setup", "--all"]),
        &["No client was found"],
        &[],
    );
    home.refuse(&["setup", "--all", "codex"]);
    put(&home, ".codex/config.toml", "broken");
    put(&home, ".gemini/settings.json", "{}");
    put(
        &home,
        &format!("bin/opencode{}", std::env::consts::EXE_SUFFIX),
        "",
    );
    home.set("PATH", home.user.join("bin"));
    let output = home.command(&["setup", "--all"]).output().unwrap();
    assert!(!output.status.success());
    let connected = ["Gemini CLI is connected", "OpenCode is connected"];
    let told = String::from_utf8(output.stderr).unwrap();
    assert_has(
        &told,
        &[connected[0], connected[1], "left as they were: Codex."],
        &["Claude", "Cursor"],
    );
    assert_has(
        &selftest(&home),
        &["Gemini CLI runs this", "OpenCode runs this"],
        &["Codex", "Claude Code"],
    );

    put(&home, ".codex/config.toml", "");
    home.run(&["setup", "--all", "--remove"]);
    assert_has(&selftest(&home), &["No client's settings"], &[]);
}
