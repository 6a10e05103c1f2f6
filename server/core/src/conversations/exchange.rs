//! The part of a conversation round one turn, as text.

use std::ops::Range;

use memoria_format::budget::characters;
use memoria_format::inert::indented;
use memoria_shared::conversation::{Role, Turn};

/// An exchange stops growing at this many characters.
const CHARACTERS: usize = 6000;

/// The user's request before a turn and all that answered it, or as much round the turn as fits.
/// It ends with the ids that lead on.
pub fn around(id: &str, turns: &[Turn], turn: usize) -> String {
    let turn = turn.min(turns.len().saturating_sub(1));
    let is_request = |number: &usize| turns[*number].role == Role::User;
    let request = (0..turns.len().min(turn + 1))
        .rfind(is_request)
        .unwrap_or(0);
    let end = (turn + 1..turns.len())
        .find(is_request)
        .unwrap_or(turns.len());
    let shown = nearest(turns, turn, request..end);
    let mut blocks = Vec::new();
    if shown.start > request {
        let start = memoria_format::limits::shorten(&worded(&turns[request]), CHARACTERS / 10);
        blocks.extend([start, "[…]".to_owned()]);
    }
    blocks.extend(turns[shown.clone()].iter().map(worded));
    blocks.extend((shown.start > 0).then(|| format!("Earlier: {id}#{}", shown.start - 1)));
    blocks.extend((shown.end < turns.len()).then(|| format!("Later: {id}#{}", shown.end)));
    blocks.join("\n\n")
}

pub fn whole(turns: &[Turn]) -> String {
    Vec::from_iter(turns.iter().map(worded)).join("\n\n")
}

fn nearest(turns: &[Turn], turn: usize, exchange: Range<usize>) -> Range<usize> {
    let mut numbers: Vec<usize> = exchange.collect();
    numbers.sort_by_key(|number| (number.abs_diff(turn), *number < turn));
    let (mut shown, mut size) = (turn..turn, 0);
    for number in numbers {
        size += characters(&worded(&turns[number]));
        if size > CHARACTERS && !shown.is_empty() {
            break;
        }
        shown = shown.start.min(number)..shown.end.max(number + 1);
    }
    shown
}

fn worded(Turn { role, text }: &Turn) -> String {
    let name = ["User", "Agent", "Ran", "Error", "Edited"][*role as usize];
    format!("{name}:{}", indented(text, usize::MAX))
}
