//! The header fields that Memória knows, and the keys under which each may be written.

use super::{markdown, values};

/// The header key by which an import knows what it has brought in.
pub const IMPORTED: &str = "importado";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Kind,
    Title,
    Project,
    Date,
    Task,
    Epic,
    Url,
    Tags,
    Files,
    Links,
    Cost,
    Synonyms,
    Commands,
    Paths,
    Patterns,
    Confirm,
    Anchors,
    Absent,
    Aliases,
    Supersedes,
    Retired,
    Pinned,
}

impl Field {
    /// The fields that an annotation may give a read-only memory.
    pub const OF_ANNOTATIONS: [Self; 9] = [
        Self::Kind,
        Self::Synonyms,
        Self::Files,
        Self::Commands,
        Self::Paths,
        Self::Patterns,
        Self::Confirm,
        Self::Pinned,
        Self::Retired,
    ];

    #[rustfmt::skip]
    pub const ALL: [Self; 22] = [
        Self::Kind, Self::Title, Self::Project, Self::Date, Self::Task, Self::Epic, Self::Url, Self::Tags, Self::Files,
        Self::Links, Self::Cost, Self::Synonyms, Self::Commands, Self::Paths, Self::Patterns, Self::Confirm, Self::Anchors,
        Self::Absent, Self::Aliases, Self::Supersedes, Self::Retired, Self::Pinned,
    ];

    /// The key that Memória writes, then the others that it reads.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Kind => &["tipo", "type"],
            Self::Title => &["titulo", "title"],
            Self::Project => &["projeto", "projecto", "project"],
            Self::Date => &["data", "date", "modified", "created"],
            Self::Task => &["tarefa", "task"],
            Self::Epic => &["epico", "epic"],
            Self::Url => &["url"],
            Self::Tags => &["etiquetas", "tags"],
            Self::Files => &["ficheiros", "files"],
            Self::Links => &["ligacoes", "links"],
            Self::Cost => &["custo_usd", "cost_usd"],
            Self::Synonyms => &["sinonimos", "synonyms"],
            Self::Commands => &["comandos", "commands"],
            Self::Paths => &["caminhos", "paths"],
            Self::Patterns => &["padroes", "patterns"],
            Self::Confirm => &["confirmar", "confirm"],
            Self::Anchors => &["ancoras"],
            Self::Absent => &["ausentes"],
            Self::Aliases => &["aliases"],
            Self::Supersedes => &["substitui", "supersedes"],
            Self::Retired => &["retirada", "retired"],
            Self::Pinned => &["fixada", "pinned"],
        }
    }

    /// A list's items as they are written. `#ci #cache` and `[[A]] [[B]]` need no comma.
    pub(super) fn written_items(self, raw: &str) -> Vec<String> {
        let mut items = Vec::new();
        // A whole list of tags may be in one pair of quotes: `"a, b"` or `'["a", "b"]'`.
        let written = match (self, &values::list(raw)[..]) {
            (Self::Tags, [one]) if raw.trim_start().starts_with(['"', '\'']) => values::items(one),
            (_, all) => all.to_vec(),
        };
        for item in written {
            let pieces: Vec<&str> = match self {
                Self::Tags if item.starts_with('#') => item.split_whitespace().collect(),
                Self::Links | Self::Supersedes if item.starts_with("[[") => {
                    markdown::wiki_links(&item)
                        .map(|(range, _)| &item[range])
                        .collect()
                }
                _ => Vec::new(),
            };
            if pieces.len() > 1 {
                items.extend(pieces.into_iter().map(str::to_owned))
            } else {
                items.push(item)
            }
        }
        items
    }

    /// The tag or link target that a written list item stands for.
    pub(super) fn meaning(self, written: &str) -> &str {
        match self {
            Self::Tags => values::tag(written),
            Self::Links | Self::Supersedes => markdown::link_target(written),
            _ => written,
        }
    }
}
