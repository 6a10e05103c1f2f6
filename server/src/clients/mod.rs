//! The agents that run Memória. Each module holds what is particular to one of them.

pub mod claude_code;

use memoria_store::{Result, Settings};

/// The environment, with the project's folder as a client names it in place of the working folder.
pub fn settings() -> Result<Settings> {
    let mut settings = Settings::from_environment()?;
    settings.working_folder = claude_code::project_folder(&settings).or(settings.working_folder);
    Ok(settings)
}
