//! The window's server, from outside. What a person sees of it is tested in `end2end/`.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Home, Running, files_below};

struct Window {
    running: Running,
    host: String,
    key: String,
}

impl Window {
    fn start(home: &Home, command: &str) -> Self {
        let running = Running::start(home.command(&[command, "--no-open"]));
        let (host, key) = running.address.strip_prefix("http://").unwrap().split_once("/?t=").unwrap();
        Self { host: host.to_owned(), key: key.to_owned(), running }
    }

    /// The status and the body. The request is written by hand, since clients will not send a false Host.
    fn send(&self, line: &str, headers: &[String], body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let (headers, length) = (headers.join("\r\n"), body.len());
        let request = format!(
            "{line} HTTP/1.0\r\n{headers}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn call(&self, name: &str, request: &Value) -> (u16, String) {
        let headers = [
            format!("Host: {}", self.host),
            format!("Authorization: Bearer {}", self.key),
            "Accept-Language: pt".into(),
        ];
        self.send(&format!("POST /api/{name}"), &headers, &request.to_string())
    }
}

#[test]
fn data_needs_the_key_and_our_own_host_and_origin() {
    let home = Home::new();
    let (window, other) = (Window::start(&home, "--browser"), Window::start(&home, "--browser"));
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
fn no_id_reaches_outside_the_store_and_no_secret_leaves_it() {
    let home = Home::new();
    let outside = crate::support::write(&home.user.join("private.md"), "# Diary\n");
    home.note("shop/db.md", "Database", "", "Use postgres://app:hunter2pw9@db/shop here.");
    let window = Window::start(&home, "--browser");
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
    let window = Window::start(&home, "--browser");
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
    let mut window = Window::start(&home, "demo");
    let overview: Value = serde_json::from_str(&window.call("survey", &json!({ "filter": {} })).1).unwrap();
    assert!(overview["stored"].as_u64().unwrap() >= 140);
    assert!(home.program("kill").arg(window.running.process.id().to_string()).status().unwrap().success());
    assert!(window.running.process.wait().unwrap().success());
    assert_eq!(files_below(&home.user), [] as [&Path; 0]);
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
