//! Which project is current, and what a model sees from it.

use serde_json::json;

use crate::support::{Client, Home, column, files_below, write};

pub fn save_here(home: &Home, title: &str) -> String {
    home.mcp()
        .save_with(json!({ "titulo": title, "texto": "cache" }))
}

#[test]
fn a_repository_is_one_project_from_a_subfolder_a_worktree_and_a_second_clone() {
    let mut home = Home::new();
    home.enter_repository("a/api", Some("git@git.example:acme/api.git"));
    assert!(save_here(&home, "First").starts_with("api/"));
    home.git(&["worktree", "add", "../tree"]);
    std::fs::create_dir(home.folder.join("src")).unwrap();
    for folder in ["a/api/src", "a/tree"] {
        home.folder = home.user.join(folder);
        assert_eq!(home.run(&["project"]), "api\n");
    }
    home.enter_repository(
        "elsewhere/copy",
        Some("https://me:pw9@git.example/acme/api"),
    );
    assert!(save_here(&home, "Second").starts_with("api/"));
    for file in files_below(&home.notes) {
        assert!(!String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains(":pw9"));
    }

    home.enter_repository("b/api", None);
    assert!(save_here(&home, "Third").starts_with("b-api/"));
    home.enter_repository("c/global", None);
    assert_eq!(home.run(&["project"]), "c-global\n");
}

#[test]
fn a_save_under_another_name_binds_nothing_and_names_the_current_project() {
    let mut home = Home::new();
    home.enter_repository("api", None);
    let reply = home.mcp().call(
        "memoria_adicionar",
        json!({ "tipo": "licao", "titulo": "T", "texto": "x", "projeto": "web" }),
    );
    assert!(
        reply.contains("It is in web; the current project is api."),
        "{reply}"
    );
    assert!(!home.notes.join(".local").exists());
    home.run(&["project", "Web"]);
    assert!(save_here(&home, "Tied").starts_with("web/"));
}

#[test]
fn the_clients_project_folder_outranks_the_working_folder() {
    let mut home = Home::new();
    home.enter_repository("api", None);
    home.set("CLAUDE_PROJECT_DIR", home.folder.clone());
    home.enter_repository("web", None);
    assert!(save_here(&home, "T").starts_with("api/"));
}

#[test]
fn the_branch_gives_the_task_only_if_the_store_knows_its_prefix() {
    let mut home = Home::new();
    home.note("old/a.md", "Old", "tarefa: ARENA-1", "x");
    home.run(&["reindex"]);
    home.enter_repository("api", None);
    for (branch, task) in [
        ("fix/sha-256-sums", json!(null)),
        ("feature/arena-12-cache", json!("ARENA-12")),
    ] {
        home.git(&["checkout", "-b", branch]);
        assert_eq!(
            home.json(&["show", &save_here(&home, branch)])["task"],
            task
        );
    }
}

#[test]
fn a_model_sees_a_private_project_only_from_inside_it() {
    let mut home = Home::new();
    home.note(
        "open/a.md",
        "Open",
        "tarefa: X-1\nficheiros: [a.rs]",
        "cache, see [[Hidden]]",
    );
    let path = home.note(
        "client/b.md",
        "Hidden",
        "tarefa: X-1\nepico: X-9\nficheiros: [a.rs]",
        "cache",
    );
    home.enter_repository("client", None);
    home.run(&["project", "--private"]);
    assert_eq!(home.mcp().search("cache").len(), 2);

    home.enter_repository("other/client", None);
    let mut client = home.mcp();
    assert_eq!(client.search("cache X-1"), ["open/a.md"]);
    assert_eq!(
        Client::ids(&client.call(
            "memoria_procurar",
            json!({ "texto": "", "projeto": "client" })
        )),
        [""; 0]
    );
    assert_eq!(
        Client::ids(&client.call("memoria_relacionadas", json!({ "id_ou_caminho": "Open" }))),
        [""; 0]
    );
    assert!(
        !client
            .call("get_memory", json!({ "name": "Open" }))
            .contains("X-9")
    );
    for name in ["Hidden", "client/b.md", path.to_str().unwrap()] {
        client.refuse("get_memory", json!({ "name": name }));
        client.refuse(
            "memoria_atualizar",
            json!({ "id_ou_caminho": name, "projeto": "open" }),
        );
    }
    assert_eq!(home.titles("cache").len(), 2);
}

#[test]
fn renaming_merges_the_notes_the_bindings_and_the_privacy() {
    let mut home = Home::new();
    home.note("new/n.md", "Theirs", "projeto: new", "one");
    home.note("old/n.md", "Ours", "projeto: old", "two");
    home.write("old/plain.md", "three");
    home.enter_repository("old", None);
    home.run(&["project", "--private"]);
    home.run(&["project", "--rename", "New"]);
    assert_eq!(
        home.note_files(),
        ["new/n-2.md", "new/n.md", "new/plain.md"]
    );
    assert_eq!(column(&home.json(&["procurar"]), "project"), ["new"; 3]);
    assert_eq!(
        home.json(&["project"]),
        json!({ "name": "new", "private": true })
    );
}

