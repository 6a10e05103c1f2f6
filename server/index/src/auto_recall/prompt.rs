//! The memories that bear on a prompt, and how sure each is.

use std::ops::Range;

use memoria_format::limits;
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::evidence::{Evidence, Match, Scanned, Scanner};
use super::words::Words;
use super::{Found, Weighed, best_first};
use crate::db::{Part, Snapshot};

/// The score from which the best memory is worth a pointer.
pub const LIKELY: f32 = 1.5;
/// Once the best one is likely, others are named from this score.
const RUNNER_UP: f32 = 1.05;
/// The best one is sure from this score, if it also leads the second by that factor.
const SURE: f32 = 2.5;
const SURE_LEAD: f32 = 1.3;

/// How many parts are read.
const POOL: usize = 20;
/// A text with this many headings may be a collection, whose sections are each about something
/// else.
const MANY_SECTIONS: usize = 8;
/// What a section's score counts for, beside the whole text's.
const SECTION: f32 = 0.7;
const PASSAGE_WORDS: u32 = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Weak,
    /// Worth a one-line pointer.
    Likely,
    /// Worth its passage.
    Sure,
}

/// Every memory that was weighed, best first.
pub fn for_prompt(
    snapshot: &Snapshot,
    prompt: &str,
    filter: &Filter,
) -> Result<Vec<(Weighed, Strength)>> {
    let groups = snapshot.recall_groups(filter)?;
    if groups.parts == 0 {
        return Ok(Vec::new());
    }
    let words = Words::new(snapshot, &groups, &start_and_end(prompt))?;
    let (mut scanner, mut found) = (Scanner::new(&words), Vec::new());
    for id in words.candidates(snapshot, &groups, POOL)? {
        let Some(part) = snapshot.part(id)? else {
            continue;
        };
        let head_text = format!("{}\n{}", part.title, part.labels);
        let head = scanner.scan(&head_text, 0..head_text.len());
        let synonyms = if head.matches.is_empty() {
            Vec::new()
        } else {
            snapshot.details(id.doc())?.synonyms
        };
        found.push(weigh(
            id.doc(),
            &part,
            &head,
            &synonyms,
            &words,
            &mut scanner,
        ));
    }
    log::debug!(
        "weighed {} parts of {} against {} words",
        found.len(),
        groups.parts,
        words.whole.length
    );
    let weighed = best_first(snapshot, found, filter)?;
    let [best, second] =
        [0, 1].map(|place| weighed.get(place).map_or(0.0, |weighed| weighed.score));
    let strength = |place: usize, score: f32| match place {
        0 if best >= SURE && best >= SURE_LEAD * second => Strength::Sure,
        _ if best >= LIKELY && score >= RUNNER_UP => Strength::Likely,
        _ => Strength::Weak,
    };
    let judged = weighed.into_iter().enumerate().map(|(place, weighed)| {
        let strength = strength(place, weighed.score);
        (weighed, strength)
    });
    Ok(judged.collect())
}

/// A long paste says what it is about at its start or its end.
fn start_and_end(text: &str) -> String {
    let half = limits::QUERY_BYTES / 2;
    let (start, rest) = text.split_at(text.floor_char_boundary(half));
    let end = &rest[rest.ceil_char_boundary(rest.len().saturating_sub(half))..];
    [start, if end.len() < rest.len() { "\n" } else { "" }, end].concat()
}

/// Scores a part as a whole and section by section, and keeps the best.
fn weigh(
    doc: i64,
    part: &Part,
    head: &Scanned,
    synonyms: &[String],
    words: &Words,
    scanner: &mut Scanner,
) -> Found {
    let (text, sections) = (&part.text, sections(&part.text));
    let (mut body, mut best) = (
        Scanned::default(),
        None::<(f32, Evidence, Range<usize>, usize)>,
    );
    for (heading, end) in &sections {
        let (title, own) = (
            scanner.scan(text, heading.clone()),
            scanner.scan(text, heading.end..*end),
        );
        if sections.len() > MANY_SECTIONS
            && title
                .matches
                .iter()
                .any(|found| words.all[found.word].is_telling)
        {
            let evidence = Evidence::new(words, &title, &own, &[]);
            let score = SECTION * evidence.score(words);
            if best.as_ref().is_none_or(|(best, ..)| score > *best) {
                best = Some((score, evidence, heading.clone(), *end));
            }
        }
        body.append(&title);
        body.append(&own);
    }
    let whole = Evidence::new(words, head, &body, synonyms);
    let whole_score = whole.score(words);
    match best.filter(|(score, ..)| *score > whole_score) {
        Some((score, evidence, heading, end)) => Found {
            doc,
            score,
            words: evidence.matched_words(words),
            section: Some(
                text[heading.clone()]
                    .trim_start_matches('#')
                    .trim()
                    .to_owned(),
            ),
            passage: text[heading.end..end].to_owned(),
        },
        None => {
            // A note whose title matches says the most at its start.
            let is_about_it = head
                .matches
                .iter()
                .filter(|found| found.start < part.title.len())
                .count()
                >= 2;
            let start = if is_about_it {
                0
            } else {
                densest_line(text, &body.matches, words)
            };
            Found {
                doc,
                score: whole_score,
                words: whole.matched_words(words),
                section: None,
                passage: text[start..].to_owned(),
            }
        }
    }
}

/// The text's sections, each as its heading's line and its end. The first has an empty heading.
fn sections(text: &str) -> Vec<(Range<usize>, usize)> {
    let (mut sections, mut at, mut is_code) = (vec![(0..0, 0)], 0, false);
    for line in text.split_inclusive('\n') {
        is_code ^= line.starts_with("```");
        if !is_code && line.starts_with('#') && line.trim_start_matches('#').starts_with(' ') {
            sections.push((at..at + line.len(), 0));
        }
        at += line.len();
        sections
            .last_mut()
            .into_iter()
            .for_each(|(_, end)| *end = at);
    }
    sections
}

/// Where the line starts that has the weightiest run of the prompt's words.
fn densest_line(text: &str, matches: &[Match], words: &Words) -> usize {
    let weight_from = |first: usize| {
        let near = matches[first..]
            .iter()
            .take_while(|found| found.position < matches[first].position + PASSAGE_WORDS);
        let mut near: Vec<usize> = near.map(|found| found.word).collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter()
            .map(|word| words.all[word].weight)
            .sum::<f32>()
    };
    let weights = (0..matches.len())
        .rev()
        .map(|first| (weight_from(first), matches[first].start));
    let (_, start) = weights
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default();
    line_start(text, start)
}

/// The start of the line, or of the sentence in a long line, that holds `at`.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    const LONGEST_LEAD: usize = 160;
    let line = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let sentence = text[line..at]
        .rfind(". ")
        .map_or(line, |end| line + end + 2);
    [line, sentence]
        .into_iter()
        .find(|start| at - start <= LONGEST_LEAD)
        .unwrap_or(at)
}
