//! Text triggers, and path triggers on the files that a command writes.

use serde_json::{Value, json};

use crate::support::hook::Answer::{self, Silence};
use crate::support::{Home, assert_has, write};

fn with_rule(mut triggers: Value) -> (Home, String) {
    let home = Home::in_acme();
    (triggers["tipo"], triggers["titulo"], triggers["texto"]) =
        ("nao_fazer".into(), "The rule".into(), "Its reason.".into());
    let id = home.mcp().save_with(triggers);
    (home, id)
}

fn edit(home: &Home, path: &str, old: &str, new: &str) -> Answer {
    let input =
        json!({ "file_path": home.folder.join(path), "old_string": old, "new_string": new });
    home.conversation().before("Edit", input)
}

#[test]
fn a_phrase_fires_in_a_command_and_when_an_edit_adds_it() {
    let (home, _) = with_rule(json!({ "patterns": ["console.log("] }));
    home.conversation().run("node -e 'Console.Log(1)'").denial();
    edit(&home, "a.js", "f()", "console.log(f())").denial();
    assert_eq!(
        edit(&home, "a.js", "console.log(1)", "console.log(2)"),
        Silence
    );

    let path = write(&home.folder.join("b.js"), "console.log(1)");
    let replace = |content: &str| {
        home.conversation()
            .before("Write", json!({ "file_path": path, "content": content }))
    };
    assert_eq!(replace("console.log(1); f()"), Silence);
    replace("console.log(1); console.log(2)").denial();
}

#[test]
fn beside_paths_a_phrase_fires_only_for_those_files() {
    let (home, _) = with_rule(json!({ "padroes": [".unwrap()"], "caminhos": ["src/**"] }));
    edit(&home, "src/a.rs", "a?", "a.unwrap()").denial();
    home.conversation()
        .run("echo 'a.unwrap()' >> src/a.rs")
        .denial();
    assert_eq!(edit(&home, "tests/a.rs", "a?", "a.unwrap()"), Silence);
    assert_eq!(edit(&home, "src/a.rs", "a", "b"), Silence);
    assert_eq!(
        home.conversation().run("grep -F '.unwrap()' src/a.rs"),
        Silence
    );
}

#[test]
fn a_phrase_given_as_a_command_is_stored_as_a_phrase() {
    let (home, id) = with_rule(json!({ "comandos": ["DROP TABLE", "dropdb"] }));
    assert_has(
        &home.read(&id),
        &["comandos: [dropdb]", "padroes: [DROP TABLE]"],
        &[],
    );
    home.conversation()
        .run("psql -c \"drop table users\"")
        .denial();
    home.mcp().call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": id, "comandos": ["TRUNCATE TABLE"] }),
    );
    assert_has(
        &home.read(&id),
        &["padroes: [DROP TABLE, TRUNCATE TABLE]"],
        &["comandos"],
    );
}

#[test]
fn the_command_line_takes_phrases_whole() {
    let home = Home::in_acme();
    let saved = home.json(&[
        "add",
        "--type",
        "nao_fazer",
        "--title",
        "T",
        "--text",
        "Why.",
        "--patterns",
        "f(a, b)",
        "--padroes",
        "--no-verify",
    ]);
    assert_eq!(
        home.json(&["show", saved["id"].as_str().unwrap()])["patterns"],
        json!(["f(a, b)", "--no-verify"])
    );
}

#[test]
fn a_trigger_that_cannot_fire_is_refused_with_the_reason() {
    let home = Home::in_acme();
    let mut client = home.mcp();
    for (field, trigger, reason) in [
        ("padroes", "if", "three"),
        ("padroes", "DB_PASSWORD=hunter2x9", "looks like a secret"),
        (
            "comandos",
            "mysql -u root -phunter2x9",
            "looks like a secret",
        ),
    ] {
        let refusal = client.refuse(
            "memoria_adicionar",
            json!({ "tipo": "nao_fazer", "titulo": "T", "texto": "Why.", field: [trigger] }),
        );
        assert_has(&refusal, &[reason], &["hunter2x9"]);
    }
    assert!(home.note_files().is_empty());
}

#[test]
fn a_path_fires_when_a_command_writes_or_removes_the_file() {
    let (home, _) = with_rule(json!({ "caminhos": ["migrations/**"] }));
    for line in [
        "sed -i s/a/b/ migrations/1.sql",
        "echo x > migrations/1.sql",
        "rm migrations/1.sql",
        "cd migrations && rm 1.sql",
    ] {
        home.conversation().run(line).denial();
    }
    assert_eq!(home.conversation().run("cat migrations/1.sql"), Silence);
}

#[test]
fn a_rule_is_tried_in_the_checkout_that_its_project_s_auto_memory_comes_from() {
    let mut home = Home::in_acme();
    home.auto_memory("queue.md", "Drain the queue.");
    let sample = home.folder.join("db/seed/users.sql");
    home.folder = home.user.clone();
    let trial =
        json!({ "commands": [], "paths": ["db/seed/**"], "project": "acme", "sample": sample });
    let tried = crate::window::reply(&home.window("--browser"), "try-rule", trial);
    assert_eq!(tried["fires"]["has_place"], true);
}

#[test]
fn the_window_s_trial_agrees_with_the_hook() {
    let paths = ["migrations/**", "~/.ssh/"];
    let (home, _) = with_rule(json!({ "caminhos": paths }));
    let window = home.window("--browser");
    let fires = |sample: &str| {
        let trial = json!({ "commands": [], "paths": paths, "project": "acme", "sample": sample });
        window.call("try-rule", &trial).1.contains("fires")
    };
    let inside = home.folder.join("migrations/1.sql");
    let key = home.user.join(".ssh/id");
    for (sample, path, is_held) in [
        (inside.to_str().unwrap(), inside.to_str().unwrap(), true),
        ("~/.ssh/id", key.to_str().unwrap(), true),
        (
            "/elsewhere/migrations/1.sql",
            "/elsewhere/migrations/1.sql",
            false,
        ),
    ] {
        assert_eq!(
            (fires(sample), home.conversation().edit(path) != Silence),
            (is_held, is_held),
            "{sample}"
        );
    }
    assert!(fires("rm migrations/1.sql") && !fires("cat migrations/1.sql"));
}

#[test]
fn the_window_s_trial_agrees_with_the_hook_on_commands_and_on_where_a_rule_applies() {
    let (commands, paths) = (["docker prune", "npm publish"], ["*.sql"]);
    let samples = [
        "docker system prune",
        "docker prune",
        "npm publish",
        "cat a.sql",
        "rm a.sql",
    ];
    for (project, is_retired) in [
        ("acme", false),
        ("global", false),
        ("inbox", false),
        ("acme", true),
    ] {
        let (home, id) =
            with_rule(json!({ "comandos": commands, "caminhos": paths, "projeto": project }));
        home.mcp().call(
            "memoria_atualizar",
            json!({ "id": id, "retirada": is_retired }),
        );
        let window = home.window("--browser");
        let fired = samples.map(|sample| {
            let trial = json!({ "id": id, "retired": is_retired, "commands": commands, "paths": paths, "project": project, "sample": sample });
            let fires = window.call("try-rule", &trial).1.starts_with(r#"{"fires""#);
            assert_eq!(fires, home.conversation().run(sample) != Silence, "{sample} in {project}");
            fires
        });
        assert_eq!(fired.contains(&true), project != "inbox" && !is_retired);
    }
}
