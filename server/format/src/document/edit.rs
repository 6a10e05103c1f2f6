//! Changes one part of a file and leaves every other byte alone.

use memoria_shared::messages::Message;

use super::header::{Header, NoHeader, indent};
use super::parse::trimmed_body;
use super::{Field, values};
use crate::redact::Redacted;
use crate::text_file::TextFile;
use crate::{Refusal, limits};

pub enum Value {
    Absent,
    True,
    Number(f64),
    Text(Redacted),
    List(Vec<Redacted>),
}

/// Sets a header field, making the header if there is none.
pub fn set_field(file: &mut TextFile, field: Field, value: &Value) -> Result<(), Refusal> {
    if header_of(file)?.is_none() {
        if matches!(value, Value::Absent) {
            return Ok(());
        }
        file.splice(0..0, &Redacted::assembled("---\n---\n\n".to_owned()));
    }
    let Some(header) = header_of(file)? else {
        return Ok(());
    };
    let (range, text) = match (header.entry(field.keys()), value) {
        (None, Value::Absent) => return Ok(()),
        (None, _) => {
            let margin = header
                .entries
                .first()
                .map_or("", |first| indent(&file.text()[first.lines.clone()]));
            (
                header.end..header.end,
                format!("{margin}{}: {}\n", field.keys()[0], inline(value)),
            )
        }
        (Some(_), Value::Absent) => {
            // The field may stand twice, or under two of its keys.
            let own = header
                .entries
                .iter()
                .filter(|entry| field.keys().iter().any(|key| entry.has_key(key)));
            let lines: Vec<_> = own.map(|entry| entry.lines.clone()).collect();
            lines
                .into_iter()
                .rev()
                .for_each(|lines| file.splice(lines, &Redacted::default()));
            return Ok(());
        }
        (Some(entry), Value::List(items)) if entry.value.contains('\n') => {
            let old = match values::is_block_list(entry.value) {
                true => entry.value.to_owned(),
                false => as_block(entry.value, indent(&file.text()[entry.lines.clone()])),
            };
            (
                entry.range.clone(),
                block(&old, &spelled_as_in(entry.value, field, items)),
            )
        }
        (Some(entry), _) => {
            let is_quoted = entry.value.trim_start().starts_with(['"', '\'']);
            let comment = values::split_tags_from_comment(entry.value).1;
            let has_comment = (field != Field::Title || is_quoted)
                && !comment.contains('\n')
                && !comment.starts_with('#');
            let new = match value {
                // After an unquoted title, the comment would become part of it.
                Value::Text(title)
                    if field == Field::Title && has_comment && !comment.is_empty() =>
                {
                    format!("'{}'", title.as_str().replace('\'', "''"))
                }
                Value::List(items) => {
                    inline(&Value::List(spelled_as_in(entry.value, field, items)))
                }
                _ => inline(value),
            };
            (
                entry.range.clone(),
                format!(" {new}{}", if has_comment { comment } else { "" }),
            )
        }
    };
    limits::check(
        "error-header-too-large",
        header.end + text.len() - range.len(),
        limits::HEADER_BYTES,
    )?;
    file.splice(range, &Redacted::assembled(text));
    Ok(())
}

pub fn set_body(file: &mut TextFile, text: &Redacted) -> Result<(), Refusal> {
    let header_end = header_of(file)?.map(|header| header.body);
    let mut start = header_end.unwrap_or(0);
    let old = file.text()[start..].trim_end();
    let lead = match header_end {
        Some(_) if !old.is_empty() => {
            // The gap below the header stays as it is.
            start += old.len() - trimmed_body(old).len();
            ""
        }
        Some(end) if file.text()[..end].ends_with('\n') => "\n",
        Some(_) => "\n\n",
        // An empty header keeps the text from being read as one.
        None if text.as_str().trim_start().starts_with("---") => "---\n---\n\n",
        None => "",
    };
    let body = format!(
        "{lead}{}\n",
        trimmed_body(text.as_str()).replace("\r\n", "\n")
    );
    file.splice(start..file.text().len(), &Redacted::assembled(body));
    Ok(())
}

/// Adds a paragraph at the end.
pub fn append(file: &mut TextFile, text: &Redacted) {
    let line_ends = file.text()[file.text().trim_end().len()..]
        .matches('\n')
        .count();
    let gap = "\n".repeat(2usize.saturating_sub(line_ends));
    file.push(&Redacted::assembled(format!(
        "{gap}{}\n",
        trimmed_body(text.as_str()).replace("\r\n", "\n")
    )));
}

