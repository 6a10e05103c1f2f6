//! Files that another process has open, which Windows will not replace or delete.

use std::fs;

use serde_json::json;

use crate::support::{Home, assert_has, files_below};

const ID: &str = "acme/a.md";

fn home_with_a_note() -> Home {
    let home = Home::new();
    home.note(ID, "Cache", "", "The first and longer text.");
    home
}

/// Opens the note, and lets other processes do only what `share_mode` allows.
#[cfg(windows)]
fn hold(home: &Home, share_mode: u32) -> fs::File {
    use std::os::windows::fs::OpenOptionsExt;
    let mut options = fs::File::options();
    options.read(true).share_mode(share_mode);
    options.open(home.notes.join(ID)).unwrap()
}

#[test]
fn a_note_that_stays_open_is_saved_and_its_old_text_kept() {
    let home = home_with_a_note();
    #[cfg(windows)]
    let _open = hold(&home, 1 | 2); // Reading and writing, as the C library and Python allow.
    #[cfg(unix)]
    let _open = fs::File::open(home.notes.join(ID)).unwrap();
    let change = json!({ "id_ou_caminho": ID, "texto": "Short." });
    home.mcp().call("memoria_atualizar", change);
    assert!(home.read(ID).ends_with("\n\nShort.\n"), "{}", home.read(ID));
    assert_eq!(files_below(&home.notes.join("acme")).len(), 1);
    let history = files_below(&home.notes.join(".historico"));
    assert_eq!(history.len(), 1);
    assert_has(&fs::read_to_string(&history[0]).unwrap(), &["longer"], &[]);
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_scanner_to_let_go() {
    for share_mode in [0, 1] {
        let home = home_with_a_note();
        let mut client = home.mcp();
        assert_eq!(client.search("cache"), [ID]);
        let open = hold(&home, share_mode);
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(300));
            drop(open);
        });
        let change = json!({ "id_ou_caminho": ID, "acrescentar": "More." });
        client.call("memoria_atualizar", change);
        assert_has(&home.read(ID), &["longer", "More."], &[]);
    }
}

#[cfg(windows)]
#[test]
fn a_note_that_is_held_against_writing_stays_as_it_is() {
    let home = home_with_a_note();
    let before = home.read(ID);
    let _open = hold(&home, 1);
    let change = json!({ "id_ou_caminho": ID, "texto": "Short." });
    assert_has(
        &home.mcp().refuse("memoria_atualizar", change),
        &["a.md"],
        &[],
    );
    assert_has(&home.refuse(&["forget", ID]), &["a.md"], &[]);
    assert_has(&home.refuse(&["forget", "--purge", ID]), &["a.md"], &[]);
    assert_eq!(home.read(ID), before);
    assert_eq!(files_below(&home.notes.join("acme")).len(), 1);
    let history = format!("{:?}", files_below(&home.notes.join(".historico")));
    assert_has(&history, &["replaced"], &["deleted"]);
}

#[test]
fn a_purge_empties_an_index_that_two_servers_have_open() {
    let home = home_with_a_note();
    let mut servers = [home.mcp(), home.mcp()];
    for round in 0..2 {
        let id = servers[round].save("Zanzibar plans", "Zanzibar is confidential.");
        for server in &mut servers {
            crate::support::eventually("it is found", || server.search("zanzibar") == [&*id]);
        }
        home.run(&["forget", "--purge", &id]);
        for path in files_below(&home.notes) {
            // Windows refuses to read the bytes that SQLite locks in these files of page numbers.
            if !path.to_str().unwrap().ends_with("-shm") {
                let bytes = fs::read(&path).unwrap_or_default();
                let text = String::from_utf8_lossy(&bytes).to_lowercase();
                assert!(!text.contains("zanzibar"), "{path:?}");
            }
        }
        for server in &mut servers {
            assert_eq!(server.search("cache"), [ID]);
        }
    }
}

#[cfg(windows)]
#[test]
fn a_name_that_windows_reads_as_another_is_refused() {
    let home = home_with_a_note();
    crate::support::write(&home.user.join("outside.md"), "# Outside");
    let drive = &home.user.to_str().unwrap()[..2];
    for id in [
        &format!("acme/{drive}outside.md"),
        "acme./a.md",
        "acme/a.md:b.md",
    ] {
        home.refuse(&["forget", "--purge", id]);
    }
    assert!(home.user.join("outside.md").exists());
    assert_eq!(home.note_files(), [ID]);
}

#[test]
fn a_note_with_a_long_path_is_saved_with_its_history() {
    let home = Home::new();
    let id = format!("acme/{0}/{0}/{0}.md", "long".repeat(20));
    home.note(&id, "Deep", "", "First.");
    let change = json!({ "id_ou_caminho": id, "texto": "Second." });
    home.mcp().call("memoria_atualizar", change);
    assert!(home.read(&id).ends_with("Second.\n"));
    assert_eq!(files_below(&home.notes.join(".historico")).len(), 1);
}
