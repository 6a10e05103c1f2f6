//! The journal's tools, over stdio.

mod archive;
mod deadlines;
mod entries;
mod files;
mod lost_text;
mod open_items;
mod privacy;
mod searches;
mod sheets;
mod tools;
mod year;

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::support::{Client, Home, files_below, write};

const CONTEXT: &str = "context/context.md";
const TRACKER: &str = "sessions/_processed.json";
const CONTEXT_BUDGET: usize = 14_000;

/// A home whose journal is in a folder of its own, in a zone where it is about noon, so that no
/// test crosses midnight.
struct Diary {
    home: Home,
    root: PathBuf,
    today: Date,
}

impl Diary {
    fn new() -> Self {
        let (mut home, now) = (
            Home::new(),
            Timestamp::now().to_zoned_datetime(TimeZone::UTC),
        );
        let root = home.user.join("my journal");
        home.set("MEMORIA_ROOT", &root);
        home.set("TZ", format!("NOON{}", now.hour() - 12));
        Self {
            home,
            root,
            today: now.date(),
        }
    }

    fn day(&self, ahead: i32) -> Date {
        self.today + ahead.days()
    }

    fn put(&self, relative: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        write(&self.root.join(relative), bytes)
    }

    #[track_caller]
    fn text(&self, relative: &str) -> String {
        fs::read_to_string(self.root.join(relative)).unwrap()
    }

    /// A summary as memoria-mcp writes it; `lists` is what follows the highlights. Returns its file
    /// name.
    fn summary(&self, ahead: i32, kind: &str, highlights: &str, lists: &str) -> String {
        let name = format!("{}_{kind}.md", self.day(ahead));
        self.put(
            &format!("sessions/{name}"),
            summary_text(self.day(ahead), kind, highlights, lists),
        );
        name
    }

    fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        files_below(&self.root)
            .into_iter()
            .map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect()
    }

    /// Whether some earlier version in the history has this text.
    fn history_has(&self, text: &str) -> bool {
        files_below(&self.notes.join(".historico"))
            .iter()
            .any(|path| fs::read_to_string(path).unwrap().contains(text))
    }
}

impl Deref for Diary {
    type Target = Home;

    fn deref(&self) -> &Home {
        &self.home
    }
}

impl DerefMut for Diary {
    fn deref_mut(&mut self) -> &mut Home {
        &mut self.home
    }
}

fn summary_text(day: Date, kind: &str, highlights: &str, lists: &str) -> String {
    let header = format!("---\ndate: {day}\nsession_type: {kind}\nhighlights: {highlights}\n---");
    format!("{header}\n\n# Session: {kind} — {day}\n\n{highlights}\n{lists}")
}

impl Client {
    /// Calls a tool that needs no arguments.
    #[track_caller]
    pub fn ask(&mut self, tool: &str) -> String {
        self.call(tool, json!({}))
    }

    /// The path of the summary.
    #[track_caller]
    fn summarise(&mut self, highlights: &str, open_items: &[&str]) -> String {
        let arguments =
            json!({ "session_type": "work", "highlights": highlights, "open_items": open_items });
        saved_path(&self.call("log_session_summary", arguments))
    }

    #[track_caller]
    fn archive_now(&mut self) -> String {
        self.call("archive", json!({ "dry_run": false }))
    }
}

#[track_caller]
fn saved_path(reply: &str) -> String {
    reply
        .lines()
        .next()
        .unwrap()
        .strip_prefix("OK: saved ")
        .unwrap()
        .to_owned()
}

fn file(path: &str, content: &str) -> Value {
    json!({ "path": path, "content": content })
}
