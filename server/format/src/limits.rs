//! The sizes past which input is refused.

use memoria_shared::messages::Message;

use crate::Refusal;

pub const WRITE_BYTES: usize = 1 << 20;
pub const FILE_BYTES: usize = 8 << 20;
pub const HEADER_BYTES: usize = 64 << 10;
pub const QUERY_BYTES: usize = 8 << 10;
pub const TITLE_CHARACTERS: usize = 500;
pub const HITS: usize = 100;

/// Refuses a `size` past `limit` with the catalogue's `message`.
pub fn check(message: &str, size: usize, limit: usize) -> Result<(), Refusal> {
    if size > limit {
        return Err(Refusal(
            Message::new(message)
                .count("size", size)
                .count("limit", limit),
        ));
    }
    Ok(())
}

pub fn check_write(bytes: usize) -> Result<(), Refusal> {
    check("error-write-too-large", bytes, WRITE_BYTES)
}

pub fn check_hits(limit: usize) -> Result<(), Refusal> {
    if !(1..=HITS).contains(&limit) {
        return Err(Refusal(
            Message::new("error-hit-limit")
                .count("size", limit)
                .count("limit", HITS),
        ));
    }
    Ok(())
}

/// At most `characters` of the text, ending in an ellipsis if it was cut.
pub fn shorten(text: &str, characters: usize) -> String {
    let mut starts = text.char_indices().skip(characters.saturating_sub(1));
    match (starts.next(), starts.next()) {
        (Some((end, _)), Some(_)) => format!("{}…", text[..end].trim_end()),
        _ => text.to_owned(),
    }
}
