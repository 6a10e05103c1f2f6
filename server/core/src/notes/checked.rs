//! A request's changes, checked and redacted before any file is touched.

use memoria_format::document::Field;
use memoria_format::document::edit::Value;
use memoria_format::document::markdown::link_target;
use memoria_format::document::values::tag;
use memoria_format::limits;
use memoria_format::project_name::ProjectName;
use memoria_format::redact::{Masker, Redacted, excerpt, redact};
use memoria_format::triggers::{check_triggers, is_phrase};
use memoria_shared::kind::Kind;
use memoria_shared::messages::Message;
use memoria_shared::note::{Changes, Details, Masked};
use memoria_shared::ticket::TicketKey;
use memoria_store::project::spelled_as_in;
use memoria_store::{Error, Result, Scope, Settings};

use super::paths::in_checkout;
use super::supersede::id_to_supersede;
use crate::Memory;

pub(super) struct Checked {
    /// The header fields to set, in the order of a new note's header.
    pub fields: Vec<(Field, Value)>,
    pub text: Option<Redacted>,
    pub append: Option<Redacted>,
    pub project: Option<ProjectName>,
    pub masked: Vec<Masked>,
}

/// Checks and redacts a request's changes. `old` is what the note has now. The notes that it
/// supersedes may have been deleted since.
pub(super) fn check(
    memory: &Memory,
    changes: &Changes,
    scope: &Scope,
    old: &Details,
) -> Result<Checked> {
    check_sizes(changes)?;
    let triggers = checked_triggers(changes, old, scope, memory.settings())?;
    let mut masker = Masker::default();
    let project = changes
        .project
        .as_deref()
        .filter(|name| !name.trim().is_empty());
    let project = project
        .map(|name| ProjectName::new(masker.mask(Field::Project.keys()[0], name).as_str()))
        .transpose()?;
    let project = project.map(|name| spelled_as_in(&memory.settings().home, name));
    if let Some(name) = project
        .as_ref()
        .filter(|name| !scope.notes().admits(name.as_str()))
    {
        return Err(Error::Refused(
            Message::new("error-project-taken").with("name", name),
        ));
    }
    let (text, append) = (
        changes
            .text
            .as_deref()
            .map(|text| masker.mask("texto", text)),
        changes
            .append
            .as_deref()
            .map(|text| masker.mask("acrescentar", text)),
    );

    let mut ticket = |field: Field, written: &Option<String>| {
        // The key is redacted first, since changing its letter case could hide a secret.
        written.as_deref().map(|written| {
            TicketKey::new(masker.mask(field.keys()[0], written).as_str())
                .map(|key| key.to_string())
                .unwrap_or_default()
        })
    };
    let lines = [
        (
            Field::Kind,
            changes
                .kind
                .as_deref()
                .map(note_kind)
                .transpose()?
                .map(|kind| kind.as_str().to_owned()),
        ),
        (Field::Title, changes.title.clone()),
        (Field::Project, project.as_ref().map(ProjectName::to_string)),
        (Field::Task, ticket(Field::Task, &changes.task)),
        (Field::Epic, ticket(Field::Epic, &changes.epic)),
        (Field::Url, changes.url.clone()),
    ];
    let mut fields = Vec::new();
    for (field, line) in lines {
        let Some(line) = line.map(|line| one_line(masker.mask(field.keys()[0], &line))) else {
            continue;
        };
        if field == Field::Title && line.as_str().is_empty() {
            return Err(missing(field));
        }
        fields.push((
            field,
            if line.as_str().is_empty() {
                Value::Absent
            } else {
                Value::Text(line)
            },
        ));
    }

    let each = |list: &Option<Vec<String>>, tidy: &dyn Fn(&str) -> String| {
        list.as_ref()
            .map(|list| list.iter().map(|item| tidy(item)).collect())
    };
    let held = &old.supersedes;
    let supersedes = changes.supersedes.as_ref().map(|old| {
        let id = |old: &String| {
            if held.contains(old) {
                Ok(old.clone())
            } else {
                id_to_supersede(memory, scope, old)
            }
        };
        old.iter()
            .filter(|old| !old.trim().is_empty())
            .map(id)
            .collect()
    });
    let lists: [(Field, List); 8] = [
        (
            Field::Tags,
            each(&changes.tags, &|written| tag(written.trim()).to_owned()),
        ),
        (
            Field::Files,
            each(&changes.files, &|file| {
                in_checkout(file, scope, memory.settings())
            }),
        ),
        (
            Field::Links,
            each(&changes.links, &|link| as_id(link, scope)),
        ),
        (Field::Synonyms, changes.synonyms.clone()),
        (
            Field::Commands,
            changes.commands.is_some().then_some(triggers.commands),
        ),
        (
            Field::Paths,
            changes.paths.is_some().then_some(triggers.paths),
        ),
        (
            Field::Patterns,
            (changes.patterns.is_some() || !triggers.patterns.is_empty())
                .then_some(triggers.patterns),
        ),
        (Field::Supersedes, supersedes.transpose()?),
    ];
    for (field, items) in lists {
        fields.extend(items.map(|items| {
            (
                field,
                list(
                    masker
                        .mask_each(field.keys()[0], &items)
                        .into_iter()
                        .map(one_line),
                ),
            )
        }));
    }
    if let Some(cost) = changes.cost_usd {
        if !(cost.is_finite() && cost >= 0.0) {
            return Err(Error::Refused(
                Message::new("error-cost").with("value", cost),
            ));
        }
        fields.push((
            Field::Cost,
            if cost == 0.0 {
                Value::Absent
            } else {
                Value::Number(cost)
            },
        ));
    }
    for (field, flag) in [
        (Field::Confirm, changes.confirm),
        (Field::Retired, changes.retired),
        (Field::Pinned, changes.pinned),
    ] {
        fields.extend(flag.map(|is_set| (field, if is_set { Value::True } else { Value::Absent })));
    }
    Ok(Checked {
        fields,
        text,
        append: append.filter(|text| !text.as_str().trim().is_empty()),
        project,
        masked: masker.masked,
    })
}

