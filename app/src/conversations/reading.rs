//! The conversation being read: what is known of it, and its turns.

use icondata_lu::{LuArrowLeft, LuCopy, LuEyeOff, LuFolder, LuMessageSquareOff, LuX};
use leptos::html::Div;
use leptos::prelude::*;
use memoria_shared::api::conversations::{OpenConversation, Resume, Transcript};
use memoria_shared::conversation::split_id;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{State, branch, client_name, close, forget, passage, turns};
use crate::server::live;
use crate::state::app;
use crate::ui::memory::title_button;
use crate::ui::{self, button, icon, icon_button, notice, when};
use crate::words::{date, t, time};

pub fn reading(state: State, id: String) -> AnyView {
    let version = state.part(|listing| listing.version);
    let reply = live(move || {
        // A memo that is only tracked is never computed, and so never notifies.
        version.get();
        Some(OpenConversation { id: id.clone() })
    });
    // While the index is being built again, the conversation that was shown stays.
    let is_partial = state.part(|listing| listing.is_partial);
    let transcript = Memo::new(move |shown: Option<&Option<Transcript>>| {
        let is_coming = is_partial.get() || state.is_forgetting.get();
        (reply.get().flatten()).or_else(|| shown?.clone().filter(|_| is_coming))
    });
    let is_missing =
        move || transcript.read().is_none() && reply.read().is_some() && !is_partial.get();
    let missing = || {
        let content = (
            notice(LuMessageSquareOff, "conversations-missing"),
            button("", None, "back", close),
        );
        view! { <div class="conversations-notice">{content}</div> }.into_any()
    };
    (
        when(
            move || transcript.read().is_some(),
            move || found(state, transcript),
        ),
        when(is_missing, missing),
    )
        .into_any()
}

fn found(state: State, transcript: Memo<Option<Transcript>>) -> AnyView {
    let conversation = Memo::new(move |_| {
        (transcript.read().as_ref())
            .map(|it| it.conversation.clone())
            .unwrap_or_default()
    });
    let target = Memo::new(|_| split_id(app().address.read().conversation.as_ref()?)?.1);
    let scroller = NodeRef::<Div>::new();
    Effect::new(move || {
        target.track();
        if let Some(scroller) = scroller.get() {
            request_animation_frame(move || reveal(&scroller));
        }
    });
    let is_asking = RwSignal::new(false);
    let title = move || conversation.read().title.clone();
    view! {
        <header class="conversation-head">
            <span class="conversation-back">{icon_button(LuArrowLeft, "back", close)}</span>
            <h3 dir="auto" title=title>{title}</h3>
            {icon_button(LuEyeOff, "conversations-forget", move || is_asking.set(true))}
            <span class="conversation-close">{icon_button(LuX, "close", close)}</span>
        </header>
        {when(move || is_asking.get(), move || forget::question(state, conversation, is_asking))}
        <div class="conversation-about">{move || transcript.read().as_ref().map(about)}</div>
        <div class="conversation-scroll" node_ref=scroller tabindex="0" role="region" aria-label=t("conversations-transcript")>
            {turns::turns(transcript, conversation, target)}
        </div>
        {passage::selection_button(conversation)}
    }
    .into_any()
}

/// Scrolls to the turn that the address names, or else to the start, and moves the focus there.
fn reveal(scroller: &HtmlElement) {
    let target = scroller.query_selector("[data-target]").ok().flatten();
    let target = target.map(JsCast::unchecked_into::<HtmlElement>);
    let _ = target.as_ref().unwrap_or(scroller).focus();
    let offset = |target: HtmlElement| {
        let top = |element: &HtmlElement| element.get_bounding_client_rect().top() as i32;
        // What led up to the turn stays in sight.
        scroller.scroll_top() + top(&target) - top(scroller) - scroller.client_height() / 5
    };
    scroller.set_scroll_top(target.map_or(0, offset));
}

fn about(
    Transcript {
        conversation,
        notes,
        resume,
        ..
    }: &Transcript,
) -> AnyView {
    let project = Some(conversation.project.clone()).filter(|name| !name.is_empty());
    let saved = notes
        .iter()
        .map(|card| view! { <li>{title_button(card)}</li> });
    view! {
        <p class="conversation-facts">
            <span>{client_name(conversation)}</span>
            {project.map(|name| view! { <span class="conversation-branch">{icon(LuFolder)}<bdi>{name}</bdi></span> })}
            {branch(conversation)}
            <time>{date(conversation.timestamp)}", "{time(conversation.timestamp)}</time>
        </p>
        {resume.clone().map(resume_line)}
        {(!notes.is_empty()).then(|| view! {
            <div class="conversation-notes">
                <h4 class="section-name">{t("conversations-notes")}</h4>
                <ul>{saved.collect_view()}</ul>
            </div>
        })}
    }
    .into_any()
}

fn resume_line(
    Resume {
        command,
        enters_folder,
    }: Resume,
) -> AnyView {
    let copied = command.clone();
    view! {
        <div class="conversation-resume">
            <span class="section-name">{t("conversations-resume")}</span>
            <code>{command}</code>
            {icon_button(LuCopy, "conversations-copy-resume", move || ui::copy(&copied))}
        </div>
        {(!enters_folder).then(|| view! { <p class="remark">{t("conversations-no-folder")}</p> })}
    }
    .into_any()
}
