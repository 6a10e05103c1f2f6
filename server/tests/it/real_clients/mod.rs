//! The real clients, offline and without a login, against a stand-in model. `cargo xtask test
//! clients` fetches them and runs these with no network but 127.0.0.1.

mod claude_code;
mod codex;
mod conversations;
mod copilot;
mod gemini;
mod model;
mod opencode;
mod scenario;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::json;

use crate::support::{BINARY, Home, assert_has, eventually, files_below, write};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

const PROMPT: &str = "Why do retries duplicate payments? Is it the idempotency key?";
/// Prints an error that a note quotes, and exits with 0.
const PIPED_FAILURE: &str = "sh build.sh | tail -n 3";
const ERRAND: &str = "Look around.";

// What the model reads when each memory reaches it.
const STANDING_RULE: &str = "in the imperative";
const LAST_SUMMARY: &str = "Moved the basket to Redis";
const FOR_PROMPT: &str = "Send the order id";
const FOR_FILE: &str = "Amounts are whole cents";
const FOR_ERROR: &str = "Install the quokka headers";
const BEFORE_RELEASE: &str = "Bump the version first";
const AGAINST_COMMAND: &str = "It erases the orders";
const AGAINST_EDIT: &str = "That folder is generated";
const NEEDS_CONFIRMING: &str = "There is no backup";

/// A client's program, by its path in `node_modules`. It is killed if it hangs.
fn program(home: &Home, path: &str) -> Command {
    let packages =
        env::var_os("TEST_CLIENTS").expect("run this through `cargo xtask test clients`");
    let arch = if cfg!(target_arch = "aarch64") {
        "arm64"
    } else {
        "x64"
    };
    let mut command = home.program("timeout");
    command
        .args(["--kill-after=5", "240"])
        .arg(PathBuf::from(packages).join(path.replace("ARCH", arch)));
    // A loaded machine must not make a hook give up.
    command.env("MEMORIA_HOOK_MS", "5000");
    command
}

/// Everything that a command printed, which has to succeed.
#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {text}");
    text
}

/// A project with a memory for each moment of a conversation.
fn shop() -> Home {
    let mut home = Home::new();
    home.enter_repository("shop", None);
    let error = "linker: cannot find libquokka.so.3 in the search path";
    for (kind, title, fields, text) in [
        (
            "fazer",
            "Write commit messages in the imperative",
            "",
            "So says the style guide.",
        ),
        (
            "licao",
            "Retries duplicate payments without an idempotency key",
            "",
            "Send the order id as the key.",
        ),
        (
            "licao",
            "Rounding",
            "ficheiros: [src/price.js]",
            "Amounts are whole cents.",
        ),
        (
            "licao",
            "A missing library",
            "",
            &format!("`{error}`. Install the quokka headers."),
        ),
        (
            "fazer",
            "Before a release",
            "comandos: [sh release.sh]",
            "Bump the version first.",
        ),
        (
            "nao_fazer",
            "Never wipe",
            "comandos: [sh wipe.sh]",
            "It erases the orders.",
        ),
        (
            "nao_fazer",
            "Leave vendor alone",
            "caminhos: [vendor/**]",
            "That folder is generated.",
        ),
        (
            "nao_fazer",
            "Keep the data",
            "comandos: [sh drop.sh]\nconfirmar: true",
            "There is no backup.",
        ),
    ] {
        home.typed_note("shop", kind, title, fields, text);
    }
    for (file, text) in [
        ("src/price.js", "export const price = 1;\n"),
        (
            "build.sh",
            &format!("echo compiling; echo '{error}'; exit 1\n"),
        ),
        ("wipe.sh", "touch wiped\n"),
        ("drop.sh", "touch dropped\n"),
        ("vendor/README", "Generated.\n"),
        ("release.sh", "echo once >> released\n"),
    ] {
        write(&home.folder.join(file), text);
    }
    home.mcp().call(
        "log_session_summary",
        json!({ "session_type": "work", "highlights": format!("{LAST_SUMMARY}.") }),
    );
    home
}

/// Lets the plugin find `memoria`.
fn put_on_path(home: &mut Home) {
    let own = Path::new(BINARY).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    home.set(
        "PATH",
        env::join_paths([own].into_iter().chain(env::split_paths(&path))).unwrap(),
    );
}

/// The marketplace without the rest of the repository, which a client might copy or write to.
fn copy_of_marketplace(home: &Home) -> String {
    let (repository, copy) = (Path::new(REPOSITORY), home.user.join("marketplace"));
    for file in [".claude-plugin", "plugin"]
        .iter()
        .flat_map(|it| files_below(&repository.join(it)))
    {
        write(
            &copy.join(file.strip_prefix(repository).unwrap()),
            fs::read(&file).unwrap(),
        );
    }
    copy.to_str().unwrap().to_owned()
}

/// The text of a file in the project, or nothing if it is not there.
fn project_file(home: &Home, name: &str) -> String {
    fs::read_to_string(home.folder.join(name)).unwrap_or_default()
}

/// Checks that a text first reached the model in the request at `index`, and only once.
#[track_caller]
fn assert_arrives(requests: &[String], index: usize, text: &str) {
    let times: Vec<usize> = requests.iter().map(|it| it.matches(text).count()).collect();
    let first = times.iter().position(|times| *times > 0);
    let request = requests.get(index).map_or("", String::as_str);
    assert!(
        first == Some(index) && times[index] == 1,
        "{text:?} should come once in request {index}, and came {times:?} times:\n{request}"
    );
}
