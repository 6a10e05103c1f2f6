//! Files that need a person: sync clashes, and files that could not be read in full.

use foldhash::HashSet;
use memoria_core::clashes::Clash;
use memoria_core::{Memory, queries};
use memoria_format::merge::with_line_ends;
use memoria_format::redact::redact;
use memoria_format::util::OrLog;
use memoria_index::db::FileProblems;
use memoria_shared::api::review::{Concern, Finding, Sides};
use memoria_shared::messages::{Language, Message};
use memoria_store::Result;
use memoria_store::root::Editing;

use super::finding_key;
use crate::catalog::Catalog;
use crate::compact_card::CompactCard;
use crate::difference;

/// The problems that mean a clash.
const CLASHES: [&str; 2] = ["problem-conflict-copy", "problem-merge-markers"];
/// The problems that cost a file only one header entry. In another program's files, such as a
/// vault's templates, they are no mistake and cannot be mended from here.
const SLIGHT: [&str; 5] = [
    "problem-value",
    "problem-several",
    "problem-amount",
    "problem-date-ambiguous",
    "problem-header-line",
];

/// The clashes, and the files with other problems.
pub(super) fn clashes_and_unreadable(
    memory: &Memory,
    catalog: &Catalog,
    dismissed: &HashSet<String>,
    language: Language,
) -> Result<(Vec<Finding>, Vec<Finding>)> {
    let (scope, mut clashes, mut unreadable) = (memory.scope()?, Vec::new(), Vec::new());
    for mut file in queries::problems(memory)? {
        let has = |ids: &[&str], problem: &Message| ids.contains(&problem.id());
        if file.problems.iter().any(|problem| has(&CLASHES, problem))
            && let Some(Some(clash)) = Clash::of(&scope, &file.id).or_log("read a clash")
        {
            let key = finding_key(Concern::Clash, [&file.id, "", &clash.revision()]);
            if !dismissed.contains(&key) {
                clashes.push(Finding {
                    key,
                    note: catalog
                        .card(&clash.root.id_of(&clash.original))
                        .map(CompactCard::to_card),
                    sides: Some(sides(&clash)),
                    ..about(&file)
                });
            }
            continue;
        }
        let is_read_only =
            (scope.locate(&file.id)).is_some_and(|(root, _)| root.policy.editing == Editing::Never);
        // Each problem has a key of its own, so that dismissing one does not hide the next.
        let id = file.id.clone();
        let key =
            |problem: &Message| finding_key(Concern::Unreadable, [&id, "", &problem.to_string()]);
        file.problems.retain(|problem| {
            !(is_read_only && has(&SLIGHT, problem) || dismissed.contains(&key(problem)))
        });
        if !file.problems.is_empty() {
            let reasons = file.problems.iter().map(|problem| problem.text(language));
            unreadable.push(Finding {
                key: Vec::from_iter(file.problems.iter().map(key)).join(" "),
                note: catalog.card(&file.id).map(CompactCard::to_card),
                reason: Some(Vec::from_iter(reasons).join(" ")),
                ..about(&file)
            });
        }
    }
    Ok((clashes, unreadable))
}

fn about(file: &FileProblems) -> Finding {
    Finding {
        detail: file.id.clone(),
        path: Some(file.path.display().to_string()),
        ..Finding::default()
    }
}

fn sides(clash: &Clash) -> Sides {
    let [first, second] = clash
        .sides
        .each_ref()
        .map(|side| with_line_ends(&redact(side)));
    Sides {
        is_copy: clash.copy.is_some(),
        difference: difference::by_line(&first, &second),
        can_keep_both: clash.both().is_some(),
        revision: clash.revision(),
    }
}
