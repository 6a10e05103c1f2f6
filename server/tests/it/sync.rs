//! Several homes that sync through one bare repository in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::support::{Home, assert_has, files_below, size};

fn bare_repository(home: &Home) -> PathBuf {
    home.git(&["init", "--bare", "--initial-branch=trunk", "remote.git"]);
    home.user.join("remote.git")
}

fn connected<const N: usize>() -> [Home; N] {
    let homes = [(); N].map(|()| Home::new());
    let remote = bare_repository(&homes[0]);
    for home in &homes {
        home.run(&["sync", "init", remote.to_str().unwrap()]);
    }
    homes
}

/// Syncs until every home has everything, and returns the files that they all have.
#[track_caller]
fn settle(homes: &[Home]) -> BTreeMap<String, String> {
    for home in homes.iter().chain(homes) {
        home.run(&["sync"]);
    }
    let files = visible_files(&homes[0]);
    for home in homes {
        assert_eq!(visible_files(home), files);
    }
    assert!(files.values().all(|text| !text.contains("<<<<<<<")));
    files
}

fn visible_files(home: &Home) -> BTreeMap<String, String> {
    let paths = files_below(&home.notes).into_iter();
    paths
        .map(|path| {
            path.strip_prefix(&home.notes)
                .unwrap()
                .to_str()
                .unwrap()
                .to_owned()
        })
        .filter(|path| !path.starts_with('.') && path != "config.json")
        .map(|path| (path.clone(), home.read(&path)))
        .collect()
}

/// All that the repository has ever been sent.
fn sent(home: &Home) -> String {
    let mut log = home.program("git");
    log.arg("--git-dir")
        .arg(home.user.join("remote.git"))
        .args(["log", "--all", "--patch"]);
    String::from_utf8(log.output().unwrap().stdout).unwrap()
}

