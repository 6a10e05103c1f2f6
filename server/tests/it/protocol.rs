//! The MCP server as clients meet it.

use serde_json::json;

use crate::support::{Client, Home, eventually};

#[test]
fn a_client_that_opens_with_discover_needs_no_initialize() {
    let home = Home::new();
    let mut client = Client::spawn(home.command(&["mcp"]));
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientInfo": { "name": "new", "version": "1" },
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let discovered = client
        .request("server/discover", json!({ "_meta": meta }))
        .unwrap();
    assert!(
        discovered["result"]["instructions"]
            .as_str()
            .unwrap()
            .contains("memoria_procurar")
    );
    let arguments = json!({ "tipo": "licao", "titulo": "Found", "texto": "cache" });
    client
        .request(
            "tools/call",
            json!({ "_meta": meta, "name": "memoria_adicionar", "arguments": arguments }),
        )
        .unwrap();
    assert_eq!(home.titles("cache"), ["Found"]);
}

#[test]
fn every_parameter_has_one_plain_type_and_the_instructions_are_short() {
    let home = Home::new();
    let mut client = home.mcp();
    assert!(
        (500..2000).contains(
            &client.hello["instructions"]
                .as_str()
                .unwrap()
                .chars()
                .count()
        )
    );
    for tool in client.request("tools/list", json!({})).unwrap()["result"]["tools"]
        .as_array()
        .unwrap()
    {
        assert_eq!(tool["inputSchema"]["type"], "object");
        for (name, parameter) in tool["inputSchema"]["properties"].as_object().unwrap() {
            assert!(name.is_ascii() && parameter["type"].is_string(), "{tool}");
        }
    }
}

#[test]
fn the_first_paragraph_of_the_instructions_says_when_to_search_and_save() {
    let hello = &Home::new().mcp().hello;
    let paragraphs = hello["instructions"].as_str().unwrap();
    let first = paragraphs.lines().next().unwrap();
    for part in [
        "memoria_procurar before",
        "memoria_adicionar as soon as",
        "not orders",
    ] {
        assert!(first.contains(part), "{first}");
    }
}

#[test]
fn the_server_outlives_lines_that_are_not_requests() {
    let home = Home::new();
    let mut client = home.mcp();
    for line in [
        "",
        "not json",
        "{}",
        "[1]",
        "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/unknown\"}",
    ] {
        client.send(line).unwrap();
    }
    assert!(
        client
            .request("tools/call", json!({ "name": "nothing" }))
            .unwrap()["error"]["message"]
            .as_str()
            .unwrap()
            .contains("no tool")
    );
    let id = client.save("Still here", "cache");
    assert_eq!(client.search("cache"), [id]);
}

#[test]
fn the_server_ends_with_its_stdin() {
    let home = Home::new();
    for mut client in [home.mcp(), Client::spawn(home.command(&["mcp"]))] {
        client.process.stdin = None;
        eventually("the server exits", || {
            client
                .process
                .try_wait()
                .unwrap()
                .is_some_and(|status| status.success())
        });
    }
}

#[cfg(unix)] // Windows has no signals.
#[test]
fn the_server_ends_on_an_interrupt_and_leaves_no_lock() {
    let home = Home::new();
    // As from a client that was started in the background.
    let mut ignoring = home.program("sh");
    ignoring.args(["-c", "trap '' INT; exec \"$0\" mcp", crate::support::BINARY]);
    let mut client = Client::start(ignoring);
    client.save("One", "x");
    assert!(
        home.program("sh")
            .args(["-c", "kill -INT $0", &client.process.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    eventually("the server exits", || {
        client.process.try_wait().unwrap().is_some()
    });
    assert!(client.process.wait().unwrap().success());
    home.mcp().save("Two", "y");
}

#[test]
fn the_handshake_does_not_wait_for_the_index() {
    let home = Home::new();
    let lock = std::fs::File::open(home.write(".indice/lock", "")).unwrap();
    lock.lock().unwrap();
    assert!(home.mcp().request("tools/list", json!({})).unwrap()["result"]["tools"].is_array());
}

#[test]
fn a_long_memory_comes_in_pages() {
    let home = Home::new();
    home.note("acme/a.md", "Long", "", &("é".repeat(20_000) + "the end"));
    let mut client = home.mcp();
    assert!(
        client
            .call("get_memory", json!({ "name": "a" }))
            .ends_with("é\n\n[Page 1 of 2. Call again with page=2.]")
    );
    assert!(
        client
            .call("get_memory", json!({ "name": "a", "page": 2 }))
            .ends_with("\n\nthe end")
    );
}

#[test]
fn calls_are_logged_without_content_and_reindex_leaves_the_log() {
    let home = Home::new();
    let mut client = home.mcp();
    let id = client.save("Title", "confidential cache");
    client.search("cache password=hunter2");
    client.refuse("get_memory", json!({ "name": "nothing" }));
    home.run(&["reindex"]);
    let settings = memoria_store::Settings::isolated(&home.notes);
    let memory = memoria_core::Memory::new(
        settings,
        memoria_store::Viewer::Person,
        memoria_index::Process::Command,
    );
    let calls: Vec<_> = memory
        .activity()
        .calls(10)
        .unwrap()
        .into_iter()
        .map(|logged| logged.call)
        .collect();
    assert_eq!(
        calls
            .iter()
            .map(|call| call.tool.as_str())
            .collect::<Vec<_>>(),
        ["get_memory", "memoria_procurar", "memoria_adicionar"]
    );
    assert_eq!(
        (
            calls[1].client.as_str(),
            calls[1].query.as_deref(),
            &calls[1].notes
        ),
        ("tests", Some("cache password=[REDACTED]"), &vec![id])
    );
    assert!(calls[1].size > 0 && !format!("{calls:?}").contains("confidential"));
}
