//! `memoria forget`: deleting notes by name or by a filter.

use clap::builder::NonEmptyStringValueParser;
use memoria_core::{conversations, notes};
use memoria_shared::conversation::split_id;
use memoria_shared::kind::Kind;
use memoria_shared::messages::Message;
use memoria_shared::search::Filter;
use memoria_store::Error;

use crate::terminal::{Terminal, inert, quoted};

#[derive(clap::Args)]
pub struct Forget {
    /// Each one's id, path, file stem or title
    #[arg(
        value_name = "ID",
        required_unless_present = "Selection",
        conflicts_with = "Selection"
    )]
    ids: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Erase its history too; this cannot be undone
    #[arg(long, conflicts_with_all = ["Selection", "dry_run"])]
    purge: bool,
    /// List the notes, and delete nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Args)]
struct Selection {
    /// Every note with this tag, such as from-claude-mem
    #[arg(long, visible_alias = "tag", value_parser = NonEmptyStringValueParser::new())]
    etiqueta: Option<String>,
    /// Every note of this project
    #[arg(long, visible_alias = "project", value_delimiter = ',')]
    projeto: Vec<String>,
    /// Every note of this type
    #[arg(long, visible_alias = "type", value_delimiter = ',')]
    tipo: Vec<String>,
}

impl Forget {
    pub fn run(mut self, terminal: &Terminal) -> anyhow::Result<()> {
        let memory = terminal.memory();
        let is_conversation = |id: &mut String| split_id(id).is_some();
        let hidden: Vec<String> = self.ids.extract_if(.., is_conversation).collect();
        for id in &hidden {
            if self.dry_run {
                terminal.print(&conversations::open(&memory, id)?.0.id)?;
            } else {
                let id = conversations::forget(&memory, id)?;
                terminal.tell(&Message::new("conversations-forgotten").with("id", id));
            }
        }
        // With no ids left, the empty filter would select every note.
        if !hidden.is_empty() && self.ids.is_empty() {
            return Ok(());
        }
        if self.purge {
            for id in &self.ids {
                terminal.tell(&Message::new("cli-purged").with("id", notes::purge(&memory, id)?));
            }
            return Ok(());
        }
        let ids = if self.ids.is_empty() {
            let Selection {
                etiqueta,
                projeto,
                tipo,
            } = self.selection;
            let kind =
                |written: &String| Kind::parse(written).ok_or_else(|| Error::unknown_kind(written));
            let filter = Filter {
                projects: projeto,
                kinds: tipo.iter().map(kind).collect::<Result<_, _>>()?,
                ..Filter::default()
            };
            notes::selected(&memory, filter, etiqueta.as_deref())?
        } else {
            notes::identify_all(&memory, &self.ids)?
        };
        if ids.is_empty() {
            return Err(Error::NotFound(Message::new("forget-none")).into());
        } else if self.dry_run {
            return terminal.print(&inert(&ids.join("\n")));
        }
        let progress = terminal.progress("forget-deleting");
        notes::forget_all(&memory, &ids, &|done| progress(done, ids.len()))?;
        drop(progress);
        terminal.tell(&match ids.as_slice() {
            [id] => Message::new("cli-forgotten").with("id", quoted(id)),
            _ => Message::new("forget-several").count("count", ids.len()),
        });
        Ok(())
    }
}
