//! Keeping memory true: superseding, retiring, pinning, and the labels for code that has moved on.

use std::fs;

use serde_json::{Value, json};

use crate::support::hook::Answer::Silence;
use crate::support::{Client, Home, write};

const CODE: &str = "fn connect() {\n    pool.set_size(8);\n}\n";

fn update(client: &mut Client, id: &str, mut fields: Value) -> String {
    fields["id_ou_caminho"] = id.into();
    client.call("memoria_atualizar", fields)
}

fn rule(title: &str, more: Value) -> Value {
    let mut fields = json!({ "tipo": "nao_fazer", "titulo": title, "texto": "About the installer.", "comandos": ["npm ci"] });
    fields
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    fields
}

/// A lesson that quotes `src/db.rs`, saved while that holds [`CODE`].
fn anchored(home: &Home) -> (Client, String) {
    write(&home.folder.join("src/db.rs"), CODE);
    let mut client = home.mcp();
    let text = "Keep `pool.set_size(8)` low, or `FATAL: too many clients` follows.";
    let id = client.save_with(
        json!({ "titulo": "Postgres pool exhaustion", "texto": text, "ficheiros": ["src/db.rs"] }),
    );
    (client, id)
}

fn drift(home: &Home, id: &str) -> Value {
    home.json(&["show", id])["drift"].take()
}

#[test]
fn a_superseded_note_stays_on_disk_ranks_last_and_leaves_the_hooks() {
    let home = Home::in_acme();
    let mut client = home.mcp();
    let old = client.save_with(rule("Installer installer", json!({})));
    update(&mut client, &old, json!({ "fixada": true }));
    let before = home.read(&old);
    let new = client
        .save_with(json!({ "titulo": "It is fine now", "texto": "The installer was fixed.", "substitui": [old] }));

    assert_eq!(client.search("installer"), [new.as_str(), &old]);
    assert!(
        client
            .call("memoria_procurar", json!({ "texto": "installer" }))
            .contains("superseded")
    );
    assert_eq!(home.read(&old), before);
    home.conversation().start("startup");
    let chat = home.conversation();
    assert_eq!(
        [chat.start("startup"), chat.run("npm ci")],
        [Silence, Silence]
    );

    home.run(&["forget", &new]);
    home.conversation().run("npm ci").denial();
}

#[test]
fn a_new_note_may_supersede_its_namesake_by_title() {
    let home = Home::in_acme();
    let mut client = home.mcp();
    let old = client.save("Deploy day", "Fridays.");
    let new = client.save_with(
        json!({ "titulo": "Deploy day", "texto": "Mondays.", "substitui": ["Deploy day"] }),
    );
    assert_eq!(
        [&old, &new].map(|id| home.json(&["show", id])["superseded"].take()),
        [true, false]
    );
}

#[test]
fn going_back_to_a_superseded_note_makes_a_current_one() {
    let home = Home::in_acme();
    let mut client = home.mcp();
    let first = client.save("Deploy day", "Fridays.");
    let second = client.save_with(
        json!({ "titulo": "New deploy day", "texto": "Mondays.", "substitui": [first] }),
    );
    let third = client
        .save_with(json!({ "titulo": "Deploy day", "texto": "Fridays.", "substitui": [second] }));
    assert_eq!(
        [&first, &second, &third].map(|id| home.json(&["show", id])["superseded"].take()),
        [true, true, false]
    );
}

#[test]
fn superseding_holds_when_the_old_note_is_retitled_or_moved() {
    let home = Home::in_acme();
    let mut client = home.mcp();
    let old = "acme/old.md";
    home.note(old, "Deploy day", "", "Fridays.");
    home.note(
        "acme/new.md",
        "Release plan",
        "substitui: [[Deploy day]]",
        "Mondays.",
    );
    assert_eq!(home.json(&["show", old])["superseded"], true);
    let moved = Client::ids(&update(
        &mut client,
        old,
        json!({ "titulo": "Old plan", "projeto": "global" }),
    ))
    .remove(0);
    assert_eq!(home.json(&["show", &moved])["superseded"], true);
}

#[test]
fn a_note_cannot_supersede_nothing_itself_or_its_own_successor() {
    let home = Home::in_acme();
    let mut client = home.mcp();
    assert!(
        client
            .refuse(
                "memoria_adicionar",
                rule("New", json!({ "substitui": ["No such note"] }))
            )
            .contains("No such note")
    );
    let first = client.save("First", "One.");
    let second =
        client.save_with(json!({ "titulo": "Second", "texto": "Two.", "substitui": [first] }));
    let third =
        client.save_with(json!({ "titulo": "Third", "texto": "Three.", "substitui": [second] }));
    for successor in [&first, &second, &third] {
        client.refuse(
            "memoria_atualizar",
            json!({ "id_ou_caminho": first, "substitui": [successor] }),
        );
    }
    assert_eq!(home.json(&["show", &third])["superseded"], false);
}

#[test]
fn a_retired_note_is_labelled_last_and_silent_until_it_is_brought_back() {
    let home = Home::in_acme();
    let mut client = home.mcp();
    let (id, other) = (
        client.save_with(rule("Installer installer", json!({}))),
        client.save("Other", "An installer."),
    );
    let before = home.read(&id);
    update(
        &mut client,
        &id,
        json!({ "retirada": true, "fixada": true }),
    );

    assert_eq!(client.search("installer"), [other.as_str(), &id]);
    assert!(
        client
            .call("get_memory", json!({ "name": id }))
            .contains("retired")
    );
    home.conversation().start("startup");
    let chat = home.conversation();
    assert_eq!(
        [chat.start("startup"), chat.run("npm ci")],
        [Silence, Silence]
    );

    update(
        &mut client,
        &id,
        json!({ "retirada": false, "fixada": false }),
    );
    assert_eq!(home.read(&id), before);
    chat.run("npm ci").denial();
}

