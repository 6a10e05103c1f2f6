//! How two texts differ, as the history and the clashes show it.

use std::time::Duration;

use memoria_shared::api::notes::Change;
use similar::{ChangeTag, TextDiff};

const CONTEXT_LINES: usize = 2;
/// How long a diff may take. After this time the diff is still right, but may not be the shortest.
const DIFF_PATIENCE: Duration = Duration::from_millis(100);

/// The lines that differ and those around them, without their line ends.
pub fn by_line(older: &str, newer: &str) -> Vec<(Change, String)> {
    let diff = TextDiff::configure()
        .timeout(DIFF_PATIENCE)
        .diff_lines(older, newer);
    let hunks = diff.grouped_ops(CONTEXT_LINES).into_iter().map(|hunk| {
        let lines = hunk
            .iter()
            .flat_map(|operation| diff.iter_changes(operation))
            .map(|line| {
                let change = change_of(line.tag());
                (
                    change,
                    line.value().trim_end_matches(['\r', '\n']).to_owned(),
                )
            });
        lines.collect::<Vec<_>>()
    });
    hunks
        .collect::<Vec<_>>()
        .join(&(Change::Gap, String::new()))
}

/// The lines that differ and those around them, compared word by word.
pub fn by_word(old: &str, new: &str) -> Vec<(Change, String)> {
    let mut config = TextDiff::configure();
    config.timeout(DIFF_PATIENCE);
    let [old_lines, new_lines] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut pieces: Vec<(Change, String)> = Vec::new();
    for hunk in config
        .diff_slices(&old_lines, &new_lines)
        .grouped_ops(CONTEXT_LINES)
    {
        if !pieces.is_empty() {
            pieces.push((Change::Gap, String::new()));
        }
        for lines in hunk {
            let (old, new) = (
                old_lines[lines.old_range()].concat(),
                new_lines[lines.new_range()].concat(),
            );
            for word in config.diff_words(&old, &new).iter_all_changes() {
                let change = change_of(word.tag());
                match pieces.last_mut() {
                    Some((last, text)) if *last == change => text.push_str(word.value()),
                    _ => pieces.push((change, word.value().to_owned())),
                }
            }
        }
    }
    pieces
}

fn change_of(tag: ChangeTag) -> Change {
    match tag {
        ChangeTag::Equal => Change::Kept,
        ChangeTag::Delete => Change::Removed,
        ChangeTag::Insert => Change::Added,
    }
}
