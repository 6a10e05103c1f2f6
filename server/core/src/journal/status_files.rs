//! The context file and the state file: free Markdown, changed a section at a time.

use std::ops::Range;

use memoria_format::document::header::lines_at;
use memoria_format::document::{dates, edit};
use memoria_format::limits;
use memoria_format::redact::{Redacted, redact, would_mask};
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use memoria_shared::status_file::StatusFile;
use memoria_store::files::{Earlier, Writer};
use memoria_store::{Error, Result};

use super::outline::{Section, heading, prose, sections, unclosed_fence};
use super::wording::words;
use super::{Journal, Written, one_line, required};

const CONTEXT_STARTER: &str = "# My Current Situation

## ⏰ DEADLINES
_One a line, with its date as YYYY-MM-DD._

## 📋 ACTIVE WORK

## 🎯 PROJECTS

## 🏠 PERSONAL

## ⚙️ TECHNICAL
";

const STATE_STARTER: &str = "# Current State

## Focus

## Done

## Next steps

## Blocker

## Open questions
";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatusText {
    /// The whole file, with secrets masked and `\n` line ends.
    pub text: String,
    pub revision: String,
}

pub struct SectionChange {
    pub written: Written,
    pub title: String,
    pub is_new: bool,
}

/// The text that a status file starts with.
pub fn starter(which: StatusFile) -> &'static str {
    match which {
        StatusFile::Context => CONTEXT_STARTER,
        StatusFile::State => STATE_STARTER,
    }
}

fn starter_file(which: StatusFile) -> TextFile {
    TextFile::new(&Redacted::assembled(starter(which).to_owned()))
}

impl StatusText {
    /// The file's text without its header.
    pub fn body(&self) -> &str {
        self.text[super::outline::body_start(&self.text)..].trim()
    }
}

impl Journal<'_> {
    pub fn status_file_path(&self, which: StatusFile) -> &str {
        match which {
            StatusFile::Context => &self.layout.context_file,
            StatusFile::State => &self.layout.state_file,
        }
    }

    /// Reads a status file. Returns `None` until the file exists.
    pub fn status_file(&self, which: StatusFile) -> Result<Option<StatusText>> {
        let file = self.open_file(self.status_file_path(which))?;
        Ok(file.map(|file| StatusText {
            text: redact(file.text()).replace("\r\n", "\n"),
            revision: file.revision(),
        }))
    }

    /// Replaces the whole text, unless the file has changed since `revision`, which is empty for a
    /// missing file.
    pub fn rewrite_status_file(
        &self,
        which: StatusFile,
        text: &str,
        revision: &str,
    ) -> Result<Written> {
        limits::check_write(text.len())?;
        let (path, new) = (self.status_file_path(which), Redacted::new(text));
        self.change(|writer, touched| {
            let file = self.open_file(path)?;
            if file.as_ref().map(TextFile::revision).unwrap_or_default() != revision {
                return Err(Error::Conflict(
                    Message::new("error-conflict").with("path", path),
                ));
            }
            let mut file = file.unwrap_or_default();
            replace(&mut file, 0..usize::MAX, &new)?;
            writer.write(&self.root, path, &file, Earlier::Kept)?;
            touched.push(path.to_owned());
            Ok(Written {
                path: path.to_owned(),
                redactions: new.secrets(),
            })
        })
    }

    /// Replaces what stands under one `##` heading. A missing section or file is made.
    pub fn update_section(
        &self,
        which: StatusFile,
        name: &str,
        content: &str,
    ) -> Result<SectionChange> {
        limits::check_write(content.len())?;
        limits::check(
            "error-title-too-long",
            name.chars().count(),
            limits::TITLE_CHARACTERS,
        )?;
        let field = if which == StatusFile::Context {
            "field"
        } else {
            "section"
        };
        let (name, content) = (
            Redacted::new(required(field, name.trim_start_matches(['#', ' ']))?),
            Redacted::new(content),
        );
        let (path, redactions) = (
            self.status_file_path(which),
            name.secrets() + content.secrets(),
        );
        let name = one_line(name.as_str());
        self.change(|writer, touched| {
            let mut file = self.open_file(path)?.unwrap_or_else(|| starter_file(which));
            let text = file.text().to_owned();
            let sections = sections(&text);
            let found = find(&sections, &name, which)?;
            let title = found.map_or_else(
                || name.clone(),
                |section| redact(section.title).into_owned(),
            );
            let body = as_body(content.as_str(), &title);
            match found {
                Some(Section { body: range, .. }) => {
                    let lead = if text[..range.start].ends_with('\n') {
                        ""
                    } else {
                        "\n"
                    };
                    let gap = if range.end < text.len() { "\n" } else { "" };
                    replace(
                        &mut file,
                        range.clone(),
                        &Redacted::assembled(format!("{lead}{body}{gap}")),
                    )?;
                }
                None => edit::append(
                    &mut file,
                    &Redacted::assembled(format!("## {title}\n{body}")),
                ),
            }
            if !keeps_sections(&text, &sections, found, file.text()) {
                return Err(Error::Refused(
                    Message::new("journal-unclosed").with("path", path),
                ));
            }
            if let Some(date) =
                updated_on(&text[..sections.first().map_or(text.len(), |first| first.start)])
            {
                file.splice(date, &Redacted::assembled(self.today().to_string()));
            }
            writer.write(&self.root, path, &file, Earlier::Kept)?;
            touched.push(path.to_owned());
            Ok(SectionChange {
                written: Written {
                    path: path.to_owned(),
                    redactions,
                },
                title,
                is_new: found.is_none(),
            })
        })
    }

    pub(super) fn write_starters(&self, writer: &Writer, touched: &mut Vec<String>) -> Result<()> {
        for which in [StatusFile::Context, StatusFile::State] {
            let path = self.status_file_path(which);
            if !self.root.path.join(path).exists() {
                writer.write(&self.root, path, &starter_file(which), Earlier::Kept)?;
                touched.push(path.to_owned());
            }
        }
        Ok(())
    }
}

