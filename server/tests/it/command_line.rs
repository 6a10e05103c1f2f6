//! The note commands, as a person uses them.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::Home;

#[test]
fn add_takes_english_flags_lists_and_stdin_and_prints_the_path() {
    let home = Home::new();
    let arguments = [
        "add",
        "--type",
        "don't",
        "--project",
        "acme",
        "--title",
        "--force is rude",
        "--text",
        "-",
        "--tags",
        "a,b",
        "--etiquetas",
        "c",
    ];
    let mut adding = home
        .command(&arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    adding
        .stdin
        .take()
        .unwrap()
        .write_all("\u{feff}From stdin.\r\n".as_bytes())
        .unwrap();
    let path = String::from_utf8(adding.wait_with_output().unwrap().stdout).unwrap();
    let note = home.json(&["show", path.trim_end()]);
    assert_eq!(
        [&note["kind"], &note["title"], &note["tags"], &note["text"]],
        [
            &json!("nao_fazer"),
            &json!("--force is rude"),
            &json!(["a", "b", "c"]),
            &json!("From stdin.")
        ]
    );
}

#[test]
fn search_prints_plain_text_off_a_terminal_and_disarms_escapes() {
    let home = Home::new();
    home.note(
        "acme/a.md",
        "Build cache",
        "tarefa: A-1\nfixada: true",
        "Clear the \u{1b}]0;x\u{7}cache.",
    );
    assert_eq!(
        home.run(&["search", "cache"]),
        "Build cache  Lesson · acme · A-1 · 2026-01-05 · pinned\n  acme/a.md\n  Clear the \u{fffd}]0;x\u{fffd}cache.\n"
    );
    assert_eq!(home.run(&["search", "penguins"]), "");
}

#[test]
fn forget_and_edits_can_be_undone() {
    let home = Home::new();
    let mut client = home.mcp();
    let id = client.save("Build cache", "first");
    let original = home.read(&id);
    client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": id, "texto": "second" }),
    );
    home.run(&["forget", "Build cache"]);
    assert_eq!(
        (home.note_files().len(), home.titles("cache").len()),
        (0, 0)
    );
    home.run(&["restore", "Build cache"]);
    assert_eq!(home.titles("second"), ["Build cache"]);
    home.run(&["restore", &id, "--version", "1"]);
    assert_eq!(home.read(&id), original);
    home.run(&["restore", &id]);
    assert_eq!(home.titles("second"), ["Build cache"]);
}

#[test]
fn a_title_that_two_notes_have_is_not_guessed_at() {
    let home = Home::new();
    home.note("acme/a.md", "Twin", "", "x");
    home.note("acme/b.md", "Twin", "", "y");
    assert!(
        home.refuse(&["forget", "Twin"])
            .contains("Use an id: acme/a.md, acme/b.md")
    );
    assert!(home.refuse(&["forget", "gone/a.md"]).contains("Use an id"));
    assert_eq!(home.note_files().len(), 2);
}

#[test]
fn the_name_of_a_deleted_note_does_not_pass_to_a_namesake() {
    let home = Home::new();
    home.note("twin.md", "Twin", "", "x");
    home.note("acme/twin.md", "Twin", "", "y");
    home.run(&["forget", "twin.md"]);
    assert!(
        home.refuse(&["forget", "twin.md"])
            .contains("No memory is called")
    );
    for command in [&["forget", "--purge", "Twin"][..], &["restore", "Twin"]] {
        assert!(
            home.refuse(command)
                .contains("Use an id: acme/twin.md, twin.md")
        );
    }
    assert_eq!(home.note_files(), ["acme/twin.md"]);
}

#[test]
fn a_text_that_only_grows_keeps_its_earlier_version() {
    let home = Home::new();
    let mut client = home.mcp();
    let id = client.save("Lines", "One.");
    client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": id, "texto": "One.\nTwo." }),
    );
    home.run(&["restore", &id]);
    assert_eq!(home.json(&["show", &id])["text"], "One.");
}

