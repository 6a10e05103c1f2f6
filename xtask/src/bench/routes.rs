//! The window's HTTP routes, over one kept connection. `watch` is left out, since its job is to
//! wait.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::store::PROJECT;
use super::{Bench, Request};
use crate::trial::Running;

pub fn measure(bench: &mut Bench) -> Result<()> {
    let open_items: String = bench
        .samples
        .iter()
        .map(|sample| format!("- {}\n", sample.id))
        .collect();
    bench.trial.write(
        "_journal/sessions/2026-01-01_work_ticks.md",
        &format!("---\ndate: 2026-01-01\n---\n## Open items\n{open_items}"),
    )?;
    let server = Running::start(bench.trial.command(&["--browser", "--no-open"]));
    let (origin, key) = server
        .address
        .split_once("/?t=")
        .context("the address has no key")?;
    let agent = ureq::Agent::config_builder()
        .proxy(None)
        .build()
        .new_agent();
    let post = |route: &str, body: Value| -> Result<String> {
        let request = agent
            .post(format!("{origin}/api/{route}"))
            .header("authorization", format!("Bearer {key}"));
        Ok(request
            .content_type("application/json")
            .send(body.to_string())?
            .body_mut()
            .read_to_string()?)
    };
    bench.once("HTTP start, to the first map", |_| post("draw", json!({})))?;
    bench.time("HTTP page", |_, _| {
        Ok(agent.get(origin).call()?.body_mut().read_to_vec()?)
    })?;

    let routes: [(&str, Request); 17] = [
        ("start", |_| json!({})),
        (
            "draw",
            |sample| json!({ "selected": { "note": sample.id } }),
        ),
        (
            "overview",
            |_| json!({ "filter": { "projects": [PROJECT] } }),
        ),
        (
            "list",
            |_| json!({ "filter": {}, "order": "title", "descending": false, "offset": 0, "limit": 100 }),
        ),
        (
            "find",
            |sample| json!({ "text": sample.title[..sample.title.len() - 3] }),
        ),
        (
            "complete",
            |sample| json!({ "vocabulary": "titles", "typed": sample.title[..3] }),
        ),
        ("open", |sample| json!({ "id": sample.id })),
        (
            "preview",
            |sample| json!({ "id": null, "project": PROJECT, "title": sample.title, "text": sample.text }),
        ),
        ("history", |sample| json!({ "id": sample.id })),
        (
            "try-rule",
            |sample| json!({ "commands": ["git push --force"], "paths": [], "sample": sample.sentence }),
        ),
        ("activity", |_| json!({})),
        ("today", |_| json!({})),
        ("review", |_| json!({})),
        (
            "prefer",
            |sample| json!({ "theme": if sample.text.len() % 2 == 0 { "dark" } else { "light" } }),
        ),
        ("tick", |sample| json!({ "text": sample.id })),
        (
            "draft",
            |sample| json!({ "topic": { "new": "" }, "revision": "", "start": [], "values": [sample.text] }),
        ),
        (
            "save",
            |sample| json!({ "id": sample.id, "changes": { "append": sample.title } }),
        ),
    ];
    for (route, body) in routes {
        bench.time(&format!("HTTP `{route}`"), |_, sample| {
            post(route, body(sample))
        })?;
    }
    bench.time("HTTP `delete`, then `restore`", |_, sample| {
        post("delete", json!({ "id": sample.id }))?;
        post("restore", json!({ "id": sample.id }))
    })?;
    bench.time("HTTP `today`, then `rewrite`", |_, sample| {
        let today: Value = serde_json::from_str(&post("today", json!({}))?)?;
        post("rewrite", json!({ "which": "state", "text": sample.text, "revision": today["state"]["revision"] }))
    })?;
    bench.time("HTTP `apply-fix`", |_, sample| {
        post(
            "apply-fix",
            json!({ "findings": [{ "key": sample.id, "detail": "" }], "fix": "dismiss" }),
        )
    })?;
    bench.time("HTTP `save`, then `draw`", |_, sample| {
        post(
            "save",
            json!({ "id": sample.id, "changes": { "append": sample.title } }),
        )?;
        post("draw", json!({}))
    })?;
    bench.peak_memory("The window's server's peak memory, MB", server.process.id())
}
