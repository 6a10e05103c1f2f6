//! Nothing is lost: many processes, kills, full disks, and an index that is locked or damaged.

use std::path::PathBuf;
use std::{fs, thread};

use serde_json::json;

#[cfg(unix)]
use crate::support::Client;
use crate::support::{Home, eventually, files_below};

fn index_files(home: &Home) -> Vec<PathBuf> {
    files_below(&home.notes.join(".indice"))
        .into_iter()
        .filter(|path| path.to_str().unwrap().contains("index-"))
        .collect()
}

fn database(home: &Home) -> PathBuf {
    index_files(home)
        .into_iter()
        .find(|path| {
            path.extension()
                .is_some_and(|extension| extension == "sqlite")
        })
        .unwrap()
}

#[test]
fn a_note_survives_a_kill_just_after_the_reply() {
    let home = Home::new();
    let mut client = home.mcp();
    let id = client.save("Last words", "The whole text.");
    client.process.kill().unwrap();
    assert!(home.read(&id).ends_with("The whole text.\n"));
    assert_eq!(home.mcp().search("last words"), [id]);
}

#[test]
fn eight_servers_on_an_empty_home_lose_no_note_and_no_line() {
    let home = Home::new();
    thread::scope(|threads| {
        for server in 0..8 {
            let home = &home;
            threads.spawn(move || {
                let mut client = home.mcp();
                (0..50)
                    .for_each(|number| drop(client.save(&format!("Note {number}"), &format!("From server{server}."))));
                let shared = client.save_with(json!({ "projeto": "all", "titulo": "Shared", "texto": "Lines:" }));
                // A later server's save may find the note already appended to, so all append to the first.
                let shared = shared.split("shared").next().unwrap().to_owned() + "shared.md";
                for line in 0..20 {
                    client.call(
                        "memoria_atualizar",
                        json!({ "id_ou_caminho": shared, "acrescentar": format!("line {server}-{line}") }),
                    );
                }
            });
        }
    });
    let (ours, shared): (Vec<String>, Vec<String>) = home
        .note_files()
        .into_iter()
        .partition(|id| id.starts_with("acme/"));
    assert_eq!(ours.len(), 400);
    assert_eq!(
        shared
            .iter()
            .map(|id| home.read(id).matches("\nline ").count())
            .max(),
        Some(160)
    );
    let mut client = home.mcp();
    (0..8).for_each(|server| assert_eq!(client.search(&format!("server{server}")).len(), 50));
}

#[test]
fn a_save_does_not_wait_for_a_locked_index_and_the_index_catches_up() {
    let home = Home::new();
    let mut client = home.mcp();
    client.search("start");
    let holder = rusqlite::Connection::open(database(&home)).unwrap();
    holder
        .busy_timeout(std::time::Duration::from_secs(30))
        .unwrap();
    holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let id = client.save("Saved under a lock", "text");
    home.run(&[
        "add",
        "--tipo=licao",
        "--titulo=Also under a lock",
        "--texto=text",
    ]);
    assert_eq!(home.note_files().len(), 2);
    assert!(
        client
            .call("memoria_procurar", json!({ "texto": "lock" }))
            .contains("partial")
    );
    holder.execute_batch("COMMIT").unwrap();
    eventually("the index catches up", || client.search("lock").len() == 2);
    assert_eq!(client.search("saved"), [id]);
}

#[test]
fn a_damaged_index_is_rebuilt_and_no_note_changes() {
    let home = Home::new();
    let paths: Vec<PathBuf> = (0..40)
        .map(|number| {
            home.note(
                &format!("acme/{number}.md"),
                "Note",
                "",
                &"cache words ".repeat(99),
            )
        })
        .collect();
    let contents = || {
        paths
            .iter()
            .map(|path| fs::read(path).unwrap())
            .collect::<Vec<_>>()
    };
    let before = contents();
    let damages: [&dyn Fn(); 4] = [
        &|| {
            files_below(&home.notes.join(".indice"))
                .iter()
                .for_each(|path| fs::write(path, "junk".repeat(5000)).unwrap())
        },
        &|| fs::write(database(&home), "junk".repeat(5000)).unwrap(),
        &|| fs::write(database(&home), "").unwrap(),
        &|| {
            let mut bytes = fs::read(database(&home)).unwrap();
            let middle = bytes.len() / 2;
            bytes[middle..].fill(0xa5);
            fs::write(database(&home), bytes).unwrap();
        },
    ];
    for (number, damage) in damages.iter().enumerate() {
        for is_server in [false, true] {
            home.run(&["reindex"]);
            damage();
            let found = if is_server {
                home.mcp().search("cache").len()
            } else {
                home.json(&["procurar", "cache", "--limit=99"])
                    .as_array()
                    .unwrap()
                    .len()
            };
            assert_eq!(found, 40, "damage {number}");
        }
    }
    assert_eq!(contents(), before);
}