#[test]
fn a_list_item_keeps_its_own_brackets() {
    let home = Home::new();
    let path = home.run(&[
        "add",
        "--tipo=licao",
        "--titulo=Routes",
        "--texto=x",
        "--ficheiros=[lang]/[id]",
    ]);
    assert_eq!(
        home.json(&["show", path.trim_end()])["files"],
        json!(["[lang]/[id]"])
    );
}

#[cfg(unix)] // Its editor is a Unix command.
#[test]
fn an_editor_that_returns_at_once_loses_no_version_and_an_unused_one_spoils_no_undo() {
    let mut home = Home::new();
    home.note("acme/a.md", "Note", "", "alpha");
    home.set("EDITOR", "true");
    home.run(&["edit", "Note"]);
    home.note("acme/a.md", "Note", "", "gamma");
    home.run(&["edit", "Note"]);
    home.run(&["restore", "Note"]);
    assert_eq!(home.titles("alpha"), ["Note"]);
}

#[cfg(unix)] // Its editor is a Unix command.
#[test]
fn edit_opens_the_editor_and_keeps_the_earlier_version() {
    let mut home = Home::new();
    home.note("acme/a.md", "Note", "", "alpha");
    home.set("EDITOR", "sh -c 'echo gamma >> \"$0\"'");
    home.run(&["edit", "Note"]);
    assert_eq!(home.titles("gamma"), ["Note"]);
    home.run(&["restore", "Note"]);
    assert_eq!(home.titles("gamma"), [""; 0]);
    home.set("VISUAL", "no-such-editor");
    assert!(
        home.refuse(&["edit", "Note"])
            .contains("The editor no-such-editor failed")
    );
}

#[test]
fn the_language_is_the_variable_then_the_saved_choice_then_the_systems() {
    let mut home = Home::new();
    home.set("MEMORIA_LANG", "");
    if cfg!(target_os = "linux") {
        assert_eq!(home.run(&["lingua"]), "en\n");
        home.set("LANG", "hi_IN.UTF-8");
        assert_eq!(home.run(&["lingua"]), "hi\n");
        home.set("LANGUAGE", "fr:he");
        assert_eq!(home.run(&["language"]), "he\n");
    }
    home.run(&["lingua", "pt"]);
    assert!(
        home.refuse(&["show", "x"])
            .starts_with("erro: Nenhuma memória se chama «x»")
    );
    assert!(
        home.mcp()
            .refuse("get_memory", json!({ "name": "x" }))
            .starts_with("No memory")
    );
    home.set("MEMORIA_LANG", "en");
    assert!(
        home.refuse(&["lingua", "fr"])
            .starts_with("error: \"fr\" is not one of")
    );
}

#[cfg(unix)] // Windows has no permission bits.
#[test]
fn the_home_is_created_private() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    home.run(&["procurar", "x"]);
    assert_eq!(
        std::fs::metadata(&home.notes).unwrap().permissions().mode() & 0o777,
        0o700
    );
}

#[cfg(unix)] // It needs sh.
#[test]
fn the_command_that_undoes_a_deletion_can_be_pasted_into_a_shell() {
    let (home, id) = (Home::new(), "acme/a $(echo hi) `b` \"it's\".md");
    home.note(id, "Odd", "", "x");
    let told =
        String::from_utf8(home.command(&["forget", "Odd"]).output().unwrap().stderr).unwrap();
    let line = told.split_once("To undo: memoria").unwrap().1;
    let pasted = home
        .program("sh")
        .args(["-c", &format!("\"$0\" {line}"), crate::support::BINARY])
        .output()
        .unwrap();
    assert_eq!(
        (pasted.status.success(), home.note_files()),
        (true, vec![id.to_owned()])
    );
}

#[test]
fn preferences_are_read_as_typed_and_a_broken_file_is_named() {
    let mut home = Home::new();
    home.set("MEMORIA_LANG", "");
    home.write(
        "preferencias.json",
        r#"{ "memoria": { "language": " PT-br", "theme": "sepia" } }"#,
    );
    assert_eq!(home.run(&["lingua"]), "pt\n");
    home.write(
        "preferencias.json",
        r#"{ "memoria": { "language": "pt", } }"#,
    );
    assert!(
        String::from_utf8(home.command(&["lingua"]).output().unwrap().stderr)
            .unwrap()
            .contains("preferencias.json")
    );
}
