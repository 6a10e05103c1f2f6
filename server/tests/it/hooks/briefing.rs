//! The briefing at the start of a conversation, and `memoria brief`.

use std::fs;

use serde_json::json;

use crate::support::hook::Answer::Silence;
use crate::support::{Home, assert_has, files_below};

#[track_caller]
fn briefing(home: &Home) -> String {
    home.conversation().start("startup").context()
}

fn day(offset: i64) -> jiff::civil::Date {
    jiff::Timestamp::now().in_tz("UTC").unwrap().date() + jiff::Span::new().days(offset)
}

#[track_caller]
fn assert_in_order(text: &str, pieces: &[&str]) {
    let places: Vec<_> = pieces.iter().map(|piece| text.find(piece)).collect();
    assert!(
        places[0].is_some() && places.is_sorted(),
        "{pieces:?} in {text}"
    );
}

#[test]
fn it_has_what_applies_here_in_order_and_the_command_prints_the_same() {
    let home = Home::in_acme();
    home.git(&["switch", "--create", "feature/arena-12-cache"]);
    home.typed_note("global", "fazer", "Answer briefly", "", "One paragraph.");
    home.typed_note(
        "acme",
        "historico",
        "Sibling",
        "tarefa: ARENA-13\nepico: ARENA-1",
        "The same epic.",
    );
    home.typed_note(
        "acme",
        "historico",
        "Cache so far",
        "tarefa: ARENA-12\nepico: ARENA-1",
        "Half done.",
    );
    home.typed_note(
        "acme",
        "fazer",
        "Staging is shared",
        "fixada: true",
        "Ask first.",
    );
    home.typed_note("acme", "licao", "Unwanted lesson", "", "Not pinned.");
    home.typed_note(
        "acme",
        "fazer",
        "Unwanted triggered",
        "comandos: [make]",
        "It comes when it is due.",
    );
    home.typed_note(
        "other",
        "fazer",
        "Unwanted elsewhere",
        "fixada: true",
        "Another project.",
    );
    home.typed_note(
        "inbox",
        "fazer",
        "Unwanted unfiled",
        "fixada: true",
        "No project.",
    );

    let text = briefing(&home);
    assert_in_order(
        &text,
        &[
            "Staging is shared",
            "Ask first.",
            "Cache so far",
            "Sibling",
            "Answer briefly",
        ],
    );
    assert!(
        !text.contains("Unwanted") && text.matches("Ask first.").count() == 1,
        "{text}"
    );
    assert_eq!(home.run(&["brief"]).trim_end(), briefing(&home));
    assert_eq!(home.json(&["brief"])["notes"].as_array().unwrap().len(), 4);
}

#[test]
fn it_has_this_project_s_recent_open_items_and_the_near_deadlines() {
    let mut home = Home::in_acme();
    let lines = [
        (-20, "Unwanted long missed"),
        (-3, "Tax return"),
        (5, "Renew with password=hunter99x"),
        (40, "Unwanted far"),
    ];
    let lines: String = lines
        .iter()
        .map(|(offset, text)| format!("- {text}, due {}\n", day(*offset)))
        .collect();
    home.write(
        "_journal/context/context.md",
        format!("## Deadlines\n\n{lines}"),
    );
    home.write(
        &format!("_journal/sessions/{}_work.md", day(-40)),
        format!("---\ndate: {}\nproject: acme\nsession_type: work\n---\n\n## Open items\n- Unwanted old\n", day(-40)),
    );
    let leave = |home: &Home, item: &str| {
        home.mcp().call(
            "log_session_summary",
            json!({ "session_type": "work", "highlights": "Worked.", "open_items": [item] }),
        )
    };
    leave(&home, "Backfill the ledger");
    home.typed_note("acme", "fazer", "Answer briefly", "", "One paragraph.");
    let acme = home.folder.clone();
    home.enter_repository("other", None);
    leave(&home, "Unwanted elsewhere");
    home.folder = acme;

    let text = briefing(&home);
    assert_in_order(
        &text,
        &[
            "Backfill the ledger",
            "overdue: Tax return",
            "days: Renew",
            "Answer briefly",
        ],
    );
    assert!(
        !text.contains("Unwanted") && !text.contains("hunter99x"),
        "{text}"
    );
}

#[test]
fn neither_pinned_notes_nor_long_missed_deadlines_push_out_today_s() {
    let home = Home::in_acme();
    for number in 0..5 {
        home.typed_note(
            "acme",
            "licao",
            &format!("Pin {number}"),
            "fixada: true",
            &"word ".repeat(170),
        );
    }
    for number in 0..40 {
        home.typed_note(
            "acme",
            "fazer",
            &format!("Rule {number}"),
            "",
            &"word ".repeat(10),
        );
    }
    let missed = (-12..-5).map(|offset| {
        format!(
            "- {} Send the quarterly figures of the region to the accountant\n",
            day(offset)
        )
    });
    let today =
        "Renew the production certificate before it lapses tonight, and tell the on-call engineer";
    home.write(
        "_journal/context/context.md",
        format!(
            "## Deadlines\n{}- {} {today}\n",
            missed.collect::<String>(),
            day(0)
        ),
    );
    assert_in_order(
        &briefing(&home),
        &[
            "Pin ",
            today,
            "days overdue",
            "of the pinned notes",
            "of the deadlines",
        ],
    );
}

