//! Keeps annotations with their memories when a folder or a project is renamed or removed.

use memoria_format::document::edit::{Value, set_field};
use memoria_format::document::header::Header;
use memoria_format::document::{Field, values};
use memoria_format::project_name::{ProjectName, project_key};
use memoria_format::redact::Redacted;
use memoria_store::Result;
use memoria_store::config::FolderConfig;
use memoria_store::files::{Earlier, Writer, read_bytes, read_text, real_path};
use memoria_store::root::Root;
use memoria_store::sources::{ANNOTATIONS, added_folders, annotation_folder};
use memoria_store::walk::walk;

use crate::Memory;

/// Moves an added folder's annotations to its new name. With none they go to the history, or the
/// next folder of that name would inherit them.
pub(crate) fn follow_folder(
    memory: &Memory,
    old: &FolderConfig,
    new: Option<&FolderConfig>,
) -> Result<()> {
    let (settings, home) = (memory.settings(), Root::home(memory.settings()));
    let place = |folder| annotation_folder(&added_folders::root(folder, settings));
    let (from, to) = (place(old), new.map(place));
    // On some file systems, names that differ in letter case are one folder.
    let real = |folder: &String| real_path(&home.path.join(folder));
    if Some(real(&from)) == to.as_ref().map(real) {
        return Ok(());
    }
    let writer = Writer::lock(settings)?;
    for file in files_in(&home, &from) {
        let path = format!("{from}/{file}");
        if let Some((to, bytes)) = to.as_ref().zip(read_bytes(&home.path.join(&path))?) {
            writer.restore(&home, &format!("{to}/{file}"), &bytes)?;
        }
        writer.remove(&home, &path)?;
    }
    Ok(())
}

/// Has the annotations that hold in the project `old` hold in `new`.
pub(crate) fn follow_project(memory: &Memory, old: &ProjectName, new: &ProjectName) -> Result<()> {
    let (home, writer) = (
        Root::home(memory.settings()),
        Writer::lock(memory.settings())?,
    );
    for file in files_in(&home, ANNOTATIONS) {
        let path = format!("{ANNOTATIONS}/{file}");
        let Some(mut file) = read_text(&home.path, &path)? else {
            continue;
        };
        let header = Header::of(file.text()).ok();
        let named =
            header.and_then(|header| values::code(header.entry(Field::Project.keys())?.value));
        if named.is_some_and(|name| project_key(&name) == old.key()) {
            set_field(
                &mut file,
                Field::Project,
                &Value::Text(Redacted::new(new.as_str())),
            )?;
            writer.write(&home, &path, &file, Earlier::Kept)?;
        }
    }
    Ok(())
}

fn files_in(home: &Root, folder: &str) -> impl Iterator<Item = String> + use<> {
    let files = walk(&Root::new(home.policy, home.path.join(folder)), "").into_iter();
    files.filter_map(|(path, stamp)| stamp.is_regular().then_some(path))
}
