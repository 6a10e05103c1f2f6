//! The one analyser, for notes and queries alike: text to tokens, tokens to the terms that the
//! index holds.

mod compounds;
mod fold;
mod language;
mod ordinary;
mod script;
mod segment;
mod stem;
mod term_writer;
mod word_lists;

pub use compounds::{INSIDE, SHORTEST_COMPOUND, SHORTEST_PIECE, may_compound};
pub use language::{IN_LANGUAGE, Languages, without_language};
pub use ordinary::{Rarity, rarity, stem};
pub use script::Script;
pub use segment::{Token, is_emoji, tokens};
pub use stem::{Role, irregular_forms, terms};
pub use term_writer::{IN_HEAD, REPEATED, TermWriter};
pub use word_lists::is_stop_word;
