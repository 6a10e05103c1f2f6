//! The server, the hooks and the window agree on the folders that a client's entry names.

use serde_json::json;

use super::{SERVERS, SETTINGS, parsed, put, put_entry, said};
use crate::support::hook::{Answer, start_hook};
use crate::support::{Home, assert_has, files_below};

#[test]
fn a_folder_that_cannot_be_known_here_is_refused() {
    for name in ["MEMORIA_HOME", "MEMORIA_ROOT", "CLAUDE_MEMORY_DIR"] {
        for (written, cause) in [
            ("${JOURNAL}", "uses JOURNAL,"),
            ("${workspaceFolder}/.journal", "uses workspaceFolder,"),
            ("${NOTES:-.}/mem", "relative"),
            ("mem", "relative"),
        ] {
            let home = Home::new();
            put_entry(&home, SERVERS, json!({ "env": { name: written } }));
            assert_has(&home.refuse(&["setup"]), &[name, cause], &[]);
            assert_eq!(files_below(&home.user).len(), 1);
        }
    }
}

#[test]
fn defaults_and_the_editors_variables_are_filled_in() {
    for written in [
        "${UNSET:-~}/diary",
        "${env:HOME}/diary",
        "${userHome}/diary",
    ] {
        let home = Home::new();
        put_entry(
            &home,
            ".cursor/mcp.json",
            json!({ "env": { "MEMORIA_ROOT": written } }),
        );
        home.run(&["setup", "cursor"]);
        assert_eq!(
            parsed(&home, ".memoria/config.json"),
            json!({ "journal_root": home.user.join("diary") })
        );
        assert_has(
            &said(&home, &["setup", "cursor"]),
            &["already connected"],
            &["journal"],
        );
    }
}

#[test]
fn the_entry_s_auto_memory_folder_binds_the_hooks() {
    let home = Home::in_acme();
    let id = home
        .folder
        .to_str()
        .unwrap()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let memory = |place| {
        format!("---\nname: Walrus tusks block the harbour\ntype: project\n---\nSeen in {place}.")
    };
    put(
        &home,
        &format!(".claude/projects/{id}/memory/own.md"),
        memory("Oslo"),
    );
    put(&home, "chosen/chosen.md", memory("Bergen"));
    let recalled = || {
        home.run(&["reindex"]);
        home.conversation()
            .prompt("Why do walrus tusks block the harbour?")
            .context()
    };
    assert_has(&recalled(), &["Oslo"], &["Bergen"]);
    put_entry(
        &home,
        SERVERS,
        json!({ "env": { "CLAUDE_MEMORY_DIR": "~/chosen" } }),
    );
    home.run(&["setup"]);
    assert_has(&recalled(), &["Bergen"], &["Oslo"]);
}

#[test]
fn connecting_one_client_leaves_the_journal_that_others_use() {
    for (config, state) in [
        ("{}", ".memoria/_journal/_state.md"),
        (r#"{"journal_root": "~/diary"}"#, "diary/_state.md"),
    ] {
        let home = Home::new();
        home.write("config.json", config);
        put(&home, state, "## Now\n\nFeeding the walrus.\n");
        put_entry(
            &home,
            ".cursor/mcp.json",
            json!({ "env": { "MEMORIA_ROOT": "~/other" } }),
        );
        assert_has(
            &said(&home, &["setup", "cursor"]),
            &["set journal_root in"],
            &[],
        );
        assert_has(&home.mcp().ask("get_state"), &["walrus"], &[]);
    }
}

#[test]
fn another_home_in_the_shell_moves_the_server_and_the_hooks_and_names_the_former() {
    let mut home = Home::new();
    let [first, second] =
        ["first", "second"].map(|name| home.user.join(name).display().to_string());
    home.set("MEMORIA_HOME", &first);
    home.run(&["setup"]);
    home.set("MEMORIA_HOME", &second);
    assert_has(
        &said(&home, &["setup"]),
        &[&format!("stay in {first}")],
        &["already"],
    );
    home.variables.clear();
    assert_has(&said(&home, &["setup"]), &["already connected"], &[]);
    assert_eq!(
        parsed(&home, SERVERS)["mcpServers"]["memoria"]["env"]["MEMORIA_HOME"],
        second
    );
    assert_eq!(
        parsed(&home, SETTINGS)["hooks"]["SessionStart"][0]["hooks"][0]["args"][2],
        second
    );
    assert_has(
        &said(&home, &["setup", "--remove"]),
        &[&format!("stay in {second}")],
        &[],
    );
}

#[test]
fn a_hook_s_home_may_be_written_in_any_way() {
    let mut home = Home::in_acme();
    home.set("MEMORIA_HOME", "~/notes");
    home.run(&[
        "add",
        "--type=do",
        "--title=Feed the walrus",
        "--text=Daily.",
    ]);
    home.variables.clear();
    let event =
        json!({ "hook_event_name": "SessionStart", "source": "startup", "cwd": home.folder });
    let joined = format!("--home={}", home.user.join("notes").display());
    for (session, arguments) in [&["hook", &joined][..], &["hook", "--home", "~/notes"]]
        .into_iter()
        .enumerate()
    {
        let mut event = event.clone();
        event["session_id"] = session.to_string().into();
        assert_has(
            &Answer::of(start_hook(home.command(arguments), event.to_string())).context(),
            &["walrus"],
            &[],
        );
    }
}
