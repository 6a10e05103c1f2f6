//! How commands talk to a person: results on stdout, all else on stderr, in their language.

use std::cell::OnceCell;
use std::io;
use std::io::Write;
use std::process::ExitCode;
use std::sync::Mutex;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use memoria_core::Memory;
use memoria_index::{Process, Progress};
use memoria_shared::messages::{Language, Message};
use memoria_store::{Error, Settings, Viewer, preferences};
use serde::Serialize;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const MATCHED: Style = AnsiColor::Yellow.on_default().bold();
const FAILED: Style = AnsiColor::Red.on_default().bold();

/// The fewest files that get a progress bar. Fewer are indexed before a bar could be read.
const FILES_WORTH_A_BAR: usize = 2000;

pub struct Terminal {
    pub settings: Settings,
    language: OnceCell<Language>,
}

#[derive(clap::Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Terminal {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            language: OnceCell::new(),
        }
    }

    pub fn language(&self) -> Language {
        *self
            .language
            .get_or_init(|| preferences::language(&self.settings))
    }

    pub fn text(&self, message: &Message) -> String {
        message.text(self.language())
    }

    /// The store as a person sees it, with a progress bar whenever much has to be indexed.
    /// Any fault that the user has to mend is told first.
    pub fn memory(&self) -> Memory {
        let (settings, bar) = (self.settings.clone(), Mutex::new(None));
        let report = move |Progress { done, total }| {
            if total >= FILES_WORTH_A_BAR
                && (done % 64 == 0 || done == total)
                && let Ok(mut bar) = bar.lock()
            {
                bar.get_or_insert_with(|| progress_bar(total, preferences::language(&settings)))
                    .set_position(done as u64);
                bar.take_if(|_| done == total);
            }
        };
        let memory = Memory::reporting(
            self.settings.clone(),
            Viewer::Person,
            Process::Command,
            report,
        );
        // Unreadable settings are told later, as the command's error.
        let faults = memory.scope().map(|scope| scope.faults);
        faults.iter().flatten().for_each(|fault| self.tell(fault));
        memory
    }

    /// A function that takes how much is done and the total, and shows a bar if the total is large.
    pub fn progress(&self, label: &str) -> impl Fn(usize, usize) {
        let (bar, label) = (OnceCell::new(), self.text(&Message::new(label)));
        move |done, total| {
            if total >= FILES_WORTH_A_BAR {
                bar.get_or_init(|| {
                    progress_bar(total, self.language()).with_message(label.clone())
                })
                .set_position(done as u64);
            }
        }
    }

    /// Prints a result on stdout.
    pub fn print(&self, text: &str) -> anyhow::Result<()> {
        Ok(anstream::stdout().write_all([text, "\n"].concat().as_bytes())?)
    }

    /// Prints a result, as JSON if that was asked for. Prints nothing for an empty text.
    pub fn print_as<T: Serialize>(
        &self,
        format: &Format,
        value: &T,
        text: impl FnOnce(&T) -> String,
    ) -> anyhow::Result<()> {
        let text = if format.json {
            serde_json::to_string_pretty(value)?
        } else {
            text(value)
        };
        if text.is_empty() {
            Ok(())
        } else {
            self.print(&text)
        }
    }

    /// Prints a message that is not a result, on stderr.
    pub fn tell(&self, message: &Message) {
        // With stderr closed there is nobody to tell.
        let _ = writeln!(anstream::stderr(), "{}", inert(&self.text(message)));
    }
}

pub fn fail(error: &anyhow::Error, language: Language) -> ExitCode {
    // A broken pipe is no failure: the reader, such as `head`, has all that it wants.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let cause = cause(error, language);
    let _ = writeln!(
        anstream::stderr(),
        "{} {}",
        styled(FAILED, &Message::new("cli-error").text(language)),
        inert(&cause)
    );
    ExitCode::FAILURE
}

pub fn cause(error: &anyhow::Error, language: Language) -> String {
    error.downcast_ref::<Error>().map_or_else(
        || format!("{error:#}"),
        |error| error.message().text(language),
    )
}

/// Users' text in a style.
pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", inert(text))
}

/// Users' text without the control characters that a terminal would obey.
pub fn inert(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
        "\u{fffd}",
    )
}

/// Users' text as one argument of a command that they may paste into a shell.
pub fn quoted(word: &str) -> String {
    if !cfg!(windows) {
        return shlex::try_quote(word).unwrap_or_default().into_owned();
    }
    // Both cmd and PowerShell take double quotes, and no Windows path holds one. PowerShell still
    // obeys these characters inside double quotes, so they are escaped.
    let escaped = ['`', '$', '“', '”', '„']
        .iter()
        .fold(word.to_owned(), |word, c| {
            word.replace(*c, &format!("`{c}"))
        });
    format!("\"{escaped}\"")
}

fn progress_bar(total: usize, language: Language) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_message(Message::new("cli-indexing").text(language))
        .with_finish(ProgressFinish::AndClear)
}
