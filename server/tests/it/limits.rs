//! Oversized and pathological input, with the program's memory and processor time capped.

use std::fs;

use serde_json::json;

use crate::support::{Client, Home, Window, assert_has, size};

const MEBIBYTES: usize = 400;
const SECONDS: usize = 20;

#[test]
fn each_limit_is_a_refusal_that_names_it_and_the_server_goes_on() {
    let home = Home::new();
    let mut client = Client::start(home.capped(MEBIBYTES, SECONDS, &["mcp"]));
    let id = client.save("Kept", "cache");
    let (long, query) = ("word ".repeat(210_000), "word ".repeat(1700));
    let note = |field: &str, value: &str| {
        let mut note = json!({ "tipo": "licao", "titulo": "New", "texto": "text" });
        note[field] = value.into();
        note
    };
    for (tool, arguments, limit) in [
        ("memoria_adicionar", note("texto", &long), "1048576"),
        ("memoria_adicionar", note("titulo", &long), "500"),
        (
            "memoria_adicionar",
            note("etiquetas", &format!("[{}]", "'a''',".repeat(200_000))),
            "65536",
        ),
        (
            "memoria_atualizar",
            json!({ "id_ou_caminho": id, "acrescentar": long }),
            "1048576",
        ),
        ("memoria_procurar", json!({ "texto": query }), "8192"),
        (
            "memoria_procurar",
            json!({ "texto": "cache", "limite": 101 }),
            "100",
        ),
        (
            "memoria_relacionadas",
            json!({ "id_ou_caminho": id, "limite": 101 }),
            "100",
        ),
        ("get_memory", json!({ "name": query }), "8192"),
        ("search_memory", json!({ "query": query }), "8192"),
        ("search_archive", json!({ "query": query }), "8192"),
        ("reflect", json!({ "topic": query }), "8192"),
        (
            "log_entry",
            json!({ "title": "New", "content": long }),
            "1048576",
        ),
        (
            "log_entry",
            json!({ "title": query, "content": "text" }),
            "500",
        ),
        (
            "log_session_summary",
            json!({ "session_type": "a", "highlights": "b", "open_items": [long] }),
            "1048576",
        ),
        (
            "update_context",
            json!({ "field": "Focus", "value": long }),
            "1048576",
        ),
        (
            "update_state",
            json!({ "section": "Focus", "content": long }),
            "1048576",
        ),
        (
            "acknowledge_updates",
            json!({ "resolved_items": [long] }),
            "1048576",
        ),
        (
            "write_memory_file",
            json!({ "path": "a.md", "content": long }),
            "1048576",
        ),
        (
            "append_memory_file",
            json!({ "path": "a.md", "content": long }),
            "1048576",
        ),
        ("read_memory_file", json!({ "path": query }), "8192"),
    ] {
        let refusal = client
            .try_call(tool, arguments)
            .expect(tool)
            .expect_err(tool);
        assert!(
            refusal.len() < 500 && refusal.replace(',', "").contains(limit),
            "{tool}: {refusal:.500}"
        );
    }
    let line =
        json!({ "name": "memoria_adicionar", "arguments": note("texto", &"a".repeat(17 << 20)) });
    assert_eq!(
        client.request("tools/call", line).unwrap()["error"]["code"],
        -32600
    );
    assert_eq!(client.search("cache"), [id.as_str()]);
    assert_eq!(home.note_files(), [id]);
}

#[test]
fn endless_input_a_huge_file_and_a_huge_request_are_not_read_to_their_end() {
    let home = Home::new();
    home.note("acme/a.md", "Kept", "", "cache");
    let endless = |arguments: &[&str]| {
        home.capped(MEBIBYTES, SECONDS, arguments)
            .stdin(fs::File::open("/dev/zero").unwrap())
            .output()
            .unwrap()
    };
    let refusal = endless(&["add", "--tipo=licao", "--titulo=New", "--texto=-"]);
    assert_has(
        &String::from_utf8(refusal.stderr).unwrap(),
        &["over the limit"],
        &[],
    );
    let hook = endless(&["hook"]);
    assert!(
        hook.status.success() && hook.stdout.is_empty() && hook.stderr.is_empty(),
        "{hook:?}"
    );

    for huge in ["acme/huge.md", "_journal/context/context.md"] {
        fs::File::create(home.write(huge, ""))
            .unwrap()
            .set_len(4 << 30)
            .unwrap();
    }
    let mut client = Client::start(home.capped(MEBIBYTES, SECONDS, &["mcp"]));
    assert_eq!(client.search("cache"), ["acme/a.md"]);
    assert_has(
        &client.refuse("get_deadlines", json!({})),
        &["over the limit"],
        &[],
    );

    let window = Window::start(home.capped(MEBIBYTES, SECONDS, &["--browser", "--no-open"]));
    assert_eq!(
        window
            .call("find", &json!({ "text": "a".repeat(9 << 20) }))
            .0,
        413
    );
    assert_eq!(
        window
            .call("find", &json!({ "text": "a".repeat(9 << 10) }))
            .0,
        422
    );
    assert_has(
        &window.call("find", &json!({ "text": "cache" })).1,
        &["acme/a.md"],
        &[],
    );
}

