//! A file's text, with what it takes to write it back as it was.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::redact::Redacted;
use crate::util::hash;

#[derive(Clone, Debug, Default)]
pub struct TextFile {
    text: String,
    /// The encoding that a byte order mark named.
    marked: Option<&'static Encoding>,
    /// Whether the file's lines end in CR alone. In `text`, CR and LF have then changed places.
    ends_in_cr: bool,
    is_lossy: bool,
    /// The hash of the bytes that were read; `None` for a file that is not on disk yet.
    digest: Option<i64>,
}

impl TextFile {
    pub fn new(text: &Redacted) -> Self {
        Self {
            text: text.as_str().to_owned(),
            ..Self::default()
        }
    }

    pub fn decode(bytes: &[u8]) -> Self {
        let (text, _, is_lossy) = UTF_8.decode(bytes);
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let ends_in_cr = ends_in_cr(&text);
        Self {
            text: if ends_in_cr {
                swap_line_ends(&text)
            } else {
                text.into_owned()
            },
            ends_in_cr,
            marked,
            is_lossy,
            digest: Some(hash(bytes)),
        }
    }

    /// The text as it is in the file, with its secrets. Its lines end in LF or CRLF.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether some bytes were not text. Such a file is never rewritten.
    pub fn is_lossy(&self) -> bool {
        self.is_lossy
    }

    pub fn digest(&self) -> Option<i64> {
        self.digest
    }

    pub fn revision(&self) -> String {
        format!("{:016x}", self.digest.unwrap_or_default())
    }

    /// Replaces a range of the text, giving the new part the file's line ends.
    pub fn splice(&mut self, range: Range<usize>, new: &Redacted) {
        if self.ends_in_cr {
            let new = new.as_str().replace("\r\n", "\n").replace('\r', "\n");
            return self.text.replace_range(range, &new);
        }
        let uses_crlf = self
            .text
            .find('\n')
            .is_some_and(|end| self.text[..end].ends_with('\r'));
        match uses_crlf {
            true => self.text.replace_range(
                range,
                &new.as_str().replace("\r\n", "\n").replace('\n', "\r\n"),
            ),
            false => self.text.replace_range(range, new.as_str()),
        }
    }

    /// Replaces the whole text. The file's earlier line ends and encoding are not kept.
    pub fn replace(&mut self, new: &Redacted) {
        (self.text, self.marked, self.ends_in_cr) = (new.as_str().to_owned(), None, false);
    }

    pub fn push(&mut self, new: &Redacted) {
        self.splice(self.text.len()..self.text.len(), new);
    }

    pub fn bytes(&self) -> Cow<'_, [u8]> {
        let text = match self.ends_in_cr {
            true => Cow::Owned(swap_line_ends(&self.text)),
            false => Cow::Borrowed(self.text.as_str()),
        };
        let marked = || std::iter::once(0xfeff).chain(text.encode_utf16());
        match self.marked {
            None if self.ends_in_cr => text.into_owned().into_bytes().into(),
            None => self.text.as_bytes().into(),
            Some(encoding) if encoding == UTF_16LE => marked().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => marked().flat_map(u16::to_be_bytes).collect(),
            Some(_) => ["\u{feff}", &text].concat().into_bytes().into(),
        }
    }
}

/// Whether the first line and most others end in CR alone.
fn ends_in_cr(text: &str) -> bool {
    let first_line = text.split('\n').next().unwrap_or(text);
    let first_line = if first_line.len() < text.len() {
        first_line.trim_end_matches('\r')
    } else {
        first_line
    };
    first_line.contains('\r') && text.matches('\r').count() > 2 * text.matches('\n').count()
}

/// Doing this twice gives the text back, so no byte is lost where line ends are mixed.
fn swap_line_ends(text: &str) -> String {
    let swap = |c| match c {
        '\r' => '\n',
        '\n' => '\r',
        other => other,
    };
    text.chars().map(swap).collect()
}