fn edit(home: &Home, id: &str, from: &str, to: &str) {
    home.write(id, home.read(id).replace(from, to));
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn three_homes_working_at_random_end_up_equal_with_every_acknowledged_text() {
    for seed in 0..size(2, 25) {
        let (homes, mut random) = (connected::<3>(), fastrand::Rng::with_seed(seed));
        let mut clients = homes.each_ref().map(Home::mcp);
        let (mut texts, mut raised, mut resolved) =
            (Vec::new(), [(); 3].map(|()| Vec::new()), Vec::new());
        for step in 0..90 {
            let (at, mark) = (random.usize(..3), format!("mark{step}x"));
            let (home, client) = (&homes[at], &mut clients[at]);
            let notes = home.note_files().into_iter();
            let note = random.choice(Vec::from_iter(
                notes.filter(|id| !id.starts_with('_') && !id.contains("conflict")),
            ));
            let project = ["shop", "blog", "global"][random.usize(..3)];
            match (random.usize(..12), note) {
                (0..3, _) => drop(home.run(&["sync"])),
                (3, Some(id)) => {
                    client.call(
                        "memoria_atualizar",
                        json!({ "id_ou_caminho": id, "acrescentar": mark }),
                    );
                    texts.push(mark);
                }
                (4, Some(id)) => {
                    edit(home, &id, "First", &format!("First {mark}"));
                    texts.push(mark);
                }
                (5, Some(id)) => drop(client.call(
                    "memoria_atualizar",
                    json!({ "id_ou_caminho": id, "projeto": project }),
                )),
                (6, Some(id)) => {
                    let deleted = home.read(&id);
                    home.run(&["forget", &id]);
                    texts.retain(|text| !deleted.contains(text));
                }
                (7 | 8, _) => {
                    let item = format!("Finish item{step}x");
                    client.call(
                        "log_session_summary",
                        json!({ "session_type": "work", "highlights": mark, "open_items": [item] }),
                    );
                    raised[at].push(item);
                    texts.push(mark);
                }
                (9, _) if let Some(item) = raised[at].pop() => {
                    client.call("acknowledge_updates", json!({ "resolved_items": [item] }));
                    resolved.push(item);
                }
                _ => {
                    let title = format!("Title {}", random.usize(..3));
                    client.save_with(json!({ "titulo": title, "projeto": project, "texto": format!("First\n\n{mark}") }));
                    texts.push(mark);
                }
            }
        }
        let files = settle(&homes);
        for text in texts {
            assert!(
                files.values().any(|file| file.contains(&text)),
                "seed {seed} lost {text}"
            );
        }
        let open = clients[0].call("suggest_context_updates", json!({}));
        for item in resolved {
            assert!(
                files["_journal/sessions/_processed.json"].contains(&item) && !open.contains(&item),
                "seed {seed}: {item}"
            );
        }
    }
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn edits_of_different_parts_merge_and_a_clash_keeps_both_versions() {
    let homes @ [one, other] = &connected();
    one.note("shop/a.md", "Old title", "", "Top\n\nMiddle\n\nEnd");
    one.note("shop/b.md", "Clash", "", "Line");
    one.note("shop/c.md", "Moved", "", "Before");
    one.note("shop/d.md", "Deleted", "", "Before");
    settle(homes);
    edit(one, "shop/a.md", "Top", "Top of one");
    edit(one, "shop/a.md", "Old title", "New title");
    edit(other, "shop/a.md", "End", "End of other");
    edit(other, "shop/a.md", "licao", "fazer");
    edit(one, "shop/b.md", "Line", "One's line");
    edit(other, "shop/b.md", "Line", "Other's line");
    one.mcp().call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "shop/c.md", "projeto": "blog" }),
    );
    edit(other, "shop/c.md", "Before", "After");
    one.run(&["forget", "shop/d.md"]);
    edit(other, "shop/d.md", "Before", "After");
    one.note("shop/e.md", "Namesake", "", "Of one");
    other.note("shop/e.md", "Namesake", "", "Of other");
    other.note(
        "shop/f.md",
        "Successor",
        "substitui: [shop/e.md]",
        "workshop/e.md",
    );
    one.mcp().call(
        "update_state",
        json!({ "section": "Focus", "content": "Billing" }),
    );
    other.mcp().call(
        "update_state",
        json!({ "section": "Blocker", "content": "Visa" }),
    );

    let files = settle(homes);
    assert_has(
        &files["shop/a.md"],
        &["Top of one", "End of other", "New title", "fazer"],
        &[],
    );
    let (copy, text) = files
        .iter()
        .find(|(path, _)| path.contains("sync-conflict"))
        .unwrap();
    assert!(files["shop/b.md"].contains("One's line") && text.contains("Other's line"));
    let problems = one.command(&["reindex"]).output().unwrap();
    assert_has(
        &String::from_utf8_lossy(&problems.stderr),
        &[copy, "conflict copy"],
        &[],
    );
    assert!(files["blog/c.md"].contains("After") && !files.contains_key("shop/c.md"));
    assert_has(&files["shop/d.md"], &["After"], &[]);
    assert!(files["shop/e.md"].contains("Of one") && files["shop/e-2.md"].contains("Of other"));
    assert_has(
        &files["shop/f.md"],
        &["[shop/e-2.md]", "workshop/e.md"],
        &[],
    );
    assert_has(&files["_journal/_state.md"], &["Billing", "Visa"], &[]);
    other.run(&["restore", "shop/b.md"]);
    assert_has(&other.read("shop/b.md"), &["Other's line"], &[]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn two_summaries_of_one_name_are_both_kept_and_only_the_acknowledged_one_is_processed() {
    let homes @ [one, other] = &connected();
    let name = "2026-01-05_work.md";
    for (home, text) in [(one, "Of one"), (other, "Of other")] {
        let summary = format!("---\ndate: 2026-01-05\nsession_type: work\n---\n\n{text}\n");
        home.write(&format!("_journal/sessions/{name}"), summary);
    }
    other.mcp().call(
        "acknowledge_updates",
        json!({ "processed_sessions": [name] }),
    );
    let files = settle(homes);
    assert_has(
        &files["_journal/sessions/2026-01-05_work_2.md"],
        &["Of other"],
        &[],
    );
    assert_has(
        &files["_journal/sessions/_processed.json"],
        &["2026-01-05_work_2.md"],
        &[name],
    );
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn init_says_what_goes_and_privacy_travels_without_this_machines_files() {
    let (mut one, other) = (Home::new(), Home::new());
    let remote = bare_repository(&one);
    one.enter_repository("client", None);
    one.mcp()
        .save_with(json!({ "titulo": "Client rate", "texto": "It is high." }));
    one.run(&["project", "--private"]);
    one.run(&["team", "trust"]);
    one.note("shop/gone.md", "Gone", "", "Only in the history");
    one.run(&["forget", "shop/gone.md"]);
    one.write(".annotations/folder/vault/a.md", "---\nfixada: true\n---\n");
    one.write(".rascunhos/draft.json", "a draft");
    one.write(".serve/key", "a key");
    let said = one.run(&["sync", "init", "../remote.git"]);
    assert_has(
        &said,
        &["client (private)", ".annotations", "Nothing has been sent"],
        &[],
    );
    assert_eq!(sent(&one), "");

    one.run(&["sync"]);
    let left_behind = [
        "Only in the history",
        "a draft",
        "a key",
        ".local",
        ".indice",
        "config.json",
        "Silva",
    ];
    assert_has(&sent(&one), &["It is high.", "privacy.json"], &left_behind);
    other.run(&["sync", "init", remote.to_str().unwrap()]);
    other.run(&["sync"]);
    assert_eq!(
        (other.titles("rate").len(), other.mcp().search("rate").len()),
        (1, 0)
    );
    assert_has(
        &other.read(".annotations/folder/vault/a.md"),
        &["fixada"],
        &[],
    );
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn a_hand_typed_secret_stops_the_push_until_the_user_decides() {
    let [home] = &connected();
    home.mcp()
        .save("Masked on saving", "Use password=Mm29fjq0Lm3z here.");
    home.note("shop/a.md", "Login", "", "Use password=Xk29fjq0Lm3z here.");
    assert_has(
        &home.refuse(&["sync"]),
        &["shop/a.md:7", "--allow-secrets"],
        &["Xk29", "acme"],
    );
    assert_eq!(sent(home), "");
    edit(home, "shop/a.md", "password=Xk29fjq0Lm3z", "the vault");
    home.run(&["sync"]);
    assert_has(&sent(home), &["the vault"], &["Xk29"]);

    edit(home, "shop/a.md", "the vault", "password=Zz29fjq0Lm3z");
    home.run(&["sync", "--allow-secrets"]);
    edit(home, "shop/a.md", "Login", "Signing in");
    home.run(&["sync"]);
    edit(home, "shop/a.md", "Zz29", "Yy29");
    home.refuse(&["sync"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn a_repository_that_is_away_or_was_emptied_costs_no_note() {
    assert_has(&Home::new().refuse(&["sync"]), &["memoria sync init"], &[]);
    let [home] = &connected();
    home.note("shop/a.md", "Kept", "", "x");
    home.run(&["sync"]);
    fs::remove_dir_all(home.user.join("remote.git")).unwrap();
    assert_has(&home.refuse(&["sync"]), &["could not be reached"], &[]);
    assert_has(
        &home.refuse(&["sync", "init", "./nowhere.git"]),
        &["could not be reached"],
        &[],
    );
    bare_repository(home);
    home.run(&["sync"]);
    assert_eq!(home.titles("Kept"), ["Kept"]);
    assert_has(&sent(home), &["Kept"], &[]);
}

/// A stand-in for git kills the sync after each of its calls to git in turn.
#[cfg(unix)] // It needs sh and git.
#[test]
fn a_sync_that_is_killed_at_any_step_leaves_a_working_home() {
    use std::os::unix::fs::PermissionsExt;
    let homes @ [one, other] = &connected();
    let script = "#!/bin/sh\nPATH=$REAL_PATH git \"$@\"; status=$?\nread left < \"$HOME/left\"\necho $((left - 1)) > \"$HOME/left\"\n[ \"$left\" = 0 ] && kill -9 $PPID\nexit $status\n";
    let git = crate::support::write(&other.user.join("bin/git"), script);
    fs::set_permissions(&git, fs::Permissions::from_mode(0o755)).unwrap();
    one.note("shop/a.md", "Both", "", "Top\n\nMiddle\n\nEnd");
    settle(homes);
    for step in 0.. {
        edit(one, "shop/a.md", "Top", &format!("Top {step}"));
        one.run(&["sync"]);
        edit(other, "shop/a.md", "End", &format!("End {step}"));
        fs::write(other.user.join("left"), format!("{step}\n")).unwrap();
        let mut sync = other.command(&["sync"]);
        sync.env("REAL_PATH", std::env::var_os("PATH").unwrap())
            .env("PATH", git.parent().unwrap());
        let is_whole = sync.output().unwrap().status.success();
        assert_eq!(other.titles("Both"), ["Both"]);
        edit(other, "shop/a.md", "End", "End again");
        other.run(&["sync"]);
        one.run(&["sync"]);
        assert_eq!(one.note_files(), ["shop/a.md"], "step {step}");
        assert_has(
            &one.read("shop/a.md"),
            &[&format!("Top {step}"), &format!("End again {step}")],
            &[],
        );
        if is_whole {
            assert!(step > 5);
            break;
        }
    }
}

#[cfg(unix)] // It needs sh and git.
#[test]
fn a_refused_push_keeps_the_changes_for_the_next_sync() {
    use std::os::unix::fs::PermissionsExt;
    let [home] = &connected();
    let hook = crate::support::write(
        &home.user.join("remote.git/hooks/pre-receive"),
        "#!/bin/sh\necho No access >&2; exit 1\n",
    );
    fs::set_permissions(&hook, fs::Permissions::from_mode(0o755)).unwrap();
    home.note("shop/a \"b\".md", "Kept", "", "x");
    assert_has(&home.refuse(&["sync"]), &["did not take", "No access"], &[]);
    fs::remove_file(hook).unwrap();
    assert_has(&home.run(&["sync"]), &["sent: 1"], &[]);
    assert_has(&home.run(&["sync"]), &["received: 0", "sent: 0"], &[]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn an_edit_does_not_follow_an_unrelated_file_of_the_same_name() {
    let homes @ [one, other] = &connected();
    one.write("client/todo.md", "one\n\ntwo\n");
    settle(homes);
    std::fs::remove_file(one.notes.join("client/todo.md")).unwrap();
    one.write("blog/todo.md", "write post\n\ntwo\n");
    other.write("client/todo.md", "one\n\ntwo\nthree\n");
    let files = settle(homes);
    assert_eq!(files["blog/todo.md"], "write post\n\ntwo\n");
    assert_eq!(files["client/todo.md"], "one\n\ntwo\nthree\n");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn a_renamed_branch_is_followed_and_signed_pushes_are_not_asked_for() {
    let homes @ [one, other] = &connected();
    one.git(&["config", "--global", "push.gpgSign", "true"]);
    one.write("shop/a.md", "First");
    one.run(&["sync"]);
    let remote = one.user.join("remote.git");
    let rename = [
        "--git-dir",
        remote.to_str().unwrap(),
        "branch",
        "--move",
        "trunk",
        "later",
    ];
    one.git(&rename);
    other.write("shop/b.md", "Second");
    assert_eq!(settle(homes).len(), 2);
    assert!(!remote.join("refs/heads/trunk").exists());
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn an_import_on_a_second_machine_goes_to_the_private_project() {
    let mut homes = connected::<2>();
    for home in &mut homes {
        home.enter_repository("zdir", Some("https://git.example/me/app"));
    }
    homes[0].run(&["project", "client"]);
    homes[0].run(&["project", "--private"]);
    settle(&homes);
    let row = |id, project| json!({ "id": id, "project": project, "type": "bugfix", "title": project, "narrative": "A fix.", "created_at_epoch": 1_700_000_000_000_u64 });
    let export = json!({ "observations": [row(1, "zdir"), row(2, "app")], "summaries": [] });
    let path = crate::support::write(&homes[1].user.join("export.json"), export.to_string());
    homes[1].run(&["import", path.to_str().unwrap()]);
    let files = homes[1].note_files();
    assert!(
        files.len() == 2 && files.iter().all(|id| id.starts_with("client/")),
        "{files:?}"
    );
}
