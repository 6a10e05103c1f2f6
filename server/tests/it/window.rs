//! The window's server, from outside. What a person sees of it is tested in `end2end/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Home, Window, assert_has, eventually, files_below};

#[test]
fn data_needs_the_key_and_our_own_host_and_origin() {
    let home = Home::new();
    let (window, other) = (home.window("--browser"), home.window("--browser"));
    assert!(window.host.starts_with("127.0.0.1:"));
    let (host, key) = (
        format!("Host: {}", window.host),
        format!("Authorization: Bearer {}", window.key),
    );
    let port = window.host.split_once(':').unwrap().1;
    for (headers, status) in [
        (vec![host.clone(), key.clone()], 200),
        (
            vec![
                format!("Host: localhost:{port}"),
                format!("Origin: http://localhost:{port}"),
                key.clone(),
            ],
            200,
        ),
        (vec![host.clone()], 401),
        (vec![host.clone(), "Authorization: Bearer ".into()], 401),
        (
            vec![host.clone(), format!("Authorization: Bearer {}", other.key)],
            401,
        ),
        (
            vec![format!("Host: rebound.example:{port}"), key.clone()],
            403,
        ),
        (vec![key.clone()], 403),
        (
            vec![
                host.clone(),
                key.clone(),
                format!("Origin: http://{}", other.host),
            ],
            403,
        ),
        (vec![host.clone(), key.clone(), "Origin: null".into()], 403),
    ] {
        assert_eq!(
            window.send("POST /api/start", &headers, "{}").0,
            status,
            "{headers:?}"
        );
    }
    assert_eq!(
        window
            .send(&format!("POST /api/start?t={}", window.key), &[host], "{}")
            .0,
        401
    );
}

/// The text of all files below a folder of the repository.
fn sources(folder: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = files_below(&root.join(folder));
    files
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect()
}

#[test]
fn every_data_route_refuses_a_missing_key_a_foreign_host_and_a_foreign_origin() {
    let tables = sources("shared/src/api");
    let table = tables
        .lines()
        .filter(|line| line.starts_with("    \"") && line.contains(" => "));
    let mut routes: Vec<_> = table
        .filter_map(|line| Some(format!("/api/{}", line.split('"').nth(1)?)))
        .collect();
    assert!(routes.len() > 20);
    routes.push("/mcp".to_owned());
    let home = Home::new();
    let window = home.window("--browser");
    let (host, key) = (
        format!("Host: {}", window.host),
        format!("Authorization: Bearer {}", window.key),
    );
    for route in routes {
        let status = |headers: &[&str]| {
            let headers: Vec<_> = headers.iter().map(|&header| header.to_owned()).collect();
            window.send(&format!("POST {route}"), &headers, "{}").0
        };
        assert!(
            ![401, 403, 404, 405].contains(&status(&[&host, &key])),
            "{route}"
        );
        let foreign_host = host.replace("127.0.0.1", "rebound.example");
        let strangers = [
            &[&*host][..],
            &[&foreign_host, &key],
            &[&host, &key, "Origin: http://other.example"],
        ];
        assert_eq!(strangers.map(status), [401, 403, 403], "{route}");
    }
    let page = window.exchange("GET /", &[host], "").unwrap();
    let policy = page
        .lines()
        .find(|line| line.starts_with("content-security-policy:"))
        .unwrap();
    assert_has(
        policy,
        &["default-src 'none'", "frame-ancestors 'none'"],
        &["'unsafe-", "*", "http"],
    );
}

#[test]
fn no_id_reaches_outside_the_store_and_no_secret_leaves_it() {
    let home = Home::new();
    let outside = crate::support::write(&home.user.join("private.md"), "# Diary\n");
    home.note(
        "shop/db.md",
        "Database",
        "",
        "Use postgres://app:hunter2pw9@db/shop here.",
    );
    let window = home.window("--browser");
    for id in ["../private.md", outside.to_str().unwrap()] {
        assert!(
            !window
                .call("open", &json!({ "id": id }))
                .1
                .contains("Diary")
        );
        assert_ne!(window.call("delete", &json!({ "id": id })).0, 200);
    }
    assert!(outside.exists());

    assert_eq!(
        window
            .call(
                "save",
                &json!({ "id": "shop/db.md", "changes": { "title": "The database" } })
            )
            .0,
        200
    );
    for call in ["open", "history"] {
        let (_, reply) = window.call(call, &json!({ "id": "shop/db.md" }));
        assert!(
            reply.contains("The database") && !reply.contains("hunter2"),
            "{reply}"
        );
    }
}

