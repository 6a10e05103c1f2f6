//! The panel's buttons that act on a memory.

use icondata_lu::*;
use leptos::prelude::*;
use memoria_shared::api::editor::Save;
use memoria_shared::api::notes::{Delete, Opened, Restore};
use memoria_shared::messages::Message;
use memoria_shared::note::{Changes, Note};

use crate::server::send;
use crate::state::app;
use crate::ui::{button, icon, icon_button, toast};
use crate::words::{say, t};
use crate::{editor, map};

fn change(note: &Note, changes: Changes) -> impl Fn() + use<> {
    let id = Some(note.card.id.clone());
    move || {
        send(
            Save {
                id: id.clone(),
                changes: changes.clone(),
            },
            drop,
        )
    }
}

pub fn tools(opened: &Opened, in_history: RwSignal<bool>) -> AnyView {
    let note = &opened.note;
    let pinned = note.card.pinned;
    let (symbol, label) = if pinned {
        (LuPinOff, "unpin")
    } else {
        (LuPin, "pin")
    };
    let pin = Changes {
        pinned: Some(!pinned),
        ..Changes::default()
    };
    let (asks, pin) = (editor::needs_project_to_pin(&note.card), change(note, pin));
    let pin = move || if asks { editor::pin_selected() } else { pin() };
    let own = note.card.is_note();
    (
        super::share::button(&note.card),
        icon_button(LuFocus, "keys-focus", map::toggle_focus),
        (own || opened.annotation_project.is_some()).then(|| icon_button(symbol, label, pin)),
        own.then(|| icon_button(LuHistory, "history", move || in_history.set(true))),
    )
        .into_any()
}

pub fn foot(opened: &Opened) -> AnyView {
    let note = &opened.note;
    let (own, retired) = (note.card.is_note(), note.card.retired);
    let (symbol, label) = if retired {
        (LuArchiveRestore, "unretire")
    } else {
        (LuArchive, "retire")
    };
    let retire = change(
        note,
        Changes {
            retired: Some(!retired),
            ..Changes::default()
        },
    );
    let (id, title) = (note.card.id.clone(), note.card.title.clone());
    let actions = if own {
        (
            button("", Some(LuPencil), "edit", editor::edit_selected),
            button("quiet", Some(symbol), label, retire),
            button("quiet danger", Some(LuTrash2), "delete", move || {
                delete(id.clone(), title.clone())
            }),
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

fn delete(id: String, title: String) {
    send(Delete { id: id.clone() }, move |()| {
        app().select(None);
        toast::offer_undo(
            say(Message::new("deleted").with("title", title)),
            move || {
                let id = id.clone();
                send(
                    Restore {
                        id: id.clone(),
                        version: None,
                    },
                    |id: String| app().open(&id),
                );
            },
        );
    });
}

/// The button that says that a note still holds, though its code has changed.
pub fn confirm(note: &Note) -> AnyView {
    let confirm = change(note, Changes::default());
    button("small", Some(LuCheck), "fix-confirm", confirm)
}
