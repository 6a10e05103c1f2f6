//! Importing from other tools. `memory.jsonl` was written by `@modelcontextprotocol/server-memory`
//! 2026.8.31, through its tools. The two databases are made here, with those tools' columns.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;
use serde_json::json;

use crate::support::hook::Answer;
use crate::support::{Home, assert_has, column, files_below, size, write};

const CLAUDE_MEM: &str = r#"
    PRAGMA journal_mode = WAL;
    CREATE TABLE observations (id INTEGER PRIMARY KEY, project, type, title, subtitle, narrative, text,
        facts, concepts, files_read, files_modified, created_at);
    CREATE TABLE session_summaries (id INTEGER PRIMARY KEY, project, request, learned, files_edited, created_at);
    CREATE TABLE user_prompts (prompt_text);
    INSERT INTO user_prompts VALUES ('a raw prompt');
    INSERT INTO observations VALUES
        (1, 'acme/side', 'bugfix', 'Invoice webhook times out on staging', NULL, 'Use password=Xk29fjq0Lm3z there.',
         NULL, '["The proxy drops idle connections"]', '["gotcha"]', '[]', '["/srv/acme/side/src/hook.rs"]',
         '2026-03-04T10:00:00.000Z'),
        (2, 'acme', 'sensitive', 'Salaries', NULL, 'x', NULL, NULL, NULL, NULL, NULL, '2026-03-04T10:00:00.000Z'),
        (3, 'acme', 'change', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-03-04T10:00:00.000Z'),
        (4, '../blog', 'discovery', NULL, 'Manual memory', NULL, 'An older body', 'no list', NULL, NULL, NULL, NULL);
    INSERT INTO session_summaries VALUES (1, 'acme', 'Speed up the build', 'Caching helps', NULL, '2026-03-05T10:00:00Z');
"#;

fn database(home: &Home, relative: &str, sql: &str) -> PathBuf {
    let path = write(&home.user.join(relative), "");
    Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    path
}

#[test]
fn claude_mem_is_found_imported_once_left_unchanged_and_undone() {
    let home = Home::in_acme();
    let path = database(&home, ".claude-mem/claude-mem.db", CLAUDE_MEM);
    let before = fs::read(&path).unwrap();
    assert_has(
        &home.run(&["import", "--dry-run"]),
        &["Would import: 3"],
        &[],
    );
    assert_eq!(home.note_files(), [""; 0]);

    let said = home.run(&["import"]);
    assert_has(
        &said,
        &[
            "Imported: 3",
            "masked: 1",
            "#2",
            "sensitive",
            "#3",
            "--tag from-claude-mem",
        ],
        &[],
    );
    let note = home.json(&["show", "Invoice webhook times out on staging"]);
    assert_eq!(
        json!([
            note["kind"],
            note["project"],
            note["date"],
            note["files"],
            note["tags"]
        ]),
        json!([
            "licao",
            "acme",
            "2026-03-04T10:00:00+00:00",
            ["src/hook.rs"],
            ["bugfix", "gotcha", "from-claude-mem"]
        ])
    );
    let all: String = home.note_files().iter().map(|id| home.read(id)).collect();
    assert_has(
        &all,
        &["idle connections", "An older body", "Caching helps"],
        &["Xk29", "Salaries", "raw prompt"],
    );
    assert_eq!(
        (
            fs::read(&path).unwrap(),
            files_below(path.parent().unwrap())
        ),
        (before, vec![path])
    );

    let moved = json!({ "id_ou_caminho": note["id"], "projeto": "global", "titulo": "Renamed" });
    home.mcp().call("memoria_atualizar", moved);
    assert_has(
        &home.run(&["import"]),
        &["Imported: 0", "Already here: 3"],
        &[],
    );

    home.note("acme/own.md", "My own", "", "x");
    assert_eq!(
        home.run(&["forget", "--tag", "from-claude-mem", "--dry-run"])
            .lines()
            .count(),
        3
    );
    home.run(&["forget", "--tag", "from-claude-mem"]);
    assert_eq!(home.note_files(), ["acme/own.md"]);
    assert_has(&home.run(&["import"]), &["Imported: 3"], &[]);
}

#[test]
fn routine_rows_are_searched_and_listed_but_do_not_reach_hooks() {
    let (home, rows) = (Home::in_acme(), size(300, 20_000));
    let routine = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rows})
         INSERT INTO observations (project, type, title, narrative, files_read, created_at)
         SELECT 'acme', 'discovery', iif(i = 1, 'Zebra crossing renderer flickers', 'Read a file'), 'Step ' || i,
             '[\"src/main.rs\"]', '2026-04-01T10:00:00Z' FROM n;"
    );
    let path = database(&home, "copy #1.db", &[CLAUDE_MEM, &routine].concat());
    home.run(&["import", path.to_str().unwrap()]);
    assert_eq!(
        home.json(&["procurar", "--all"]).as_array().unwrap().len(),
        rows + 3
    );
    assert_eq!(
        column(&home.json(&["procurar", "zebra"]), "kind"),
        ["historico"]
    );
    assert_eq!(
        home.conversation()
            .prompt("The zebra crossing renderer flickers"),
        Answer::Silence
    );
    assert_eq!(home.conversation().read("src/main.rs"), Answer::Silence);
    let lesson = home
        .conversation()
        .prompt("Why does the invoice webhook time out on staging?");
    assert_has(&lesson.context(), &["Invoice webhook"], &[]);
}

