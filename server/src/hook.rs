//! `memoria hook`: one event of a client in, at most one answer out. Any exit code but 0 would show
//! as an error or block the user's prompt, so this path has no argument parser, reports no failure
//! and survives a panic.

use std::io::{BufRead, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;
use std::{env, io, panic, process, thread};

use memoria_core::activity::Call;
use memoria_core::hooks::{Action, EventKind, Reply};
use memoria_core::{Memory, hooks};
use memoria_format::inert::one_line;
use memoria_format::util::OrLog;
use memoria_index::Process;
use memoria_shared::messages::Message;
use memoria_store::conversations::Caller;
use memoria_store::{Settings, Viewer, preferences};

use crate::clients::dialect::{Dialect, Payload};
use crate::clients::{self, Client, claude_code};
use crate::mcp::TOOL_NAMES;

/// How long a hook may take.
const TIME_LIMIT: Duration = Duration::from_millis(300);
/// How long a hook may take that has rules to give. They may have to be read from the files.
const RULES_TIME_LIMIT: Duration = Duration::from_secs(3);
/// How long a bare `memoria` waits to see whether an open stdin brings an event.
const WAIT_FOR_EVENT: Duration = Duration::from_secs(2);

/// The words after `hook` on a command line.
pub struct Options<'a> {
    pub client: &'static Client,
    pub home: Option<&'a str>,
}

impl<'a> Options<'a> {
    /// `None` if the words are not a hook's options.
    pub fn parse(words: &'a [String]) -> Option<Self> {
        let mut options = Self {
            client: &claude_code::CLIENT,
            home: None,
        };
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word
                .split_once('=')
                .or_else(|| Some((word, words.next()?)))?
            {
                ("--home", home) => options.home = Some(home),
                ("--client", id) => options.client = Client::by_id(id)?,
                _ => return None,
            }
        }
        Some(options)
    }
}

/// Does the hook's work, if that is what this process was started for.
pub fn main() -> Option<ExitCode> {
    let arguments: Vec<String> = env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let words = match arguments.as_slice() {
        [_, second, ..] if second == "--help" || second == "-h" => return None,
        [first, words @ ..] if first == "hook" => words,
        // Several clients drop a hook's `args`, and run the bare program.
        [] if is_handed_an_event() => &[],
        _ => return None,
    };
    panic::set_hook(Box::new(|panic| {
        // A panic's message may quote the prompt.
        log::error!("the hook panicked at {:?}", panic.location());
        process::exit(0)
    }));
    if let Some(options) = Options::parse(words) {
        answer(&options).or_log("answer the event");
    }
    Some(ExitCode::SUCCESS)
}

/// A launcher gives the window no input, and a client gives a hook a JSON object at once.
fn is_handed_an_event() -> bool {
    if io::stdin().is_terminal() {
        return false;
    }
    if clients::settings().is_ok_and(|settings| claude_code::is_parent(&settings)) {
        return true;
    }
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        // The bytes stay in stdin's buffer. A byte order mark may come before the brace.
        let is_json = io::stdin()
            .lock()
            .fill_buf()
            .is_ok_and(|start| matches!(start.trim_ascii_start(), [b'{' | 0xef | 0xfe | 0xff, ..]));
        sender.send(is_json)
    });
    receiver.recv_timeout(WAIT_FOR_EVENT).unwrap_or(false)
}