#[test]
fn with_nothing_to_say_it_says_nothing() {
    let home = Home::in_acme();
    home.typed_note("acme", "licao", "A lesson", "", "Not pinned.");
    assert_has(
        &home.conversation().start("startup").context(),
        &["1 saved", "A lesson"],
        &[],
    );
    assert_eq!(home.conversation().start("startup"), Silence);
    assert_eq!(home.run(&["brief"]), "");
}

#[test]
fn of_500_rules_it_has_the_pinned_one_and_whole_others_and_counts_the_rest() {
    let home = Home::in_acme();
    for number in 0..500 {
        let fields = if number == 377 { "fixada: true" } else { "" };
        home.typed_note(
            "acme",
            "fazer",
            &format!("Rule {number}"),
            fields,
            "यह नियम हमेशा लागू होता है। The end.",
        );
    }
    let text = briefing(&home);
    let shown = text.matches("- Rule ").count();
    assert!(
        text.contains("Rule 377") && shown > 20 && text.matches("The end.").count() == shown,
        "{text}"
    );
    assert!(
        text.contains(&format!("Left out: {} of the rules", 500 - shown)),
        "{text}"
    );
}

#[test]
fn a_long_task_leaves_room_for_the_rules() {
    let home = Home::in_acme();
    home.git(&["switch", "--create", "ARENA-12"]);
    for number in 0..40 {
        home.typed_note(
            "acme",
            "historico",
            &format!("Day {number}"),
            "tarefa: ARENA-12",
            &"Work. ".repeat(90),
        );
    }
    home.typed_note(
        "acme",
        "nao_fazer",
        "No mocks",
        "",
        "Use the real database.",
    );
    assert_in_order(
        &briefing(&home),
        &["Day 0", "No mocks", "of the notes of the task"],
    );
}

#[test]
fn the_most_used_rule_comes_first_and_being_briefed_is_no_use() {
    let home = Home::in_acme();
    home.typed_note("acme", "fazer", "Alpha", "", "First by name.");
    (0..3).for_each(|_| drop(briefing(&home)));
    let used = home.typed_note("acme", "fazer", "Zulu", "", "Last by name.");
    assert_in_order(&briefing(&home), &["Alpha", "Zulu"]);
    home.mcp().call("get_memory", json!({ "name": used }));
    crate::support::eventually("the use is logged", || {
        let text = briefing(&home);
        text.find("Zulu") < text.find("Alpha")
    });
}

#[test]
fn a_briefed_note_is_not_offered_again() {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "licao",
        "Retries duplicate payments",
        "fixada: true",
        "Send a key.",
    );
    let chat = home.conversation();
    chat.start("startup").context();
    assert_eq!(chat.prompt("retries duplicate payments"), Silence);
    home.conversation()
        .prompt("retries duplicate payments")
        .context();
}

#[test]
fn a_save_is_briefed_in_its_subfolder_and_worktree_but_not_in_a_namesake() {
    let mut home = Home::new();
    home.enter_repository("a/api", None);
    home.run(&[
        "add",
        "--tipo=fazer",
        "--titulo=Use tabs",
        "--texto=The team does.",
    ]);
    home.git(&["worktree", "add", "../linked"]);
    for folder in ["a/api/src/deep", "a/linked"] {
        home.folder = home.user.join(folder);
        fs::create_dir_all(&home.folder).unwrap();
        assert!(briefing(&home).contains("Use tabs"), "{folder}");
    }
    home.enter_repository("b/api", None);
    assert_eq!(home.conversation().start("startup"), Silence);
    home.set("CLAUDE_PROJECT_DIR", home.user.join("a/api"));
    assert!(
        briefing(&home).contains("Use tabs"),
        "the launch folder outranks where the shell has gone"
    );
}

#[test]
fn a_start_mends_a_damaged_index_for_the_hooks_after_it() {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "nao_fazer",
        "No make",
        "comandos: [make]\nfixada: true",
        "Use just.",
    );
    home.run(&["reindex"]);
    for file in files_below(&home.notes.join(".indice"))
        .iter()
        .filter(|file| file.extension().is_some())
    {
        fs::write(file, "junk".repeat(2000)).unwrap();
    }
    assert!(briefing(&home).contains("No make"));
    home.conversation().run("make").denial();
}
