//! Which clients are connected, as the window shows it: what `selftest` finds in their settings,
//! and when each last called.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;
use std::sync::Mutex;

use memoria_format::util::{OrLog, hash, locked};
use memoria_shared::api::activity::{self, Connections};
use memoria_shared::messages::{Language, Message};
use memoria_store::stamp::Stamp;
use memoria_store::{Result, Settings};

use super::findings::{Finding, check_registration};
use super::setup::{Registration, for_shell, has_plugin, is_found, settings_files};
use super::{about, is_same_file, on_path, program, setup_command};
use crate::clients::{self, Client};
use crate::terminal::quoted;

/// What the clients' settings say of Memória. They are read again only when a file changes.
pub struct ClientSettings {
    settings: Settings,
    program: String,
    last_read: Mutex<(Stamps, Vec<SetUp>)>,
}

/// Each file's stamp, and whether it is old enough to be trusted.
type Stamps = Vec<Option<(Stamp, bool)>>;

/// A client whose settings name Memória.
#[derive(Clone, Debug)]
struct SetUp {
    name: &'static str,
    works: bool,
    problems: Vec<Message>,
}

impl ClientSettings {
    pub fn new(settings: Settings) -> Self {
        let program = program(&settings).or_log("find this program");
        Self {
            settings,
            program: program.unwrap_or_else(|| "memoria".to_owned()),
            last_read: Mutex::default(),
        }
    }

    /// A number that changes whenever what the settings say of Memória does.
    pub fn revision(&self) -> u64 {
        hash(format!("{:?}", self.current()).as_bytes()).cast_unsigned()
    }

    /// `last_calls` are from the activity log. A client that has called is listed, whether or not
    /// `setup` knows it.
    pub fn connections(&self, last_calls: &[(String, i64)], language: Language) -> Connections {
        let set_up = self.current().into_iter().map(|client| activity::Client {
            name: client.name.to_owned(),
            is_connected: Some(client.works),
            last_call: None,
            problems: client.problems.iter().map(|it| it.text(language)).collect(),
        });
        let mut all: Vec<_> = set_up.collect();
        for (logged, time) in last_calls {
            let name = clients::proper_name(logged);
            match all.iter_mut().find(|client| client.name == name) {
                Some(client) => client.last_call = client.last_call.max(Some(*time)),
                None => all.push(activity::Client {
                    name: name.to_owned(),
                    is_connected: None,
                    last_call: Some(*time),
                    problems: Vec::new(),
                }),
            }
        }
        all.sort_by_key(|client| Reverse(client.last_call));
        // `--all` refuses to run if it finds no client.
        let is_any_found = clients::ALL.iter().any(|it| is_found(it, &self.settings));
        let which = if is_any_found { " --all" } else { "" };
        Connections {
            clients: all,
            setup_command: format!("{} setup{which}", self.typed_for_these_notes()),
            demo_command: format!("{} demo", self.typed()),
        }
    }

    fn current(&self) -> Vec<SetUp> {
        let files = clients::ALL
            .into_iter()
            .flat_map(|client| settings_files(client, &self.settings));
        let stamps: Stamps = files
            .map(|path| Some(Stamp::new(&fs::metadata(path).ok()?)))
            .map(|stamp| stamp.map(|stamp| (stamp, stamp.trusted() != 0)))
            .collect();
        let mut last_read = locked(&self.last_read);
        if last_read.0 != stamps {
            let read = |client: &'static Client| {
                let findings = self
                    .check(client)
                    .unwrap_or_else(|error| vec![Finding::Failed(error.message())]);
                self.sum_up(client, findings)
            };
            *last_read = (stamps, clients::ALL.into_iter().filter_map(read).collect());
        }
        last_read.1.clone()
    }

    /// Finds nothing for a client that is not set up.
    fn check(&self, client: &Client) -> Result<Vec<Finding>> {
        let Some(registration) = Registration::read(client, &self.settings, &self.program)? else {
            let passed = || Finding::Passed(Message::new("selftest-registered"));
            return Ok(Vec::from_iter(
                has_plugin(client, &self.settings)?.then(passed),
            ));
        };
        Ok(match &registration.home {
            Some(home) if !is_same_file(home, &self.settings.home) => {
                vec![Finding::Failed(
                    Message::new("clients-other-home").with("path", home.display()),
                )]
            }
            _ => check_registration(client, registration, &self.program),
        })
    }

    fn sum_up(&self, client: &'static Client, findings: Vec<Finding>) -> Option<SetUp> {
        findings.first()?;
        let works = !findings.iter().any(|it| matches!(it, Finding::Failed(_)));
        let command = setup_command(&self.typed_for_these_notes(), client);
        let problems = findings.into_iter().filter_map(|finding| match finding {
            Finding::Passed(_) => None,
            Finding::Advice(problem) | Finding::Failed(problem) => {
                Some(about(client, problem).with("setup", &command))
            }
        });
        Some(SetUp {
            name: client.name,
            works,
            problems: problems.collect(),
        })
    }

    /// What to type in a terminal to start this very program.
    fn typed(&self) -> String {
        let first =
            on_path(&self.settings, "memoria").find(|path| path.is_absolute() && path.is_file());
        if first.is_some_and(|first| is_same_file(&first, Path::new(&self.program))) {
            "memoria".to_owned()
        } else {
            for_shell(std::slice::from_ref(&self.program))
        }
    }

    /// As [`Self::typed`], with the notes' folder if that is not the usual one. Another terminal
    /// may not have the variable.
    fn typed_for_these_notes(&self) -> String {
        let (program, home) = (self.typed(), quoted(&self.settings.home.to_string_lossy()));
        match self.settings.variable("MEMORIA_HOME") {
            None => program,
            Some(_) if cfg!(windows) => format!("$env:MEMORIA_HOME={home}; {program}"),
            Some(_) => format!("MEMORIA_HOME={home} {program}"),
        }
    }
}
