//! Saving, reading, editing and deleting memories.

mod annotate;
mod checked;
mod deleted;
mod forget;
mod moves;
mod paths;
mod quoted;
mod read;
mod reference;
mod save;
mod share;
mod supersede;
mod update;
mod versions;
mod warnings;

pub use annotate::{annotation_project, original_kind, remove_annotation};
pub(crate) use checked::checked_triggers;
pub use deleted::deleted;
pub use forget::{forget, forget_all, identify_all, purge, selected};
pub(crate) use moves::follow as follow_moves;
pub use quoted::record_quoted;
pub use read::read;
pub use save::add;
pub use share::{add_shared, share};
pub use update::update;
pub(crate) use update::update_all;
pub use versions::{edit_by_hand, restore, versions};
pub use warnings::update_keeping_warnings;