#[test]
fn engram_is_read_while_it_runs_and_a_private_checkouts_rows_stay_private() {
    let mut home = Home::in_acme();
    home.run(&["project", "client"]);
    home.run(&["project", "--private"]);
    let running = Connection::open(write(&home.user.join(".engram/engram.db"), "")).unwrap();
    let sql = "PRAGMA journal_mode = WAL;
        CREATE TABLE sessions (id, project, started_at, summary);
        CREATE TABLE observations (id, session_id, type, title, content, project, scope, topic_key, created_at, deleted_at);
        INSERT INTO sessions VALUES ('s', 'acme', '2026-02-01 08:00:00', NULL);
        INSERT INTO observations VALUES
            (1, 's', 'decision', 'Chose Postgres', '**Why**: joins', NULL, 'project', 'db', '2026-02-01 23:30:00', NULL),
            (2, 's', 'manual', 'Withdrawn', 'x', 'acme', 'project', NULL, '2026-02-01 09:00:00', '2026-02-02 09:00:00'),
            (3, 't', 'manual', 'Likes tabs', 'x', NULL, 'personal', NULL, '2026-02-01 09:00:00', NULL);";
    running.execute_batch(sql).unwrap();
    home.set("TZ", "Asia/Tokyo");
    assert_has(
        &home.run(&["import"]),
        &["Imported: 2", "client: 1", "global: 1", "Deleted in"],
        &[],
    );
    assert_eq!(
        home.json(&["show", "Chose Postgres"])["timestamp"],
        1_769_988_600
    );
    running
        .execute("UPDATE observations SET content = 'new' WHERE id = 1", [])
        .unwrap();
    assert_has(
        &home.run(&["import"]),
        &["Imported: 0", "Chose Postgres", "Changed since"],
        &[],
    );
    home.enter_repository("blog", None);
    assert_eq!(home.mcp().search("Postgres").len(), 0);
}

#[test]
fn the_memory_servers_graph_becomes_linked_notes() {
    let home = Home::new();
    let graph = write(
        &home.user.join("graph.jsonl"),
        [include_str!("memory.jsonl"), "\n{cut"].concat(),
    );
    let servers = json!({ "mcpServers": { "memory": { "env": { "MEMORY_FILE_PATH": graph } } } });
    write(&home.user.join(".claude.json"), servers.to_string());
    assert_has(
        &home.run(&["import", "--project", "work"]),
        &["work: 3", "graph.jsonl:6"],
        &[],
    );
    let note = home.json(&["show", "Ledger service"]);
    assert_has(
        note["text"].as_str().unwrap(),
        &["Postgres 16", "02:00 UTC", "deploys_to [[Staging]]"],
        &[],
    );
    assert_eq!(
        column(&home.json(&["related", "Ledger service"]), "relation"),
        ["link", "link"]
    );
    assert_has(
        &home.run(&["import", "graph.jsonl"]),
        &["Imported: 0", "Already here: 3"],
        &[],
    );
}

