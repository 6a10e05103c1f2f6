//! Past conversations: their list, and the one being read.

use leptos::prelude::*;

use crate::ui::page;

pub fn conversations() -> AnyView {
    page("view-conversations", String::new().into(), ().into_any())
}
