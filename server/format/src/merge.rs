//! Merging two edits of one text, and reading a text in which git could not.

use std::borrow::Cow;
use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use similar::{Algorithm, DiffTag, MergeResolution, TextMerge, capture_diff_slices};

/// The text with both the changes from `base` to `ours` and those from `base` to `theirs`, or
/// `None` if they clash. Lines that both sides add at one place do not clash: theirs come first.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let [with_ours, with_theirs] = merge_both_ways(base, ours, theirs);
    (with_ours == with_theirs).then_some(with_ours)
}

/// The merged text twice: with our lines wherever the sides clash, and with theirs.
pub fn merge_both_ways(base: &str, ours: &str, theirs: &str) -> [String; 2] {
    let [base, ours, theirs] = [base, ours, theirs].map(with_line_ends);
    let merge = TextMerge::from_lines(&base, &ours, &theirs);
    let (mut with_ours, mut with_theirs) = (String::new(), String::new());
    for region in merge.regions() {
        let base = Vec::from_iter(region.base_range().filter_map(|at| merge.base_line(at)));
        let ours = Vec::from_iter(region.ours_range().filter_map(|at| merge.ours_line(at)));
        let theirs = Vec::from_iter(region.theirs_range().filter_map(|at| merge.theirs_line(at)));
        let merged = match region.resolution() {
            MergeResolution::Theirs => Some(theirs.clone()),
            MergeResolution::Conflict if base.is_empty() => both_additions(&ours, &theirs),
            MergeResolution::Conflict => side_by_side(&base, &ours, &theirs),
            _ => Some(ours.clone()),
        };
        let [ours, theirs] = match merged {
            Some(merged) => [merged.clone(), merged],
            None => with_added_paragraphs(&base, &ours, &theirs).unwrap_or([ours, theirs]),
        };
        with_ours.extend(ours);
        with_theirs.extend(theirs);
    }
    [with_ours, with_theirs]
}

/// Their items without those that we removed, and then those that we added. Lists never clash.
pub fn merge_items<T: Clone + Eq + Hash>(base: &[T], ours: &[T], theirs: &[T]) -> Vec<T> {
    let [in_base, in_ours, in_theirs] = [base, ours, theirs].map(HashSet::<&T>::from_iter);
    let kept = theirs
        .iter()
        .filter(|item| in_ours.contains(item) || !in_base.contains(item));
    let added = ours
        .iter()
        .filter(|item| !in_theirs.contains(item) && !in_base.contains(item));
    kept.chain(added).cloned().collect()
}

