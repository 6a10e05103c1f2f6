//! The project's automation. `cargo xtask --help` lists it.

mod bench;
mod checks;
mod dist;
mod recall;
mod trial;
mod wine;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use memoria_build::client::{self, Profile};
use memoria_build::tools::Tools;

#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    about = "Builds, checks and packages Memória"
)]
enum Task {
    /// Build the client, which a debug server then serves
    Client {
        /// Build quickly, without optimising
        #[arg(long)]
        debug: bool,
    },
    /// Run the checks and tests
    Test {
        /// Run only these
        only: Vec<checks::Check>,
    },
    /// Time every tool, hook, command and HTTP route on made-up stores
    Bench {
        /// How many notes each store has
        #[arg(long, value_delimiter = ',', default_value = "1000,10000,100000")]
        notes: Vec<usize>,
        #[arg(long, default_value_t = 1)]
        seed: u64,
        #[command(flatten)]
        measured: Measured,
    },
    /// Score the search on labelled sets (docs/recall-quality.md has their format)
    Recall {
        /// Sets, or folders of sets
        #[arg(required = true)]
        folders: Vec<PathBuf>,
        #[command(flatten)]
        measured: Measured,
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

#[derive(clap::Args)]
struct Measured {
    /// The program to measure [default: a fresh release build]
    #[arg(long)]
    binary: Option<PathBuf>,
}

impl Measured {
    fn path(self) -> Result<PathBuf> {
        self.binary
            .map_or_else(|| dist::release_binary(&Tools::default(), false), Ok)
    }
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Client { debug } => {
            let folder = client::build(
                &client::build_folder(),
                if debug {
                    Profile::Debug
                } else {
                    Profile::Release
                },
            )?;
            println!("{}", folder.display());
            Ok(())
        }
        Task::Test { only } => checks::run_all(&only),
        Task::Bench {
            notes,
            seed,
            measured,
        } => bench::run(&measured.path()?, &notes, seed),
        Task::Recall { folders, measured } => recall::run(&measured.path()?, &folders),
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