fn answer(options: &Options) -> anyhow::Result<()> {
    let mut settings = clients::settings()?;
    if let Some(home) = options.home.filter(|home| !home.is_empty()) {
        settings.home = settings.absolute(home);
    }
    let chosen = settings
        .variable("MEMORIA_HOOK_MS")
        .and_then(|written| written.parse().ok())
        .map(Duration::from_millis);
    let limit = chosen.unwrap_or(TIME_LIMIT);
    let with_rules = give_up_after(limit, chosen.unwrap_or(RULES_TIME_LIMIT), settings.clone());

    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    memoria_format::json_escapes::replace_lone_surrogates(&mut bytes);
    let mut payload = Payload::parse(&bytes)?;
    let client = options.client.sender(&payload, &settings);
    let Some(dialect) = client.hooks.as_ref().map(|hooks| &hooks.dialect) else {
        return Ok(());
    };
    (dialect.normalise)(&mut payload, &settings);
    if claude_code::project_folder(&settings).is_none() {
        settings.working_folder = payload.project_folder().or(settings.working_folder);
    }
    let Some(event) = dialect.event(&payload, limit / 2) else {
        log::debug!("the event calls for nothing");
        return Ok(());
    };
    let is_briefing = matches!(
        event.kind,
        EventKind::Start { .. } | EventKind::SubagentStart
    );
    if is_briefing
        || matches!(
            event.kind,
            EventKind::Before(Action::Run(_) | Action::Edit(_))
        )
    {
        with_rules.get_or_init(|| dialect);
    }
    let caller = payload
        .transcript()
        .map(Caller::Writing)
        .unwrap_or_default();
    let memory = Memory::new(settings, Viewer::Model, Process::Hook).called_by(caller);
    let pending = hooks::react(&memory, &event, &TOOL_NAMES);

    let mut output = io::stdout().lock();
    let Some(reply) = pending.commit().map(|reply| dialect.adapt(reply)) else {
        log::debug!("{}: nothing to say", event.name);
        return Ok(());
    };
    write_answer(
        &mut output,
        dialect,
        payload.event_name(),
        &reply,
        memory.settings(),
    )?;
    drop(output);
    log::debug!(
        "{}: gave {:?}, with the verdict {:?}",
        event.name,
        reply.notes,
        reply.verdict
    );
    if reply.text.is_empty() {
        return Ok(());
    }
    Ok(memory.activity().record(&Call {
        tool: event.name.to_owned(),
        client: client.id.to_owned(),
        query: None,
        size: reply.text.chars().count(),
        notes: reply.notes,
        pointers: reply.pointers,
        has_held: reply.verdict.is_some(),
        is_briefing,
    })?)
}

/// Ends the process after `limit`. If the returned cell has a dialect by then, it waits until
/// `rules_limit`, and tells the user that the rules were not checked.
fn give_up_after(
    limit: Duration,
    rules_limit: Duration,
    settings: Settings,
) -> Arc<OnceLock<&'static Dialect>> {
    let with_rules = Arc::new(OnceLock::new());
    let cell = Arc::clone(&with_rules);
    thread::spawn(move || {
        thread::sleep(limit);
        let dialect = cell.get().copied();
        if dialect.is_some() {
            thread::sleep(rules_limit.saturating_sub(limit));
        }
        // An answer that is being recorded and written is finished first.
        let mut output = io::stdout().lock();
        log::warn!("the hook ran out of time");
        if let Some(dialect) = dialect {
            let reply = Reply {
                notices: vec![Message::new("notice-slow")],
                ..Reply::default()
            };
            write_answer(&mut output, dialect, "", &reply, &settings).or_log("tell the user");
        }
        process::exit(0)
    });
    with_rules
}

/// Writes the process's one answer. A second is dropped, since two would be no valid JSON.
fn write_answer(
    output: &mut impl Write,
    dialect: &Dialect,
    event_name: &str,
    reply: &Reply,
    settings: &Settings,
) -> io::Result<()> {
    static IS_WRITTEN: AtomicBool = AtomicBool::new(false);
    if IS_WRITTEN.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    let notices: Vec<String> = reply
        .notices
        .iter()
        .map(|notice| one_line(&notice.text(preferences::language(settings))))
        .collect();
    let answer = (dialect.answer)(event_name, reply, &notices.join("\n"));
    if answer.as_object().is_some_and(|fields| fields.is_empty()) {
        return Ok(());
    }
    writeln!(output, "{answer}")
}