fn replace(file: &mut TextFile, range: Range<usize>, new: &Redacted) -> Result<()> {
    let range = range.start..range.end.min(file.text().len());
    if would_mask(&file.text()[range.clone()], new.as_str()) {
        return Err(Error::Refused(Message::new("error-would-mask")));
    }
    file.splice(range, new);
    Ok(())
}

/// Whether an update leaves every section there, and has surely replaced no more than one.
fn keeps_sections(
    old: &str,
    old_sections: &[Section],
    replaced: Option<&Section>,
    new: &str,
) -> bool {
    // While the fences do not pair up, nobody can tell whether a heading between two of them is
    // code.
    let has_heading = |section: &Section| {
        old[section.body.clone()]
            .lines()
            .any(|line| matches!(heading(line), Some((2, _))))
    };
    let is_doubtful = replaced.is_some_and(has_heading) && unclosed_fence(old).is_some();
    let mut kept = sections(new).into_iter();
    !is_doubtful
        && old_sections
            .iter()
            .all(|old| kept.any(|new| new.title == old.title))
        && (replaced.is_some() || kept.next().is_some())
}

/// The section that `name` means: by its whole title, else by the start of it or, in the context
/// file, of a word in it.
fn find<'s, 't>(
    sections: &'s [Section<'t>],
    name: &str,
    which: StatusFile,
) -> Result<Option<&'s Section<'t>>> {
    let key = |text: &str| {
        words(text)
            .map(|word| format!(" {word}"))
            .collect::<String>()
    };
    let wanted = key(name);
    let fit = |section: &Section| {
        let own = key(section.title);
        let has = |part: &str| {
            if which == StatusFile::State {
                own.starts_with(part)
            } else {
                own.contains(part)
            }
        };
        match wanted.as_str() {
            _ if section.title == name => Some(0),
            "" => section.title.contains(name).then_some(1),
            wanted if own == wanted => Some(1),
            wanted => has(wanted).then_some(2),
        }
    };
    let Some(best) = sections.iter().filter_map(fit).min() else {
        return Ok(None);
    };
    let fitting: Vec<&Section> = sections
        .iter()
        .filter(|section| fit(section) == Some(best))
        .collect();
    if let [only] = fitting[..] {
        return Ok(Some(only));
    }
    let titles = fitting
        .iter()
        .take(10)
        .map(|section| section.title)
        .collect::<Vec<_>>()
        .join("; ");
    Err(Error::Refused(
        Message::new("journal-ambiguous-section")
            .with("name", name)
            .with("titles", redact(&titles)),
    ))
}

/// The content without a repeat of its own heading, with its other headings a level down and its
/// code closed, so that it stays one section and the next update replaces all of it.
fn as_body(content: &str, title: &str) -> String {
    let content = content.replace("\r\n", "\n");
    let content = content.trim_start_matches('\n').trim_end();
    let content = &[content]
        .into_iter()
        .chain(unclosed_fence(content))
        .collect::<Vec<_>>()
        .join("\n");
    let mut body = String::new();
    for (line, as_prose) in content
        .lines()
        .zip(prose(content).lines().chain(std::iter::repeat("")))
    {
        match heading(as_prose) {
            Some((..=2, own)) if body.is_empty() && words(own).eq(words(title)) => {}
            Some((..=2, _)) => body += &format!("### {}\n", line.trim_start_matches([' ', '#'])),
            _ if body.is_empty() && line.trim().is_empty() => {}
            _ => body += &format!("{line}\n"),
        }
    }
    body
}

/// Where the date stands on a line that says only `updated: YYYY-MM-DD`.
fn updated_on(opening: &str) -> Option<Range<usize>> {
    lines_at(opening, 0..opening.len()).find_map(|(start, line)| {
        let value = line
            .strip_prefix("updated:")?
            .trim_start_matches([' ', '"', '\'']);
        let (date, rest) = dates::split_date(value);
        let at = start + line.len() - value.len();
        (date.is_some() && rest.trim_matches(['"', '\'', '\r', '\n', ' ']).is_empty())
            .then_some(at..at + 10)
    })
}
