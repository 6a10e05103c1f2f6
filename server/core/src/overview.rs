//! The user's whole situation: the briefing and the journal together, within a budget.

use memoria_format::budget::{characters, share_out, take};
use memoria_format::limits::shorten;
use memoria_shared::status_file::StatusFile;
use memoria_store::{Error, Result};

use crate::briefing::{Briefing, Topic};
use crate::journal::{Journal, JournalEntry, RECENT_DAYS, project_label, sections, starter};
use crate::{Memory, ToolNames, briefing};

const CHARACTERS: usize = 14_000;
/// The part of the budget reserved for the headings, and for saying what was left out.
const FRAME_CHARACTERS: usize = 1_400;
const LINE_CHARACTERS: usize = 600;
const MOST_LINES: usize = 30;
/// Without this warning, a model would replace a section with just the part that it saw.
const CUT: &str = "[cut: read the file before updating this section]\n\n";
const LOGS: usize = 3;

/// Pieces of text that share a budget, and what to say of those that do not fit.
struct Part {
    heading: String,
    pieces: Vec<String>,
    /// How many items there are in all, including those that were never made into pieces.
    total: usize,
    unit: &'static str,
    /// Where the model can read what does not fit.
    source: String,
    /// The status file whose sections the pieces are, with its whole text. Sections share the
    /// part's budget, so that a long one does not push out those below it.
    status_file: Option<(StatusFile, String)>,
}

/// The overview, in at most 14,000 characters.
pub fn overview(memory: &Memory, tools: &ToolNames) -> Result<Briefing> {
    let journal = Journal::open(memory)?;
    let today = format!("Today is {}.", journal.today().strftime("%A, %F"));
    // If one file cannot be read, the model gets a remark and all the rest.
    let mut remarks = Vec::new();
    let mut or_remark = |error: Error| remarks.push(shorten(&error.to_string(), 250));
    let briefing = briefing::briefing(
        memory,
        &[Topic::Pinned, Topic::Task, Topic::Deadlines, Topic::Rules],
        tools,
    )
    .map_err(&mut or_remark)
    .unwrap_or_default();
    let parts = [
        status_file(&journal, StatusFile::Context, tools),
        status_file(&journal, StatusFile::State, tools),
        open_items(&journal, tools),
        Ok(activity(&journal, tools)),
        Ok(logs(&journal, tools)),
    ];
    let parts: Vec<Part> = parts
        .into_iter()
        .filter_map(|part| part.map_err(&mut or_remark).ok())
        .collect();
    remarks.extend(
        journal
            .conflicts()
            .iter()
            .map(|problem| shorten(&problem.to_string(), 250)),
    );
    let due = journal.due_for_archive();
    let days = journal.layout().retention_days;
    remarks.extend((due > 0).then(|| {
        format!("Archiving is due: {due} summaries and log entries are {days} days old or more. Call {}.", tools.archive)
    }));

    let taken: usize = remarks
        .iter()
        .chain([&today, &briefing.text])
        .map(|text| characters(text))
        .sum();
    let needs: Vec<usize> = parts.iter().map(|part| part.needs().iter().sum()).collect();
    let mut missing = vec![0; parts.len()];
    let texts = share_out(
        &needs,
        (CHARACTERS - FRAME_CHARACTERS).saturating_sub(taken),
        |number, room| {
            let part = &parts[number];
            let (text, count) = if part.status_file.is_some() {
                part.sections_within(room)
            } else {
                part.lines_within(room)
            };
            missing[number] = count;
            text
        },
    );
    let (mut blocks, mut left_out) = (vec![today, briefing.text], Vec::new());
    for ((part, text), missing) in parts.iter().zip(texts).zip(&missing) {
        if let Some((which, whole)) = &part.status_file {
            // Lines that were cut count as unseen, so an update of their section keeps them.
            let seen = text.replace(CUT, "");
            journal.record_shown(*which, if *missing > 0 { &seen } else { whole });
        }
        blocks
            .extend((!text.is_empty()).then(|| format!("# {}\n{}", part.heading, text.trim_end())));
        left_out
            .extend((*missing > 0).then(|| format!("{missing} {} ({})", part.unit, part.source)));
    }
    remarks.extend((!left_out.is_empty()).then(|| format!("Left out: {}.", left_out.join("; "))));
    blocks.push(remarks.join("\n"));
    blocks.retain(|block| !block.is_empty());
    Ok(Briefing {
        text: blocks.join("\n\n"),
        left_out: briefing.left_out + missing.iter().sum::<usize>(),
        ..briefing
    })
}

