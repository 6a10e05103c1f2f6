//! Where a path that a command names really is, after the `cd`s and assignments before it.

use std::rc::Rc;

use super::shell::Shell;
use super::variables::Variables;

/// A folder with a longer path counts as unknown, so that a line of many `cd`s stays cheap.
pub(super) const LONGEST_FOLDER: usize = 1024;

/// Where the `cd`s so far have led, from where the line started. `None` is an unknown folder.
#[derive(Clone)]
pub(super) struct WorkingFolder {
    current: Option<Rc<str>>,
    /// Where `cd -` and `popd` lead.
    previous: Option<Rc<str>>,
    variables: Variables,
}

impl Default for WorkingFolder {
    fn default() -> Self {
        Self {
            current: Some(".".into()),
            previous: None,
            variables: Variables::default(),
        }
    }
}

impl WorkingFolder {
    /// Follows the command `words`, if it changes the folder or sets a variable.
    pub fn follow(&mut self, words: &[String], shell: Shell) {
        let Some((program, arguments)) = words.split_first() else {
            return;
        };
        let target = arguments
            .iter()
            .map(String::as_str)
            .find(|word| *word == "-" || !word.starts_with('-'));
        match (program.to_ascii_lowercase().as_str(), target) {
            ("cd", Some("-")) => std::mem::swap(&mut self.current, &mut self.previous),
            ("popd", _) => self.current = self.previous.take(),
            ("cd" | "pushd" | "set-location", _) => self.enter(target.unwrap_or("~"), shell),
            _ => self.variables.follow(words),
        }
    }

    pub fn enter(&mut self, path: &str, shell: Shell) {
        let next = match self.variables.expand(path).as_slice() {
            [path] => self.join(path, shell),
            _ => None,
        };
        let next = next.filter(|path| path.len() <= LONGEST_FOLDER);
        self.previous = std::mem::replace(&mut self.current, next.map(Rc::from));
    }

    /// The files that `path` stands for in this folder. Unknown files and devices are left out.
    pub fn files(&self, path: &str, shell: Shell) -> impl Iterator<Item = String> {
        self.variables
            .expand(path)
            .into_iter()
            .filter_map(move |path| self.file(&path, shell))
    }

    fn file(&self, path: &str, shell: Shell) -> Option<String> {
        // `{}` is what `find` and `xargs` fill in, and `host:path` is on another machine.
        let is_remote = path
            .split(['/', '\\'])
            .next()
            .is_some_and(|first| first.find(':') > Some(1));
        let is_file = !["", "-"].contains(&path) && !path.starts_with("{}") && !is_remote;
        self.join(path, shell)
            .filter(|path| is_file && !path.starts_with("/dev/"))
    }

    fn join(&self, path: &str, shell: Shell) -> Option<String> {
        let mut path = match shell {
            Shell::Posix => path.to_owned(),
            _ => path.replace('\\', "/"),
        };
        for (variable, meaning) in [("$HOME", "~"), ("$PWD", ".")] {
            if path.split('/').next() == Some(variable) {
                path.replace_range(..variable.len(), meaning);
            }
        }
        if path.starts_with('$') {
            None
        } else if path.starts_with(['/', '~']) || path.get(1..3) == Some(":/") {
            Some(without_dots(&path))
        } else {
            Some(without_dots(&format!("{}/{path}", self.current.as_ref()?)))
        }
    }
}

/// `b` for `./a/../b/`.
fn without_dots(path: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| !["..", "~"].contains(last)) => {
                names.pop();
            }
            _ => names.push(name),
        }
    }
    match (path.starts_with('/'), names.join("/")) {
        (true, names) => format!("/{names}"),
        (false, names) if names.is_empty() => ".".to_owned(),
        (false, names) => names,
    }
}
