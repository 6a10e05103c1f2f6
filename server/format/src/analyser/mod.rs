//! The one analyser, for notes and queries alike: text to tokens, tokens to the terms that the
//! index holds.

mod fold;
mod ordinary;
mod segment;
mod stem;
mod term_writer;
mod word_lists;

pub use ordinary::{Rarity, rarity, stem};
pub use segment::{Script, Token, is_emoji, tokens};
pub use stem::{Role, irregular_forms, terms};
pub use term_writer::{IN_HEAD, REPEATED, TermWriter};
pub use word_lists::is_stop_word;
