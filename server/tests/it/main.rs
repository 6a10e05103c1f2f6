//! Tests of the built binary, each in a home of its own. One test binary, since each costs a link.

mod command_line;
#[cfg(unix)]
mod crashes;
mod durability;
mod hand_edits;
mod projects;
mod properties;
mod protocol;
mod rebuild;
mod relations;
mod saving;
mod searching;
mod secrets;
mod support;
