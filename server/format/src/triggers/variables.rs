//! The variables that a line itself sets, so that `for f in a b; do rm "$f"; done` names its files.

use std::rc::Rc;

// Both bounds keep a long line cheap. A variable past either counts as unknown.
const MOST_VARIABLES: usize = 32;
const MOST_BYTES: usize = 2048;

/// Each variable's name and its possible values, which are several in a loop.
#[derive(Clone, Default)]
pub(super) struct Variables(Vec<Rc<(String, Vec<String>)>>);

impl Variables {
    /// Records what the command `words` sets, if it is an assignment or the head of a `for` loop.
    pub fn follow(&mut self, words: &[String]) {
        match words {
            [keyword, name, _in, values @ ..] if keyword == "for" => {
                self.set(name, values.iter().map(String::as_str))
            }
            [.., last] if words.len() == 1 || words[0] == "export" => {
                if let Some((name, value)) = last.split_once('=') {
                    self.set(name, [value].into_iter());
                }
            }
            _ => {}
        }
    }

    fn set<'a>(&mut self, name: &str, written: impl Iterator<Item = &'a str>) {
        let mut bytes = 0;
        let values = written.flat_map(|value| self.expand(value)).map(|value| {
            bytes += value.len() + 1;
            (bytes <= MOST_BYTES).then_some(value)
        });
        let values: Option<Vec<String>> = values.collect();
        self.0.retain(|variable| variable.0 != name);
        if let Some(values) = values.filter(|_| self.0.len() < MOST_VARIABLES) {
            self.0.push(Rc::new((name.to_owned(), values)));
        }
    }

    /// `path` with each value of the variable that it starts with, or else as it is.
    pub fn expand(&self, path: &str) -> Vec<String> {
        let expanded = path
            .strip_prefix('$')
            .filter(|_| path.len() <= MOST_BYTES)
            .and_then(|path| {
                let (name, rest) = path.split_at(path.find(['/', '.']).unwrap_or(path.len()));
                let (_, values) = &**self.0.iter().find(|variable| variable.0 == name)?;
                Some(
                    values
                        .iter()
                        .map(|value| format!("{value}{rest}"))
                        .collect(),
                )
            });
        expanded.unwrap_or_else(|| vec![path.to_owned()])
    }
}
