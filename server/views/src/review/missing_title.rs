//! The title for the note that a dangling link asks for.

use memoria_format::file_names::markdown_stem;
use memoria_shared::title::capitalised;

/// The link's target without its heading, and a file name or a slug as words. The link reaches a
/// note of that title.
pub(super) fn missing_title(target: &str) -> String {
    // The `#` in "C# tips" and in "Fix #12" starts no heading.
    let starts_heading = |at: &usize| {
        target[..*at].ends_with(|c| c != ' ') && target[at + 1..].starts_with(|c| c != ' ')
    };
    let mut marks = target.match_indices('#').map(|(at, _)| at);
    let name = &target[..marks.find(starts_heading).unwrap_or(target.len())];
    let stem = markdown_stem(name);
    let is_slug = name.contains('-') && name.chars().all(|c| c.is_lowercase() || c == '-');
    if stem.is_none() && !is_slug {
        return name.to_owned();
    }
    let words = stem.unwrap_or(name).replace(['-', '_'], " ");
    capitalised(words.trim())
}

#[test]
fn a_target_becomes_words() {
    for (target, title) in [
        ("Sale runbook#Steps", "Sale runbook"),
        ("../shop/sale_runbook.md#steps", "Sale runbook"),
        ("sale-runbook", "Sale runbook"),
        ("C# tips", "C# tips"),
        ("Fix #12 in CI/CD", "Fix #12 in CI/CD"),
        ("__init__.py", "__init__.py"),
    ] {
        assert_eq!(missing_title(target), title);
    }
}
