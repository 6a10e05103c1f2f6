//! `memoria folders`: other Markdown folders in the index.

use std::path::PathBuf;

use memoria_core::{folders, queries};
use memoria_shared::kind::Source;
use memoria_shared::messages::Message;
use memoria_shared::search::Filter;
use memoria_store::config::FolderConfig;
use memoria_store::sources::added_folders::is_lost;
use serde_json::json;

use crate::terminal::{FAINT, Format, STRONG, Terminal, inert, styled};

#[derive(clap::Subcommand)]
pub enum Folders {
    /// Index a folder as a project, read-only. Models can then read it
    Add {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The project that it belongs to, whose hooks then recall it [default: one of its own]
        #[arg(long)]
        name: Option<String>,
        /// Keep it to the window and the command line
        #[arg(long, conflicts_with = "public")]
        private: bool,
        /// Undo --private
        #[arg(long)]
        public: bool,
    },
    /// List the added folders
    List {
        #[command(flatten)]
        format: Format,
    },
    /// Stop indexing a folder. Its files stay
    Remove {
        /// Its path or its name
        #[arg(value_name = "DIR")]
        folder: String,
    },
}

impl Folders {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let memory = terminal.memory();
        match self {
            Self::Add {
                folder,
                name,
                private,
                public,
            } => {
                let added = folders::add(
                    &memory,
                    &folder,
                    name.as_deref(),
                    (private || public).then_some(private),
                )?;
                let message = if added.private {
                    "folders-added-private"
                } else {
                    "folders-added"
                };
                terminal.tell(
                    &Message::new(message)
                        .with("path", &added.path)
                        .with("name", &added.name),
                );
                let own = Filter {
                    projects: vec![added.name],
                    sources: vec![Source::Folder],
                    ..Filter::default()
                };
                terminal.tell(&match queries::count(&memory, &own)? {
                    0 => Message::new("folders-empty"),
                    count => Message::new("folders-found").with("count", count),
                });
            }
            Self::List { format } => {
                let folders = folders::list(&memory)?;
                if folders.is_empty() {
                    terminal.tell(&Message::new("folders-none"));
                }
                let as_json = |folder: &FolderConfig| json!({ "name": folder.name, "path": folder.path, "private": folder.private });
                let lines = |_: &_| {
                    folders
                        .iter()
                        .map(|folder| line(terminal, folder))
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                terminal.print_as(
                    &format,
                    &folders.iter().map(as_json).collect::<Vec<_>>(),
                    lines,
                )?;
            }
            Self::Remove { folder } => {
                terminal.tell(
                    &Message::new("folders-removed")
                        .with("path", folders::remove(&memory, &folder)?.path),
                );
            }
        }
        Ok(())
    }
}

fn line(terminal: &Terminal, folder: &FolderConfig) -> String {
    let labels = [
        (folder.private, "folders-private"),
        (
            !terminal.settings.absolute(&folder.path).is_dir()
                || is_lost(folder, &terminal.settings),
            "folders-missing",
        ),
    ];
    let labels = labels.into_iter().filter(|(applies, _)| *applies);
    let labels: String = labels
        .map(|(_, label)| format!("  {}", styled(FAINT, &terminal.text(&Message::new(label)))))
        .collect();
    format!(
        "{}  {}{labels}",
        styled(STRONG, &folder.name),
        inert(&folder.path)
    )
}
