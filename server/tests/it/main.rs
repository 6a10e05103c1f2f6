//! Tests of the built binary, each in a home of its own. One test binary, since each costs a link.

mod activity;
mod annotations;
mod auto_memory;
mod command_line;
#[cfg(unix)]
mod confinement;
mod conflict_copies;
mod conversations;
#[cfg(unix)]
mod crashes;
mod dist;
mod docs;
mod durability;
mod faults;
mod folders;
mod half_emoji;
mod hand_edits;
mod headers;
#[cfg(target_os = "linux")]
mod hidden;
mod hooks;
mod import;
mod journal;
mod languages;
mod limits;
mod logging;
mod mcp_prompts;
mod migration;
mod moves;
mod native_window;
mod privacy;
mod projects;
mod properties;
mod protocol;
#[cfg(target_os = "linux")]
mod real_clients;
mod rebuild;
mod relations;
mod repositories;
mod saving;
mod searching;
mod secrets;
mod selftest;
mod serve;
mod setup;
mod stale_edits;
mod support;
mod sync;
mod team;
mod truth;
mod update;
mod vaults;
mod window;
mod working_folder;
