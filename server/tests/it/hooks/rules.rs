//! Rules before an action, and notes about a file.

use std::fs;

use serde_json::json;

use crate::support::Home;
use crate::support::hook::Answer::{Ask, Silence};

fn with_rule(project: &str, kind: &str, fields: &str) -> Home {
    let home = Home::in_acme();
    home.typed_note(project, kind, "The rule", fields, "Its reason.");
    home.run(&["reindex"]);
    home
}

#[test]
fn a_dont_is_denied_once_with_its_reason() {
    let home = with_rule("acme", "nao_fazer", "comandos: [git push --force]");
    let mut chat = home.conversation();
    assert_eq!(chat.run("git push --force-with-lease"), Silence);
    assert_eq!(chat.run("git commit -m \"no git push --force\""), Silence);
    assert!(
        chat.run("cd x && git push origin main --force")
            .denial()
            .contains("Its reason.")
    );
    assert_eq!(chat.run("cd x && git push origin main --force"), Silence);
    chat.start("compact");
    chat.before("PowerShell", json!({ "command": "git.exe push --force" }))
        .denial();
    chat.agent = Some("helper");
    chat.run("git push --force").denial();
}

#[test]
fn a_dont_that_was_only_mentioned_earlier_is_still_denied() {
    let home = with_rule(
        "global",
        "nao_fazer",
        "comandos: [npm install]\nfixada: true",
    );
    let chat = home.conversation();
    assert!(chat.start("startup").context().contains("The rule"));
    chat.run("npm install left-pad").denial();
}

#[test]
fn the_second_try_goes_through_however_many_rules_match() {
    let home = Home::in_acme();
    for number in 0..7 {
        home.typed_note(
            "acme",
            "nao_fazer",
            &format!("Rule {number}"),
            "comandos: [rm -rf]",
            &"Why. ".repeat(300),
        );
    }
    home.run(&["reindex"]);
    let chat = home.conversation();
    chat.run("rm -rf build").denial();
    chat.run("rm -rf build").context();
}

#[test]
fn a_do_holds_a_command_once_and_a_confirmed_rule_asks_every_time() {
    let home = with_rule("acme", "fazer", "comandos: cargo publish");
    home.typed_note(
        "acme",
        "nao_fazer",
        "Keep the data",
        "comandos: [dropdb]\nconfirmar: true",
        "No backups.",
    );
    home.run(&["reindex"]);
    let chat = home.conversation();
    assert!(chat.run("cargo publish").denial().contains("Its reason."));
    assert_eq!(chat.run("cargo publish"), Silence);
    for _ in 0..3 {
        assert!(matches!(chat.run("dropdb acme"), Ask(reason) if reason.contains("No backups.")));
    }
}

#[test]
fn only_a_repeat_of_a_held_call_passes_and_that_quiets_the_rule() {
    let home = with_rule("acme", "nao_fazer", "comandos: [git push --force]");
    let chat = home.conversation();
    chat.run("git push -f").denial();
    chat.run("git push --force origin main").denial();
    assert_eq!(
        [
            chat.run("git push -f"),
            chat.run("git push -f origin other")
        ],
        [Silence, Silence]
    );
}

#[test]
fn a_project_s_rules_stay_in_it() {
    let mut home = with_rule(
        "acme",
        "nao_fazer",
        "comandos: [make]\ncaminhos: ['*.lock']",
    );
    home.conversation().run("make").denial();
    home.conversation().edit("yarn.lock").denial();
    assert_eq!(home.conversation().edit("../elsewhere/yarn.lock"), Silence);
    home.enter_repository("other", None);
    assert_eq!(
        [
            home.conversation().run("make"),
            home.conversation().edit("yarn.lock")
        ],
        [Silence, Silence]
    );
}

#[test]
fn a_path_rule_guards_every_way_of_editing_but_not_reading() {
    let home = with_rule("acme", "nao_fazer", "caminhos: [src/generated/**]");
    let file = home.folder.join("src/generated/new/api.rs");
    for (tool, field) in [
        ("Edit", "file_path"),
        ("Write", "file_path"),
        ("NotebookEdit", "notebook_path"),
    ] {
        home.conversation()
            .before(tool, json!({ field: file }))
            .denial();
    }
    assert_eq!(
        home.conversation()
            .before("Read", json!({ "file_path": file })),
        Silence
    );
    assert_eq!(home.conversation().edit("src/main.rs"), Silence);
    home.git(&["worktree", "add", ".claude/worktrees/fix"]);
    home.conversation()
        .edit(".claude/worktrees/fix/src/generated/api.rs")
        .denial();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&home.folder, home.user.join("link")).unwrap();
        home.conversation()
            .edit("../link/src/generated/api.rs")
            .denial();
    }
}

