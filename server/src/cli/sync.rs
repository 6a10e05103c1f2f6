//! `memoria sync`: the home on several machines.

use memoria_core::sync;
use memoria_shared::messages::Message;
use memoria_store::Error;

use crate::terminal::{Terminal, inert};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Sync {
    #[command(subcommand)]
    action: Option<Action>,
    /// Send the files even though they seem to hold secrets
    #[arg(long)]
    allow_secrets: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Connect to a git repository of your own, and list what a sync will send there
    Init { url: String },
}

impl Sync {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        if let Some(Action::Init { url }) = self.action {
            return init(terminal, &url);
        }
        let report = sync::sync(&terminal.memory(), self.allow_secrets)?;
        for (message, paths) in [
            ("sync-skipped", &report.skipped),
            ("sync-clash", &report.clashes),
        ] {
            for path in paths {
                terminal.tell(&Message::new(message).with("path", path));
            }
        }
        for secret in &report.secrets {
            let message = Message::new("sync-secret").with("path", &secret.path);
            terminal.tell(&message.with("line", secret.line));
        }
        if !report.secrets.is_empty() {
            let message = Message::new("sync-stopped").count("received", report.received);
            return Err(Error::Refused(message).into());
        }
        let done = Message::new("sync-done").count("received", report.received);
        terminal.print(&terminal.text(&done.count("sent", report.sent)))
    }
}

fn init(terminal: &Terminal, url: &str) -> anyhow::Result<()> {
    let preview = sync::init(&terminal.memory(), url)?;
    let folders = preview.folders.iter().map(|folder| {
        Message::new(if folder.is_private {
            "sync-folder-private"
        } else {
            "sync-folder"
        })
        .with("name", &folder.name)
        .count("count", folder.files)
    });
    let journal = (preview.journal_elsewhere.iter())
        .map(|path| Message::new("sync-journal-elsewhere").with("path", path.display()));
    let lines = [Message::new("sync-will-send")]
        .into_iter()
        .chain(folders)
        .chain([Message::new("sync-stays")])
        .chain(journal)
        .chain([Message::new("sync-next").count("count", preview.waiting)]);
    terminal.print(&inert(
        &Vec::from_iter(lines.map(|line| terminal.text(&line))).join("\n"),
    ))
}
