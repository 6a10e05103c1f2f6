//! Toasts: messages that show for a few seconds, and may offer to undo what they report.

use std::sync::Arc;
use std::time::Duration;

use icondata_lu::{LuCircleCheck, LuTriangleAlert, LuUndo2, LuX};
use leptos::prelude::*;
use memoria_shared::note::Masked;

use super::{button, icon, icon_button};
use crate::state::{Toast, app};
use crate::words::{counted, say, text};

pub fn success(text: String) {
    app().toast.set(Some(Toast {
        text,
        failed: false,
        undo: None,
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
    app().toast.set(Some(Toast {
        text,
        failed: true,
        undo: None,
    }));
}

pub fn offer_undo(text: String, undo: impl Fn() + Send + Sync + 'static) {
    app().toast.set(Some(Toast {
        text,
        failed: false,
        undo: Some(Arc::new(undo)),
    }));
}

pub fn toast() -> AnyView {
    let dismiss = || app().toast.set(None);
    let shown = move |Toast { text, failed, undo }| {
        let stay = Duration::from_secs(if failed || undo.is_some() { 15 } else { 3 });
        if let Ok(timer) = set_timeout_with_handle(dismiss, stay) {
            on_cleanup(move || timer.clear());
        }
        let undo = undo.map(|undo| {
            button("quiet", Some(LuUndo2), "undo", move || {
                undo();
                dismiss();
            })
        });
        view! {
            <div class="toast" class:failed=failed>
                {icon(if failed { LuTriangleAlert } else { LuCircleCheck })}
                <span>{text}</span>
                {undo}
                {icon_button(LuX, "dismiss", dismiss)}
            </div>
        }
    };
    view! { <div class="toasts" role="status">{move || app().toast.get().map(shown)}</div> }
        .into_any()
}
