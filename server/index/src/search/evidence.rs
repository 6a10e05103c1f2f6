//! How well one part answers a query.

use memoria_shared::note::Card;

use super::confidence::confidence;
use super::query::Query;
use super::scan::{Field, Match, Scanned};
use super::syntax::find_literal;

/// A word in the title counts as this many in the text. `LABEL_COUNT` does the same for labels.
pub const TITLE_COUNT: f32 = 3.0;
const LABEL_COUNT: f32 = 2.0;
const SATURATION: f32 = 1.0;
const LENGTH_EFFECT: f32 = 0.75;
/// One match in a title and labels of this many words has half of the most that density can give.
const HEAD_WORDS: f32 = 20.0;
/// A word counts as found when at least this share of it is matched.
const FOUND: f32 = 0.58;

pub const PASSAGE_WORDS: u32 = 36;
/// A match this many words in counts half as much as one at the start.
const OPENING_WORDS: f32 = 30.0;

/// Where the query's words stand in a field: positions, each with its word.
type Occurrences = [(u32, usize)];

pub struct Judgement {
    /// Whether the part has at least one of the query's meaningful words.
    pub is_match: bool,
    /// Whether the query is one piece of code, and the part has exactly that code.
    pub has_literal: bool,
    pub score: f32,
    pub confidence: f32,
}

/// bm25's curve for a count, in a text of this length relative to the average.
pub fn saturated(count: f32, relative_length: f32) -> f32 {
    count * (SATURATION + 1.0)
        / (count + SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * relative_length))
}

impl Judgement {
    pub fn new(query: &Query, part: &Scanned, card: &Card) -> Self {
        let fields = [&part.title, &part.labels, &part.body];
        let all = || fields.iter().flat_map(|field| &field.matches);
        let head = || part.title.matches.iter().chain(&part.labels.matches);
        let (found, literals) = (word_shares(query, all()), literals(query, fields));
        let content = || {
            query
                .words
                .iter()
                .zip(&found)
                .filter(|(word, _)| !word.is_stop_word)
        };
        let is_match = content().any(|(_, share)| *share >= FOUND)
            || all().any(|found| query.units[found.unit].is_joined)
            || literals > 0.0;
        let whole_weight: f32 = content().map(|(word, _)| word.idf).sum::<f32>().max(0.1);
        let occurrences = fields.map(|field| occurrences(query, field));
        let in_fields = |measure: &dyn Fn(&Occurrences) -> f32| {
            occurrences.iter().map(|found| measure(found)).sum::<f32>()
        };
        let telling: Vec<usize> = query
            .sequence
            .iter()
            .copied()
            .filter(|&word| !query.words[word].is_stop_word)
            .collect();

        // One set of weights for every language and store. Each measure is a sum of idfs.
        let evidence = [
            (1.0, bm25(query, part)),
            (1.0, densest(query, &part.body.matches, PASSAGE_WORDS).0),
            (0.3, opening(query, &part.body.matches)),
            (4.0, presence(query, head())),
            (10.0, head_density(query, part)),
            (0.6, presence(query, all().filter(|found| found.is_exact))),
            (0.5, in_fields(&|found| pairs(query, &telling, found, 3))),
            (
                0.5,
                in_fields(&|found| pairs(query, &query.sequence, found, 1)),
            ),
            (0.15, in_fields(&|found| nearness(query, found))),
            (
                0.5,
                whole_weight * literals / query.words.len().max(1) as f32,
            ),
            (
                1.5,
                whole_weight
                    * query
                        .period
                        .as_ref()
                        .map_or(0.0, |period| period.fit(card.timestamp)),
            ),
        ];
        let score = evidence
            .iter()
            .map(|(weight, measure)| weight * measure)
            .sum();
        Self {
            is_match,
            has_literal: query.is_literal && literals > 0.0,
            score,
            confidence: confidence(query, part, &found),
        }
    }
}

fn bm25(query: &Query, part: &Scanned) -> f32 {
    let mut counts = vec![0.0; query.units.len()];
    for (field, count) in [
        (&part.title, TITLE_COUNT),
        (&part.labels, LABEL_COUNT),
        (&part.body, 1.0),
    ] {
        field
            .matches
            .iter()
            .for_each(|found| counts[found.unit] += count * found.strength);
    }
    let length =
        (part.title.words + part.labels.words + part.body.words) as f32 / query.average_length;
    query
        .units
        .iter()
        .zip(counts)
        .map(|(unit, count)| unit.weight * saturated(count, length))
        .sum()
}

/// The weight of the matches in the title and labels, for their length. A word says more about a
/// note as one of five words there than as one of a hundred.
fn head_density(query: &Query, part: &Scanned) -> f32 {
    let mut counts = vec![0.0; query.units.len()];
    for found in part.title.matches.iter().chain(&part.labels.matches) {
        counts[found.unit] += found.strength;
    }
    let length = (part.title.words + part.labels.words).max(1) as f32 / HEAD_WORDS;
    query
        .units
        .iter()
        .zip(counts)
        .map(|(unit, count)| unit.weight * count / (count + length))
        .sum()
}

/// The best strength with which each unit is matched.
fn strengths<'a>(query: &Query, matches: impl Iterator<Item = &'a Match>) -> Vec<f32> {
    let mut strengths = vec![0.0f32; query.units.len()];
    matches.for_each(|found| strengths[found.unit] = strengths[found.unit].max(found.strength));
    strengths
}

