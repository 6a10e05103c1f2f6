//! The signals that all views share. [`app`] returns them.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use leptos::prelude::*;
use memoria_shared::api::activity::Activity;
use memoria_shared::api::browse::{Overview, Subject};
use memoria_shared::api::review::Group;
use memoria_shared::api::session::{Session, Status};
use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::messages::Language;
use memoria_shared::search::Filter;
use memoria_shared::theme::Theme;

use crate::address::{Address, Filters, View};
use crate::place;

const CLOCK_STEP: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Connection {
    Live,
    Lost,
    /// The server does not accept our key.
    Refused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overlay {
    Search,
    Keys,
    /// The sidebar, on a screen too narrow to keep it open.
    Menu,
}

/// A short message that `ui::toast` shows for a few seconds.
#[derive(Clone)]
pub struct Toast {
    pub text: String,
    pub failed: bool,
}

/// A change that `ui::undo` offers to take back.
#[derive(Clone)]
pub struct UndoOffer {
    pub number: usize,
    pub text: String,
    pub is_shown: bool,
    pub undo: Arc<dyn Fn() + Send + Sync>,
}

pub struct App {
    pub session: RwSignal<Option<Session>>,
    pub connection: RwSignal<Connection>,
    /// The error of a server that answers but cannot read the store.
    pub store_error: RwSignal<Option<String>>,
    pub status: RwSignal<Status>,
    /// The current time, updated every `CLOCK_STEP`, for values that change with time alone.
    pub clock: RwSignal<i64>,
    /// A counter that rises whenever the server's replies may be out of date.
    pub revision: RwSignal<u64>,
    pub language: RwSignal<Language>,
    pub theme: RwSignal<Theme>,
    /// Whether the page is dark, either by the user's choice or by the system's.
    pub dark: RwSignal<bool>,
    pub address: RwSignal<Address>,
    pub view: Memo<View>,
    pub filter: Memo<Filter>,
    pub selected: Memo<Option<Subject>>,
    /// The time that the timeline has reached; `None` unless it is playing.
    pub playhead: RwSignal<Option<i64>>,
    pub overview: RwSignal<Option<Overview>>,
    pub activity: RwSignal<Option<Activity>>,
    pub review: RwSignal<Option<Vec<Group>>>,
    pub overlay: RwSignal<Option<Overlay>>,
    /// The draft that the editor opened with; `None` while the editor is closed.
    pub editing: RwSignal<Option<Unsaved>>,
    /// The unsaved drafts, newest first.
    pub drafts: RwSignal<Vec<Unsaved>>,
    /// The error for each draft that the server could not store.
    pub draft_errors: RwSignal<HashMap<Topic, String>>,
    pub toast: RwSignal<Option<Toast>>,
    /// The changes that can still be undone, oldest first.
    pub undo_offers: RwSignal<Vec<UndoOffer>>,
}

/// The current time in Unix seconds.
fn now() -> i64 {
    js_sys::Date::now() as i64 / 1000
}

static APP: OnceLock<App> = OnceLock::new();

pub fn app() -> &'static App {
    APP.get().expect("the state is installed before any view")
}

impl App {
    pub fn install() {
        let address = RwSignal::new(Address::read());
        let clock = RwSignal::new(now());
        set_interval(move || clock.set(now()), CLOCK_STEP);
        let system_language = window()
            .navigator()
            .language()
            .and_then(|locale| Language::parse(&locale));
        APP.get_or_init(|| Self {
            session: RwSignal::new(None),
            connection: RwSignal::new(Connection::Live),
            store_error: RwSignal::default(),
            status: RwSignal::default(),
            clock,
            revision: RwSignal::default(),
            language: RwSignal::new(system_language.unwrap_or_default()),
            theme: RwSignal::default(),
            dark: RwSignal::default(),
            address,
            view: Memo::new(move |_| address.read().view),
            filter: Memo::new(move |_| {
                // "The last 7 days" moves on at midnight.
                clock.track();
                address.read().filters.to_filter()
            }),
            selected: Memo::new(move |_| address.read().selected.clone()),
            playhead: RwSignal::default(),
            overview: RwSignal::default(),
            activity: RwSignal::default(),
            review: RwSignal::default(),
            overlay: RwSignal::default(),
            editing: RwSignal::default(),
            drafts: RwSignal::default(),
            draft_errors: RwSignal::default(),
            toast: RwSignal::default(),
            undo_offers: RwSignal::default(),
        });
        window_event_listener(leptos::ev::popstate, move |_| {
            address.set(Address::read());
            place::returned();
        });
    }

    /// Changes the address and adds a history entry, so that Back undoes the change.
    pub fn go(&self, change: impl FnOnce(&mut Address)) {
        let mut address = self.address.get_untracked();
        change(&mut address);
        if address.selected != self.address.read_untracked().selected {
            address.anchor = None;
        }
        self.go_to(address);
    }

    /// Opens the note `id` at one of its headings or blocks.
    pub fn open_at(&self, id: &str, anchor: Option<String>) {
        self.go_to(Address {
            selected: Some(Subject::Note(id.to_owned())),
            anchor,
            ..self.address.get_untracked()
        });
    }

    fn go_to(&self, mut address: Address) {
        address = address.with_conversation_in_its_view();
        if !matches!(address.selected, Some(Subject::Note(_))) {
            address.focus = None;
        }
        if address != *self.address.read_untracked() {
            address.push(&self.address.read_untracked());
            self.address.set(address);
        }
    }

    pub fn select(&self, subject: Option<Subject>) {
        self.go(|address| address.selected = subject);
    }

    pub fn open(&self, id: &str) {
        self.select(Some(Subject::Note(id.to_owned())));
    }

    pub fn show(&self, view: View) {
        self.overlay.set(None);
        self.go(|address| address.view = view);
    }

    /// Changes the filters. Only the map and the list obey them, so any other view switches to the
    /// map.
    pub fn change_filters(&self, change: impl FnOnce(&mut Filters)) {
        self.go(|address| {
            change(&mut address.filters);
            if address.view != View::List {
                (address.view, address.focus) = (View::Map, None);
            }
        });
    }

    pub fn clear_filters(&self) {
        self.change_filters(|filters| *filters = Filters::default());
    }

    /// Makes every view send its request again.
    pub fn refresh(&self) {
        self.revision.update(|revision| *revision += 1);
    }
}
