//! The context file and the state file: free Markdown, changed a section at a time.

use std::ops::Range;

use memoria_format::document::header::lines_at;
use memoria_format::document::{dates, edit};
use memoria_format::limits;
use memoria_format::redact::{Redacted, redact};
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use memoria_shared::status_file::StatusFile;
use memoria_store::files::{Earlier, Writer};
use memoria_store::{Error, Result};

use super::outline::{Section, heading, headings, prose, sections, unclosed_fence};
use super::starters::{starter, translations};
use super::wording::words;
use super::{Journal, Readers, Written, one_line, required};
use crate::shown::revise;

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

fn starter_file(which: StatusFile) -> TextFile {
    TextFile::new(&Redacted::assembled(starter(which).to_owned()))
}

impl StatusText {
    /// The file's text without its header.
    pub fn body(&self) -> &str {
        self.text[self.body_start()..].trim()
    }

    pub fn body_start(&self) -> usize {
        super::outline::body_start(&self.text)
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
        let text = file.as_ref().map_or(starter(which), TextFile::text);
        self.memory.shown().part(&self.status_file_id(which), text);
        Ok(file.map(|file| StatusText {
            text: redact(file.text()).replace("\r\n", "\n"),
            revision: file.revision(),
        }))
    }

    /// Records that the client is given this as a status file's text. Its updates start from it.
    pub fn record_shown(&self, which: StatusFile, text: &str) {
        self.memory.shown().whole(&self.status_file_id(which), text);
    }

    fn status_file_id(&self, which: StatusFile) -> String {
        self.id_of(self.status_file_path(which))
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
            file.splice(0..file.text().len(), &new.keeping_secrets_of(file.text())?);
            writer.write(&self.root, path, &file, Earlier::Kept)?;
            touched.push(path.to_owned());
            Ok(Written {
                path: path.to_owned(),
                masked: new.masked_in(path),
                ..Written::default()
            })
        })
    }

    /// Replaces what stands under one heading, but for what has changed there since the client
    /// read it. A missing section or file is made.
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
        let (field, text_field) = match which {
            StatusFile::Context => ("field", "value"),
            StatusFile::State => ("section", "content"),
        };
        let (name, content) = (
            Redacted::new(required(field, name.trim_start_matches(['#', ' ']))?),
            Redacted::new(content),
        );
        let (path, masked) = (
            self.status_file_path(which),
            [name.masked_in(field), content.masked_in(text_field)].concat(),
        );
        let name = one_line(name.as_str());
        self.change(|writer, touched| {
            let mut file = self.open_file(path)?.unwrap_or_else(|| starter_file(which));
            let text = file.text().to_owned();
            let sections = sections(&text);
            let found =
                find(&sections, &name, which)?.or_else(|| find_translated(&sections, &name, which));
            let title = found.map_or_else(
                || name.clone(),
                |section| redact(section.title).into_owned(),
            );
            let body = Redacted::assembled(as_body(content.as_str(), &title));
            let known = self.memory.shown().text(&self.status_file_id(which));
            let record = |body: &str| {
                let mut known = TextFile::decode(known.as_deref().unwrap_or(&text).as_bytes());
                let range = body_of(known.text(), &title);
                set_section(&mut known, range, &title, body);
                self.record_shown(which, known.text());
            };
            let base = known.as_deref().filter(|_| found.is_some()).map(|known| {
                body_of(known, &title).map_or("", |range| filled_lines(&known[range]))
            });
            let current = found.map_or("", |section| filled_lines(&text[section.body.clone()]));
            let revised = revise(
                &format!("{path}, \"{title}\","),
                base,
                current,
                &body,
                || record(current),
            )?;
            set_section(
                &mut file,
                found.map(|section| section.body.clone()),
                &title,
                revised.text.as_str(),
            );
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
            record(body.as_str());
            Ok(SectionChange {
                written: Written {
                    path: path.to_owned(),
                    masked,
                    is_merged: revised.is_merged,
                    readers: self.is_private.then_some(Readers::EveryProject),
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

/// Where the body of the section with this title is.
fn body_of(text: &str, title: &str) -> Option<Range<usize>> {
    let section = sections(text)
        .into_iter()
        .find(|section| redact(section.title) == title);
    Some(section?.body)
}

fn filled_lines(body: &str) -> &str {
    body.trim_start_matches(['\r', '\n']).trim_end()
}

/// Puts `body` in place of a section's, or adds a section.
fn set_section(file: &mut TextFile, old: Option<Range<usize>>, title: &str, body: &str) {
    let body = body.trim_end();
    let Some(old) = old else {
        return edit::append(file, &Redacted::assembled(format!("## {title}\n{body}")));
    };
    let line_end = |is_needed| if is_needed { "\n" } else { "" };
    let text = [
        line_end(!file.text()[..old.start].ends_with('\n')),
        body,
        line_end(!body.is_empty()),
        line_end(old.end < file.text().len()),
    ];
    file.splice(old, &Redacted::assembled(text.concat()));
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

/// The section that `name` means: by its whole title, else by its first words or, in the context
/// file, by any whole words of it.
fn find<'s, 't>(
    sections: &'s [Section<'t>],
    name: &str,
    which: StatusFile,
) -> Result<Option<&'s Section<'t>>> {
    let key = |text: &str| {
        // "deadline" means "Deadlines", but "new" does not mean "News".
        let singular = |word: String| match word.strip_suffix('s') {
            Some(stem) if stem.len() > 4 => format!(" {stem} "),
            _ => format!(" {word} "),
        };
        words(text).map(singular).collect::<String>()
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
            _ if words(section.title).eq(words(name)) => Some(1),
            wanted if own == wanted => Some(2),
            wanted => has(wanted).then_some(3),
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

/// The starter's section that `name` means, in a file that was started in another language. The
/// tools name sections in English.
fn find_translated<'s, 't>(
    own: &'s [Section<'t>],
    name: &str,
    which: StatusFile,
) -> Option<&'s Section<'t>> {
    let english = sections(starter(which));
    let titles = translations(which, find(&english, name, which).ok()??.title);
    let is_meant = |title: &str| titles.iter().any(|known| words(known).eq(words(title)));
    own.iter().find(|section| is_meant(section.title))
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
    let (prose, mut body, mut done) = (prose(content), String::new(), 0);
    for heading in headings(&prose).filter(|heading| heading.level <= 2) {
        body += &content[done..heading.lines.start];
        done = heading.lines.end;
        let mut lines = content[heading.lines].lines();
        let own = lines
            .next()
            .unwrap_or_default()
            .trim_start_matches([' ', '#']);
        if body.trim().is_empty() && words(&content[heading.title]).eq(words(title)) {
            body.clear();
        } else if lines
            .next()
            .is_some_and(|underline| underline.trim() == "---")
        {
            body += &format!("{own}\n\n---\n");
        } else {
            body += &format!("### {own}\n");
        }
    }
    body += &content[done..];
    let lines = body.lines().skip_while(|line| line.trim().is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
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
