//! `memoria`: the MCP server, the hook, the command line and the window, each a thin adapter over the core.

mod assets;
mod cli;
mod hook;
mod http;
mod install;
mod mcp;
#[cfg(feature = "window")]
mod native_window;

fn main() -> std::process::ExitCode {
    hook::main().unwrap_or_else(cli::main)
}
