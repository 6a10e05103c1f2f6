//! Forgetting a conversation. It cannot be undone, so the user is asked first.

use icondata_lu::{LuEyeOff, LuLoaderCircle};
use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::conversations::ForgetConversation;
use memoria_shared::conversation::Conversation;

use super::{State, close};
use crate::server::change;
use crate::ui::{button, icon, toast};
use crate::words::{t, text};

pub fn question(
    state: State,
    conversation: Memo<Conversation>,
    is_asking: RwSignal<bool>,
) -> AnyView {
    let confirm = move || forget(state, conversation.get_untracked().id);
    let answers = move || {
        if state.is_forgetting.get() {
            return icon(LuLoaderCircle);
        }
        (
            button("small", None, "conversations-keep", move || {
                is_asking.set(false)
            }),
            button(
                "small danger",
                Some(LuEyeOff),
                "conversations-forget-confirm",
                confirm,
            ),
        )
            .into_any()
    };
    view! {
        <div class="callout conversation-forget">
            <p role="alert">{t("conversations-forget-question")}</p>
            <span class="actions">{answers}</span>
        </div>
    }
    .into_any()
}

fn forget(state: State, id: String) {
    state.is_forgetting.set(true);
    spawn_local(async move {
        match change(&ForgetConversation { id: id.clone() }).await {
            Ok(()) => {
                toast::success(text("conversations-forget-done"));
                // The user may have gone on to another conversation or view by now.
                if state.opened.try_get_untracked().flatten() == Some(id) {
                    close();
                }
            }
            Err(failure) => toast::fail(failure.message),
        }
        state.is_forgetting.try_set(false);
    });
}
