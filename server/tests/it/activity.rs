//! The activity log, and what the window makes of it.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, Window, assert_has, column, files_below, write};

const DAY: i64 = 24 * 60 * 60;

/// The log as the first release made it.
const RELEASED_SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    CREATE TABLE memoria_rs_recalled (
        id TEXT PRIMARY KEY, times INTEGER NOT NULL, last INTEGER NOT NULL, uses INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE memoria_rs_dismissed (key TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE memoria_rs_calls (
        number INTEGER PRIMARY KEY, time INTEGER NOT NULL, tool TEXT NOT NULL, client TEXT NOT NULL,
        query TEXT, notes TEXT NOT NULL, size INTEGER NOT NULL
    );";

fn log(home: &Home) -> rusqlite::Connection {
    fs::create_dir_all(home.notes.join(".indice")).unwrap();
    rusqlite::Connection::open(home.notes.join(".indice/registo.sqlite")).unwrap()
}

/// Logs hook calls of one token each, with the numbers from `first` to `last`.
fn fill(home: &Home, [first, last]: [i64; 2], seconds_ago: i64) {
    let sql =
        "WITH RECURSIVE numbers (n) AS (SELECT ?1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?2)
               INSERT INTO memoria_rs_calls
               SELECT n, unixepoch() - ?3, 'PreToolUse', 'codex', NULL, '', 4 FROM numbers";
    log(home).execute(sql, [first, last, seconds_ago]).unwrap();
}

#[track_caller]
fn ask(window: &Window, name: &str, request: Value) -> Value {
    let (status, reply) = window.call(name, &request);
    assert_eq!(status, 200, "{reply}");
    serde_json::from_str(&reply).unwrap()
}

fn total(usage: &Value, figure: &str) -> u64 {
    let days = usage["days"].as_array().unwrap();
    days.iter().map(|day| day[figure].as_u64().unwrap()).sum()
}

fn leaders(usage: &Value, list: &str) -> Value {
    let list = usage[list].as_array().unwrap();
    list.iter()
        .map(|it| json!([it[0]["title"], it[1]]))
        .collect()
}

fn connections(window: &Window) -> Value {
    ask(window, "activity", json!({}))["connections"].take()
}

/// A project with a rule, and a note that is offered as a pointer when `src/pay.rs` is read.
fn with_rule_and_pointer() -> (Home, String) {
    let home = Home::in_acme();
    home.typed_note(
        "acme",
        "nao_fazer",
        "No force",
        "comandos: [git push --force]\n",
        "It loses work.",
    );
    let id = home.typed_note(
        "acme",
        "licao",
        "Rounding",
        "",
        "The code in `src/pay.rs` rounds down.",
    );
    write(&home.folder.join("src/pay.rs"), "");
    home.run(&["reindex"]);
    (home, id)
}

/// The ids of each logged call that gave some, and of each tally.
fn logged(home: &Home) -> [Vec<String>; 2] {
    let log = log(home);
    [
        "SELECT notes FROM memoria_rs_calls WHERE notes != ''",
        "SELECT id FROM memoria_rs_recalled",
    ]
    .map(|sql| {
        log.prepare(sql)
            .unwrap()
            .query_map([], |row| row.get(0))
            .unwrap()
            .map(Result::unwrap)
            .collect()
    })
}

#[test]
fn a_note_takes_its_recalls_along_when_it_moves_and_only_its_own_when_it_is_purged() {
    let home = Home::new();
    home.note("api/cache.md", "Cache cache", "", "cache cache");
    home.note("my-api/cache.md", "Other", "", "cache");
    let mut client = home.mcp();
    client.search("cache");
    client.call(
        "memoria_atualizar",
        json!({ "id": "api/cache.md", "projeto": "y-api" }),
    );
    assert_eq!(
        logged(&home),
        [
            vec!["y-api/cache.md\nmy-api/cache.md"],
            vec!["my-api/cache.md", "y-api/cache.md"]
        ]
    );
    home.run(&["forget", "--purge", "y-api/cache.md"]);
    assert_eq!(logged(&home), [["my-api/cache.md"], ["my-api/cache.md"]]);
}

#[test]
fn the_days_count_tokens_holds_and_the_pointers_that_were_then_read() {
    let (home, id) = with_rule_and_pointer();
    let mut client = home.mcp();
    let mut read = || client.call("get_memory", json!({ "name": id }));
    let point = || home.conversation().read("src/pay.rs").context();
    let tokens = |texts: &[String]| -> u64 {
        texts
            .iter()
            .map(|it| it.chars().count().div_ceil(4) as u64)
            .sum()
    };

    let mut by_tools = vec![read()];
    let mut by_hooks = vec![point()];
    log(&home)
        .execute("UPDATE memoria_rs_calls SET time = time - 7200", [])
        .unwrap();
    by_tools.push(read());
    by_hooks.extend([
        point(),
        home.conversation()
            .run("git push --force secret-branch")
            .denial(),
    ]);
    by_tools.extend([read(), read()]);

    let window = home.window("--browser");
    let usage = ask(&window, "usage", json!({}));
    assert_eq!(
        ["hook_tokens", "tool_tokens", "held", "pointers", "opened"].map(|it| total(&usage, it)),
        [tokens(&by_hooks), tokens(&by_tools), 1, 2, 1]
    );
    assert_eq!(
        leaders(&usage, "most_used"),
        json!([["Rounding", 4], ["No force", 1]])
    );
    assert_eq!(leaders(&usage, "most_held"), json!([["No force", 1]]));
    assert_eq!(leaders(&usage, "most_opened"), json!([["Rounding", 1]]));
    assert_eq!(usage["marked_since"], Value::Null);
    assert_eq!(usage["days"].as_array().unwrap().len(), 7);

    client.call("memoria_atualizar", json!({ "id": id, "projeto": "other" }));
    home.run(&["forget", "--purge", "acme/no-force.md"]);
    let usage = ask(&window, "usage", json!({}));
    assert_eq!(["held", "opened"].map(|it| total(&usage, it)), [1, 1]);
    for file in files_below(&home.notes.join(".indice")) {
        if file.to_string_lossy().contains("registo") {
            let bytes = fs::read(file).unwrap();
            assert_has(
                &String::from_utf8_lossy(&bytes),
                &[],
                &["no-force", "secret-branch", "rounds down"],
            );
        }
    }
}

#[test]
fn the_log_of_an_earlier_release_opens_whole_and_says_what_it_lacks() {
    let (home, id) = with_rule_and_pointer();
    let rows = format!(
        "INSERT INTO memoria_rs_calls VALUES (1, unixepoch() - 2 * {DAY}, 'memoria_procurar', 'codex-mcp-client', 'round', '{id}', 400);
         INSERT INTO memoria_rs_recalled VALUES ('{id}', 7, unixepoch(), 7);
         INSERT INTO memoria_rs_dismissed VALUES ('a finding');"
    );
    log(&home)
        .execute_batch(&[RELEASED_SCHEMA, &rows].concat())
        .unwrap();
    home.conversation().run("git push --force").denial();

    let window = home.window("--browser");
    let (activity, usage) = (
        ask(&window, "activity", json!({})),
        ask(&window, "usage", json!({})),
    );
    assert_eq!(
        column(&activity["recalls"], "client"),
        ["Claude Code", "Codex"]
    );
    assert_eq!(activity["recalls"][1]["query"], "round");
    assert_eq!(
        ["tool_tokens", "held"].map(|it| total(&usage, it)),
        [100, 1]
    );
    assert_eq!(usage["marked_since"], activity["recalls"][1]["timestamp"]);
    let kept = "SELECT (SELECT max(times) FROM memoria_rs_recalled), key FROM memoria_rs_dismissed";
    let kept: (i64, String) = log(&home)
        .query_row(kept, [], |row| row.try_into())
        .unwrap();
    assert_eq!(kept, (7, "a finding".to_owned()));
}

#[test]
fn only_calls_older_than_the_days_shown_are_dropped() {
    let home = Home::new();
    log(&home).execute_batch(RELEASED_SCHEMA).unwrap();
    fill(&home, [1, 10], 50 * DAY);
    fill(&home, [11, 20], 29 * DAY - 60);
    // The next call is one of those that trim the log.
    fill(&home, [21, 80 * 256 - 1], DAY);
    home.mcp().search("anything");
    let oldest = "SELECT min(number) FROM memoria_rs_calls";
    assert_eq!(log(&home).query_row(oldest, [], |row| row.get(0)), Ok(11));

    // The oldest day that is left may have lost calls, so the days shown start after it.
    let usage = ask(&home.window("--browser"), "usage", json!({}));
    assert_eq!(total(&usage, "hook_tokens"), 80 * 256 - 21);
    assert!(matches!(usage["days"].as_array().unwrap().len(), 28 | 29));
}

#[test]
fn a_client_is_connected_by_setup_or_the_plugin_and_listed_once_it_calls() {
    let home = Home::new();
    let window = home.window("--browser");
    let names = || column(&connections(&window)["clients"], "name");
    assert!(names().is_empty());
    let before = ask(&window, "status", json!({}));

    let plugin = |is_on| json!({ "enabledPlugins": { "memoria@memoria": is_on } }).to_string();
    write(&home.user.join(".claude/settings.json"), plugin(false));
    assert!(names().is_empty());
    write(&home.user.join(".claude/settings.json"), plugin(true));
    assert_eq!(names(), ["Claude Code"]);
    assert_ne!(
        ask(&window, "status", json!({}))["activity"],
        before["activity"]
    );

    home.run(&["setup", "gemini"]);
    home.mcp().search("anything");
    assert_eq!(names(), ["tests", "Claude Code", "Gemini CLI"]);
    let clients = connections(&window)["clients"].take();
    assert_eq!(
        [0, 1, 2].map(|at| clients[at]["is_connected"].as_bool()),
        [None, Some(true), Some(true)]
    );
    assert!(clients[0]["last_call"].is_i64() && clients[2]["last_call"].is_null());

    // A client that has called stays listed once it is removed, but not as connected.
    home.run(&["setup", "codex"]);
    fill(&home, [2, 2], -60);
    assert_eq!(connections(&window)["clients"][0]["is_connected"], true);
    home.run(&["setup", "codex", "--remove"]);
    let removed = connections(&window)["clients"][0].take();
    assert_eq!(removed["name"], "Codex");
    assert_eq!(removed["is_connected"], Value::Null);

    let sample = connections(&home.window("demo"))["clients"].take();
    let mut names = column(&sample, "name");
    names.sort();
    assert_eq!(names, ["Claude Code", "Codex", "Copilot CLI"]);
}

#[cfg(unix)] // It needs sh.
#[test]
fn the_command_shown_mends_a_broken_client_from_any_terminal() {
    let mut home = Home::new();
    let entry =
        json!({ "mcpServers": { "memoria": { "command": "/gone/memoria", "args": ["mcp"] } } });
    write(&home.user.join(".claude.json"), entry.to_string());
    home.set("PATH", "/nowhere");
    home.set("MEMORIA_HOME", home.user.join("my notes"));
    let window = home.window("--browser");
    let shown = connections(&window);
    assert_eq!(shown["clients"][0]["is_connected"], false);
    assert_has(
        &shown["clients"][0]["problems"].to_string(),
        &["/gone/memoria", "my notes"],
        &[],
    );

    home.variables.pop();
    let line = shown["setup_command"].as_str().unwrap();
    assert!(
        home.program("/bin/sh")
            .args(["-c", line])
            .output()
            .unwrap()
            .status
            .success()
    );
    let mended = connections(&window)["clients"][0].take();
    assert_eq!(
        (&mended["is_connected"], &mended["problems"]),
        (&json!(true), &json!([]))
    );
    // The client now uses other notes than a window that is opened without the variable.
    assert_eq!(
        connections(&home.window("--browser"))["clients"][0]["is_connected"],
        false
    );
}

#[test]
fn a_trial_in_the_window_answers_as_explain_does_there_and_leaves_no_trace() {
    let (mut home, _) = with_rule_and_pointer();
    home.auto_memory(
        "project_queue.md",
        "---\nname: Drain the zebra queue before a restart\n---\nA restart drops the zebra queue.",
    );
    let trials = [
        ("prompt", "--", "drain the zebra queue before a restart"),
        ("command", "--command", "git push --force"),
        ("path", "--path", "src/pay.rs"),
    ];
    let said = trials.map(|(_, flag, text)| home.run(&["explain", "--json", flag, text]));
    home.folder = home.user.clone();
    let window = home.window("--browser");
    ask(&window, "activity", json!({}));
    let records = || {
        let mut files = files_below(&home.user);
        files.retain(|file| !file.to_string_lossy().contains(".sqlite"));
        files
    };
    let before = records();
    for ((occasion, _, text), said) in trials.into_iter().zip(said) {
        let said: Value = serde_json::from_str(&said).unwrap();
        for _ in 0..2 {
            let reply = ask(
                &window,
                "explain",
                json!({ "project": "acme", "occasion": occasion, "text": text }),
            );
            assert_eq!(reply["Ok"]["text"], said["text"]);
            assert_eq!(
                reply["Ok"]["offered"][0]["card"]["id"].as_str().unwrap(),
                said["memories"][0]["id"]
            );
        }
    }
    assert_eq!(ask(&window, "activity", json!({}))["total"], 0);
    assert_eq!(records(), before);
}
