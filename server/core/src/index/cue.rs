//! What brings a note up unasked. Cues are kept by project, so a hook reads no more in a large store than in a small one.

use super::{Facet, Row, Snapshot};
use crate::Result;
use crate::anchors::without_line;
use crate::document::Document;
use crate::plumbing::hash;
use crate::project::project_key;
use crate::rules::{CommandTrigger, PathTrigger};

#[derive(Clone, Copy)]
pub(crate) enum Cue<'a> {
    Pinned,
    /// A rule that has no trigger.
    Standing,
    /// The key of a command trigger.
    Command((&'a str, &'a str)),
    /// The key of a path trigger.
    Path(&'a str),
    File(&'a str),
}

impl Cue<'_> {
    pub(super) fn key(self, project: i64) -> i64 {
        let text = |text: &str| hash(text.as_bytes());
        let (sort, first, second) = match self {
            Self::Pinned => (0, 0, 0),
            Self::Standing => (1, 0, 0),
            Self::Command((program, argument)) => (2, text(program), text(argument)),
            Self::Path(key) => (3, text(key), 0),
            Self::File(path) => (4, Facet::File(without_line(path)).key(), 0),
        };
        hash([project, sort, first, second].map(i64::to_le_bytes).as_flattened())
    }
}

pub(super) fn keys(Document { card, details, .. }: &Document) -> Vec<i64> {
    let commands: Vec<_> = details.commands.iter().filter_map(|written| CommandTrigger::new(written)).collect();
    let paths: Vec<_> = details.paths.iter().filter_map(|written| PathTrigger::new(written)).collect();
    let is_standing = card.kind.is_rule() && commands.is_empty() && paths.is_empty();
    let cues = (commands.iter().map(|trigger| Cue::Command(trigger.key())))
        .chain(paths.iter().map(|trigger| Cue::Path(trigger.key())))
        .chain(details.files.iter().map(|file| Cue::File(file)))
        .chain(card.pinned.then_some(Cue::Pinned))
        .chain(is_standing.then_some(Cue::Standing));
    let project = hash(project_key(&card.project).as_bytes());
    cues.filter(|_| !card.retired).map(|cue| Facet::Cue(project, cue).key()).collect()
}

impl Snapshot<'_> {
    /// The current notes of this project and of `global` that have one of the cues, newest first.
    pub fn cued<'a>(&self, cues: impl IntoIterator<Item = Cue<'a>>, limit: usize) -> Result<Vec<Row>> {
        let filter = self.scope.unasked();
        let projects: Vec<i64> = filter.projects.iter().map(|name| hash(project_key(name).as_bytes())).collect();
        let facets = cues.into_iter().flat_map(|cue| projects.iter().map(move |&project| Facet::Cue(project, cue)));
        let docs = self.facet_counts(facets)?;
        if docs.is_empty() {
            return Ok(Vec::new());
        }
        let mut rows = self.rows(&self.visible().among(docs.into_keys()), limit)?;
        rows.retain(|row| row.card.is_current() && filter.sources.contains(&row.card.source));
        Ok(rows)
    }
}
