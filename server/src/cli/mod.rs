//! The command line: from arguments to the function that does the work.

mod conversations;
mod explain;
mod folders;
mod forget;
mod import;
mod notes;
mod reading;
mod store;
mod sync;
mod team;

mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use memoria_shared::messages::Language;

use crate::terminal::Terminal;
use crate::{clients, install, mcp, selftest, terminal};

/// Long-term memory for Claude Code and other MCP clients, kept as Markdown files.
#[derive(Parser)]
#[command(name = "memoria", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Window,
}

#[derive(Subcommand)]
enum Command {
    /// Save a note and print its path
    #[command(visible_alias = "adicionar")]
    Add(Box<notes::Add>),
    /// Search the memories; with no text, list the newest
    #[command(visible_alias = "search")]
    Procurar(reading::Search),
    /// Print one memory
    Show(reading::Show),
    /// List the memories related to one
    Related(reading::Related),
    /// Print the briefing that a conversation in this folder starts with
    Brief(reading::Brief),
    /// Show what a hook would say to a prompt, a command, an edit or an error, and why
    Explain(explain::Explain),
    /// Open a note in $VISUAL or $EDITOR
    Edit(notes::Edit),
    /// Delete notes, keeping them in the history, or hide conversations for good
    Forget(forget::Forget),
    /// Put back a note as it was before it was last replaced or deleted
    Restore(notes::Restore),
    /// Move a note into its repository's .memoria folder, for the team
    #[command(visible_alias = "partilhar")]
    Share(team::Share),
    /// Show this repository's team notes, or let them reach hooks
    Team(team::Team),
    /// Exchange notes with your other machines, through a git repository
    #[command(visible_alias = "sincronizar")]
    Sync(sync::Sync),
    /// Bring in what claude-mem, engram, the MCP memory server or rule files hold
    #[command(visible_alias = "importar")]
    Import(import::Import),
    /// Rebuild the index, and name the files that could not be read in full
    Reindex(store::Reindex),
    /// Print the current project, or bind, rename or hide it
    Project(store::Project),
    /// Index other Markdown folders, such as an Obsidian vault
    #[command(subcommand)]
    Folders(folders::Folders),
    /// List past conversations, share them between clients, or turn them off
    #[command(subcommand)]
    Conversations(conversations::Conversations),
    /// Print the language, or save another
    #[command(visible_alias = "language")]
    Lingua(store::Lingua),
    /// Open the window on a made-up store, which is deleted afterwards
    Demo(window::Window),
    /// Answer one hook event from stdin
    Hook {
        /// The client that sends the event [default: claude-code]
        #[arg(long, value_parser = install::client_parser(|client| client.hooks.is_some()))]
        client: Option<&'static clients::Client>,
        /// The notes' folder, in place of MEMORIA_HOME
        #[arg(long, value_name = "DIR")]
        home: Option<std::path::PathBuf>,
    },
    /// Serve the window and MCP over HTTP, with a steady port and key
    Serve(window::Serve),
    /// Connect Claude Code, or another client
    Setup(install::Setup),
    /// Check that every part of this installation works
    Selftest(selftest::Selftest),
    /// Replace this program with the newest release
    Update,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Serve MCP on stdin and stdout
    Mcp(mcp::Options),
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match clients::settings() {
        Ok(settings) => {
            let terminal = Terminal::new(settings);
            run(arguments, &terminal).map_or_else(
                |error| terminal::fail(&error, terminal.language()),
                |()| ExitCode::SUCCESS,
            )
        }
        Err(error) => terminal::fail(&error.into(), Language::default()),
    }
}

fn run(arguments: Arguments, terminal: &Terminal) -> anyhow::Result<()> {
    match arguments.command {
        Some(Command::Add(add)) => add.run(terminal),
        Some(Command::Procurar(search)) => search.run(terminal),
        Some(Command::Show(show)) => show.run(terminal),
        Some(Command::Related(related)) => related.run(terminal),
        Some(Command::Brief(brief)) => brief.run(terminal),
        // `hook` is listed only for the help: `main` runs the hook before any argument is parsed.
        Some(Command::Hook { .. }) => Ok(()),
        Some(Command::Explain(explain)) => explain.run(terminal),
        Some(Command::Edit(edit)) => edit.run(terminal),
        Some(Command::Forget(forget)) => forget.run(terminal),
        Some(Command::Restore(restore)) => restore.run(terminal),
        Some(Command::Share(share)) => share.run(terminal),
        Some(Command::Team(team)) => team.run(terminal),
        Some(Command::Sync(sync)) => sync.run(terminal),
        Some(Command::Import(import)) => import.run(terminal),
        Some(Command::Reindex(reindex)) => reindex.run(terminal),
        Some(Command::Project(project)) => project.run(terminal),
        Some(Command::Folders(folders)) => folders.run(terminal),
        Some(Command::Conversations(conversations)) => conversations.run(terminal),
        Some(Command::Lingua(lingua)) => lingua.run(terminal),
        Some(Command::Setup(setup)) => setup.run(terminal),
        Some(Command::Selftest(selftest)) => selftest.run(terminal),
        Some(Command::Update) => install::update(terminal),
        Some(Command::Completions { shell }) => print_completions(shell, terminal),
        Some(Command::Mcp(options)) => {
            mcp::serve_stdio(terminal.settings.clone(), options.groups())
        }
        Some(Command::Demo(window)) => window.run_demo(terminal),
        Some(Command::Serve(serve)) => serve.run(terminal),
        None => arguments.window.run(terminal),
    }
}

fn print_completions(shell: clap_complete::Shell, terminal: &Terminal) -> anyhow::Result<()> {
    // Given stdout, the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "memoria", &mut script);
    terminal.print(&String::from_utf8(script)?)
}
