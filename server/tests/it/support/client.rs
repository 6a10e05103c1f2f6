//! An MCP client over real stdio, which shares no code with the server.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Client {
    pub process: Child,
    output: BufReader<ChildStdout>,
    last_id: u64,
    /// The answer to `initialize`.
    pub hello: Value,
}

impl Client {
    pub fn start(command: Command) -> Self {
        let mut client = Self::spawn(command);
        let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "tests", "version": "1" } });
        client.hello = client.request("initialize", hello).unwrap()["result"].take();
        client
            .send(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }).to_string())
            .unwrap();
        client
    }

    /// Without a handshake.
    pub fn spawn(mut command: Command) -> Self {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self {
            output: BufReader::new(process.stdout.take().unwrap()),
            process,
            last_id: 0,
            hello: Value::Null,
        }
    }

    pub fn send(&mut self, line: &str) -> Option<()> {
        self.process
            .stdin
            .as_mut()?
            .write_all(format!("{line}\n").as_bytes())
            .ok()
    }

    /// The whole reply; `None` if the server is gone.
    pub fn request(&mut self, method: &str, params: Value) -> Option<Value> {
        self.last_id += 1;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params })
                .to_string(),
        )?;
        let mut replies = (&mut self.output)
            .lines()
            .map_while(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
        replies.find(|reply| reply["id"] == self.last_id)
    }

    /// The tool's text, or its error's; `None` if the server is gone.
    pub fn try_call(&mut self, tool: &str, arguments: Value) -> Option<Result<String, String>> {
        let reply = self.request(
            "tools/call",
            json!({ "name": tool, "arguments": arguments }),
        )?;
        let text = reply["result"]["content"][0]["text"]
            .as_str()
            .unwrap_or_else(|| panic!("{tool}: {reply}"))
            .to_owned();
        Some(if reply["result"]["isError"] == true {
            Err(text)
        } else {
            Ok(text)
        })
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> String {
        self.try_call(tool, arguments)
            .expect("the server is gone")
            .unwrap()
    }

    /// The text of a tool error.
    #[track_caller]
    pub fn refuse(&mut self, tool: &str, arguments: Value) -> String {
        self.try_call(tool, arguments)
            .expect("the server is gone")
            .unwrap_err()
    }

    /// Saves a lesson in the project `acme`, and returns its id.
    #[track_caller]
    pub fn save(&mut self, title: &str, text: &str) -> String {
        self.save_with(json!({ "projeto": "acme", "titulo": title, "texto": text }))
    }

    /// Saves a lesson, unless the fields name another type, and returns its id.
    #[track_caller]
    pub fn save_with(&mut self, mut fields: Value) -> String {
        fields
            .as_object_mut()
            .unwrap()
            .entry("tipo")
            .or_insert("licao".into());
        Self::ids(&self.call("memoria_adicionar", fields)).remove(0)
    }

    /// The ids that a search finds, best first.
    #[track_caller]
    pub fn search(&mut self, text: &str) -> Vec<String> {
        Self::ids(&self.call("memoria_procurar", json!({ "texto": text, "limite": 100 })))
    }

    pub fn ids(reply: &str) -> Vec<String> {
        reply
            .lines()
            .filter_map(|line| line.strip_prefix("id: "))
            .map(str::to_owned)
            .collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
