//! Taking back the window's changes.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, Window, assert_has};
use crate::window::{findings, reply};

/// Makes a change, and returns the request that undoes it.
fn change(window: &Window, call: &str, request: Value) -> Value {
    let key = reply(window, call, request)["undo"].clone();
    assert!(key.is_string(), "{call} changed nothing");
    json!({ "key": key })
}

fn files(home: &Home) -> Vec<(String, String)> {
    let with_text = |id: String| (home.read(&id), id);
    home.note_files().into_iter().map(with_text).collect()
}

#[test]
fn every_fix_is_undone_byte_for_byte_and_its_row_comes_back() {
    let home = Home::new();
    home.note("shop/a.md", "Hooks come twice", "", "Check the id.");
    home.note("shop/b.md", "Hooks come twice", "", "Check the event id.");
    home.note("shop/link.md", "Scale", "", "See [[Runbook]] and [[VPN]].");
    home.write("inbox/vpn.md", "# VPN\r\n\r\nDisconnect.");
    home.write("shop/c.md", "# C\n\nours\n");
    home.write("shop/c.sync-conflict-1.md", "# C\n\ntheirs\n");
    let (before, window) = (files(&home), home.window("--browser"));
    for (concern, fix) in [
        ("duplicate", json!("merge")),
        ("dangling", json!("unlink")),
        ("dangling", json!("dismiss")),
        ("inbox", json!("retire")),
        ("inbox", json!({ "move": "shop" })),
        ("clash", json!({ "keep": "first" })),
        ("clash", json!({ "keep": "both" })),
    ] {
        let request = json!({ "findings": findings(&window, concern), "fix": fix });
        let undo = change(&window, "apply-fix", request);
        assert_eq!(findings(&window, concern).len(), 0, "{fix}");
        reply(&window, "undo", undo.clone());
        assert_eq!(files(&home), before, "{fix}");
        assert_eq!(findings(&window, concern).len(), 1, "{fix}");
        assert_eq!(window.call("undo", &undo).0, 409);
    }
}

#[test]
fn an_undo_keeps_a_later_edit_or_is_refused() {
    let home = Home::new();
    home.note("shop/a.md", "Rule", "", "First.");
    let window = home.window("--browser");
    let retire = json!({ "id": "shop/a.md", "mark": { "retired": true } });
    let undo = change(&window, "mark", retire);
    let edit = json!({ "id_ou_caminho": "shop/a.md", "acrescentar": "Second.", "fixada": true });
    home.mcp().call("memoria_atualizar", edit);
    reply(&window, "undo", undo);
    let kept = ["Second.", "fixada: true"];
    assert_has(&home.read("shop/a.md"), &kept, &["retirada"]);

    let undo = change(&window, "delete", json!({ "id": "shop/a.md" }));
    home.write("shop/a.md", "Another note.");
    assert_eq!(window.call("undo", &undo).0, 409);
    assert_eq!(home.read("shop/a.md"), "Another note.");

    let undo = change(&window, "delete", json!({ "id": "shop/a.md" }));
    home.run(&["forget", "--purge", "shop/a.md"]);
    assert_eq!(window.call("undo", &undo).0, 409);
    assert_eq!(home.note_files(), [""; 0]);
}

#[test]
fn an_undone_tick_leaves_the_items_that_were_resolved_since() {
    let home = Home::new();
    let items = ["Write docs", "Tag it", "Tell Ana"];
    let summary = json!({ "session_type": "work", "highlights": "x", "open_items": items });
    home.mcp().call("log_session_summary", summary);
    let window = home.window("--browser");
    let [docs, _, ana] = items.map(|text| change(&window, "tick", json!({ "text": text })));
    reply(&window, "undo", docs);
    reply(&window, "undo", ana);
    let open = reply(&window, "today", json!({}))["open_items"].to_string();
    assert_has(&open, &["Write docs", "Tell Ana"], &["Tag it"]);
}

#[test]
fn a_pin_on_a_read_only_memory_is_undone() {
    let home = Home::new();
    crate::support::write(&home.user.join("vault/a.md"), "# Quokka\n");
    home.run(&["folders", "add", home.user.join("vault").to_str().unwrap()]);
    let (window, id) = (home.window("--browser"), "folder:vault/a.md");
    let is_pinned = || home.json(&["show", id])["pinned"] == true;
    let undo = change(
        &window,
        "mark",
        json!({ "id": id, "mark": { "pinned": true } }),
    );
    assert!(is_pinned());
    reply(&window, "undo", undo);
    assert!(!is_pinned());
}

#[test]
fn sharing_is_undone_with_what_it_retired_unless_the_team_note_was_edited() {
    let home = Home::in_acme();
    let old = home.typed_note("acme", "licao", "Old way", "", "Before.");
    let id = home.typed_note("acme", "licao", "New", &format!("substitui: [{old}]"), "x");
    let (before, window) = (files(&home), home.window("--browser"));
    let shared = home.folder.join(id.replace("acme/", ".memoria/"));
    let undo = change(&window, "share", json!({ "id": id }));
    assert_eq!(reply(&window, "deleted", json!({ "limit": 9 }))["total"], 0);
    reply(&window, "undo", undo);
    assert_eq!((files(&home), shared.exists()), (before, false));

    let undo = change(&window, "share", json!({ "id": id }));
    assert!(shared.exists());
    fs::write(&shared, "A teammate's words.").unwrap();
    assert_eq!(window.call("undo", &undo).0, 409);
    assert_eq!(home.note_files(), [old]);
}
