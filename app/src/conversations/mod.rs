//! Past conversations: their list, and the one being read.

mod forget;
mod list;
mod passage;
mod reading;
mod turns;

use std::time::Duration;

use icondata_lu::{LuGitBranch, LuLoaderCircle, LuMessageSquareOff, LuMessagesSquare};
use leptos::prelude::*;
use memoria_shared::api::conversations::{ListConversations, Listing, TurnOnConversations};
use memoria_shared::conversation::{Conversation, split_id};

use crate::server::{live, send};
use crate::state::app;
use crate::ui::{button, icon, notice, when};

/// The server does not watch transcripts, so the view asks again this often while it is shown.
const PAUSE: Duration = Duration::from_secs(3);
/// How many more conversations are listed each time the list nears its end.
const PAGE: usize = 150;

/// What the list and the conversation beside it share.
#[derive(Clone, Copy)]
struct State {
    listing: RwSignal<Option<Listing>>,
    typed: RwSignal<String>,
    limit: RwSignal<usize>,
    /// The id of the conversation being read, without a turn.
    opened: Memo<Option<String>>,
    /// Whether one is being forgotten. The index is built again for that, and is half empty
    /// meanwhile.
    is_forgetting: RwSignal<bool>,
}

impl State {
    fn new() -> Self {
        let (typed, limit) = (RwSignal::new(String::new()), RwSignal::new(PAGE));
        let (is_forgetting, again) = (RwSignal::new(false), Trigger::new());
        let ask_again = move || {
            if !document().hidden() {
                again.notify();
            }
        };
        crate::ui::every(PAUSE, ask_again);
        let project = Memo::new(|_| app().address.read().filters.project.clone());
        let listing = live(move || {
            again.track();
            (!is_forgetting.get()).then(|| ListConversations {
                project: project.get(),
                text: typed.get(),
                limit: limit.get(),
            })
        });
        let opened = Memo::new(|_| {
            let address = app().address.read();
            Some(split_id(address.conversation.as_ref()?)?.0.to_owned())
        });
        Self {
            listing,
            typed,
            limit,
            opened,
            is_forgetting,
        }
    }

    /// One value of the listing, which notifies only when that value changes.
    fn part<T>(self, of: fn(&Listing) -> T) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.listing.read().as_ref().map(of).unwrap_or_default())
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stock {
    #[default]
    Unknown,
    Off,
    BeingRead,
    Empty,
    Filled,
}

pub fn conversations() -> AnyView {
    let state = State::new();
    let stock = state.part(|listing| match listing {
        Listing { is_off: true, .. } => Stock::Off,
        Listing { stored: 1.., .. } => Stock::Filled,
        Listing {
            is_partial: true, ..
        } => Stock::BeingRead,
        _ => Stock::Empty,
    });
    let alone =
        |content: AnyView| view! { <div class="conversations-notice">{content}</div> }.into_any();
    let shown = move || match stock.get() {
        Stock::Unknown => ().into_any(),
        Stock::Off => {
            let turn_on = || send(TurnOnConversations {}, drop);
            let action = button("primary", None, "conversations-turn-on", turn_on);
            alone((notice(LuMessageSquareOff, "conversations-off"), action).into_any())
        }
        Stock::BeingRead => alone(notice(LuLoaderCircle, "conversations-reading")),
        Stock::Empty => alone(notice(LuMessagesSquare, "conversations-none")),
        Stock::Filled => untrack(|| panes(state)),
    };
    shown.into_any()
}

fn panes(state: State) -> AnyView {
    let is_open = move || state.opened.read().is_some();
    let reading = move || (state.opened.get()).map(|id| untrack(|| reading::reading(state, id)));
    view! {
        <div class="layer conversations" class:is-open=is_open>
            {list::list(state)}
            <div class="conversation">
                {reading}
                {when(move || !is_open(), || notice(LuMessagesSquare, "conversations-choose"))}
            </div>
        </div>
    }
    .into_any()
}

fn close() {
    app().go(|address| address.conversation = None);
}

fn client_name(conversation: &Conversation) -> String {
    match conversation.client.as_str() {
        "claude-code" => "Claude Code",
        "codex" => "Codex",
        "gemini" => "Gemini CLI",
        other => other,
    }
    .to_owned()
}

fn branch(conversation: &Conversation) -> Option<AnyView> {
    let name = conversation.branch.clone()?;
    Some(
        view! { <span class="conversation-branch">{icon(LuGitBranch)}<bdi>{name}</bdi></span> }
            .into_any(),
    )
}
