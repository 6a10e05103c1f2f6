//! The three ways in, each as a process that is killed while it works.

use std::process::Stdio;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Client, Home, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Save,
    Edit,
    Append,
    Delete,
    Restore,
    Log,
    Archive,
}

pub enum Transport {
    Mcp(Client),
    Http(Window),
    /// With the moment from which the command that is running is killed.
    CommandLine(Option<Instant>),
}

impl Transport {
    pub fn open(home: &Home, number: u64) -> Self {
        match number % 3 {
            0 => Self::Mcp(home.mcp()),
            1 => Self::Http(home.window("--browser")),
            _ => Self::CommandLine(None),
        }
    }

    /// What it offers, in an order that gives each action something to work on.
    pub fn actions(&self) -> &'static [Action] {
        use Action::{Append, Archive, Delete, Edit, Log, Restore, Save};
        match self {
            Self::Mcp(_) => &[Save, Edit, Append, Log, Archive],
            Self::Http(_) => &[Save, Edit, Append, Delete, Restore],
            Self::CommandLine(_) => &[Save, Delete, Restore],
        }
    }

    /// Join the killer before the transport is dropped, since until then no other process can take
    /// the id.
    pub fn kill_after(&mut self, home: &Home, delay: Duration) -> Option<JoinHandle<()>> {
        let id = match self {
            Self::Mcp(client) => client.process.id(),
            Self::Http(window) => window.running.process.id(),
            Self::CommandLine(end) => {
                *end = Some(Instant::now() + delay);
                return None;
            }
        };
        let (program, arguments) = match cfg!(windows) {
            true => ("taskkill", ["/f", "/pid"]),
            false => ("sh", ["-c", "kill -KILL $0"]),
        };
        let mut kill = home.program(program);
        kill.args(arguments)
            .arg(id.to_string())
            .stdout(Stdio::null());
        Some(thread::spawn(move || {
            thread::sleep(delay);
            assert!(kill.status().unwrap().success());
        }))
    }

    /// `None` if it was killed before it answered. For a save, the answer is the new id.
    pub fn perform(
        &mut self,
        home: &Home,
        action: Action,
        id: &str,
        title: &str,
        text: &str,
    ) -> Option<String> {
        match self {
            Self::Mcp(client) => {
                let (tool, arguments) = match action {
                    Action::Save => (
                        "memoria_adicionar",
                        json!({ "tipo": "licao", "titulo": title, "texto": text, "projeto": "acme" }),
                    ),
                    Action::Edit => (
                        "memoria_atualizar",
                        json!({ "id_ou_caminho": id, "texto": text }),
                    ),
                    Action::Append => (
                        "memoria_atualizar",
                        json!({ "id_ou_caminho": id, "acrescentar": text }),
                    ),
                    Action::Log => ("log_entry", json!({ "title": title, "content": text })),
                    _ => ("archive", json!({ "dry_run": false })),
                };
                Some(
                    Client::ids(&client.try_call(tool, arguments)?.unwrap())
                        .into_iter()
                        .next()
                        .unwrap_or_default(),
                )
            }
            Self::Http(window) => {
                let new =
                    json!({ "kind": "licao", "title": title, "text": text, "project": "acme" });
                let (call, request) = match action {
                    Action::Save => ("save", json!({ "changes": new })),
                    Action::Edit => ("save", json!({ "id": id, "changes": { "text": text } })),
                    Action::Append => ("save", json!({ "id": id, "changes": { "append": text } })),
                    Action::Delete => ("delete", json!({ "id": id })),
                    _ => ("restore", json!({ "id": id })),
                };
                let (status, reply) = window.try_call(call, &request)?;
                assert_eq!(status, 200, "{call}: {reply}");
                Some(
                    serde_json::from_str::<Value>(&reply).ok()?["id"]
                        .as_str()
                        .unwrap_or_default()
                        .to_owned(),
                )
            }
            Self::CommandLine(end) => {
                let arguments = match action {
                    Action::Save => &[
                        "add",
                        "--tipo=licao",
                        "--projeto=acme",
                        "--titulo",
                        title,
                        "--texto",
                        text,
                    ][..],
                    Action::Delete => &["forget", id],
                    _ => &["restore", id],
                };
                let mut child = home
                    .command(arguments)
                    .stdout(Stdio::piped())
                    .stderr(Stdio::piped())
                    .spawn()
                    .unwrap();
                let mut is_killed = false;
                while child.try_wait().unwrap().is_none() {
                    if end.is_some_and(|end| Instant::now() >= end) {
                        child.kill().unwrap();
                        is_killed = true;
                    }
                    thread::sleep(Duration::from_millis(2));
                }
                let output = child.wait_with_output().unwrap();
                if is_killed && !output.status.success() && output.stderr.is_empty() {
                    return None;
                }
                assert!(
                    output.status.success(),
                    "{action:?}: {}",
                    String::from_utf8_lossy(&output.stderr)
                );
                let path = String::from_utf8(output.stdout).unwrap().replace('\\', "/");
                Some(path.trim().rsplit(".memoria/").next().unwrap().to_owned())
            }
        }
    }
}
