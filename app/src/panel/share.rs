//! The button that moves a personal note to its repository, for the team.

use icondata_lu::LuUsers;
use leptos::prelude::*;
use memoria_shared::api::notes::Share;
use memoria_shared::kind::Source;
use memoria_shared::messages::Message;
use memoria_shared::note::{Card, Saved};

use crate::server::send;
use crate::state::app;
use crate::ui::{icon_button, toast};
use crate::words::say;

pub fn button(card: &Card) -> Option<AnyView> {
    let id = card.id.clone();
    let share = move || {
        send(Share { id: id.clone() }, |saved: Saved| {
            app().open(&saved.id);
            toast::success(say(Message::new("shared")));
        });
    };
    (card.source == Source::Notes).then(|| icon_button(LuUsers, "share", share).into_any())
}
