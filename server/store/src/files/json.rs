//! JSON files that people may also edit.

use std::path::Path;

use memoria_format::redact::Redacted;
use memoria_format::text_file::TextFile;
use memoria_shared::messages::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Earlier, Writer, read_text, read_text_at};
use crate::root::Root;
use crate::{Error, Result};

/// Reads a JSON file. A missing or empty file gives the default.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    parse(path, &read_text_at(path)?.unwrap_or_default())
}

/// Rewrites the file if `change` alters its value. A file that cannot be parsed is refused, and
/// never replaced.
pub fn change<T, R>(
    writer: &Writer,
    root: &Root,
    relative: &str,
    change: impl FnOnce(&mut T) -> Result<R>,
) -> Result<R>
where
    T: Serialize + DeserializeOwned + Default + Clone + PartialEq,
{
    let mut file = read_text(&root.path, relative)?.unwrap_or_default();
    let path = root.path.join(relative);
    let before: T = parse(&path, &file)?;
    let mut after = before.clone();
    let result = change(&mut after)?;
    if after != before {
        let text = serde_json::to_string_pretty(&after).map_err(|cause| invalid(&path, &cause))?;
        // What the user put there stays as it is; callers redact the values that they add.
        file.splice(0..file.text().len(), &Redacted::assembled(text + "\n"));
        writer.write(root, relative, &file, Earlier::Kept)?;
    }
    Ok(result)
}

pub fn parse<T: DeserializeOwned + Default>(path: &Path, file: &TextFile) -> Result<T> {
    match file.text().trim() {
        "" => Ok(T::default()),
        _ => serde_json::from_str(file.text()).map_err(|cause| invalid(path, &cause)),
    }
}

fn invalid(path: &Path, cause: &serde_json::Error) -> Error {
    Error::Refused(
        Message::new("error-json")
            .with("path", path.display())
            .with("cause", cause),
    )
}
