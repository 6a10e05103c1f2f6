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
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let settings = match arguments.as_slice() {
        [only] if only == "hook" => Settings::from_environment().ok(),
        [first, option, home] if first == "hook" && option == "--home" => {
            Settings::from_environment().ok().map(|mut it| {
                it.home = home.into();
                it
            })
        }
        [first, second, ..] if first == "hook" && second != "--help" && second != "-h" => None,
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
    let Some(speech) = reaction.commit()? else { return Ok(()) };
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