/// The weight of the units that are matched, however often.
fn presence<'a>(query: &Query, matches: impl Iterator<Item = &'a Match>) -> f32 {
    query
        .units
        .iter()
        .zip(strengths(query, matches))
        .map(|(unit, strength)| unit.weight * strength)
        .sum()
}

/// From 0 to 1, how much of each word is matched.
pub fn word_shares<'a>(query: &Query, matches: impl Iterator<Item = &'a Match>) -> Vec<f32> {
    let mut shares = vec![0.0f32; query.words.len()];
    for (unit, strength) in query.units.iter().zip(strengths(query, matches)) {
        unit.words
            .iter()
            .for_each(|&word| shares[word] = (shares[word] + unit.share * strength).min(1.0));
    }
    shares
}

/// The weight of the best stretch of `words` words, and the matches in that stretch.
pub fn densest<'a>(query: &Query, matches: &'a [Match], words: u32) -> (f32, &'a [Match]) {
    let worth =
        |count: f32| count.max(0.0) * 1.3 / (count.max(0.0) + 0.3) * count.clamp(0.0, 1.0).sqrt();
    let (mut counts, mut weight, mut start, mut best) =
        (vec![0.0; query.units.len()], 0.0, 0, (0.0, &matches[..0]));
    for (end, last) in matches.iter().enumerate() {
        let mut count = |found: &Match, change: f32| {
            let before = worth(counts[found.unit]);
            counts[found.unit] += change * found.strength;
            weight += query.units[found.unit].weight * (worth(counts[found.unit]) - before);
        };
        count(last, 1.0);
        while matches[start].position + words <= last.position {
            count(&matches[start], -1.0);
            start += 1;
        }
        if weight > best.0 + 1e-4 {
            best = (weight, &matches[start..=end]);
        }
    }
    best
}

/// The weight of the matches, favouring early ones, since a note says early on what it is about.
fn opening(query: &Query, matches: &[Match]) -> f32 {
    let mut strengths = vec![0.0f32; query.units.len()];
    matches.iter().for_each(|found| {
        strengths[found.unit] = strengths[found.unit]
            .max(found.strength / (1.0 + found.position as f32 / OPENING_WORDS))
    });
    query
        .units
        .iter()
        .zip(strengths)
        .map(|(unit, strength)| unit.weight * strength)
        .sum()
}

fn occurrences(query: &Query, field: &Field) -> Vec<(u32, usize)> {
    let of_word = |found: &Match| {
        Some(&query.units[found.unit])
            .filter(|unit| !unit.is_joined)
            .map(|unit| unit.words[0])
    };
    let mut shares: Vec<(u32, usize, f32)> = field
        .matches
        .iter()
        .filter_map(|found| {
            Some((
                found.position,
                of_word(found)?,
                query.units[found.unit].share * found.strength,
            ))
        })
        .collect();
    shares.sort_by_key(|&(position, word, _)| (position, word));
    let by_word = shares.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    by_word
        .filter(|same| same.iter().map(|(.., share)| share).sum::<f32>() >= 0.4)
        .map(|same| (same[0].0, same[0].1))
        .collect()
}

/// The weight of the neighbouring words in `sequence` that also follow each other in the field,
/// within `reach` words.
fn pairs(query: &Query, sequence: &[usize], occurrences: &Occurrences, reach: u32) -> f32 {
    let follows = |pair: &&[usize]| {
        occurrences
            .iter()
            .enumerate()
            .filter(|(_, (_, word))| *word == pair[0])
            .any(|(at, (position, _))| {
                let mut near = occurrences[at + 1..]
                    .iter()
                    .take_while(|(next, _)| *next <= position + reach);
                near.any(|(next, word)| next > position && *word == pair[1])
            })
    };
    sequence
        .windows(2)
        .filter(follows)
        .map(|pair| query.words[pair[0]].idf.midpoint(query.words[pair[1]].idf))
        .sum()
}

/// A score for query words that stand near each other in the field, in any order.
fn nearness(query: &Query, occurrences: &Occurrences) -> f32 {
    let content: Vec<&(u32, usize)> = occurrences
        .iter()
        .filter(|(_, word)| !query.words[*word].is_stop_word)
        .collect();
    let mut gains = vec![0.0f32; query.words.len()];
    for pair in content
        .windows(2)
        .filter(|pair| pair[0].1 != pair[1].1 && pair[0].0 != pair[1].0)
    {
        let closeness = 1.0 / (pair[1].0 - pair[0].0) as f32;
        gains[pair[0].1] += closeness;
        gains[pair[1].1] += closeness;
    }
    query
        .words
        .iter()
        .zip(gains)
        .map(|(word, gain)| word.idf * gain / (gain + 0.7))
        .sum()
}

/// How many of the query's pieces of code the fields hold exactly.
fn literals(query: &Query, fields: [&Field; 3]) -> f32 {
    if query.literals.is_empty() {
        return 0.0;
    }
    let lower = fields.map(|field| field.text.to_ascii_lowercase());
    query
        .literals
        .iter()
        .filter(|literal| {
            lower
                .iter()
                .any(|text| find_literal(text, literal).is_some())
        })
        .count() as f32
}
