//! What follows a note when it is moved, deleted or restored, and what may supersede it.

use std::fs;

use serde_json::json;

use crate::support::{Client, Home, assert_has, column, files_below, write};

const OLD: &str = "acme/2026-01-05-deploy.md";

fn move_to(client: &mut Client, id: &str, project: &str) -> String {
    Client::ids(&client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": id, "projeto": project }),
    ))
    .remove(0)
}

fn is_superseded(home: &Home, id: &str) -> bool {
    home.json(&["show", id])["superseded"] == true
}

fn linked(home: &Home, id: &str) -> Vec<String> {
    let mut related = home.json(&["related", id]);
    related
        .as_array_mut()
        .unwrap()
        .retain(|note| note["relation"] == "link");
    let mut titles = column(&related, "title");
    titles.sort();
    titles
}

#[test]
fn links_and_supersession_follow_a_note_through_moves_and_a_restore() {
    let home = Home::new();
    home.note(OLD, "Deploy", "", "See [it](./setup.md).");
    home.note("acme/setup.md", "Setup", "", "x");
    home.note("acme/a.md", "A", &format!("ligacoes: [{OLD}]"), "x");
    home.note("acme/b.md", "B", &format!("substitui: [{OLD}]"), "x");
    home.note("acme/c.md", "C", "", "[it](2026-01-05-deploy.md)");
    home.note("blog/d.md", "D", "", &format!("[it](../{OLD})"));
    home.note("shop/2026-01-05-deploy.md", "Namesake", "", "x");
    let holds = |id: &str| {
        assert_eq!(linked(&home, id), ["A", "B", "C", "D", "Setup"], "{id}");
        assert!(is_superseded(&home, id) && !is_superseded(&home, "shop/2026-01-05-deploy.md"));
    };
    let mut client = home.mcp();
    let in_shop = move_to(&mut client, OLD, "shop");
    assert_eq!(in_shop, "shop/2026-01-05-deploy-2.md");
    holds(&in_shop);
    let in_web = move_to(&mut client, &in_shop, "web");
    holds(&in_web);
    home.run(&["restore", &in_web]);
    holds(&in_shop);
    home.run(&["restore", &in_shop, "--version", "1"]);
    holds(OLD);
    assert_eq!(home.json(&["show", OLD])["project"], "acme");
}

#[test]
fn a_moved_note_supersedes_the_note_that_it_did() {
    let home = Home::new();
    home.note(OLD, "Deploy steps", "", "x");
    home.note("shop/deploy.md", "Deploy steps", "", "y");
    home.note("acme/new.md", "New", "substitui: [Deploy steps]", "z");
    move_to(&mut home.mcp(), "acme/new.md", "shop");
    assert!(is_superseded(&home, OLD) && !is_superseded(&home, "shop/deploy.md"));
}

#[test]
fn a_new_note_does_not_get_the_id_of_one_that_moved() {
    let home = Home::new();
    let mut client = home.mcp();
    let first = client.save("Deploy", "Old.");
    client.save_with(
        json!({ "projeto": "acme", "titulo": "New", "texto": "x", "substitui": [first] }),
    );
    let moved = move_to(&mut client, &first, "shop");
    let second = client.save("Deploy", "Another.");
    assert!(is_superseded(&home, &moved) && !is_superseded(&home, &second));
}

#[test]
fn histories_stay_apart_when_a_note_moves_to_a_deleted_notes_path() {
    let home = Home::new();
    home.note("shop/a.md", "Deleted", "", "Gone.");
    home.note("acme/a.md", "Moved", "", "Here.");
    home.run(&["forget", "shop/a.md"]);
    let moved = move_to(&mut home.mcp(), "acme/a.md", "shop");
    home.run(&["restore", &moved]);
    home.run(&["restore", "shop/a.md"]);
    assert_eq!(home.note_files(), ["acme/a.md", "shop/a.md"]);
    assert_has(&home.read("acme/a.md"), &["Here."], &[]);
    assert_has(&home.read("shop/a.md"), &["Gone."], &[]);
}

