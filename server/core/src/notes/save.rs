//! Saving a new note.

use jiff::ZonedDateTime;
use memoria_shared::catalogue::Message;
use memoria_shared::fold::name_key;
use memoria_shared::kind::Source;
use memoria_shared::note::{Card, Changes, Outcome, Saved};
use memoria_shared::search::Filter;
use memoria_shared::ticket::TicketKey;

use super::checked::{Checked, list, missing};
use super::read::Opened;
use super::update::set_anchors;
use crate::document::edit::{Field, Value, set_body, set_field};
use crate::document::{Document, dates};
use crate::files::names::{numbered, slug};
use crate::files::{Earlier, TextFile, Writer};
use crate::index::Facet;
use crate::links::lookup_key;
use crate::project::{INBOX, ProjectName, project_key};
use crate::redact::Redacted;
use crate::scope::Scope;
use crate::{Error, Memory, Result};

impl Memory {
    /// Saves a note, unless the same one is there already. It waits for no sweep, and needs no index.
    pub fn add(&self, changes: &Changes) -> Result<Saved> {
        let scope = self.scope(&[])?;
        let mut checked = self.check(changes, &scope, &[])?;
        let current = scope.project.as_ref().map(|current| current.name.clone().as_spelled_in(&self.settings().home));
        let current = current.filter(|name| scope.notes().admits(name.as_str()));
        let project = checked.project.clone().or(current.clone()).map_or_else(|| ProjectName::new(INBOX), Ok)?;
        let now = ZonedDateTime::now();
        self.fill_in(&mut checked, &scope, &project, &now)?;

        let mut file = TextFile::default();
        checked.fields.iter().try_for_each(|(field, value)| set_field(&mut file, *field, value))?;
        set_body(&mut file, checked.text.as_ref().unwrap_or(&Redacted::default()))?;
        let title = Some(slug(checked.line(Field::Title).unwrap_or_default())).filter(|slug| !slug.is_empty());
        let stem = format!("{project}/{}-{}", now.date(), title.as_deref().unwrap_or("nota"));
        let new = Document::parse(&file, scope.notes(), &format!("{stem}.md"), now.timestamp());
        set_anchors(&mut file, &new, &scope)?;
        let (current_namesakes, past_namesakes): (Vec<_>, Vec<_>) =
            self.namesakes(&scope, &new).unwrap_or_default().into_iter().partition(Card::is_current);

        let writer = Writer::lock(self.settings())?;
        if let Some(tied) = scope.current_if(project.as_str()) {
            tied.claim(&project, self.settings(), &writer)?;
        }
        // Today's namesakes are looked for on disk, since another process may not have indexed its save yet.
        let todays = numbered(&stem, "md").take_while(|name| scope.notes().path.join(name).exists());
        let twin = todays
            .filter(|id| past_namesakes.iter().all(|past| past.id != *id))
            .chain(current_namesakes.into_iter().map(|card| card.id))
            .filter_map(|id| scope.open(&id).ok()?)
            .find(|old| is_same_note(&old.document, &new));
        let (relative, outcome) = match twin {
            Some(twin) => (merge(&writer, twin, &checked)?, Outcome::Duplicate),
            None => {
                let relative = writer.free_name(scope.notes(), numbered(&stem, "md"))?;
                writer.write(scope.notes(), &relative, &file, Earlier::Kept)?;
                (relative, Outcome::Created)
            }
        };
        drop(writer);
        self.refresh(scope.notes(), &[&relative]);

        let similar =
            self.glance(&scope, |snapshot| snapshot.similar(&new.card.title, &new.text, project.as_str(), &relative));
        Ok(Saved {
            path: scope.notes().path.join(&relative).display().to_string(),
            id: relative,
            outcome,
            redactions: checked.redactions,
            similar: similar.unwrap_or_default(),
            current_project: current
                .filter(|current| current.key() != project.key())
                .map(|current| current.to_string()),
            project: project.to_string(),
        })
    }

    /// Checks for what a new note must have, and adds what follows from where and when it is saved.
    fn fill_in(&self, checked: &mut Checked, scope: &Scope, project: &ProjectName, now: &ZonedDateTime) -> Result<()> {
        for field in [Field::Kind, Field::Title] {
            checked.line(field).ok_or_else(|| missing(field))?;
        }
        if checked.text.as_ref().is_none_or(|text| text.as_str().trim().is_empty()) {
            return Err(Error::Refused(Message::new("error-missing").with("field", "texto")));
        }
        let text = |value: &dyn ToString| Value::Text(Redacted::new(&value.to_string()));
        let mut added = vec![(Field::Project, text(project)), (Field::Date, text(&dates::iso(now)))];
        if checked.line(Field::Task).is_none() {
            let task = checked.line(Field::Url).and_then(TicketKey::from_url).or_else(|| {
                scope.current_if(project.as_str())?;
                self.glance(scope, |snapshot| snapshot.branch_task()).ok()?
            });
            added.extend(task.map(|task| (Field::Task, text(&task))));
        }
        checked.fields.retain(|(field, value)| *field != Field::Project && !matches!(value, Value::Absent));
        checked.fields.splice(2..2, added);
        Ok(())
    }

    fn namesakes(&self, scope: &Scope, new: &Document) -> Result<Vec<Card>> {
        self.glance(scope, |snapshot| {
            let filter = Filter { sources: vec![Source::Notes], ..Filter::default() };
            let clause = snapshot.matching(&filter).having([Facet::Name(&lookup_key(&new.card.title))]);
            let rows = snapshot.rows(&clause, 100)?.into_iter();
            Ok(rows
                .filter(|row| project_key(&row.card.project) == project_key(&new.card.project))
                .map(|row| row.card)
                .collect())
        })
    }
}

/// The same words about another task, such as "Deployed, no issues", are another piece of history.
fn is_same_note(old: &Document, new: &Document) -> bool {
    let agree =
        |field| old.items(field).is_empty() || new.items(field).is_empty() || old.items(field) == new.items(field);
    (old.card.kind, name_key(&old.card.title), &old.text) == (new.card.kind, name_key(&new.card.title), &new.text)
        && [Field::Task, Field::Epic, Field::Url, Field::Cost].into_iter().all(agree)
        && project_key(&old.card.project) == project_key(&new.card.project)
        && !old.card.retired
        && !new.details.supersedes.contains(&old.card.id)
}

/// Adds to the note that is already there whatever else the second save says about it.
fn merge(writer: &Writer, Opened { root, relative, mut file, document }: Opened, checked: &Checked) -> Result<String> {
    let before = file.text().to_owned();
    for (field, value) in &checked.fields {
        let old = document.items(*field);
        if matches!(value, Value::List(_)) && value.items().iter().any(|item| !old.contains(item)) {
            // The old items are the user's own text, and stay as they are.
            set_field(&mut file, *field, &list(old.into_iter().chain(value.items()).map(Redacted::assembled)))?;
        } else if old.is_empty() {
            set_field(&mut file, *field, value)?;
        }
    }
    if file.text() != before {
        writer.write(root, &relative, &file, Earlier::Kept)?;
    }
    Ok(relative)
}
