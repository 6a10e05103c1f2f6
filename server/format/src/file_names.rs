//! File names that are valid on every system.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const SLUG_CHARACTERS: usize = 60;
/// A slug's limit in bytes. It leaves room for a date, a number and a sync tool's suffix within a
/// file name's 255 bytes.
const SLUG_BYTES: usize = 150;

/// Whether Windows forbids this character in a file name.
pub(crate) fn is_forbidden(c: char) -> bool {
    c.is_control() || "<>:\"/\\|?*".contains(c)
}

/// Whether Windows reserves this name for a device, whatever its extension.
pub(crate) fn is_reserved(name: &str) -> bool {
    let base = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_lowercase();
    matches!(
        base.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// Whether every system takes `name` for an ordinary file or folder.
pub fn is_portable(name: &str) -> bool {
    (1..256).contains(&name.len())
        && !(name.contains(is_forbidden) || name.ends_with(['.', ' ']) || is_reserved(name))
}

/// The words of a title in lower case, joined by dashes, in their own script. Empty if it has none.
pub fn slug(title: &str) -> String {
    let (mut slug, mut characters) = (String::with_capacity(title.len().min(SLUG_BYTES)), 0);
    for c in title
        .nfc()
        .flat_map(char::to_lowercase)
        .filter(|c| !matches!(c, '\'' | '’'))
    {
        let is_kept =
            c.is_alphanumeric() || is_combining_mark(c) || c == '+' || crate::analyser::is_emoji(c);
        if characters == SLUG_CHARACTERS || slug.len() + c.len_utf8() > SLUG_BYTES {
            break;
        } else if is_kept || !(slug.is_empty() || slug.ends_with('-')) {
            slug.push(if is_kept { c } else { '-' });
            characters += 1;
        }
    }
    slug.trim_end_matches('-').to_owned()
}

/// `stem.extension`, `stem-2.extension`, `stem-3.extension` and so on. The extension may be empty.
pub fn numbered(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    let ending = if extension.is_empty() {
        String::new()
    } else {
        format!(".{extension}")
    };
    (1..).map(move |number: u64| {
        if number == 1 {
            format!("{stem}{ending}")
        } else {
            format!("{stem}-{number}{ending}")
        }
    })
}

/// Whether `name` is that of a copy that a file-sync tool made because two machines changed one
/// file.
pub fn is_conflict_copy(name: &str) -> bool {
    let name = name.to_lowercase();
    // The mark is `(Ana's conflicted copy 2026-01-05)`, or `[conflicted 2]` with no other word.
    let is_mark = |aside: &str| {
        aside.contains("conflicted copy")
            || aside.trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit()) == "conflicted"
    };
    name.contains(".sync-conflict-")
        || name
            .split('.')
            .skip(1)
            .any(|part| part.trim_end_matches(|c: char| c.is_ascii_digit()) == "conflict")
        || name
            .split(['(', '['])
            .skip(1)
            .filter_map(|rest| rest.split([')', ']']).next())
            .any(is_mark)
        || [
            "(case conflict",
            "(cópia em conflito",
            "cópia em conflito de",
            "(sfconflict",
        ]
        .iter()
        .any(|mark| name.contains(mark))
}

/// The files that `relative` would be a copy of, going by its name. Sync tools that do not mark
/// their copies call them `a 2.md`, `a (1).md` or, after a machine, `a-DESKTOP-AB12CD.md`.
pub fn possible_originals(relative: &str) -> Vec<String> {
    const MOST_CUTS: usize = 4;
    let (Some(stem), Some((path, extension))) =
        (markdown_stem(relative), relative.rsplit_once('.'))
    else {
        return Vec::new();
    };
    let counted = stem
        .rsplit_once(' ')
        .filter(|(_, last)| last.trim_matches(['(', ')']).parse::<u8>().is_ok());
    let machines = stem
        .rmatch_indices('-')
        .filter(|(at, _)| stem[at + 1..].starts_with(char::is_uppercase))
        .map(|(at, _)| &stem[..at]);
    let folder = &path[..path.len() - stem.len()];
    counted
        .map(|(original, _)| original)
        .into_iter()
        .chain(machines.take(MOST_CUTS))
        .map(|original| format!("{folder}{original}.{extension}"))
        .collect()
}

/// The Markdown file that iCloud has replaced with the placeholder of this name.
pub fn evicted_file(name: &str) -> Option<&str> {
    let file = name.strip_prefix('.')?.strip_suffix(".icloud")?;
    markdown_stem(file).map(|_| file)
}

/// A path without its line number: `src/db.rs` from `src/db.rs:42` or `src/db.rs#L42`.
pub fn without_line(file: &str) -> &str {
    let is_line = |after: &str| after.starts_with(|c: char| c.is_ascii_digit());
    let file = file
        .rsplit_once("#L")
        .filter(|(_, after)| is_line(after))
        .map_or(file, |(path, _)| path);
    file.split(':').next().unwrap_or(file)
}

/// Whether the relative `path` is `folder` or lies below it.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty()
        || path
            .strip_prefix(folder)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The file name without its Markdown extension; `None` if it has none.
pub fn markdown_stem(relative: &str) -> Option<&str> {
    let (stem, extension) = relative.rsplit('/').next()?.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("md") || extension.eq_ignore_ascii_case("markdown"))
        .then_some(stem)
}
