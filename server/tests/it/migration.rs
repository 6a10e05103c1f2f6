//! A home whose `config.json` holds every project and folder, as earlier releases wrote it.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, assert_has, files_below, write};

fn earlier_home() -> Home {
    let mut home = Home::new();
    for project in ["shop", "client", "diary", "former"] {
        home.note(&format!("{project}/a.md"), project, "", "walrus");
    }
    home.typed_note(
        "shop",
        "nao_fazer",
        "No force",
        "comandos: [git push --force]",
        "Ask.",
    );
    write(&home.user.join("vault/open.md"), "walrus");
    write(&home.user.join("vault/health/closed.md"), "walrus");
    home.enter_repository("work", Some("git@git.example:firm/client.git"));
    home.enter_repository("scribbles", None);
    home.enter_repository("store", None);
    home.run(&["reindex"]);
    let at = |relative: &str| home.user.join(relative);
    let config = json!({
        "projects": {
            "client": { "remotes": ["git.example/firm/client"], "checkouts": [at("work")], "private": true },
            "diary": { "checkouts": [at("scribbles")], "private": true },
            "former": { "private": true, "renamed_to": "client" },
            "shop": { "checkouts": [at("store")] },
        },
        "folders": [
            { "name": "vault", "path": at("vault") },
            { "name": "health", "path": at("vault/health"), "private": true },
        ],
        "hooks": { "PostToolUse": false },
        "MEMORY_APP_REPO_URL": "https://git.example/memoria",
    });
    home.write("config.json", format!("{config:#}\n"));
    home
}

#[track_caller]
fn assert_whole(home: &mut Home) {
    for (folder, project, own) in [
        ("store", "shop", None),
        ("work", "client", Some("client/a.md")),
        ("scribbles", "diary", Some("diary/a.md")),
    ] {
        home.folder = home.user.join(folder);
        let mut seen = home.mcp().search("walrus");
        seen.sort();
        let open = ["folder:vault/open.md", "shop/a.md"];
        assert_eq!(seen, own.into_iter().chain(open).collect::<Vec<_>>());
        assert_eq!(home.run(&["project"]).trim(), project);
    }
    assert_eq!(home.titles("walrus").len(), 6);
}

/// Whether an earlier release refuses this home: it reads each entry of `projects` as an object.
fn stops_earlier_releases(home: &Home) -> bool {
    let config: Value = serde_json::from_str(&home.read("config.json")).unwrap();
    let mut projects = config["projects"].as_object().unwrap().values();
    projects.any(|project| !project.is_object())
}

#[test]
fn it_opens_whole_and_config_json_keeps_only_what_a_person_sets() {
    let mut home = earlier_home();
    assert_whole(&mut home);
    let kept = ["PostToolUse", "MEMORY_APP_REPO_URL"];
    assert_has(
        &home.read("config.json"),
        &kept,
        &["firm", "diary", "vault", "checkouts"],
    );
    assert!(stops_earlier_releases(&home));
    fs::remove_file(home.notes.join("config.json")).unwrap();
    assert_whole(&mut home);
}

#[test]
fn it_is_whole_after_each_step_of_the_migration() {
    let mut home = earlier_home();
    let (earlier, before) = (home.read("config.json"), files_below(&home.notes));
    home.run(&["project"]);
    // The files that the migration wrote, in its order. `config.json` comes after them all.
    let mut steps: Vec<_> = ["client", "diary", "former", "shop", ".local", ".migrated"]
        .iter()
        .flat_map(|folder| files_below(&home.notes.join(folder)))
        .filter(|path| !before.contains(path))
        .map(|path| (fs::read(&path).unwrap(), path))
        .collect();
    assert_eq!(steps.len(), 7);
    // A sync tool may bring them to another machine in any order.
    for _ in 0..2 {
        for done in 0..=steps.len() {
            steps
                .iter()
                .for_each(|(_, path)| fs::remove_file(path).unwrap());
            steps[..done]
                .iter()
                .for_each(|(bytes, path)| drop(write(path, bytes)));
            home.write("config.json", &earlier);
            // The lock holds the migration at this step.
            let lock = memoria_store::files::lock(&home.notes.join(".lock")).unwrap();
            assert_whole(&mut home);
            assert_eq!(home.read("config.json"), earlier);
            // Closing is not enough: a child that another test is starting may share the file.
            #[cfg(unix)]
            lock.unlock().unwrap();
            drop(lock);
            home.run(&["project"]);
            assert!(stops_earlier_releases(&home));
            for (bytes, path) in &steps {
                assert_eq!(fs::read(path).unwrap(), *bytes, "{}", path.display());
            }
        }
        steps.reverse();
    }
}

#[test]
fn a_migration_that_cannot_finish_leaves_config_json_as_it_was() {
    for obstacle in [".local", ".migrated"] {
        let mut home = earlier_home();
        let earlier = home.read("config.json");
        home.write(obstacle, "not a folder");
        assert_whole(&mut home);
        assert_eq!(home.read("config.json"), earlier);
    }
}

#[test]
fn a_hook_reads_it_without_migrating() {
    let home = earlier_home();
    let earlier = home.read("config.json");
    home.conversation().run("git push --force").denial();
    assert_eq!(home.read("config.json"), earlier);
}

#[test]
fn a_conflict_copy_of_it_keeps_things_private_until_they_are_made_public() {
    let home = earlier_home();
    fs::rename(
        home.notes.join("config.json"),
        home.notes.join("config (1).json"),
    )
    .unwrap();
    home.write("config.json", "{}");
    assert_eq!(home.mcp().search("walrus"), ["shop/a.md"]);
    home.run(&["project", "diary", "--public"]);
    assert_eq!(home.mcp().search("walrus").len(), 2);
}

#[test]
fn another_machine_gets_its_bindings_from_a_home_that_was_migrated_elsewhere() {
    let mut home = earlier_home();
    home.run(&["project"]);
    fs::remove_dir_all(home.notes.join(".local")).unwrap();
    home.folder = home.user.join("scribbles");
    assert_eq!(
        home.json(&["project"]),
        json!({ "name": "diary", "private": true })
    );
    let reply = home
        .mcp()
        .call("memoria_procurar", json!({ "texto": "walrus" }));
    assert_has(
        &reply,
        &["added on another machine"],
        &["open.md", "closed.md"],
    );
    home.run(&["folders", "add", "~/vault"]);
    assert_whole(&mut home);
}

#[test]
fn making_anything_private_stops_earlier_releases() {
    for command in [&["project", "shop"][..], &["folders", "add", "vault"]] {
        let home = Home::new();
        write(&home.user.join("vault/a.md"), "x");
        home.run(&[command, &["--private"]].concat());
        assert!(stops_earlier_releases(&home));
    }
}

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn links_in_the_home_do_not_stop_it() {
    let mut home = earlier_home();
    for name in ["config.json", "former"] {
        fs::rename(home.notes.join(name), home.user.join(name)).unwrap();
        std::os::unix::fs::symlink(home.user.join(name), home.notes.join(name)).unwrap();
    }
    home.note("shop/b.md", "Moved", "projeto: former", "walrus");
    assert_whole(&mut home);
    assert!(stops_earlier_releases(&home) && home.notes.join("config.json").is_symlink());
    assert_has(&home.read("config.json"), &["former"], &["diary"]);
}
