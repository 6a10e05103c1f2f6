//! Titles as the window shows them. Files, tools and hooks keep the title as it is written.

use std::borrow::Cow;

use crate::kind::Kind;
use crate::note::Card;
use crate::search::{Hit, Marked};

/// A title in words: the slug `feedback_commit-style` of a memory of that type is "Commit style".
/// Any other title stays as it is, and so do the titles of lessons, rules and histories, which
/// someone chose.
pub fn in_words(title: &str, kind: Kind) -> Cow<'_, str> {
    let is_separator = |c: char| matches!(c, '-' | '_');
    let fits_slug = |c: char| is_separator(c) || c.is_alphanumeric() && !c.is_uppercase();
    let is_slug = title.chars().all(fits_slug)
        && title.contains(is_separator)
        && title.contains(char::is_alphabetic)
        && title.split(is_separator).all(|word| !word.is_empty());
    if !is_slug || Kind::OF_NOTES.contains(&kind) || kind == Kind::Conversation {
        return title.into();
    }
    let slug = (title.strip_prefix(kind.as_str()))
        .and_then(|rest| rest.strip_prefix(is_separator))
        .filter(|_| Kind::OF_AUTO_MEMORY.contains(&kind))
        .unwrap_or(title);
    let is_digit = |at: usize| slug.as_bytes()[at].is_ascii_digit();
    let spaced = slug.char_indices().map(|(at, c)| {
        // A date keeps its hyphens.
        let splits = is_separator(c) && !(is_digit(at - 1) && is_digit(at + 1));
        if splits { ' ' } else { c }
    });
    capitalised(&spaced.collect::<String>()).into()
}

/// `text` with a capital first letter. Its length in bytes does not change.
pub fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    match first.to_uppercase() {
        capital if capital.len() == first.len() => capital + rest,
        _ => text.to_owned(),
    }
}

impl Card {
    /// The title [`in_words`].
    pub fn shown_title(&self) -> String {
        in_words(&self.title, self.kind).into_owned()
    }
}

impl Hit {
    /// The title [`in_words`], with the parts that matched.
    pub fn shown_title(&self) -> Marked {
        let text = self.card.shown_title();
        let cut = self.card.title.len() - text.len();
        let marks = self.title_marks.iter().filter(|mark| mark.end > cut);
        let marks = marks.map(|mark| mark.start.saturating_sub(cut)..mark.end - cut);
        Marked {
            text,
            marks: marks.collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_become_words() {
        for (title, kind, shown) in [
            ("feedback_commit-style", Kind::Feedback, "Commit style"),
            ("user-auth-flow", Kind::Project, "User auth flow"),
            (
                "2026-01-02-ética-no-código",
                Kind::Plain,
                "2026-01-02 ética no código",
            ),
            ("ética_no_código", Kind::Plain, "Ética no código"),
        ] {
            assert_eq!(in_words(title, kind), shown);
        }
    }

    #[test]
    fn other_titles_stay() {
        for title in [
            "Use git-cliff",
            "PAY-12",
            "2021_04_19",
            "--force",
            "my-app.css",
            "npm",
            "",
        ] {
            assert_eq!(in_words(title, Kind::Plain), title);
        }
        assert_eq!(in_words("git-cliff", Kind::Lesson), "git-cliff");
    }
}
