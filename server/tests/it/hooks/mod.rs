//! `memoria hook`, driven as Claude Code drives it.

mod briefing;
mod clients;
mod manners;
mod moments;
mod phrases;
mod prompts;
mod recall;
mod rules;
mod save_hints;
mod triggers;
mod without_index;
