//! `memoria hook`: one Claude Code event in, at most one answer out. Any exit code but 0 would show as an error or
//! block the user's prompt, so this path has no argument parser, reports no failure and survives a panic.

mod protocol;

use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, panic, process, thread};

use memoria_core::activity::Call;
use memoria_core::{Freshness, Memory, Settings, Viewer};
use protocol::Input;

const TIME_LIMIT_MILLISECONDS: u64 = 300;

/// Does the hook's work, if that is what this process was started for.
pub fn main() -> Option<ExitCode> {
    let arguments: Vec<String> = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let settings = match arguments.as_slice() {
        [_, second, ..] if second == "--help" || second == "-h" => return None,
        [first, options @ ..] if first == "hook" => settings_with(options),
        // A client from before hooks had `args` runs the bare program.
        [] if !io::stdin().is_terminal() => {
            Some(Settings::from_environment().ok().filter(|it| it.variable("CLAUDE_PROJECT_DIR").is_some())?)
        }
        _ => return None,
    };
    panic::set_hook(Box::new(|_| process::exit(0)));
    settings.map(answer);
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
    let mut settings = Settings::from_environment().ok()?;
    if let Some(home) = home_option(options)?.filter(|home| !home.is_empty()) {
        settings.home = settings.absolute(home);
    }
    Some(settings)
}

fn answer(mut settings: Settings) -> anyhow::Result<()> {
    let limit = settings.variable("MEMORIA_HOOK_MS").and_then(|written| written.parse().ok());
    let limit = Duration::from_millis(limit.unwrap_or(TIME_LIMIT_MILLISECONDS));
    thread::spawn(move || {
        thread::sleep(limit);
        // An answer that is being recorded and written is finished first.
        let _output = io::stdout().lock();
        process::exit(0)
    });

    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let input = Input::parse(&bytes)?;
    if settings.variable("CLAUDE_PROJECT_DIR").is_none() {
        settings.working_folder = input.cwd.clone().or(settings.working_folder);
    }
    let Some(event) = input.into_event(limit / 2) else { return Ok(()) };
    let memory = Memory::new(settings, Viewer::Model, Freshness::AsIndexed);
    let reaction = memory.react(&event)?;

    let mut output = io::stdout().lock();
    let Some(speech) = reaction.commit() else { return Ok(()) };
    writeln!(output, "{}", protocol::output(event.moment.name(), &speech))?;
    drop(output);

    let (tool, size) = (event.moment.name().to_owned(), speech.text.chars().count());
    Ok(memory.activity().record(&Call {
        tool,
        client: "claude-code".to_owned(),
        query: None,
        notes: speech.notes,
        size,
    })?)
}
