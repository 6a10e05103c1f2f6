//! Journal text that an update, a merge or a loose match must not lose or show.

use serde_json::{Value, json};

use super::{CONTEXT, Diary, TRACKER, file};
use crate::support::{assert_has, column, files_below};

fn section(field: &str, value: &str) -> Value {
    json!({ "field": field, "value": value })
}

#[test]
fn a_section_is_matched_by_whole_words_and_ends_at_an_underlined_heading() {
    let diary = Diary::new();
    diary.put(
        CONTEXT,
        "## Workout plan\nRun.\n\nHealth\n------\nAsthma.\n",
    );
    let mut client = diary.mcp();
    assert_has(
        &client.call("update_context", section("work", "Ship.")),
        &["added"],
        &[],
    );
    client.call(
        "update_context",
        section("workout", "Swim.\n\nPool\n----\nMonday."),
    );
    client.call("update_context", section("workout", "Row."));
    assert_eq!(
        diary.text(CONTEXT),
        "## Workout plan\nRow.\n\nHealth\n------\nAsthma.\n\n## work\nShip.\n"
    );
    client.call("update_context", section("health", "Fine."));
    assert_has(
        &diary.text(CONTEXT),
        &["Health\n------\nFine.\n\n## work"],
        &[],
    );
}

#[test]
fn a_section_keeps_what_another_client_added_since_it_was_read() {
    let diary = Diary::new();
    diary.put(CONTEXT, "## Deadlines\n- Report\n\n## Work\nShip.\n");
    let (mut one, mut other) = (diary.mcp(), diary.mcp());
    one.ask("get_context");
    other.call("update_context", section("deadlines", "- Report\n- Visa"));
    one.call("update_context", section("work", "Rest."));
    one.call("update_context", section("deadlines", "- Report\n- Taxes"));
    assert_eq!(
        diary.text(CONTEXT),
        "## Deadlines\n- Report\n- Visa\n- Taxes\n\n## Work\nRest.\n"
    );

    assert_has(
        &other.refuse("update_context", section("work", "Ship v2.")),
        &["Rest."],
        &[],
    );
    other.call("update_context", section("work", "Rest, then ship v2."));
}

#[test]
fn a_file_keeps_what_was_added_since_it_was_read() {
    let diary = Diary::new();
    diary.put("tools/a.md", "one\n\ntwo\n");
    let mut client = diary.mcp();
    client.call("read_memory_file", json!({ "path": "tools/a.md" }));
    diary.put("tools/a.md", "one\n\ntwo\n\nDB_PASSWORD=Tr0ub4dor3x\n");
    client.call("write_memory_file", file("tools/a.md", "ONE\n\ntwo\n"));
    assert_eq!(
        diary.text("tools/a.md"),
        "ONE\n\ntwo\n\nDB_PASSWORD=Tr0ub4dor3x\n"
    );
}

#[test]
fn only_a_bare_mark_finishes_a_date_to_come_however_it_is_written() {
    let diary = Diary::new();
    let day = diary.day(5);
    let lines = [
        format!("Visa interview {day} (form submitted)"),
        format!("Flight {day}, booking completed"),
        format!("Trial ends {day} unless cancelled"),
        day.strftime("Rent %Y/%m/%d").to_string(),
        day.strftime("Audit %B %-d, %Y").to_string(),
        day.strftime("Exam %Y-%-m-%-d").to_string(),
    ];
    diary.put(
        CONTEXT,
        format!(
            "## Deadlines\n- {}\n- Taxes {day} (done)\n",
            lines.join("\n- ")
        ),
    );
    let lines = lines.map(|line| format!("{day} (5d) | {line}"));
    assert_has(
        &diary.mcp().ask("get_deadlines"),
        &lines.each_ref().map(String::as_str),
        &["Taxes"],
    );
}

#[test]
fn items_that_differ_in_a_sign_are_two() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    client.summarise("Tuned", &["Set limit > 5", "Set limit < 5"]);
    client.call(
        "acknowledge_updates",
        json!({ "resolved_items": ["set limit > 5"] }),
    );
    assert_has(
        &client.ask("suggest_context_updates"),
        &["limit < 5"],
        &["limit > 5"],
    );
}

