//! The frame that holds the views, and the notices that replace it when the server cannot be used.

use icondata_lu::{
    LuKeyRound, LuLoaderCircle, LuMenu, LuPlus, LuSearch, LuTriangleAlert, LuUnplug,
};
use leptos::prelude::*;
use memoria_shared::api::activity::Recent;
use memoria_shared::api::browse::{GetOverview, Overview};
use memoria_shared::api::review::GetReview;
use memoria_shared::theme::Theme;

use crate::address::View;
use crate::state::{Connection, Overlay, app};
use crate::ui::{self, icon, icon_button, notice, when};
use crate::words::t;
use crate::{
    activity, conversations, editor, key, list, map, panel, review, search, server, shortcuts,
    sidebar, timeline, today, welcome,
};

pub fn shell() -> impl IntoView {
    key::obtain(server::connect);
    sync_page_attributes();
    let started = || app().session.read().is_some();
    let is = |connection| app().connection.get() == connection;
    let alone = |symbol, name| {
        move || view! { <main class="alone">{notice(symbol, name)}</main> }.into_any()
    };
    (
        when(
            move || is(Connection::Refused),
            alone(LuKeyRound, "refused"),
        ),
        when(
            move || is(Connection::Lost) && !started(),
            alone(LuUnplug, "lost"),
        ),
        when(
            move || app().store_error.read().is_some() && !started(),
            failed,
        ),
        // The frame is never removed, so its views need not clean up their listeners and timers.
        when(started, frame),
    )
}

fn failed() -> AnyView {
    view! {
        <main class="alone">
            {notice(LuTriangleAlert, "failed")}
            <p class="callout" role="alert" dir="auto">{app().store_error}</p>
        </main>
    }
    .into_any()
}

/// Keeps the page's `lang`, `dir` and `data-theme` attributes equal to the user's preferences.
fn sync_page_attributes() {
    let set = |name: &str, value: &str| {
        document()
            .document_element()
            .map(|page| page.set_attribute(name, value))
    };
    let system_is_dark = ui::media("(prefers-color-scheme: dark)");
    Effect::new(move || {
        let language = app().language.get();
        set("lang", language.code());
        set(
            "dir",
            if language.is_right_to_left() {
                "rtl"
            } else {
                "ltr"
            },
        );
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

/// Keeps the overview up to date. The result tells whether the server has stopped before it could
/// answer for the chosen filters. The overview is then empty, and not that of other filters.
fn keep_overview() -> Memo<bool> {
    let answer = RwSignal::new(None);
    server::follow(
        || {
            Some(GetOverview {
                filter: app().filter.get(),
            })
        },
        move |request, overview: Overview| answer.set(Some((request.filter, overview))),
    );
    let is_unanswered = Memo::new(move |_| {
        app().connection.get() == Connection::Lost
            && (answer.read().as_ref()).is_none_or(|(filter, _)| *filter != *app().filter.read())
    });
    Effect::new(move || {
        let overview = answer.get().map(|(_, overview)| match is_unanswered.get() {
            true => Overview {
                stored: overview.stored,
                ..Overview::default()
            },
            false => overview,
        });
        if overview != *app().overview.read_untracked() {
            app().overview.set(overview);
        }
    });
    is_unanswered
}

/// Keeps the activity and the review up to date, since several views show each.
fn keep_shared_replies() {
    server::keep(app().activity, move || {
        // The rate of calls per minute falls as time passes, even if nothing else changes.
        app().clock.track();
        app().status.track();
        app().language.track();
        Some(Recent {})
    });
    // The review is the slowest request, so it waits until the overview has arrived.
    let surveyed = Memo::new(|_| app().overview.read().is_some());
    // The server does not watch a project's code, so the review is requested again whenever its
    // view opens.
    let reviewing = Memo::new(|_| app().view.get() == View::Review);
    let asked = StoredValue::new(None);
    server::keep(app().review, move || {
        app().language.track();
        let now = (app().clock.get(), app().revision.get());
        // Other views show only the review's count. They request it once the store has changed and
        // the clock has also stepped.
        let is_due = reviewing.get()
            || asked
                .get_value()
                .is_none_or(|(time, revision)| time != now.0 && revision != now.1);
        (is_due && surveyed.get() && !app().status.read().indexing).then(|| {
            asked.set_value(Some(now));
            GetReview {}
        })
    });
}

fn frame() -> AnyView {
    let is_unanswered = keep_overview();
    keep_shared_replies();
    shortcuts::listen();
    let menu_open = || app().overlay.get() == Some(Overlay::Menu);
    view! {
        <div class="frame" class:menu-open=menu_open class:unanswered=is_unanswered hidden=|| app().connection.get() == Connection::Refused>
            <header class="bar">
                {icon_button(LuMenu, "menu", || app().overlay.set(Some(Overlay::Menu)))}
                <span class="bar-title">{|| t(format!("view-{}", app().view.get().name()))}</span>
                {icon_button(LuSearch, "search", || app().overlay.set(Some(Overlay::Search)))}
                {icon_button(LuPlus, "new-note", editor::begin)}
            </header>
            {sidebar::sidebar()}
            <div class="scrim" on:click=|_| app().overlay.set(None)></div>
            {stage(is_unanswered)}
            {panel::panel()}
        </div>
        {when(|| app().overlay.get() == Some(Overlay::Search), search::search)}
        {when(|| app().overlay.get() == Some(Overlay::Keys), shortcuts::help)}
        {editor::editor()}
        {ui::toast::toast()}
    }
    .into_any()
}

fn stage(is_unanswered: Memo<bool>) -> AnyView {
    let empty = Memo::new(|_| {
        app()
            .overview
            .read()
            .as_ref()
            .is_some_and(|overview| overview.stored == 0)
    });
    let indexing = Memo::new(|_| app().status.read().indexing);
    let showing =
        move |view: View| app().view.get() == view && !empty.get() && !is_unanswered.get();
    // The map stays alive behind the other views, so that it comes back at once and where it was
    // left.
    let map_wanted =
        Memo::new(move |wanted: Option<&bool>| showing(View::Map) || wanted == Some(&true));
    let page = move || match app().view.get() {
        View::Map | View::List if is_unanswered.get() => Some(notice(LuUnplug, "lost")),
        View::Map | View::List if empty.get() && indexing.get() => {
            Some(notice(LuLoaderCircle, "indexing"))
        }
        View::Map | View::List if empty.get() => Some(welcome::welcome()),
        View::Map => None,
        View::List => Some(list::list()),
        View::Today => Some(today::today()),
        View::Review => Some(review::review()),
        View::Activity => Some(activity::activity()),
        View::Conversations => Some(conversations::conversations()),
    };
    let banner = |class: &'static str, symbol, id: &'static str| {
        move || view! { <p class=class>{icon(symbol)}{t(id)}</p> }.into_any()
    };
    view! {
        <main class="stage">
            <div role="status">
                {when(|| app().connection.get() == Connection::Lost, banner("banner alarm", LuUnplug, "lost-banner"))}
                {when(|| app().store_error.read().is_some(), || view! { <p class="banner alarm">{icon(LuTriangleAlert)}<bdi>{app().store_error}</bdi></p> }.into_any())}
                {when(move || indexing.get() && !empty.get(), banner("banner", LuLoaderCircle, "indexing-banner"))}
            </div>
            {activity::clients::reminder()}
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
