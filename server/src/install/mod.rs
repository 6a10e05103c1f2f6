//! Getting the program connected to clients and up to date.

mod connections;
mod findings;
mod setup;
mod update;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
pub use connections::ClientSettings;
pub use findings::{Finding, check_registration};
use memoria_shared::messages::Message;
use memoria_store::{Error, Result, Settings};
pub use setup::{Registration, Setup};
pub use update::{news, update};

use crate::clients::{self, Client};

/// Parses the id of one of the clients that pass `filter`.
pub fn client_parser(
    filter: fn(&Client) -> bool,
) -> impl TypedValueParser<Value = &'static Client> {
    let listed = clients::ALL
        .into_iter()
        .filter(move |client| filter(client));
    let ids = listed.map(|client| {
        PossibleValue::new(client.id).aliases(client.is_default().then_some("claude"))
    });
    PossibleValuesParser::new(ids).try_map(|id| Client::by_id(&id).ok_or("unknown client"))
}

/// A message about a client, with the command that connects it.
fn about(client: &Client, message: Message) -> Message {
    message
        .with("client", client.name)
        .with("setup", setup_command("memoria", client))
}

/// The command that connects a client, where `program` is how a shell starts Memória.
fn setup_command(program: &str, client: &Client) -> String {
    let argument = if client.is_default() { "" } else { client.id };
    format!("{program} setup {argument}").trim_end().to_owned()
}

/// Where a program of that name would be in each folder of PATH.
fn on_path<'a>(settings: &'a Settings, name: &'a str) -> impl Iterator<Item = PathBuf> + 'a {
    env::split_paths(settings.variable("PATH").unwrap_or_default())
        .map(move |folder| folder.join(name).with_extension(env::consts::EXE_EXTENSION))
}

/// The absolute path of this program, as a client's settings hold it. A link to it is preferred,
/// because a package manager keeps the link and moves its target with each version.
pub fn program(settings: &Settings) -> Result<String> {
    let own = env::current_exe().map_err(Error::io(Path::new("memoria")))?;
    let mut names = on_path(settings, "memoria").chain(env::args_os().next().map(PathBuf::from));
    let path = names
        .find(|name| name.is_absolute() && is_same_file(name, &own))
        .unwrap_or(own);
    path.to_str()
        .map(str::to_owned)
        .ok_or_else(|| Error::io(&path)(io::ErrorKind::InvalidFilename.into()))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

fn refuse<T>(message: Message) -> Result<T> {
    Err(Error::Refused(message))
}