/// Merges changes that only touch, such as a corrected last line and a paragraph added after it.
/// `TextMerge`, like git, takes those for a conflict.
fn side_by_side<'t>(
    base: &[&'t str],
    ours: &[&'t str],
    theirs: &[&'t str],
) -> Option<Vec<&'t str>> {
    let (mut our_edits, mut edits) = (edits(base, ours), edits(base, theirs));
    our_edits.retain(|edit| !edits.contains(edit));
    let new_lines = |edits: &[Edit<'_, 't>]| filled(edits.iter().flat_map(|(_, new)| *new));
    // A line that both sides have written would otherwise be there twice.
    if !new_lines(&our_edits).is_disjoint(&new_lines(&edits)) {
        return None;
    }
    edits.extend(our_edits);
    edits.sort_by_key(|(replaced, _)| (replaced.start, replaced.end));
    let (mut merged, mut done) = (Vec::new(), 0);
    for (replaced, new) in edits {
        // The range is backwards, and so `None`, where two edits overlap.
        merged.extend(base.get(done..replaced.start)?);
        merged.extend(new);
        done = replaced.end;
    }
    merged.extend(&base[done..]);
    Some(merged)
}

/// Both sides of a clash in one paragraph, each with the paragraphs that either added beside it.
fn with_added_paragraphs<'t>(
    base: &[&'t str],
    ours: &[&'t str],
    theirs: &[&'t str],
) -> Option<[Vec<&'t str>; 2]> {
    if base.is_empty() || base.iter().any(|line| line.trim().is_empty()) {
        return None;
    }
    let [ours, theirs] = [ours, theirs].map(|side| split_around(base, side));
    let before = both_additions(ours[0], theirs[0])?;
    let after = both_additions(ours[2], theirs[2])?;
    Some([ours[1], theirs[1]].map(|own| [&before, own, &after].concat()))
}

/// The lines before the paragraph that has most of `base`'s words, that paragraph, and the lines
/// after it. If there is no such paragraph, all of `side` is a rewrite of `base`.
fn split_around<'l, 't>(base: &[&'t str], side: &'l [&'t str]) -> [&'l [&'t str]; 3] {
    let words = |lines: &[&'t str]| -> HashSet<&'t str> {
        lines
            .iter()
            .flat_map(|line| line.split_whitespace())
            .collect()
    };
    let (old_words, mut start) = (words(base), 0);
    for paragraph in side.split(|line| line.trim().is_empty()) {
        let end = start + paragraph.len();
        if words(paragraph).intersection(&old_words).count() * 2 > old_words.len() {
            return [&side[..start], paragraph, &side[end..]];
        }
        start = end + 1;
    }
    [&[], side, &[]]
}

/// Some lines of the base, and the lines that replace them.
type Edit<'l, 't> = (Range<usize>, &'l [&'t str]);

fn edits<'l, 't>(base: &[&'t str], new: &'l [&'t str]) -> Vec<Edit<'l, 't>> {
    capture_diff_slices(Algorithm::Myers, base, new)
        .iter()
        .filter(|operation| operation.tag() != DiffTag::Equal)
        .map(|operation| (operation.old_range(), &new[operation.new_range()]))
        .collect()
}

fn filled<'l, 't: 'l>(lines: impl IntoIterator<Item = &'l &'t str>) -> HashSet<&'t str> {
    lines
        .into_iter()
        .copied()
        .filter(|line| !line.trim().is_empty())
        .collect()
}

/// Additions that share only some of their lines are two versions of one text, and clash.
fn both_additions<'t>(ours: &[&'t str], theirs: &[&'t str]) -> Option<Vec<&'t str>> {
    let (our_lines, their_lines) = (filled(ours), filled(theirs));
    if their_lines.is_subset(&our_lines) {
        Some(ours.to_vec())
    } else if our_lines.is_subset(&their_lines) {
        Some(theirs.to_vec())
    } else {
        our_lines
            .is_disjoint(&their_lines)
            .then(|| [theirs, ours].concat())
    }
}

/// The text with `\n` after every line, so that adding a line does not change the one before it.
pub fn with_line_ends(text: &str) -> String {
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
            ("a", "A", "a\n\nb", Some("A\n\nb\n")),
            ("a\nb", "A\nb", "a\nB", Some("A\nB\n")),
            ("a\nb", "a", "a\nb\nc", Some("a\nc\n")),
            ("a", "A\nb", "a\nb", None),
            ("a\nb", "A", "a\nc\nb", None),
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
    fn either_way_of_settling_a_clash_keeps_the_other_changes() {
        assert_eq!(
            merge_both_ways("a\n\nb\n\nc", "A\n\nours\n\nc", "a\n\ntheirs\n\nC"),
            ["A\n\nours\n\nC\n", "A\n\ntheirs\n\nC\n"]
        );
    }

    #[test]
    fn a_paragraph_added_beside_a_clash_is_kept_either_way() {
        let (base, ours) = ("Wait 2 s.", "Wait 3 s.");
        for (theirs, with_ours) in [
            ("Wait 5 s.\n\nAdded.\n", "Wait 3 s.\n\nAdded.\n"),
            ("Added.\n\nWait 5 s.\n", "Added.\n\nWait 3 s.\n"),
            ("All new.\n\nBoth parts.\n", "Wait 3 s.\n"),
        ] {
            assert_eq!(merge_both_ways(base, ours, theirs), [with_ours, theirs]);
            assert_eq!(merge_both_ways(base, theirs, ours), [theirs, with_ours]);
        }
    }

    #[test]
    fn lists_merge_item_by_item() {
        assert_eq!(
            merge_items(&[1, 2, 3], &[2, 3, 4, 6], &[1, 2, 5, 6]),
            [2, 5, 6, 4]
        );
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
