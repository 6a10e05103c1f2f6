//! The built client: inside a release binary, and read from disk on each request by a debug one.

use std::borrow::Cow;

// This includes `struct Client`, which rust-embed derives from the folder that build.rs chose.
include!(concat!(env!("OUT_DIR"), "/client.rs"));

/// An asset such as `index.html` or `fonts/x.woff2`.
pub fn plain(path: &str) -> Option<Cow<'static, [u8]>> {
    Client::get(path).map(|file| file.data)
}

/// An asset's form for `Content-Encoding: gzip`, if the build compressed it.
pub fn gzipped(path: &str) -> Option<Cow<'static, [u8]>> {
    plain(&format!("{path}.gz"))
}
