//! The texts that the status files start with. Models get them in English, and people in their own
//! language.

use memoria_shared::messages::{Language, Message};
use memoria_shared::status_file::StatusFile;

const CONTEXT: &str = "# My Current Situation

## ⏰ DEADLINES
_One a line, with its date as YYYY-MM-DD._

## 📋 ACTIVE WORK

## 🎯 PROJECTS

## 🏠 PERSONAL

## ⚙️ TECHNICAL
";

const STATE: &str = "# Current State

## Focus

## Done

## Next steps

## Blocker

## Open questions
";

/// The text that a status file starts with.
pub fn starter(which: StatusFile) -> &'static str {
    match which {
        StatusFile::Context => CONTEXT,
        StatusFile::State => STATE,
    }
}

/// Each filled line of a starter, with its translation. The catalogue has the same lines in the
/// same order.
fn lines_in(which: StatusFile, language: Language) -> Vec<(&'static str, String)> {
    let id = match which {
        StatusFile::Context => "starter-context",
        StatusFile::State => "starter-state",
    };
    let translated = Message::new(id).text(language);
    let english = starter(which).lines().filter(|line| !line.is_empty());
    english.zip(translated.lines().map(str::to_owned)).collect()
}

/// A status file's text, with the lines that it has from its starter put into `language`.
pub fn with_starter_lines_in(language: Language, which: StatusFile, text: &str) -> String {
    let known = lines_in(which, language);
    let lines = text.lines().map(|line| {
        let found = known.iter().find(|(english, _)| *english == line);
        found.map_or(line, |(_, translated)| translated)
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The titles that a section of a starter has in the other languages.
pub(super) fn translations(which: StatusFile, title: &str) -> Vec<String> {
    let lines = Language::ALL.map(|language| lines_in(which, language));
    let lines = lines.into_iter().flatten();
    lines
        .filter(|(english, _)| english.strip_prefix("## ") == Some(title))
        .filter_map(|(_, translated)| Some(translated.strip_prefix("## ")?.to_owned()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::wording::names_deadlines;
    use super::*;

    #[test]
    fn each_language_has_every_line_and_a_heading_that_makes_deadlines() {
        for which in [StatusFile::Context, StatusFile::State] {
            let english = starter(which);
            assert_eq!(with_starter_lines_in(Language::En, which, english), english);
            for language in &Language::ALL[1..] {
                let translated = with_starter_lines_in(*language, which, english);
                for (one, other) in english.lines().zip(translated.lines()) {
                    assert_eq!(one.matches('#').count(), other.matches('#').count());
                    assert_eq!(one == other, one.is_empty(), "{other}");
                    assert_eq!(names_deadlines(one), names_deadlines(other), "{other}");
                }
            }
        }
    }
}
