//! Saving notes through MCP.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{Client, Home, column};

#[test]
fn a_saved_note_is_a_markdown_file_and_is_found() {
    let home = Home::new();
    let mut client = home.mcp();
    let id = client.save_with(json!({
        "tipo": "Lição", "titulo": "Retries duplicate payments", "texto": "Send an idempotency key.", "projeto": "Acme",
        "url": "https://acme.example/browse/arena-12", "epico": "arena-1", "etiquetas": ["ci"], "custo_usd": 1.25,
    }));
    let file = home.read(&id);
    let date = file
        .lines()
        .find_map(|line| line.strip_prefix("data: '")?.strip_suffix("+00:00'"))
        .unwrap();
    assert_eq!(
        id,
        format!("Acme/{}-retries-duplicate-payments.md", &date[..10])
    );
    assert_eq!(
        file,
        format!(
            "---\ntipo: licao\ntitulo: Retries duplicate payments\nprojeto: Acme\ndata: '{date}+00:00'\ntarefa: ARENA-12\n\
             epico: ARENA-1\nurl: https://acme.example/browse/arena-12\netiquetas: [ci]\ncusto_usd: 1.25\n---\n\n\
             Send an idempotency key.\n"
        )
    );
    assert_eq!(client.search("idempotency"), [id]);
}

#[test]
fn a_title_that_is_taken_gets_a_second_file_and_names_the_first() {
    let home = Home::new();
    let mut client = home.mcp();
    let first = client.save("Build cache", "alpha");
    let reply = client.call(
        "memoria_adicionar",
        json!({ "tipo": "licao", "titulo": "build cache", "texto": "beta", "projeto": "acme" }),
    );
    let [second, similar] = &Client::ids(&reply)[..] else {
        panic!("{reply}")
    };
    assert_eq!(*similar, first);
    assert!(home.read(&first).contains("alpha") && home.read(second).contains("beta"));
}

#[test]
fn a_save_names_a_note_that_says_the_same_in_other_words_and_no_other() {
    let home = Home::new();
    let mut client = home.mcp();
    let first = client.save(
        "Retries duplicate payments",
        "Stripe charges twice unless the idempotency key is sent.",
    );
    client.save("Rotate the staging certificate", "It expires in March.");
    let again = json!({ "tipo": "licao", "titulo": "Duplicate payment on retry", "texto": "Add a key.", "projeto": "acme" });
    assert_eq!(
        Client::ids(&client.call("memoria_adicionar", again))[1..],
        [first]
    );
}

#[test]
fn the_same_note_saved_ten_times_is_one_file() {
    let home = Home::new();
    let ids: HashSet<String> = (0..10)
        .map(|_| home.mcp().save("Build cache", "alpha\r\nbeta\n"))
        .collect();
    assert_eq!(home.note_files(), Vec::from_iter(ids));
    assert_eq!(home.note_files().len(), 1);
}

#[test]
fn a_repeat_on_a_later_day_adds_its_new_tags_but_another_tasks_is_its_own_note() {
    let home = Home::new();
    home.note(
        "acme/2026-01-05-deployed.md",
        "Deployed",
        "tarefa: OPS-1\netiquetas: [ci]",
        "No issues.",
    );
    home.run(&["reindex"]);
    let mut client = home.mcp();
    let mut save = |task| {
        client.save_with(json!({ "projeto": "acme", "titulo": "Deployed", "texto": "No issues.", "tarefa": task, "etiquetas": ["prod"] }))
    };
    assert_eq!(save("OPS-1"), "acme/2026-01-05-deployed.md");
    assert!(
        home.read("acme/2026-01-05-deployed.md")
            .contains("etiquetas: [ci, prod]\n")
    );
    assert_ne!(save("OPS-2"), "acme/2026-01-05-deployed.md");
}

