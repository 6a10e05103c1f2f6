//! Edits that start from a text that has changed since, or that show a secret's mask.

use serde_json::{Value, json};

use crate::support::{Home, assert_has};

const ID: &str = "acme/deploy.md";

fn text(text: &str) -> Value {
    json!({ "id_ou_caminho": ID, "texto": text })
}

#[test]
fn a_replacement_keeps_a_hand_edit_made_since_the_note_was_read_or_found() {
    for (tool, arguments) in [
        ("get_memory", json!({ "name": ID })),
        ("memoria_procurar", json!({ "texto": "deploy" })),
    ] {
        let home = Home::new();
        home.note(ID, "Deploy", "", "Biuld first.\n\nThen tag.");
        let mut client = home.mcp();
        client.call(tool, arguments);
        home.note(ID, "Deploy", "", "Biuld first.\n\nThen tag.\n\nTell Ana.");
        let reply = client.call("memoria_atualizar", text("Build first.\n\nThen tag."));
        assert_has(&reply, &["changes were kept"], &[]);
        client.call("memoria_atualizar", text("Build it first.\n\nThen tag."));
        assert!(
            home.read(ID)
                .ends_with("\nBuild it first.\n\nThen tag.\n\nTell Ana.\n")
        );

        client.call("get_memory", json!({ "name": ID }));
        client.call("memoria_atualizar", text("Only this."));
        assert_has(&home.read(ID), &["Only this."], &["Ana"]);
    }
}

#[test]
fn a_note_that_a_search_found_keeps_its_secret_and_a_hand_edit_however_long_it_is() {
    for paragraphs in [0, 2500] {
        let home = Home::new();
        let middle: String = (0..paragraphs).map(|n| format!("Step {n}.\n\n")).collect();
        let with = |first: &str, secret: &str| {
            format!("{first}\n\n{middle}DB_PASSWORD={secret}\n\nZebra.")
        };
        home.note(ID, "Deploy", "", &with("Biuld.", "Tr0ub4dor3x"));
        let mut client = home.mcp();
        client.call("memoria_procurar", json!({ "texto": "zebra" }));
        home.note(
            ID,
            "Deploy",
            "",
            &(with("Biuld.", "Tr0ub4dor3x") + "\n\nTell Ana."),
        );
        let expected = home.read(ID).replace("Biuld", "Build");
        client.call("memoria_atualizar", text(&with("Build.", "[REDACTED]")));
        assert_eq!(home.read(ID), expected);
    }
}

#[test]
fn a_clash_is_refused_with_the_current_text_and_the_next_try_is_saved() {
    let home = Home::new();
    home.note(ID, "Deploy", "", "Use 4 workers.");
    let mut client = home.mcp();
    client.call("get_memory", json!({ "name": ID }));
    home.note(ID, "Deploy", "", "Use 8 workers. DB_PASSWORD=Tr0ub4dor3x");
    let refusal = client.refuse("memoria_atualizar", text("Use 2 workers."));
    assert_has(
        &refusal,
        &["Use 8 workers. DB_PASSWORD=[REDACTED]"],
        &["Tr0ub"],
    );
    assert_has(&home.read(ID), &["Use 8"], &[]);
    client.call(
        "memoria_atualizar",
        text("Use 2 workers. DB_PASSWORD=[REDACTED]"),
    );
    assert_has(
        &home.read(ID),
        &["Use 2 workers. DB_PASSWORD=Tr0ub4dor3x"],
        &[],
    );
}

#[test]
fn another_paragraph_is_corrected_and_a_typed_secret_stays() {
    let home = Home::new();
    let with = |first: &str, secret: &str| format!("{first}\n\nDB_PASSWORD={secret}");
    home.note(ID, "Deploy", "", &with("Biuld.", "Tr0ub4dor3x"));
    let before = home.read(ID);
    let mut client = home.mcp();
    client.call("memoria_atualizar", text(&with("Build.", "[REDACTED]")));
    assert_eq!(home.read(ID), before.replace("Biuld", "Build"));
    let save = json!({ "id": ID, "changes": { "text": with("Test.", "[REDACTED]") } });
    assert_eq!(home.window("--browser").call("save", &save).0, 200);
    assert_eq!(home.read(ID), before.replace("Biuld", "Test"));

    let mut client = home.mcp();
    assert_has(
        &client.refuse("memoria_atualizar", text("Now in the open: [REDACTED]")),
        &["uncover"],
        &[],
    );
    assert_eq!(home.read(ID), before.replace("Biuld", "Test"));
}

#[test]
fn a_reply_says_on_which_line_and_after_which_name_it_masked() {
    let home = Home::new();
    let (mut client, secret) = (home.mcp(), "One.\n\nDB_PASSWORD=Tr0ub4dor3x");
    for (tool, field, mut arguments) in [
        (
            "memoria_adicionar",
            "texto",
            json!({ "tipo": "licao", "titulo": "T" }),
        ),
        ("update_context", "value", json!({ "field": "technical" })),
        (
            "log_session_summary",
            "highlights",
            json!({ "session_type": "work" }),
        ),
        ("log_entry", "content", json!({ "title": "T" })),
        (
            "write_memory_file",
            "content",
            json!({ "path": "tools/a.md" }),
        ),
        (
            "append_memory_file",
            "content",
            json!({ "path": "tools/b.md" }),
        ),
    ] {
        arguments[field] = secret.into();
        let place = format!("{field}, line 3: masked after \"DB_PASSWORD\".");
        assert_has(&client.call(tool, arguments), &[&place], &["Tr0ub"]);
    }
    let saved = home.json(&["add", "--tipo", "licao", "--titulo", "U", "--texto", secret]);
    assert_eq!(
        saved["masked"],
        json!([{ "field": "texto", "line": 3, "after": "DB_PASSWORD" }])
    );
}

/// Windows cannot swap two files in one step.
#[cfg(any(target_os = "linux", target_os = "macos"))]
#[test]
fn what_an_editor_saves_during_an_update_is_in_the_file_or_the_history() {
    use std::fs;

    use crate::support::files_below;

    let home = Home::new();
    let mut client = home.mcp();
    for round in 0..crate::support::size(60, 600) {
        let id = format!("acme/{round}.md");
        let path = home.note(&id, "Deploy", "", "First.");
        let typed = home.read(&id).replace("First", "Typed");
        let field = ["texto", "acrescentar"][round as usize / 2 % 2];
        std::thread::scope(|threads| {
            threads.spawn(|| {
                std::thread::sleep(std::time::Duration::from_micros(round % 60 * 170));
                let swap = path.with_extension("swp");
                match round % 2 {
                    0 => fs::write(&path, &typed),
                    _ => fs::write(&swap, &typed).and_then(|()| fs::rename(&swap, &path)),
                }
                .unwrap();
            });
            client.try_call(
                "memoria_atualizar",
                json!({ "id_ou_caminho": id, field: "By the tool." }),
            );
        });
        let mut copies = files_below(&home.notes.join(".historico/notes").join(&id))
            .into_iter()
            .chain([path]);
        assert!(
            copies.any(|copy| fs::read_to_string(copy).unwrap().contains("Typed")),
            "round {round}"
        );
    }
}
