//! The window's HTTP routes, over one kept connection. `watch` is left out, since its job is to
//! wait. So are four that only call what a timed command or tool does: `share`,
//! `remove-annotation`, `forget-conversation` and `turn-on-conversations`.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::store::{CONVERSATION, PROJECT};
use super::{Bench, Request};
use crate::trial::Running;

/// The routes that need nothing from an earlier reply.
const ROUTES: &[(&str, Request)] = &[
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
    ("usage", |_| json!({})),
    (
        "explain",
        |sample| json!({ "project": PROJECT, "occasion": "prompt", "text": sample.sentence }),
    ),
    (
        "conversations",
        |sample| json!({ "project": PROJECT, "text": sample.rare_words, "limit": 50 }),
    ),
    ("conversation", |_| json!({ "id": CONVERSATION })),
    (
        "find-in-conversations",
        |sample| json!({ "text": sample.rare_words, "limit": 12 }),
    ),
    ("status", |_| json!({})),
    (
        "reading",
        |sample| json!({ "id": sample.id, "related": 12 }),
    ),
    ("annotation", |sample| json!({ "id": sample.id })),
    (
        "lookalikes",
        |sample| json!({ "id": sample.id, "title": sample.title, "timestamp": 0 }),
    ),
    ("merge", |sample| {
        let (base, title) = (&sample.text, &sample.title);
        let (mine, theirs) = (format!("{title}\n{base}"), format!("{base}\n{title}"));
        json!({ "fields": [{ "shape": "text", "base": base, "mine": mine, "theirs": theirs }] })
    }),
    ("status-text", |_| json!({ "which": "state" })),
    ("deleted", |_| json!({ "limit": 20 })),
    ("review-group", |_| json!({ "concern": "stale" })),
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
    let ask = |route: &str, body: Value| -> Result<Value> {
        Ok(serde_json::from_str(&post(route, body)?)?)
    };
    bench.once("HTTP start, to the first map", |_| post("draw", json!({})))?;
    bench.time("HTTP page", |_, _| {
        Ok(agent.get(origin).call()?.body_mut().read_to_vec()?)
    })?;

    for (route, body) in ROUTES {
        bench.time(&format!("HTTP `{route}`"), |_, sample| {
            post(route, body(sample))
        })?;
    }
    bench.time("HTTP `delete`, then `restore`", |_, sample| {
        post("delete", json!({ "id": sample.id }))?;
        post("restore", json!({ "id": sample.id }))
    })?;
    bench.time("HTTP `today`, then `rewrite`", |_, sample| {
        let today = ask("today", json!({}))?;
        post("rewrite", json!({ "which": "state", "text": sample.text, "revision": today["state"]["revision"] }))
    })?;
    bench.time("HTTP `rewrite`, then `tick-line`", |_, sample| {
        let (old, line) = (
            ask("status-text", json!({ "which": "state" }))?,
            format!("- [ ] {}", sample.title),
        );
        post(
            "rewrite",
            json!({ "which": "state", "text": line, "revision": old["revision"] }),
        )?;
        post(
            "tick-line",
            json!({ "which": "state", "line": { "text": line, "repeats": 0 }, "is_done": true }),
        )
    })?;
    bench.time("HTTP `mark`, then `undo`", |_, sample| {
        let marked = ask(
            "mark",
            json!({ "id": sample.id, "mark": { "pinned": true } }),
        )?;
        post("undo", json!({ "key": marked["undo"] }))
    })?;
    bench.time("HTTP `apply-fix`", |_, sample| {
        let findings = json!([{ "key": sample.id, "detail": "", "waiting": [] }]);
        let failures = &ask(
            "apply-fix",
            json!({ "findings": findings, "fix": "dismiss" }),
        )?["result"];
        ensure!(*failures == json!([]), "{failures}");
        Ok(())
    })?;
    let card = |id: &str| Ok::<_, anyhow::Error>(ask("open", json!({ "id": id }))?["note"].take());
    let (newer, older) = (card(&bench.samples[1].id)?, card(&bench.samples[0].id)?);
    bench.time("HTTP `preview-merge`", |_, _| {
        let pair = json!({ "key": "", "detail": "", "waiting": [], "note": newer, "other": older });
        post("preview-merge", json!({ "findings": [pair] }))
    })?;
    let map = ask("draw", json!({ "filter": { "projects": [PROJECT] } }))?;
    let group = (map["nodes"].as_array().into_iter().flatten())
        .find(|node| node["role"].get("group").is_some())
        .context("the map has no group")?;
    bench.time("HTTP `topic`", |_, _| {
        post("topic", json!({ "id": group["id"], "filter": {} }))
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
