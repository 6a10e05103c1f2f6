//! Memória's window: a Leptos client, rendered in the browser.

mod activity;
mod address;
mod column;
mod drafts;
mod editor;
mod http;
mod keys;
mod list;
mod map;
mod panel;
mod review;
mod search;
mod server;
mod shell;
mod state;
mod timeline;
mod today;
mod ui;
mod welcome;
mod words;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(|| {
        state::App::install();
        shell::shell()
    });
}