/// Refuses a file that an edit could not rewrite, naming it.
pub fn check_editable(file: &TextFile, relative: &str) -> Result<(), Refusal> {
    let problem = if file.is_lossy() {
        Some(Message::new("problem-not-text"))
    } else {
        header_of(file).err().map(|Refusal(reason)| reason)
    };
    problem.map_or(Ok(()), |problem| {
        Err(Refusal(
            Message::new("cli-problem")
                .with("path", relative)
                .with("problem", problem),
        ))
    })
}

fn header_of(file: &TextFile) -> Result<Option<Header<'_>>, Refusal> {
    match Header::of(file.text()) {
        Ok(header) => Ok(Some(header)),
        Err(NoHeader::Absent) => Ok(None),
        Err(NoHeader::Unclosed) => Err(Refusal(Message::new("problem-header-unclosed"))),
        Err(NoHeader::TooLarge) => Err(Refusal(Message::new("problem-header-too-large"))),
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::Absent => String::new(),
        Value::True => "true".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => values::quoted(text.as_str()),
        Value::List(items) => {
            format!(
                "[{}]",
                items
                    .iter()
                    .map(|item| values::quoted(item.as_str()))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
    }
}

/// Spells `items` as the `old` list does. Items that stay keep their spelling, such as a link's
/// label, and an item added among `[[links]]` gets brackets too.
fn spelled_as_in(old: &str, field: Field, items: &[Redacted]) -> Vec<Redacted> {
    let old = field.written_items(old);
    let spellings: foldhash::HashMap<_, _> = old
        .iter()
        .map(|written| (field.meaning(written), written))
        .collect();
    let has_links = old.iter().any(|written| written.starts_with("[["));
    let spelled = |item: &str| {
        let as_link =
            || Some(format!("[[{item}]]")).filter(|link| has_links && field.meaning(link) == item);
        spellings
            .get(item)
            .map(|written| (*written).clone())
            .or_else(as_link)
            .unwrap_or_else(|| item.to_owned())
    };
    items
        .iter()
        .map(|item| Redacted::assembled(spelled(item.as_str())))
        .collect()
}

/// Rewrites a `[ … ]` of several lines as one item a line, each comment beside the item that it
/// followed.
fn as_block(old: &str, margin: &str) -> String {
    let old = old.trim_start();
    let inner = old
        .strip_prefix('[')
        .filter(|rest| !rest.starts_with('[') || rest.starts_with("[["));
    let (lines, mut block): (Vec<_>, _) = (inner.unwrap_or(old).lines().collect(), String::new());
    for (number, line) in lines.iter().enumerate() {
        let (content, comment) = values::split_comment(line);
        let content = content
            .strip_suffix(']')
            .filter(|_| inner.is_some() && number + 1 == lines.len())
            .unwrap_or(content);
        let items = values::items(content);
        block.extend(
            items
                .iter()
                .map(|item| format!("\n{margin}  - {}", values::quoted(item))),
        );
        match items.is_empty() && !comment.is_empty() {
            true => block += &format!("\n{margin}  {}", comment.trim_start()),
            false => block += comment,
        }
    }
    block
}

/// A list of one item a line, in which the items that stay keep their lines, and comments their
/// places.
fn block(old: &str, items: &[Redacted]) -> String {
    let groups: Vec<(&str, Option<String>)> = values::block_items(old)
        .into_iter()
        .map(|group| (group, values::block_item(group)))
        .collect();
    let margin = groups
        .iter()
        .find(|(_, item)| item.is_some())
        .map_or("", |(group, _)| indent(group));
    let mut new_lines = items.iter().map(|item| {
        match groups
            .iter()
            .find(|(_, old)| old.as_deref() == Some(item.as_str()))
        {
            Some((kept, _)) => (*kept).to_owned(),
            None => format!("{margin}- {}", values::quoted(item.as_str())),
        }
    });
    let mut lines = vec![old.lines().next().unwrap_or_default().to_owned()];
    for (group, item) in &groups {
        lines.extend(if item.is_some() {
            new_lines.next()
        } else {
            Some((*group).to_owned())
        });
    }
    lines.extend(new_lines);
    lines.join("\n")
}

impl Value {
    /// The value as a list of texts, to compare with [`super::Document::items`].
    pub fn items(&self) -> Vec<String> {
        match self {
            Self::Absent => Vec::new(),
            Self::True => vec![true.to_string()],
            Self::Number(number) => vec![number.to_string()],
            Self::Text(text) => vec![text.as_str().to_owned()],
            Self::List(items) => items.iter().map(|item| item.as_str().to_owned()).collect(),
        }
    }
}
