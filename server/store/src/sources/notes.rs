//! Memória's own notes: a folder for each project, in the home.

use memoria_format::document::Dialect;
use memoria_shared::kind::Source;

use super::{Folders, Request};
use crate::files::real_path;
use crate::root::{Editing, Policy, Root};
use crate::settings::JOURNAL_FOLDER;

pub static POLICY: Policy = Policy {
    editing: Editing::Fields,
    is_recalled_unasked: true,
    holds_rules: true,
    can_drift: true,
    has_project_folders: true,
    dialect: Dialect {
        reports_unknown_kind: true,
        ..Dialect::PLAIN
    },
    ..Policy::read_only(Source::Notes)
};

/// Every viewer gets the whole home. Private projects are hidden note by note, since a header can
/// name one.
pub(super) fn folders(request: &Request) -> Folders {
    let (home, real) = (
        request.settings.home.clone(),
        real_path(&request.settings.home),
    );
    let except = [&[JOURNAL_FOLDER.to_owned()], &request.journal.root.only[..]].concat();
    Folders {
        owned: vec![real.clone()],
        visible: vec![(
            Root {
                except,
                ..Root::new(&POLICY, home)
            },
            real,
        )],
    }
}
