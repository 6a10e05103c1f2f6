//! The context file and the state file, and `get_context`.

use serde_json::json;

use super::{CONTEXT, CONTEXT_BUDGET, Diary};
use crate::support::assert_has;

#[test]
fn filling_an_empty_section_keeps_the_next_one() {
    let diary = Diary::new();
    diary.put(CONTEXT, "## Work\n## Personal\nDentist\n## Last");
    let mut client = diary.mcp();
    client.call(
        "update_context",
        json!({ "field": "work", "value": "Audit" }),
    );
    client.call(
        "update_context",
        json!({ "field": "last", "value": "## Last\nEnd\n## Inner\nx" }),
    );
    assert_eq!(
        diary.text(CONTEXT),
        "## Work\nAudit\n\n## Personal\nDentist\n## Last\nEnd\n### Inner\nx\n"
    );
}

#[test]
fn an_update_finds_the_one_real_heading_and_keeps_it() {
    let diary = Diary::new();
    let decoys = "## Focus\n### Next week\n```\n## Next\n```\n<!--\n## Next\n-->\n## Open bugs\n## Open questions\n";
    diary.put("_state.md", format!("{decoys}## Next steps\nold\n"));
    let mut client = diary.mcp();
    client.call(
        "update_state",
        json!({ "section": "Next", "content": "new" }),
    );
    assert_has(
        &client.refuse("update_state", json!({ "section": "Open", "content": "x" })),
        &["Open bugs; Open questions"],
        &[],
    );
    assert_eq!(
        diary.text("_state.md"),
        format!("{decoys}## Next steps\nnew\n")
    );
}

#[test]
fn only_the_files_own_updated_date_is_refreshed() {
    let diary = Diary::new();
    let text = |day, work| {
        format!(
            "---\nupdated: {day}\n---\n## Notes\nThe licence was updated: 2020-01-01\nupdated: 2020-01-01\n## Work\n{work}\n"
        )
    };
    diary.put(CONTEXT, text(diary.day(-9), "old"));
    diary
        .mcp()
        .call("update_context", json!({ "field": "Work", "value": "new" }));
    assert_eq!(diary.text(CONTEXT), text(diary.today, "new"));
}

#[test]
fn an_update_makes_a_missing_file_or_section() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    client.call(
        "update_state",
        json!({ "section": "Focus", "content": "Audit" }),
    );
    assert_has(
        &client.ask("get_state"),
        &["## Focus\nAudit\n\n## Done"],
        &[],
    );
    assert_has(
        &client.call(
            "update_context",
            json!({ "field": "Health", "value": "Fine" }),
        ),
        &["added"],
        &[],
    );
    assert!(
        diary
            .text(CONTEXT)
            .ends_with("TECHNICAL\n\n## Health\nFine\n")
    );
}

#[test]
fn the_context_keeps_its_budget_and_says_what_it_left_out() {
    let diary = Diary::new();
    let long: String = (0..3000)
        .map(|number| format!("- line {number} of a long list\n"))
        .collect();
    diary.put(
        CONTEXT,
        format!(
            "## Work\n{long}## Personal\nAllergic to nuts\n## Deadlines\n- {} Renew the visa\n",
            diary.day(2)
        ),
    );
    diary.put("_state.md", format!("## Focus\nShipping\n## Done\n{long}"));
    diary.summary(
        0,
        "work",
        &"Long. ".repeat(5000),
        &format!("\n## Open items\n{long}"),
    );
    diary.summary(-20, "work", "Old", "");
    diary.write(
        "global/rule.md",
        "---\ntipo: fazer\ntitulo: Answer briefly\n---\nAlways.",
    );
    let context = diary.mcp().ask("get_context");
    assert!(
        context.chars().count() <= CONTEXT_BUDGET,
        "{}",
        context.len()
    );
    let expected = [
        "Answer briefly",
        "Allergic to nuts",
        "Shipping",
        "[cut",
        "lines of the context file",
        "open items (suggest",
        "Archiving is due: 1",
    ];
    assert_has(&context, &expected, &[]);
    assert_eq!(
        context.matches("Renew the visa").count(),
        2,
        "among the deadlines, and in the file"
    );
}

#[test]
fn an_unclosed_fence_or_comment_never_costs_another_section() {
    for (stray, later) in [
        ("Strip the <!-- marker from templates", "staging --> prod"),
        ("<!-- to do", "staging --> prod"),
        ("```sh\nmake deploy", "```\nssh prod\n```"),
    ] {
        let diary = Diary::new();
        let mut client = diary.mcp();
        for (field, value) in [
            ("Personal", "Allergic to nuts"),
            ("Technical", later),
            ("Active work", stray),
            ("Active work", "Audit"),
        ] {
            client.call("update_context", json!({ "field": field, "value": value }));
        }
        assert_has(
            &diary.text(CONTEXT),
            &["WORK\nAudit\n\n## 🎯 PROJECTS", "Allergic to nuts", later],
            &[stray],
        );
    }
}

#[test]
fn an_update_that_could_swallow_a_section_is_refused() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    for (text, field, value) in [
        (
            "## Work\n```sh\nmake\n## Personal\nNuts\n## Technical\n```\nssh\n```\n",
            "Work",
            "Audit",
        ),
        (
            "## Work\n```sh\nmake\n## Personal\nNuts\n",
            "Technical",
            "```\nssh\n```",
        ),
        ("## Work\n## Personal\nNuts -->\n", "Work", "<!-- to do"),
    ] {
        diary.put(CONTEXT, text);
        assert_has(
            &client.refuse("update_context", json!({ "field": field, "value": value })),
            &["not closed"],
            &[],
        );
        assert_eq!(diary.text(CONTEXT), text);
    }
}
