//! A reply that quotes a memory counts as showing it.

use std::collections::HashMap;

use memoria_format::util::OrLog;
use memoria_store::root::Editing;
use memoria_store::stamp::Stamp;

use crate::Memory;
use crate::shown::replaceable_text;

/// A larger file is not read again just because a search quoted it.
const QUOTED_FILE_BYTES: u64 = 64 << 10;

/// Records the memories that a reply quotes, as a search does. `indexed` has the texts that the
/// index gave, by id.
pub fn record_quoted(
    memory: &Memory,
    ids: &[String],
    indexed: &HashMap<String, String>,
    reply: &str,
) {
    let Some(scope) = ids
        .first()
        .and_then(|_| memory.scope().or_log("note what was shown"))
    else {
        return;
    };
    let record = |id, text: &str| {
        if text.lines().all(|line| reply.contains(line.trim())) {
            memory.shown().whole(id, text);
        } else {
            memory.shown().part(id, text);
        }
    };
    for id in ids {
        let Some((root, relative)) = scope.locate(id) else {
            continue;
        };
        let is_small = || {
            Stamp::of(&root.path.join(&relative))
                .is_some_and(|stamp| stamp.size <= QUOTED_FILE_BYTES)
        };
        match (root.policy.editing, indexed.get(id)) {
            (Editing::Never, _) => {}
            (Editing::Fields, Some(text)) => record(id, text),
            _ if is_small() => {
                let opened = scope.open(id).or_log("note what was shown").flatten();
                if let Some(text) = opened.as_ref().and_then(replaceable_text) {
                    record(id, text);
                }
            }
            _ => {}
        }
    }
}
