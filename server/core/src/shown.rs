//! What one client has been shown, so that its replacement of a text cannot undo a change that it
//! has not seen.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use memoria_format::merge::merge;
use memoria_format::redact::{Redacted, redact};
use memoria_format::util::locked;
use memoria_shared::messages::Message;
use memoria_store::root::Editing;
use memoria_store::{Error, Opened, Result};

/// Past this, the texts that were shown longest ago are forgotten.
const KEPT_BYTES: usize = 32 << 20;
/// A refusal holds the current text up to this length.
const QUOTED_CHARACTERS: usize = 20_000;

/// The text of each memory as a client knows it. The default remembers nothing.
#[derive(Clone, Default)]
pub struct Shown {
    texts: Option<Arc<Mutex<Texts>>>,
    /// Whether the request shows a later page, and so not all that has changed.
    is_partial: bool,
}

#[derive(Default)]
struct Texts {
    /// Each text by its memory's id, with the turn at which it was stored.
    by_id: HashMap<String, (u64, Arc<str>)>,
    turn: u64,
    bytes: usize,
}

/// The text to write in place of another.
pub(crate) struct Revised {
    pub text: Redacted,
    /// Whether the text has changes that the client has not seen.
    pub is_merged: bool,
}

impl Shown {
    pub fn for_a_client() -> Self {
        Self {
            texts: Some(Arc::default()),
            is_partial: false,
        }
    }

    /// The same record, for a request that asks for a later page.
    #[must_use]
    pub fn in_part(&self) -> Self {
        Self {
            is_partial: true,
            ..self.clone()
        }
    }

    pub(crate) fn text(&self, id: &str) -> Option<Arc<str>> {
        Some(Arc::clone(&locked(self.texts.as_ref()?).by_id.get(id)?.1))
    }

    /// Records a text that the client has read or written.
    pub(crate) fn whole(&self, id: &str, text: &str) {
        if let Some(texts) = &self.texts
            && !(self.is_partial && self.text(id).is_some())
        {
            locked(texts).insert(id, text);
        }
    }

    /// Records a text of which the client saw a part. An earlier record stays, since the part may
    /// not hold what has changed.
    pub(crate) fn part(&self, id: &str, text: &str) {
        self.in_part().whole(id, text);
    }

    /// Records an addition by the client, which tells it nothing of the rest.
    pub(crate) fn appended(&self, id: &str, addition: &str) {
        if let Some(known) = self.text(id) {
            self.whole(id, &[&known, addition].concat());
        }
    }

    pub(crate) fn rename(&self, old: &str, new: &str) {
        if let Some(known) = self.text(old) {
            self.whole(new, &known);
        }
    }

    /// What to write when the client replaces the whole text of a memory.
    pub(crate) fn revise(&self, id: &str, current: &str, new: &Redacted) -> Result<Revised> {
        // A text that has gone holds nothing to lose.
        let base = self.text(id).filter(|_| !current.is_empty());
        revise(id, base.as_deref(), current, new, || {
            self.whole(id, current)
        })
    }
}

impl Texts {
    fn insert(&mut self, id: &str, text: &str) {
        self.turn += 1;
        self.bytes += text.len();
        let mut dropped = self.by_id.insert(id.to_owned(), (self.turn, text.into()));
        loop {
            self.bytes -= dropped.map_or(0, |(_, text)| text.len());
            if self.bytes <= KEPT_BYTES {
                return;
            }
            let oldest = self.by_id.iter().min_by_key(|(_, (turn, _))| *turn);
            dropped = oldest
                .map(|(id, _)| id.clone())
                .and_then(|id| self.by_id.remove(&id));
        }
    }
}

/// What to write when a client that last saw `base` replaces `current` with `new`: their merge,
/// with the secrets of `current` kept. A clash is refused. If the refusal can hold the current
/// text, `on_shown` is called.
pub(crate) fn revise(
    name: &str,
    base: Option<&str>,
    current: &str,
    new: &Redacted,
    on_shown: impl FnOnce(),
) -> Result<Revised> {
    let is_same = |one: &str, other: &str| one.trim().lines().eq(other.trim().lines());
    let Some(base) = base.filter(|base| !is_same(base, current)) else {
        return Ok(Revised {
            text: new.keeping_secrets_of(current)?,
            is_merged: false,
        });
    };
    let (base, theirs) = (redact(base), redact(current));
    let Some(merged) = merge(base.trim_end(), new.as_str().trim_end(), theirs.trim_end()) else {
        let message = if theirs.chars().count() > QUOTED_CHARACTERS {
            Message::new("error-clash-long")
        } else {
            on_shown();
            Message::new("error-clash").with("text", theirs.trim_end())
        };
        return Err(Error::Conflict(message.with("path", name)));
    };
    let is_merged = !is_same(&merged, new.as_str());
    let text = if is_merged {
        &Redacted::assembled(merged)
    } else {
        new
    };
    Ok(Revised {
        text: text.keeping_secrets_of(current)?,
        is_merged,
    })
}

/// The text that a tool replaces: a note's own text, and the whole of any other file.
pub(crate) fn replaceable_text<'o>(opened: &'o Opened) -> Option<&'o str> {
    match opened.root.policy.editing {
        Editing::Never => None,
        Editing::Files => Some(opened.file.text()),
        Editing::Fields => Some(&opened.document.text),
    }
}