#[test]
fn rule_files_become_rules_with_their_path_triggers() {
    let home = Home::in_acme();
    for (name, text) in [
        (
            ".claude/rules/api/errors.md",
            "---\npaths:\n  - \"api/**\"\n---\n# Typed errors\n\nNo strings.",
        ),
        (".claude/rules/style.md", "Write short functions."),
        (
            ".cursor/rules/ui.mdc",
            "---\ndescription: UI: use tokens\nglobs: **/*.{ts,tsx}, *.css\nalwaysApply: false\n---\nNo hex.",
        ),
        (
            ".cursor/rules/quoted.mdc",
            "---\nglobs: \"*.sql,db/*.rb\"\n---\nNo drops.",
        ),
        (
            ".cursor/rules/chosen.mdc",
            "---\ndescription: Releasing\nglobs:\nalwaysApply: false\n---\nTag first.",
        ),
        (
            ".cursor/rules/always.mdc",
            "---\nglobs: *.go\nalwaysApply: true\n---\nBe brief.",
        ),
        ("../.claude/rules/mine.md", "Answer in English."),
    ] {
        write(&home.folder.join(name), text);
    }
    home.run(&["import"]);
    for (file, rule) in [
        ("src/api/a.rs", "No strings."),
        ("a/b.tsx", "No hex."),
        ("a.css", "UI: use tokens"),
        ("db/a.rb", "No drops."),
    ] {
        assert_has(&home.conversation().edit(file).context(), &[rule], &[]);
    }
    assert_eq!(home.conversation().edit("README.md"), Answer::Silence);
    assert_has(
        &home.run(&["brief"]),
        &["short functions", "Be brief", "in English"],
        &["Tag first", "No hex"],
    );
    assert_eq!(home.json(&["show", "mine"])["project"], "global");
    // A note that has been shared is not imported again.
    home.run(&["share", "UI: use tokens"]);
    assert_has(
        &home.run(&["import", ".cursor/rules/ui.mdc"]),
        &["Imported: 0", "Already here: 1"],
        &[],
    );
}

#[test]
fn a_rule_file_is_imported_once_for_each_project_whatever_its_name() {
    let mut home = Home::in_acme();
    write(&home.folder.join(".cursorrules"), "Be brief.");
    home.run(&["import"]);
    home.run(&["project", "--rename", "shop"]);
    home.run(&["import"]);
    assert_eq!(home.note_files().len(), 1);

    home.enter_repository("blog", None);
    write(&home.folder.join(".cursorrules"), "Be brief.");
    home.run(&["import"]);
    assert_eq!(home.note_files().len(), 2);
}

#[test]
fn other_input_gets_advice_or_a_clear_refusal() {
    let home = Home::new();
    write(&home.user.join("basic-memory/a.md"), "# A");
    write(&home.user.join("notes.txt"), "plain");
    write(
        &home.user.join("broken.db"),
        "SQLite format 3\0 and no more",
    );
    assert_has(&home.run(&["import"]), &["memoria folders add"], &[]);
    assert_has(
        &home.run(&["import", "basic-memory"]),
        &["memoria folders add"],
        &[],
    );
    assert_has(
        &home.refuse(&["import", "notes.txt"]),
        &["is not from claude-mem"],
        &[],
    );
    assert_has(
        &home.refuse(&["import", "broken.db"]),
        &["could not be read"],
        &[],
    );
    assert_has(&home.refuse(&["import", "missing"]), &["missing"], &[]);
}

#[test]
fn forget_takes_several_ids_or_a_filter_and_deletes_nothing_after_a_mistake() {
    let home = Home::new();
    for id in ["shop/a.md", "shop/b.md", "shop/c.md", "blog/d.md"] {
        home.note(id, id, "", "x");
    }
    for mistake in [
        &["forget"][..],
        &["forget", "shop/a.md", "nothing"],
        &["forget", "--tag", ""],
        &["forget", "--project", ""],
        &["forget", "--project", "shop", "--purge"],
    ] {
        home.refuse(mistake);
    }
    assert_eq!(home.note_files().len(), 4);
    home.run(&["forget", "shop/a.md", "blog/d.md"]);
    assert_eq!(home.note_files(), ["shop/b.md", "shop/c.md"]);
    home.run(&["forget", "--project", "shop", "--type", "lesson"]);
    home.run(&["restore", "shop/c.md"]);
    assert_eq!(home.note_files(), ["shop/c.md"]);
}

#[test]
fn forgetting_by_tag_tells_accents_apart() {
    let home = Home::new();
    home.note("shop/a.md", "Apple", "etiquetas: [Maçã]", "One.");
    home.note("shop/b.md", "Stretcher", "etiquetas: [maca]", "Two.");
    home.run(&["forget", "--tag", "maçã"]);
    assert_eq!(home.note_files(), ["shop/b.md"]);
}

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn the_user_s_rules_are_global_when_their_folder_is_a_link() {
    let home = Home::new();
    write(&home.user.join("dot/rules/style.md"), "Be brief.");
    write(&home.user.join(".claude/settings.json"), "{}");
    std::os::unix::fs::symlink(home.user.join("dot/rules"), home.user.join(".claude/rules"))
        .unwrap();
    home.run(&["import"]);
    assert!(home.note_files()[0].starts_with("global/"));
}
