//! The one-click fixes. Each is an ordinary edit, so the history keeps what it replaces.

use memoria_core::undo::Undo;
use memoria_core::{Memory, clashes, notes};
use memoria_format::document::markdown::{link_target, unlinked};
use memoria_shared::api::review::{Finding, Fix, Side};
use memoria_shared::note::Changes;
use memoria_store::Result;

use super::merge::merge;

pub fn apply_fix(memory: &Memory, finding: &Finding, fix: &Fix, undo: &mut Undo) -> Result<()> {
    let [id, other] = finding.ids();
    let update = |changes| notes::update(memory, id, &changes).map(drop);
    match fix {
        Fix::Confirm => update(Changes::default()),
        Fix::Retire => update(Changes {
            retired: Some(true),
            ..Changes::default()
        }),
        Fix::Move(project) => update(Changes {
            project: Some(project.clone()),
            ..Changes::default()
        }),
        Fix::Merge => merge(memory, id, other),
        Fix::Unlink => unlink(memory, id, &finding.detail),
        Fix::Keep(side) => keep(memory, finding, *side),
        Fix::Dismiss => finding.key.split(' ').try_for_each(|key| {
            memory.activity().dismiss(key)?;
            undo.dismissed.push(key.to_owned());
            Ok(())
        }),
    }
}

fn unlink(memory: &Memory, id: &str, target: &str) -> Result<()> {
    let note = notes::read(memory, id)?;
    let (text, mut links) = (unlinked(&note.text, target), note.details.links.clone());
    links.retain(|link| link_target(link) != target);
    let changes = Changes {
        text: (text != note.text).then_some(text),
        links: (links != note.details.links).then_some(links),
        revision: Some(note.revision),
        ..Changes::default()
    };
    notes::update_keeping_warnings(memory, id, &changes, &[&note.details])
}

fn keep(memory: &Memory, finding: &Finding, side: Side) -> Result<()> {
    let revision = finding.sides.as_ref().map_or("", |sides| &sides.revision);
    clashes::settle(memory, &finding.detail, revision, |clash| match side {
        Side::First => Some(clash.sides[0].clone()),
        Side::Second => Some(clash.sides[1].clone()),
        Side::Both => clash.both(),
    })
}
