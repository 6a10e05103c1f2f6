//! `MEMORIA_LOG=debug` writes to stderr what the program does. Without it no logger is set, and a
//! log call costs one comparison.

use std::io::Write;

use log::LevelFilter;
use memoria_format::redact::redact;

pub fn start() {
    let Some(written) = std::env::var("MEMORIA_LOG")
        .ok()
        .filter(|written| !written.is_empty())
    else {
        return;
    };
    let started = std::time::Instant::now();
    env_logger::Builder::new()
        // Libraries are left out, since they may log the text of a request.
        .filter_module("memoria", written.parse().unwrap_or(LevelFilter::Debug))
        .format(move |out, record| {
            let line = redact(&record.args().to_string()).replace(char::is_control, " ");
            let milliseconds = started.elapsed().as_secs_f64() * 1000.0;
            writeln!(
                out,
                "{milliseconds:7.1} ms {:5} {}: {line}",
                record.level(),
                record.target()
            )
        })
        .init();
}
