//! Users' text on its way to a model, where it must not pass for the client's own framing.

/// The starts of the tags in which clients wrap what they, and not the user, tell a model.
const FRAMING_TAGS: [&str; 10] = [
    "system-",
    "system_",
    "task-notification",
    "local-command-",
    "command-name",
    "bash-std",
    "function_",
    "hook_",
    "user-prompt-",
    "tool_result",
];

/// The text with `\n` for every unusual line break, no other control character, and no framing tag.
pub fn for_model(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        match c {
            '\n' | '\t' => inert.push(c),
            '\r' if after.starts_with('\n') => inert.push(c),
            '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => inert.push('\n'),
            _ if c.is_control() => inert.push(char::REPLACEMENT_CHARACTER),
            '<' if is_framing_tag(after) => inert.push_str("&lt;"),
            _ => inert.push(c),
        }
    }
    inert
}

/// Each line of the text on a new line of its own, indented, so that none can pass for a line of
/// ours.
pub fn indented(text: &str, most_lines: usize) -> String {
    let text = for_model(text);
    let lines = text
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty());
    lines
        .take(most_lines)
        .flat_map(|line| ["\n  ", line])
        .collect()
}

pub fn one_line(text: &str) -> String {
    for_model(text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether the text after a `<` goes on as a framing tag.
pub fn is_framing_tag(after: &str) -> bool {
    let name = after.trim_start_matches(['/', ' ']);
    FRAMING_TAGS.iter().any(|tag| {
        name.get(..tag.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(tag))
    })
}
