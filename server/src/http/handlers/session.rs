//! The window's link to its server.

use memoria_core::{drafts, projects};
use memoria_shared::api::session::{Poll, Prefer, Session, Start, Status};
use memoria_store::preferences::Preferences;
use memoria_store::{Result, preferences};

use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;

pub fn routes() -> Vec<Routes> {
    vec![route(start), route(status), route(prefer)]
}

fn start(context: &RequestContext, _: Start) -> Result<Session> {
    let settings = context.memory().settings();
    Ok(Session {
        language: preferences::language(settings),
        theme: Preferences::read(settings).theme.unwrap_or_default(),
        sample: context.store.is_sample,
        home: settings.home.display().to_string(),
        current_project: projects::current_project(context.memory())?
            .map(|project| project.name.to_string()),
        status: context.status()?,
        drafts: drafts::list(context.memory()),
    })
}

fn status(context: &RequestContext, _: Poll) -> Result<Status> {
    context.status()
}

fn prefer(context: &RequestContext, Prefer { language, theme }: Prefer) -> Result<()> {
    Preferences::change(context.memory().settings(), |saved| {
        (saved.language, saved.theme) = (language.or(saved.language), theme.or(saved.theme));
    })
}
