//! Writing a summary or a log entry.

use std::fs;

use memoria_format::document::values::quoted;
use memoria_format::file_names::{markdown_stem, slug};
use memoria_format::limits;
use memoria_format::limits::shorten;
use memoria_format::redact::{self, Redacted};
use memoria_format::text_file::TextFile;
use memoria_format::util::OrLog;
use memoria_store::Result;
use memoria_store::files::Earlier;

use super::list::{Item, line_for};
use super::wording::key;
use super::{Journal, Written, one_line, required};

const HEADER_HIGHLIGHT_CHARACTERS: usize = 2000;
const KIND_CHARACTERS: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct NewSummary {
    pub kind: String,
    pub highlights: String,
    pub context_changes: Vec<String>,
    pub open_items: Vec<String>,
}

/// Masks and tidies the texts of an entry.
#[derive(Default)]
struct Masker(redact::Masker);

impl Masker {
    fn text(&mut self, field: &str, text: &str) -> String {
        self.0
            .mask(field, text)
            .as_str()
            .trim()
            .replace("\r\n", "\n")
    }

    fn kind(&mut self, field: &str, written: &str) -> String {
        let kind = shorten(
            &one_line(&self.text(field, written)).replace("---", "-"),
            KIND_CHARACTERS,
        );
        if kind.is_empty() {
            "session".to_owned()
        } else {
            kind
        }
    }

    /// Masks each item, and makes it a line of a list.
    fn items(&mut self, field: &str, items: &[String]) -> Vec<String> {
        let items = self.0.mask_each(field, items);
        items
            .iter()
            .map(|item| one_line(item.as_str()))
            .filter(|text| !text.is_empty())
            .map(|text| line_for(&text))
            .collect()
    }
}

impl Journal<'_> {
    pub fn log_summary(&self, summary: &NewSummary) -> Result<Written> {
        let lists = summary.context_changes.iter().chain(&summary.open_items);
        limits::check_write(
            lists
                .chain([&summary.kind, &summary.highlights])
                .map(String::len)
                .sum(),
        )?;
        let mut masker = Masker::default();
        let (kind, highlights) = (
            masker.kind("session_type", &summary.kind),
            masker.text("highlights", required("highlights", &summary.highlights)?),
        );
        let (changes, open_items) = (
            masker.items("context_updates", &summary.context_changes),
            masker.items("open_items", &summary.open_items),
        );
        let short = shorten(&one_line(&highlights), HEADER_HIGHLIGHT_CHARACTERS);
        let mut text = format!(
            "---\n{}session_type: {kind}\nhighlights: {short}\n---\n\n# Session: {kind} — {}\n\n{highlights}\n",
            self.when_and_where(),
            self.today()
        );
        for (title, items) in [("Context changes", &changes), ("Open items", &open_items)] {
            if !items.is_empty() {
                text += &format!("\n## {title}\n{}\n", items.join("\n"));
            }
        }
        self.change(|writer, touched| {
            let stem = format!("{}/{}", self.layout.sessions, self.stem(&kind));
            let name = |number| {
                if number == 1 {
                    format!("{stem}.md")
                } else {
                    format!("{stem}_{number}.md")
                }
            };
            let path = writer.free_name(
                &self.root,
                (self.next_number(&self.layout.sessions, &kind)..).map(name),
            )?;
            writer.write(
                &self.root,
                &path,
                &TextFile::new(&Redacted::assembled(text)),
                Earlier::Kept,
            )?;
            touched.push(path.clone());
            // An item that is raised again is open again. If the tracker cannot be read, the
            // summary is saved anyway; whatever reads the tracker next reports the fault.
            let raised = open_items
                .iter()
                .map(|line| Item::of(line))
                .filter(|item| item.is_ticked != Some(true));
            let raised: foldhash::HashSet<String> = raised.map(|item| key(item.text)).collect();
            let reopened = self.change_tracker(writer, |tracker| {
                tracker
                    .processed_sessions
                    .retain(|processed| processed != super::file_name(&path));
                tracker.resolved_items.retain(|resolved| {
                    raised.is_empty()
                        || resolved.owner().is_some_and(|owner| owner != self.owner)
                        || !resolved.keys().any(|key| raised.contains(&key))
                });
            });
            reopened.or_log("reopen the items that a summary raises");
            Ok(Written {
                path,
                masked: masker.0.masked,
                ..Written::default()
            })
        })
    }

    pub fn log_entry(&self, title: &str, content: &str, kind: &str) -> Result<Written> {
        limits::check_write(title.len() + content.len() + kind.len())?;
        limits::check(
            "error-title-too-long",
            title.chars().count(),
            limits::TITLE_CHARACTERS,
        )?;
        let mut masker = Masker::default();
        let title = one_line(&masker.text("title", required("title", title)?));
        let (kind, content) = (
            masker.kind("entry_type", kind),
            masker.text("content", content),
        );
        self.change(|writer, touched| {
            let name = |number| format!("{}/{}_{number}.md", self.layout.logs, self.stem(&kind));
            let mut number = self.next_number(&self.layout.logs, &kind);
            // On a file system that ignores case, `Decision` may have taken the number.
            while self.root.path.join(name(number)).exists() {
                number += 1;
            }
            let text = format!(
                "---\n{}entry: {number}\ntype: {kind}\n---\n\n# {title}\n\n{content}\n",
                self.when_and_where()
            );
            writer.write(
                &self.root,
                &name(number),
                &TextFile::new(&Redacted::assembled(text)),
                Earlier::Kept,
            )?;
            touched.push(name(number));
            Ok(Written {
                path: name(number),
                masked: masker.0.masked,
                ..Written::default()
            })
        })
    }

    /// The header lines that say when and in which project an entry was written. The date is
    /// unquoted, as memoria-mcp needs it.
    fn when_and_where(&self) -> String {
        let project = self
            .project
            .as_ref()
            .map(|project| format!("project: {}\n", quoted(project)))
            .unwrap_or_default();
        format!(
            "date: {}\ntime: {}\n{project}",
            self.today(),
            self.now.strftime("%H:%M:%S")
        )
    }

    fn stem(&self, kind: &str) -> String {
        let is_plain = kind
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
        let name = if is_plain {
            kind.to_owned()
        } else {
            slug(kind)
        };
        format!(
            "{}_{}",
            self.today(),
            if name.is_empty() { "session" } else { &name }
        )
    }

    /// The next entry's number: one more than the highest of today's, so that the numbers keep
    /// their order after a deletion.
    fn next_number(&self, folder: &str, kind: &str) -> u64 {
        let stem = self.stem(kind);
        let number = |entry: fs::DirEntry| match markdown_stem(entry.file_name().to_str()?)?
            .strip_prefix(&stem)?
        {
            "" => Some(1),
            suffix => suffix.strip_prefix('_')?.parse::<u32>().ok(),
        };
        let files = fs::read_dir(self.root.path.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        u64::from(files.filter_map(number).max().unwrap_or(0)) + 1
    }
}
