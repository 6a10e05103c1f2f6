//! The window's side of a conversation with its server.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::Value;

use super::{Home, Running};

pub struct Window {
    #[cfg_attr(windows, allow(dead_code, reason = "only signals are sent to it"))]
    pub running: Running,
    pub host: String,
    pub key: String,
}

impl Home {
    pub fn window(&self, command: &str) -> Window {
        Window::start(self.command(&[command, "--no-open"]))
    }
}

impl Window {
    pub fn start(command: Command) -> Self {
        let running = Running::start(command);
        let (host, key) = running
            .address
            .strip_prefix("http://")
            .unwrap()
            .split_once("/?t=")
            .unwrap();
        Self {
            host: host.to_owned(),
            key: key.to_owned(),
            running,
        }
    }

    /// The whole reply; `None` if the server is gone. Written by hand, since clients will not send
    /// a false Host.
    pub fn exchange(&self, line: &str, headers: &[String], body: &str) -> Option<String> {
        let mut stream = TcpStream::connect(&self.host).ok()?;
        let (headers, length) = (headers.join("\r\n"), body.len());
        let request = format!(
            "{line} HTTP/1.0\r\n{headers}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        // A refusal may close the connection before the request is all sent.
        let _ = stream.write_all(request.as_bytes());
        let mut reply = String::new();
        let _ = stream.read_to_string(&mut reply);
        reply.contains("\r\n\r\n").then_some(reply)
    }

    pub fn send(&self, line: &str, headers: &[String], body: &str) -> (u16, String) {
        status_and_body(
            &self
                .exchange(line, headers, body)
                .expect("the server is gone"),
        )
    }

    pub fn try_call(&self, name: &str, request: &Value) -> Option<(u16, String)> {
        let headers = [
            format!("Host: {}", self.host),
            format!("Authorization: Bearer {}", self.key),
            "Accept-Language: pt".into(),
        ];
        Some(status_and_body(&self.exchange(
            &format!("POST /api/{name}"),
            &headers,
            &request.to_string(),
        )?))
    }

    pub fn call(&self, name: &str, request: &Value) -> (u16, String) {
        self.try_call(name, request).expect("the server is gone")
    }
}

fn status_and_body(reply: &str) -> (u16, String) {
    (
        reply[9..12].parse().unwrap(),
        reply.split_once("\r\n\r\n").unwrap().1.to_owned(),
    )
}
