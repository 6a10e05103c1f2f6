//! `memoria hook`: one Claude Code event in, at most one answer out. Any exit code but 0 would show
//! as an error or block the user's prompt, so this path has no argument parser, reports no failure
//! and survives a panic.

use std::io::{IsTerminal, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, io, panic, process, thread};

use memoria_core::activity::Call;
use memoria_core::hooks::{Action, EventKind, Reply};
use memoria_core::{Memory, hooks};
use memoria_format::inert::one_line;
use memoria_format::util::OrLog;
use memoria_index::Process;
use memoria_shared::messages::Message;
use memoria_store::{Settings, Viewer, preferences};

use crate::clients;
use crate::clients::claude_code;
use crate::clients::claude_code::Input;
use crate::mcp::TOOL_NAMES;

/// How long a hook may take.
const TIME_LIMIT: Duration = Duration::from_millis(300);
/// How long a hook may take that has rules to give. They may have to be read from the files.
const RULES_TIME_LIMIT: Duration = Duration::from_secs(3);

/// Does the hook's work, if that is what this process was started for.
pub fn main() -> Option<ExitCode> {
    let arguments: Vec<String> = env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let settings = match arguments.as_slice() {
        [_, second, ..] if second == "--help" || second == "-h" => return None,
        [first, options @ ..] if first == "hook" => settings_with(options),
        // A client from before hooks had `args` runs the bare program.
        [] if !io::stdin().is_terminal() => Some(
            clients::settings()
                .ok()
                .filter(|it| claude_code::project_folder(it).is_some())?,
        ),
        _ => return None,
    };
    panic::set_hook(Box::new(|panic| {
        // A panic's message may quote the prompt.
        log::error!("the hook panicked at {:?}", panic.location());
        process::exit(0)
    }));
    if let Some(settings) = settings {
        answer(settings).or_log("answer the event");
    }
    Some(ExitCode::SUCCESS)
}

/// The folder that a hook's options name, if any. `None` if they are not a hook's options.
pub fn home_option(options: &[String]) -> Option<Option<&str>> {
    match options {
        [] => Some(None),
        [joined] => joined.strip_prefix("--home=").map(Some),
        [option, home] if option == "--home" => Some(Some(home)),
        _ => None,
    }
}

fn settings_with(options: &[String]) -> Option<Settings> {
    let mut settings = clients::settings().or_log("read the settings")?;
    if let Some(home) = home_option(options)?.filter(|home| !home.is_empty()) {
        settings.home = settings.absolute(home);
    }
    Some(settings)
}

fn answer(mut settings: Settings) -> anyhow::Result<()> {
    let chosen = settings
        .variable("MEMORIA_HOOK_MS")
        .and_then(|written| written.parse().ok())
        .map(Duration::from_millis);
    let limit = chosen.unwrap_or(TIME_LIMIT);
    let has_rules = give_up_after(limit, chosen.unwrap_or(RULES_TIME_LIMIT), settings.clone());

    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    memoria_format::json_escapes::replace_lone_surrogates(&mut bytes);
    let input = Input::parse(&bytes)?;
    if claude_code::project_folder(&settings).is_none() {
        settings.working_folder = input.cwd.clone().or(settings.working_folder);
    }
    let Some(event) = input.into_event(limit / 2) else {
        log::debug!("the event calls for nothing");
        return Ok(());
    };
    let is_briefing = matches!(
        event.kind,
        EventKind::Start { .. } | EventKind::SubagentStart
    );
    has_rules.store(
        is_briefing
            || matches!(
                event.kind,
                EventKind::Before(Action::Run(_) | Action::Edit(_))
            ),
        Ordering::Relaxed,
    );
    let memory = Memory::new(settings, Viewer::Model, Process::Hook);
    let pending = hooks::react(&memory, &event, &TOOL_NAMES);

    let mut output = io::stdout().lock();
    let Some(reply) = pending.commit() else {
        log::debug!("{}: nothing to say", event.name);
        return Ok(());
    };
    write_answer(&mut output, event.name, &reply, memory.settings())?;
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
        client: claude_code::NAME.to_owned(),
        query: None,
        size: reply.text.chars().count(),
        notes: reply.notes,
        is_briefing,
    })?)
}

/// Ends the process after `limit`. If the returned flag is set by then, it waits until
/// `rules_limit`, and tells the user that the rules were not checked.
fn give_up_after(limit: Duration, rules_limit: Duration, settings: Settings) -> Arc<AtomicBool> {
    let has_rules = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&has_rules);
    thread::spawn(move || {
        thread::sleep(limit);
        let has_rules = flag.load(Ordering::Relaxed);
        if has_rules {
            thread::sleep(rules_limit.saturating_sub(limit));
        }
        // An answer that is being recorded and written is finished first.
        let mut output = io::stdout().lock();
        log::warn!("the hook ran out of time");
        if has_rules {
            let reply = Reply {
                notices: vec![Message::new("notice-slow")],
                ..Reply::default()
            };
            write_answer(&mut output, "", &reply, &settings).or_log("tell the user");
        }
        process::exit(0)
    });
    has_rules
}

/// Writes the process's one answer. A second is dropped, since two would be no valid JSON.
fn write_answer(
    output: &mut impl Write,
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
    writeln!(
        output,
        "{}",
        claude_code::output(event_name, reply, &notices.join("\n"))
    )
}
