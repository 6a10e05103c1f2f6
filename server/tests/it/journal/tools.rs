//! The tools as a whole, and the folders and settings that they work in.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use super::{Diary, file, summary_text};
use crate::support::{Client, Home, assert_has, column, write};

fn tool_list(client: &mut Client) -> Value {
    client.request("tools/list", json!({})).unwrap()
}

#[test]
fn all_twenty_seven_tools_work_in_one_conversation() {
    let mut diary = Diary::new();
    write(
        &diary.user.join("memories/editor.md"),
        "---\nname: editor\ndescription: Uses Helix\ntype: user\n---\nSee [[Cache keys]].",
    );
    diary.set("CLAUDE_MEMORY_DIR", "~/memories");
    diary.summary(-20, "work", "Evaluated varnish", "");
    let (summary, deadline) = (
        format!("{}_work.md", diary.today),
        format!("- {} Ship it", diary.day(1)),
    );
    let steps = [
        (
            "memoria_adicionar",
            json!({ "tipo": "licao", "titulo": "Cache keys", "texto": "Include the locale", "projeto": "acme" }),
            "Saved",
        ),
        (
            "memoria_atualizar",
            json!({ "id_ou_caminho": "Cache keys", "acrescentar": "And the currency" }),
            "Updated",
        ),
        (
            "memoria_relacionadas",
            json!({ "id_ou_caminho": "Cache keys" }),
            "auto-memory:chosen/editor.md",
        ),
        (
            "get_memory",
            json!({ "name": "editor" }),
            "See [[Cache keys]].",
        ),
        ("list_memories", json!({ "type": "user" }), "Uses Helix"),
        (
            "find_related",
            json!({ "name": "editor" }),
            "Links to:\nCache keys",
        ),
        (
            "update_context",
            json!({ "field": "deadlines", "value": deadline }),
            "updated the section \"⏰ DEADLINES\"",
        ),
        ("get_deadlines", json!({}), "(1d)"),
        (
            "update_state",
            json!({ "section": "Focus", "content": "Caching" }),
            "OK",
        ),
        ("get_state", json!({}), "Caching"),
        (
            "log_session_summary",
            json!({ "session_type": "work", "highlights": "Tuned it", "context_updates": ["Uses a CDN"], "open_items": null }),
            &summary,
        ),
        (
            "get_recent_activity",
            json!({ "days": "1" }),
            "**[work]** Tuned it",
        ),
        (
            "log_entry",
            json!({ "title": "Chose a CDN", "content": "It is cheaper", "type": "decision" }),
            "_decision_1.md",
        ),
        (
            "memoria_procurar",
            json!({ "texto": "cheaper" }),
            "Chose a CDN [log",
        ),
        ("suggest_context_updates", json!({}), "Uses a CDN"),
        (
            "acknowledge_updates",
            json!({ "processed_sessions": [summary] }),
            "1 summaries processed",
        ),
        (
            "write_memory_file",
            file("projects/cdn/plan.md", "# Plan\nStatus: done\n"),
            "20 bytes",
        ),
        (
            "append_memory_file",
            file("tools/purge.md", "curl"),
            "4 bytes",
        ),
        (
            "read_memory_file",
            json!({ "path": "tools/purge.md" }),
            "curl",
        ),
        (
            "list_memory_files",
            json!({}),
            "projects/ (1 Markdown files)",
        ),
        ("get_context", json!({}), "Chose a CDN"),
        ("archive", json!({}), "projects/cdn/plan.md"),
        ("search_archive", json!({ "query": "varnish" }), "No match"),
        ("archive", json!({ "dry_run": false }), "moved 1 files"),
        (
            "search_archive",
            json!({ "query": "varnish" }),
            "Evaluated varnish",
        ),
        (
            "archive_project",
            json!({ "path": "projects/cdn" }),
            "archive/projects/cdn",
        ),
        (
            "archive_generic",
            json!({ "file_path": "tools/purge.md", "reason": "Automated" }),
            "archive/tools/",
        ),
        (
            "read_memory_file",
            json!({ "path": "archive/digest/tools_digest.md" }),
            "- `tools/purge.md` — Automated",
        ),
        (
            "search_memory",
            json!({ "query": "plan", "limit": 1 }),
            "journal:archive/projects/cdn/plan.md",
        ),
        ("reflect", json!({ "topic": "CDN" }), "oldest first"),
    ];
    let mut client = diary.mcp();
    for (tool, arguments, expected) in &steps {
        assert_has(&client.call(tool, arguments.clone()), &[expected], &[]);
    }
    let listed = BTreeSet::from_iter(column(&tool_list(&mut client)["result"]["tools"], "name"));
    assert_eq!(
        listed,
        steps.iter().map(|(tool, ..)| tool.to_string()).collect()
    );
    assert_eq!(listed.len(), 27);
    let reference = include_str!("../../../../docs/tools.md");
    assert!(
        listed
            .iter()
            .all(|tool| reference.contains(&format!("| `{tool}("))),
        "docs/tools.md lacks a tool"
    );
}