#[test]
fn any_title_gives_a_distinct_visible_portable_file() {
    let home = Home::new();
    let mut client = home.mcp();
    let long = "क".repeat(300);
    let titles = ["מטמון", "कैश साफ़ करें", "🔥", "???", "!!!", "a:b?.", &long];
    let ids: Vec<String> = titles
        .iter()
        .map(|title| client.save(title, "text"))
        .collect();
    assert_eq!(home.note_files().len(), titles.len());
    for (id, title) in ids.iter().zip(titles) {
        let name = id.strip_prefix("acme/").unwrap();
        assert!(
            name.len() < 255 && !name.contains(['<', '>', ':', '"', '/', '\\', '|', '?', '*']),
            "{name}"
        );
        assert_eq!(home.json(&["show", id])["title"], title);
    }
    assert!(
        ids[0].ends_with("-מטמון.md")
            && ids[1].ends_with("-कैश-साफ़-करें.md")
            && ids[2].ends_with("-🔥.md"),
        "{ids:?}"
    );
}

#[test]
fn titles_and_bodies_that_look_like_yaml_come_back_exactly() {
    let home = Home::new();
    let mut client = home.mcp();
    let text = "---\ntitulo: other\n---\n\n    indented\n\nend";
    for title in [
        "Fix: cache",
        "PR #12",
        "2026-05-26",
        "no",
        "1.10",
        "\"quoted\"",
        "null",
        "it's | [x]",
        "- a",
    ] {
        let note = home.json(&["show", &client.save(title, text)]);
        assert_eq!(
            (note["title"].as_str(), note["text"].as_str()),
            (Some(title), Some(text))
        );
        assert!(
            client
                .call("get_memory", json!({ "name": title }))
                .starts_with(title)
        );
    }
}

#[test]
fn any_project_is_an_ordinary_folder_inside_the_home_or_is_refused() {
    let home = Home::new();
    let mut client = home.mcp();
    for (project, folder) in [
        ("CON", "project-CON"),
        ("acme/api", "acme-api"),
        ("../x", "x"),
        (".indice", "indice"),
        ("_journal", "journal"),
        ("Acme API", "acme-api"),
    ] {
        let id =
            client.save_with(json!({ "projeto": project, "titulo": project, "texto": "text" }));
        assert_eq!(id.split_once('/').unwrap().0, folder);
        assert!(
            Client::ids(&client.call(
                "memoria_procurar",
                json!({ "texto": "", "projeto": project })
            ))
            .contains(&id)
        );
    }
    assert_eq!(home.note_files().len(), 6);
    let refusal = client.refuse(
        "memoria_adicionar",
        json!({ "tipo": "licao", "titulo": "t", "texto": "t", "projeto": ".." }),
    );
    assert!(refusal.contains("cannot name a project"), "{refusal}");
}

#[test]
fn arguments_are_read_as_they_were_meant() {
    let home = Home::new();
    let mut client = home.mcp();
    let id = client.save_with(json!({ "title": "Odd", "texto": "cache", "etiquetas": "[\"ci\",\"cache\"]", "tarefa": null, "url": "", "custo_usd": "1,25" }));
    let note = home.json(&["show", &id]);
    assert_eq!(
        [
            &note["tags"],
            &note["task"],
            &note["url"],
            &note["cost_usd"]
        ],
        [
            &json!(["ci", "cache"]),
            &json!(null),
            &json!(null),
            &json!(1.25)
        ]
    );
    assert_eq!(note["project"], "inbox");
    (0..7).for_each(|number| drop(client.save(&format!("Note {number}"), "cache")));
    assert_eq!(
        Client::ids(&client.call(
            "memoria_procurar",
            json!({ "texto": "cache", "limite": "5", "projeto": "" })
        ))
        .len(),
        5
    );
}

#[test]
fn blanks_remove_fields_unless_the_call_is_padded_with_them() {
    let home = Home::new();
    let mut client = home.mcp();
    let commands = "git push --force origin, kill 1,2";
    let id = client.save_with(
        json!({ "titulo": "Rule", "texto": "Why.", "tarefa": "A-1", "comandos": commands }),
    );
    let fields = || ["task", "commands"].map(|field| home.json(&["show", &id])[field].take());
    let padded = json!({ "id": id, "acrescentar": "More.", "titulo": "", "texto": "", "tarefa": "", "comandos": [] });
    client.call("memoria_atualizar", padded);
    assert_eq!(
        fields(),
        [json!("A-1"), json!(["git push --force origin", "kill 1,2"])]
    );
    client.call(
        "memoria_atualizar",
        json!({ "id": id, "tarefa": "", "comandos": [], "pinned": true }),
    );
    assert_eq!(fields(), [json!(null), json!([])]);
    client.call(
        "memoria_atualizar",
        json!({ "id": id, "titulo": "", "fixada": false }),
    );
    assert_eq!(home.json(&["show", &id])["pinned"], true);
    assert!(
        client
            .refuse("memoria_atualizar", json!({ "id": id, "query": "oops" }))
            .contains("no parameter query")
    );
}