fn status_file(journal: &Journal, which: StatusFile, tools: &ToolNames) -> Result<Part> {
    let path = shorten(journal.status_file_path(which), 100);
    let (heading, unit, source) = match which {
        StatusFile::Context => (
            "Context",
            "lines of the context file",
            format!("{} {path}", tools.read_file),
        ),
        StatusFile::State => (
            "State",
            "lines of the state file",
            tools.read_state.to_owned(),
        ),
    };
    let file = journal
        .status_file(which)?
        .filter(|file| file.text != starter(which));
    let body = match &file {
        Some(file) => file.body(),
        None if which == StatusFile::Context => &format!(
            "The context file has nothing yet. {} fills its sections: deadlines, active work, projects, personal, technical.",
            tools.update_context
        ),
        None => "",
    };
    let starts: Vec<usize> = [0]
        .into_iter()
        .chain(sections(body).iter().map(|section| section.start))
        .chain([body.len()])
        .collect();
    let pieces: Vec<String> = starts
        .windows(2)
        .map(|pair| body[pair[0]..pair[1]].to_owned())
        .collect();
    Ok(Part {
        heading: format!("{heading} ({path})"),
        total: pieces.len(),
        pieces,
        unit,
        source,
        status_file: Some((
            which,
            file.as_ref()
                .map_or(starter(which), |file| &file.text)
                .to_owned(),
        )),
    })
}

fn open_items(journal: &Journal, tools: &ToolNames) -> Result<Part> {
    let items = journal.open_items()?.open;
    let of = |is_here| {
        items
            .iter()
            .filter(move |item| journal.is_here(item) == is_here)
    };
    let lines = of(true).chain(of(false)).map(|item| item.line());
    Ok(Part::list(
        "Open items",
        lines,
        items.len(),
        "open items",
        tools.list_open_items,
    ))
}

fn activity(journal: &Journal, tools: &ToolNames) -> Part {
    let mut summaries: Vec<&JournalEntry> = journal.recent_summaries(RECENT_DAYS).collect();
    // With no recent summary, as after a weekend or a holiday, the last summary still says where
    // the work stands.
    if summaries.is_empty() {
        summaries.extend(journal.summaries().find(|summary| summary.day.is_some()));
    }
    if !summaries.iter().any(|summary| journal.is_own(summary)) {
        summaries.extend(
            journal
                .summaries()
                .find(|summary| summary.day.is_some() && journal.is_own(summary)),
        );
    }
    let is_mixed = summaries.iter().any(|summary| journal.is_own(summary))
        && !summaries.iter().all(|summary| journal.is_own(summary));
    summaries.sort_by_key(|summary| !journal.is_own(summary));
    let lines = summaries
        .iter()
        .map(|summary| format!("- {} {}", summary.day.unwrap_or_default(), summary.line()));
    Part::list(
        if is_mixed {
            "Recent activity, this project's first"
        } else {
            "Recent activity, newest first"
        },
        lines,
        summaries.len(),
        "summaries",
        tools.list_summaries,
    )
}

fn logs(journal: &Journal, tools: &ToolNames) -> Part {
    let line = |log: &JournalEntry| {
        let day = log.day.map(|day| format!("{day} ")).unwrap_or_default();
        let label = project_label(log.project.as_deref());
        format!("- {day}{label}{} ({})", log.title, log.path)
    };
    let lines: Vec<String> = journal.logs().take(LOGS).map(line).collect();
    let total = lines.len();
    Part::list(
        "Latest log entries",
        lines.into_iter(),
        total,
        "log entries",
        tools.list_files,
    )
}

impl Part {
    fn list(
        heading: &str,
        lines: impl Iterator<Item = String>,
        total: usize,
        unit: &'static str,
        source: &str,
    ) -> Self {
        let pieces = lines
            .take(MOST_LINES)
            .map(|line| shorten(&line, LINE_CHARACTERS) + "\n")
            .collect();
        Self {
            heading: heading.to_owned(),
            pieces,
            total,
            unit,
            source: source.to_owned(),
            status_file: None,
        }
    }

    fn needs(&self) -> Vec<usize> {
        self.pieces.iter().map(|piece| characters(piece)).collect()
    }

    fn lines_within(&self, room: usize) -> (String, usize) {
        let shown = fitting(self.pieces.iter().map(String::as_str), room);
        (shown.concat(), self.total - shown.len())
    }

    fn sections_within(&self, room: usize) -> (String, usize) {
        let (needs, mut missing) = (self.needs(), 0);
        let kept = share_out(&needs, room, |number, room| {
            let section = &self.pieces[number];
            if needs[number] <= room {
                return section.clone();
            }
            let lines = fitting(
                section.split_inclusive('\n'),
                room.saturating_sub(CUT.len()),
            );
            missing += section
                .lines()
                .skip(lines.len())
                .filter(|line| !line.trim().is_empty())
                .count();
            if lines.is_empty() {
                String::new()
            } else {
                lines.concat() + CUT
            }
        });
        (kept.concat(), missing)
    }
}

/// The first of the pieces, as many as fit whole.
fn fitting<'a>(pieces: impl Iterator<Item = &'a str>, mut room: usize) -> Vec<&'a str> {
    pieces.take_while(|piece| take(&mut room, piece)).collect()
}
