//! A reply that quotes a memory counts as showing it.

use memoria_format::util::OrLog;
use memoria_store::root::Editing;
use memoria_store::stamp::Stamp;

use crate::Memory;
use crate::shown::replaceable_text;

/// A larger file is not read again just because a search quoted it.
const QUOTED_FILE_BYTES: u64 = 64 << 10;

/// Records the memories that a reply quotes, as a search does.
pub fn record_quoted(memory: &Memory, ids: &[String], reply: &str) {
    let Some(scope) = ids
        .first()
        .and_then(|_| memory.scope().or_log("note what was shown"))
    else {
        return;
    };
    let is_worth_reading = |id: &&String| {
        scope.locate(id).is_some_and(|(root, relative)| {
            root.policy.editing != Editing::Never
                && Stamp::of(&root.path.join(relative))
                    .is_some_and(|stamp| stamp.size <= QUOTED_FILE_BYTES)
        })
    };
    for id in ids.iter().filter(is_worth_reading) {
        let opened = scope.open(id).or_log("note what was shown").flatten();
        match opened.as_ref().and_then(replaceable_text) {
            Some(text) if text.lines().all(|line| reply.contains(line.trim())) => {
                memory.shown().whole(id, text)
            }
            Some(text) => memory.shown().part(id, text),
            None => {}
        }
    }
}
