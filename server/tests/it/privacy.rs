//! What is private stays so when settings are lost, mistyped or synced, and folders are renamed.

use std::fs;

use serde_json::json;

use crate::projects::save_here;
use crate::support::hook::Answer;
use crate::support::{Home, assert_has, files_below, write};

const NOTHING: [&str; 0] = [];

/// A home with the private project `secret`, and a rule in `acme`, which is the working folder.
fn home_with_a_secret() -> Home {
    let mut home = Home::new();
    home.note("secret/a.md", "Hidden", "", "cache");
    home.typed_note(
        "acme",
        "nao_fazer",
        "No force",
        "comandos: [git push --force]",
        "Ask.",
    );
    home.enter_repository("secret", None);
    home.run(&["project", "--private"]);
    home.enter_repository("acme", None);
    home.run(&["reindex"]);
    home
}

fn refusal(home: &Home) -> String {
    home.mcp()
        .refuse("memoria_procurar", json!({ "texto": "cache" }))
}

fn reply(home: &Home) -> String {
    home.mcp()
        .call("memoria_procurar", json!({ "texto": "cache" }))
}

#[test]
fn a_project_is_private_among_hundreds() {
    let home = Home::new();
    for number in 0..200 {
        home.note(&format!("p{number}/a.md"), "Other", "", "nothing");
    }
    home.note("p150/b.md", "Hidden", "", "cache");
    assert_has(&reply(&home), &["Hidden"], &[]);
    write(
        &home.notes.join("p150/.project/privacy.json"),
        r#"{"private":true}"#,
    );
    assert_has(&reply(&home), &["No match"], &["Hidden"]);
}

