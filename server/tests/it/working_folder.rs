//! The project of a server that its client starts somewhere else.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::projects::save_here;
use crate::support::{Client, Home, write};

fn folder(home: &Home, name: &str) -> PathBuf {
    fs::create_dir_all(home.user.join(name)).unwrap();
    home.user.join(name)
}

fn root(home: &Home, name: &str) -> String {
    let path = folder(home, name).display().to_string();
    format!("file://{}", path.replace(' ', "%20"))
}

/// The reply to a call by a client that has these roots and no session.
fn call_with_roots(home: &Home, roots: &[String], tool: &str, arguments: &Value) -> String {
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientInfo": { "name": "editor", "version": "1" },
        "io.modelcontextprotocol/clientCapabilities": { "roots": {} },
    });
    let mut client = Client::spawn(home.command(&["mcp"]));
    client.request("server/discover", json!({ "_meta": meta }));
    let mut call = json!({ "_meta": meta, "name": tool, "arguments": arguments });
    let mut result = client.request("tools/call", call.clone()).unwrap()["result"].take();
    if let Some(questions) = result["inputRequests"].as_object() {
        let roots: Vec<_> = roots.iter().map(|uri| json!({ "uri": uri })).collect();
        for (key, question) in questions {
            assert_eq!(question["method"], "roots/list");
            call["inputResponses"][key] = json!({ "roots": roots });
        }
        call["requestState"] = result["requestState"].take();
        result = client.request("tools/call", call).unwrap()["result"].take();
    }
    result["content"][0]["text"].as_str().unwrap().to_owned()
}

/// The project to which a client with these roots saves.
fn project_with_roots(home: &Home, roots: &[String]) -> String {
    let note = json!({ "tipo": "licao", "titulo": "T", "texto": "cache" });
    let id = Client::ids(&call_with_roots(home, roots, "memoria_adicionar", &note)).remove(0);
    id.split_once('/').unwrap().0.to_owned()
}

#[test]
fn the_first_root_that_is_a_folder_gives_the_project() {
    let home = Home::new();
    let roots = [
        "vscode-remote://box/code/api".to_owned(),
        root(&home, "gone") + "/missing",
        root(&home, "shop"),
        root(&home, "blog"),
    ];
    assert_eq!(project_with_roots(&home, &roots), "shop");
    assert_eq!(project_with_roots(&home, &roots[..2]), "inbox");
    let bare = folder(&home, "docs").display().to_string();
    assert_eq!(project_with_roots(&home, &[bare]), "docs");
}

#[test]
fn a_server_that_is_started_in_one_of_the_roots_stays_there() {
    let mut home = Home::new();
    home.enter_repository("blog", None);
    let roots = [root(&home, "shop"), root(&home, "blog")];
    assert_eq!(project_with_roots(&home, &roots), "blog");
    assert_eq!(project_with_roots(&home, &[]), "blog");
    assert_eq!(project_with_roots(&home, &roots[..1]), "shop");
    home.set("CLAUDE_PROJECT_DIR", folder(&home, "api"));
    assert_eq!(project_with_roots(&home, &roots), "api");
}

#[test]
fn roots_do_not_move_a_journal_that_has_a_relative_path() {
    let mut home = Home::new();
    home.set("MEMORIA_ROOT", "diary");
    write(&home.user.join("diary/context/context.md"), "Moving house");
    let reply = call_with_roots(&home, &[root(&home, "shop")], "get_context", &json!({}));
    assert!(reply.contains("Moving house"), "{reply}");
}

#[test]
fn a_client_that_never_lists_its_roots_still_gets_its_answer() {
    let mut home = Home::new();
    home.enter_repository("shop", None);
    let mut client = Client::spawn(home.command(&["mcp"]));
    let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": { "roots": {} }, "clientInfo": { "name": "mute", "version": "1" } });
    client.request("initialize", hello);
    client.send(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }).to_string());
    let id = client.save_with(json!({ "titulo": "T", "texto": "cache" }));
    assert!(id.starts_with("shop/"), "{id}");
}

#[test]
fn cursor_names_its_folders_in_a_variable() {
    let mut home = Home::new();
    let both = ["shop", "blog"].map(|name| folder(&home, name).display().to_string());
    home.set("WORKSPACE_FOLDER_PATHS", both.join(","));
    assert!(save_here(&home, "T").starts_with("shop/"));
    home.set("WORKSPACE_FOLDER_PATHS", folder(&home, "a,b/api"));
    assert!(save_here(&home, "T").starts_with("api/"));
}

#[test]
fn the_plugins_folder_is_never_the_project() {
    let mut home = Home::new();
    home.folder = folder(&home, "plugin");
    home.set("CLAUDE_PLUGIN_ROOT", home.folder.clone());
    home.set("PWD", home.folder.clone());
    assert!(save_here(&home, "T").starts_with("inbox/"));
    home.set("PWD", folder(&home, "blog"));
    assert!(save_here(&home, "T").starts_with("blog/"));
    home.set("COPILOT_PLUGIN_ROOT", home.folder.clone());
    home.set("COPILOT_AGENT_SESSION_ID", "7");
    write(
        &home.user.join(".copilot/session-state/7/workspace.yaml"),
        format!("id: 7\ncwd: {}\n", folder(&home, "shop").display()),
    );
    assert!(save_here(&home, "T").starts_with("shop/"));
}
