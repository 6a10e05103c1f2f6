//! Projects: their names, which one is current, and changing them.

mod current;
mod manage;
mod name;

pub use current::CurrentProject;
pub use name::{GLOBAL, INBOX, ProjectName, project_key};
