//! Following a project that is renamed, so that its open items stay its own, and a private one's
//! stay private.

use memoria_format::document::Field;
use memoria_format::document::edit::{Value, set_field};
use memoria_format::project_name::{ProjectName, project_key};
use memoria_format::redact::Redacted;
use memoria_store::Result;
use memoria_store::files::Earlier;

use super::Journal;
use super::tracker::Resolved;

impl Journal<'_> {
    pub(crate) fn rename_project(&self, old: &ProjectName, new: &ProjectName) -> Result<()> {
        let is_old = |project: &Option<String>| {
            project
                .as_deref()
                .is_some_and(|name| project_key(name) == old.key())
        };
        self.change(|writer, touched| {
            for entry in self
                .entries_below("", |_| true)
                .iter()
                .filter(|entry| is_old(&entry.project))
            {
                let Some(mut file) = self.open_file(&entry.path)? else {
                    continue;
                };
                set_field(
                    &mut file,
                    Field::Project,
                    &Value::Text(Redacted::new(new.as_str())),
                )?;
                writer.write(&self.root, &entry.path, &file, Earlier::Kept)?;
                touched.push(entry.path.clone());
            }
            self.change_tracker(writer, |tracker| {
                let resolved =
                    tracker
                        .resolved_items
                        .iter_mut()
                        .filter_map(|resolved| match resolved {
                            Resolved::Dated { project, .. } => Some(project),
                            Resolved::Plain(_) => None,
                        });
                let projects =
                    resolved.chain(tracker.open_items.iter_mut().map(|item| &mut item.project));
                projects
                    .filter(|project| is_old(project))
                    .for_each(|project| *project = Some(new.to_string()));
            })
        })
    }
}
