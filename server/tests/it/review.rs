//! What Review lists, and what its fixes do to files.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, Window, assert_has, eventually, files_below, write};
use crate::window::{findings, reply};

/// Applies a fix, and returns its failures.
fn fix(window: &Window, findings: &[Value], fix: Value) -> Vec<Value> {
    let request = json!({ "findings": findings, "fix": fix });
    serde_json::from_value(reply(window, "apply-fix", request)["result"].take()).unwrap()
}

#[test]
fn each_tool_s_conflict_copy_is_merged_into_its_original() {
    let home = Home::new();
    let marks = [
        ".sync-conflict-20260105-101010-ABC",
        " (Ana's conflicted copy 2026-01-05 10.30)",
        " [conflicted 2]",
        ".conflict1",
        " 2",
    ];
    let note = |number, line| format!("---\ntitulo: Note {number}\n---\n\n{line}\n\nEnd.\n");
    for (number, mark) in marks.iter().enumerate() {
        home.write(&format!("shop/v1.{number}.md"), note(number, "ours"));
        home.write(
            &format!("shop/v1.{number}{mark}.md"),
            note(number, "theirs"),
        );
    }
    let window = home.window("--browser");
    let clashes = findings(&window, "clash");
    assert_eq!(fix(&window, &clashes, json!({ "keep": "both" })).len(), 0);
    assert_eq!(home.note_files().len(), marks.len());
    for number in 0..marks.len() {
        let text = home.read(&format!("shop/v1.{number}.md"));
        assert_eq!(text, note(number, "ours\ntheirs"));
    }
}

#[test]
fn a_clash_hides_secrets_keeps_the_other_side_and_is_not_settled_unseen() {
    let home = Home::new();
    let side = |title| format!("---\ntitulo: {title}\n---\n\npassword=Xk29fjq0Lm3z\n");
    home.write("shop/a.md", side("Ours"));
    home.write("shop/a.sync-conflict-1.md", side("Theirs"));
    let window = home.window("--browser");
    let seen = findings(&window, "clash");
    assert_has(&seen[0].to_string(), &["Ours", "Theirs"], &["Xk29"]);
    assert_eq!(fix(&window, &seen, json!({ "keep": "both" })).len(), 1);
    home.write("shop/a.md", side("Edited"));
    assert_eq!(fix(&window, &seen, json!({ "keep": "second" })).len(), 1);

    fix(
        &window,
        &findings(&window, "clash"),
        json!({ "keep": "second" }),
    );
    assert_eq!(home.read("shop/a.md"), side("Theirs"));
    assert_eq!(reply(&window, "deleted", json!({ "limit": 9 }))["total"], 0);
    let history = reply(&window, "history", json!({ "id": "shop/a.md" }));
    assert_has(&history.to_string(), &["Edited"], &[]);
}

#[test]
fn purging_a_note_erases_its_settled_conflict_copy() {
    let home = Home::new();
    let note = home.write("shop/a.md", "# A\n\nours\n");
    home.write("shop/a.sync-conflict-1.md", "# A\n\ntheirs\n");
    let history = note.ancestors().nth(2).unwrap().join(".historico");
    let window = home.window("--browser");
    fix(
        &window,
        &findings(&window, "clash"),
        json!({ "keep": "first" }),
    );
    assert!(!files_below(&history).is_empty());
    home.run(&["forget", "--purge", "shop/a.md"]);
    assert_eq!(files_below(&history).len(), 0);
}

#[test]
fn a_dropped_copy_whose_original_is_gone_can_be_restored() {
    let (home, text) = (Home::new(), "# A\n\nThe only version.\n");
    home.write("shop/a.sync-conflict-1.md", text);
    let window = home.window("--browser");
    fix(
        &window,
        &findings(&window, "clash"),
        json!({ "keep": "first" }),
    );
    assert_eq!(reply(&window, "deleted", json!({ "limit": 9 }))["total"], 1);
    home.run(&["restore", "shop/a.md"]);
    assert_eq!(home.read("shop/a.md"), text);
}

