//! The panel's buttons that act on a memory. Each change can be undone.

use icondata_core::Icon;
use icondata_lu::*;
use leptos::prelude::*;
use memoria_shared::api::changes::{Delete, Mark, SetMark, Share};
use memoria_shared::api::notes::Opened;
use memoria_shared::kind::Source;
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Note};
use memoria_shared::project::may_have_repository;

use crate::server::send;
use crate::state::app;
use crate::ui::{button, icon, icon_button, is_repeat};
use crate::words::{say, t, text};
use crate::{editor, map, undo};

pub fn tools(opened: &Opened, in_history: RwSignal<bool>) -> AnyView {
    let card = &opened.note.card;
    let (symbol, label) = if card.pinned {
        (LuPinOff, "unpin")
    } else {
        (LuPin, "pin")
    };
    let asks = editor::needs_project_to_pin(card);
    let pin = mark(card, Mark::Pinned(!card.pinned));
    let pin = move || if asks { editor::pin_selected() } else { pin() };
    let is_personal = card.source == Source::Notes && may_have_repository(&card.project);
    (
        is_personal.then(|| acting_once(LuUsers, "share", share(card))),
        icon_button(LuFocus, "keys-focus", map::toggle_focus),
        (card.is_note() || opened.annotation_project.is_some())
            .then(|| acting_once(symbol, label, pin)),
        card.is_note()
            .then(|| icon_button(LuHistory, "history", move || in_history.set(true))),
    )
        .into_any()
}

/// An icon button that takes a double click for one click.
fn acting_once(symbol: Icon, label: &'static str, press: impl Fn() + 'static) -> AnyView {
    let click = move |event| {
        if !is_repeat(&event) {
            press()
        }
    };
    view! { <button type="button" class="icon-button" aria-label=t(label) title=t(label) on:click=click>{icon(symbol)}</button> }
        .into_any()
}

pub fn foot(opened: &Opened) -> AnyView {
    let card = &opened.note.card;
    let (symbol, label) = if card.retired {
        (LuArchiveRestore, "unretire")
    } else {
        (LuArchive, "retire")
    };
    let retire = mark(card, Mark::Retired(!card.retired));
    let actions = if card.is_note() {
        (
            button("", Some(LuPencil), "edit", editor::edit_selected),
            button("quiet", Some(symbol), label, retire),
            button("quiet danger", Some(LuTrash2), "delete", delete(card)),
        )
            .into_any()
    } else if opened.annotation_project.is_some() {
        (
            button("", Some(LuPencil), "annotate", editor::edit_selected),
            button("quiet", Some(symbol), label, retire),
            icon_button(LuCopyPlus, "copy-to-note", editor::copy_selected),
        )
            .into_any()
    } else {
        (
            button("", Some(LuCopyPlus), "copy-to-note", editor::copy_selected),
            view! { <span class="remark">{icon(LuLock)}{t("read-only")}</span> },
        )
            .into_any()
    };
    view! { <footer class="panel-foot">{actions}</footer> }.into_any()
}

/// The button that says that a note still holds, though its code has changed.
pub fn confirm(note: &Note) -> AnyView {
    let confirm = mark(&note.card, Mark::Confirmed);
    button("small", Some(LuCheck), "fix-confirm", confirm)
}

fn mark(card: &Card, mark: Mark) -> impl Fn() + use<> {
    let done = Message::new(match mark {
        Mark::Pinned(true) => "done-pin",
        Mark::Pinned(false) => "done-unpin",
        Mark::Retired(true) => "done-retire",
        Mark::Retired(false) => "done-unretire",
        Mark::Confirmed => "done-confirm",
    });
    let (id, done) = (card.id.clone(), done.with("what", &card.title));
    move || {
        let (id, done) = (id.clone(), say(done.clone()));
        send(SetMark { id, mark }, |reply| undo::offer(reply.undo, done));
    }
}

fn delete(card: &Card) -> impl Fn() + use<> {
    let (id, title) = (card.id.clone(), card.title.clone());
    move || {
        let (id, done) = (id.clone(), Message::new("deleted").with("title", &title));
        send(Delete { id: id.clone() }, |reply| {
            app().select(None);
            undo::offer_and_open(reply.undo, say(done), Some(id));
        });
    }
}

fn share(card: &Card) -> impl Fn() + use<> {
    let id = card.id.clone();
    move || {
        let id = id.clone();
        send(Share { id: id.clone() }, |reply| {
            app().open(&reply.result);
            undo::offer_and_open(reply.undo, text("shared"), Some(id));
        });
    }
}
