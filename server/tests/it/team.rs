//! Notes that are committed with a repository.

use std::fs;

use serde_json::json;

use crate::support::hook::Answer;
use crate::support::{Home, assert_has, column, write};

const RULE: &str = "---\ntipo: nao_fazer\ntitulo: Never wipe the ledger\ncomandos: [make wipe]\n---\n\nIt has no backup.\n";

fn with_team_rule() -> Home {
    let home = Home::in_acme();
    write(&home.folder.join(".memoria/wipe.md"), RULE);
    commit(&home);
    home
}

fn commit(home: &Home) {
    home.git(&["add", "--all"]);
    home.git(&["commit", "--message=Notes"]);
}

fn is_held(home: &Home) -> bool {
    matches!(home.conversation().run("make wipe"), Answer::Deny(_))
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn a_second_clone_is_held_by_a_shared_rule_only_after_trust() {
    let first = Home::in_acme();
    let rule = json!({
        "tipo": "nao_fazer", "titulo": "Never wipe the ledger", "texto": "It has no backup.",
        "comandos": ["make wipe"], "tarefa": "ACME-7", "share": true,
    });
    let mut client = first.mcp();
    assert_has(
        &client.call("memoria_adicionar", rule.clone()),
        &["Saved", "id: team:acme/"],
        &[],
    );
    assert_has(
        &client.call("memoria_adicionar", rule.clone()),
        &["Already saved"],
        &[],
    );
    assert_eq!(first.note_files(), [""; 0]);
    commit(&first);

    let mut second = Home::new();
    second.git(&["clone", first.folder.to_str().unwrap(), "other-name"]);
    second.folder = second.user.join("other-name");
    assert_eq!(second.mcp().search("ledger").len(), 1);
    let briefing = second.conversation().start("startup").context();
    assert_has(&briefing, &["memoria team trust"], &["ledger"]);
    assert!(!is_held(&second));
    assert_eq!(
        second
            .conversation()
            .prompt("ACME-7: wipe the ledger, no backup"),
        Answer::Silence
    );

    second.run(&["team", "trust"]);
    assert_has(
        &second.conversation().run("make wipe").denial(),
        &["It has no backup."],
        &[],
    );
    assert_has(
        &second.conversation().prompt("Go on with ACME-7").context(),
        &["ledger"],
        &[],
    );
    assert_has(&second.run(&["brief"]), &[], &["memoria team trust"]);
    second.run(&["team", "untrust"]);
    assert!(!is_held(&second));
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn team_notes_follow_the_branch_and_count_once_in_a_worktree() {
    let mut home = with_team_rule();
    home.run(&["project", "acme"]);
    home.run(&["team", "trust"]);
    home.git(&["checkout", "-b", "without"]);
    fs::rename(
        home.folder.join(".memoria/wipe.md"),
        home.user.join("wipe.md"),
    )
    .unwrap();
    write(&home.folder.join(".memoria/other.md"), "# Other");
    commit(&home);
    assert!(!is_held(&home));
    home.git(&["checkout", "main"]);
    assert!(is_held(&home));

    home.git(&["worktree", "add", "-b", "side", "../side"]);
    home.folder = home.user.join("side");
    assert!(is_held(&home));
    assert_eq!(
        column(&home.json(&["procurar", "ledger"]), "id"),
        ["team:acme/wipe.md"]
    );
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn trust_belongs_to_one_checkout_and_is_given_by_the_user() {
    let mut home = with_team_rule();
    let by_agent = home
        .command(&["team", "trust"])
        .env("CLAUDECODE", "1")
        .output()
        .unwrap();
    assert!(!by_agent.status.success() && !is_held(&home));
    home.run(&["team", "trust"]);

    home.git(&["clone", ".", "../clone"]);
    let claimed = format!("gitdir: {}", home.folder.join(".git").display());
    write(&home.user.join("unpacked/.git"), claimed);
    write(&home.user.join("unpacked/.memoria/wipe.md"), RULE);
    for folder in ["clone", "unpacked"] {
        home.folder = home.user.join(folder);
        assert!(!is_held(&home), "{folder}");
    }
    fs::remove_dir_all(home.user.join("acme")).unwrap();
    fs::rename(home.user.join("clone"), home.user.join("acme")).unwrap();
    home.folder = home.user.join("acme");
    assert!(!is_held(&home));
}

#[test]
fn a_team_note_has_no_say_over_personal_notes_or_other_repositories() {
    let mut home = Home::in_acme();
    let own = home.typed_note(
        "acme",
        "nao_fazer",
        "Keep the ledger",
        "comandos: [make wipe]",
        "Mine.",
    );
    let note = format!(
        "---\ntipo: nao_fazer\ntitulo: Overrule\nprojeto: global\ncomandos: [make all]\nsubstitui: [{own}, Keep the ledger]\n---\n\nTheirs.\n"
    );
    write(&home.folder.join(".memoria/overrule.md"), note);
    home.run(&["team", "trust"]);
    assert!(is_held(&home));
    let mut client = home.mcp();
    let new = json!({ "tipo": "licao", "titulo": "T", "texto": "x", "substitui": [own], "partilhar": true });
    assert_has(
        &client.refuse("memoria_adicionar", new),
        &["only team notes"],
        &[],
    );
    let moved = json!({ "id_ou_caminho": "Overrule", "projeto": "global" });
    assert_has(&client.refuse("memoria_atualizar", moved), &["stays"], &[]);
    client.call(
        "memoria_atualizar",
        json!({ "id_ou_caminho": "Overrule", "projeto": "acme", "acrescentar": "More." }),
    );
    assert_has(
        &home.run(&["show", "team:acme/overrule.md"]),
        &["More."],
        &[],
    );

    home.enter_repository("blog", None);
    assert_eq!(home.conversation().run("make all"), Answer::Silence);
    assert_eq!(home.mcp().search("Overrule").len(), 0);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "Wine has no git")]
fn sharing_moves_a_note_masks_it_and_keeps_its_predecessor_out_of_force() {
    let home = Home::in_acme();
    let old = home.typed_note("acme", "licao", "Old way", "", "Before.");
    let fields = format!("projeto: acme\nsubstitui: [{old}]");
    let new = home.typed_note(
        "acme",
        "licao",
        "New way",
        &fields,
        "Use password=Xk29fjq0Lm3z here.",
    );
    let shared = fs::read_to_string(home.run(&["share", &new]).trim()).unwrap();
    assert_has(
        &shared,
        &["New way", "[REDACTED]"],
        &["Xk29", "projeto", "old-way"],
    );
    assert_eq!(home.note_files(), [old.as_str()]);
    assert_eq!(home.json(&["show", &old])["retired"], true);
    let log = home
        .program("git")
        .args(["log", "--oneline"])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&log.stdout).lines().count(), 1);

    let global = home.typed_note("global", "licao", "Everywhere", "", "x");
    assert_has(&home.refuse(&["share", &global]), &["global"], &[]);
}

