//! `memoria folders`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{Home, assert_has, column, write};

#[test]
fn an_added_folder_is_a_read_only_project_until_it_is_removed() {
    let home = Home::new();
    let page = write(
        &home.user.join("My Vault/ideas/Walrus.md"),
        "Tusks, see [[Cache keys]]",
    );
    write(&home.user.join("My Vault/.obsidian/x.md"), "Tusks");
    let mut client = home.mcp();
    let note = client.save("Cache keys", "Include the locale");
    let added = home
        .command(&["folders", "add", "My Vault"])
        .output()
        .unwrap();
    assert_has(
        &String::from_utf8_lossy(&added.stderr),
        &["Models can now read"],
        &[],
    );
    let id = "folder:My Vault/ideas/Walrus.md";
    assert_eq!(client.search("tusks"), [id]);
    assert_has(
        &client.call("memoria_relacionadas", json!({ "id_ou_caminho": note })),
        &[id, "linked"],
        &[],
    );
    client.refuse(
        "memoria_atualizar",
        json!({ "id_ou_caminho": id, "acrescentar": "x" }),
    );
    assert_has(
        &home.run(&["folders", "list"]),
        &["My Vault  "],
        &["private"],
    );

    home.run(&["folders", "remove", "my-vault"]);
    assert_eq!(client.search("tusks"), [""; 0]);
    assert_eq!(home.run(&["folders", "list", "--json"]).trim(), "[]");
    assert!(page.exists());
}

#[test]
fn a_private_folder_stays_out_of_the_one_around_it() {
    let home = Home::new();
    write(&home.user.join("vault/open.md"), "walrus [[closed]]");
    let closed = write(&home.user.join("vault/own/diary/closed.md"), "walrus");
    home.run(&["folders", "add", "vault"]);
    home.run(&["folders", "add", "vault/own/diary", "--private"]);
    home.run(&["folders", "add", "vault/own/diary/"]);
    let mut client = home.mcp();
    assert_eq!(client.search("walrus"), ["folder:vault/open.md"]);
    assert_has(
        &client.call("find_related", json!({ "name": "open" })),
        &["dangling"],
        &[],
    );
    for name in [
        "closed",
        "folder:diary/closed.md",
        "folder:vault/own/diary/closed.md",
        "folder:vault/own//diary/closed.md",
        closed.to_str().unwrap(),
    ] {
        client.refuse("get_memory", json!({ "name": name }));
    }
    assert_eq!(home.titles("walrus").len(), 2);
    home.run(&["folders", "add", "vault/own/diary", "--public"]);
    assert_eq!(client.search("walrus").len(), 2);
}

#[test]
fn a_folder_around_the_other_sources_takes_none_of_their_files() {
    let mut home = Home::new();
    home.notes = home.user.join("all/notes");
    home.set("MEMORIA_HOME", home.notes.clone());
    home.set("CLAUDE_CONFIG_DIR", home.user.join("all/claude"));
    home.note("merger/bid.md", "Bid", "", "walrus");
    home.note("acme/a.md", "Open", "", "walrus");
    write(
        &home.user.join("all/claude/projects/-srv-other/memory/a.md"),
        "walrus",
    );
    write(&home.user.join("all/page.md"), "walrus");
    home.run(&["project", "merger", "--private"]);
    home.run(&["folders", "add", "all"]);
    assert_eq!(
        home.mcp()
            .search("walrus")
            .into_iter()
            .collect::<BTreeSet<_>>(),
        ["acme/a.md".into(), "folder:all/page.md".into()].into()
    );
    assert_has(
        &home.refuse(&["folders", "add", "all/notes/merger"]),
        &["indexed already"],
        &[],
    );
}

#[test]
fn names_stay_apart_and_mistakes_are_named() {
    let home = Home::new();
    for folder in ["a/docs", "b/docs"] {
        write(&home.user.join(folder).join("x.md"), "x");
        home.run(&["folders", "add", folder]);
    }
    assert_eq!(
        column(
            &serde_json::from_str(&home.run(&["folders", "list", "--json"])).unwrap(),
            "name"
        ),
        ["docs", "b-docs"]
    );
    assert_has(
        &home.refuse(&["folders", "add", "b/docs", "--name", "Docs"]),
        &["--name"],
        &[],
    );
    assert_has(
        &home.refuse(&["folders", "add", "a/docs/x.md"]),
        &["not a folder"],
        &[],
    );
    assert_has(
        &home.refuse(&["folders", "remove", "c"]),
        &["folders list"],
        &[],
    );
}

#[test]
fn a_folder_added_by_a_projects_name_is_recalled_by_that_projects_hooks() {
    use crate::support::hook::Answer;
    const PROMPT: &str = "Why does the invoice webhook time out on staging?";
    let mut home = Home::in_acme();
    crate::support::write(
        &home.folder.join(".claude/memory/webhook.md"),
        "---\ntipo: nao_fazer\ncomandos: [make wipe]\n---\n# The invoice webhook times out on staging\n\nThe proxy drops idle connections.",
    );
    home.run(&["folders", "add", ".claude/memory"]);
    assert_eq!(home.conversation().prompt(PROMPT), Answer::Silence);
    home.run(&["folders", "add", ".claude/memory", "--name", "acme"]);
    home.run(&["folders", "add", ".claude/memory", "--public"]);
    assert!(
        home.conversation()
            .prompt(PROMPT)
            .context()
            .contains("folder:acme/webhook.md")
    );
    assert_eq!(home.conversation().run("make wipe"), Answer::Silence);

    home.run(&["folders", "add", ".claude/memory", "--private"]);
    assert_eq!(home.conversation().prompt(PROMPT), Answer::Silence);
    home.run(&["folders", "add", ".claude/memory", "--public"]);
    home.enter_repository("blog", None);
    assert_eq!(home.conversation().prompt(PROMPT), Answer::Silence);
}

#[test]
fn a_page_whose_header_names_a_private_project_is_hidden() {
    let home = Home::new();
    let page = write(
        &home.user.join("vault/case.md"),
        "---\nproject: clinic\n---\nA walrus.",
    );
    home.run(&["folders", "add", page.parent().unwrap().to_str().unwrap()]);
    assert_eq!(home.mcp().search("walrus"), ["folder:vault/case.md"]);
    home.run(&["project", "clinic", "--private"]);
    let mut client = home.mcp();
    assert!(client.search("walrus").is_empty());
    client.refuse("get_memory", json!({ "name": "folder:vault/case.md" }));
}
