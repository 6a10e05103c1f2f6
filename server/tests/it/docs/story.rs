//! The story at the top of each README is typed into a shell, and must happen as written.

use std::path::Path;
use std::{env, iter};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{READMES, read};
use crate::support::{BINARY, Home};

/// The user's home folder, as the READMEs show it.
const SHOWN_HOME: &str = "/home/you";

/// The text of all the `console` blocks of a page.
fn transcript(page: &str) -> String {
    let (mut text, mut is_console) = (String::new(), false);
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                is_console = &*language == "console";
            }
            Event::Text(part) if is_console => text.push_str(&part),
            _ => is_console = false,
        }
    }
    text
}

/// What follows each `$ `, with the lines that a backslash joins to it.
fn commands(transcript: &str) -> Vec<String> {
    let (mut commands, mut lines) = (Vec::new(), transcript.lines());
    while let Some(line) = lines.next() {
        if let Some(first) = line.strip_prefix("$ ") {
            let mut command = first.to_owned();
            while command.ends_with('\\') {
                command = format!("{command}\n{}", lines.next().unwrap());
            }
            commands.push(command);
        }
    }
    commands
}

/// Runs the commands in one shell in a new home, and returns what the terminal would show.
fn type_in(commands: &[String], is_english: bool) -> String {
    let script = commands.iter().map(|command| {
        let shown = shlex::try_quote(command).unwrap();
        format!("printf '$ %s\\n' {shown}\n{command}\n")
    });
    let script = format!("exec 2>&1\n{}", script.collect::<String>());
    let path = env::var_os("PATH").unwrap();
    let installed = Path::new(BINARY).parent().unwrap().to_owned();
    let path = env::join_paths(iter::once(installed).chain(env::split_paths(&path))).unwrap();

    let home = Home::new();
    let mut shell = home.program("sh");
    if !is_english {
        // A translated story chooses its language with a command, which this would overrule.
        shell.env_remove("MEMORIA_LANG");
    }
    shell.env("PATH", path).args(["-ec", &script]);
    let output = shell.output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "a command failed:\n{shown}");
    shown.replace(home.user.to_str().unwrap(), SHOWN_HOME)
}

/// The text with zeros for the digits of each date and time.
fn without_dates(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for shape in ["0000-00-00T00:00:00".as_bytes(), b"0000-00-00"] {
        for start in 0..bytes.len() {
            let fits = |(byte, wanted): (&u8, &u8)| {
                byte == wanted || (*wanted == b'0' && byte.is_ascii_digit())
            };
            if let Some(part) = bytes.get_mut(start..start + shape.len())
                && part.iter().zip(shape).all(fits)
            {
                part.copy_from_slice(shape);
            }
        }
    }
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_story_in_each_readme_happens_as_written() {
    let english = commands(&transcript(&read("README.md")));
    assert!(!english.is_empty(), "README.md has no story");
    for readme in READMES {
        let written = transcript(&read(readme));
        let mut commands = commands(&written);
        let happened = type_in(&commands, readme == "README.md");
        assert!(
            without_dates(&happened) == without_dates(&written),
            "{readme} says:\n{written}\nbut this happened:\n{happened}"
        );
        commands.retain(|command| !command.starts_with("memoria language "));
        assert_eq!(commands, english, "{readme} tells another story");
    }
}
