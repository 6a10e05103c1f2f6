//! The READMEs and the manual, compared with the program that they describe.

mod command_line;
mod links;
mod settings;
#[cfg(unix)] // It needs sh.
mod story;

use std::fs;
use std::path::Path;

const READMES: [&str; 4] = ["README.md", "README.pt.md", "README.hi.md", "README.he.md"];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A file's text with LF line ends, whichever ones git checked it out with.
#[track_caller]
fn read(path: impl AsRef<Path>) -> String {
    let text = fs::read_to_string(repository().join(path)).unwrap();
    text.replace("\r\n", "\n")
}