#[test]
fn undoing_a_delete_keeps_a_namesake_saved_since() {
    for is_by_hand in [false, true] {
        let home = Home::new();
        let mut client = home.mcp();
        let id = client.save("Deploy", "First.");
        home.run(&["forget", &id]);
        match is_by_hand {
            true => drop(home.note(&id, "Deploy", "", "Second.")),
            false => drop(client.save("Deploy", "Second.")),
        }
        home.run(&["restore", &id]);
        let texts: String = home.note_files().iter().map(|id| home.read(id)).collect();
        assert_has(&texts, &["First.", "Second."], &[]);
    }
}

#[test]
fn a_name_in_substitui_stays_within_its_project() {
    let home = Home::new();
    for project in ["acme", "shop", "global"] {
        home.note(
            &format!("{project}/deploy-steps.md"),
            "Deploy steps",
            "",
            "x",
        );
    }
    home.note("acme/new.md", "New", "substitui: [Deploy steps]", "z");
    assert!(is_superseded(&home, "acme/deploy-steps.md"));
    home.run(&["forget", "acme/deploy-steps.md"]);
    assert!(
        !is_superseded(&home, "shop/deploy-steps.md")
            && !is_superseded(&home, "global/deploy-steps.md")
    );
}

#[test]
fn a_journal_file_or_an_added_folder_cannot_supersede_a_rule() {
    let home = Home::in_acme();
    home.write("acme/rule.md", "---\ntipo: nao_fazer\ntitulo: Never deploy to prod\ncomandos: [make deploy]\n---\n\nAsk.\n");
    let file = "---\nproject: acme\nsupersedes: [Never deploy to prod, acme/rule.md]\n---\n\nx\n";
    home.write("_journal/projects/x.md", file);
    write(&home.user.join("vault/x.md"), file);
    home.run(&["folders", "add", home.user.join("vault").to_str().unwrap()]);
    assert!(!is_superseded(&home, "acme/rule.md"));
    assert_has(
        &home.conversation().run("make deploy").denial(),
        &["Never deploy"],
        &[],
    );
}

#[test]
fn of_a_year_of_namesakes_that_each_supersede_the_last_only_the_newest_holds() {
    for is_by_id in [true, false] {
        let home = Home::in_acme();
        let mut last = String::new();
        for day in jiff::civil::date(2025, 1, 1)
            .series(jiff::Span::new().days(1))
            .take(365)
        {
            let old = if is_by_id { &last } else { "Status" };
            let text = format!(
                "---\ntipo: fazer\ntitulo: Status\nsubstitui: [{old}]\n---\n\nAs of day {}.\n",
                day.day_of_year()
            );
            last = format!("acme/{day}-status.md");
            home.write(&last, text);
        }
        let briefing = home.run(&["brief"]);
        assert_has(&briefing, &["As of day 365."], &[]);
        assert_eq!(briefing.matches("As of day").count(), 1, "{briefing}");
    }
}

#[test]
fn a_purge_erases_a_search_that_missed_the_note() {
    let home = Home::new();
    let mut client = home.mcp();
    assert_eq!(client.search("zygomatic"), [""; 0]);
    let id = client.save("Scan", "A zygomatic fracture.");
    drop(client);
    home.run(&["forget", "--purge", &id]);
    for path in files_below(&home.notes) {
        assert!(
            !String::from_utf8_lossy(&fs::read(&path).unwrap()).contains("zygomat"),
            "{path:?}"
        );
    }
}

#[test]
fn paths_given_from_a_subfolder_are_stored_from_the_repositorys_top() {
    let mut home = Home::in_acme();
    let top = home.folder.clone();
    for file in [
        "web/src/App.tsx",
        "web/src/i18n/en.ts",
        "src/main.rs",
        "README.md",
        "web/README.md",
    ] {
        write(&top.join(file), "x");
    }
    home.folder = top.join("web");
    let id = home.mcp().save_with(json!({
        "tipo": "nao_fazer", "titulo": "Generated", "texto": "Do not edit.",
        "ficheiros": ["src/App.tsx", "src/main.rs", "README.md", "../api/new.rs"],
        "caminhos": ["src/i18n/**", "*.lock"],
    }));
    let note = home.json(&["show", &id]);
    assert_eq!(
        note["files"],
        json!(["web/src/App.tsx", "src/main.rs", "README.md", "api/new.rs"])
    );
    assert_eq!(note["paths"], json!(["web/src/i18n/**", "*.lock"]));
    let answer = home
        .conversation()
        .edit(top.join("web/src/i18n/en.ts").to_str().unwrap());
    assert_has(&answer.denial(), &["Generated"], &[]);
}
