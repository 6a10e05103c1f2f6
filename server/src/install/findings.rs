//! What is right or wrong in a client's settings, for `selftest` and the window.

use std::path::Path;

use memoria_shared::messages::Message;

use super::setup::Registration;
use super::{about, is_same_file};
use crate::clients::Client;

pub enum Finding {
    Passed(Message),
    Advice(Message),
    Failed(Message),
}

impl Finding {
    pub fn about(self, client: &Client) -> Self {
        match self {
            Self::Passed(message) => Self::Passed(about(client, message)),
            Self::Advice(message) => Self::Advice(about(client, message)),
            Self::Failed(message) => Self::Failed(about(client, message)),
        }
    }
}

pub fn check_registration(
    client: &Client,
    registration: Registration,
    program: &str,
) -> Vec<Finding> {
    let Registration {
        server,
        hooks,
        has_sound_arguments,
        unhooked_events,
        obstacles,
        ..
    } = registration;
    let is_other = |path: &&String| !is_same_file(Path::new(path), Path::new(program));
    let others: Vec<&String> = server.iter().chain(&hooks).filter(is_other).collect();
    let is_gone = |path: &Path| path.is_absolute() && !path.exists();
    let finding = if let Some(gone) = others.iter().find(|path| is_gone(Path::new(path))) {
        Some(Finding::Failed(
            Message::new("selftest-moved").with("path", gone),
        ))
    } else if let Some(other) = others.first() {
        Some(Finding::Advice(
            Message::new("selftest-other-program").with("path", other),
        ))
    } else if server.is_none() {
        Some(Finding::Advice(Message::new("selftest-not-registered")))
    } else if !has_sound_arguments {
        Some(Finding::Failed(Message::new("selftest-bad-arguments")))
    } else if !unhooked_events.is_empty() {
        Some(Finding::Advice(
            Message::new("selftest-no-hooks").with("events", unhooked_events.join(", ")),
        ))
    } else {
        let success = if client.hooks.is_some() {
            "selftest-registered"
        } else {
            "selftest-server-only"
        };
        obstacles
            .is_empty()
            .then(|| Finding::Passed(Message::new(success)))
    };
    finding
        .into_iter()
        .chain(obstacles.into_iter().map(Finding::Advice))
        .collect()
}
