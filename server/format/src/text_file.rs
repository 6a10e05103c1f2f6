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
        Self {
            text: text.into_owned(),
            marked,
            is_lossy,
            digest: Some(hash(bytes)),
        }
    }

    /// The text as it is in the file, with its own line ends and its secrets.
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
        (self.text, self.marked) = (new.as_str().to_owned(), None);
    }

    pub fn push(&mut self, new: &Redacted) {
        self.splice(self.text.len()..self.text.len(), new);
    }

    pub fn bytes(&self) -> Cow<'_, [u8]> {
        let marked = || std::iter::once(0xfeff).chain(self.text.encode_utf16());
        match self.marked {
            None => self.text.as_bytes().into(),
            Some(encoding) if encoding == UTF_16LE => marked().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => marked().flat_map(u16::to_be_bytes).collect(),
            Some(_) => ["\u{feff}", &self.text].concat().into_bytes().into(),
        }
    }
}
