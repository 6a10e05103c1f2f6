//! Merging two edits of one text, and reading a text in which git could not.

use std::borrow::Cow;
use std::collections::HashSet;

use similar::{MergeResolution, TextMerge};

/// The text with both the changes from `base` to `ours` and those from `base` to `theirs`, or
/// `None` if they clash. Lines that both sides add at one place do not clash: theirs come first.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let [base, ours, theirs] = [base, ours, theirs].map(with_line_ends);
    let merge = TextMerge::from_lines(&base, &ours, &theirs);
    let mut merged = Vec::new();
    for region in merge.regions() {
        let ours = Vec::from_iter(region.ours_range().filter_map(|at| merge.ours_line(at)));
        let theirs = Vec::from_iter(region.theirs_range().filter_map(|at| merge.theirs_line(at)));
        match region.resolution() {
            MergeResolution::Theirs => merged.extend(theirs),
            MergeResolution::Conflict if region.base_range().is_empty() => {
                merged.extend(both_additions(ours, theirs)?);
            }
            MergeResolution::Conflict => return None,
            _ => merged.extend(ours),
        }
    }
    Some(merged.concat())
}

/// Additions that share only some of their lines are two versions of one text, and clash.
fn both_additions<'t>(ours: Vec<&'t str>, theirs: Vec<&'t str>) -> Option<Vec<&'t str>> {
    let filled = |lines: &[&'t str]| -> HashSet<&'t str> {
        lines
            .iter()
            .copied()
            .filter(|line| !line.trim().is_empty())
            .collect()
    };
    let (our_lines, their_lines) = (filled(&ours), filled(&theirs));
    if their_lines.is_subset(&our_lines) {
        Some(ours)
    } else if our_lines.is_subset(&their_lines) {
        Some(theirs)
    } else {
        our_lines
            .is_disjoint(&their_lines)
            .then(|| [theirs, ours].concat())
    }
}

/// The text with `\n` after every line, so that adding a line does not change the one before it.
fn with_line_ends(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// The character of the git conflict marker that `line` is, if it is one.
fn marker(line: &str) -> Option<char> {
    let mark = line.chars().next().filter(|mark| "<|=>".contains(*mark))?;
    let rest = line.trim_start_matches(mark);
    (line.len() - rest.len() == 7 && (rest.trim().is_empty() || rest.starts_with(' ')))
        .then_some(mark)
}

pub fn is_conflict_marker(line: &str) -> bool {
    marker(line).is_some()
}

/// The two texts that git could not merge, if `text` has its conflict markers.
pub fn conflict_sides(text: &str) -> Option<[String; 2]> {
    has_conflict(text).then(|| [keeping(text, "<"), keeping(text, "=")])
}

/// The text with the lines of both sides of each conflict, and without the markers.
pub fn without_conflict_markers(text: &str) -> Cow<'_, str> {
    match has_conflict(text) {
        true => keeping(text, "<=").into(),
        false => text.into(),
    }
}

fn has_conflict(text: &str) -> bool {
    text.contains("<<<<<<<") && text.lines().any(|line| marker(line) == Some('<'))
}

/// The lines outside conflicts, and the lines that follow one of the `markers`.
fn keeping(text: &str, markers: &str) -> String {
    let mut last = '>';
    let is_kept = |line: &&str| match marker(line).filter(|mark| last != '>' || *mark == '<') {
        Some(mark) => {
            last = mark;
            false
        }
        None => last == '>' || markers.contains(last),
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn separate_changes_merge_and_changes_of_one_line_clash() {
        for (base, ours, theirs, merged) in [
            ("a\n\nb", "A\n\nb", "a\n\nb\n\nc", Some("A\n\nb\n\nc\n")),
            ("a", "a\nb", "a\r\nc\r\n", Some("a\nc\nb\n")),
            ("a", "a\nc\nb", "a\nc", Some("a\nc\nb\n")),
            ("", "b", "c", Some("c\nb\n")),
            ("a", "b", "c", None),
            ("a\nb", "a", "a\nB", None),
            ("", "a\nb", "a\nc", None),
        ] {
            assert_eq!(
                merge(base, ours, theirs).as_deref(),
                merged,
                "{ours:?} {theirs:?}"
            );
        }
    }

    #[test]
    fn a_conflict_has_two_sides_without_their_base() {
        let text = "T\n=======\n<<<<<<< HEAD\na\n||||||| base\nb\n=======\nc\n>>>>>>> x\nd\n";
        assert_eq!(
            conflict_sides(text).unwrap(),
            ["T\n=======\na\nd\n", "T\n=======\nc\nd\n"]
        );
        assert_eq!(without_conflict_markers(text), "T\n=======\na\nc\nd\n");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]
        #[test]
        fn a_merge_loses_no_new_line(base in "([a-e]?\n){0,8}", ours in "([a-eO]?\n){0,8}", theirs in "([a-eT]?\n){0,8}") {
            prop_assert_eq!(merge(&base, &ours, &base), Some(ours.clone()));
            prop_assert_eq!(merge(&base, &base, &theirs), Some(theirs.clone()));
            if let Some(merged) = merge(&base, &ours, &theirs) {
                prop_assert_eq!(merged.matches('O').count(), ours.matches('O').count());
                prop_assert_eq!(merged.matches('T').count(), theirs.matches('T').count());
            }
        }
    }
}
