//! `memoria setup`, on settings as people have them.

mod clients;
mod folders;
#[cfg(unix)] // Wine makes no symbolic links, and has no owners.
mod links_and_owners;

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, assert_has, files_below, own_path, write};

const SERVERS: &str = ".claude.json";
const SETTINGS: &str = ".claude/settings.json";

fn text(home: &Home, file: &str) -> String {
    fs::read_to_string(home.user.join(file)).unwrap()
}

fn parsed(home: &Home, file: &str) -> Value {
    serde_json::from_str(&text(home, file)).unwrap()
}

fn put(home: &Home, file: &str, text: impl ToString) {
    write(&home.user.join(file), text.to_string());
}

fn put_entry(home: &Home, file: &str, entry: Value) {
    put(home, file, json!({ "mcpServers": { "memoria": entry } }));
}

/// Both stdout and stderr of a command that succeeds.
#[track_caller]
fn said(home: &Home, arguments: &[&str]) -> String {
    let output = home.command(arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    text
}

#[test]
fn an_empty_home_gets_the_server_the_hooks_and_the_permissions() {
    let mut home = Home::new();
    home.set("PATH", "");
    let shown = home.run(&["setup"]);
    assert!(
        shown.contains("+ mcpServers.memoria.command") && shown.contains("+ hooks.PreToolUse"),
        "{shown}"
    );
    let server = &parsed(&home, SERVERS)["mcpServers"]["memoria"];
    assert_eq!(
        *server,
        json!({ "type": "stdio", "command": own_path(), "args": ["mcp"] })
    );

    let settings = parsed(&home, SETTINGS);
    let plugin = include_str!("../../../../plugin/hooks/hooks.json").replace(
        "\"memoria hook\"",
        &format!(r#"{}, "args": ["hook"]"#, json!(own_path())),
    );
    assert_eq!(
        settings["hooks"],
        serde_json::from_str::<Value>(&plugin).unwrap()["hooks"]
    );
    let allows = |tool| {
        settings["permissions"]["allow"]
            .as_array()
            .unwrap()
            .contains(&json!(format!("mcp__memoria__{tool}")))
    };
    assert!(allows("memoria_procurar") && allows("get_memory") && allows("memoria_adicionar"));
    assert!(!allows("write_memory_file") && !allows("update_context"));
}

#[test]
fn the_plugin_has_the_program_s_version() {
    let plugin: Value = serde_json::from_str(include_str!(
        "../../../../plugin/.claude-plugin/plugin.json"
    ))
    .unwrap();
    assert_eq!(plugin["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn twice_is_once_and_removing_restores_the_files() {
    let home = Home::new();
    let other =
        json!({ "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint --all" }] });
    let settings = json!({ "model": "opus", "hooks": { "PreToolUse": [other], "Stop": [] }, "permissions": { "deny": ["Bash(rm:*)"] } });
    let settings = format!("{settings:#}\n");
    let servers = format!(
        "{:#}\n",
        json!({ "numStartups": 3, "mcpServers": { "other": { "command": "other" } } })
    );
    put(&home, SETTINGS, &settings);
    put(&home, SERVERS, &servers);

    home.run(&["setup"]);
    let once = (text(&home, SETTINGS), text(&home, SERVERS));
    assert_eq!(home.run(&["setup"]), "");
    assert_eq!((text(&home, SETTINGS), text(&home, SERVERS)), once);
    let groups = parsed(&home, SETTINGS)["hooks"]["PreToolUse"].take();
    assert_eq!((groups.as_array().unwrap().len(), &groups[0]), (2, &other));

    home.run(&["setup", "--remove"]);
    assert_eq!(
        (text(&home, SETTINGS), text(&home, SERVERS)),
        (settings, servers)
    );
}

#[test]
fn a_dry_run_shows_the_same_changes_and_writes_nothing() {
    let mut home = Home::new();
    home.set("MEMORIA_ROOT", home.user.join("journal"));
    let promised = home.run(&["setup", "--dry-run"]);
    assert_eq!(home.run(&["setup", "--remove"]), "");
    assert_eq!(fs::read_dir(&home.user).unwrap().count(), 0);
    assert_eq!(home.run(&["setup"]), promised);
}

#[test]
fn an_older_tool_s_entry_is_replaced_and_its_env_followed() {
    let home = Home::new();
    let env = json!({ "MEMORIA_HOME": "${HOME}/notas", "MEMORIA_ROOT": "~/diário" });
    let old =
        json!({ "command": "python", "args": ["-m", "memoria"], "cwd": "/opt/old", "env": env });
    put(&home, SERVERS, json!({ "mcpServers": { "memoria": old } }));
    let shown = home.run(&["setup"]);
    assert!(
        shown.contains("- mcpServers.memoria.command: \"python\""),
        "{shown}"
    );
    let server = &parsed(&home, SERVERS)["mcpServers"]["memoria"];
    assert_eq!(
        *server,
        json!({ "type": "stdio", "command": own_path(), "args": ["mcp"], "env": env })
    );
    let hook = &parsed(&home, SETTINGS)["hooks"]["SessionStart"][0]["hooks"][0];
    assert_eq!(
        hook["args"],
        json!(["hook", "--home", home.user.join("notas")])
    );
    assert_eq!(
        parsed(&home, "notas/config.json")["journal_root"],
        json!(home.user.join("diário"))
    );
}

/// Nothing about these values or their names would make the redaction mask them.
#[test]
fn what_other_programs_are_given_is_never_printed() {
    let home = Home::new();
    let env = json!({ "BACKEND": "walrus", "MEMORIA_LANG": "pt" });
    let old = json!({ "command": "old walrus", "args": ["walrus"], "headers": { "X": "walrus" }, "env": env });
    put_entry(&home, SERVERS, old);
    let hooks = json!([{ "command": "memoria hook" }, { "command": "notify walrus" }]);
    put(
        &home,
        SETTINGS,
        json!({ "hooks": { "SessionStart": [{ "hooks": hooks }] } }),
    );
    assert_has(
        &said(&home, &["setup"]),
        &["- mcpServers.memoria.args", "- hooks.SessionStart"],
        &["walrus"],
    );
    let removed = said(&home, &["setup", "--remove"]);
    assert_has(
        &removed,
        &[
            "MEMORIA_LANG: \"pt\"",
            "bring them back: BACKEND, MEMORIA_LANG",
        ],
        &["walrus"],
    );

    put(&home, ".codex/config.toml", "a = 1\nb = \"walrus\n");
    assert_has(&home.refuse(&["setup", "codex"]), &["line 2"], &["walrus"]);
}

#[test]
fn removing_leaves_another_program_of_the_same_name_with_its_permissions() {
    let home = Home::new();
    put_entry(
        &home,
        SERVERS,
        json!({ "command": "python", "args": ["-m", "memoria"] }),
    );
    put(
        &home,
        SETTINGS,
        json!({ "permissions": { "allow": ["mcp__memoria__memoria_procurar"] } }),
    );
    let before = (text(&home, SERVERS), text(&home, SETTINGS));
    assert_has(
        &said(&home, &["setup", "--remove"]),
        &["another program", "is not connected"],
        &[],
    );
    assert_eq!((text(&home, SERVERS), text(&home, SETTINGS)), before);
}

#[test]
fn removing_keeps_what_holds_only_comments() {
    let home = Home::new();
    let servers = "{\n  \"mcpServers\": {\n    // \"a\": {}\n  }\n}\n";
    let settings = "{\n  \"hooks\": {\n    \"PreToolUse\": [\n      /* later */\n    ]\n  }\n}\n";
    put(&home, SERVERS, servers);
    put(&home, SETTINGS, settings);
    home.run(&["setup"]);
    home.run(&["setup", "--remove"]);
    assert_eq!(
        (text(&home, SERVERS), text(&home, SETTINGS)),
        (servers.into(), settings.into())
    );
}

#[test]
fn a_hook_that_is_there_keeps_its_matcher_timeout_and_comments_and_gets_no_twin() {
    for line in [
        "memoria hook",
        "memoria hook --home /x",
        "/old/memoria hook --home=/x",
    ] {
        let home = Home::new();
        let group = json!({ "matcher": "Bash", "hooks": [{ "type": "command", "command": line, "timeout": 30 }] });
        let settings = json!({ "hooks": { "PreToolUse": [group] } }).to_string();
        put(
            &home,
            SETTINGS,
            settings.replace("\"matcher\"", "/* mine */\"matcher\""),
        );
        home.run(&["setup"]);
        assert!(text(&home, SETTINGS).contains("/* mine */"));
        put(
            &home,
            SETTINGS,
            text(&home, SETTINGS).replace("/* mine */", ""),
        );
        let hook =
            json!({ "type": "command", "command": own_path(), "timeout": 30, "args": ["hook"] });
        assert_eq!(
            parsed(&home, SETTINGS)["hooks"]["PreToolUse"],
            json!([{ "matcher": "Bash", "hooks": [hook] }])
        );

        put(&home, SETTINGS, &settings);
        home.run(&["setup", "--remove"]);
        assert_eq!(parsed(&home, SETTINGS), json!({}));
    }
}

#[test]
fn projects_where_another_program_wins_are_named() {
    let home = Home::new();
    let project =
        |command| json!({ "mcpServers": { "memoria": { "command": command, "args": ["mcp"] } } });
    put(
        &home,
        SERVERS,
        json!({ "projects": { "/old": project("python"), "/ours": project("memoria"), "/none": {} } }),
    );
    assert_has(
        &said(&home, &["setup"]),
        &["In /old,", "claude mcp remove --scope local memoria"],
        &["/ours", "/none"],
    );
}

#[test]
fn a_moved_program_takes_over_its_entries_and_keeps_their_options() {
    let home = Home::new();
    let old = json!({ "command": "/gone/memoria", "args": ["mcp", "--tools", "notes"] });
    put(&home, SERVERS, json!({ "mcpServers": { "memoria": old } }));
    let hooks = json!([{ "command": "'/gone too/memoria' hook" }, { "command": "say hello" }]);
    put(
        &home,
        SETTINGS,
        json!({ "hooks": { "SessionStart": [{ "hooks": hooks }] } }),
    );
    home.run(&["setup"]);
    let server = &parsed(&home, SERVERS)["mcpServers"]["memoria"];
    assert_eq!(
        (&server["command"], &server["args"]),
        (&json!(own_path()), &old["args"])
    );
    let settings = text(&home, SETTINGS);
    assert!(
        !settings.contains("gone") && settings.contains("say hello"),
        "{settings}"
    );
}

#[test]
fn settings_that_cannot_be_understood_are_refused_and_nothing_is_written() {
    let broken: [&[u8]; 6] = [
        b"{\"a\": ",
        b"[]",
        b"{\"a\": 1 \"b\": 2}",
        b"{\"hooks\": []}",
        b"{\"permissions\": {\"allow\": 1}}",
        b"\xff\xfe{\0}\0",
    ];
    for bytes in broken {
        let home = Home::new();
        let file = write(&home.user.join(SETTINGS), bytes);
        assert!(home.refuse(&["setup"]).contains("settings.json"));
        assert_eq!(
            (files_below(&home.user), fs::read(&file).unwrap()),
            (vec![file], bytes.to_vec())
        );
    }
}

#[test]
fn files_as_people_save_them_keep_their_form() {
    let forms = [
        "\u{feff}{\r\n\t// mine\r\n\t\"servers\": {\r\n\t\t\"a\": { \"command\": \"a\" }, /* why */\r\n\t},\r\n}\r\n",
        "{\n  \"smile\": \"\\ud83d\\ude00\",\n  \"big\": 123456789012345678901234567890\n}",
        "{\n  \"servers\": 1,\n  \"servers\": {\n    \"a\": {}\n  }\n}\n",
    ];
    for form in forms {
        let mut home = Home::new();
        home.set("XDG_CONFIG_HOME", home.user.clone());
        let file = home
            .run(&["setup", "vscode", "--dry-run"])
            .lines()
            .next()
            .unwrap()
            .to_owned();
        put(&home, &file, form);
        home.run(&["setup", "vscode"]);
        let connected = text(&home, &file);
        assert!(connected.contains("\"stdio\""), "{connected}");
        assert_eq!(
            connected.contains('\r'),
            !connected.replace("\r\n", "").contains('\n'),
            "{connected:?}"
        );
        home.run(&["setup", "vscode", "--remove"]);
        assert_eq!(text(&home, &file), form);
    }
}

#[test]
fn each_client_gets_its_server_and_one_without_hooks_a_standing_instruction() {
    let apps = match std::env::consts::OS {
        "windows" => "AppData/Roaming",
        "macos" => "Library/Application Support",
        _ => ".config",
    };
    for (client, file, key) in [
        (
            "claude-desktop",
            &*format!("{apps}/Claude/claude_desktop_config.json"),
            "mcpServers",
        ),
        ("copilot", ".copilot/mcp-config.json", "mcpServers"),
        ("cursor", ".cursor/mcp.json", "mcpServers"),
        ("gemini", ".gemini/settings.json", "mcpServers"),
        ("vscode", &format!("{apps}/Code/User/mcp.json"), "servers"),
    ] {
        let home = Home::new();
        put(&home, file, "\n");
        let is_instructed = home
            .run(&["setup", client])
            .contains("search with memoria_procurar");
        assert_eq!(is_instructed, client == "claude-desktop");
        assert_eq!(parsed(&home, file)[key]["memoria"]["command"], own_path());
    }
}

#[test]
fn codex_gets_toml_with_the_home_that_it_would_not_pass_on() {
    let plain = "# mine\nmodel = 'o3' # fast\nsince = 2026-01-05\n\n[mcp_servers.other]\ncommand = \"other\"\n";
    for before in [
        plain.to_owned(),
        plain.replace('\n', "\r\n"),
        "mcp_servers = { a = { command = 'a' } }\n".into(),
    ] {
        let mut home = Home::new();
        home.set("MEMORIA_HOME", "notes");
        put(&home, ".codex/config.toml", &before);
        home.run(&["setup", "codex"]);
        let connected: Value = toml_edit::de::from_str(&text(&home, ".codex/config.toml")).unwrap();
        let env = json!({ "MEMORIA_HOME": home.user.join("notes") });
        let approved = json!({ "approval_mode": "approve" });
        let tools = json!({ "memoria_adicionar": approved, "memoria_atualizar": approved, "log_session_summary": approved });
        assert_eq!(
            connected["mcp_servers"]["memoria"],
            json!({ "command": own_path(), "args": ["mcp"], "env": env, "tools": tools })
        );
        home.run(&["setup", "codex", "--remove"]);
        assert_eq!(
            text(&home, ".codex/config.toml").replace(' ', ""),
            before.replace(' ', "")
        );
    }
}

#[test]
fn an_entry_for_the_local_http_server_stays() {
    let home = Home::new();
    let servers = json!({ "mcpServers": { "memoria": { "type": "http", "url": "http://127.0.0.1:7643/mcp", "headers": { "X": "y" } } } });
    put(&home, ".claude.json", servers.to_string());
    home.run(&["setup"]);
    assert_eq!(parsed(&home, ".claude.json"), servers);
    assert!(parsed(&home, ".claude/settings.json")["hooks"].is_object());
}
