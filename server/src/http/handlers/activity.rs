//! Which clients are connected, what their models have been given, and what a hook would give.

use memoria_core::hooks::{self, Considered, Trial};
use memoria_shared::api::activity::{
    Activity, Candidate, Explain, Explained, GetUsage, Recent, Usage,
};
use memoria_store::{Error, Result};

use crate::clients::proper_name;
use crate::http::api::{Routes, route};
use crate::http::context::RequestContext;
use crate::mcp::TOOL_NAMES;

pub fn routes() -> Vec<Routes> {
    vec![route(activity), route(usage), route(explain)]
}

fn activity(context: &RequestContext, _: Recent) -> Result<Activity> {
    let last_calls = context.memory().activity().last_calls()?;
    let connections = context
        .store
        .clients
        .connections(&last_calls, context.language);
    memoria_views::activity::summary(
        context.memory(),
        &*context.catalog()?,
        proper_name,
        connections,
    )
}

fn usage(context: &RequestContext, _: GetUsage) -> Result<Usage> {
    memoria_views::activity::usage(context.memory(), &*context.catalog()?)
}

/// A refusal is part of the reply, since the form shows it while the user types.
fn explain(
    context: &RequestContext,
    request: Explain,
) -> Result<std::result::Result<Explained, String>> {
    match explained(context, request) {
        Err(Error::Refused(reason)) => Ok(Err(reason.text(context.language))),
        result => result.map(Ok),
    }
}

fn explained(
    context: &RequestContext,
    Explain {
        project,
        occasion,
        text,
        adding,
    }: Explain,
) -> Result<Explained> {
    let memory = context
        .memory()
        .working_in(hooks::trial_folder(context.memory(), &project)?);
    let trial = Trial {
        occasion,
        text,
        adding,
    };
    let explanation = hooks::explain(&memory, trial, &TOOL_NAMES)?;
    let candidate = |considered: &Considered| Candidate {
        card: considered.card.clone(),
        score: considered.score,
        matched: considered.matched.clone(),
        reason: explanation.reason(considered).text(context.language),
    };
    let (offered, left_out) = (explanation.considered.iter().map(candidate))
        .partition(|candidate| explanation.reply.notes.contains(&candidate.card.id));
    Ok(Explained {
        heading: explanation.heading().text(context.language),
        text: explanation.reply.text,
        offered,
        left_out,
    })
}
