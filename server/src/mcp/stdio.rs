//! Standard input, checked line by line. rmcp passes over a line that it cannot parse, and a client
//! would wait for ever for the answer.

use std::io::{self, BufRead, Read, Write};
use std::{fmt, thread};

use memoria_format::json_escapes::replace_lone_surrogates;
use memoria_format::util::OrLog;
use rmcp::ErrorData;
use rmcp::model::{ClientRequest, JsonRpcRequest};
use rmcp::transport::async_rw::DEFAULT_MAX_LINE_LENGTH;
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::{Value, json};
use tokio::io::{AsyncWriteExt, DuplexStream, Stdout};
use tokio::runtime::Handle;

pub fn transport() -> (DuplexStream, Stdout) {
    let (mut checked, input) = tokio::io::duplex(64 << 10);
    let runtime = Handle::current();
    thread::spawn(move || {
        pass_on(&mut io::stdin().lock(), |line| {
            runtime.block_on(checked.write_all(line.as_bytes()))
        })
        .or_log("read the client's messages")
    });
    (input, tokio::io::stdout())
}

/// Mends each line and gives it to `serve`, or else answers it with an error.
fn pass_on(
    input: &mut impl BufRead,
    mut serve: impl FnMut(&str) -> io::Result<()>,
) -> io::Result<()> {
    const LONGEST: usize = DEFAULT_MAX_LINE_LENGTH;
    loop {
        let mut bytes = Vec::new();
        if input.take(LONGEST as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        if bytes.len() == LONGEST && !bytes.ends_with(b"\n") {
            let mut rest = RestOfLine(input);
            let id = request_id(io::BufReader::new(bytes.chain(&mut rest)));
            input.skip_until(b'\n')?;
            if let Some(id) = id {
                refuse(&id, &format!("it is over {} MiB", LONGEST >> 20))?;
            }
            continue;
        }
        replace_lone_surrogates(&mut bytes);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}');
        // The cause says only where the fault is, since serde's own message would quote the
        // request.
        if let Err(cause) = serde_json::from_str::<JsonRpcRequest<ClientRequest>>(line)
            && let Some(id) = request_id(line.as_bytes())
        {
            refuse(
                &id,
                &format!("it is not valid at column {}", cause.column()),
            )?;
        } else {
            serve(line)?;
        }
    }
}

fn refuse(id: &Value, reason: &str) -> io::Result<()> {
    let error = ErrorData::invalid_request(format!("The request was not read: {reason}."), None);
    let reply = json!({ "jsonrpc": "2.0", "id": id, "error": error });
    // One write holds the lock on stdout, so the line cannot get inside another reply.
    io::stdout().write_all(format!("{reply}\n").as_bytes())
}

/// The id of a message that is no reply, as far as the message can be read.
fn request_id(message: impl Read) -> Option<Value> {
    let mut id = None;
    // An id that comes before the fault is still good.
    let _ = serde_json::Deserializer::from_reader(message).deserialize_map(IdFinder(&mut id));
    id
}

struct IdFinder<'a>(&'a mut Option<Value>);

impl<'de> Visitor<'de> for IdFinder<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON-RPC message")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut message: A) -> Result<(), A::Error> {
        while let Some(key) = message.next_key::<String>()? {
            match key.as_str() {
                "id" => *self.0 = message.next_value()?,
                "result" | "error" => {
                    *self.0 = None;
                    break;
                }
                _ => drop(message.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

/// Reads up to the next line end, and leaves that unread.
struct RestOfLine<'a, R>(&'a mut R);

impl<R: BufRead> Read for RestOfLine<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ready = self.0.fill_buf()?;
        let mut line = ready.split(|byte| *byte == b'\n').next().unwrap_or(ready);
        let length = line.read(buffer)?;
        self.0.consume(length);
        Ok(length)
    }
}
