//! Where an edited file is, and the triggers that match it.

use std::path::Path;

use globset::{Glob, GlobBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::file_names::is_within;

const WILDCARDS: [char; 6] = ['*', '?', '[', ']', '{', '}'];
/// globset accepts longer and deeper patterns than it can compile, and panics on them.
const LONGEST_PATTERN: usize = 1024;
const MOST_CHOICES: usize = 16;
/// These paths have nothing in common, so a pattern that matches both matches any file.
const UNRELATED_PATHS: [&str; 2] = ["src/a.rs", "Zq/7/x_y.K9"];

/// A file's path in each form that a trigger may be written in, with `/` on every system.
#[derive(Clone, Debug, Default)]
pub struct EditedFile {
    /// The path from the top of the file's repository, or else of the file system.
    pub relative: String,
    /// The path as it was given, with links resolved, and from `~`.
    pub absolute: Vec<String>,
    pub is_in_project: bool,
    /// The top folder of the project that the file is in.
    pub top: Option<String>,
}

impl EditedFile {
    pub fn in_project(relative: &str) -> Self {
        Self {
            relative: relative.to_owned(),
            is_in_project: true,
            ..Self::default()
        }
    }

    /// The keys to look triggers up by: each name in the path, its extension, and the empty key.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let names = self
            .absolute
            .iter()
            .chain([&self.relative])
            .flat_map(|path| path.split('/'));
        names
            .flat_map(|name| [Some(name), extension(name)])
            .flatten()
            .chain([""])
    }
}

fn extension(name: &str) -> Option<&str> {
    name.rfind('.').map(|dot| &name[dot..])
}

/// An item of `caminhos`, read as a line of `.gitignore` is: a bare name matches at any depth, and
/// a folder covers all that is in it.
#[derive(Clone, Debug)]
pub struct PathTrigger {
    pattern: String,
    /// Whether the pattern may name a place on the machine, as `/etc` may and `./src` may not.
    may_be_absolute: bool,
}

impl PathTrigger {
    /// `None` if `written` is no pattern, or matches every file.
    pub fn new(written: &str) -> Option<Self> {
        let written: String = written
            .trim()
            .trim_matches('`')
            .replace('\\', "/")
            .nfc()
            .collect();
        let may_be_absolute = written.starts_with(['/', '~']) || Path::new(&written).is_absolute();
        let pattern = written
            .strip_prefix("./")
            .map_or_else(|| written.clone(), |below| format!("/{below}"));
        let trigger = Self {
            pattern: pattern.trim_end_matches('/').to_owned(),
            may_be_absolute,
        };
        let matches_all = || UNRELATED_PATHS.iter().all(|path| trigger.covers(path));
        let is_modest =
            pattern.len() <= LONGEST_PATTERN && pattern.matches('{').count() <= MOST_CHOICES;
        let is_pattern = is_modest
            && !["", "."].contains(&trigger.pattern.as_str())
            && trigger.globs().next().is_some();
        (is_pattern && !(trigger.key().is_empty() && matches_all())).then_some(trigger)
    }

    /// A project's relative patterns say nothing of files outside it; `anywhere` is for global
    /// rules.
    pub fn matches(&self, file: &EditedFile, anywhere: bool) -> bool {
        // In a checkout at `/app`, a project's rule on `/app/` means the project's folder of that
        // name, and not the whole checkout.
        let covers_project = |top: &String| {
            !anywhere
                && top.split('/').nth(1) == self.pattern.trim_end_matches("/**").strip_prefix('/')
        };
        (anywhere || file.is_in_project) && self.covers(&file.relative)
            || self.may_be_absolute
                && file.absolute.iter().any(|path| self.covers(path))
                && !file.top.as_ref().is_some_and(covers_project)
    }

    fn covers(&self, path: &str) -> bool {
        let path = path.trim_start_matches('/');
        // Compiling a pattern costs more than all the rest, and plain names settle most.
        if !self
            .plain_names()
            .all(|name| path.split('/').any(|own| own == name))
        {
            return false;
        }
        let place = self.pattern.trim_end_matches("/**").trim_start_matches('/');
        if !place.contains(WILDCARDS) {
            return !self.pattern.contains('/') || is_within(path, place);
        }
        let within = || {
            Path::new(path)
                .ancestors()
                .filter(|path| !path.as_os_str().is_empty())
        };
        self.globs()
            .map(|glob| glob.compile_matcher())
            .any(|glob| within().any(|path| glob.is_match(path)))
    }

    /// The pattern as a glob, and again with its brackets as text: `app/[id]/*.tsx` names a folder
    /// more often than it offers a choice of two letters.
    fn globs(&self) -> impl Iterator<Item = Glob> {
        let depth = if self.pattern.contains('/') {
            ""
        } else {
            "**/"
        };
        let pattern = format!("{depth}{}", self.pattern.trim_start_matches('/'));
        let has_pairs =
            pattern.contains('[') && pattern.matches('[').count() == pattern.matches(']').count();
        let literal = has_pairs.then(|| pattern.replace('[', "\\[").replace(']', "\\]"));
        let glob = |pattern: String| {
            GlobBuilder::new(&pattern)
                .literal_separator(true)
                .backslash_escape(true)
                .build()
                .ok()
        };
        [pattern].into_iter().chain(literal).filter_map(glob)
    }

    /// A key that is among the [`EditedFile::keys`] of every file that the trigger matches.
    pub fn key(&self) -> &str {
        let ending = self
            .pattern
            .rsplit('/')
            .next()
            .and_then(extension)
            .filter(|ending| !ending.contains(WILDCARDS));
        self.plain_names().last().or(ending).unwrap_or_default()
    }

    fn plain_names(&self) -> impl Iterator<Item = &str> {
        // Names after a `{` or `[` are not plain, because a choice or a class may hold slashes.
        let names = self
            .pattern
            .split('/')
            .take_while(|name| !name.contains(['{', '[']));
        names.filter(|name| !name.is_empty() && !name.contains(WILDCARDS))
    }
}
