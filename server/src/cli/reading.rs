//! The commands that read memories.

use memoria_core::briefing::Topic;
use memoria_core::{briefing, notes, queries};
use memoria_shared::kind::Kind;
use memoria_shared::messages::Message;
use memoria_shared::note::Card;
use memoria_shared::search;
use memoria_shared::search::{Archive, Filter, Hit, Marked, USUAL_HITS};
use memoria_store::{Error, Viewer};

use crate::terminal::{FAINT, Format, MATCHED, STRONG, Terminal, inert, styled};

#[derive(clap::Args)]
pub struct Search {
    /// A question, words, an error, a ticket or an "exact phrase"; put -- before one that looks
    /// like an option
    text: Vec<String>,
    #[arg(long, visible_alias = "project", value_delimiter = ',')]
    projeto: Vec<String>,
    /// licao, fazer, nao_fazer, historico or conversation
    #[arg(long, visible_alias = "type", value_delimiter = ',')]
    tipo: Vec<String>,
    #[arg(long, visible_alias = "task")]
    tarefa: Option<String>,
    #[arg(long, visible_alias = "epic")]
    epico: Option<String>,
    #[arg(long, visible_alias = "limit", default_value_t = USUAL_HITS)]
    limite: usize,
    /// List every memory that passes the filters, without passages
    #[arg(long, visible_alias = "all", conflicts_with_all = ["text", "limite"])]
    tudo: bool,
    /// Search the journal's archive too
    #[arg(long, visible_alias = "archive")]
    arquivo: bool,
    #[command(flatten)]
    format: Format,
}

impl Search {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let kind =
            |written: &String| Kind::parse(written).ok_or_else(|| Error::unknown_kind(written));
        let filter = Filter {
            projects: self.projeto,
            kinds: self.tipo.iter().map(kind).collect::<Result<_, _>>()?,
            task: self.tarefa,
            epic: self.epico,
            archive: if self.arquivo {
                Archive::With
            } else {
                Archive::Without
            },
            ..Filter::default()
        };
        if self.tudo {
            let cards = queries::cards(&terminal.memory(), &filter, usize::MAX)?;
            return terminal.print_as(&self.format, &cards, |cards| {
                Vec::from_iter(cards.iter().map(|card| entry(terminal, card))).join("\n\n")
            });
        }
        let found = queries::search_with_conversations(
            &terminal.memory(),
            &search::Search {
                text: self.text.join(" "),
                filter,
                limit: self.limite,
                typing: false,
            },
        )?;
        found
            .remarks
            .iter()
            .for_each(|remark| terminal.tell(remark));
        if found.hits.is_empty() {
            terminal.tell(&Message::new("cli-no-match"));
        }
        if found.partial {
            terminal.tell(&Message::new("cli-partial"));
        }
        terminal.print_as(&self.format, &found.hits, |hits| {
            hits.iter()
                .map(|found| hit(terminal, found))
                .collect::<Vec<_>>()
                .join("\n\n")
        })
    }
}

#[derive(clap::Args)]
pub struct Show {
    /// Its id, path, file stem, name or title
    id: String,
    #[command(flatten)]
    format: Format,
}

impl Show {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        terminal.print_as(
            &self.format,
            &notes::read(&terminal.memory(), &self.id)?,
            |note| {
                let fields: String = note
                    .fields()
                    .iter()
                    .map(|(key, value)| {
                        format!("\n  {} {}", styled(FAINT, &format!("{key}:")), inert(value))
                    })
                    .collect();
                format!(
                    "{}{fields}\n\n{}",
                    entry(terminal, &note.card),
                    inert(&note.text)
                )
            },
        )
    }
}

#[derive(clap::Args)]
pub struct Related {
    /// Its id, path, file stem, name or title
    id: String,
    #[arg(long, visible_alias = "limit", default_value_t = USUAL_HITS)]
    limite: usize,
    #[command(flatten)]
    format: Format,
}

impl Related {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let related = queries::related(&terminal.memory(), &self.id, self.limite)?;
        if related.is_empty() {
            terminal.tell(&Message::new("cli-nothing-related"));
        }
        terminal.print_as(&self.format, &related, |related| {
            let blocks = related.iter().map(|related| {
                let why = [terminal.text(&related.relation.message())]
                    .into_iter()
                    .chain(related.shared_files.clone())
                    .chain(related.shared_tags.clone());
                format!(
                    "{}\n  {}",
                    entry(terminal, &related.card),
                    inert(&why.collect::<Vec<_>>().join(", "))
                )
            });
            blocks.collect::<Vec<_>>().join("\n\n")
        })
    }
}

#[derive(clap::Args)]
pub struct Brief {
    #[command(flatten)]
    format: Format,
}

impl Brief {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let briefing = briefing::briefing(
            &terminal.memory().seen_by(Viewer::Model),
            &Topic::ALL,
            &crate::mcp::TOOL_NAMES,
        )?;
        if briefing.text.is_empty() {
            terminal.tell(&Message::new("brief-empty"));
        }
        terminal.print_as(&self.format, &briefing, |briefing| inert(&briefing.text))
    }
}

pub(super) fn entry(terminal: &Terminal, card: &Card) -> String {
    let kind = terminal.text(&Message::new(format!("kind-{}", card.kind.as_str())));
    let tickets = [&card.task, &card.epic]
        .into_iter()
        .flatten()
        .map(ToString::to_string);
    let labels = card
        .labels()
        .map(|label| terminal.text(&Message::new(format!("label-{label}"))));
    let facts = [kind, card.project.clone()]
        .into_iter()
        .chain(tickets)
        .chain(card.origin().map(str::to_owned))
        .chain([card.day().to_owned()])
        .chain(labels);
    let facts = facts
        .filter(|fact| !fact.is_empty())
        .collect::<Vec<_>>()
        .join(" · ");
    format!(
        "{}  {}\n  {}",
        styled(STRONG, &card.title),
        inert(&facts),
        styled(FAINT, &card.id)
    )
}

fn hit(terminal: &Terminal, Hit { card, passage, .. }: &Hit) -> String {
    let passage: String = Marked::pieces(passage)
        .iter()
        .map(|&(text, matched)| {
            if matched {
                styled(MATCHED, text)
            } else {
                inert(text)
            }
        })
        .collect();
    let lines: String = passage
        .lines()
        .filter(|line| !line.trim().is_empty())
        .flat_map(|line| ["\n  ", line])
        .collect();
    entry(terminal, card) + &lines
}
