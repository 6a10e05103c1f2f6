//! The stretch of a note to show for a hit.

use std::ops::Range;

use memoria_format::util::merged;
use memoria_shared::search::Marked;

use super::evidence::{PASSAGE_WORDS, densest};
use super::query::Query;
use super::scan::{Field, Scanned};
use super::syntax::{ends_sentence, find_literal};

/// A text of up to this many characters is shown whole.
const WHOLE: usize = 420;
const PASSAGE: usize = 300;
/// How far back a passage looks for the start of its sentence.
const LEAD: usize = 110;

pub fn best(query: &Query, part: &Scanned) -> Marked {
    let (text, marks) = (part.body.text.as_str(), marks(query, &part.body));
    let shown = if text.chars().nth(WHOLE).is_none() {
        0..text.len()
    } else {
        let is_marked = |at: &usize| marks.iter().any(|mark| mark.contains(at));
        let literal = marks
            .first()
            .map(|mark| mark.start)
            .filter(|_| query.words.is_empty());
        let matches = densest(query, &part.body.matches, PASSAGE_WORDS).1;
        let first = matches
            .iter()
            .map(|found| found.range.start)
            .find(is_marked)
            .or(literal)
            .unwrap_or(0);
        around(
            text,
            first,
            matches
                .last()
                .map_or(first, |last| last.range.end.max(first)),
        )
    };
    let (before, after) = (
        if shown.start > 0 { "…" } else { "" },
        if shown.end < text.len() { "…" } else { "" },
    );
    let moved = |at: usize| at.clamp(shown.start, shown.end) - shown.start + before.len();
    let marks = marks
        .into_iter()
        .map(|mark| moved(mark.start)..moved(mark.end))
        .filter(|mark| !mark.is_empty())
        .collect();
    Marked {
        text: [before, &text[shown], after].concat(),
        marks,
    }
}

/// The ranges of a field that matched, in order and without overlaps. Stop words and stray grams
/// are left unmarked.
pub fn marks(query: &Query, field: &Field) -> Vec<Range<usize>> {
    let mut marks = Vec::new();
    for same in field.matches.chunk_by(|a, b| a.range == b.range) {
        let units = same
            .iter()
            .map(|found| (&query.units[found.unit], found.strength));
        let telling =
            units.filter(|(unit, _)| unit.is_joined || !query.words[unit.words[0]].is_stop_word);
        if telling
            .map(|(unit, strength)| unit.share * strength)
            .sum::<f32>()
            >= 0.5
        {
            marks.push(same[0].range.clone());
        }
    }
    for literal in query
        .literals
        .iter()
        .filter(|literal| query.is_literal || literal.len() > 1)
    {
        marks.extend(
            find_literal(&field.text.to_ascii_lowercase(), literal)
                .map(|at| at..at + literal.len()),
        );
    }
    merged(marks)
}

/// A passage that holds `first`, and as much up to `last` as fits, cut between sentences or words.
fn around(text: &str, first: usize, last: usize) -> Range<usize> {
    let room = PASSAGE
        .saturating_sub(text[first..last].chars().count())
        .min(LEAD);
    let earliest = text[..first]
        .char_indices()
        .rev()
        .nth(room)
        .map_or(0, |(at, _)| at);
    let lead = &text[earliest..first];
    let sentence = lead.char_indices().rev().find(|&(at, c)| {
        c != '\n' && ends_sentence(&text[earliest + at..]) || lead[at..].starts_with("\n\n")
    });
    let start = match sentence {
        _ if earliest == 0 => 0,
        Some((at, c)) => earliest + at + c.len_utf8(),
        None => earliest + lead.find(char::is_whitespace).unwrap_or(0),
    };
    let start = text.len() - text[start..].trim_start().len();
    let Some((length, _)) = text[start..].char_indices().nth(PASSAGE) else {
        return start..text.len();
    };
    let whole_words = text[start..start + length]
        .rfind(char::is_whitespace)
        .filter(|&space| space > length * 3 / 4);
    start
        ..start
            + text[start..start + whole_words.unwrap_or(length)]
                .trim_end()
                .len()
}
