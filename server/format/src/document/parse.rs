//! From a file to a document.

use jiff::ZonedDateTime;
use memoria_shared::kind::Kind;
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Details};
use memoria_shared::ticket::TicketKey;

use super::dates::{BadDate, undated};
use super::header::{Header, HeaderEntry, NoHeader};
use super::projects::{is_garbled, possible_projects};
use super::{
    Dialect, Document, Field, KindHints, Origin, anchors, dates, foreign, header, markdown, values,
};
use crate::file_names::markdown_stem;
use crate::limits;
use crate::redact::excerpt;
use crate::text_file::TextFile;

impl Document {
    pub fn parse(file: &TextFile, origin: &Origin) -> Self {
        let mut fields = Fields {
            entries: Vec::new(),
            problems: Vec::new(),
        };
        let body = match Header::of(file.text()) {
            Ok(header) => {
                fields.entries = header.entries;
                let report =
                    |line| Message::new("problem-header-line").with("value", excerpt(line, 80));
                fields.problems.extend(header.stray.map(report));
                &file.text()[header.body..]
            }
            Err(reason) => {
                fields.report_if(reason == NoHeader::Unclosed, "problem-header-unclosed");
                fields.report_if(reason == NoHeader::TooLarge, "problem-header-too-large");
                file.text()
            }
        };
        fields.report_if(
            file.is_lossy() || file.text().contains('\0'),
            "problem-not-text",
        );
        fields.report_if(
            markdown::has_merge_markers(file.text()),
            "problem-merge-markers",
        );
        let is_foreign = origin.dialect.is_foreign;
        let body = if is_foreign {
            foreign::read_more_entries(&mut fields.entries, body)
        } else {
            body
        };
        // Claude Code nests a memory's type and date under `metadata`, and those come first.
        let nested = header::find(&fields.entries, &["metadata"])
            .map(HeaderEntry::nested)
            .unwrap_or_default();
        fields.entries.splice(
            0..0,
            nested
                .into_iter()
                .filter(|entry| ["type", "modified"].contains(&entry.key.as_str())),
        );

        let annotation = origin.annotation.and_then(|text| Header::of(text).ok());
        let is_damaged = |text: &str| {
            markdown::has_merge_markers(text) || annotation.is_none() && !text.trim().is_empty()
        };
        fields.report_if(
            origin.annotation.is_some_and(is_damaged),
            "problem-annotation",
        );
        let applies_in = annotation.as_ref().map(|header| {
            header
                .entry(Field::Project.keys())
                .and_then(|entry| values::code(entry.value))
        });
        let annotated_kind = annotation.and_then(|header| fields.annotate(header.entries));

        let mut text = (origin.text_of)(trimmed_body(body).replace("\r\n", "\n"));
        if is_foreign {
            text = foreign::with_usual_links(&fields.entries, text);
        }
        let stem = markdown_stem(origin.relative).unwrap_or(origin.relative);
        let name = fields.raw(&["name"]).and_then(values::text);
        let title = fields
            .text(Field::Title)
            .or_else(|| name.clone().filter(|_| origin.vault.is_none()))
            .unwrap_or_else(|| unstated_title(origin, stem, &text));
        let date = fields
            .date(stem)
            .unwrap_or_else(|| dates::local(origin.modified));
        let time = dates::time_in_header(&fields.entries).filter(|_| origin.dialect.has_time_key);
        let date = time
            .and_then(|time| date.with().time(time).build().ok())
            .unwrap_or(date);
        let url = fields.raw(Field::Url.keys()).and_then(values::address);
        let (task, epic) = (fields.ticket(Field::Task), fields.ticket(Field::Epic));
        let card = Card {
            id: origin.id.clone(),
            source: origin.source,
            kind: annotated_kind.unwrap_or_else(|| fields.kind(origin.dialect, stem)),
            title: match title {
                long if long.chars().count() > limits::TITLE_CHARACTERS => {
                    excerpt(&long, limits::TITLE_CHARACTERS)
                }
                title => title,
            },
            description: fields
                .raw(&["description", "descricao", "desc"])
                .and_then(values::text),
            project: origin
                .project
                .map(str::to_owned)
                .or_else(|| fields.only(Field::Project))
                .unwrap_or_else(|| origin.default_project.to_owned()),
            date: dates::iso(&date),
            timestamp: date.timestamp().as_second(),
            task: task.or_else(|| TicketKey::from_url(url.as_deref()?)),
            epic,
            cost_usd: fields.cost(),
            pinned: fields.flag(Field::Pinned),
            retired: fields.flag(Field::Retired),
            archived: origin.is_archived,
            ..Card::default()
        };
        let details = Details {
            url,
            tags: fields.list(Field::Tags),
            files: fields.list(Field::Files),
            links: fields.list(Field::Links),
            synonyms: fields.list(Field::Synonyms),
            commands: fields.list(Field::Commands),
            paths: fields.list(Field::Paths),
            patterns: fields.list(Field::Patterns),
            applies_in: applies_in.map(|named| named.unwrap_or_else(|| card.project.clone())),
            anchors: anchors::still_quoted(fields.list(Field::Anchors), &text),
            absent: fields.list(Field::Absent),
            aliases: fields.list(Field::Aliases),
            supersedes: fields.list(Field::Supersedes),
            properties: fields.properties(),
            confirm: fields.flag(Field::Confirm),
        };
        fields
            .problems
            .extend(crate::triggers::unusable_triggers(&details));
        let mut other_projects = if origin.project.is_none() || is_foreign {
            possible_projects(file.text())
        } else {
            Vec::new()
        };
        other_projects.retain(|name| *name != card.project || is_garbled(name));
        let permalink = fields.raw(&["permalink"]).and_then(values::code);
        let short_name = (origin.dialect.short_name)(stem).map(str::to_owned);
        let page_name = is_foreign
            .then(|| foreign::title_in_name(origin.relative, stem))
            .filter(|name| name != stem && *name != card.title);
        let mut document = Self {
            card,
            details,
            name,
            other_names: [permalink, short_name, page_name]
                .into_iter()
                .flatten()
                .collect(),
            other_links: Vec::new(),
            text,
            problems: fields.problems,
            other_projects,
        };
        if is_foreign {
            foreign::add_tags_and_links(&mut document, &fields.entries, origin.vault);
        }
        document
    }
}

