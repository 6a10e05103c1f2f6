//! Ticket keys: `ABC-123` and `owner/repo#12`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fold::name_key;

/// A task or an epic in its one spelling. Text of no known shape is kept, since people also name
/// epics in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TicketKey(String);

impl TicketKey {
    /// Normalises the value of a `tarefa` or `epico` field; `None` if it is blank.
    pub fn new(written: &str) -> Option<Self> {
        let written = written.trim();
        let known = Self::parse(written).or_else(|| Self::from_url(written));
        known.or_else(|| (!written.is_empty()).then(|| Self(written.to_owned())))
    }

    /// Reads a ticket key, accepting only text that has the shape of one.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((repository, number)) = text.split_once('#') {
            let is_name = |name: &str| {
                !name.is_empty()
                    && name
                        .chars()
                        .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
            };
            // A repository's path may have more than two names, since GitLab's groups nest.
            let is_repository = repository.contains('/') && repository.split('/').all(is_name);
            return (is_repository && is_number(number)).then(|| Self(text.to_ascii_lowercase()));
        }
        let (prefix, number) = text.split_once('-')?;
        let is_prefix = prefix.starts_with(|c: char| c.is_ascii_alphabetic())
            && prefix
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_');
        (is_prefix && is_number(number)).then(|| Self(text.to_ascii_uppercase()))
    }

    /// The key of a Jira or Linear ticket, a GitHub issue or pull request, or a GitLab issue.
    pub fn from_url(url: &str) -> Option<Self> {
        let (_, address) = url.trim().split_once("://")?;
        let address = address.split('#').next()?;
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        if let Some(key) = query
            .split('&')
            .find_map(|pair| pair.strip_prefix("selectedIssue="))
        {
            return Self::parse(key);
        }
        if let Some((project, rest)) = path.split_once("/-/issues/") {
            return Self::parse(&format!(
                "{}#{}",
                project.split_once('/')?.1,
                rest.split('/').next()?
            ));
        }
        let parts: Vec<&str> = path.split('/').collect();
        if let [_, owner, repository, "issues" | "pull", number, ..] = parts[..]
            && is_number(number)
        {
            return Self::parse(&format!("{owner}/{repository}#{number}"));
        }
        parts.windows(2).find_map(|pair| {
            matches!(pair[0], "browse" | "issues" | "issue").then(|| Self::parse(pair[1]))?
        })
    }

    /// Everything shaped like a key in prose or a branch name. That includes `SHA-256`, so callers
    /// should ask the store whether it knows the prefix.
    pub fn candidates_in(text: &str) -> Vec<Self> {
        let mut found = Vec::new();
        for chunk in text.split(|c: char| !(c.is_ascii_alphanumeric() || "-_./#".contains(c))) {
            if chunk.contains('#') {
                found.extend(Self::parse(chunk.trim_end_matches('.')));
                continue;
            }
            for part in chunk.split(['/', '.']) {
                let pieces: Vec<&str> = part.split('-').collect();
                for pair in pieces.windows(2) {
                    let number = pair[1].split('_').next().unwrap_or_default();
                    found.extend(Self::parse(&format!("{}-{number}", pair[0])));
                }
            }
        }
        found
    }

    /// The key up to its number: `ABC-` or `owner/repo#`.
    pub fn prefix(&self) -> &str {
        self.0.trim_end_matches(|c: char| c.is_ascii_digit())
    }

    /// Whether it is a bare number such as `#12`, which is another ticket in each project.
    pub fn is_local(&self) -> bool {
        self.0.strip_prefix('#').is_some_and(is_number)
    }

    /// The key as it is known outside `project`: `shop#12` for `#12`.
    #[must_use]
    pub fn qualified(&self, project: &str) -> Self {
        if self.is_local() {
            Self(format!("{project}{self}"))
        } else {
            self.clone()
        }
    }

    /// Whether it has neither of the shapes that have one spelling.
    pub fn is_free_text(&self) -> bool {
        Self::parse(&self.0).is_none()
    }

    /// A text that is equal for two spellings of one ticket, such as the epics `Auth` and `auth`.
    pub fn identity(&self) -> String {
        if self.is_free_text() {
            name_key(&self.0)
        } else {
            self.0.clone()
        }
    }

    /// Whether a filter by this key selects the ticket `other`. A bare number selects it in every
    /// project.
    pub fn selects(&self, other: &Self) -> bool {
        match Self::parse(&self.0) {
            Some(_) => self == other,
            None if self.is_local() => other.0.ends_with(&self.0) && !other.0.contains('/'),
            None => self.identity() == other.identity(),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for TicketKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::TicketKey;

    #[test]
    fn keys_get_one_spelling() {
        for (written, key) in [
            (" abc-123 ", "ABC-123"),
            ("Acme/API#7", "acme/api#7"),
            ("Checkout redesign", "Checkout redesign"),
            ("https://acme.example/browse/arena-12?focus=1", "ARENA-12"),
            (
                "https://acme.example/jira/boards/1?view=x&selectedIssue=ARENA-9",
                "ARENA-9",
            ),
            (
                "https://github.com/acme/api/pull/7/files#diff",
                "acme/api#7",
            ),
        ] {
            assert_eq!(TicketKey::new(written).unwrap().as_str(), key);
        }
        assert_eq!(TicketKey::new(" "), None);
        assert_eq!(
            TicketKey::from_url("https://example.com/blog/sha-256"),
            None
        );
    }

    #[test]
    fn keys_are_found_in_branches_and_prose() {
        let found =
            TicketKey::candidates_in("feature/arena-12-cache, see acme/api#7. Or fix-ops-3_retry");
        assert_eq!(
            found.iter().map(TicketKey::as_str).collect::<Vec<_>>(),
            ["ARENA-12", "acme/api#7", "OPS-3"]
        );
    }
}
