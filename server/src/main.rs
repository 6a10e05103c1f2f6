//! `memoria`: the MCP server, the hook, the command line and the window, each a thin adapter over the core.

mod assets;
mod cli;
mod http;
mod mcp;

fn main() -> std::process::ExitCode {
    cli::main()
}