#[test]
fn the_list_and_the_instructions_stay_small() {
    let mut client = Home::new().mcp();
    let list = tool_list(&mut client);
    assert!(
        list.to_string().len() < 14_000,
        "{}",
        list.to_string().len()
    );
    assert!(
        client.hello["instructions"]
            .as_str()
            .unwrap()
            .chars()
            .count()
            < 2000
    );
    let tools = list["result"]["tools"].as_array().unwrap();
    let loaded = tools
        .iter()
        .filter(|tool| tool["_meta"]["anthropic/alwaysLoad"] == true)
        .cloned()
        .collect();
    assert_eq!(
        column(&loaded, "name"),
        [
            "memoria_procurar",
            "memoria_adicionar",
            "get_context",
            "log_session_summary"
        ]
    );
}

#[test]
fn groups_pick_their_tools() {
    let home = Home::new();
    let names = |groups| {
        column(
            &tool_list(&mut Client::start(
                home.command(&["mcp", "--tools", groups]),
            ))["result"]["tools"],
            "name",
        )
    };
    assert_eq!(
        names("auto-memory"),
        [
            "search_memory",
            "get_memory",
            "list_memories",
            "find_related"
        ]
    );
    assert_eq!(
        [
            names("journal").len(),
            names("notes").len(),
            names("journal,auto-memory").len()
        ],
        [20, 5, 23]
    );
}

#[test]
fn a_folder_of_memoria_mcp_opens_in_either_language_and_reading_changes_nothing() {
    let hungarian = json!({
        "dir_logs": "naplo", "dir_projects": "projektek", "dir_tools": "eszkozok", "dir_context": "kontextus",
        "dir_archive": "archiv", "context_file": "helyzet.md", "retention_days": "14", "_comment": "x"
    });
    let layouts = [
        (
            json!({}),
            ["logs", "projects", "context/context.md", "archive"],
            ["Context changes", "Open items"],
            "\n",
        ),
        (
            hungarian,
            ["naplo", "projektek", "kontextus/helyzet.md", "archiv"],
            ["Kontextus valtozasok", "Nyitott elemek"],
            "\r\n",
        ),
    ];
    for (config, [logs, projects, context, archive], [changes, open], line_end) in layouts {
        let diary = Diary::new();
        let put = |path: String, text: String| diary.put(&path, text.replace('\n', line_end));
        let (day, old) = (diary.day(-1), diary.day(-14));
        put("memoria.config.json".into(), format!("{config:#}"));
        put(
            context.into(),
            format!("# Helyzet\n\n## Határidők\n- {} Beadandó\n", diary.day(6)),
        );
        put("_state.md".into(), "## Focus\nThesis\n".into());
        let lists = format!("\n## {changes}\n- New address\n\n## {open}\n- Call the bank\n");
        put(
            format!("sessions/{day}_work.md"),
            summary_text(day, "work", "Fixed: parser", &lists),
        );
        put(
            format!("{logs}/{old}_decision_1.md"),
            format!("---\ndate: {old}\nentry: 1\ntype: decision\n---\n\n# Szakdolgozat\n\nTéma\n"),
        );
        put(format!("{projects}/.gitkeep"), String::new());
        put(format!("{projects}/.a.md.tmp"), "left over".into());
        let (before, mut client) = (diary.snapshot(), diary.mcp());
        let reads = [
            (
                "get_context",
                json!({}),
                vec![
                    "Beadandó",
                    "Thesis",
                    "Fixed: parser",
                    "Szakdolgozat",
                    "Call the bank",
                ],
            ),
            ("get_deadlines", json!({}), vec!["URGENT", "(6d)"]),
            ("get_state", json!({}), vec!["## Focus\nThesis"]),
            (
                "get_recent_activity",
                json!({}),
                vec!["**[work]** Fixed: parser"],
            ),
            (
                "suggest_context_updates",
                json!({}),
                vec!["- New address (", "- Call the bank ("],
            ),
            (
                "search_memory",
                json!({ "query": "tema" }),
                vec!["Szakdolgozat"],
            ),
            (
                "reflect",
                json!({ "topic": "parser" }),
                vec!["Fixed: parser"],
            ),
            (
                "list_memory_files",
                json!({ "subdir": projects }),
                vec!["no files"],
            ),
            ("archive", json!({}), vec!["Dry run: 1 "]),
        ];
        for (tool, arguments, expected) in reads {
            assert_has(&client.call(tool, arguments), &expected, &["\r"]);
        }
        assert_eq!(diary.snapshot(), before);
        client.archive_now();
        assert_has(
            &diary.text(&format!("{archive}/{logs}_{}.md", old.strftime("%Y-%m"))),
            &[&format!("## {old} — {old}_decision_1.md\n# Szak")],
            &[],
        );
    }
}

