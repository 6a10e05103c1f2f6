//! `memoria import`: what other tools have saved.

use std::collections::BTreeMap;

use memoria_core::import::{self, Options, Report, Store};
use memoria_shared::messages::Message;
use memoria_store::Error;

use crate::terminal::{Terminal, inert, quoted};

/// How many of the records that were skipped for one reason are named.
const MOST_NAMED: usize = 10;

#[derive(clap::Args)]
pub struct Import {
    /// A database, an export, a rules folder or a repository [default: the usual places]
    path: Option<String>,
    /// Say what would be imported, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The project of the memories that have none [default: inbox]
    #[arg(long, visible_alias = "project")]
    projeto: Option<String>,
}

impl Import {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let found = import::find(&terminal.settings, self.path.as_deref())?;
        for folder in &found.markdown {
            let path = quoted(&folder.to_string_lossy());
            terminal.print(&inert(
                &terminal.text(&Message::new("import-markdown").with("path", path)),
            ))?;
        }
        if found.stores.is_empty() && found.markdown.is_empty() {
            terminal.tell(&Message::new("import-nothing"));
        }
        let (memory, mut failures, mut has_added) = (terminal.memory(), Vec::<Error>::new(), false);
        for store in &found.stores {
            let options = Options {
                is_dry_run: self.dry_run,
                project: self.projeto.as_deref(),
                progress: &terminal.progress("import-importing"),
            };
            // One store that cannot be read does not keep the others out.
            match import::import(&memory, store, &options) {
                Ok(report) => {
                    has_added |= !report.added.is_empty();
                    terminal.print(&inert(&self.describe(terminal, store, &report)))?;
                }
                Err(error) => failures.push(error),
            }
        }
        if has_added && !self.dry_run {
            import::index(&memory)?;
        }
        let last = failures.pop();
        failures
            .iter()
            .for_each(|error| terminal.tell(&error.message()));
        last.map_or(Ok(()), |error| Err(error.into()))
    }

    fn describe(&self, terminal: &Terminal, store: &Store, report: &Report) -> String {
        let mut lines = vec![
            Message::new(if self.dry_run {
                "import-would-add"
            } else {
                "import-added"
            })
            .count("count", report.added.values().sum())
            .count("present", report.already_there)
            .count("secrets", report.secrets),
        ];
        lines.extend(report.added.iter().map(|(project, count)| {
            Message::new("import-project")
                .with("name", project)
                .count("count", *count)
        }));
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        for (name, reason) in &report.skipped {
            by_reason
                .entry(terminal.text(reason))
                .or_default()
                .push(name.as_str());
        }
        lines.extend(by_reason.into_iter().map(|(reason, names)| {
            let named = names.iter().copied().take(MOST_NAMED);
            let named = Vec::from_iter(named.chain(names.get(MOST_NAMED).map(|_| "…")));
            Message::new("import-skipped")
                .count("count", names.len())
                .with("names", named.join(", "))
                .with("reason", reason)
        }));
        if !(self.dry_run || report.added.is_empty()) {
            lines.push(Message::new("import-undo").with("tag", store.tool.tag()));
        }
        let lines: String = lines
            .iter()
            .map(|line| format!("\n  {}", terminal.text(line)))
            .collect();
        format!("{}: {}{lines}", store.tool.name(), store.path.display())
    }
}
