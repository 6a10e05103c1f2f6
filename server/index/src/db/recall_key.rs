//! Recall keys: what brings a note up unasked. They are kept by project, so a hook reads no more in
//! a large store than in a small one.

use memoria_format::document::{Document, IMPORTED};
use memoria_format::file_names::without_line;
use memoria_format::project_name::project_key;
use memoria_format::triggers;
use memoria_format::triggers::{CommandTrigger, PathTrigger};
use memoria_format::util::hash;
use memoria_shared::kind::Kind;
use memoria_store::root::Policy;

use super::Facet;

#[derive(Clone, Copy)]
pub enum RecallKey<'a> {
    Pinned,
    /// A rule that has no trigger.
    Standing,
    /// The key of a command trigger.
    Command((&'a str, &'a str)),
    /// The key of a path trigger.
    Path(&'a str),
    /// A file in its `ficheiros`.
    File(&'a str),
    /// A file whose path its text gives in code.
    MentionedFile(&'a str),
}

impl RecallKey<'_> {
    pub(super) fn key(self, project: i64) -> i64 {
        let text = |text: &str| hash(text.as_bytes());
        let (sort, first, second) = match self {
            Self::Pinned => (0, 0, 0),
            Self::Standing => (1, 0, 0),
            Self::Command((program, argument)) => (2, text(program), text(argument)),
            Self::Path(key) => (3, text(key), 0),
            Self::File(path) => (4, Facet::File(without_line(path)).key(), 0),
            Self::MentionedFile(path) => (5, Facet::File(without_line(path)).key(), 0),
        };
        hash(
            [project, sort, first, second]
                .map(i64::to_le_bytes)
                .as_flattened(),
        )
    }
}

/// The key of the project in which a document is offered unasked, if it is in any.
pub(super) fn offered_in(
    Document { card, details, .. }: &Document,
    policy: &Policy,
) -> Option<i64> {
    let own = policy.is_recalled_unasked.then_some(&card.project);
    let project = details
        .applies_in
        .as_ref()
        .or(own)
        .filter(|_| !card.retired)?;
    Some(hash(project_key(project).as_bytes()))
}

/// Whether a document is task history that an import brought. Other tools record every step, which
/// would crowd out the lessons, so hooks leave it to searches unless the user has singled it out.
pub(super) fn is_imported_history(Document { card, details, .. }: &Document) -> bool {
    card.kind == Kind::History
        && details.properties.iter().any(|(key, _)| key == IMPORTED)
        && !(card.pinned || triggers::has_trigger(details))
}

/// Whether a document's triggers count. An annotation is the user's own file, whatever the source.
pub(super) fn may_be_rule(document: &Document, policy: &Policy) -> bool {
    policy.holds_rules || document.details.applies_in.is_some()
}

pub(super) fn keys(document: &Document, policy: &Policy) -> Vec<i64> {
    let Some(project) = offered_in(document, policy).filter(|_| !is_imported_history(document))
    else {
        return Vec::new();
    };
    let Document {
        card,
        details,
        text,
        ..
    } = document;
    let commands: Vec<_> = details
        .commands
        .iter()
        .filter_map(|written| CommandTrigger::new(written))
        .collect();
    let paths: Vec<_> = details
        .paths
        .iter()
        .filter_map(|written| PathTrigger::new(written))
        .collect();
    let of_rule = (commands
        .iter()
        .map(|trigger| RecallKey::Command(trigger.key())))
    .chain(paths.iter().map(|trigger| RecallKey::Path(trigger.key())))
    .chain(triggers::is_standing_rule(card, details).then_some(RecallKey::Standing));
    let keys = of_rule
        .filter(|_| may_be_rule(document, policy))
        .chain(details.files.iter().map(|file| RecallKey::File(file)))
        .chain(mentioned_files(text).map(RecallKey::MentionedFile))
        .chain(card.pinned.then_some(RecallKey::Pinned));
    keys.map(|key| Facet::RecallKey(project, key).key())
        .collect()
}

/// The first code spans that are a relative path with a folder and an extension, such as
/// `src/db.rs:42`.
fn mentioned_files(text: &str) -> impl Iterator<Item = &str> {
    const MOST: usize = 20;
    let is_path = |span: &&str| {
        let path = without_line(span);
        let has_extension = path
            .rsplit_once('/')
            .is_some_and(|(_, name)| name.contains('.'));
        has_extension && span.len() < 200 && !span.contains(char::is_whitespace)
    };
    text.split('`')
        .skip(1)
        .step_by(2)
        .filter(is_path)
        .take(MOST)
}