#[test]
fn a_git_conflict_is_named_and_both_its_sides_are_read() {
    let diary = Diary::new();
    let conflict = |ours: &str, theirs: &str| {
        format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> laptop\n")
    };
    let lists = format!(
        "\n## Open items\n- Alpha\n- Beta\n{}",
        conflict("- Gamma", "- Delta")
    );
    let summary = diary.summary(0, "work", "Merged", &lists);
    let tracker = format!(
        "{{ \"resolved_items\": [\n{}] }}\n",
        conflict("\"Alpha\"", "\"Beta\"")
    );
    diary.put(TRACKER, &tracker);
    let mut client = diary.mcp();
    for tool in ["get_context", "suggest_context_updates"] {
        assert_has(
            &client.ask(tool),
            &[
                "- Gamma",
                "- Delta",
                "_processed.json: It has the markers",
                &format!("{summary}: It has"),
            ],
            &["Alpha", "Beta", "=====", "HEAD", "laptop"],
        );
    }
    client.summarise("Goes on", &["Alpha"]);
    assert_eq!(diary.text(TRACKER), tracker);
    assert!(
        column(&diary.json(&["reindex"])["files"], "id").contains(&format!("journal:{TRACKER}"))
    );
}

#[test]
fn acknowledgements_leave_no_copies_of_the_tracker() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    let items =
        Vec::from_iter((0..crate::support::size(30, 500)).map(|number| format!("Item {number}")));
    client.summarise("Many", &Vec::from_iter(items.iter().map(String::as_str)));
    for item in &items {
        client.call("acknowledge_updates", json!({ "resolved_items": [item] }));
    }
    assert_has(
        &client.ask("suggest_context_updates"),
        &["Nothing is waiting"],
        &[],
    );
    assert!(
        !files_below(&diary.notes)
            .iter()
            .any(|path| path.to_str().unwrap().contains("_processed"))
    );
}

#[test]
fn a_file_written_from_a_private_project_is_seen_only_from_there() {
    let mut diary = Diary::new();
    diary.put("projects/shared.md", "For all.\n");
    let mut outside = diary.mcp();
    diary.enter_repository("clinic", None);
    diary.run(&["project", "--private"]);
    let mut inside = diary.mcp();
    inside.call("write_memory_file", file("projects/x.md", "lymphoma"));
    inside.call(
        "write_memory_file",
        file("projects/x.md", "lymphoma, again"),
    );
    inside.call("append_memory_file", file("projects/y.md", "lymphoma"));
    for path in ["projects/x.md", "projects/y.md"] {
        assert_has(
            &inside.call("read_memory_file", json!({ "path": path })),
            &["lymphoma"],
            &[],
        );
        outside.refuse("read_memory_file", json!({ "path": path }));
    }
    for path in ["projects/shared.md", "projects/x.json"] {
        inside.refuse("append_memory_file", file(path, "lymphoma"));
    }
    for header in [
        "project: [acme, clinic]\n---",
        "project: clinic",
        "<<<<<<< a\nproject: acme\n=======\nproject: clinic\n>>>>>>> b\n---",
    ] {
        diary.put(
            "sessions/z.md",
            format!("---\ndate: {}\n{header}\n\nlymphoma\n", diary.today),
        );
        outside.refuse("read_memory_file", json!({ "path": "sessions/z.md" }));
        assert_has(&outside.ask("get_context"), &[], &["lymphoma"]);
    }
    diary.put("sessions/z.md", "");
    assert_eq!(outside.search("lymphoma"), [""; 0]);
    let replies = [
        inside.call("update_context", section("work", "Busy.")),
        inside.call(
            "update_state",
            json!({ "section": "focus", "content": "Busy." }),
        ),
    ];
    replies
        .iter()
        .for_each(|reply| assert_has(reply, &["every project reads"], &[]));
}

#[test]
fn the_context_puts_the_current_project_first_and_labels_the_others() {
    let mut diary = Diary::new();
    diary.enter_repository("shop", None);
    let mut shop = diary.mcp();
    shop.summarise("Fixed the cart", &["Test the cart"]);
    diary.enter_repository("blog", None);
    diary.mcp().summarise("Wrote a post", &["Proofread"]);
    let context = shop.ask("get_context");
    let at = |text: &str| {
        context
            .find(text)
            .unwrap_or_else(|| panic!("{text}: {context}"))
    };
    assert!(
        at("Fixed the cart") < at("(blog) Wrote a post")
            && at("Test the cart") < at("(blog) Proofread")
    );
}
