//! Offers to take back a change that the server has recorded.

use memoria_shared::api::changes::UndoChange;
use memoria_shared::messages::Message;

use crate::server::send;
use crate::state::app;
use crate::ui::toast;
use crate::words::say;

/// Reports a change in the words of `done`, with an Undo button if the reply has a key.
pub fn offer(key: Option<String>, done: String) {
    offer_and_open(key, done, None);
}

/// Like [`offer`]. Once the change is undone, the note `id` is opened.
pub fn offer_and_open(key: Option<String>, done: String, id: Option<String>) {
    let Some(key) = key else {
        return toast::success(done);
    };
    toast::offer_undo(done.clone(), move || {
        let (undone, id) = (Message::new("undone").with("what", &done), id.clone());
        send(UndoChange { key: key.clone() }, move |()| {
            toast::success(say(undone));
            if let Some(id) = id {
                app().open(&id);
            }
        });
    });
}
