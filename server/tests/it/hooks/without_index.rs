//! Rules hold whatever has become of the index.

use std::fs;

use crate::support::hook::Answer::{Ask, Notice, Silence};
use crate::support::{Home, assert_has, files_below};

/// Its index has never been built.
fn with_rules() -> Home {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "nao_fazer",
        "Never force",
        "comandos: [git push --force]",
        "It loses work.",
    );
    home.typed_note(
        "acme",
        "nao_fazer",
        "Old rule",
        "comandos: [make]",
        "Outdated.",
    );
    home.typed_note(
        "acme",
        "licao",
        "New way",
        "substitui: [Old rule]",
        "Make is fine.",
    );
    home.typed_note(
        "acme",
        "licao",
        "Pool size",
        "ficheiros: [src/pool.rs]",
        "Keep it under ten.",
    );
    home.typed_note(
        "global",
        "nao_fazer",
        "Keep lock files",
        "caminhos: ['*.lock']",
        "Generated.",
    );
    home.typed_note("global", "licao", "Be brief", "fixada: true", "Few words.");
    home.typed_note(
        "other",
        "nao_fazer",
        "No listing",
        "comandos: [ls]",
        "Elsewhere.",
    );
    home
}

#[track_caller]
fn assert_rules_hold(home: &Home) {
    let chat = home.conversation();
    assert_has(
        &chat.run("git push --force").denial(),
        &["It loses work"],
        &[],
    );
    assert_eq!(
        [
            chat.run("git push --force"),
            chat.run("make"),
            chat.run("ls")
        ],
        [const { Silence }; 3]
    );
    chat.edit("Cargo.lock").denial();
    assert_has(&chat.read("src/pool.rs").context(), &["under ten"], &[]);
    assert_has(&chat.start("startup").context(), &["Few words"], &[]);
}

fn index(home: &Home) -> std::path::PathBuf {
    let is_index = |path: &std::path::PathBuf| {
        path.extension().is_some_and(|it| it == "sqlite") && !path.ends_with("registo.sqlite")
    };
    files_below(&home.notes).into_iter().find(is_index).unwrap()
}

#[test]
fn before_any_index_and_after_it_is_deleted_or_damaged() {
    let home = with_rules();
    assert_rules_hold(&home);
    home.run(&["reindex"]);
    fs::remove_dir_all(home.notes.join(".indice")).unwrap();
    assert_rules_hold(&home);
    home.run(&["reindex"]);
    fs::write(
        index(&home),
        "not a database, though long enough to have been one",
    )
    .unwrap();
    assert_rules_hold(&home);
}

#[test]
fn while_the_index_is_being_built_or_locked() {
    let home = with_rules();
    home.run(&["reindex"]);
    let builder = rusqlite::Connection::open(index(&home)).unwrap();
    builder
        .execute_batch("DELETE FROM docs; DELETE FROM facets; DELETE FROM roots; BEGIN IMMEDIATE")
        .unwrap();
    assert_rules_hold(&home);
    builder
        .execute_batch("COMMIT; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        .unwrap();
    assert_rules_hold(&home);
}

#[test]
fn where_the_home_cannot_be_written_a_repeat_still_passes() {
    let mut home = with_rules();
    // A file in a folder's place stops even root.
    home.write(".indice", "");
    fs::create_dir(home.user.join("tmp")).unwrap();
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    home.set(variable, home.user.join("tmp"));
    assert_rules_hold(&home);

    home.set(variable, home.notes.join(".indice"));
    let chat = home.conversation();
    assert_has(
        &chat.run("git push --force").denial(),
        &["memoria-rule-read"],
        &[],
    );
    assert_eq!(chat.run("git push --force # memoria-rule-read"), Silence);
    home.typed_note(
        "acme",
        "nao_fazer",
        "Keep the data",
        "comandos: [dropdb]\nconfirmar: true",
        "No backups.",
    );
    assert!(
        matches!(chat.run("dropdb acme # memoria-rule-read"), Ask(reason) if reason.contains("No backups."))
    );
}

#[test]
fn a_hook_that_cannot_work_as_it_should_tells_the_user_once() {
    let home = with_rules();
    home.write(
        "config.json",
        "<<<<<<< HEAD\n{}\n=======\n{ }\n>>>>>>> theirs\n",
    );
    let chat = home.conversation();
    assert!(matches!(chat.run("ls"), Notice(line) if line.contains("config.json")));
    assert_eq!(chat.run("ls"), Silence);
}
