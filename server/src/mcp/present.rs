//! Memories as compact text for a model.

use std::cmp::Ordering;

use memoria_core::recalled_note::TITLE_CHARACTERS;
pub use memoria_core::recalled_note::headline;
use memoria_format::inert::indented;
use memoria_format::limits::shorten;
use memoria_shared::note::{Card, Note};
use memoria_shared::search::Found;

use super::tool::Reply;

/// The most characters for one hit, so that ten hits stay under 6,000.
const HIT_CHARACTERS: usize = 580;
pub const PAGE_CHARACTERS: usize = 20_000;
pub const PARTIAL: &str =
    "The index is still being built, so this answer is partial. Ask again in a moment.";

/// The headline, and the id that other tools take.
pub fn entry(card: &Card) -> String {
    format!("{}\nid: {}", headline(card), card.id)
}

/// The reply to a search. If nothing was found, `advice` follows "No match".
pub fn hits(query: &str, found: &Found, advice: &str) -> Reply {
    let mut blocks: Vec<String> = found
        .hits
        .iter()
        .zip(1..)
        .map(|(hit, number)| {
            let entry = format!("{number}. {}", entry(&hit.card));
            let description = hit
                .card
                .description
                .as_ref()
                .filter(|_| hit.passage.marks.is_empty() && hit.card.origin().is_none());
            let passage: String = description
                .into_iter()
                .chain([&hit.passage.text])
                .map(|text| indented(text, HIT_CHARACTERS))
                .collect();
            let passage = shorten(
                &passage,
                HIT_CHARACTERS.saturating_sub(entry.chars().count()),
            );
            entry + &passage
        })
        .collect();
    if blocks.is_empty() {
        blocks.push(format!("No match. {advice}"));
    }
    blocks.extend(found.remarks.iter().map(ToString::to_string));
    blocks.extend(found.partial.then(|| PARTIAL.to_owned()));
    let notes = found.hits.iter().map(|hit| hit.card.id.clone()).collect();
    Reply {
        text: blocks.join("\n\n"),
        query: Some(query.to_owned()),
        notes,
        texts: found
            .hits
            .iter()
            .filter_map(|hit| Some((hit.card.id.clone(), hit.text.clone()?)))
            .collect(),
        ..Reply::default()
    }
}

/// A whole memory, or one page of a long one.
pub fn note(note: &Note, page_number: usize) -> String {
    let whole_title = (note.card.title.chars().count() > TITLE_CHARACTERS)
        .then(|| ("titulo", note.card.title.clone()));
    let fields: String = whole_title
        .into_iter()
        .chain(note.fields())
        .map(|(key, value)| format!("\n{key}: {}", shorten(&value, 2000)))
        .collect();
    format!(
        "{}{fields}\n\n{}",
        entry(&note.card),
        page(&note.text, page_number)
    )
}

/// One page of a text, counted from 1, which says how to get the next.
pub fn page(text: &str, number: usize) -> String {
    let mut starts: Vec<usize> = text
        .char_indices()
        .step_by(PAGE_CHARACTERS)
        .map(|(at, _)| at)
        .collect();
    let (pages, number) = (starts.len().max(1), number.max(1));
    starts.resize(pages + 1, text.len());
    let shown = starts
        .get(number - 1..=number)
        .map(|bounds| text[bounds[0]..bounds[1]].to_owned());
    shown
        .into_iter()
        .chain(page_note(number, pages))
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// Says how to go on from any page but the last.
pub fn page_note(number: usize, pages: usize) -> Option<String> {
    match number.cmp(&pages) {
        Ordering::Less => Some(format!(
            "[Page {number} of {pages}. Call again with page={}.]",
            number + 1
        )),
        Ordering::Equal => None,
        Ordering::Greater => Some(format!("[There is no page {number}: the last is {pages}.]")),
    }
}
