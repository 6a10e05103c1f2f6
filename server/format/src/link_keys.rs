//! The keys that bring a link and the documents that it may mean together.

use memoria_shared::fold::name_key;

pub use crate::document::dates::undated;
use crate::file_names::{markdown_stem, slug};

/// The key under which a name is looked up. It is looser than a match, since it only has to bring
/// the right document among the candidates.
pub fn lookup_key(name: &str) -> String {
    let mut key = name_key(name);
    key.retain(|c| !(c.is_ascii_punctuation() || matches!(c, '’' | '“' | '”' | '—' | '–' | '…')));
    key
}

pub fn stem_key(path: &str) -> String {
    lookup_key(undated(stem(path)))
}

/// The keys under which a document is looked up.
pub fn name_keys(title: &str, relative: &str, names: &[String]) -> Vec<String> {
    distinct(
        [lookup_key(title), stem_key(relative)]
            .into_iter()
            .chain(names.iter().map(|name| lookup_key(name)))
            .chain(former_ids(names).map(stem_key)),
    )
}

/// The aliases that are paths: the ids that a note had before it moved.
pub fn former_ids(aliases: &[String]) -> impl Iterator<Item = &str> {
    aliases
        .iter()
        .map(String::as_str)
        .filter(|alias| is_path(alias))
}

pub fn is_path(name: &str) -> bool {
    markdown_stem(name).is_some()
}

/// The keys under which a link's target may be.
pub fn target_keys(target: &str) -> Vec<String> {
    distinct(
        readings(target)
            .flat_map(|name| [lookup_key(name), stem_key(name), lookup_key(&slug(name))]),
    )
}

/// The names that a link's target may mean: `#` may be part of a title, or start a heading's name.
pub fn readings(target: &str) -> impl Iterator<Item = &str> {
    const MOST_CUTS: usize = 4;
    // basic-memory may write a permalink as an address.
    let target = target.strip_prefix("memory://").unwrap_or(target);
    let cut = target
        .match_indices('#')
        .take(MOST_CUTS)
        .map(|(at, _)| target[..at].trim());
    [target]
        .into_iter()
        .chain(cut)
        .filter(|name| !name.is_empty())
}

pub fn stem(path: &str) -> &str {
    markdown_stem(path)
        .or(path.rsplit('/').next())
        .unwrap_or(path)
}

fn distinct(keys: impl Iterator<Item = String>) -> Vec<String> {
    let mut keys: Vec<String> = keys.collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}
