//! Rewords what a save reports, so that it names each field as the form does. Tools and the command
//! line keep the header's keys.

use memoria_shared::messages::{Language, Message};
use memoria_shared::note::{Changes, Saved};
use memoria_store::Error;

/// The id of the form's label for each field that a report may name.
const LABELS: [(&str, &str); 15] = [
    ("tipo", "type"),
    ("titulo", "title"),
    ("texto", "text"),
    ("acrescentar", "text"),
    ("projeto", "project"),
    ("tarefa", "task"),
    ("epico", "epic"),
    ("url", "url"),
    ("etiquetas", "tags"),
    ("ficheiros", "files"),
    ("sinonimos", "synonyms"),
    ("ligacoes", "form-links"),
    ("substitui", "form-supersedes"),
    ("custo_usd", "cost-usd"),
    ("confirmar", "confirm"),
];

/// The refusals that have a key in their text. Each has a twin, `form-…`, that does not.
const NAMING_KEYS: [&str; 5] = [
    "annotation-field",
    "supersedes-circle",
    "trigger-command",
    "trigger-path",
    "trigger-pattern",
];

fn label(key: &str, language: Language) -> String {
    let label = LABELS.iter().find(|(own, _)| *own == key);
    label.map_or_else(
        || key.to_owned(),
        |(_, id)| Message::new(*id).text(language),
    )
}

pub fn saved(mut saved: Saved, language: Language) -> Saved {
    for masked in &mut saved.masked {
        masked.field = label(&masked.field, language);
    }
    saved
}

pub fn error(error: Error, changes: &Changes, language: Language) -> Error {
    match error {
        Error::Refused(reason) => Error::Refused(reworded(reason, changes, language)),
        Error::NotFound(reason) => Error::NotFound(reworded(reason, changes, language)),
        other => other,
    }
}

fn reworded(reason: Message, changes: &Changes, language: Language) -> Message {
    let is_superseded = |name: &str| changes.supersedes.iter().flatten().any(|own| own == name);
    match reason.id() {
        id if NAMING_KEYS.contains(&id) => {
            let twin = format!("form-{id}");
            reason.reworded(&twin)
        }
        "error-missing" => {
            let field = label(reason.argument("field").unwrap_or_default(), language);
            Message::new("form-missing").with("field", field)
        }
        "error-not-found" if reason.argument("name").is_some_and(is_superseded) => {
            reason.reworded("form-supersedes-unknown")
        }
        _ => reason,
    }
}
