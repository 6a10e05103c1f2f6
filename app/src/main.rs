//! Memória's window: a Leptos client that runs in a browser or a web view. It shows the memories
//! that the server holds, and edits them through the requests in `memoria_shared::api`.
//!
//! A module imports only modules that come before it in this table, so there are no cycles.
//!
//! | Module | Purpose |
//! |---|---|
//! | `place` | Scroll positions and the like, for each history entry |
//! | `address` | The view, filters and selection, as the page's URL holds them |
//! | `state` | The signals that all views share |
//! | `words` | Texts, numbers and dates in the chosen language |
//! | `ui` | Buttons, dialogs, toasts and other shared parts |
//! | `key` | The key that authorises requests |
//! | `http` | One request to the server |
//! | `drafts` | Unsaved edits, which the server stores |
//! | `server` | Replies that stay current, and the watch for changes |
//! | `undo` | Offers to take a change back |
//! | `activity`, `editor`, `list`, `map`, `search`, `timeline` | Independent views |
//! | `conversations`, `panel`, `review`, `shortcuts`, `sidebar`, `today`, `welcome` | Views that use other views |
//! | `shell` | The frame that holds the views |

mod activity;
mod address;
mod conversations;
mod drafts;
mod editor;
mod http;
mod key;
mod list;
mod map;
mod panel;
mod place;
mod review;
mod search;
mod server;
mod shell;
mod shortcuts;
mod sidebar;
mod state;
mod timeline;
mod today;
mod ui;
mod undo;
mod welcome;
mod words;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(|| {
        state::App::install();
        shell::shell()
    });
}
