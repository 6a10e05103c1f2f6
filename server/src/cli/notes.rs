//! The commands that change a note.

use std::io;
use std::io::Read;
use std::process::Command;

use memoria_core::{notes, queries};
use memoria_format::limits;
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use memoria_shared::note::{Changes, Masked, Outcome};
use memoria_store::Error;

use crate::terminal::{Format, Terminal, inert};

#[derive(clap::Args)]
pub struct Add {
    /// licao (lesson), fazer (do), nao_fazer (don't) or historico (task history)
    #[arg(long, visible_alias = "type")]
    tipo: String,
    #[arg(long, visible_alias = "title", allow_hyphen_values = true)]
    titulo: String,
    /// The note, in Markdown; - reads it from stdin
    #[arg(long, visible_alias = "text", allow_hyphen_values = true)]
    texto: String,
    /// [default: the current project]
    #[arg(long, visible_alias = "project")]
    projeto: Option<String>,
    /// A ticket: ABC-123 or owner/repo#12
    #[arg(long, visible_alias = "task")]
    tarefa: Option<String>,
    /// The ticket's epic or parent
    #[arg(long, visible_alias = "epic")]
    epico: Option<String>,
    /// A link, such as the ticket's
    #[arg(long)]
    url: Option<String>,
    #[arg(long, visible_alias = "tags")]
    etiquetas: Vec<String>,
    /// Source files, relative to the repository
    #[arg(long, visible_alias = "files")]
    ficheiros: Vec<String>,
    /// Related notes, by id or title
    #[arg(long, visible_alias = "links")]
    ligacoes: Vec<String>,
    /// Other words to find it by
    #[arg(long, visible_alias = "synonyms")]
    sinonimos: Vec<String>,
    /// Shell commands that trigger this rule
    #[arg(long, visible_alias = "commands")]
    comandos: Vec<String>,
    /// Path globs that trigger this rule
    #[arg(long, visible_alias = "paths")]
    caminhos: Vec<String>,
    /// Phrases that trigger this rule, in a command or added by an edit
    #[arg(long, visible_alias = "patterns", allow_hyphen_values = true)]
    padroes: Vec<String>,
    /// Notes that this one supersedes
    #[arg(long, visible_alias = "supersedes")]
    substitui: Vec<String>,
    /// What the work cost, in US dollars
    #[arg(long, visible_alias = "cost-usd", alias = "custo_usd", value_parser = amount)]
    custo_usd: Option<f64>,
    /// Pin it to the briefing
    #[arg(long, visible_alias = "pinned")]
    fixada: bool,
    /// Have the rule ask you each time it is triggered
    #[arg(long, visible_alias = "confirm")]
    confirmar: bool,
    /// Put it in the repository's .memoria folder, for the team
    #[arg(long, visible_alias = "share")]
    partilhar: bool,
    #[command(flatten)]
    format: Format,
}

impl Add {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let list = |given: Vec<String>| {
            Some(
                given
                    .iter()
                    .flat_map(|items| memoria_format::document::values::items(items))
                    .collect(),
            )
        };
        let add = if self.partilhar {
            notes::add_shared
        } else {
            notes::add
        };
        let saved = add(
            &terminal.memory(),
            &Changes {
                kind: Some(self.tipo),
                title: Some(self.titulo),
                text: Some(if self.texto == "-" {
                    read_stdin()?
                } else {
                    self.texto
                }),
                project: self.projeto,
                task: self.tarefa,
                epic: self.epico,
                url: self.url,
                tags: list(self.etiquetas),
                files: list(self.ficheiros),
                links: list(self.ligacoes),
                synonyms: list(self.sinonimos),
                commands: list(self.comandos),
                paths: list(self.caminhos),
                // A phrase may have commas of its own.
                patterns: Some(self.padroes),
                supersedes: list(self.substitui),
                cost_usd: self.custo_usd,
                pinned: Some(self.fixada),
                confirm: Some(self.confirmar),
                ..Changes::default()
            },
        )?;
        if saved.outcome == Outcome::Duplicate {
            terminal.tell(&Message::new("cli-duplicate"));
        }
        for message in Masked::report(&saved.masked) {
            terminal.tell(&message);
        }
        if let Some(current) = &saved.current_project {
            terminal.tell(
                &Message::new("cli-other-project")
                    .with("project", &saved.project)
                    .with("current", current),
            );
        }
        for card in &saved.similar {
            terminal.tell(
                &Message::new("cli-similar")
                    .with("title", &card.title)
                    .with("id", &card.id),
            );
        }
        terminal.print_as(&self.format, &saved, |saved| inert(&saved.path))
    }
}

fn amount(written: &str) -> Result<f64, &'static str> {
    memoria_format::document::values::amount(written).ok_or("write it as 1.25")
}

fn read_stdin() -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(limits::WRITE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    limits::check_write(bytes.len()).map_err(Error::from)?;
    let file = TextFile::decode(&bytes);
    if file.is_lossy() {
        return Err(Error::Refused(Message::new("cli-stdin-not-text")).into());
    }
    Ok(file.text().to_owned())
}

#[derive(clap::Args)]
pub struct Edit {
    /// Its id, path, file stem or title
    id: String,
}

impl Edit {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let (memory, editor) = (terminal.memory(), terminal.settings.editor());
        let id = notes::edit_by_hand(&memory, &self.id, |path| {
            let is_one_path = std::path::Path::new(editor).is_file();
            let words = shlex::split(editor)
                .filter(|words| !(words.is_empty() || is_one_path))
                .unwrap_or_else(|| vec![editor.to_owned()]);
            let failed = |cause: &dyn std::fmt::Display| {
                Error::Refused(
                    Message::new("cli-editor-failed")
                        .with("editor", editor)
                        .with("cause", cause),
                )
            };
            let status = Command::new(&words[0])
                .args(&words[1..])
                .arg(path)
                .status()
                .map_err(|cause| failed(&cause))?;
            if status.success() {
                Ok(())
            } else {
                Err(failed(&status))
            }
        })?;
        for file in queries::problems(&memory)?
            .iter()
            .filter(|file| file.id == id)
        {
            super::store::tell_problems(terminal, file);
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Restore {
    /// Its id, path, file stem or title
    id: String,
    /// The number that starts the version's name in .historico [default: the latest]
    #[arg(long, value_name = "NUMBER")]
    version: Option<u64>,
}

impl Restore {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        terminal.tell(&Message::new("cli-restored").with(
            "id",
            notes::restore(&terminal.memory(), &self.id, self.version)?,
        ));
        Ok(())
    }
}