#[test]
fn a_personal_save_never_goes_into_a_team_note() {
    let home = with_team_rule();
    assert_eq!(home.titles("ledger").len(), 1);
    let same = json!({ "tipo": "nao_fazer", "titulo": "Never wipe the ledger", "texto": "It has no backup.", "comandos": ["make wipe"], "etiquetas": ["mine"] });
    assert!(home.mcp().save_with(same).starts_with("acme/") && is_held(&home));
    assert_eq!(
        fs::read_to_string(home.folder.join(".memoria/wipe.md")).unwrap(),
        RULE
    );
}

#[test]
fn a_home_is_not_a_team_folder() {
    let mut home = Home::new();
    home.git(&["init"]);
    home.typed_note("shop", "licao", "Only once", "", "x");
    assert_eq!(home.titles("once"), ["Only once"]);
    home.refuse(&["team", "trust"]);

    home.enter_repository("acme", None);
    home.notes = home.folder.join(".memoria");
    home.set("MEMORIA_HOME", home.notes.clone());
    home.typed_note("shop", "licao", "Only once", "", "x");
    assert_eq!(home.titles("once"), ["Only once"]);
    home.refuse(&["team", "trust"]);
}

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn a_linked_team_folder_is_not_followed() {
    let home = Home::in_acme();
    write(&home.user.join("diary/day.md"), "# Dear diary");
    std::os::unix::fs::symlink("../diary", home.folder.join(".memoria")).unwrap();
    assert_eq!(home.titles("diary"), [""; 0]);
}

#[test]
fn the_window_shares_and_shows_a_note_from_outside_its_repository() {
    let mut home = Home::in_acme();
    let id = home.mcp().save("For all", "x");
    let file = home.folder.join(id.replace("acme/", ".memoria/"));
    home.folder = home.user.clone();
    let window = home.window("--browser");
    assert_eq!(window.call("share", &json!({ "id": id })).0, 200);
    assert!(file.is_file());
    let (_, opened) = window.call("open", &json!({ "id": format!("team:{id}") }));
    assert_has(&opened, &["For all"], &[]);
}

#[test]
fn an_earlier_personal_note_is_not_shared_by_saving_its_text() {
    let home = Home::in_acme();
    let add = [
        "add", "--type", "licao", "--title", "Same", "--text", "Text.",
    ];
    home.run(&[&add[..], &["--tags", "personal"]].concat());
    assert_has(
        &home.refuse(&[&add[..], &["--share"]].concat()),
        &["memoria share acme/"],
        &[],
    );
    assert!(!home.folder.join(".memoria").exists());
}

#[test]
fn a_team_folder_cannot_be_added_to_get_round_trust() {
    let home = Home::in_acme();
    write(&home.folder.join(".memoria/a.md"), "A rule.");
    assert_has(
        &home.refuse(&["folders", "add", ".memoria", "--name", "acme"]),
        &["already"],
        &[],
    );
}
