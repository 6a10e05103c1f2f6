//! docs/cli.md is made from the program's own help.

use std::{env, fs};

use super::{read, repository};
use crate::support::Home;

const PAGE: &str = "docs/cli.md";
const REGENERATE: &str = "MEMORIA_WRITE_DOCS=1 cargo test -p memoria --test it docs::command_line";

/// A command's help in paragraphs, without the lines about help itself, which every command has.
fn help(home: &Home, command: &[&str]) -> Vec<String> {
    let help = home.run(&[command, &["--help"]].concat());
    let help = help.replace("memoria.exe", "memoria");
    let lines: Vec<&str> = (help.lines().map(str::trim_end))
        .filter(|line| !line.starts_with("  -h, --help ") && !line.starts_with("  help "))
        .collect();
    (lines.join("\n").split("\n\n"))
        .filter(|paragraph| *paragraph != "Options:")
        .map(str::to_owned)
        .collect()
}

/// The help of a command under a heading, followed by that of each command below it.
fn sections(home: &Home, command: &[&str]) -> String {
    let help = help(home, command);
    // A command with only a description and a usage line is covered by its parent's list.
    if help.len() <= 2 {
        return String::new();
    }
    let below = (help.iter())
        .filter_map(|paragraph| paragraph.strip_prefix("Commands:\n"))
        .flat_map(str::lines)
        .filter_map(|line| line.split_whitespace().next())
        .map(|name| sections(home, &[command, &[name]].concat()));
    format!(
        "\n## {}\n\n```text\n{}\n```\n{}",
        [&["memoria"], command].concat().join(" "),
        help.join("\n\n"),
        below.collect::<String>()
    )
}

#[test]
fn the_page_is_the_programs_help() {
    let page = format!(
        "# Command line\n\n\
         <!-- Generated. To bring it up to date: {REGENERATE} -->\n\n\
         This is what `--help` prints. A command that takes no arguments is only listed. \
         [Scripting](scripting.md) describes the JSON output.\n{}",
        sections(&Home::new(), &[])
    );
    if env::var_os("MEMORIA_WRITE_DOCS").is_some() {
        fs::write(repository().join(PAGE), &page).unwrap();
    }
    assert!(read(PAGE) == page, "{PAGE} is stale. Run: {REGENERATE}");
}