#[test]
fn both_sides_of_the_tracker_s_git_conflict_are_kept_as_json() {
    let (home, path) = (Home::new(), "_journal/sessions/_processed.json");
    let list = |name| format!("\"processed_sessions\": [\"{name}\"]");
    let (ours, theirs) = (list("a.md"), list("b.md"));
    home.write(
        path,
        format!("{{\n<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> x\n}}\n"),
    );
    let window = home.window("--browser");
    fix(
        &window,
        &findings(&window, "clash"),
        json!({ "keep": "both" }),
    );
    let tracker: Value = serde_json::from_str(&home.read(path)).unwrap();
    assert_has(&tracker.to_string(), &["a.md", "b.md"], &[]);
}

#[test]
fn a_vault_s_templates_are_left_out_and_a_file_that_is_not_text_is_not() {
    let home = Home::new();
    let vault = home.user.join("vault");
    write(&vault.join("template.md"), "---\ndate: {{date}}\n---\nx");
    write(&vault.join("latin.md"), b"caf\xe9");
    home.run(&["folders", "add", vault.to_str().unwrap()]);
    let listed = json!(findings(&home.window("--browser"), "unreadable"));
    assert_has(&listed.to_string(), &["latin.md"], &["template.md"]);
}

#[test]
fn removing_a_link_or_merging_leaves_the_warning_about_the_code() {
    let home = Home::in_acme();
    write(&home.folder.join("cart.ts"), "fetchPrices(ids)");
    let quoted = "ficheiros: [cart.ts]\nancoras: [\"loadPrices(ids)\"]";
    home.typed_note(
        "acme",
        "licao",
        "Batch",
        quoted,
        "`loadPrices(ids)`, [[Gone]].",
    );
    for (day, files) in [(1, "ficheiros: [gone.ts]"), (2, "")] {
        let header =
            format!("tipo: licao\ntitulo: Hooks come twice\ndata: 2026-01-0{day}\n{files}");
        home.write(
            &format!("acme/{day}.md"),
            format!("---\n{header}\n---\nNote {day}.\n"),
        );
    }
    let window = home.window("--browser");
    fix(&window, &findings(&window, "dangling"), json!("unlink"));
    fix(&window, &findings(&window, "duplicate"), json!("merge"));
    eventually("both are fixed", || {
        findings(&window, "duplicate").is_empty()
    });
    let stale = json!(findings(&window, "stale")).to_string();
    assert_has(
        &stale,
        &["loadPrices(ids)", "gone.ts", "acme/2.md"],
        &["acme/1.md"],
    );
}

#[test]
fn sharing_gives_away_no_title_of_a_note_that_the_team_lacks() {
    let home = Home::in_acme();
    write(&home.folder.join(".memoria/style.md"), "# House style\n");
    home.typed_note("acme", "licao", "My raise", "", "x");
    home.typed_note("falcon", "licao", "Buy Initech", "", "x");
    home.write("config.json", r#"{"projects":{"falcon":{"private":true}}}"#);
    let links = "[My raise, \"[[Buy Initech]]\", Deleted plan, House style]";
    let header = format!("ligacoes: {links}\nligacoes: {links} # raise\nsubstitui: {links}");
    let id = home.typed_note("acme", "licao", "For all", &header, "x");
    let shared = fs::read_to_string(home.run(&["share", &id]).trim()).unwrap();
    assert_has(&shared, &["House style"], &["raise", "Initech", "Deleted"]);

    let health = home.user.join("health");
    write(&health.join("Biopsy.md"), "x");
    home.run(&["folders", "add", health.to_str().unwrap(), "--private"]);
    for (title, header, text) in [
        ("Text", "", "See [[Buy Initech|this]]."),
        ("Property", "because: \"[[Buy Initech]]\"", "x"),
        ("Folder", "", "See [[Biopsy]]."),
    ] {
        let id = home.typed_note("acme", "licao", title, header, text);
        assert_has(&home.refuse(&["share", &id]), &["private project"], &[]);
    }
}

#[test]
fn a_tool_finds_a_section_under_its_translated_heading() {
    let (home, path) = (Home::new(), "_journal/context/context.md");
    let window = home.window("--browser");
    let today = || reply(&window, "today", json!({}));
    home.write(path, today()["context"]["text"].as_str().unwrap());
    let update = json!({ "field": "deadlines", "value": "- 2020-01-05 IVA" });
    home.mcp().call("update_context", update);
    assert_has(
        &home.read(path),
        &["PRAZOS\n- 2020-01-05 IVA"],
        &["deadlines"],
    );
    assert_eq!(today()["deadlines"][0]["day"], "2020-01-05");
}