/// The triggers that `changes` sets, as they would be stored.
pub(crate) fn checked_triggers(
    changes: &Changes,
    old: &Details,
    scope: &Scope,
    settings: &Settings,
) -> Result<Details> {
    // A pattern with no folder in it matches at any depth, wherever it was written.
    let glob = |path: &String| match path.trim().trim_end_matches('/').contains(['/', '\\']) {
        true => in_checkout(path, scope, settings),
        false => path.trim().to_owned(),
    };
    let (commands, patterns) = commands_and_phrases(changes, old);
    let triggers = Details {
        commands: commands.unwrap_or_default(),
        paths: changes.paths.iter().flatten().map(glob).collect(),
        patterns: patterns.unwrap_or_default(),
        ..Details::default()
    };
    check_triggers(&triggers)?;
    refuse_masked(&triggers)?;
    Ok(triggers)
}

impl Checked {
    pub fn items(&self, field: Field) -> Vec<String> {
        self.fields
            .iter()
            .filter(|(own, _)| *own == field)
            .flat_map(|(_, value)| value.items())
            .collect()
    }

    pub fn line(&self, field: Field) -> Option<&str> {
        self.fields.iter().find_map(|(own, value)| match value {
            Value::Text(text) if *own == field => Some(text.as_str()),
            _ => None,
        })
    }
}

/// The items as a header list, without blanks and repeats.
pub(super) fn list(items: impl Iterator<Item = Redacted>) -> Value {
    let mut seen = foldhash::HashSet::default();
    let items: Vec<Redacted> = items
        .filter(|item| !item.as_str().is_empty() && seen.insert(item.as_str().to_owned()))
        .collect();
    if items.is_empty() {
        Value::Absent
    } else {
        Value::List(items)
    }
}

pub(super) fn missing(field: Field) -> Error {
    Error::Refused(Message::new("error-missing").with("field", field.keys()[0]))
}

type List = Option<Vec<String>>;

/// The new commands and phrases. A phrase that was given as a command joins the phrases, unless the
/// rule has paths, which would then limit it.
fn commands_and_phrases(changes: &Changes, old: &Details) -> (List, List) {
    let (phrases, commands): (Vec<_>, Vec<_>) = changes
        .commands
        .iter()
        .flatten()
        .cloned()
        .partition(|command| is_phrase(command));
    if phrases.is_empty() || !changes.paths.as_ref().unwrap_or(&old.paths).is_empty() {
        return (changes.commands.clone(), changes.patterns.clone());
    }
    let patterns = changes.patterns.as_ref().unwrap_or(&old.patterns);
    (Some(commands), Some([patterns.clone(), phrases].concat()))
}

/// Refuses a trigger that would be stored with a mask in it, and so would never fire.
fn refuse_masked(rule: &Details) -> Result<()> {
    for trigger in [&rule.commands, &rule.paths, &rule.patterns]
        .into_iter()
        .flatten()
    {
        let masked = redact(trigger);
        if masked != *trigger {
            return Err(Error::Refused(
                Message::new("trigger-masked").with("value", excerpt(&masked, 80)),
            ));
        }
    }
    Ok(())
}

fn check_sizes(changes: &Changes) -> Result<()> {
    let size = |text: &Option<String>| text.as_ref().map_or(0, String::len);
    limits::check_write(size(&changes.text) + size(&changes.append))?;
    let title = changes.title.as_deref().unwrap_or_default();
    limits::check(
        "error-title-too-long",
        title.trim().chars().count(),
        limits::TITLE_CHARACTERS,
    )?;
    let lists = [
        &changes.tags,
        &changes.files,
        &changes.links,
        &changes.synonyms,
        &changes.commands,
        &changes.paths,
        &changes.patterns,
        &changes.supersedes,
    ];
    let lines = [
        &changes.kind,
        &changes.project,
        &changes.task,
        &changes.epic,
        &changes.url,
    ];
    let header = lines
        .into_iter()
        .map(size)
        .chain(
            lists
                .into_iter()
                .flatten()
                .flatten()
                .map(|item| item.len() + 2),
        )
        .sum();
    Ok(limits::check(
        "error-header-too-large",
        header,
        limits::HEADER_BYTES,
    )?)
}

fn note_kind(written: &str) -> Result<Kind> {
    Kind::parse(written)
        .filter(|kind| Kind::OF_NOTES.contains(kind))
        .ok_or_else(|| Error::unknown_kind(written))
}

fn one_line(text: Redacted) -> Redacted {
    let lines = text
        .as_str()
        .split(char::is_control)
        .map(str::trim)
        .filter(|line| !line.is_empty());
    Redacted::assembled(lines.collect::<Vec<_>>().join(" "))
}

fn as_id(link: &str, scope: &Scope) -> String {
    let target = link_target(link);
    scope.locate(target).map_or_else(
        || target.to_owned(),
        |(root, relative)| root.id_of(&relative),
    )
}
