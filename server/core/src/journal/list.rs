//! The items of a list that people edit, and the marks with which they tick one off.

use jiff::civil::Date;

use super::outline::{heading, prose};
use super::wording::{goes_on, is_marker, says_finished};

const TICKS: [char; 4] = ['✅', '✔', '☑', '✓'];

pub struct Item<'a> {
    /// The item's text, without its list marker, its box and its tick.
    pub text: &'a str,
    /// What the item's box or tick says, if it has one.
    pub is_ticked: Option<bool>,
}

impl<'a> Item<'a> {
    pub fn of(line: &'a str) -> Self {
        let text = unmarked(line);
        let has_letters = |text: &str| text.contains(char::is_alphabetic);
        let ticked = |text: &'a str| Self {
            text: text.trim(),
            is_ticked: Some(true),
        };
        if let Some(text) = text.strip_prefix("[ ]") {
            return Self {
                text: text.trim(),
                is_ticked: Some(false),
            };
        }
        if let Some(text) = text.strip_prefix("[x]").or(text.strip_prefix("[X]")) {
            return ticked(text);
        }
        match (
            text.strip_prefix("~~")
                .and_then(|text| text.split_once("~~")),
            text.split_once(TICKS),
        ) {
            // `~~2026-05-01~~ 2026-06-01` was moved, not met.
            (Some((struck, rest)), _)
                if !rest.contains(char::is_alphanumeric) || is_marker(rest) =>
            {
                ticked(struck)
            }
            (_, Some((before, after))) if !has_letters(before) => ticked(after),
            // In "Tests ✅ but docs missing" the tick covers only a part. In a table the tick has a
            // cell of its own.
            (_, Some((before, after))) if !goes_on(after.split('|').next().unwrap_or_default()) => {
                ticked(before)
            }
            _ => Self {
                text,
                is_ticked: None,
            },
        }
    }
}

/// The line for an item that is to be open. An empty box keeps "Get CI to ✅" from reading as
/// ticked.
pub(crate) fn line_for(text: &str) -> String {
    let line = format!("- {text}");
    let is_meant = text.starts_with(['[', '~']) || text.starts_with(TICKS);
    if Item::of(&line).is_ticked == Some(true) && !is_meant {
        format!("- [ ] {text}")
    } else {
        line
    }
}

/// Whether a line says that it is finished, by a mark or in words.
pub(crate) fn is_finished(line: &str, today: Date) -> bool {
    Item::of(line)
        .is_ticked
        .unwrap_or_else(|| says_finished(line, today))
}

/// The line without its bullets, or its number. A number after a bullet is a part of the text: `-
/// 3. fejezet`.
pub fn unmarked(line: &str) -> &str {
    let line = line.trim_start_matches(['>', ' ', '\t']).trim_end();
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let numbered = line[digits..]
        .strip_prefix(['.', ')'])
        .filter(|_| (1..=3).contains(&digits));
    let mut text = match (numbered, line.strip_prefix(['-', '•'])) {
        (Some(rest), _) if rest.starts_with([' ', '\t']) => rest.trim_start(),
        (_, Some(rest)) if !rest.starts_with('-') => rest.trim_start(),
        _ => line,
    };
    while let Some(rest) = text
        .strip_prefix(['-', '*', '+', '•'])
        .filter(|rest| rest.starts_with([' ', '\t']))
    {
        text = rest.trim_start();
    }
    text
}

/// The items of a list, each on one line with its marker. Only an indented line below a marked line
/// continues an item.
pub fn items(list: &str) -> Vec<String> {
    let (mut items, mut is_continued) = (Vec::<String>::new(), false);
    for (line, visible) in list.lines().zip(prose(list).lines()) {
        let is_marked = unmarked(line).len() < line.trim().len();
        if visible.trim_matches(['-', '*', '_', ' ', '\t']).is_empty() || heading(line).is_some() {
            is_continued = false;
        } else if let Some(item) = items
            .last_mut()
            .filter(|_| is_continued && !is_marked && line.starts_with([' ', '\t']))
        {
            item.extend([" ", line.trim()]);
        } else {
            items.push(line.trim().to_owned());
            is_continued = is_marked;
        }
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_indented_line_continues_an_item() {
        assert_eq!(
            items("- write\n  docs\nfix login\n  call Ana"),
            ["- write docs", "fix login", "call Ana"]
        );
    }

    #[test]
    fn markers_go_and_ticks_count_only_for_the_whole_item() {
        for (line, text, is_ticked) in [
            ("- --force must go", "--force must go", None),
            ("- 3. fejezet", "3. fejezet", None),
            ("2) Call", "Call", None),
            ("-Call", "Call", None),
            ("* **Call**", "**Call**", None),
            (
                "- Tests ✅ but docs missing",
                "Tests ✅ but docs missing",
                None,
            ),
            ("- ~~yarn~~ pnpm", "~~yarn~~ pnpm", None),
            ("- [ ] Get CI to ✅", "Get CI to ✅", Some(false)),
            ("1. [x] Call", "Call", Some(true)),
            ("  + [X] Call", "Call", Some(true)),
            ("- ~~Call~~", "Call", Some(true)),
            ("- ✅ Call", "Call", Some(true)),
            ("- Call ✔️ 2026-05-01", "Call", Some(true)),
            ("- Call ✅ (PR 12)", "Call", Some(true)),
            ("- Call ✅ by Ana", "Call", Some(true)),
            ("- API ✅, then the UI", "API ✅, then the UI", None),
            ("- Call ✅ done", "Call", Some(true)),
        ] {
            let item = Item::of(line);
            assert_eq!((item.text, item.is_ticked), (text, is_ticked), "{line}");
        }
    }
}
