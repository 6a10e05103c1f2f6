//! The sample's notes. In `sample/<project>.md`, `# EPIC TASK DAYS_AGO` starts a task (`-` for
//! none), `## type Title` a note, and `: ` a further line of its header.

use std::path::Path;

use jiff::{SignedDuration, ZonedDateTime};
use memoria_format::document::dates::iso;
use memoria_format::file_names::slug;
use memoria_store::{Result, Settings};

use super::write;

const PROJECTS: [(&str, &str); 8] = [
    ("checkout-api", include_str!("sample/checkout-api.md")),
    ("storefront", include_str!("sample/storefront.md")),
    ("platform", include_str!("sample/platform.md")),
    ("faturação", include_str!("sample/faturacao.md")),
    ("yatra-app", include_str!("sample/yatra-app.md")),
    ("mishloach", include_str!("sample/mishloach.md")),
    ("global", include_str!("sample/global.md")),
    ("inbox", include_str!("sample/inbox.md")),
];

/// The files in the first project's checkout. To show drift, one file that the notes name is
/// missing, and no file holds the code that the notes quote.
const CODE: [&str; 7] = [
    "src/cart/load.ts",
    "src/http/retry.ts",
    "src/money.ts",
    "src/outbox/relay.ts",
    "src/payments/charge.ts",
    "src/payments/refund.ts",
    "src/webhooks/handler.ts",
];

pub fn write_all(settings: &Settings, checkout: &Path, now: &ZonedDateTime) -> Result<()> {
    for (project, sample) in PROJECTS {
        for task in format!("\n{sample}").split("\n# ").skip(1) {
            write_task(&settings.home.join(project), project, task, now)?;
        }
    }
    CODE.iter()
        .try_for_each(|file| write(&checkout.join(file), "export {};\n"))?;
    let config = serde_json::json!({ "projects": { "checkout-api": { "checkouts": [checkout] } } });
    write(&settings.home.join("config.json"), &config.to_string())?;
    write(
        &settings
            .home
            .join("platform/on-call.sync-conflict-20240101-090000-LAPTOP.md"),
        "# On call\n\nThe pager changes hands on Mondays.\n",
    )
}

fn write_task(folder: &Path, project: &str, task: &str, now: &ZonedDateTime) -> Result<()> {
    let mut notes = task.split("\n## ");
    let heading: Vec<_> = notes
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .collect();
    let tickets = ["epico", "tarefa"]
        .iter()
        .zip(&heading)
        .filter(|(_, key)| **key != "-");
    let tickets: String = tickets
        .map(|(field, key)| format!("{field}: {key}\n"))
        .collect();
    let began: i64 = heading
        .last()
        .and_then(|days| days.parse::<i64>().ok())
        .unwrap_or_default()
        * 24;
    for (note, index) in notes.zip(0..) {
        let (first_line, rest) = note.split_once('\n').unwrap_or_default();
        let (kind, title) = first_line.split_once(' ').unwrap_or_default();
        let (header, text): (Vec<_>, Vec<_>) =
            rest.lines().partition(|line| line.starts_with(": "));
        let header: String = header
            .iter()
            .map(|line| format!("{}\n", &line[2..]))
            .collect();
        let time = now.saturating_sub(SignedDuration::from_hours(
            began - index * (began / 4).min(22),
        ));
        let (date, text) = (iso(&time), text.join("\n"));
        let file = format!(
            "---\ntipo: {kind}\ntitulo: {title}\nprojeto: {project}\n{tickets}{header}data: '{date}'\n---\n\n{text}\n"
        );
        write(
            &folder.join(format!("{}-{}.md", time.date(), slug(title))),
            &file,
        )?;
    }
    Ok(())
}
