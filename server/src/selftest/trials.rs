//! The trials that need a store. They run on a scratch store that is thrown away.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use memoria_core::{Memory, notes, queries};
use memoria_index::Process;
use memoria_shared::messages::Message;
use memoria_shared::note::Changes;
use memoria_shared::search::Search;
use memoria_store::{Settings, Viewer};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::http::{Server, new_key};

const TITLE: &str = "Lighthouses remember the tides";
const QUERY: &str = "lighthouse";
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Scratch(TempDir);

impl Scratch {
    /// Saves a note, and checks that it is on disk and in the index.
    pub fn with_a_note() -> Result<Self> {
        let scratch = Self(TempDir::with_prefix("memoria-selftest-")?);
        let memory = Memory::new(scratch.settings(), Viewer::Person, Process::Command);
        let saved = notes::add(
            &memory,
            &Changes {
                kind: Some("licao".into()),
                project: Some("selftest".into()),
                title: Some(TITLE.into()),
                text: Some("Written by memoria selftest.".into()),
                ..Changes::default()
            },
        )?;
        ensure!(
            fs::read_to_string(&saved.path)?.contains(TITLE),
            "{} lacks the note",
            saved.path
        );
        let found = queries::search(
            &memory,
            &Search {
                text: QUERY.into(),
                ..Search::default()
            },
        )?;
        ensure!(
            found.hits.iter().any(|hit| hit.card.id == saved.id),
            "the search missed it"
        );
        Ok(scratch)
    }

    /// Starts `program` as a client would, without touching the user's own files.
    pub fn try_mcp(&self, program: &str) -> Result<Message> {
        let mut command = Command::new(program);
        command
            .arg("mcp")
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        command
            .env("MEMORIA_HOME", self.0.path())
            .env("CLAUDE_CONFIG_DIR", self.0.path().join(".claude"));
        command
            .env_remove("MEMORIA_ROOT")
            .env_remove("CLAUDE_MEMORY_DIR")
            .env_remove("CLAUDE_PROJECT_DIR");
        let mut server = command.spawn()?;
        let tools = converse(&mut server);
        server.kill().and_then(|()| server.wait())?;
        Ok(Message::new("selftest-mcp").count("count", tools?))
    }

    /// Fetches the page, and the WebAssembly that it names.
    pub fn try_client(&self) -> Result<Message> {
        let server = self.serve()?;
        let page = String::from_utf8(get(&server, "/")?)?;
        let code = page
            .split(['"', '\''])
            .find(|word| word.ends_with(".wasm"))
            .context("the page names no code")?;
        ensure!(
            get(&server, code)?
                .windows(4)
                .any(|bytes| bytes == b"\0asm"),
            "{code} is not WebAssembly"
        );
        Ok(Message::new("selftest-client"))
    }

    #[cfg(feature = "window")]
    pub fn try_window(&self, settings: &Settings) -> Result<Message> {
        let server = self.serve()?;
        let window = crate::native_window::NativeWindow::open(&server, settings)?;
        ensure!(window.shows(TITLE, PATIENCE), "the note never appeared");
        Ok(Message::new("selftest-window"))
    }

    fn settings(&self) -> Settings {
        Settings::isolated(self.0.path())
    }

    fn serve(&self) -> Result<Server> {
        Ok(Server::start(self.settings(), 0, new_key()?, false)?)
    }
}

/// Shakes hands, searches for the note, and returns the number of tools.
fn converse(server: &mut Child) -> Result<usize> {
    let (mut input, output) = server
        .stdin
        .take()
        .zip(server.stdout.take())
        .context("no pipes")?;
    let (sender, replies) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(output)
            .lines()
            .try_for_each(|line| sender.send(line).ok())
    });
    let mut ask = |method: &str, params: Value| -> Result<Value> {
        writeln!(
            input,
            "{}",
            json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params })
        )?;
        let mut reply: Value = serde_json::from_str(
            &replies
                .recv_timeout(PATIENCE)
                .context(method.to_owned())??,
        )?;
        ensure!(reply["error"].is_null(), "{method}: {}", reply["error"]);
        if method == "initialize" {
            writeln!(
                input,
                "{}",
                json!({ "jsonrpc": "2.0", "method": "notifications/initialized" })
            )?;
        }
        Ok(reply["result"].take())
    };
    let client = json!({ "name": "selftest", "version": env!("CARGO_PKG_VERSION") });
    ask(
        "initialize",
        json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client }),
    )?;
    let tools = ask("tools/list", json!({}))?["tools"]
        .as_array()
        .context("no list of tools")?
        .len();
    let found = ask(
        "tools/call",
        json!({ "name": "memoria_procurar", "arguments": { "texto": QUERY } }),
    )?;
    ensure!(
        found.to_string().contains(TITLE),
        "memoria_procurar: {}",
        found["content"]
    );
    Ok(tools)
}

/// Requests `path`, and returns the whole response if it is a success.
fn get(server: &Server, path: &str) -> Result<Vec<u8>> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port()))?;
    stream.set_read_timeout(Some(PATIENCE))?;
    write!(
        stream,
        "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nConnection: close\r\n\r\n",
        server.port()
    )?;
    let mut response = Vec::new();
    stream.read_to_end(&mut response)?;
    ensure!(
        response.starts_with(b"HTTP/1.1 200"),
        "{path} was not found"
    );
    Ok(response)
}
