//! The window's server, from outside. What a person sees of it is tested in `end2end/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Home, assert_has, files_below};

#[test]
fn data_needs_the_key_and_our_own_host_and_origin() {
    let home = Home::new();
    let (window, other) = (home.window("--browser"), home.window("--browser"));
    assert!(window.host.starts_with("127.0.0.1:"));
    let (host, key) = (format!("Host: {}", window.host), format!("Authorization: Bearer {}", window.key));
    let port = window.host.split_once(':').unwrap().1;
    for (headers, status) in [
        (vec![host.clone(), key.clone()], 200),
        (vec![format!("Host: localhost:{port}"), format!("Origin: http://localhost:{port}"), key.clone()], 200),
        (vec![host.clone()], 401),
        (vec![host.clone(), "Authorization: Bearer ".into()], 401),
        (vec![host.clone(), format!("Authorization: Bearer {}", other.key)], 401),
        (vec![format!("Host: rebound.example:{port}"), key.clone()], 403),
        (vec![key.clone()], 403),
        (vec![host.clone(), key.clone(), format!("Origin: http://{}", other.host)], 403),
        (vec![host.clone(), key.clone(), "Origin: null".into()], 403),
    ] {
        assert_eq!(window.send("POST /api/start", &headers, "{}").0, status, "{headers:?}");
    }
    assert_eq!(window.send(&format!("POST /api/start?t={}", window.key), &[host], "{}").0, 401);
}

#[test]
fn every_data_route_refuses_a_missing_key_a_foreign_host_and_a_foreign_origin() {
    let table = include_str!("../../../shared/src/api/mod.rs").lines().filter(|line| line.contains(" => "));
    let mut routes: Vec<_> = table.filter_map(|line| Some(format!("/api/{}", line.split('"').nth(1)?))).collect();
    assert!(routes.len() > 20);
    routes.push("/mcp".to_owned());
    let home = Home::new();
    let window = home.window("--browser");
    let (host, key) = (format!("Host: {}", window.host), format!("Authorization: Bearer {}", window.key));
    for route in routes {
        let status = |headers: &[&str]| {
            let headers: Vec<_> = headers.iter().map(|&header| header.to_owned()).collect();
            window.send(&format!("POST {route}"), &headers, "{}").0
        };
        assert!(![401, 403, 404, 405].contains(&status(&[&host, &key])), "{route}");
        let foreign_host = host.replace("127.0.0.1", "rebound.example");
        let strangers = [&[&*host][..], &[&foreign_host, &key], &[&host, &key, "Origin: http://other.example"]];
        assert_eq!(strangers.map(status), [401, 403, 403], "{route}");
    }
    let page = window.exchange("GET /", &[host], "").unwrap();
    let policy = page.lines().find(|line| line.starts_with("content-security-policy:")).unwrap();
    assert_has(policy, &["default-src 'none'", "frame-ancestors 'none'"], &["'unsafe-", "*", "http"]);
}

#[test]
fn no_id_reaches_outside_the_store_and_no_secret_leaves_it() {
    let home = Home::new();
    let outside = crate::support::write(&home.user.join("private.md"), "# Diary\n");
    home.note("shop/db.md", "Database", "", "Use postgres://app:hunter2pw9@db/shop here.");
    let window = home.window("--browser");
    for id in ["../private.md", outside.to_str().unwrap()] {
        assert!(!window.call("open", &json!({ "id": id })).1.contains("Diary"));
        assert_ne!(window.call("delete", &json!({ "id": id })).0, 200);
    }
    assert!(outside.exists());

    assert_eq!(window.call("save", &json!({ "id": "shop/db.md", "changes": { "title": "The database" } })).0, 200);
    for call in ["open", "history"] {
        let (_, reply) = window.call(call, &json!({ "id": "shop/db.md" }));
        assert!(reply.contains("The database") && !reply.contains("hunter2"), "{reply}");
    }
}

#[test]
fn bad_requests_are_refused_in_the_windows_language() {
    let home = Home::new();
    let window = home.window("--browser");
    let (status, reply) =
        window.call("save", &json!({ "changes": { "kind": "licao", "title": "x".repeat(501), "text": "y" } }));
    assert!(status == 422 && reply.contains("título") && reply.contains("500"), "{reply}");
    assert_eq!(window.call("list", &json!({ "limit": -1 })).0, 422);
    let port = window.host.split_once(':').unwrap().1;
    assert!(home.refuse(&["--browser", "--no-open", "--port", port]).contains(&format!("port {port}")));
}

#[cfg(unix)]
#[test]
fn the_demo_leaves_nothing_behind() {
    let mut home = Home::new();
    let scratch = home.user.join("tmp");
    fs::create_dir(&scratch).unwrap();
    home.set("TMPDIR", &scratch);
    for signal in ["-TERM", "-HUP"] {
        let mut window = home.window("demo");
        let overview: Value = serde_json::from_str(&window.call("survey", &json!({ "filter": {} })).1).unwrap();
        assert!(overview["stored"].as_u64().unwrap() >= 140);
        assert!(
            home.program("kill").args([signal, &window.running.process.id().to_string()]).status().unwrap().success()
        );
        assert!(window.running.process.wait().unwrap().success());
        assert_eq!(files_below(&home.user), [] as [&Path; 0]);
    }
}

/// The catalogue's own test compares the languages. This one compares English with the client's source.
#[test]
fn the_catalogue_has_every_text_that_the_client_names() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let catalogue = ["common", "window"].map(|area| read(&root.join(format!("shared/locales/en/{area}.ftl")))).concat();
    let known: BTreeSet<_> = catalogue.lines().filter_map(|line| Some(line.split_once(" =")?.0)).collect();
    let source: String = files_below(&root.join("app/src")).iter().map(|file| read(file)).collect();
    let mut named = BTreeSet::new();
    for function in ["t", "text", "counted", "Message::new"] {
        for (at, call) in source.match_indices(&format!("{function}(\"")) {
            if !source[..at].ends_with(|c: char| c.is_alphanumeric() || "._".contains(c)) {
                named.extend(source[at + call.len()..].split('"').next());
            }
        }
    }
    assert!(named.len() > 50);
    assert_eq!(named.difference(&known).collect::<Vec<_>>(), [] as [&&str; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_started_with_an_address_that_has_no_key_and_works_once() {
    use std::os::unix::fs::PermissionsExt;

    let mut home = Home::new();
    let opener = crate::support::write(&home.user.join("bin/xdg-open"), "#!/bin/sh\necho \"$1\" > \"$HOME/opened\"\n");
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
    home.set("PATH", opener.parent().unwrap());
    home.set("MEMORIA_SEM_UPDATE", "1");
    let window = crate::support::Window::start(home.command(&["--browser"]));
    let opened = || fs::read_to_string(home.user.join("opened")).unwrap_or_default();
    crate::support::eventually("the browser is started", || opened().ends_with('\n'));
    assert!(!opened().contains(&window.key));

    let path = opened().trim_end().split_once(&window.host).unwrap().1.to_owned();
    let get = |path: &str| window.exchange(&format!("GET {path}"), &[format!("Host: {}", window.host)], "").unwrap();
    assert_has(&get("/open/guess"), &["410"], &[&window.key]);
    assert_has(&get(&path), &[&format!("location: /?t={}", window.key)], &[]);
    assert_has(&get(&path), &["410"], &[&window.key]);
}
