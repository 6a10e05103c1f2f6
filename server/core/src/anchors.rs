//! Whether the code that a lesson or rule speaks of is still there.

use std::path::Path;

use memoria_shared::kind::{Kind, Source};
use memoria_shared::note::{Card, Details, Drift};

use crate::document::markdown::quoted_code;
use crate::files::{TextFile, confine};
use crate::index::{Row, Snapshot};
use crate::project::project_key;
use crate::scope::Scope;
use crate::{Result, Viewer};

const MOST_ANCHORS: usize = 8;
/// Shorter quotes occur anywhere, and longer ones change for no reason that matters.
const ANCHOR_BYTES: std::ops::RangeInclusive<usize> = 4..=160;

impl Scope {
    /// Where a memory's files are, if it can drift and the viewer is within its project. The window is within all.
    pub fn checkout_of(&self, card: &Card) -> Option<&Path> {
        if card.source != Source::Notes || !(card.kind == Kind::Lesson || card.kind.is_rule()) {
            return None;
        }
        let tied = || {
            let (_, project) =
                self.config.projects.iter().find(|(name, _)| project_key(name) == project_key(&card.project))?;
            project
                .checkouts
                .iter()
                .map(|path| path.as_path())
                .find(|path| self.viewer == Viewer::Person && path.is_dir())
        };
        self.current_if(&card.project).map(|current| current.work_tree()).or_else(tied)
    }
}

impl Snapshot<'_> {
    pub fn label_drift(&self, row: &mut Row) -> Result<()> {
        if let Some(checkout) = self.scope.checkout_of(&row.card) {
            row.card.drift = drift(checkout, &self.details(row.doc)?);
        }
        Ok(())
    }
}

pub(crate) fn drift(checkout: &Path, details: &Details) -> Option<Drift> {
    if !gone(checkout, details).is_empty() {
        return Some(Drift::Gone);
    }
    (!changed(checkout, details).is_empty()).then_some(Drift::Changed)
}

/// The files that have gone since the note was last confirmed.
pub(crate) fn gone(checkout: &Path, details: &Details) -> Vec<String> {
    absent(checkout, &details.files).into_iter().filter(|file| !details.absent.contains(file)).collect()
}

/// The anchors that its files no longer hold.
pub(crate) fn changed(checkout: &Path, details: &Details) -> Vec<String> {
    let code = if details.anchors.is_empty() { String::new() } else { code_in(checkout, &details.files) };
    details.anchors.iter().filter(|anchor| !code.contains(&spaced(anchor))).cloned().collect()
}

/// The code that `text` quotes and that stands in its files.
pub(crate) fn anchors(checkout: &Path, files: &[String], text: &str) -> Vec<String> {
    let mut quotes = if files.is_empty() { Vec::new() } else { quoted_code(text) };
    quotes.retain(|quote| ANCHOR_BYTES.contains(&quote.len()) && quote.contains(char::is_alphanumeric));
    let code = if quotes.is_empty() { String::new() } else { code_in(checkout, files) };
    let mut seen = foldhash::HashSet::default();
    let distinct = quotes.into_iter().filter(|quote| seen.insert(quote.clone())).take(MOST_ANCHORS * 25);
    distinct.filter(|quote| code.contains(&spaced(quote))).take(MOST_ANCHORS).collect()
}

/// Someone who corrects a quotation by hand has no reason to touch `ancoras` as well.
pub(crate) fn still_quoted(mut anchors: Vec<String>, text: &str) -> Vec<String> {
    anchors.truncate(MOST_ANCHORS);
    if !anchors.is_empty() && !quoted_code(text).is_empty() {
        let text = spaced(text);
        anchors.retain(|anchor| text.contains(&spaced(anchor)));
    }
    anchors
}

/// A path that leaves the checkout, or is a pattern, is never looked at.
pub(crate) fn absent(checkout: &Path, files: &[String]) -> Vec<String> {
    let is_absent = |file: &&String| {
        !file.contains(['*', '?', '{']) && confine(checkout, without_line(file)).is_ok_and(|path| !path.exists())
    };
    files.iter().filter(is_absent).cloned().collect()
}

fn code_in(checkout: &Path, files: &[String]) -> String {
    let texts = files.iter().take(50).filter_map(|file| TextFile::read(checkout, without_line(file)).ok()?);
    texts.map(|file| spaced(file.text())).collect::<Vec<_>>().join("\n")
}

/// `src/db.rs` from `src/db.rs:42` or `src/db.rs#L42`.
pub(crate) fn without_line(file: &str) -> &str {
    let is_line = |after: &str| after.starts_with(|c: char| c.is_ascii_digit());
    let file = file.rsplit_once("#L").filter(|(_, after)| is_line(after)).map_or(file, |(path, _)| path);
    file.split(':').next().unwrap_or(file)
}

/// Reformatting is no change.
fn spaced(code: &str) -> String {
    code.split_whitespace().collect()
}
