//! A stand-in for a language model on 127.0.0.1. It follows a script and records what it is sent,
//! in the four protocols that the clients speak.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

const LAST_WORD: &str = "Finished.";

#[derive(Clone)]
pub enum Step {
    /// Calls the tool of that name. Codex's names may be `NAMESPACE/TOOL`.
    Call(String, Value),
    /// Ends the turn.
    Finish,
}

pub fn call(tool: &str, arguments: Value) -> Step {
    Step::Call(tool.to_owned(), arguments)
}

#[derive(Default)]
struct Script {
    steps: VecDeque<Step>,
    requests: Vec<Value>,
}

pub struct Model {
    pub url: String,
    script: Arc<Mutex<Script>>,
}

impl Model {
    /// Each request that lists tools gets the next step. Any other, such as for a title, gets a
    /// word.
    pub fn start(steps: impl IntoIterator<Item = Step>) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let model = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            script: Arc::new(Mutex::new(Script {
                steps: steps.into_iter().collect(),
                ..Script::default()
            })),
        };
        let script = Arc::clone(&model.script);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let script = Arc::clone(&script);
                thread::spawn(move || serve(&stream, &script));
            }
        });
        model
    }

    /// The requests that listed tools, as JSON text. The one at `n` was answered with step `n`, so
    /// what came of that step is first in the one at `n + 1`.
    pub fn requests(&self) -> Vec<String> {
        let script = self.script.lock().unwrap();
        script.requests.iter().map(Value::to_string).collect()
    }
}

fn serve(mut stream: &TcpStream, script: &Mutex<Script>) -> io::Result<()> {
    let (path, body) = read_request(stream)?;
    let events: fn(&Step, &str) -> Vec<Value> = match path.split('?').next().unwrap_or_default() {
        "/v1/messages" => anthropic,
        "/v1/responses" => responses,
        "/v1/chat/completions" => chat_completions,
        path if path.ends_with(":streamGenerateContent") => gemini,
        _ => return stream.write_all(b"HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n"),
    };
    let mut script = script.lock().unwrap();
    let mut step = Step::Finish;
    if body["tools"].as_array().is_some_and(|all| !all.is_empty()) {
        script.requests.push(body);
        step = script.steps.pop_front().unwrap_or(step);
    }
    let mut text = String::new();
    for event in events(&step, &format!("call_{}", fastrand::u32(..))) {
        if let Some(name) = event["type"].as_str() {
            text += &format!("event: {name}\n");
        }
        let data = event.as_str().map_or(event.to_string(), str::to_owned);
        text += &format!("data: {data}\n\n");
    }
    write!(
        stream,
        "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{text}",
        text.len()
    )
}

/// The path and the JSON body.
fn read_request(stream: &TcpStream) -> io::Result<(String, Value)> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| {
        let line = line.to_lowercase();
        line.strip_prefix("content-length:")?.trim().parse().ok()
    });
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let path = head.first().and_then(|line| line.split(' ').nth(1));
    Ok((
        path.unwrap_or_default().to_owned(),
        serde_json::from_slice(&body).unwrap_or_default(),
    ))
}

fn anthropic(step: &Step, id: &str) -> Vec<Value> {
    let (block, delta, reason) = match step {
        Step::Call(name, arguments) => (
            json!({ "type": "tool_use", "id": id, "name": name, "input": {} }),
            json!({ "type": "input_json_delta", "partial_json": arguments.to_string() }),
            "tool_use",
        ),
        Step::Finish => (
            json!({ "type": "text", "text": "" }),
            json!({ "type": "text_delta", "text": LAST_WORD }),
            "end_turn",
        ),
    };
    let usage = json!({ "input_tokens": 1, "output_tokens": 1 });
    let message = json!({ "id": format!("msg_{id}"), "type": "message", "role": "assistant", "model": "stand-in", "content": [], "usage": usage });
    vec![
        json!({ "type": "message_start", "message": message }),
        json!({ "type": "content_block_start", "index": 0, "content_block": block }),
        json!({ "type": "content_block_delta", "index": 0, "delta": delta }),
        json!({ "type": "content_block_stop", "index": 0 }),
        json!({ "type": "message_delta", "delta": { "stop_reason": reason }, "usage": usage }),
        json!({ "type": "message_stop" }),
    ]
}

fn responses(step: &Step, id: &str) -> Vec<Value> {
    let item = match step {
        Step::Call(name, Value::String(input)) => {
            json!({ "type": "custom_tool_call", "call_id": id, "name": name, "input": input })
        }
        Step::Call(name, arguments) => {
            let (namespace, name) = match name.split_once('/') {
                Some((namespace, name)) => (Some(namespace), name),
                None => (None, name.as_str()),
            };
            json!({ "type": "function_call", "call_id": id, "namespace": namespace, "name": name, "arguments": arguments.to_string() })
        }
        Step::Finish => {
            json!({ "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": LAST_WORD }] })
        }
    };
    vec![
        json!({ "type": "response.created", "response": { "id": id } }),
        json!({ "type": "response.output_item.done", "item": item }),
        json!({ "type": "response.completed", "response": { "id": id } }),
    ]
}

fn chat_completions(step: &Step, id: &str) -> Vec<Value> {
    let (delta, reason) = match step {
        Step::Call(name, arguments) => {
            let function = json!({ "name": name, "arguments": arguments.to_string() });
            let call = json!({ "index": 0, "id": id, "type": "function", "function": function });
            (
                json!({ "role": "assistant", "tool_calls": [call] }),
                "tool_calls",
            )
        }
        Step::Finish => (json!({ "role": "assistant", "content": LAST_WORD }), "stop"),
    };
    let chunk = |choice| json!({ "id": id, "object": "chat.completion.chunk", "created": 1, "model": "stand-in", "choices": [choice] });
    vec![
        chunk(json!({ "index": 0, "delta": delta })),
        chunk(json!({ "index": 0, "delta": {}, "finish_reason": reason })),
        json!("[DONE]"),
    ]
}

fn gemini(step: &Step, _id: &str) -> Vec<Value> {
    let part = match step {
        Step::Call(name, arguments) => {
            json!({ "functionCall": { "name": name, "args": arguments } })
        }
        Step::Finish => json!({ "text": LAST_WORD }),
    };
    vec![
        json!({ "candidates": [{ "content": { "role": "model", "parts": [part] }, "finishReason": "STOP" }] }),
    ]
}
