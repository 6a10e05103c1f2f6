//! Reading and writing one settings file: JSON, in which a person may leave comments and trailing
//! commas.

use std::path::Path;

use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::{Earlier, Writer, json_text, read_text, read_text_at};
use crate::root::Root;
use crate::{Error, Result, Settings};

/// A settings file that cannot be understood.
pub(super) struct Unreadable {
    pub fault: Message,
    /// The file's text, which is empty if there is none to be had.
    pub text: String,
}

impl Unreadable {
    pub fn new(path: &Path, cause: impl std::fmt::Display, text: &str) -> Self {
        Self {
            fault: Message::new("error-config")
                .with("path", path.display())
                .with("cause", cause),
            text: text.to_owned(),
        }
    }
}

/// A file's text, or `None` if there is no such file. A dangling link is not a missing file.
pub(super) fn text_at(path: &Path) -> std::result::Result<Option<String>, Unreadable> {
    match read_text_at(path) {
        Ok(Some(file)) => Ok(Some(file.text().to_owned())),
        Ok(None) if !path.is_symlink() => Ok(None),
        Ok(None) => Err(Unreadable {
            fault: dangling(path),
            text: String::new(),
        }),
        Err(error) => Err(Unreadable {
            fault: error.message(),
            text: String::new(),
        }),
    }
}

pub(super) fn dangling(link: &Path) -> Message {
    Message::new("fault-dangling-link").with("path", link.display())
}

pub(super) fn value<T: DeserializeOwned>(
    path: &Path,
    text: &str,
) -> std::result::Result<T, Unreadable> {
    // An interrupted sync can leave a file empty.
    if text.trim().is_empty() {
        return Err(Unreadable::new(path, "0 B", ""));
    }
    serde_json::from_str(text)
        .or_else(|_| jsonc_parser::parse_to_serde_value(text, &json_text::options()))
        .map_err(|cause| Unreadable::new(path, cause, text))
}

/// The two versions in a text with git's conflict markers, or `None` if it has no markers.
pub(super) fn sides(text: &str) -> Option<[String; 2]> {
    let (mut sides, mut is_in, mut has_markers) =
        ([String::new(), String::new()], [true; 2], false);
    for line in text.split_inclusive('\n') {
        is_in = match line.get(..7) {
            Some("<<<<<<<") => [true, false],
            Some("|||||||") => [false, false],
            Some("=======") => [false, true],
            Some(">>>>>>>") => [true, true],
            _ => {
                let chosen = sides.iter_mut().zip(is_in).filter(|(_, is_in)| *is_in);
                chosen.for_each(|(side, _)| side.push_str(line));
                continue;
            }
        };
        has_markers = true;
    }
    has_markers.then_some(sides)
}

/// Whether a file is one of JSON, a sync tool's copy of one, or iCloud's stand-in for one.
pub(super) fn is_settings_file(name: &str) -> bool {
    name.contains(".json") && (!name.starts_with('.') || name.ends_with(".icloud"))
}

pub(super) fn pretty(value: &impl Serialize) -> String {
    format!("{:#}\n", serde_json::json!(value))
}

/// Writes a file that Memória keeps for itself in the home, unless it has that text already.
pub(super) fn write(
    settings: &Settings,
    writer: &Writer,
    relative: &str,
    text: String,
) -> Result<()> {
    let file = read_text(&settings.home, relative)?.unwrap_or_default();
    replace(
        writer,
        &Root::home(settings),
        relative,
        file,
        text,
        Earlier::Dropped,
    )
}

pub(super) fn replace(
    writer: &Writer,
    root: &Root,
    relative: &str,
    mut file: TextFile,
    text: String,
    earlier: Earlier,
) -> std::result::Result<(), Error> {
    if file.text() == text {
        return Ok(());
    }
    // What the user put there stays as it is; callers redact the values that they add.
    file.splice(0..file.text().len(), &Redacted::assembled(text));
    writer.write(root, relative, &file, earlier)
}

#[test]
fn each_side_of_a_conflict_keeps_the_lines_around_it() {
    let text = "a\n<<<<<<< HEAD\nb\n||||||| base\nc\n=======\nd\n>>>>>>> other\ne";
    assert_eq!(sides(text).unwrap(), ["a\nb\ne", "a\nd\ne"]);
    assert_eq!(sides("a\nb"), None);
}
