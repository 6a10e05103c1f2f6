//! `memoria selftest`: uses each part of the program on a scratch store, and says how to fix what
//! fails.

mod trials;

use anstyle::AnsiColor;
use memoria_shared::messages::Message;
use memoria_store::{Error, Scope, Settings, Viewer};
use trials::Scratch;

use crate::clients;
use crate::install::{Finding, Registration, check_registration, program};
use crate::terminal;
use crate::terminal::{Terminal, inert, quoted, styled};

#[derive(clap::Args)]
pub struct Selftest {
    /// Also open the native window
    #[arg(long)]
    gui: bool,
}

impl Selftest {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let (settings, program) = (&terminal.settings, program(&terminal.settings)?);
        let judge = |failure: &str, result: anyhow::Result<Message>| match result {
            Ok(success) => Finding::Passed(success),
            Err(cause) => Finding::Failed(
                Message::new(failure).with("cause", terminal::cause(&cause, terminal.language())),
            ),
        };
        let mut failures = 0;
        let mut report = |finding: Finding| {
            failures += usize::from(matches!(finding, Finding::Failed(_)));
            print(&finding, terminal)
        };
        match Scratch::with_a_note() {
            Ok(scratch) => {
                report(Finding::Passed(Message::new("selftest-notes")))?;
                report(judge("selftest-mcp-failed", scratch.try_mcp(&program)))?;
                report(judge("selftest-client-failed", scratch.try_client()))?;
                if self.gui {
                    #[cfg(feature = "window")]
                    report(judge(
                        "selftest-window-failed",
                        scratch.try_window(settings),
                    ))?;
                    #[cfg(not(feature = "window"))]
                    report(Finding::Failed(Message::new("selftest-no-window")))?;
                }
            }
            Err(cause) => report(judge("selftest-notes-failed", Err(cause)))?,
        }
        report(judge("selftest-home-failed", check_home(settings)))?;
        let mut is_any_connected = false;
        for client in clients::ALL {
            let Some(read) = Registration::read(client, settings, &program).transpose() else {
                continue;
            };
            is_any_connected = true;
            match read {
                Ok(registration) => {
                    if let Some(home) = registration
                        .home
                        .as_ref()
                        .filter(|home| **home != settings.home)
                    {
                        let mut store = settings.clone();
                        store.home.clone_from(home);
                        report(
                            judge("selftest-entry-home-failed", check_home(&store)).about(client),
                        )?;
                    }
                    for finding in check_registration(client, registration, &program) {
                        report(finding.about(client))?;
                    }
                }
                Err(error) => report(Finding::Failed(error.message()))?,
            }
        }
        if !is_any_connected {
            report(Finding::Advice(Message::new("selftest-none-connected")))?;
        }

        let by_hand = terminal.text(&Message::new("selftest-by-hand"));
        terminal.print(&format!(
            "\n{by_hand}\n{}",
            inert(&registration_line(settings, &program))
        ))?;
        if failures > 0 {
            return Err(
                Error::Refused(Message::new("selftest-failures").count("count", failures)).into(),
            );
        }
        Ok(())
    }
}

fn print(finding: &Finding, terminal: &Terminal) -> anyhow::Result<()> {
    let (label, colour, message) = match finding {
        Finding::Passed(message) => ("selftest-passed", AnsiColor::Green, message),
        Finding::Advice(message) => ("selftest-advice", AnsiColor::Yellow, message),
        Finding::Failed(message) => ("selftest-failed", AnsiColor::Red, message),
    };
    let label = format!("{:8}", terminal.text(&Message::new(label)));
    terminal.print(&format!(
        "{} {}",
        styled(colour.on_default(), &label),
        inert(&terminal.text(message))
    ))
}

/// Writes a nameless file where the home is, or would be made, so nothing is left behind.
fn check_home(settings: &Settings) -> anyhow::Result<Message> {
    let nearest = settings
        .home
        .ancestors()
        .find(|folder| folder.exists())
        .unwrap_or(&settings.home);
    tempfile::tempfile_in(nearest).map_err(Error::io(nearest))?;
    let faults = Scope::new(settings, Viewer::Person, &[])?.faults;
    if let Some(fault) = faults.into_iter().next() {
        return Err(Error::Refused(fault).into());
    }
    Ok(Message::new("selftest-home").with("path", settings.home.display()))
}

fn registration_line(settings: &Settings, program: &str) -> String {
    let home = settings
        .path_variable("MEMORIA_HOME")
        .map(|home| quoted(&format!("MEMORIA_HOME={}", home.display())));
    let home = home
        .map(|setting| format!(" --env {setting}"))
        .unwrap_or_default();
    format!(
        "claude mcp add --scope user memoria{home} -- {} mcp",
        quoted(program)
    )
}
