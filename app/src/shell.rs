//! The frame that holds the views, and the states that stand in for them.

use icondata_lu::{LuKeyRound, LuLoaderCircle, LuMenu, LuPlus, LuSearch, LuTriangleAlert, LuUnplug};
use leptos::prelude::*;
use memoria_shared::api::activity::Recent;
use memoria_shared::api::browse::Survey;
use memoria_shared::api::review::Inspect;
use memoria_shared::api::session::Theme;

use crate::address::View;
use crate::state::{Connection, Overlay, app};
use crate::ui::{self, icon, icon_button, notice, when};
use crate::words::t;
use crate::{activity, column, editor, keys, list, map, panel, review, search, server, timeline, today, welcome};

pub fn shell() -> impl IntoView {
    server::connect();
    dress_page();
    let started = || app().session.read().is_some();
    let is = |connection| app().connection.get() == connection;
    let alone = |symbol, name| move || view! { <main class="alone">{notice(symbol, name)}</main> }.into_any();
    (
        when(move || is(Connection::Refused), alone(LuKeyRound, "refused")),
        when(move || is(Connection::Lost) && !started(), alone(LuUnplug, "lost")),
        when(move || app().fault.read().is_some() && !started(), failed),
        // The frame lasts as long as the page, and so can the listeners and timers that its views set.
        when(started, frame),
    )
}

fn failed() -> AnyView {
    view! {
        <main class="alone">
            {notice(LuTriangleAlert, "failed")}
            <p class="callout" role="alert" dir="auto">{app().fault}</p>
        </main>
    }
    .into_any()
}

/// Keeps the page's language, direction and theme.
fn dress_page() {
    let set = |name: &str, value: &str| document().document_element().map(|page| page.set_attribute(name, value));
    let system_is_dark = ui::media("(prefers-color-scheme: dark)");
    Effect::new(move || {
        let language = app().language.get();
        set("lang", language.code());
        set("dir", if language.is_right_to_left() { "rtl" } else { "ltr" });
    });
    Effect::new(move || {
        let dark = match app().theme.get() {
            Theme::System => system_is_dark.get(),
            chosen => chosen == Theme::Dark,
        };
        set("data-theme", if dark { "dark" } else { "light" });
        app().dark.set(dark);
    });
}

/// Keeps the replies that several views show.
fn keep_shared_replies() {
    server::keep(app().overview, || Some(Survey { filter: app().filter.get() }));
    server::keep(app().activity, move || {
        // "Calls a minute" falls with time alone.
        app().clock.track();
        app().status.track();
        Some(Recent {})
    });
    // The review is the slowest reply, so it lets the first screen go first.
    let surveyed = Memo::new(|_| app().overview.read().is_some());
    // Nothing reports a change in a project's code, so opening the review asks again.
    let reviewing = Memo::new(|_| app().view.get() == View::Review);
    let asked = StoredValue::new(None);
    server::keep(app().review, move || {
        app().language.track();
        let now = (app().clock.get(), app().revision.get());
        // Elsewhere it is only a count, which can wait for a change and for the clock's next step.
        let is_due =
            reviewing.get() || asked.get_value().is_none_or(|(time, revision)| time != now.0 && revision != now.1);
        (is_due && surveyed.get() && !app().status.read().indexing).then(|| {
            asked.set_value(Some(now));
            Inspect {}
        })
    });
}

fn frame() -> AnyView {
    keep_shared_replies();
    keys::listen();
    let menu_open = || app().overlay.get() == Some(Overlay::Menu);
    view! {
        <div class="frame" class:menu-open=menu_open hidden=|| app().connection.get() == Connection::Refused>
            <header class="bar">
                {icon_button(LuMenu, "menu", || app().overlay.set(Some(Overlay::Menu)))}
                <span class="bar-title">{|| t(format!("view-{}", app().view.get().name()))}</span>
                {icon_button(LuSearch, "search", || app().overlay.set(Some(Overlay::Search)))}
                {icon_button(LuPlus, "new-note", editor::begin)}
            </header>
            {column::column()}
            <div class="scrim" on:click=|_| app().overlay.set(None)></div>
            {stage()}
            {panel::panel()}
        </div>
        {when(|| app().overlay.get() == Some(Overlay::Search), search::search)}
        {when(|| app().overlay.get() == Some(Overlay::Keys), keys::help)}
        {editor::editor()}
        {ui::toast::toast()}
    }
    .into_any()
}

fn stage() -> AnyView {
    let empty = Memo::new(|_| app().overview.read().as_ref().is_some_and(|overview| overview.stored == 0));
    let indexing = Memo::new(|_| app().status.read().indexing);
    let showing = move |view: View| app().view.get() == view && !empty.get();
    // The map stays alive behind the other views, so that it comes back at once and where it was left.
    let map_wanted = Memo::new(move |wanted: Option<&bool>| showing(View::Map) || wanted == Some(&true));
    let page = move || match app().view.get() {
        View::Map | View::List if empty.get() && indexing.get() => Some(notice(LuLoaderCircle, "indexing")),
        View::Map | View::List if empty.get() => Some(welcome::welcome()),
        View::Map => None,
        View::List => Some(list::list()),
        View::Today => Some(today::today()),
        View::Review => Some(review::review()),
        View::Activity => Some(activity::activity()),
    };
    let banner = |class: &'static str, symbol, id: &'static str| {
        move || view! { <p class=class>{icon(symbol)}{t(id)}</p> }.into_any()
    };
    view! {
        <main class="stage">
            <div role="status">
                {when(|| app().connection.get() == Connection::Lost, banner("banner alarm", LuUnplug, "lost-banner"))}
                {when(|| app().fault.read().is_some(), || view! { <p class="banner alarm">{icon(LuTriangleAlert)}<bdi>{app().fault}</bdi></p> }.into_any())}
                {when(move || indexing.get() && !empty.get(), banner("banner", LuLoaderCircle, "indexing-banner"))}
            </div>
            <div class="scene">
                <div class="layer" class:behind=move || !showing(View::Map)>
                    {when(move || map_wanted.get(), map::map)}
                </div>
                {page}
            </div>
            {when(move || showing(View::Map) || showing(View::List), timeline::timeline)}
        </main>
    }
    .into_any()
}
