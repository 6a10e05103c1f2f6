//! Changes one part of a file and leaves every other byte alone.

use memoria_shared::catalogue::Message;

use super::header::{Header, NoHeader};
use super::parse::trimmed_body;
use super::values;
use crate::files::TextFile;
use crate::redact::Redacted;
use crate::{Error, Result, limits};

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
    Confirm,
    Anchors,
    Absent,
    Aliases,
    Supersedes,
    Retired,
    Pinned,
}

impl Field {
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
            Self::Confirm => &["confirmar", "confirm"],
            Self::Anchors => &["ancoras"],
            Self::Absent => &["ausentes"],
            Self::Aliases => &["aliases"],
            Self::Supersedes => &["substitui", "supersedes"],
            Self::Retired => &["retirada", "retired"],
            Self::Pinned => &["fixada", "pinned"],
        }
    }
}

pub enum Value {
    Absent,
    True,
    Number(f64),
    Text(Redacted),
    List(Vec<Redacted>),
}

/// Sets a header field, making the header if there is none.
pub fn set_field(file: &mut TextFile, field: Field, value: &Value) -> Result<()> {
    if header_of(file)?.is_none() {
        if matches!(value, Value::Absent) {
            return Ok(());
        }
        file.splice(0..0, &Redacted::assembled("---\n---\n\n".to_owned()));
    }
    let Some(header) = header_of(file)? else { return Ok(()) };
    let (range, text) = match (header.entry(field.keys()), value) {
        (None, Value::Absent) => return Ok(()),
        (None, _) => {
            let margin = header.entries.first().map_or("", |first| indent(&file.text()[first.lines.clone()]));
            (header.end..header.end, format!("{margin}{}: {}\n", field.keys()[0], inline(value)))
        }
        (Some(_), Value::Absent) => {
            // The field may stand twice, or under two of its keys.
            let own = header.entries.iter().filter(|entry| field.keys().iter().any(|key| entry.has_key(key)));
            let lines: Vec<_> = own.map(|entry| entry.lines.clone()).collect();
            lines.into_iter().rev().for_each(|lines| file.splice(lines, &Redacted::default()));
            return Ok(());
        }
        (Some(entry), Value::List(items)) if values::is_block_list(entry.value) => {
            (entry.range.clone(), block(entry.value, items))
        }
        (Some(entry), _) => {
            let is_quoted = entry.value.trim_start().starts_with(['"', '\'']);
            let comment = values::split_comment(entry.value).1;
            let has_comment =
                (field != Field::Title || is_quoted) && !comment.contains('\n') && comment.len() < entry.value.len();
            let new = match value {
                // After an unquoted title, the comment would become part of it.
                Value::Text(title) if field == Field::Title && has_comment && !comment.is_empty() => {
                    format!("'{}'", title.as_str().replace('\'', "''"))
                }
                _ => inline(value),
            };
            (entry.range.clone(), format!(" {new}{}", if has_comment { comment } else { "" }))
        }
    };
    limits::check("error-header-too-large", header.end + text.len() - range.len(), limits::HEADER_BYTES)?;
    file.splice(range, &Redacted::assembled(text));
    Ok(())
}

pub fn set_body(file: &mut TextFile, text: &Redacted) -> Result<()> {
    let start = header_of(file)?.map(|header| header.body);
    let lead = match start {
        Some(start) if file.text()[..start].ends_with('\n') => "\n",
        Some(_) => "\n\n",
        // An empty header keeps the text from being read as one.
        None if text.as_str().trim_start().starts_with("---") => "---\n---\n\n",
        None => "",
    };
    let body = format!("{lead}{}\n", trimmed_body(text.as_str()).replace("\r\n", "\n"));
    file.splice(start.unwrap_or(0)..file.text().len(), &Redacted::assembled(body));
    Ok(())
}

/// Adds a paragraph at the end.
pub fn append(file: &mut TextFile, text: &Redacted) {
    let line_ends = file.text()[file.text().trim_end().len()..].matches('\n').count();
    let gap = "\n".repeat(2usize.saturating_sub(line_ends));
    file.push(&Redacted::assembled(format!("{gap}{}\n", trimmed_body(text.as_str()).replace("\r\n", "\n"))));
}

/// Refuses a file that an edit could not rewrite, naming it.
pub fn check_editable(file: &TextFile, relative: &str) -> Result<()> {
    let problem = if file.is_lossy() {
        Some(Message::new("problem-not-text"))
    } else {
        header_of(file).err().map(|error| error.message())
    };
    problem.map_or(Ok(()), |problem| {
        Err(Error::Refused(Message::new("cli-problem").with("path", relative).with("problem", problem)))
    })
}

fn header_of(file: &TextFile) -> Result<Option<Header<'_>>> {
    match Header::of(file.text()) {
        Ok(header) => Ok(Some(header)),
        Err(NoHeader::Absent) => Ok(None),
        Err(NoHeader::Unclosed) => Err(Error::Refused(Message::new("problem-header-unclosed"))),
        Err(NoHeader::TooLarge) => Err(Error::Refused(Message::new("problem-header-too-large"))),
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::Absent => String::new(),
        Value::True => "true".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => values::quoted(text.as_str()),
        Value::List(items) => {
            format!("[{}]", items.iter().map(|item| values::quoted(item.as_str())).collect::<Vec<_>>().join(", "))
        }
    }
}

/// A list of one item a line, in which the items that stay keep their lines, and comments their places.
fn block(old: &str, items: &[Redacted]) -> String {
    let groups: Vec<(&str, Option<String>)> =
        values::block_items(old).into_iter().map(|group| (group, values::block_item(group))).collect();
    let margin = groups.iter().find(|(_, item)| item.is_some()).map_or("", |(group, _)| indent(group));
    let mut new_lines =
        items.iter().map(|item| match groups.iter().find(|(_, old)| old.as_deref() == Some(item.as_str())) {
            Some((kept, _)) => (*kept).to_owned(),
            None => format!("{margin}- {}", values::quoted(item.as_str())),
        });
    let mut lines = vec![old.lines().next().unwrap_or_default().to_owned()];
    for (group, item) in &groups {
        lines.extend(if item.is_some() { new_lines.next() } else { Some((*group).to_owned()) });
    }
    lines.extend(new_lines);
    lines.join("\n")
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}