#[test]
fn a_project_stays_private_whichever_file_is_lost_or_loses_to_a_conflict_copy() {
    let own = "secret/.project/privacy.json";
    for (file, moved_to, winner) in [
        ("config.json", ".gone", None),
        ("config.json", ".config.json.icloud", None),
        (
            "config.json",
            "config.sync-conflict-20260101-A.json",
            Some("{}"),
        ),
        (".local/machine.json", ".gone", None),
        (own, ".gone", None),
        (own, "secret/.project/.privacy.json.icloud", None),
        (
            own,
            "secret/.project/privacy 2.json",
            Some(r#"{"private": false}"#),
        ),
        (own, ".gone", Some("")),
        (own, ".gone", Some(r#"{"Private": true}"#)),
    ] {
        let home = home_with_a_secret();
        fs::rename(home.notes.join(file), home.notes.join(moved_to)).unwrap();
        winner.map(|text| home.write(file, text));
        assert_has(&reply(&home), &[], &["Hidden"]);
        assert_eq!(home.titles("cache"), ["Hidden"], "{file} {moved_to}");
        assert!(home.read("config.json").contains("older Memoria"));
    }
}

#[test]
fn privacy_travels_with_the_projects_folder_and_a_namesake_there_is_outside() {
    let (first, mut second) = (home_with_a_secret(), Home::new());
    for file in files_below(&first.notes.join("secret")) {
        write(
            &second.notes.join(file.strip_prefix(&first.notes).unwrap()),
            fs::read(&file).unwrap(),
        );
    }
    second.enter_repository("secret", None);
    assert_eq!(second.mcp().search("cache"), NOTHING);
    second.run(&["project", "secret"]);
    assert_eq!(second.mcp().search("cache"), ["secret/a.md"]);

    first.write("secret/.project/privacy.json", r#"{"private": false}"#);
    assert_eq!(first.mcp().search("cache"), ["secret/a.md"]);
}

#[test]
fn an_unknown_key_is_named_and_only_the_rules_go_on() {
    for (config, key) in [
        (
            json!({ "projects": { "other": { "Private": true } } }),
            "Private",
        ),
        (
            json!({ "projects": { "other": { "privado": true } } }),
            "privado",
        ),
        (
            json!({ "projects": { "other": { "private": "yes" } } }),
            "yes",
        ),
        (
            json!({ "Projects": { "other": { "private": true } } }),
            "Projects",
        ),
        (
            json!({ "folders": [{ "name": "v", "path": "~/v", "hidden": true }] }),
            "hidden",
        ),
    ] {
        let home = home_with_a_secret();
        home.write("config.json", config.to_string());
        assert_has(&refusal(&home), &["config.json", key], &[]);
        assert_has(&home.refuse(&["procurar"]), &[key], &[]);
        home.conversation().run("git push --force").denial();
        assert_eq!(home.read("config.json"), config.to_string());
    }
}

#[test]
fn comments_and_trailing_commas_are_read_and_kept() {
    let home = Home::new();
    home.note("secret/a.md", "Hidden", "", "cache");
    home.write(
        "config.json",
        "{\n  // Too chatty\n  \"hooks\": {\"PostToolUse\": false,},\n  \"mine\": 1, /* why */\n  \"projects\": {\"secret\": {\"private\": true}, \"secret\": {},},\n}\n",
    );
    assert_eq!(home.mcp().search("cache"), NOTHING);
    // A server may end before its own migration does.
    home.run(&["reindex"]);
    assert_has(
        &home.read("config.json"),
        &[
            "// Too chatty",
            "{\"PostToolUse\": false,}",
            "\"mine\": 1, /* why */",
        ],
        &["\"secret\""],
    );
    assert_eq!(home.mcp().search("cache"), NOTHING);
}

#[test]
fn with_unreadable_settings_rules_fire_and_a_namesake_of_a_private_project_gets_none() {
    let mut home = Home::new();
    for project in ["acme", "secret"] {
        home.typed_note(
            project,
            "nao_fazer",
            "No force",
            "comandos: [git push --force]",
            "Ask.",
        );
    }
    home.run(&["reindex"]);
    let entry = r#""secret": {"private": true, "remotes": ["git.example/me/secret"]}"#;
    for config in [
        format!(
            "{{\"projects\": {{\n<<<<<<< HEAD\n{entry}\n=======\n\"b\": {{}}\n>>>>>>> theirs\n}}}}"
        ),
        format!("{{\"projects\": {{{entry}"),
    ] {
        home.write("config.json", &config);
        home.enter_repository("acme", None);
        home.conversation().run("git push --force").denial();
        assert_has(&refusal(&home), &["config.json"], &[]);
        home.enter_repository("secret", None);
        assert!(!matches!(
            home.conversation().run("git push --force"),
            Answer::Deny(_)
        ));
        assert_eq!(home.read("config.json"), config);
    }
}

#[test]
fn a_folder_is_held_back_while_a_private_one_in_it_is_lost() {
    let home = Home::new();
    write(&home.user.join("vault/open.md"), "cache");
    write(&home.user.join("vault/health/closed.md"), "cache");
    home.run(&["folders", "add", "vault"]);
    home.run(&["folders", "add", "vault/health", "--private"]);
    assert_has(
        &home.refuse(&["folders", "remove", "health"]),
        &["--public"],
        &[],
    );

    fs::rename(home.user.join("vault/health"), home.user.join("vault/Body")).unwrap();
    assert_has(
        &reply(&home),
        &["Models cannot read", "vault"],
        &["closed", "health"],
    );
    fs::create_dir(home.user.join("vault/health")).unwrap();
    assert_eq!(home.mcp().search("cache"), NOTHING);
    assert_has(&home.run(&["folders", "list"]), &["missing"], &[]);
    assert_eq!(home.titles("cache").len(), 2);

    home.run(&["folders", "add", "vault/Body", "--private"]);
    assert_eq!(home.mcp().search("cache"), ["folder:vault/open.md"]);
}

#[test]
fn a_private_repository_stays_private_when_it_is_renamed_or_copied_away() {
    for is_copied in [false, true] {
        let mut home = home_with_a_secret();
        let (old, new) = (home.user.join("secret"), home.user.join("renamed"));
        if is_copied {
            for file in files_below(&old) {
                write(
                    &new.join(file.strip_prefix(&old).unwrap()),
                    fs::read(&file).unwrap(),
                );
            }
            fs::remove_dir_all(&old).unwrap();
        } else {
            fs::rename(&old, &new).unwrap();
        }
        let id = new
            .to_str()
            .unwrap()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        write(
            &home
                .user
                .join(format!(".claude/projects/{id}/memory/plan.md")),
            "cache",
        );
        let assert_unseen = |home: &mut Home| {
            home.folder = home.user.clone();
            let found = home
                .mcp()
                .call("search_memory", json!({ "query": "cache" }));
            assert_has(&found, &[], &[".md"]);
        };
        assert_unseen(&mut home);
        home.folder = new;
        save_here(&home, "Later");
        assert_unseen(&mut home);
        assert_eq!(home.titles("cache").len(), 3);
    }
}

#[test]
fn binding_a_private_repository_to_another_name_keeps_it_private() {
    let mut home = home_with_a_secret();
    home.folder = home.user.join("secret");
    for public in ["acme", "global"] {
        assert_has(&home.refuse(&["project", public]), &["--public"], &[]);
    }
    assert_eq!(
        home.json(&["project", "newname"]),
        json!({ "name": "newname", "private": true })
    );
    save_here(&home, "Later");
    home.enter_repository("elsewhere/secret", None);
    assert_eq!(home.mcp().search("cache"), NOTHING);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn git_takes_neither_the_history_nor_this_machines_files() {
    let mut home = home_with_a_secret();
    home.write(".gitignore", "mine");
    home.note("acme/db.md", "Database", "", "DB_PASSWORD=hunter2hunter2");
    home.run(&["forget", "acme/db.md"]);
    home.folder = home.notes.clone();
    home.git(&["init"]);
    home.git(&["add", "--all"]);
    let tracked = home.program("git").arg("ls-files").output().unwrap().stdout;
    assert_eq!(
        String::from_utf8(tracked)
            .unwrap()
            .lines()
            .collect::<Vec<_>>(),
        [
            ".gitignore",
            "acme/no-force.md",
            "config.json",
            "secret/.project/privacy.json",
            "secret/a.md"
        ]
    );
    assert!(home.read(".gitignore").starts_with("mine\n"));
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn two_machines_that_save_in_new_repositories_merge_without_a_conflict() {
    let mut homes = [Home::new(), Home::new()];
    for (home, own) in homes.iter_mut().zip(["one", "two"]) {
        for (folder, owner) in [(own, "me"), ("shared", "me"), ("api", own)] {
            home.enter_repository(folder, Some(&format!("git@git.example:{owner}/{folder}")));
            save_here(home, &format!("From {own}"));
        }
        home.run(&["project", own, "--private"]);
        home.folder = home.notes.clone();
        home.git(&["init"]);
        home.git(&["add", "--all"]);
        home.git(&["commit", "--message=Notes"]);
    }
    let [mut first, second] = homes;
    let other = second.notes.to_str().unwrap();
    first.git(&["pull", "--no-rebase", "--allow-unrelated-histories", other]);
    assert_eq!(first.mcp().search("cache").len(), 4);
    first.enter_repository("clone", Some("https://git.example/me/two"));
    assert_eq!(
        first.json(&["project"]),
        json!({ "name": "two", "private": true })
    );
}

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn a_linked_project_folder_or_a_dangling_home_is_named_in_each_reply() {
    use std::os::unix::fs::symlink;

    let home = home_with_a_secret();
    write(&home.user.join("elsewhere/a.md"), "cache");
    for target in ["elsewhere", "nowhere"] {
        symlink(home.user.join(target), home.notes.join("shop")).unwrap();
        assert_has(&reply(&home), &["shop is a symbolic link"], &[]);
        let said = home.command(&["procurar"]).output().unwrap().stderr;
        assert_has(
            &String::from_utf8_lossy(&said),
            &["shop is a symbolic link"],
            &[],
        );
        fs::remove_file(home.notes.join("shop")).unwrap();
    }

    let moved = home.user.join("disk");
    fs::rename(&home.notes, &moved).unwrap();
    symlink(&moved, &home.notes).unwrap();
    assert_eq!(home.titles("cache"), ["Hidden"]);
    assert_eq!(home.mcp().search("cache"), NOTHING);
    fs::remove_dir_all(&moved).unwrap();
    for said in [refusal(&home), home.refuse(&["procurar"])] {
        assert_has(
            &said,
            &[".memoria is a link to something that does not exist"],
            &[],
        );
    }
}