/// The body without the blank lines around it. The first line keeps its indent.
pub(super) fn trimmed_body(body: &str) -> &str {
    let blank = &body[..body.len() - body.trim_start().len()];
    body[blank.rfind('\n').map_or(0, |end| end + 1)..].trim_end()
}

/// The title of a file whose header states none.
fn unstated_title(origin: &Origin, stem: &str, text: &str) -> String {
    if origin.dialect.is_foreign {
        let heading = origin
            .vault
            .is_none()
            .then(|| markdown::opening_title(text));
        heading
            .flatten()
            .unwrap_or_else(|| foreign::title_in_name(origin.relative, stem))
    } else {
        markdown::first_heading(text).unwrap_or_else(|| undated(stem).to_owned())
    }
}

struct Fields<'a> {
    entries: Vec<HeaderEntry<'a>>,
    problems: Vec<Message>,
}

impl<'a> Fields<'a> {
    fn raw(&self, keys: &[&str]) -> Option<&'a str> {
        header::find(&self.entries, keys).map(|entry| entry.value)
    }

    fn text(&self, field: Field) -> Option<String> {
        self.raw(field.keys()).and_then(values::text)
    }

    fn code(&self, field: Field) -> Option<String> {
        self.raw(field.keys()).and_then(values::code)
    }

    /// The value of a field that should hold only one. If there are several, the first is used and
    /// a problem is reported.
    fn only(&mut self, field: Field) -> Option<String> {
        let raw = self.raw(field.keys())?;
        let first = values::code(raw)?;
        if values::is_list(raw) && values::list(raw).len() > 1 {
            self.report_value::<()>("problem-several", field, &first);
        }
        Some(first)
    }

    fn ticket(&mut self, field: Field) -> Option<TicketKey> {
        let first = self.raw(field.keys())?.split_whitespace().next()?;
        // `tarefa: #12` names a ticket, though YAML would see a comment.
        if first
            .strip_prefix('#')
            .is_some_and(|number| number.parse::<u64>().is_ok())
        {
            return TicketKey::new(first);
        }
        let written = self.only(field)?;
        let mut words = written
            .split([',', ';', ' '])
            .filter(|word| !word.is_empty());
        if let (Some(first), Some(second)) = (words.next(), words.next())
            && [first, second]
                .into_iter()
                .chain(words)
                .all(|word| TicketKey::parse(word).is_some())
        {
            self.report_value::<()>("problem-several", field, first);
            return TicketKey::new(first);
        }
        TicketKey::new(&written)
    }

    fn list(&self, field: Field) -> Vec<String> {
        let mut items = self
            .raw(field.keys())
            .map(|raw| field.written_items(raw))
            .unwrap_or_default();
        for item in items
            .iter_mut()
            .filter(|item| field.meaning(item).len() != item.len())
        {
            *item = field.meaning(item).to_owned();
        }
        items
    }

    /// The entries that are no field of Memória's, such as `symptoms`, each with its values.
    fn properties(&self) -> Vec<(String, Vec<String>)> {
        let own = self
            .entries
            .iter()
            .filter(|entry| !entry.is_known() && !entry.is_blank());
        let values = |raw| {
            if values::is_list(raw) {
                values::list(raw)
            } else {
                Vec::from_iter(values::text(raw))
            }
        };
        own.map(|entry| (entry.written_key.to_owned(), values(entry.value)))
            .collect()
    }

    /// Puts an annotation's entries in the place of the file's own. Returns the type that it
    /// states.
    fn annotate(&mut self, entries: Vec<HeaderEntry<'a>>) -> Option<Kind> {
        let kind = header::find(&entries, Field::Kind.keys())
            .and_then(|entry| Kind::parse(&values::code(entry.value)?));
        for entry in entries {
            let is_of = |field: &Field, entry: &HeaderEntry| {
                field.keys().iter().any(|key| entry.has_key(key))
            };
            if let Some(field) = Field::OF_ANNOTATIONS
                .iter()
                .find(|field| is_of(field, &entry))
            {
                self.entries.retain(|own| !is_of(field, own));
                self.entries.push(entry);
            }
        }
        kind
    }

    fn flag(&mut self, field: Field) -> bool {
        let Some(raw) = self.raw(field.keys()) else {
            return false;
        };
        values::flag(raw)
            .or_else(|| self.report_value("problem-value", field, raw))
            .unwrap_or(false)
    }

    fn cost(&mut self) -> Option<f64> {
        let written = self.code(Field::Cost)?;
        values::amount(&written)
            .or_else(|| self.report_value("problem-amount", Field::Cost, &written))
    }

    fn kind(&mut self, dialect: Dialect, stem: &str) -> Kind {
        let written = self.code(Field::Kind);
        let stated = written.as_deref().and_then(Kind::parse);
        if let Some(unknown) = written.filter(|_| stated.is_none() && dialect.reports_unknown_kind)
        {
            self.report_value::<()>("problem-value", Field::Kind, &unknown);
        }
        (dialect.kind)(&KindHints {
            stated,
            stem,
            entries: &self.entries,
        })
        .unwrap_or_default()
    }

    fn date(&mut self, stem: &str) -> Option<ZonedDateTime> {
        let stated = dates::date_in_header(&self.entries).and_then(|(written, date)| match date {
            Ok(date) => Some(date),
            Err(BadDate::Ambiguous) => {
                self.report_value("problem-date-ambiguous", Field::Date, &written)
            }
            Err(BadDate::Unreadable) => self.report_value("problem-value", Field::Date, &written),
        });
        stated.or_else(|| {
            dates::date_in_name(stem)?
                .to_zoned_datetime(jiff::tz::TimeZone::system())
                .ok()
        })
    }

    fn report_if(&mut self, applies: bool, message: &str) {
        self.problems.extend(applies.then(|| Message::new(message)));
    }

    fn report_value<T>(&mut self, message: &str, field: Field, value: &str) -> Option<T> {
        let entry = header::find(&self.entries, field.keys());
        let key = entry.map_or(field.keys()[0], |entry| entry.written_key);
        self.problems.push(
            Message::new(message)
                .with("field", excerpt(key, 80))
                .with("value", excerpt(value.trim(), 80)),
        );
        None
    }
}
