//! The one error of this crate.

use memoria_shared::messages::Message;

/// Input that cannot be accepted, with the reason in words that the user can act on.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal(pub Message);
