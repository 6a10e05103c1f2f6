//! Reads the design tokens for the map's canvases, which cannot use CSS.

use leptos::prelude::{document, window};

const SHEET: &str = include_str!("../../../style/map-elements.json");

pub fn token(name: &str) -> String {
    let tokens = document()
        .document_element()
        .and_then(|page| window().get_computed_style(&page).ok()?);
    tokens
        .and_then(|tokens| tokens.get_property_value(name).ok())
        .unwrap_or_default()
        .trim()
        .to_owned()
}

/// Cytoscape's style sheet, with each `var(--name)` filled in.
pub fn sheet() -> String {
    let fill = |(index, piece): (usize, &str)| match piece.split_once(')').filter(|_| index > 0) {
        Some((name, rest)) => token(name) + rest,
        None => piece.to_owned(),
    };
    SHEET.split("var(").enumerate().map(fill).collect()
}
