//! The memories that quote an error: they have several of its words in a row, whatever surrounds
//! them.

use std::ops::Range;

use foldhash::HashMap;
use memoria_format::analyser::{self, Rarity, is_stop_word, rarity};
use memoria_format::util::hash;
use memoria_shared::search::Filter;
use memoria_store::Result;

use super::prompt::line_start;
use super::words::{Words, weight_of};
use super::{Found, Weighed, best_first};
use crate::db::Snapshot;

/// How many parts are read.
const POOL: usize = 12;
/// A run with this much weight, which is about four words that are not small talk, is a quotation
/// anywhere.
const HEAVY: f32 = 3.2;
/// A lighter run counts from this weight, if it is most of a quotation in the memory or a whole
/// clause of the error.
const LIGHT: f32 = 1.5;
const MOST_OF: f32 = 0.7;

/// A word of an error's line or of a memory.
struct Token {
    key: i64,
    range: Range<usize>,
}

/// The memories that quote one of the lines, best first.
pub fn quoting(snapshot: &Snapshot, lines: &[&str], filter: &Filter) -> Result<Vec<Weighed>> {
    let (groups, error) = (snapshot.recall_groups(filter)?, lines.join("\n"));
    if groups.parts == 0 {
        return Ok(Vec::new());
    }
    let error_tokens = tokens(&error);
    let mut places: HashMap<i64, Vec<usize>> = HashMap::default();
    for (place, token) in error_tokens.iter().enumerate() {
        places.entry(token.key).or_default().push(place);
    }
    let mut found = Vec::new();
    for id in Words::new(snapshot, &groups, &error)?.candidates(snapshot, &groups, POOL)? {
        let Some(part) = snapshot.part(id)? else {
            continue;
        };
        let text = format!("{}\n{}\n{}", part.title, part.labels, part.text);
        let quotations = shared_runs(&error, &error_tokens, &places, &tokens(&text))
            .into_iter()
            .filter_map(|(in_error, in_text)| {
                Some((
                    weight_as_quotation(&error, in_error, &text, in_text.clone())?,
                    in_text,
                ))
            });
        if let Some((score, range)) = quotations.max_by(|a, b| a.0.total_cmp(&b.0)) {
            // A fix follows the error that is quoted.
            let start = line_start(&text, range.start).max(text.len() - part.text.len());
            let (words, passage) = (vec![text[range].to_owned()], text[start..].to_owned());
            found.push(Found {
                doc: id.doc(),
                score,
                words,
                section: None,
                passage,
            });
        }
    }
    best_first(snapshot, found, filter)
}

fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    analyser::tokens(text, |token| {
        tokens.extend((!token.is_joined).then(|| Token {
            key: hash(token.text.as_bytes()),
            range: token.range,
        }));
    });
    tokens
}

/// Each longest run of words that one line of the error and the text share, as byte ranges in both.
fn shared_runs(
    error: &str,
    ours: &[Token],
    places: &HashMap<i64, Vec<usize>>,
    theirs: &[Token],
) -> Vec<(Range<usize>, Range<usize>)> {
    let follows =
        |place: usize| !error[ours[place - 1].range.end..ours[place].range.start].contains('\n');
    let mut runs = Vec::new();
    for (at, token) in theirs.iter().enumerate() {
        for &place in places.get(&token.key).into_iter().flatten().take(8) {
            if at > 0 && place > 0 && ours[place - 1].key == theirs[at - 1].key && follows(place) {
                continue;
            }
            let goes_on = |step: &usize| {
                ours.get(place + step)
                    .zip(theirs.get(at + step))
                    .is_some_and(|(a, b)| a.key == b.key)
                    && follows(place + step)
            };
            let more = (1..).take_while(goes_on).count();
            let in_error = ours[place].range.start..ours[place + more].range.end;
            if more > 0 || is_error_code(&error[in_error.clone()]) {
                runs.push((in_error, token.range.start..theirs[at + more].range.end));
            }
        }
    }
    runs
}

/// The weight of a shared run, if it is a quotation of the error.
fn weight_as_quotation(
    error: &str,
    in_error: Range<usize>,
    text: &str,
    in_text: Range<usize>,
) -> Option<f32> {
    // A path or an address is one word, however many parts it has.
    let rarities: Vec<Option<Rarity>> = error[in_error.clone()]
        .split_whitespace()
        .map(rarest_in)
        .collect();
    let weight: f32 = rarities
        .iter()
        .flatten()
        .map(|rarity| weight_of(*rarity))
        .sum();
    let is_most_of = |whole: &str, run: &Range<usize>, ends: &[char]| {
        let start = whole[..run.start].rfind(ends).unwrap_or(0);
        let end = whole[run.end..]
            .find(ends)
            .map_or(whole.len(), |length| run.end + length);
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count() as f32;
        end - start < 4 * run.len() + 16
            && letters(&whole[run.clone()]) >= MOST_OF * letters(&whole[start..end])
    };
    let is_quoted = || is_most_of(text, &in_text, &['`', '"', '“', '”', '\n']);
    let is_clause = || {
        rarities.len() >= 3
            && rarities.contains(&Some(Rarity::Telling))
            && is_most_of(error, &in_error, &[':', '"', '\n'])
    };
    let is_code = is_error_code(&error[in_error.clone()]);
    (weight >= HEAVY || weight >= LIGHT && (is_quoted() || is_clause()) || is_code && is_quoted())
        .then_some(weight)
}

/// The rarity of the rarest word in a chunk. Stop words and numbers have none.
fn rarest_in(chunk: &str) -> Option<Rarity> {
    let mut rarest = None;
    analyser::tokens(chunk, |token| {
        if !is_stop_word(token.text) && token.text.contains(char::is_alphabetic) {
            rarest = rarest.max(Some(rarity(token.text)));
        }
    });
    rarest
}

/// `ECONNRESET`, `E0502` or `ERR_OSSL_EVP_UNSUPPORTED`, which name an error in one word.
fn is_error_code(word: &str) -> bool {
    let is_upper = word
        .bytes()
        .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_');
    word.len() >= 5 && word.starts_with('E') && is_upper && rarest_in(word) == Some(Rarity::Telling)
}
