//! The commands about the store as a whole.

use memoria_core::{projects, queries};
use memoria_index::db::FileProblems;
use memoria_shared::messages::{Language, Message};
use memoria_shared::search::{Archive, Filter};
use memoria_store::Error;
use memoria_store::preferences::Preferences;
use serde_json::json;

use crate::terminal::{Format, Terminal, inert};

#[derive(clap::Args)]
pub struct Reindex {
    #[command(flatten)]
    format: Format,
}

impl Reindex {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let memory = terminal.memory();
        memory.index().rebuild(&memory.scope()?)?;
        memoria_core::conversations::rebuild(&memory)?;
        let (count, files) = (
            queries::count(
                &memory,
                &Filter {
                    archive: Archive::With,
                    ..Filter::default()
                },
            )?,
            queries::problems(&memory)?,
        );
        files.iter().for_each(|file| tell_problems(terminal, file));
        let worded = |file: &FileProblems| {
            file.problems
                .iter()
                .map(|problem| terminal.text(problem))
                .collect::<Vec<_>>()
        };
        let problems: Vec<_> = files
            .iter()
            .map(|file| json!({ "id": file.id, "indexed": file.is_served, "problems": worded(file) }))
            .collect();
        let summary = |_: &_| terminal.text(&Message::new("cli-reindexed").count("count", count));
        terminal.print_as(
            &self.format,
            &json!({ "indexed": count, "files": problems }),
            summary,
        )
    }
}

pub fn tell_problems(terminal: &Terminal, file: &FileProblems) {
    for problem in &file.problems {
        terminal.tell(
            &Message::new("cli-problem")
                .with("path", file.path.display())
                .with("problem", terminal.text(problem)),
        );
    }
}

#[derive(clap::Args)]
pub struct Project {
    /// Bind this repository to the project NAME; with an option, act on NAME instead of the
    /// current project
    name: Option<String>,
    /// Rename the project, or merge it into one that exists
    #[arg(long, value_name = "NEW")]
    rename: Option<String>,
    /// Let models see it only from inside it
    #[arg(long, conflicts_with = "public")]
    private: bool,
    /// Undo --private
    #[arg(long)]
    public: bool,
    #[command(flatten)]
    format: Format,
}

impl Project {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let memory = terminal.memory();
        let mut project = projects::project_or_current(&memory, self.name.as_deref())?;
        let private = (self.private || self.public).then_some(self.private);
        let new = self
            .rename
            .map(|new| projects::project_or_current(&memory, Some(&new)))
            .transpose()?;
        let moved = projects::change_project(&memory, &project, private, new.as_ref())?;
        if let Some(new) = new {
            terminal.tell(
                &Message::new("cli-moved")
                    .count("count", moved)
                    .with("project", &new),
            );
            project = new;
        } else if self.name.is_some() && private.is_none() {
            projects::bind_project(&memory, &project)?;
        } else if self.name.is_some() && !projects::has_memories(&memory, &project)? {
            terminal.tell(&Message::new("cli-no-such-project").with("project", &project));
        }
        let is_private = projects::is_private(&memory, &project)?;
        if is_private {
            terminal.tell(&Message::new("cli-private").with("project", &project));
        }
        terminal.print_as(
            &self.format,
            &json!({ "name": project.as_str(), "private": is_private }),
            |_| inert(project.as_str()),
        )
    }
}

#[derive(clap::Args)]
pub struct Lingua {
    /// pt, en, hi or he
    language: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Lingua {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let unknown =
            |code: &str| Error::Refused(Message::new("cli-unknown-language").with("value", code));
        let chosen = self
            .language
            .map(|code| Language::parse(&code).ok_or_else(|| unknown(&code)))
            .transpose()?;
        if chosen.is_some() {
            Preferences::change(&terminal.settings, |preferences| {
                preferences.language = chosen
            })?;
        } else if let Err(error) = Preferences::try_read(&terminal.settings) {
            terminal.tell(&error.message());
        }
        terminal.print_as(
            &self.format,
            &chosen.unwrap_or_else(|| terminal.language()),
            |language| language.code().to_owned(),
        )
    }
}
