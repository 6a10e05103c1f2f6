//! Saving, reading, editing and deleting memories.

mod checked;
mod forget;
mod read;
mod save;
mod supersede;
mod update;
mod versions;
