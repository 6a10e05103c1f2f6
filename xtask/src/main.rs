//! The project's automation. `cargo xtask --help` lists it.

mod checks;
mod dist;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use memoria_build::client::{self, Profile};
use memoria_build::tools::Tools;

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
    /// Put this platform's archive, the installers and SHA256SUMS in target/dist
    Dist {
        /// On Linux, the build with a native window
        #[arg(long)]
        window: bool,
        /// Only write the installers and checksums, for the archives that are already there
        #[arg(long, conflicts_with = "window")]
        no_build: bool,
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
        Task::Dist { window, no_build } => {
            if !no_build {
                dist::build_archive(&Tools::default(), window)?;
            }
            dist::finish()?;
            println!("{}", dist::folder().display());
            Ok(())
        }
    }
}