#[cfg(unix)] // Windows cannot delete an index that is open.
#[test]
fn running_servers_outlive_the_deletion_of_the_index_and_a_reindex() {
    let home = Home::new();
    let (mut one, mut other) = (home.mcp(), home.mcp());
    one.save("First", "cache");
    eventually("both see the note", || {
        [&mut one, &mut other].map(|client| client.search("cache").len()) == [1, 1]
    });
    eventually("the folder goes", || {
        fs::remove_dir_all(home.notes.join(".indice")).is_ok()
    });
    other.save("Second", "cache");
    eventually("both see both notes", || {
        [&mut one, &mut other].map(|client| client.search("cache").len()) == [2, 2]
    });
    home.run(&["reindex"]);
    assert_eq!(one.search("cache").len(), 2);
    assert_eq!(
        index_files(&home)
            .iter()
            .filter(|path| path.to_str().unwrap().ends_with(".sqlite"))
            .count(),
        1
    );
}

/// A limit on the size of files fails a write half way, as a full disk does, and needs no
/// privileges.
#[cfg(unix)] // It needs ulimit.
#[test]
fn a_write_that_fails_half_way_is_an_error_and_leaves_no_half_file() {
    let home = Home::new();
    let old = home.mcp().save("Old", "old text");
    let mut limited = home.program("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 64; exec \"$0\" mcp",
        crate::support::BINARY,
    ]);
    let (mut client, text) = (Client::start(limited), "word ".repeat(100_000));
    let refusal = client.refuse(
        "memoria_adicionar",
        json!({ "tipo": "licao", "titulo": "New", "texto": text, "projeto": "acme" }),
    );
    assert!(
        refusal.contains("new.md") && refusal.contains("too large"),
        "{refusal}"
    );
    client.refuse(
        "memoria_atualizar",
        json!({ "id_ou_caminho": old, "texto": text }),
    );
    assert_eq!(
        files_below(&home.notes.join("acme")),
        [home.notes.join(&old)]
    );
    assert!(home.read(&old).ends_with("old text\n"));
}

#[cfg(unix)]
fn set_mode(path: &std::path::Path, mode: u32) {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}

/// Permissions do not bind root, so root hands over to another user, who needs a binary in reach.
#[cfg(unix)]
fn unprivileged(home: &Home, argument: &str) -> std::process::Command {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let binary = home.user.join("memoria");
    assert!(
        home.program("cp")
            .arg(crate::support::BINARY)
            .arg(&binary)
            .status()
            .unwrap()
            .success()
    );
    let mut command = home.program(binary.to_str().unwrap());
    command.arg(argument).env("TMPDIR", home.user.join("tmp"));
    if fs::metadata(&home.user).unwrap().uid() == 0 {
        command.uid(65534).gid(65534);
    }
    fs::create_dir(home.user.join("tmp")).unwrap();
    set_mode(&home.user.join("tmp"), 0o777);
    set_mode(home.user.parent().unwrap(), 0o755);
    command
}

#[cfg(unix)] // Windows has no permission bits.
#[test]
fn a_folder_that_cannot_be_listed_is_reported_until_it_can() {
    let home = Home::new();
    home.note("acme/a.md", "Kept", "", "cache");
    let mut reindex = unprivileged(&home, "reindex");
    let mut problems = || String::from_utf8(reindex.output().unwrap().stderr).unwrap();
    set_mode(&home.notes, 0o777);
    set_mode(&home.notes.join("acme"), 0o000);
    assert!(
        problems().contains("acme: This folder cannot be listed"),
        "{}",
        problems()
    );
    set_mode(&home.notes.join("acme"), 0o755);
    assert_eq!(home.titles("cache"), ["Kept"]);
    crate::support::assert_index_equals_a_rebuild(&home, &["cache"]);
}

#[cfg(unix)] // Windows has no permission bits.
#[test]
fn a_read_only_home_can_be_searched_and_refuses_saves() {
    let home = Home::new();
    home.note("acme/a.md", "Kept", "", "cache");
    let folders = [home.notes.clone(), home.notes.join("acme")];
    folders.iter().for_each(|folder| set_mode(folder, 0o555));

    let mut client = Client::start(unprivileged(&home, "mcp"));
    let refusal = client.refuse(
        "memoria_adicionar",
        json!({ "tipo": "licao", "titulo": "New", "texto": "text", "projeto": "acme" }),
    );
    assert!(refusal.contains("Permission denied"), "{refusal}");
    assert_eq!(client.search("cache"), ["acme/a.md"]);
    assert_eq!(files_below(&home.notes).len(), 1);
    folders.iter().for_each(|folder| set_mode(folder, 0o755));
}

#[test]
fn a_damaged_config_is_named_and_never_replaced() {
    let home = Home::new();
    home.note("secret/a.md", "Private", "", "cache");
    let config = "{\"projects\": {\"secret\": {\"private\": true} oops}}";
    home.write("config.json", config);
    let refusal = home
        .mcp()
        .refuse("memoria_procurar", json!({ "texto": "cache" }));
    assert!(
        refusal.contains("config.json") && refusal.contains("line 1"),
        "{refusal}"
    );
    home.refuse(&["project", "other", "--private"]);
    assert_eq!(home.read("config.json"), config);
    home.write("config.json", "");
    assert!(
        home.mcp()
            .refuse("memoria_procurar", json!({ "texto": "cache" }))
            .contains("config.json")
    );
}