#[test]
fn a_summary_is_written_as_memoria_mcp_reads_it() {
    let mut diary = Diary::new();
    diary.enter_repository("code/shop", None);
    let (mut client, day) = (diary.mcp(), diary.today);
    client.call(
        "log_session_summary",
        json!({ "session_type": "work", "highlights": "Done", "context_updates": ["a"], "open_items": ["b\nc"] }),
    );
    let text = diary.text(&format!("sessions/{day}_work.md"));
    let time = text.lines().nth(2).unwrap();
    assert!(time.starts_with("time: 1"), "{time}");
    let body = format!(
        "# Session: work — {day}\n\nDone\n\n## Context changes\n- a\n\n## Open items\n- b c\n"
    );
    assert_eq!(
        text,
        format!(
            "---\ndate: {day}\n{time}\nproject: shop\nsession_type: work\nhighlights: Done\n---\n\n{body}"
        )
    );
}

#[test]
fn the_environment_comes_before_the_files() {
    let mut diary = Diary::new();
    diary.put(
        "memoria.config.json",
        r#"{"dir_logs": "from-file", "dir_sessions": "talks", "retention_days": 90}"#,
    );
    diary.write("config.json", r#"{"journal_root": "~/recorded"}"#);
    diary.set("MEMORIA_DIR_LOGS", "from-variable");
    diary.set("MEMORIA_RETENTION_DAYS", "0");
    let mut client = diary.mcp();
    assert_has(
        &client.call("log_entry", json!({ "title": "x", "content": "" })),
        &["from-variable/"],
        &[],
    );
    assert!(client.summarise("x", &[]).starts_with("talks/"));
    assert_has(&client.ask("archive"), &["Dry run: 2 "], &[]);

    diary.set("MEMORIA_ROOT", "");
    assert!(
        diary
            .user
            .join("recorded")
            .join(diary.mcp().summarise("x", &[]))
            .exists()
    );
    fs::remove_file(diary.notes.join("config.json")).unwrap();
    assert!(
        diary
            .notes
            .join("_journal")
            .join(diary.mcp().summarise("x", &[]))
            .exists()
    );
}

#[test]
fn a_journal_in_the_home_or_around_it_shares_no_file_with_the_notes() {
    for (root, home_folder) in [
        ("store", "store"),
        ("store/diary", "store"),
        ("store", "store/notes"),
    ] {
        let mut home = Home::new();
        home.notes = home.user.join(home_folder);
        home.set("MEMORIA_HOME", home.notes.clone());
        home.set("MEMORIA_ROOT", home.user.join(root));
        let mut client = home.mcp();
        let (note, summary) = (
            client.save("Walrus", "text"),
            client.summarise("Walrus", &[]),
        );
        assert_eq!(
            BTreeSet::from_iter(client.search("walrus")),
            [note.clone(), format!("journal:{summary}")].into()
        );
        client.refuse(
            "read_memory_file",
            json!({ "path": home.notes.join(&note) }),
        );
        client.refuse(
            "write_memory_file",
            file(home.notes.join("config.json").to_str().unwrap(), "{}"),
        );
        assert_has(
            &client.ask("list_memory_files"),
            &["sessions/", "_state.md"],
            &["acme", "notes"],
        );
    }
}

#[test]
fn bad_settings_stop_the_journal_but_not_the_notes() {
    for config in [
        r#"{"dir_logs": "../out"}"#,
        r#"{"dir_logs": "/srv"}"#,
        r#"{"dir_archive": "sessions"}"#,
        r#"{"retention_days": -1}"#,
        "{",
    ] {
        let diary = Diary::new();
        diary.put("memoria.config.json", config);
        let mut client = diary.mcp();
        let key = config.split('"').nth(1).unwrap_or("memoria.config.json");
        assert_has(
            &client.refuse("log_entry", json!({ "title": "x", "content": "x" })),
            &[key],
            &[],
        );
        let id = client.save("Cache", "Clear it");
        assert_eq!(client.search("cache"), [id]);
    }
}

#[test]
fn bad_settings_stop_a_rename_before_anything_moves() {
    let mut diary = Diary::new();
    diary.enter_repository("shop", None);
    let note = diary.note("shop/cache.md", "Cache", "", "Clear it");
    diary.put("memoria.config.json", "{");
    assert_has(
        &diary.refuse(&["project", "--rename", "store"]),
        &["memoria.config.json"],
        &[],
    );
    assert!(note.exists());
}
