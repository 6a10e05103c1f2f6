//! Where an edited file is, and the triggers that match it.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use globset::GlobBuilder;
use unicode_normalization::UnicodeNormalization;

use crate::Settings;
use crate::project::CurrentProject;
use crate::repository::Repository;
use crate::sources::is_within;

const WILDCARDS: [char; 6] = ['*', '?', '[', ']', '{', '}'];
/// globset accepts longer and deeper patterns than it can compile, and panics on them.
const LONGEST_PATTERN: usize = 1024;
const MOST_CHOICES: usize = 16;
/// They have nothing in common, so a pattern that matches both matches any file.
const UNRELATED_PATHS: [&str; 2] = ["src/a.rs", "Zq/7/x_y.K9"];

/// A file's path in each form that a trigger may be written in, with `/` on every system.
#[derive(Clone, Debug, Default)]
pub struct EditedFile {
    /// From the top of its repository, or else of the file system.
    pub relative: String,
    /// As it was given and as it really is, and from `~`.
    absolute: Vec<String>,
    pub is_in_project: bool,
}

impl EditedFile {
    pub fn new(path: &Path, settings: &Settings, project: Option<&CurrentProject>) -> Self {
        let file = real(path);
        let repository = file.parent().and_then(Repository::around);
        // An agent may edit in a linked worktree while the conversation's folder is another.
        let own = repository.as_ref().filter(|around| project.is_some_and(|own| own.checkout == around.main_checkout));
        let top = own.map(|repository| repository.work_tree.as_path()).or(project.map(CurrentProject::work_tree));
        let in_project = top.and_then(|top| file.strip_prefix(top).ok());
        let relative = in_project.or_else(|| file.strip_prefix(&repository.as_ref()?.work_tree).ok()).unwrap_or(&file);
        let from_home = settings.user_home.iter().flat_map(|home| {
            [path.strip_prefix(home), file.strip_prefix(real(home))].map(|below| Some(Path::new("~").join(below.ok()?)))
        });
        Self {
            relative: slashed(relative).trim_start_matches('/').to_owned(),
            absolute: [path.to_owned(), file.clone()].into_iter().chain(from_home.flatten()).map(slashed).collect(),
            is_in_project: in_project.is_some(),
        }
    }

    pub fn in_project(relative: &str) -> Self {
        Self { relative: relative.to_owned(), absolute: Vec::new(), is_in_project: true }
    }

    /// Its folders' names and its own, their extensions, and the empty key.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let names = self.absolute.iter().chain([&self.relative]).flat_map(|path| path.split('/'));
        names.flat_map(|name| [Some(name), extension(name)]).flatten().chain([""])
    }
}

/// Without links, though the file and its nearest folders may not exist yet.
fn real(path: &Path) -> PathBuf {
    let resolved = |above: &Path| {
        Some(dunce::canonicalize(above).ok()?.iter().chain(path.strip_prefix(above).ok()?).collect::<PathBuf>())
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
}

fn slashed(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().replace(MAIN_SEPARATOR, "/").nfc().collect()
}

fn extension(name: &str) -> Option<&str> {
    name.rfind('.').map(|dot| &name[dot..])
}

/// An item of `caminhos`, read as a line of `.gitignore` is: a bare name matches at any depth, and a folder covers
/// all that is in it.
#[derive(Clone, Debug)]
pub struct PathTrigger(String);

impl PathTrigger {
    /// `None` if it is no pattern, or matches every file.
    pub fn new(written: &str) -> Option<Self> {
        let pattern: String = written.trim().trim_matches('`').replace('\\', "/").nfc().collect();
        let pattern = pattern.strip_prefix("./").map_or_else(|| pattern.clone(), |below| format!("/{below}"));
        let trigger = Self(pattern.trim_end_matches('/').to_owned());
        let matches_all = || UNRELATED_PATHS.iter().all(|path| trigger.matches(&EditedFile::in_project(path), true));
        let is_modest = pattern.len() <= LONGEST_PATTERN && pattern.matches('{').count() <= MOST_CHOICES;
        let is_pattern =
            is_modest && !["", "."].contains(&trigger.0.as_str()) && GlobBuilder::new(&trigger.0).build().is_ok();
        (is_pattern && !(trigger.key().is_empty() && matches_all())).then_some(trigger)
    }

    /// A project's relative patterns say nothing of files outside it; `anywhere` is for global rules.
    pub fn matches(&self, file: &EditedFile, anywhere: bool) -> bool {
        let is_absolute = self.0.starts_with(['/', '~']) || Path::new(&self.0).is_absolute();
        let absolute = file.absolute.iter().filter(|_| is_absolute);
        let paths: Vec<&String> =
            absolute.chain(Some(&file.relative).filter(|_| anywhere || file.is_in_project)).collect();
        // Compiling a pattern costs more than all the rest, and plain names settle most.
        if !self.plain_names().all(|name| paths.iter().any(|path| path.split('/').any(|own| own == name))) {
            return false;
        }
        let place = self.0.trim_end_matches("/**").trim_start_matches('/');
        if !place.contains(WILDCARDS) {
            return !self.0.contains('/') || paths.iter().any(|path| is_within(path.trim_start_matches('/'), place));
        }
        let pattern =
            if self.0.contains('/') { self.0.trim_start_matches('/').to_owned() } else { format!("**/{}", self.0) };
        let Ok(glob) = GlobBuilder::new(&pattern).literal_separator(true).backslash_escape(false).build() else {
            return false;
        };
        let glob = glob.compile_matcher();
        let mut within = paths.iter().flat_map(|path| Path::new(path.trim_start_matches('/')).ancestors());
        // `app/[id]/page.tsx` is the name of a file more often than a pattern.
        within.any(|path| !path.as_os_str().is_empty() && (glob.is_match(path) || path == Path::new(&pattern)))
    }

    /// It is among the [`EditedFile::keys`] of every file that the trigger matches.
    pub fn key(&self) -> &str {
        let ending = self.0.rsplit('/').next().and_then(extension).filter(|ending| !ending.contains(WILDCARDS));
        self.plain_names().last().or(ending).unwrap_or_default()
    }

    fn plain_names(&self) -> impl Iterator<Item = &str> {
        // A choice or a class may hold slashes.
        let names = self.0.split('/').take_while(|name| !name.contains(['{', '[']));
        names.filter(|name| !name.is_empty() && !name.contains(WILDCARDS))
    }
}
