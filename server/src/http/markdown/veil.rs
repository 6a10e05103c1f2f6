//! Keeps the parser from reading Markdown inside a `[[link]]`.

use std::ops::Range;

/// The characters that mean something to Markdown inside a line.
const SIGNS: &str = "\\`*_~[]<>&|!";
/// The first of the code points that Unicode sets aside for a program's inner use.
const FIRST_VEIL: u32 = 0xFDD0;
/// Fills a line that must not be blank to the parser, and is never shown.
pub const NOTHING: char = '\u{fdef}';

/// Hides the signs inside each `[[link]]` from the parser, which would make bold text of
/// `[[__init__.py]]`.
pub fn veiled(text: &str, places: Vec<Range<usize>>) -> String {
    let veil = |c| {
        SIGNS
            .find(c)
            .and_then(|sign| char::from_u32(FIRST_VEIL + sign as u32))
            .unwrap_or(c)
    };
    let (mut veiled, mut done) = (String::with_capacity(text.len()), 0);
    for place in places {
        if place.start >= done
            && text[place.clone()].starts_with("[[")
            && text[place.clone()].ends_with("]]")
        {
            // The outer brackets stay, since `[[1]](https://…)` is a Markdown link.
            veiled.push_str(&text[done..=place.start]);
            done = place.end - 1;
            veiled.extend(text[place.start + 1..done].chars().map(veil));
        }
    }
    veiled + &text[done..]
}

pub fn unveiled(text: &str) -> String {
    let sign = |c| {
        SIGNS
            .as_bytes()
            .get(u32::from(c).checked_sub(FIRST_VEIL)? as usize)
    };
    text.chars()
        .filter(|c| *c != NOTHING)
        .map(|c| sign(c).map_or(c, |&sign| sign.into()))
        .collect()
}
