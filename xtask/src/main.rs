//! The project's automation. `cargo xtask --help` lists it.

mod checks;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use memoria_build::client::{self, Profile};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, checks and packages Memória")]
enum Task {
    /// Build the client, which a debug server then serves
    Client {
        /// Build quickly, without optimising
        #[arg(long)]
        debug: bool,
    },
    /// Run every check and test
    Test {
        /// Run only these
        only: Vec<checks::Check>,
    },
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Client { debug } => {
            let folder = client::build(&client::workshop(), if debug { Profile::Debug } else { Profile::Release })?;
            println!("{}", folder.display());
            Ok(())
        }
        Task::Test { only } => checks::run_all(&only),
    }
}
