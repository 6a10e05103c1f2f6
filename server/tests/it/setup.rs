//! `memoria setup`, on settings as people have them.

use std::fs;

use serde_json::{Value, json};

use crate::support::{BINARY, Home, files_below, write};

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

#[test]
fn an_empty_home_gets_the_server_the_hooks_and_the_permissions() {
    let mut home = Home::new();
    home.set("PATH", "");
    let shown = home.run(&["setup"]);
    assert!(shown.contains("+ mcpServers.memoria.command") && shown.contains("+ hooks.PreToolUse"), "{shown}");
    let server = &parsed(&home, SERVERS)["mcpServers"]["memoria"];
    assert_eq!(*server, json!({ "type": "stdio", "command": BINARY, "args": ["mcp"] }));

    let settings = parsed(&home, SETTINGS);
    let plugin = include_str!("../../../plugin/hooks/hooks.json").replace("\"memoria\"", &json!(BINARY).to_string());
    assert_eq!(settings["hooks"], serde_json::from_str::<Value>(&plugin).unwrap()["hooks"]);
    let allows =
        |tool| settings["permissions"]["allow"].as_array().unwrap().contains(&json!(format!("mcp__memoria__{tool}")));
    assert!(allows("memoria_procurar") && allows("get_memory") && allows("memoria_adicionar"));
    assert!(!allows("write_memory_file") && !allows("update_context"));
}

#[test]
fn the_plugin_has_the_program_s_version() {
    let plugin: Value = serde_json::from_str(include_str!("../../../plugin/.claude-plugin/plugin.json")).unwrap();
    assert_eq!(plugin["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn twice_is_once_and_removing_restores_the_files() {
    let home = Home::new();
    let other = json!({ "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint --all" }] });
    let settings = json!({ "model": "opus", "hooks": { "PreToolUse": [other], "Stop": [] }, "permissions": { "deny": ["Bash(rm:*)"] } });
    let settings = format!("{settings:#}\n");
    let servers = format!("{:#}\n", json!({ "numStartups": 3, "mcpServers": { "other": { "command": "other" } } }));
    put(&home, SETTINGS, &settings);
    put(&home, SERVERS, &servers);

    home.run(&["setup"]);
    let once = (text(&home, SETTINGS), text(&home, SERVERS));
    assert_eq!(home.run(&["setup"]), "");
    assert_eq!((text(&home, SETTINGS), text(&home, SERVERS)), once);
    let groups = parsed(&home, SETTINGS)["hooks"]["PreToolUse"].take();
    assert_eq!((groups.as_array().unwrap().len(), &groups[0]), (2, &other));

    home.run(&["setup", "--remove"]);
    assert_eq!((text(&home, SETTINGS), text(&home, SERVERS)), (settings, servers));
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
    let env = json!({ "MEMORIA_HOME": "${HOME}/notas", "MEMORIA_ROOT": "~/diário", "TOKEN": "hunter2" });
    let old = json!({ "command": "python", "args": ["-m", "memoria"], "cwd": "/opt/old", "env": env });
    put(&home, SERVERS, json!({ "mcpServers": { "memoria": old } }));
    assert_eq!(home.run(&["setup", "--remove"]), "", "another program's entry is not ours to remove");

    let shown = home.run(&["setup"]);
    assert!(shown.contains("- mcpServers.memoria.command: \"python\"") && !shown.contains("hunter2"), "{shown}");
    let server = &parsed(&home, SERVERS)["mcpServers"]["memoria"];
    assert_eq!(*server, json!({ "type": "stdio", "command": BINARY, "args": ["mcp"], "env": env }));
    let hook = &parsed(&home, SETTINGS)["hooks"]["SessionStart"][0]["hooks"][0];
    assert_eq!(hook["args"], json!(["hook", "--home", home.user.join("notas")]));
    assert_eq!(parsed(&home, "notas/config.json")["journal_root"], json!(home.user.join("diário")));
    assert!(!home.run(&["setup", "--remove"]).contains("hunter2"));
}

#[test]
fn a_moved_program_takes_over_its_entries_and_keeps_their_options() {
    let home = Home::new();
    let old = json!({ "command": "/gone/memoria", "args": ["mcp", "--tools", "notes"] });
    put(&home, SERVERS, json!({ "mcpServers": { "memoria": old } }));
    let hooks = json!([{ "command": "'/gone too/memoria' hook" }, { "command": "say hello" }]);
    put(&home, SETTINGS, json!({ "hooks": { "SessionStart": [{ "hooks": hooks }] } }));
    home.run(&["setup"]);
    let server = &parsed(&home, SERVERS)["mcpServers"]["memoria"];
    assert_eq!((&server["command"], &server["args"]), (&json!(BINARY), &old["args"]));
    let settings = text(&home, SETTINGS);
    assert!(!settings.contains("gone") && settings.contains("say hello"), "{settings}");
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
        assert_eq!((files_below(&home.user), fs::read(&file).unwrap()), (vec![file], bytes.to_vec()));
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
        let file = home.run(&["setup", "vscode", "--dry-run"]).lines().next().unwrap().to_owned();
        put(&home, &file, form);
        home.run(&["setup", "vscode"]);
        let connected = text(&home, &file);
        assert!(connected.contains("\"stdio\""), "{connected}");
        assert_eq!(connected.contains('\r'), !connected.replace("\r\n", "").contains('\n'), "{connected:?}");
        home.run(&["setup", "vscode", "--remove"]);
        assert_eq!(text(&home, &file), form);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn each_client_gets_its_own_file_and_the_standing_instruction() {
    for (client, file, key) in [
        ("claude-desktop", ".config/Claude/claude_desktop_config.json", "mcpServers"),
        ("cursor", ".cursor/mcp.json", "mcpServers"),
        ("gemini", ".gemini/settings.json", "mcpServers"),
        ("vscode", ".config/Code/User/mcp.json", "servers"),
    ] {
        let home = Home::new();
        put(&home, file, "\n");
        assert!(home.run(&["setup", client]).contains("search with memoria_procurar"));
        assert_eq!(parsed(&home, file)[key]["memoria"]["command"], BINARY);
        assert_eq!(files_below(&home.user).len(), 1);
    }
}

#[test]
fn codex_gets_toml_with_the_home_that_it_would_not_pass_on() {
    let plain = "# mine\nmodel = 'o3' # fast\nsince = 2026-01-05\n\n[mcp_servers.other]\ncommand = \"other\"\n";
    for before in [plain.to_owned(), plain.replace('\n', "\r\n"), "mcp_servers = { a = { command = 'a' } }\n".into()] {
        let mut home = Home::new();
        home.set("MEMORIA_HOME", "notes");
        put(&home, ".codex/config.toml", &before);
        home.run(&["setup", "codex"]);
        let connected: Value = toml_edit::de::from_str(&text(&home, ".codex/config.toml")).unwrap();
        let env = json!({ "MEMORIA_HOME": home.user.join("notes") });
        assert_eq!(connected["mcp_servers"]["memoria"], json!({ "command": BINARY, "args": ["mcp"], "env": env }));
        home.run(&["setup", "codex", "--remove"]);
        assert_eq!(text(&home, ".codex/config.toml").replace(' ', ""), before.replace(' ', ""));
    }
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_linked_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut home = Home::new();
    home.set("CLAUDE_CONFIG_DIR", home.user.clone());
    let real = write(&home.user.join("dotfiles/claude.json"), "{}");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, home.user.join("settings.json")).unwrap();
    home.run(&["setup"]);
    assert!(home.user.join("settings.json").is_symlink() && text(&home, "dotfiles/claude.json").contains("PreToolUse"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
