//! `memoria conversations`: the clients' transcripts as a source.

use memoria_core::conversations;
use memoria_shared::conversation::Conversation;
use memoria_shared::messages::Message;

use super::reading::entry;
use crate::resume::resume;
use crate::terminal::{Format, Terminal};

#[derive(clap::Subcommand)]
pub enum Conversations {
    /// List past conversations, newest first
    List {
        #[arg(long, visible_alias = "project", value_delimiter = ',')]
        projeto: Vec<String>,
        #[arg(long, visible_alias = "limit", default_value_t = 20)]
        limite: usize,
        #[command(flatten)]
        format: Format,
    },
    /// Let the models of every client read this project's conversations
    Share,
    /// Show each of this project's conversations only to the client that held it
    Unshare,
    /// Stop reading conversations, and erase their index
    Off,
    /// Read conversations again
    On,
}

impl Conversations {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let memory = terminal.memory();
        let share = |is_shared, message: &str| {
            let project = conversations::set_shared(&memory, is_shared);
            project.map(|project| Message::new(message).with("project", project))
        };
        let turn = |is_on, message: &str| {
            conversations::set_on(&memory, is_on).map(|()| Message::new(message))
        };
        terminal.tell(&match self {
            Self::Share => share(true, "conversations-shared")?,
            Self::Unshare => share(false, "conversations-unshared")?,
            Self::Off => turn(false, "conversations-off")?,
            Self::On => turn(true, "conversations-about")?,
            Self::List {
                projeto,
                limite,
                format,
            } => {
                let all = conversations::list(&memory, &projeto, limite)?;
                if all.is_empty() {
                    let is_off = memory.scope()?.config.conversations.off;
                    terminal.tell(&Message::new(if is_off {
                        "conversations-off"
                    } else {
                        "conversations-none"
                    }));
                }
                let block = |it: &Conversation| {
                    let resume = resume(it).map(|it| it.command).unwrap_or_default();
                    format!(
                        "{}\n  {resume}",
                        entry(terminal, &conversations::card(it, None))
                    )
                };
                return terminal.print_as(&format, &all, |all| {
                    Vec::from_iter(all.iter().map(block)).join("\n\n")
                });
            }
        });
        Ok(())
    }
}
