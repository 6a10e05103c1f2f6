//! A made-up store for `memoria demo`, dated so that its last note is from this week.

mod journal;
mod notes;
mod recalls;

use std::fs;
use std::path::Path;

use jiff::ZonedDateTime;
use memoria_core::Memory;
use memoria_index::Process;
use memoria_shared::note::Changes;
use memoria_store::files::create_folder;
use memoria_store::preferences::Preferences;
use memoria_store::{Error, Result, Settings, Viewer, preferences};

const EDITED_NOTE: &str = "Retries duplicate payments without an idempotency key";

/// Creates the sample in the empty `folder`, which stands in for a user's home. Only the language
/// and theme are taken from the real user.
pub fn create(folder: &Path, real: &Settings) -> Result<Settings> {
    let (settings, now) = (
        Settings::new([], Some(folder.to_owned()), None)?,
        ZonedDateTime::now(),
    );
    let checkout = folder.join("code/checkout-api");
    notes::write_all(&settings, &checkout, &now)?;
    journal::write_all(&settings, folder, &checkout, &now)?;
    Preferences::change(&settings, |demo| {
        (demo.language, demo.theme) = (
            Some(preferences::language(real)),
            Preferences::read(real).theme,
        )
    })?;

    let memory = Memory::new(settings.clone(), Viewer::Person, Process::Command);
    let text = memoria_core::notes::read(&memory, EDITED_NOTE)?
        .text
        .replace("some customers", "41 customers")
        .replace("after a while", "after 24 hours");
    memoria_core::notes::update(
        &memory,
        EDITED_NOTE,
        &Changes {
            text: Some(text),
            ..Changes::default()
        },
    )?;
    recalls::record_all(&memory, &now)?;
    Ok(settings)
}

fn write(path: &Path, text: &str) -> Result<()> {
    if let Some(folder) = path.parent() {
        create_folder(folder)?;
    }
    fs::write(path, text).map_err(Error::io(path))
}
