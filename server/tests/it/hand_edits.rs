//! Files as people and their editors leave them.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Client, Home, eventually};

const CLEAN: &str = "---\ntipo: fazer\ntitulo: Migração\ndata: '2026-10-16T13:25:33+01:00'\netiquetas: [ci, cache]\n---\n\nOne.\n\nTwo.\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    std::iter::once(0xfeff)
        .chain(text.encode_utf16())
        .flat_map(bytes)
        .collect()
}

fn shown(home: &Home, id: &str) -> Value {
    let mut note = home.json(&["show", id]);
    ["id", "path", "revision"]
        .iter()
        .for_each(|key| note[key] = Value::Null);
    note
}

/// What `reindex` reports, a line for each problem.
pub fn problems(home: &Home) -> String {
    String::from_utf8(home.command(&["reindex"]).output().unwrap().stderr).unwrap()
}

#[test]
fn every_way_of_saving_a_file_reads_the_same_and_survives_an_edit() {
    let home = Home::new();
    home.write("acme/clean.md", CLEAN);
    type Form = fn(&str) -> Vec<u8>;
    let forms: [(&str, Form); 7] = [
        ("bom.md", |text| format!("\u{feff}{text}").into()),
        ("crlf.md", |text| text.replace('\n', "\r\n").into()),
        ("little.md", |text| {
            utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)
        }),
        ("big.md", |text| utf16(text, u16::to_be_bytes)),
        ("unended.md", |text| text.trim_end().into()),
        ("blank.md", |text| format!("\n{text}").into()),
        ("UPPER.MD", |text| text.into()),
    ];
    let mut client = home.mcp();
    for (name, form) in forms {
        let (id, path) = (
            format!("acme/{name}"),
            home.write(&format!("acme/{name}"), form(CLEAN)),
        );
        assert_eq!(shown(&home, &id), shown(&home, "acme/clean.md"), "{name}");
        assert_eq!(fs::read(&path).unwrap(), form(CLEAN));
        client.call(
            "memoria_atualizar",
            json!({ "id_ou_caminho": id, "etiquetas": ["ci"], "fixada": true }),
        );
        assert_eq!(
            fs::read(&path).unwrap(),
            form(&CLEAN.replace("[ci, cache]\n", "[ci]\nfixada: true\n")),
            "{name}"
        );
    }
    assert_eq!(problems(&home), "");
}

#[test]
fn bytes_that_are_not_utf8_are_searched_reported_and_never_rewritten() {
    let home = Home::new();
    let bytes = b"---\ntitulo: Old\n---\nmigra\xe7\xe3o of the cache\n";
    let path = home.write("acme/latin.md", bytes);
    assert_eq!(home.titles("cache"), ["Old"]);
    assert!(problems(&home).contains("latin.md: Some bytes are not UTF-8"));
    assert!(
        home.mcp()
            .refuse(
                "memoria_atualizar",
                json!({ "id_ou_caminho": "Old", "acrescentar": "more" })
            )
            .contains("not UTF-8")
    );
    assert_eq!(fs::read(path).unwrap(), bytes);
}

#[test]
#[cfg_attr(windows, ignore = "on Windows, a stamp has only the size and the time")]
fn a_running_server_follows_an_editor_that_renames_over_the_file() {
    let home = Home::new();
    let path = home.note("acme/n.md", "Note", "", "alpha");
    let mut client = home.mcp();
    assert_eq!(client.search("alpha"), ["acme/n.md"]);
    let replacement = home.note("acme/n.md.tmp", "Note", "", "gamma");
    fs::File::options()
        .write(true)
        .open(&replacement)
        .unwrap()
        .set_modified(fs::metadata(&path).unwrap().modified().unwrap())
        .unwrap();
    home.note("acme/n.md~", "Note", "", "alpha");
    home.note("acme/.#n.md", "Note", "", "alpha");
    fs::rename(replacement, path).unwrap();
    eventually("the new text is found", || {
        client.search("gamma") == ["acme/n.md"]
    });
    assert_eq!(client.search("alpha"), [""; 0]);
}

