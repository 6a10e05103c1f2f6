//! What the window asks of the server. Each request is a JSON `POST` that carries the key as a
//! bearer token.

pub mod activity;
pub mod browse;
pub mod changes;
pub mod conversations;
pub mod editor;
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

/// Gives each request its address and the type of its reply.
macro_rules! calls {
    ($($path:literal: $request:ty => $reply:ty,)*) => {
        $(impl $crate::api::Call for $request {
            const PATH: &'static str = concat!("/api/", $path);
            type Reply = $reply;
        })*
    };
}
use calls;

/// The body of a reply that is not a success.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The error's text, in the language that the request's `Accept-Language` named.
    pub message: String,
    /// The file changed after the edit began.
    pub conflict: bool,
}
