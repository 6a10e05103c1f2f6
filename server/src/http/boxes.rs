//! Turns the task boxes of a rendered status file into checkboxes.

use memoria_shared::status_file::Line;

use super::markdown::escaped;

/// How the renderer starts a box. The number of the box's line follows.
const BOX: &str = r#"<span class="task" data-line=""#;

/// The HTML of `text`, with each box as a checkbox that names its line.
pub fn with_checkboxes(html: &str, text: &str) -> String {
    let lines = Vec::from_iter(Line::each(text.lines()));
    let replaced = |piece: &str| {
        let (inside, rest) = piece.split_once("</span>")?;
        let line = lines.get(inside.split_once('"')?.0.parse::<usize>().ok()?)?;
        Some(checkbox(line, inside.contains('☑')) + rest)
    };
    let mut pieces = html.split(BOX);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |whole, piece| {
        whole + &replaced(piece).unwrap_or_else(|| [BOX, piece].concat())
    })
}

fn checkbox(Line { text, repeats }: &Line, is_done: bool) -> String {
    let label = text.split_once(']').map_or("", |(_, label)| label.trim());
    let (text, label) = (escaped(text), escaped(label));
    let checked = if is_done { " checked" } else { "" };
    format!(
        r#"<input type="checkbox" aria-label="{label}" data-text="{text}" data-repeats="{repeats}"{checked}>"#
    )
}
