//! Files as Obsidian, Logseq, Dendron, basic-memory, Serena and Claude Code write them.

use serde_json::{Value, json};

use crate::hand_edits::problems;
use crate::support::{Client, Home, assert_has, column, write};

fn vault(files: &[(&str, &str)]) -> Home {
    let home = Home::new();
    for (path, text) in files {
        write(&home.user.join("v").join(path), text);
    }
    home.run(&["folders", "add", "v"]);
    home
}

fn show(home: &Home, path: &str) -> Value {
    home.json(&["show", &format!("folder:v/{path}")])
}

/// The ids that a memory links to, sorted. None of its links may dangle.
fn linked(home: &Home, name: &str) -> Vec<String> {
    let reply = home.mcp().call("find_related", json!({ "name": name }));
    assert_has(&reply, &[], &["dangling"]);
    let outgoing = reply.split_once("Links to").unwrap().1;
    let mut ids = Client::ids(outgoing.split_once("Linked from").unwrap().0);
    ids.sort();
    ids.iter().map(|id| id.replace("folder:v/", "")).collect()
}

#[test]
fn a_section_is_no_title_and_a_files_name_wins_a_link() {
    let home = vault(&[
        ("Kyoto.md", "## Trips\n\nIn spring. #travel `#code` #12"),
        ("Books.md", "All of them."),
        ("near/Book.md", "# Books\n\nA shelf."),
        (
            "near/Film.md",
            "---\ndirector: \"[[Kyoto]]\"\ntype: [okapi]\ncreated: {{date}}\n---\n[[Books]]",
        ),
    ]);
    let kyoto = show(&home, "Kyoto.md");
    assert_eq!(
        [&kyoto["title"], &kyoto["tags"]],
        [&json!("Kyoto"), &json!(["travel"])]
    );
    assert_has(&kyoto.to_string(), &["## Trips"], &[]);
    assert_eq!(linked(&home, "Film"), ["Books.md", "Kyoto.md"]);
    assert_eq!(home.titles("okapi"), ["Film"]);
    assert_eq!(problems(&home), "");
    assert_eq!(show(&home, "near/Book.md")["title"], "Books");
    write(&home.user.join("v/.obsidian/app.json"), "{}");
    assert_eq!(show(&home, "near/Book.md")["title"], "Book");
}

#[test]
fn logseq_pages() {
    let home = vault(&[
        (
            "pages/a.md",
            "title:: Embeds\nalias:: inset, [[the frame]]\ntags:: [[big idea]], ui\n\n- walrus",
        ),
        (
            "pages/b.md",
            "## Top\n\t- [[term/page]]\n\t\t- [[What?]] `[[no]]`\n- [[the frame]] [[Mar 15th, 2021]]",
        ),
        ("pages/term___page.md", "- x"),
        ("pages/What%3F.md", "- x"),
        ("journals/2021_03_15.md", "- x"),
        ("logseq/bak/pages/a/old.md", "- walrus"),
    ]);
    assert_eq!(home.titles("walrus"), ["Embeds"]);
    assert_eq!(show(&home, "pages/a.md")["tags"], json!(["big idea", "ui"]));
    assert_eq!(
        linked(&home, "b"),
        [
            "journals/2021_03_15.md",
            "pages/What%3F.md",
            "pages/a.md",
            "pages/term___page.md"
        ]
    );
}

#[test]
fn dendron_basic_memory_and_serena() {
    let home = vault(&[
        (
            "a.b.md",
            "---\nid: x\ndesc: About\ncreated: 1655362537182\n---\n[[Label | c.d]] [[L|dendron://v/e#part]]",
        ),
        (
            "c.d.md",
            "---\nCreated: soon\n---\n[[docs/stable]] and `mem:auth/login`, not h2:mem:test",
        ),
        (
            "e.md",
            "---\ntitle: Old\npermalink: docs/stable\n---\n\n---\ntitle: New\ntags: \"a, b\"\n---\nx",
        ),
        ("auth/login.md", "---\ntags: '[\"a\", \"b\"]'\n---\nx"),
    ]);
    let note = show(&home, "a.b.md");
    assert_eq!(
        [&note["date"], &note["description"]],
        ["2022-06-16T06:55:37+00:00", "About"]
    );
    assert_eq!(linked(&home, "a.b"), ["c.d.md", "e.md"]);
    assert_eq!(linked(&home, "c.d"), ["auth/login.md", "e.md"]);
    assert_eq!(show(&home, "e.md")["title"], "New");
    for path in ["e.md", "auth/login.md"] {
        assert_eq!(show(&home, path)["tags"], json!(["a", "b"]));
    }
    assert_has(&problems(&home), &["Created: \"soon\""], &[]);
    home.mcp().save("Mine", "---\ntitulo: Quoted\n---\npenguin");
    assert_eq!(home.titles("penguin"), ["Mine"]);
}

#[test]
fn a_date_anywhere_in_a_files_name() {
    for name in [
        "2022_07_01",
        "standup-2022-07-01",
        "daily.2022.07.01",
        "20220701",
    ] {
        let path = format!("{name}.md");
        assert_eq!(
            show(&vault(&[(&path, "x")]), &path)["date"],
            "2022-07-01T00:00:00+00:00"
        );
    }
}

#[test]
fn lines_that_end_in_cr_are_read_and_kept() {
    let home = Home::new();
    let text = "---\rtitulo: T\rdata: 2026-01-05\retiquetas: [old]\r---\r\rwalrus\r";
    home.write("acme/n.md", text);
    assert_eq!(
        (home.titles("walrus"), problems(&home)),
        (vec!["T".to_owned()], String::new())
    );
    home.mcp().call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "acme/n.md", "etiquetas": ["new"] }),
    );
    assert_eq!(home.read("acme/n.md"), text.replace("old", "new"));
}

#[test]
fn auto_memory_that_nothing_names_with_facts_in_its_contents() {
    let mut home = Home::new();
    home.enter_repository("my.code/web-shop", None);
    home.auto_memory(
        "MEMORY.md",
        "# Memory\n- [Gates](feedback_gates_pattern.md) okapi\n\nwalrus, [[gates-pattern]]",
    );
    home.auto_memory("feedback_gates_pattern.md", "x");
    assert!(linked(&home, "MEMORY")[0].ends_with("/feedback_gates_pattern.md"));
    home.folder = home.user.clone();
    assert_eq!(
        column(&home.json(&["procurar", "walrus"]), "project"),
        ["web-shop"]
    );
    assert_eq!(home.titles("okapi"), [""; 0]);
}

#[test]
fn adding_a_folder_says_how_many_files_it_has() {
    let home = Home::new();
    for (file, said) in [("a.txt", "No Markdown file"), ("a.md", "files found: 1")] {
        write(&home.user.join("v").join(file), "x");
        let output = home.command(&["folders", "add", "v"]).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stderr), &[said], &[]);
    }
}
