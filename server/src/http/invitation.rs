//! An address that works once. A browser is started with its address as an argument, which every
//! user of the computer can read for as long as it runs, so that address must not hold the key.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Redirect;
use axum::routing::get;
use subtle::ConstantTimeEq;

pub struct Invitation {
    pub path: String,
    pub routes: Router,
}

struct Unused {
    ticket: String,
    target: String,
}

impl Invitation {
    pub fn to(target: String) -> std::io::Result<Self> {
        let ticket = super::new_key()?;
        let path = format!("/open/{ticket}");
        let unused = Arc::new(Mutex::new(Some(Unused { ticket, target })));
        Ok(Self {
            path,
            routes: Router::new()
                .route("/open/{ticket}", get(accept))
                .with_state(unused),
        })
    }
}

async fn accept(
    State(unused): State<Arc<Mutex<Option<Unused>>>>,
    Path(offered): Path<String>,
) -> Result<Redirect, (StatusCode, &'static str)> {
    let is_offered =
        |unused: &mut Unused| unused.ticket.as_bytes().ct_eq(offered.as_bytes()).into();
    let accepted = unused
        .lock()
        .ok()
        .and_then(|mut unused| unused.take_if(is_offered));
    let used = (
        StatusCode::GONE,
        "This address has been used. Open the one that Memória printed.",
    );
    accepted
        .map(|unused| Redirect::to(&unused.target))
        .ok_or(used)
}