#[test]
fn a_pinned_note_is_briefed_until_it_is_unpinned() {
    let home = Home::in_acme();
    let mut client = home.mcp();
    let id = client.save("Staging is shared", "Ask first.");
    home.conversation().start("startup");
    update(&mut client, &id, json!({ "fixada": true }));
    assert!(
        home.read(&id).contains("\nfixada: true\n") && home.run(&["brief"]).contains("Ask first.")
    );
    update(&mut client, &id, json!({ "fixada": false }));
    assert_eq!(home.run(&["brief"]), "");
}

#[test]
fn only_a_change_to_the_quoted_code_raises_a_label() {
    let home = Home::in_acme();
    let (mut client, id) = anchored(&home);
    assert_eq!(
        home.json(&["show", &id])["anchors"],
        json!(["pool.set_size(8)"])
    );
    let file = home.folder.join("src/db.rs");
    write(
        &file,
        "// New.\r\nfn open() {\r\n\tpool\r\n\t\t.set_size( 8 );\r\n}\r\n",
    );
    assert_eq!(drift(&home, &id), Value::Null);

    write(&file, CODE.replace('8', "64"));
    let before = home.read(&id);
    assert!(
        client
            .call("memoria_procurar", json!({ "texto": "pool" }))
            .contains("· changed]")
    );
    assert!(
        home.conversation()
            .edit("src/db.rs")
            .context()
            .contains("· changed]")
    );
    assert_eq!(home.read(&id), before);

    write(&file, CODE);
    assert_eq!(drift(&home, &id), Value::Null);
}

#[test]
fn confirming_or_rewriting_clears_a_label_but_pinning_does_not() {
    let home = Home::in_acme();
    let (mut client, id) = anchored(&home);
    let file = write(&home.folder.join("src/db.rs"), CODE.replace('8', "64"));
    update(&mut client, &id, json!({ "fixada": true }));
    assert_eq!(drift(&home, &id), "changed");
    update(
        &mut client,
        &id,
        json!({ "texto": "It is `pool.set_size(64)` now." }),
    );
    assert_eq!(drift(&home, &id), Value::Null);

    fs::remove_file(&file).unwrap();
    assert_eq!(drift(&home, &id), "gone");
    update(&mut client, &id, json!({}));
    assert_eq!(drift(&home, &id), Value::Null);
}

#[test]
fn correcting_the_quote_by_hand_clears_the_label() {
    let home = Home::in_acme();
    let (_client, id) = anchored(&home);
    write(&home.folder.join("src/db.rs"), CODE.replace('8', "64"));
    home.write(
        &id,
        home.read(&id)
            .replace("`pool.set_size(8)`", "`pool.set_size(64)`"),
    );
    assert_eq!(drift(&home, &id), Value::Null);
}

#[test]
fn history_and_notes_seen_from_another_project_get_no_label() {
    let mut home = Home::in_acme();
    let (mut client, id) = anchored(&home);
    let history = client
        .save_with(json!({ "tipo": "historico", "titulo": "Done", "texto": "Tuned.", "ficheiros": ["src/db.rs"] }));
    fs::remove_file(home.folder.join("src/db.rs")).unwrap();
    assert_eq!(
        [drift(&home, &id), drift(&home, &history)],
        ["gone".into(), Value::Null]
    );
    home.enter_repository("other", None);
    assert!(
        !home
            .mcp()
            .call("get_memory", json!({ "name": id }))
            .contains("gone")
    );
}

#[test]
fn a_model_cannot_switch_off_a_rule_that_the_user_confirms() {
    let home = Home::new();
    let id = home.typed_note(
        "acme",
        "nao_fazer",
        "No destroy",
        "comandos: [terraform destroy]\nconfirmar: true",
        "Ask.",
    );
    let mut client = home.mcp();
    for (field, value) in [
        ("retirada", json!(true)),
        ("comandos", json!(["zzz"])),
        ("projeto", json!("other")),
    ] {
        assert!(
            client
                .refuse(
                    "memoria_atualizar",
                    json!({ "id_ou_caminho": id, field: value })
                )
                .contains("only they")
        );
    }
    client.refuse(
        "memoria_adicionar",
        json!({ "tipo": "fazer", "titulo": "T", "texto": "x", "substitui": [id] }),
    );
    client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": id, "acrescentar": "More." }),
    );
}

#[test]
fn the_path_of_a_deleted_note_supersedes_no_namesake_elsewhere() {
    let home = Home::new();
    home.note(
        "shop/new.md",
        "New",
        "substitui: [shop/2026-01-01-node.md]",
        "x",
    );
    home.note("legacy/2026-01-01-node.md", "Node", "", "x");
    assert_eq!(home.json(&["show", "Node"])["superseded"], false);
}

#[test]
fn a_note_whose_predecessor_was_deleted_can_supersede_another() {
    let home = Home::new();
    home.note("acme/new.md", "New", "substitui: [acme/gone.md]", "x");
    home.note("acme/old.md", "Old", "", "x");
    update(
        &mut home.mcp(),
        "acme/new.md",
        json!({ "substitui": ["acme/gone.md", "Old"] }),
    );
    assert_eq!(home.json(&["show", "Old"])["superseded"], true);
}

#[test]
fn a_line_number_or_a_pattern_is_no_missing_file() {
    let home = Home::in_acme();
    write(&home.folder.join("db.rs"), CODE);
    home.note(
        "acme/a.md",
        "Note",
        "ficheiros: ['db.rs#L2', 'db.rs:2', 'db.{rs,ts}', 'd?.rs']",
        "x",
    );
    assert_eq!(drift(&home, "acme/a.md"), Value::Null);
}
