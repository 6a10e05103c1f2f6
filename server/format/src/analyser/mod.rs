//! The one analyser, for notes and queries alike: text to tokens, tokens to the terms that the index holds.

mod fold;
mod segment;
mod stem;
mod term_writer;
mod word_lists;

pub use segment::Script;
pub use segment::Token;
pub use segment::is_emoji;
pub use segment::tokens;
pub use stem::Role;
pub use stem::irregular_forms;
pub use stem::terms;
pub use term_writer::IN_HEAD;
pub use term_writer::REPEATED;
pub use term_writer::TermWriter;
pub use word_lists::is_everyday_word;
pub use word_lists::is_stop_word;
