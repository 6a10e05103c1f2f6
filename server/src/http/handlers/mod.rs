//! One function for each of the window's calls.

mod activity;
mod browse;
mod changes;
mod conversations;
mod editor;
mod form_words;
mod map;
mod notes;
mod review;
mod session;
mod today;

use super::api::Routes;

pub fn routes() -> impl Iterator<Item = Routes> {
    [
        activity::routes(),
        browse::routes(),
        changes::routes(),
        conversations::routes(),
        editor::routes(),
        map::routes(),
        notes::routes(),
        review::routes(),
        session::routes(),
        today::routes(),
    ]
    .into_iter()
    .flatten()
}
