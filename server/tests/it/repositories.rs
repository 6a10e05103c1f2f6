//! The layouts that a repository may have, and telling one repository from another.

use std::fs;

use serde_json::json;

use crate::projects::save_here;
use crate::support::hook::Answer;
use crate::support::{Home, write};

fn add_rule(home: &Home, project: &str) {
    home.typed_note(
        project,
        "nao_fazer",
        "No force",
        "comandos: [git push --force]",
        "Ask.",
    );
    home.run(&["reindex"]);
}

fn is_denied(home: &Home) -> bool {
    matches!(home.conversation().run("git push --force"), Answer::Deny(_))
}

#[test]
fn an_unrelated_repository_at_a_projects_path_gets_none_of_its_rules() {
    let (own, namesake) = (
        Some("git@git.example:one/app"),
        Some("git@git.example:two/app"),
    );
    for (first, second, is_same) in [
        (own, own, true),
        (own, namesake, false),
        (own, None, false),
        (None, namesake, false),
        (None, None, false),
    ] {
        let mut home = Home::new();
        home.enter_repository("app", first);
        save_here(&home, "First");
        add_rule(&home, "app");
        assert!(is_denied(&home));
        fs::remove_dir_all(home.folder.join(".git")).unwrap();
        home.git(&["init"]);
        home.git(&["commit", "--allow-empty", "--message=Another start"]);
        second.inspect(|remote| home.git(&["remote", "add", "origin", remote]));
        assert_eq!(is_denied(&home), is_same, "{first:?} {second:?}");
        assert_eq!(save_here(&home, "Second").starts_with("app/"), is_same);
        assert_eq!(is_denied(&home), is_same, "{first:?} {second:?}");
    }
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine keeps no creation times")]
fn a_folder_keeps_its_project_when_it_becomes_a_repository_and_gets_a_remote() {
    let mut home = Home::new();
    home.folder = home.user.join("draft");
    fs::create_dir(&home.folder).unwrap();
    home.run(&["project", "app"]);
    home.enter_repository("draft", Some("git@git.example:one/app"));
    assert_eq!(home.run(&["project"]), "app\n");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn a_submodule_has_the_rules_of_the_project_around_it() {
    let mut home = Home::new();
    add_rule(&home, "shop");
    home.enter_repository("pay", None);
    home.enter_repository("shop", None);
    let pay = home.user.join("pay");
    let add = ["submodule", "add", pay.to_str().unwrap(), "vendor/pay"];
    home.git(&[&["-c", "protocol.file.allow=always"], &add[..]].concat());
    home.enter_repository("shop/vendor/clone", None);
    assert!(!is_denied(&home));
    home.folder = home.user.join("shop/vendor/pay");
    assert_eq!(home.run(&["project"]), "pay\n");
    assert!(is_denied(&home));

    home.folder = home.user.join("shop");
    home.run(&["project", "--private"]);
    home.folder.push("vendor/pay");
    assert!(is_denied(&home));
    assert_eq!(home.json(&["project"])["private"], true);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn a_reftable_repositorys_branch_gives_the_task() {
    let mut home = Home::new();
    home.note("old/a.md", "Old", "tarefa: ARENA-1", "x");
    home.run(&["reindex"]);
    let init = ["init", "--ref-format=reftable", "api"];
    if !home
        .program("git")
        .args(init)
        .output()
        .unwrap()
        .status
        .success()
    {
        return eprintln!("skipped: reftable needs git 2.45");
    }
    home.folder.push("api");
    home.git(&["checkout", "-b", "arena-12"]);
    home.git(&["commit", "--allow-empty", "--message=Start"]);
    home.git(&["update-ref", "CHERRY_PICK_HEAD", "HEAD"]);
    home.git(&["worktree", "add", "../tree", "-b", "arena-13"]);
    for (folder, task) in [("api", "ARENA-12"), ("tree", "ARENA-13")] {
        home.folder = home.user.join(folder);
        assert_eq!(
            home.json(&["show", &save_here(&home, folder)])["task"],
            task
        );
    }
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn worktrees_of_a_hidden_bare_repository_have_its_auto_memory() {
    let mut home = Home::new();
    home.enter_repository("origin", None);
    home.git(&["clone", "--bare", ".", "../shop/.bare"]);
    home.folder = home.user.join("shop/.bare");
    home.git(&["worktree", "add", "../main"]);
    let id = home
        .folder
        .to_str()
        .unwrap()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    write(
        &home
            .user
            .join(format!(".claude/projects/{id}/memory/plan.md")),
        "walrus",
    );
    home.folder = home.user.join("shop/main");
    assert_eq!(
        home.mcp().search("walrus"),
        [format!("auto-memory:{id}/plan.md")]
    );
    assert_eq!(home.json(&["project", "--private"])["name"], "shop");

    home.folder = home.user.clone();
    assert_eq!(home.json(&["procurar", "walrus"])[0]["project"], "shop");
    let found = home
        .mcp()
        .call("search_memory", json!({ "query": "walrus" }));
    assert!(!found.contains("plan.md"), "{found}");
}

#[test]
fn a_jj_repository_is_one_project_from_a_subfolder_a_workspace_and_a_clone() {
    let mut home = Home::new();
    for (file, text) in [
        ("shop/.jj/repo/store/git_target", "git"),
        (
            "shop/.jj/repo/store/git/config",
            "[remote \"origin\"]\nurl = git@git.example:me/shop\n",
        ),
        ("shop/src/main.rs", ""),
        ("second/.jj/repo", "../../shop/.jj/repo"),
    ] {
        write(&home.user.join(file), text);
    }
    for folder in ["second", "shop/src"] {
        home.folder = home.user.join(folder);
        assert!(save_here(&home, folder).starts_with("shop/"));
    }
    home.enter_repository("clone", Some("https://git.example/me/shop"));
    assert_eq!(home.run(&["project"]), "shop\n");
}