#[test]
fn bad_input_is_a_tool_error_that_names_the_cause_and_saves_nothing() {
    let home = Home::new();
    let mut client = home.mcp();
    for (field, value, cause) in [
        ("tipo", json!("idea"), "\"idea\" is not a type"),
        ("titulo", json!(" "), "titulo is needed"),
        ("titulo", json!(null), "missing field `titulo`"),
        ("texto", json!("\n"), "texto is needed"),
        ("titulo", json!("x".repeat(501)), "limit is 500"),
        ("texto", json!("x".repeat((1 << 20) + 1)), "1048576 bytes"),
        (
            "etiquetas",
            json!(vec!["x".repeat(100); 700]),
            "limit is 65536",
        ),
        ("etiquetas", json!({ "a": 1 }), "etiquetas must be a list"),
        ("custo_usd", json!(-1), "cost cannot be -1"),
        (
            "substitui",
            json!(["Nothing"]),
            "No memory is called \"Nothing\"",
        ),
        ("autor", json!("me"), "no parameter autor"),
    ] {
        let mut arguments = json!({ "tipo": "licao", "titulo": "Title", "texto": "Text" });
        arguments[field] = value;
        let refusal = client.refuse("memoria_adicionar", arguments);
        assert!(refusal.contains(cause), "{field}: {refusal}");
    }
    assert!(
        client
            .refuse("memoria_procurar", json!({ "texto": "x ".repeat(4097) }))
            .contains("limit is 8192")
    );
    assert!(
        client
            .refuse("memoria_procurar", json!({ "texto": "x", "limite": 101 }))
            .contains("1 to 100")
    );
    assert_eq!(home.note_files(), [""; 0]);
}

#[test]
fn a_missing_epic_is_the_one_that_another_note_gives_the_task() {
    let home = Home::new();
    home.note("web/a.md", "Bare", "tarefa: arena-12", "one");
    let giver = home.note(
        "api/b.md",
        "Giver",
        "tarefa: ARENA-12\nepico: ARENA-1",
        "two",
    );
    assert_eq!(home.json(&["show", "Bare"])["epic"], "ARENA-1");
    assert_eq!(
        column(&home.json(&["procurar", "--epic", "arena-1"]), "title"),
        ["Giver", "Bare"]
    );
    std::fs::remove_file(giver).unwrap();
    assert_eq!(home.json(&["show", "Bare"])["epic"], json!(null));
}

#[test]
fn a_folder_of_the_earlier_notes_app_opens_unchanged() {
    let home = Home::new();
    let note = "---\ntipo: licao\ntitulo: A long title that\n  was wrapped\nprojeto: acme\netiquetas:\n- ci\nficheiros: []\ntarefa: null\n---\nText\n";
    let kept = [
        home.write("acme/a.md", note),
        home.write(".indice/memoria-v2.sqlite", "theirs"),
    ];
    home.write("preferencias.json", "{\"language\": 7}");
    let log = rusqlite::Connection::open(home.notes.join(".indice/registo.sqlite")).unwrap();
    log.execute_batch("CREATE TABLE calls (x); INSERT INTO calls VALUES (1)")
        .unwrap();

    assert_eq!(home.mcp().search("ci"), ["acme/a.md"]);
    home.run(&["lingua", "he"]);
    home.run(&["reindex"]);
    assert_eq!(home.titles("wrapped"), ["A long title that was wrapped"]);
    assert_eq!(
        kept.map(|path| std::fs::read_to_string(path).unwrap()),
        [note, "theirs"]
    );
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&home.read("preferencias.json")).unwrap()["language"],
        7
    );
    assert_eq!(
        log.query_row("SELECT x FROM calls", [], |row| row.get(0)),
        Ok(1)
    );
}
