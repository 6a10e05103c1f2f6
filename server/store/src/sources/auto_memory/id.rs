//! The name that Claude Code gives a project's folder.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

const LONGEST: usize = 200;

/// Claude Code's id for `folder`, which is the real path of a repository's main checkout, or of a
/// folder outside git.
pub fn of(folder: &Path) -> String {
    let path = folder.to_string_lossy();
    let path: String = if cfg!(target_os = "macos") {
        path.nfc().collect()
    } else {
        path.into_owned()
    };
    let plain = |unit: u16| {
        u8::try_from(unit)
            .ok()
            .filter(u8::is_ascii_alphanumeric)
            .map_or('-', char::from)
    };
    let id: String = path.encode_utf16().map(plain).collect();
    if id.len() <= LONGEST {
        return id;
    }
    let hash = path.encode_utf16().fold(0i32, |hash, unit| {
        hash.wrapping_mul(31).wrapping_add(unit.into())
    });
    format!("{}-{}", &id[..LONGEST], base36(hash.unsigned_abs()))
}

/// Whether `id` may be that of a folder below the one whose id is `outer`.
pub(super) fn may_be_below(id: &str, outer: &str) -> bool {
    match outer.get(..LONGEST) {
        Some(kept) => id.starts_with(kept),
        None => id
            .strip_prefix(outer)
            .is_some_and(|rest| rest.starts_with('-')),
    }
}

/// One spelling of an id, on systems where paths that differ in case are the same.
pub fn folded(id: &str) -> String {
    if cfg!(windows) {
        id.to_ascii_lowercase()
    } else {
        id.to_owned()
    }
}

fn base36(number: u32) -> String {
    let lead = if number >= 36 {
        base36(number / 36)
    } else {
        String::new()
    };
    lead.chars()
        .chain(char::from_digit(number % 36, 36))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn ids_are_those_of_claude_code() {
        let id = |path: &str| super::of(path.as_ref());
        assert_eq!(id("/srv/My_app.v2 x"), "-srv-My-app-v2-x");
        assert_eq!(id("/srv/a😀b"), "-srv-a--b");
        assert_eq!(id(r"C:\git\ai-p_sandbox"), "C--git-ai-p-sandbox");
        let long = format!("/srv/{}/{}", "a".repeat(100), "b".repeat(100));
        assert_eq!(
            id(&long),
            format!("{}-fl5r0o", &long.replace('/', "-")[..200])
        );
    }
}
