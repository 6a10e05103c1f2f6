//! The sample's journal, and a few memories of Claude Code's own.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use jiff::{ToSpan, ZonedDateTime};
use memoria_store::sources::auto_memory;
use memoria_store::{Error, JOURNAL_FOLDER, Result, Settings};

use super::write;

/// The sample's journal entries: days ago, project, highlights, and the item left open.
const SESSIONS: [(i32, &str, &str, &str); 4] = [
    (
        6,
        "mishloach",
        "Live courier tracking is out to every city.",
        "Measure battery use on older Android phones",
    ),
    (
        4,
        "platform",
        "Rehearsed the flash sale at three times last year's peak.",
        "Write the flash sale runbook",
    ),
    (
        2,
        "checkout-api",
        "Moved the orders list to cursors; reservations are steady at 10%.",
        "Raise reserve-stock to half of traffic",
    ),
    (
        0,
        "storefront",
        "Found why prices were stale, and limited the offline cache to images.",
        "Tell support that the old prices are fixed",
    ),
];

const STATE: &str = "# Current State

## Focus
Getting checkout ready for the flash sale.

## Next steps
- Roll out stock reservations to everyone
- Raise the connection pool: [[PgBouncer breaks prepared statements]]

## Blocker
The gateway has not confirmed our higher rate limit.
";

/// The sample's Claude Code memories: name, type, description and text.
const AUTO_MEMORIES: [[&str; 4]; 3] = [
    [
        "Prefers small pull requests",
        "feedback",
        "One change for each pull request",
        "Refactor in a pull request of its own, before the feature.",
    ],
    [
        "Leads the payments team",
        "user",
        "Knows Postgres well, and React less",
        "Explain front-end changes by comparison with the back end.",
    ],
    [
        "Checkout dashboards",
        "reference",
        "Where to look during an incident",
        "Start with approvals by country, then the outbox's lag.",
    ],
];

pub fn write_all(
    settings: &Settings,
    user_home: &Path,
    checkout: &Path,
    now: &ZonedDateTime,
) -> Result<()> {
    let (root, day) = (settings.home.join(JOURNAL_FOLDER), |ahead: i32| {
        now.date().saturating_add(ahead.days())
    });
    for (ago, project, highlights, open) in SESSIONS {
        let date = day(-ago);
        let header = format!(
            "---\ndate: {date}\nsession_type: work\nproject: {project}\nhighlights: {highlights}\n---"
        );
        write(
            &root.join(format!("sessions/{date}_work.md")),
            &format!(
                "{header}\n\n# Session: work — {date}\n\n{highlights}\n\n## Open items\n- {open}\n"
            ),
        )?;
    }
    let deadlines = [
        (-2, "Send the security questionnaire"),
        (1, "Freeze changes for the sale"),
        (6, "Flash sale opens"),
        (27, "Renew the wildcard certificate"),
    ];
    let deadlines: String = deadlines
        .iter()
        .map(|(ahead, what)| format!("- {} {what}\n", day(*ahead)))
        .collect();
    let context = format!(
        "# My Current Situation\n\n## Deadlines\n{deadlines}\n## Active work\n- **PAY-185** stock reservations\n- **OPS-363** capacity for the sale\n"
    );
    write(&root.join("context/context.md"), &context)?;
    write(&root.join("_state.md"), STATE)?;

    let opened = serde_json::json!({ "projects": { checkout.to_string_lossy(): {} } });
    write(&user_home.join(".claude.json"), &opened.to_string())?;
    let checkout = auto_memory::id::of(checkout);
    for ([name, kind, description, text], months_ago) in AUTO_MEMORIES.into_iter().zip(1..) {
        let path = user_home.join(format!(".claude/projects/{checkout}/memory/{kind}.md"));
        write(
            &path,
            &format!(
                "---\nname: {name}\ndescription: {description}\ntype: {kind}\n---\n\n{text}\n"
            ),
        )?;
        // Claude Code's memories are dated only by their file's modification time.
        let modified = SystemTime::now() - Duration::from_hours(months_ago * 30 * 24);
        File::options()
            .write(true)
            .open(&path)
            .and_then(|file| file.set_modified(modified))
            .map_err(Error::io(&path))?;
    }
    Ok(())
}