#[test]
fn bad_requests_are_refused_in_the_windows_language() {
    let home = Home::new();
    let window = home.window("--browser");
    let (status, reply) = window.call(
        "save",
        &json!({ "changes": { "kind": "licao", "title": "x".repeat(501), "text": "y" } }),
    );
    assert!(
        status == 422 && reply.contains("título") && reply.contains("500"),
        "{reply}"
    );
    assert_eq!(window.call("list", &json!({ "limit": -1 })).0, 422);
    let port = window.host.split_once(':').unwrap().1;
    assert!(
        home.refuse(&["--browser", "--no-open", "--port", port])
            .contains(&format!("port {port}"))
    );
}

#[cfg(unix)] // Windows has no signals.
#[test]
fn the_demo_leaves_nothing_behind() {
    let mut home = Home::new();
    let scratch = home.user.join("tmp");
    fs::create_dir(&scratch).unwrap();
    home.set("TMPDIR", &scratch);
    for signal in ["-TERM", "-HUP"] {
        let mut window = home.window("demo");
        let overview: Value =
            serde_json::from_str(&window.call("overview", &json!({ "filter": {} })).1).unwrap();
        assert!(overview["stored"].as_u64().unwrap() >= 140);
        assert!(
            home.program("kill")
                .args([signal, &window.running.process.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        assert!(window.running.process.wait().unwrap().success());
        assert_eq!(files_below(&home.user), [] as [&Path; 0]);
    }
}

/// The catalogue's own test compares the languages. This one compares English with the client's
/// source.
#[test]
fn the_catalogue_has_every_text_that_the_client_names() {
    let catalogue =
        sources("shared/locales/en/window") + include_str!("../../../shared/locales/en/common.ftl");
    let known: BTreeSet<_> = catalogue
        .lines()
        .filter_map(|line| Some(line.split_once(" =")?.0))
        .collect();
    let source = sources("app/src");
    let mut named = BTreeSet::new();
    for function in ["t", "text", "counted", "Message::new"] {
        for (at, call) in source.match_indices(&format!("{function}(\"")) {
            if !source[..at].ends_with(|c: char| c.is_alphanumeric() || "._".contains(c)) {
                named.extend(source[at + call.len()..].split('"').next());
            }
        }
    }
    assert!(named.len() > 50);
    assert_eq!(
        named.difference(&known).collect::<Vec<_>>(),
        [] as [&&str; 0]
    );
}

#[cfg(target_os = "linux")] // Only Linux finds its browser through PATH.
#[test]
fn the_browser_is_started_with_an_address_that_has_no_key_and_works_once() {
    use std::os::unix::fs::PermissionsExt;

    let mut home = Home::new();
    let opener = crate::support::write(
        &home.user.join("bin/xdg-open"),
        "#!/bin/sh\necho \"$1\" > \"$HOME/opened\"\n",
    );
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
    home.set("PATH", opener.parent().unwrap());
    home.set("MEMORIA_SEM_UPDATE", "1");
    let window = Window::start(home.command(&["--browser"]));
    let opened = || fs::read_to_string(home.user.join("opened")).unwrap_or_default();
    eventually("the browser is started", || opened().ends_with('\n'));
    assert!(!opened().contains(&window.key));

    let path = opened()
        .trim_end()
        .split_once(&window.host)
        .unwrap()
        .1
        .to_owned();
    let get = |path: &str| {
        window
            .exchange(
                &format!("GET {path}"),
                &[format!("Host: {}", window.host)],
                "",
            )
            .unwrap()
    };
    assert_has(&get("/open/guess"), &["410"], &[&window.key]);
    assert_has(
        &get(&path),
        &[&format!("location: /?t={}", window.key)],
        &[],
    );
    assert_has(&get(&path), &["410"], &[&window.key]);
}

pub fn reply(window: &Window, call: &str, request: Value) -> Value {
    let (status, body) = window.call(call, &request);
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

/// The findings of one concern, once the index is whole.
pub fn findings(window: &Window, concern: &str) -> Vec<Value> {
    eventually("the index is built", || {
        reply(window, "status", json!({}))["indexing"] == false
    });
    let groups = reply(window, "review", json!({}));
    let group = groups
        .as_array()
        .unwrap()
        .iter()
        .find(|group| group["concern"] == concern);
    group.map_or_else(Vec::new, |group| {
        group["findings"].as_array().unwrap().clone()
    })
}

#[test]
fn a_draft_outlives_its_server_masked_and_private_until_its_note_is_purged() {
    let home = Home::new();
    home.note("shop/db.md", "Database", "", "Old words.");
    let draft =
        |topic, text| json!({ "topic": topic, "revision": "1", "start": [""], "values": [text] });
    let window = home.window("--browser");
    reply(
        &window,
        "draft",
        draft(
            json!({ "note": "shop/db.md" }),
            "Quokka at postgres://app:hunter2pw9@db/shop",
        ),
    );
    reply(
        &window,
        "draft",
        draft(json!({ "new": "" }), "First thought"),
    );
    reply(
        &window,
        "draft",
        draft(json!({ "new": "" }), "Second thought"),
    );
    drop(window);

    let window = home.window("--browser");
    let kept = || reply(&window, "start", json!({}))["drafts"].to_string();
    assert_has(
        &kept(),
        &["Quokka", "[REDACTED]", "Second thought"],
        &["hunter2", "First thought"],
    );
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(
            fs::metadata(home.notes.join(".rascunhos/drafts.json"))
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o600
        );
    }

    home.run(&["forget", "shop/db.md", "--purge"]);
    assert_has(&kept(), &["Second thought"], &["Quokka"]);
    for file in files_below(&home.notes) {
        assert_has(
            &String::from_utf8_lossy(&fs::read(file).unwrap_or_default()),
            &[],
            &["Quokka", "hunter2"],
        );
    }
}

#[test]
fn ticking_an_item_that_is_not_open_is_refused() {
    let home = Home::new();
    let summary =
        json!({ "session_type": "work", "highlights": "Parser", "open_items": ["Write docs"] });
    home.mcp().call("log_session_summary", summary);
    let window = home.window("--browser");
    let tick = |text| window.call("tick", &json!({ "text": text })).0;
    assert_eq!(
        ["Feed the cat", "Write docs", "Write docs"].map(tick),
        [404, 200, 404]
    );
}

#[test]
fn only_an_old_log_calls_a_note_unused_and_never_a_guard() {
    let home = Home::new();
    for (name, triggers) in [
        ("plain", ""),
        ("command", "comandos: [terraform destroy]"),
        ("path", "caminhos: [db/**]"),
    ] {
        home.write(
            &format!("shop/{name}.md"),
            format!("---\ntipo: nao_fazer\ndata: 2020-01-05\n{triggers}\n---\n{name}\n"),
        );
    }
    home.mcp().search("penguins");
    let window = home.window("--browser");
    assert_eq!(findings(&window, "unused"), [] as [Value; 0]);

    let log = rusqlite::Connection::open(home.notes.join(".indice/registo.sqlite")).unwrap();
    log.execute("UPDATE memoria_rs_calls SET time = time - 91 * 86400", [])
        .unwrap();
    let unused: Vec<_> = findings(&window, "unused")
        .iter()
        .map(|finding| finding["note"]["id"].clone())
        .collect();
    assert_eq!(unused, ["shop/plain.md"]);
}

#[test]
fn a_merge_keeps_tickets_and_links_and_never_joins_a_standing_rule_to_a_triggered_one() {
    let home = Home::new();
    let rule = |id: &str, day: u8, fields: &str| {
        let header =
            format!("tipo: fazer\ntitulo: Lock the table first\ndata: 2026-01-0{day}\n{fields}");
        home.write(
            id,
            format!("---\n{header}\n---\nMigrations need the lock, says note {day}.\n"),
        );
    };
    rule(
        "shop/older.md",
        1,
        "tarefa: PAY-2\nepico: PAY-1\nurl: https://example.com/why",
    );
    rule("shop/newer.md", 2, "");
    rule("courier/older.md", 1, "comandos: [migrate]");
    rule("courier/newer.md", 2, "");
    let window = home.window("--browser");
    let pairs = findings(&window, "duplicate");
    assert_eq!(
        pairs
            .iter()
            .map(|pair| &pair["note"]["id"])
            .collect::<Vec<_>>(),
        ["shop/newer.md"]
    );
    reply(
        &window,
        "apply-fix",
        json!({ "findings": pairs, "fix": "merge" }),
    );
    assert_has(
        &home.read("shop/newer.md"),
        &["tarefa: PAY-2", "epico: PAY-1", "https://example.com/why"],
        &[],
    );
}

#[test]
fn search_marks_a_project_by_the_rule_that_found_it() {
    let home = Home::new();
    home.note("Memória-App/a.md", "A note", "", "Text.");
    let window = home.window("--browser");
    let name = &reply(&window, "find", json!({ "text": "moria a" }))["hubs"][0]["name"];
    let [start, end] =
        ["start", "end"].map(|edge| name["marks"][0][edge].as_u64().unwrap() as usize);
    assert_eq!(&name["text"].as_str().unwrap()[start..end], "mória-A");
}
