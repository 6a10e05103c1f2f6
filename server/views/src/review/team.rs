//! Team notes that hooks will not use until the user trusts their repository.

use foldhash::HashSet;
use memoria_core::{Memory, queries, team};
use memoria_shared::api::review::{Concern, Finding};
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::finding_key;

/// One finding for each repository. A dismissed one comes back when the repository has other notes.
pub(super) fn untrusted(memory: &Memory, dismissed: &HashSet<String>) -> Result<Vec<Finding>> {
    let (scope, mut findings) = (memory.scope()?, Vec::new());
    for root in team::untrusted(&scope) {
        let filter = Filter {
            sources: vec![root.policy.source],
            projects: vec![root.label.clone()],
            current_only: true,
            ..Filter::default()
        };
        let mut notes = queries::cards(memory, &filter, usize::MAX)?;
        notes.sort_by_cached_key(|card| (!card.kind.is_rule(), card.id.clone()));
        let ids = Vec::from_iter(notes.iter().map(|card| card.id.as_str())).join("\n");
        let key = finding_key(Concern::Untrusted, [&root.label, "", &ids]);
        if !(notes.is_empty() || dismissed.contains(&key)) {
            findings.push(Finding {
                key,
                detail: root.label.clone(),
                path: root.path.parent().map(|path| path.display().to_string()),
                waiting: notes,
                ..Finding::default()
            });
        }
    }
    Ok(findings)
}
