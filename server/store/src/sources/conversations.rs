//! Past conversations have an index of their own, so a request's scope has no root for them.

use memoria_shared::kind::Source;

use super::{Folders, Request};
use crate::root::Policy;

pub static POLICY: Policy = Policy::read_only(Source::Conversation);

pub(super) fn folders(_: &Request) -> Folders {
    Folders {
        owned: Vec::new(),
        visible: Vec::new(),
    }
}