#[test]
#[cfg_attr(windows, ignore = "on Windows, a stamp has only the size and the time")]
fn a_new_process_sees_an_edit_that_kept_the_size_and_the_time() {
    let home = Home::new();
    let path = home.note("acme/n.md", "Note", "", "alpha");
    let modified = fs::metadata(&path).unwrap().modified().unwrap();
    assert_eq!(home.titles("alpha"), ["Note"]);
    home.note("acme/n.md", "Note", "", "gamma");
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(modified)
        .unwrap();
    assert_eq!(home.mcp().search("gamma"), ["acme/n.md"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn a_running_server_follows_a_renamed_folder_and_a_checkout() {
    let mut home = Home::new();
    home.enter_repository(".memoria", None);
    for (branch, word) in [("one", "alpha"), ("two", "gamma")] {
        home.git(&["checkout", "-b", branch]);
        (0..2000).for_each(|number| {
            drop(home.write(
                &format!("old/{}/{number}.md", number % 7),
                format!("{word} {word}{number}"),
            ))
        });
        home.git(&["add", "."]);
        home.git(&["commit", "--message=Notes"]);
    }
    let mut client = home.mcp();
    eventually("the store is indexed", || {
        client.search("gamma1999").len() == 1
    });
    home.git(&["checkout", "one"]);
    eventually("the checkout is followed", || {
        client.search("gamma").is_empty() && client.search("alpha1999").len() == 1
    });

    fs::rename(home.notes.join("old"), home.notes.join("new")).unwrap();
    eventually("the folder is followed", || {
        client.search("alpha700") == ["new/0/700.md"]
    });
    home.write("new/0/700.md", "omega");
    eventually("the renamed folder is still watched", || {
        client.search("omega") == ["new/0/700.md"]
    });
}

#[cfg(unix)] // It makes pipes and symbolic links.
#[test]
fn odd_files_are_reported_and_nothing_hangs_or_reaches_outside() {
    use std::os::unix::fs::symlink;

    let home = Home::new();
    let outside = crate::support::write(&home.user.join("outside/secret.md"), "outside words");
    home.write(
        "acme/merge.md",
        "<<<<<<< HEAD\nours words\n=======\ntheirs\n>>>>>>> other\n",
    );
    home.write(
        "acme/about-merges.md",
        "```\n<<<<<<< HEAD\n```\n\n~~~\n```\n~~~\n\n~~~\n<<<<<<< HEAD\n~~~\n",
    );
    home.write("acme/a.sync-conflict-20260101-1.md", "conflicting words");
    home.write("acme/huge.md", "words ".repeat(1_500_000));
    for (target, name) in [
        ("nowhere", "dangling.md"),
        ("loop.md", "loop.md"),
        (outside.to_str().unwrap(), "link.md"),
        ("../../outside", "folder"),
    ] {
        symlink(target, home.notes.join("acme").join(name)).unwrap();
    }
    assert!(
        home.program("mkfifo")
            .arg(home.notes.join("acme/pipe.md"))
            .status()
            .unwrap()
            .success()
    );

    let problems = problems(&home);
    let reported: Vec<&str> = problems
        .lines()
        .map(|line| line.split(": ").next().unwrap().rsplit('/').next().unwrap())
        .collect();
    assert_eq!(
        reported,
        [
            "a.sync-conflict-20260101-1.md",
            "dangling.md",
            "folder",
            "huge.md",
            "link.md",
            "loop.md",
            "merge.md",
            "pipe.md"
        ]
    );
    let mut client = home.mcp();
    assert_eq!(client.search("words"), ["acme/merge.md"]);
    for name in [
        "acme/link.md",
        "acme/folder/secret.md",
        "../outside/secret.md",
        outside.to_str().unwrap(),
        "acme/pipe.md",
        "acme/a.sync-conflict-20260101-1.md",
    ] {
        client.refuse("get_memory", json!({ "name": name }));
        client.refuse(
            "memoria_atualizar",
            json!({ "id_ou_caminho": name, "acrescentar": "x" }),
        );
    }
    assert_eq!(fs::read_to_string(outside).unwrap(), "outside words");
}

#[cfg(target_os = "linux")] // Only Linux takes any bytes as a name.
#[test]
fn a_name_that_is_not_unicode_is_reported_until_it_is_mended() {
    use std::os::unix::ffi::OsStrExt;
    let home = Home::new();
    let good = home.note("acme/a.md", "Coffee", "", "x");
    let bad = good.with_file_name(std::ffi::OsStr::from_bytes(b"caf\xe9.md"));
    fs::rename(&good, &bad).unwrap();
    assert!(
        problems(&home).contains("caf\u{fffd}.md: Its name is not valid Unicode"),
        "{}",
        problems(&home)
    );
    let mut client = home.mcp();
    assert_eq!(client.search("coffee"), [""; 0]);
    fs::rename(&bad, &good).unwrap();
    eventually("the note is found", || {
        client.search("coffee") == ["acme/a.md"]
    });
    crate::support::assert_index_equals_a_rebuild(&home, &["coffee"]);
}

#[test]
fn a_link_outside_code_is_the_only_link_and_survives_retitling() {
    let home = Home::new();
    home.note("api/n.md", "Avoid retries", "", "Why.");
    home.note("api/x.md", "-f x", "", "Never linked.");
    home.note(
        "web/from.md",
        "From",
        "",
        "Run `[[ -f x ]]`, see [[Avoid retries#Why|this]]",
    );
    let mut client = home.mcp();
    for title in ["Avoid retries", "Retry once", "Never retry"] {
        client.call(
            "memoria_atualizar",
            json!({ "id_ou_caminho": "api/n.md", "titulo": title }),
        );
        let reply = client.call("memoria_relacionadas", json!({ "id_ou_caminho": "From" }));
        assert_eq!(Client::ids(&reply), ["api/n.md"]);
        assert!(
            reply.starts_with(title) && reply.ends_with("why: linked"),
            "{reply}"
        );
    }
}

#[test]
fn only_a_sync_tools_mark_makes_a_conflict_copy() {
    let home = Home::new();
    for name in [
        "Merge (conflicted files) howto",
        "n (Ana's conflicted copy 2026-01-05)",
        "n (Conflicted copy laptop 202601051200)",
        "n (conflicted)",
        "n [conflicted 2]",
    ] {
        home.write(&format!("acme/{name}.md"), "walrus");
    }
    assert_eq!(
        home.mcp()
            .call(
                "get_memory",
                json!({ "name": "Merge (conflicted files) howto" })
            )
            .matches("walrus")
            .count(),
        1
    );
    assert_eq!(problems(&home).lines().count(), 4);
}
