//! What goes wrong around the program: its log, the clock, a merge, the disk and the system's
//! watches.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::support::{
    Home, assert_has, assert_index_equals_a_rebuild, assert_server_equals_a_rebuild, eventually,
    files_below,
};

#[test]
fn a_damaged_activity_log_costs_no_answer_and_is_set_aside() {
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes.fill(b'j'),
        |bytes| bytes[4096..].fill(0xa5),
        |bytes| bytes.truncate(5000),
    ];
    for (number, damage) in damages.into_iter().enumerate() {
        let home = Home::new();
        let id = home.mcp().save("Kept", "cache");
        let log = home.notes.join(".indice/registo.sqlite");
        rusqlite::Connection::open(&log)
            .unwrap()
            .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
            .unwrap();
        let mut bytes = fs::read(&log).unwrap();
        damage(&mut bytes);
        fs::write(&log, &bytes).unwrap();

        assert_eq!(home.mcp().search("cache"), [id], "damage {number}");
        let (status, activity) = home.window("--browser").call("activity", &json!({}));
        assert!(
            status == 200 && activity.contains("memoria_procurar"),
            "damage {number}: {activity}"
        );
        let is_set_aside = |path: &std::path::PathBuf| {
            fs::read(path).is_ok_and(|kept| kept == bytes) && *path != log
        };
        assert!(
            files_below(&home.notes.join(".indice"))
                .iter()
                .any(is_set_aside),
            "damage {number}"
        );
    }
}

