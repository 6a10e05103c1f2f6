//! The paths that a command plainly writes, moves or removes.

use super::arguments::Arguments;
use super::program::Writes;
use super::shell::Redirection;
use super::working_folder::LONGEST_FOLDER;

pub(super) fn by_redirection(words: &[String], redirections: &[Redirection]) -> Vec<String> {
    // Between `[[` and `]]`, the sign `>` compares.
    let compares = words.first().is_some_and(|word| word == "[[");
    let writes = |it: &&Redirection| {
        let is_descriptor =
            it.sign.ends_with('&') && (it.target == "-" || it.target.parse::<u8>().is_ok());
        it.sign.contains('>') && !is_descriptor && !compares
    };
    redirections
        .iter()
        .filter(writes)
        .map(|it| it.target.clone())
        .collect()
}

pub(super) fn by_program(read: &Arguments) -> Vec<String> {
    let given = &read.invocation;
    if read.is_idle() || given.only_helps {
        return Vec::new();
    }
    let all: Vec<&str> = given.operands.iter().map(|it| it.text.as_str()).collect();
    let operands = match read.row.writes {
        Writes::Operands => all,
        Writes::With(option) if given.has_option(option) => all,
        Writes::First if read.outputs.is_empty() => all.into_iter().take(1).collect(),
        Writes::Named(prefix) => all
            .iter()
            .filter_map(|it| it.strip_prefix(prefix))
            .collect(),
        Writes::AfterRevision => {
            let is_revision = all.first().is_some_and(|first| !is_plainly_path(first));
            let has_side = given.has_option("--ours") || given.has_option("--theirs");
            all[read.dashes.unwrap_or(usize::from(is_revision && !has_side))..].to_vec()
        }
        Writes::InPlace if given.has_option("--in-place") => {
            // The script is the first operand unless an option gives it. macOS has `-i ''`.
            let scripts = usize::from(!given.has_option("-e") && !given.has_option("-f"));
            all.into_iter()
                .filter(|it| !it.is_empty())
                .skip(scripts)
                .collect()
        }
        Writes::Copies | Writes::Moves => return transferred(read, &all),
        _ => Vec::new(),
    };
    operands
        .into_iter()
        .map(str::to_owned)
        .chain(read.outputs.clone())
        .collect()
}

/// Whether `word` is `.`, `src/` or `a.go`, and so unlike a revision such as `main` or `v1.2`.
fn is_plainly_path(word: &str) -> bool {
    let has_extension = word
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ending.chars().all(char::is_alphabetic));
    has_extension || word.ends_with('/')
}

/// The targets of a copy or a move, and the sources of a move.
fn transferred(read: &Arguments, operands: &[&str]) -> Vec<String> {
    let named = read
        .outputs
        .last()
        .map(|target| (target.as_str(), operands));
    let last = operands
        .split_last()
        .map(|(target, sources)| (*target, sources));
    let Some((target, sources)) = named.or(last).filter(|(_, sources)| !sources.is_empty()) else {
        return Vec::new();
    };
    let is_folder =
        sources.len() > 1 || target.ends_with(['/', '\\', '.']) || read.invocation.has_option("-t");
    let mut paths = Vec::new();
    for source in sources {
        if read.row.writes == Writes::Moves {
            paths.push((*source).to_owned());
        }
        let name = source
            .trim_end_matches('/')
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or(source);
        if target.len() <= LONGEST_FOLDER && is_folder {
            paths.push(format!("{target}/{name}"));
        }
    }
    paths.extend((!is_folder).then(|| target.to_owned()));
    paths
}
