//! Toasts: messages that show for a few seconds.

use std::time::Duration;

use icondata_lu::{LuCircleCheck, LuTriangleAlert, LuX};
use leptos::prelude::*;
use memoria_shared::note::Masked;

pub use super::undo::offer_undo;
use super::{icon, icon_button, undo};
use crate::state::{Toast, app};
use crate::words::{counted, say, text};

pub fn success(text: String) {
    app().toast.set(Some(Toast {
        text,
        failed: false,
    }));
}

pub fn saved(masked: &[Masked]) {
    if masked.is_empty() {
        return success(text("saved"));
    }
    let places = Masked::report(masked).into_iter().skip(1).take(3).map(say);
    let count = counted("saved-redacted", masked.len());
    success(Vec::from_iter([count].into_iter().chain(places)).join(" "));
}

pub fn fail(text: String) {
    app().toast.set(Some(Toast { text, failed: true }));
}

pub fn toast() -> AnyView {
    let dismiss = || app().toast.set(None);
    let shown = move |Toast { text, failed }| {
        let stay = Duration::from_secs(if failed { 15 } else { 3 });
        if let Ok(timer) = set_timeout_with_handle(dismiss, stay) {
            on_cleanup(move || timer.clear());
        }
        view! {
            <div class="toast" class:failed=failed>
                {icon(if failed { LuTriangleAlert } else { LuCircleCheck })}
                <span>{text}</span>
                {icon_button(LuX, "dismiss", dismiss)}
            </div>
        }
    };
    view! { <div class="toasts" role="status">{undo::offers()}{move || app().toast.get().map(shown)}</div> }
        .into_any()
}
