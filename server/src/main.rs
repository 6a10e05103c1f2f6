//! `memoria`: the MCP server, the hook, the command line and the window, each a thin adapter over
//! the core.

mod assets;
mod cli;
mod clients;
mod hook;
mod http;
mod install;
mod logging;
mod mcp;

#[cfg(feature = "window")]
mod native_window;
mod resume;
mod selftest;
mod terminal;

fn main() -> std::process::ExitCode {
    logging::start();
    hook::main().unwrap_or_else(cli::main)
}