#[test]
fn a_private_note_stays_private_when_moved_in_by_hand_or_restored_after_a_rename() {
    let mut home = Home::new();
    home.note("client/moved.md", "Moved", "projeto: shop", "cache");
    home.note("client/gone.md", "Gone", "projeto: client", "cache");
    home.note("client/kept.md", "Kept", "projeto: client", "cache");
    home.enter_repository("client", Some("git@git.example:acme/client.git"));
    home.run(&["project", "--private"]);
    assert!(
        home.refuse(&["project", "--rename", "global"])
            .contains("cannot be private")
    );
    home.run(&["forget", "Gone"]);
    home.run(&["project", "--rename", "bigco"]);
    ["Gone", "Kept"]
        .iter()
        .for_each(|title| drop(home.run(&["restore", title])));
    assert_eq!(home.titles("cache").len(), 3);

    // Another repository at the same path is outside too.
    home.git(&[
        "remote",
        "set-url",
        "origin",
        "git@git.example:other/thing.git",
    ]);
    home.note("bigco/new.md", "New", "", "cache");
    let mut client = home.mcp();

    assert_eq!(client.search("cache"), [""; 0]);
    client.refuse("get_memory", json!({ "name": "client/moved.md" }));
}

#[test]
fn a_rename_that_cannot_move_every_note_moves_none() {
    let home = Home::new();
    home.note("old/a.md", "Good", "", "x");
    home.write("old/2020-01-01-latin.md", b"caf\xe9");
    assert!(
        home.refuse(&["project", "old", "--rename", "new"])
            .contains("latin.md: Some bytes")
    );
    assert_eq!(home.note_files(), ["old/2020-01-01-latin.md", "old/a.md"]);
}

#[test]
fn a_rename_that_is_refused_changes_nothing() {
    let home = Home::new();
    home.note("shop/a.md", "Good", "", "x");
    home.write("old/latin.md", b"caf\xe9");
    for (arguments, cause) in [
        (&["shpo", "--rename", "store"][..], "no project called shpo"),
        (&["shop", "--rename", "Shop"], "has that name already"),
        (
            &["shop", "--private", "--rename", "global"],
            "cannot be private",
        ),
        (&["shop", "--private", "--rename", "..."], "name"),
        (&["old", "--private", "--rename", "new"], "latin.md"),
    ] {
        assert!(
            home.refuse(&[&["project"], arguments].concat())
                .contains(cause),
            "{arguments:?}"
        );
        assert!(!home.notes.join("config.json").exists(), "{arguments:?}");
        assert_eq!(home.note_files(), ["old/latin.md", "shop/a.md"]);
    }
}

#[test]
fn a_save_outside_git_claims_no_folder_below() {
    let mut home = Home::new();
    home.folder = home.user.join("code");
    std::fs::create_dir_all(home.folder.join("a")).unwrap();
    save_here(&home, "T");
    home.folder.push("a");
    assert_eq!(home.run(&["project"]), "a\n");
}

#[test]
fn what_may_be_a_private_project_moved_cloned_or_entered_further_is_private_too() {
    let mut home = Home::new();
    home.enter_repository("a/secret", Some("git@git.example:me/secret.git"));
    home.run(&["project", "--private"]);
    let id = home
        .folder
        .to_str()
        .unwrap()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    write(
        &home
            .user
            .join(format!(".claude/projects/{id}/memory/plan.md")),
        "cache",
    );
    home.git(&[
        "remote",
        "set-url",
        "origin",
        "git@git.example:firm/secret.git",
    ]);
    let assert_unseen = |home: &mut Home| {
        home.folder = home.user.clone();
        let mut client = home.mcp();
        assert_eq!(
            Client::ids(&client.call("search_memory", json!({ "query": "cache" }))),
            [""; 0]
        );
    };
    assert_unseen(&mut home);

    home.enter_repository("a/secret/vendor/lib", Some("git@git.example:other/lib.git"));
    assert_eq!(
        home.json(&["project"]),
        json!({ "name": "lib", "private": true })
    );
    home.mcp().call(
        "log_session_summary",
        json!({ "session_type": "work", "highlights": "cache" }),
    );
    home.folder = home.user.join("a/secret");
    save_here(&home, "New remote");
    home.enter_repository("b/secret", Some("git@work:me/secret.git"));
    save_here(&home, "Second clone");
    home.folder = write(&home.user.join("health/docs/a.txt"), "")
        .ancestors()
        .nth(2)
        .unwrap()
        .to_owned();
    home.run(&["project", "--private"]);
    home.folder.push("docs");
    assert!(save_here(&home, "Subfolder").starts_with("health/"));
    assert_unseen(&mut home);
    assert_eq!(home.titles("cache").len(), 5);
}

#[test]
fn a_project_follows_its_repository_and_no_stranger_at_its_path() {
    let mut home = Home::new();
    home.enter_repository("a/tool", None);
    save_here(&home, "T");
    std::fs::rename(home.user.join("a"), home.user.join("moved")).unwrap();
    home.folder = home.user.join("moved/tool");
    assert_eq!(home.run(&["project"]), "tool\n");

    home.enter_repository("app", Some("git@git.example:one/app.git"));
    save_here(&home, "T");
    home.git(&[
        "remote",
        "set-url",
        "origin",
        "git@git.example:two/shop.git",
    ]);
    save_here(&home, "U");
    for (folder, remote, project) in [
        ("b/shop", "git@git.example:two/shop", "shop\n"),
        ("c/copy", "work:one/app", "app\n"),
    ] {
        home.enter_repository(folder, Some(remote));
        assert_eq!(home.run(&["project"]), project);
    }
}

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn a_linked_config_does_not_stop_a_save() {
    let home = Home::in_acme();
    home.note("acme/a.md", "Old", "", "x");
    std::os::unix::fs::symlink(
        write(&home.user.join("dotfiles.json"), "{}"),
        home.notes.join("config.json"),
    )
    .unwrap();
    assert!(save_here(&home, "New").starts_with("acme/"));
}
