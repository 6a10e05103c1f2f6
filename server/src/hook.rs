//! `memoria hook`: one Claude Code event in, at most one answer out. Any exit code but 0 would show
//! as an error or block the user's prompt, so this path has no argument parser, reports no failure
//! and survives a panic.

use std::io::{IsTerminal, Read, Write};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, io, panic, process, thread};

use memoria_core::activity::Call;
use memoria_core::hooks::EventKind;
use memoria_core::{Memory, hooks};
use memoria_format::util::OrLog;
use memoria_index::Process;
use memoria_store::{Settings, Viewer};

use crate::clients;
use crate::clients::claude_code;
use crate::clients::claude_code::Input;
use crate::mcp::TOOL_NAMES;

const TIME_LIMIT_MILLISECONDS: u64 = 300;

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
    let limit = settings
        .variable("MEMORIA_HOOK_MS")
        .and_then(|written| written.parse().ok());
    let limit = Duration::from_millis(limit.unwrap_or(TIME_LIMIT_MILLISECONDS));
    thread::spawn(move || {
        thread::sleep(limit);
        // An answer that is being recorded and written is finished first.
        let _output = io::stdout().lock();
        log::warn!("the hook ran out of time after {limit:?}");
        process::exit(0)
    });

    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let input = Input::parse(&bytes)?;
    if claude_code::project_folder(&settings).is_none() {
        settings.working_folder = input.cwd.clone().or(settings.working_folder);
    }
    let Some(event) = input.into_event(limit / 2) else {
        log::debug!("the event calls for nothing");
        return Ok(());
    };
    let memory = Memory::new(settings, Viewer::Model, Process::Hook);
    let pending = hooks::react(&memory, &event, &TOOL_NAMES)?;

    let mut output = io::stdout().lock();
    let Some(reply) = pending.commit() else {
        log::debug!("{}: nothing to say", event.name);
        return Ok(());
    };
    writeln!(output, "{}", claude_code::output(event.name, &reply))?;
    drop(output);
    log::debug!(
        "{}: gave {:?}, with the verdict {:?}",
        event.name,
        reply.notes,
        reply.verdict
    );

    Ok(memory.activity().record(&Call {
        tool: event.name.to_owned(),
        client: claude_code::NAME.to_owned(),
        query: None,
        size: reply.text.chars().count(),
        notes: reply.notes,
        is_briefing: matches!(event.kind, EventKind::Start { .. }),
    })?)
}