/// What a clock that was set back leaves behind: files, dates and earlier versions from the future.
#[test]
fn what_was_written_before_the_clock_was_set_back_hides_nothing_newer() {
    let home = Home::new();
    let path = home.write(
        "acme/a.md",
        "---\ntipo: licao\ntitulo: Ahead\ndata: 2099-01-01\n---\n\nsecond\n",
    );
    let ahead = SystemTime::now() + Duration::from_secs(400 * 86_400);
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(ahead)
        .unwrap();
    home.write(
        ".historico/notes/acme/a.md/000001-20990101T000000+0000-replaced.md",
        "first",
    );
    let mut client = home.mcp();
    assert_eq!(client.search("second"), ["acme/a.md"]);

    fs::write(&path, home.read("acme/a.md").replace("second", "thirds")).unwrap();
    eventually("the edit with the older time is seen", || {
        client.search("thirds") == ["acme/a.md"]
    });
    client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "acme/a.md", "texto": "fourth" }),
    );
    home.run(&["restore", "acme/a.md"]);
    assert!(home.read("acme/a.md").ends_with("thirds\n"));
    assert_eq!(files_below(&home.notes.join(".historico")).len(), 3);
    assert_index_equals_a_rebuild(&home, &["thirds"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn two_homes_merged_through_git_keep_both_sides_and_report_a_conflict() {
    let (mut here, there) = (Home::new(), Home::new());
    here.enter_repository(".memoria", None);
    here.folder = here.user.clone();
    let git =
        |home: &Home, arguments: &[&str]| home.git(&[&["-C", ".memoria"], arguments].concat());
    let commit = |home: &Home| {
        git(home, &["add", "--all"]);
        git(home, &["commit", "--message=Notes"]);
    };
    let mut ours = here.mcp();
    let (common, gone) = (ours.save("Common", "cache"), ours.save("Gone", "cache too"));
    commit(&here);
    there.git(&["clone", here.notes.to_str().unwrap(), ".memoria"]);
    assert!(!there.notes.join(".indice").exists());

    let mut theirs = there.mcp();
    for (client, word) in [(&mut ours, "walrus"), (&mut theirs, "penguin")] {
        client.save(&format!("Only {word}"), "cache");
        client.save("Namesake", word);
        client.call("log_entry", json!({ "title": "Decided", "content": word }));
        client.call(
            "memoria_atualizar",
            json!({ "id_ou_caminho": common, "texto": word }),
        );
    }
    there.run(&["forget", &gone]);
    commit(&here);
    commit(&there);
    git(&here, &["fetch", there.notes.to_str().unwrap()]);
    let mut merge = here.program("git");
    merge.args([
        "-C",
        ".memoria",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "merge",
        "FETCH_HEAD",
    ]);
    assert_has(
        &String::from_utf8(merge.output().unwrap().stdout).unwrap(),
        &["CONFLICT"],
        &[".indice", ".lock"],
    );

    assert_server_equals_a_rebuild(&here, &mut ours, &["walrus", "penguin", "cache"]);
    for word in ["walrus", "penguin"] {
        let found = ours.search(word);
        assert!(
            found.len() == 4 && found.contains(&common),
            "{word}: {found:?}"
        );
    }
    assert!(!ours.search("cache").contains(&gone));
    let report = here.command(&["reindex"]).output().unwrap();
    assert_has(
        &String::from_utf8([report.stdout, report.stderr].concat()).unwrap(),
        &["common.md", "namesake.md"],
        &[],
    );
    // The history stays on the machine that deleted the note.
    there.run(&["restore", &gone]);
    assert!(there.read(&gone).ends_with("cache too\n"));
}

/// These change a limit or mount a disk for one process alone.
#[cfg(target_os = "linux")]
mod in_a_namespace {
    use std::io::Write;

    use super::*;
    use crate::support::{BINARY, Client};

    fn server_after(home: &Home, script: &str) -> Client {
        let mut command = home.program("unshare");
        command.args(["--user", "--map-root-user", "--mount", "sh", "-c"]);
        command.args([&format!("{script} && exec \"$0\" mcp"), BINARY]);
        Client::start(command)
    }

    #[test]
    #[ignore = "needs user namespaces"]
    fn a_server_without_file_watches_still_sees_every_edit() {
        for (limit, most) in [("watches", 0), ("watches", 2), ("instances", 0)] {
            let home = Home::new();
            let write_all = |text| {
                (0..5).for_each(|it| drop(home.note(&format!("p{it}/a.md"), "Note", "", text)))
            };
            write_all("walrus");
            let mut client = server_after(
                &home,
                &format!("echo {most} >/proc/sys/user/max_inotify_{limit}"),
            );
            assert_eq!(client.search("walrus").len(), 5);
            write_all("penguin");
            home.note("new/a.md", "Note", "", "penguin");
            eventually("the edits are seen", || client.search("penguin").len() == 6);
            fs::remove_dir_all(home.notes.join("p4")).unwrap();
            eventually("the deletion is seen", || {
                client.search("penguin").len() == 5
            });
        }
    }

    #[test]
    #[ignore = "needs user namespaces"]
    fn a_full_disk_refuses_writes_keeps_answering_and_recovers() {
        let home = Home::new();
        fs::create_dir(&home.notes).unwrap();
        let mut client = server_after(&home, "mount -t tmpfs -o size=4m none .memoria");
        let disk = format!("/proc/{}/root{}", client.process.id(), home.notes.display());
        let (id, read) = (client.save("Old", "walrus"), |id: &str| {
            fs::read_to_string(format!("{disk}/{id}")).unwrap()
        });
        client.call(
            "update_state",
            json!({ "section": "Focus", "content": "Caching" }),
        );
        assert_eq!(client.search("walrus"), [id.as_str()]);
        let before = [read(&id), read("_journal/_state.md")];
        let filling = fs::File::create(format!("{disk}/filling"))
            .unwrap()
            .write_all(&vec![1; 4 << 20]);
        assert_eq!(filling.unwrap_err().kind(), std::io::ErrorKind::StorageFull);

        for (tool, arguments) in [
            (
                "memoria_adicionar",
                json!({ "tipo": "licao", "titulo": "New", "texto": "penguin", "projeto": "acme" }),
            ),
            (
                "memoria_atualizar",
                json!({ "id_ou_caminho": id, "texto": "penguin" }),
            ),
            (
                "memoria_atualizar",
                json!({ "id_ou_caminho": id, "acrescentar": "penguin" }),
            ),
            (
                "update_state",
                json!({ "section": "Focus", "content": "penguin" }),
            ),
            ("log_entry", json!({ "title": "New", "content": "penguin" })),
        ] {
            assert_has(&client.refuse(tool, arguments), &["No space left"], &[]);
        }
        assert_eq!([read(&id), read("_journal/_state.md")], before);
        assert_eq!(files_below(format!("{disk}/acme").as_ref()).len(), 1);
        assert_eq!(client.search("walrus"), [id.as_str()]);
        assert_has(
            &client.call("get_memory", json!({ "name": id })),
            &["walrus"],
            &[],
        );

        fs::remove_file(format!("{disk}/filling")).unwrap();
        let new = client.save("New", "penguin");
        eventually("the index catches up", || {
            client.search("penguin") == [new.as_str()]
        });
    }
}
