//! `memoria hook`, driven as Claude Code drives it.

mod briefing;
mod manners;
mod nudges;
mod recall;
mod rules;
mod triggers;