#[test]
fn a_global_path_rule_reaches_outside_the_project() {
    let home = with_rule("global", "nao_fazer", "caminhos: ['~/.ssh/', .env]");
    for path in [".env", "../elsewhere/.env", "../.ssh/config"] {
        home.conversation().edit(path).denial();
    }
    assert_eq!(home.conversation().edit(".ssh/config"), Silence);
    home.typed_note(
        "global",
        "nao_fazer",
        "The rule",
        &format!("caminhos: ['{}']", home.user.display()),
        "Why.",
    );
    home.run(&["reindex"]);
    home.conversation().edit("src/main.rs").denial();
}

#[test]
fn notes_about_a_file_come_when_it_is_edited_and_stop_nothing() {
    let home = with_rule(
        "acme",
        "nao_fazer",
        "ficheiros: ['./src/db.rs:42', 'src/api.rs#L7-L9']",
    );
    assert!(
        home.conversation()
            .edit("src/api.rs")
            .context()
            .contains("The rule")
    );
    home.typed_note(
        "other",
        "licao",
        "Theirs",
        "ficheiros: [src/db.rs]",
        "Another repository.",
    );
    home.run(&["reindex"]);
    let chat = home.conversation();
    assert_eq!(chat.edit("tests/src/db.rs"), Silence);
    let notes = chat.edit("src/db.rs").context();
    assert!(notes.contains("The rule") && !notes.contains("Theirs"));
    assert_eq!(chat.edit("src/db.rs"), Silence);
}

#[test]
fn a_rule_that_was_changed_or_deleted_by_hand_stops_nothing() {
    let home = with_rule("acme", "nao_fazer", "comandos: [make, ninja]");
    let id = home.typed_note(
        "acme",
        "nao_fazer",
        "The rule",
        "comandos: [ninja]",
        "Its reason.",
    );
    assert_eq!(home.conversation().run("make"), Silence);
    home.conversation().run("ninja").denial();
    fs::remove_file(home.notes.join(id)).unwrap();
    assert_eq!(home.conversation().run("ninja"), Silence);
}

#[test]
fn a_rule_saved_in_a_conversation_fires_in_it() {
    let home = Home::in_acme();
    let (chat, mut client) = (home.conversation(), home.mcp());
    chat.start("startup");
    client.save_with(
        json!({ "tipo": "nao_fazer", "titulo": "Use pnpm", "texto": "One lock file.", "comandos": ["npm install"] }),
    );
    chat.run("npm install").denial();
}

#[test]
fn a_trigger_that_matches_everything_is_refused_or_if_written_by_hand_reported() {
    let home = with_rule("acme", "nao_fazer", "comandos: ['*']\ncaminhos: ['**/*']");
    let chat = home.conversation();
    assert_eq!(
        [chat.run("* x"), chat.edit("src/main.rs")],
        [Silence, Silence]
    );
    assert!(
        chat.start("startup").context().contains("The rule"),
        "it counts as having no trigger"
    );
    let report = home.command(&["reindex"]).output().unwrap();
    assert!(
        String::from_utf8_lossy(&[report.stdout, report.stderr].concat())
            .contains("matches every file")
    );

    let mut client = home.mcp();
    for (field, trigger) in [
        ("comandos", "*"),
        ("caminhos", "**"),
        ("caminhos", home.folder.join("**").to_str().unwrap()),
    ] {
        let refusal = client.refuse(
            "memoria_adicionar",
            json!({ "tipo": "fazer", "titulo": "T", "texto": "x", field: [trigger] }),
        );
        assert!(refusal.contains(field), "{refusal}");
    }
    assert_eq!(home.note_files().len(), 1);
}

#[test]
fn a_folder_of_the_project_is_not_taken_for_one_that_the_checkout_is_in() {
    let home = Home::in_acme();
    let top = home.folder.ancestors().filter_map(|path| path.file_name());
    let outer = top.last().unwrap().to_str().unwrap();
    for written in [
        format!("./{outer}/"),
        format!("/{outer}/"),
        format!("/{outer}/**"),
    ] {
        home.typed_note(
            "acme",
            "nao_fazer",
            "The rule",
            &format!("caminhos: ['{written}']"),
            "Its reason.",
        );
        home.run(&["reindex"]);
        assert_eq!(
            home.conversation().edit("src/main.rs"),
            Silence,
            "{written}"
        );
        home.conversation().edit(&format!("{outer}/a.rs")).denial();
    }
}
