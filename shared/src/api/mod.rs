//! What the window asks of the server. Each request is a JSON `POST` that carries the key as a
//! bearer token.

pub mod activity;
pub mod browse;

pub mod graph;
pub mod notes;
pub mod review;
pub mod session;
pub mod today;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A request, with its address and the type of its reply.
pub trait Call: Serialize + DeserializeOwned + Send + 'static {
    const PATH: &'static str;
    type Reply: Serialize + DeserializeOwned + PartialEq + Send + Sync + 'static;
}

macro_rules! calls {
    ($($path:literal: $request:ty => $reply:ty,)*) => {
        $(impl Call for $request {
            const PATH: &'static str = concat!("/api/", $path);
            type Reply = $reply;
        })*
    };
}

calls! {
    "start": session::Start => session::Session,
    "status": session::Poll => session::Status,
    "watch": session::Watch => session::Status,
    "prefer": session::Prefer => (),
    "overview": browse::GetOverview => browse::Overview,
    "list": browse::List => browse::Page,
    "find": browse::Find => browse::Matches,
    "complete": browse::Complete => Vec<String>,
    "draw": graph::Draw => graph::Graph,
    "open": notes::Open => Option<notes::Opened>,
    "preview": notes::Preview => notes::Previewed,
    "save": notes::Save => crate::note::Saved,
    "draft": crate::draft::Unsaved => u64,
    "delete": notes::Delete => (),
    "share": notes::Share => crate::note::Saved,
    "restore": notes::Restore => String,
    "history": notes::History => Vec<notes::Version>,
    "try-rule": notes::TryRule => notes::Trial,
    "activity": activity::Recent => activity::Activity,
    "today": today::GetToday => today::Today,
    "tick": today::Tick => (),
    "rewrite": today::Rewrite => Vec<crate::note::Masked>,
    "review": review::GetReview => Vec<review::Group>,
    "apply-fix": review::ApplyFix => (),
}

/// The body of a reply that is not a success.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The error's text, in the language that the request's `Accept-Language` named.
    pub message: String,
    /// The file changed after the edit began.
    pub conflict: bool,
}