#[test]
fn no_header_stops_a_note_from_being_found_and_edited() {
    let levels = (1..30).map(|level| {
        format!(
            "l{level}: &l{level} [{}]\n",
            format!("*l{}, ", level - 1).repeat(9)
        )
    });
    let bomb = format!("l0: &l0 [a]\n{}", levels.collect::<String>());
    let anchors: String = (0..6000).map(|number| format!("aaab{number},")).collect();
    let headers = [
        format!("{bomb}etiquetas: *l29"),
        format!("titulo: \"a\": {{{}}}", bomb.replace('\n', ", ")),
        format!("titulo: \"a\": {}", "[".repeat(60_000)),
        format!("description: |\n  a\n--- {}", "{".repeat(60_000)),
        format!("caminhos: '{}{}'", "{a,b".repeat(100), "}".repeat(100)),
        format!("caminhos: '{}'", "*?".repeat(30_000)),
        format!("comandos: '{}'", "$(".repeat(30_000)),
        format!("ancoras: {anchors}\n---\n`a` {}", "a".repeat(1 << 20)),
        "url: a\n".repeat(9000),
    ];
    for (number, header) in headers.iter().enumerate() {
        println!("header {number}");
        let home = Home::new();
        home.write(
            "acme/a.md",
            format!("---\ntipo: fazer\n{header}\n---\n\nwalrus\n"),
        );
        let found = home
            .capped(MEBIBYTES, SECONDS, &["procurar", "walrus"])
            .output()
            .unwrap();
        assert_has(&String::from_utf8_lossy(&found.stdout), &["acme/a.md"], &[]);
        let mut client = Client::start(home.capped(MEBIBYTES, SECONDS, &["mcp"]));
        client.call(
            "memoria_atualizar",
            json!({ "id_ou_caminho": "acme/a.md", "url": "", "etiquetas": ["new"] }),
        );
        assert_has(
            &home.read("acme/a.md"),
            &["etiquetas: [new]", "walrus"],
            &["url:"],
        );
    }
}

/// Each is repeated to the size of a file. A reader that looks ahead from every one takes the square of that.
#[rustfmt::skip]
const REPEATED: [&str; 24] = [
    "token=a1b2&", "token=", "password:", "pwd='", "-----BEGIN PRIVATE KEY-----\na: ", "://a:b", "eyJaaaaaaaa-", "bearer ",
    "[", "[[a]]", "[a](", "[a]: b\n[a]", "*a _", "> ", "`a``", "<!--", "```a\n", "## a\n",
    "2026-01-01 not done ", "- 2999-01-01\n", "aB", "缓", "\u{301}", " ",
];

#[test]
fn no_text_takes_the_square_of_its_size() {
    let (bytes, seconds) = size((128 << 10, 10), (8 << 20, 180));
    for piece in REPEATED {
        let home = Home::new();
        let text = format!(
            "- 2998-01-01 walrus\n\n{} @",
            piece.repeat((bytes - 30) / piece.len())
        );
        home.write("_journal/context/context.md", text);
        let found = home
            .capped(2048, seconds, &["procurar", "walrus"])
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&found.stdout).contains("context.md"),
            "{piece:?}: {}",
            found.status
        );
        let deadlines = Client::start(home.capped(2048, seconds, &["mcp"]))
            .try_call("get_deadlines", json!({}));
        assert!(
            deadlines.expect(piece).unwrap().contains("walrus"),
            "{piece:?}"
        );
    }
}
