//! What a query says beyond its words. No query is ever a syntax error.

const QUOTES: [char; 3] = ['"', '“', '”'];
const LONGEST_LITERAL: usize = 200;
const MOST_LITERALS: usize = 8;

/// The quoted phrases, and whether any word stands outside them. A quote inside a word, or never
/// closed, is text.
pub fn phrases(text: &str) -> (Vec<&str>, bool) {
    let (mut phrases, mut open, mut closed, mut has_loose_words) = (Vec::new(), None, 0, false);
    for (at, quote) in text.match_indices(QUOTES) {
        let after = at + quote.len();
        match open {
            None if !text[..at].ends_with(char::is_alphanumeric) => open = Some(after),
            Some(start) if !text[after..].starts_with(char::is_alphanumeric) => {
                has_loose_words |= text[closed..start].contains(char::is_alphanumeric);
                phrases.push(&text[start..at]);
                (open, closed) = (None, after);
            }
            _ => {}
        }
    }
    // The quotes of pasted JSON, code or a log line ask for nothing.
    let is_code = |(at, quote): (usize, &str)| {
        text[..at].ends_with(['{', '[', '='])
            || text[at + quote.len()..].starts_with([':', '}', ']'])
    };
    if text.match_indices('"').any(is_code) {
        return (Vec::new(), true);
    }
    (
        phrases,
        has_loose_words || text[closed..].contains(char::is_alphanumeric),
    )
}

/// The stretches whose punctuation or capitals mean something, in lower case: `--no-verify`,
/// `getUser`, `a/b#7`.
pub fn literals(text: &str) -> Vec<String> {
    let trimmed = text.split_whitespace().map(|chunk| {
        let bare = chunk
            .trim_start_matches(['"', '\'', '`', '(', '“', '‘'])
            .trim_end_matches(['"', '\'', '`', '”', '’', ',', '.', ';', ':', '?', '!']);
        let bare = bare.strip_suffix("'s").unwrap_or(bare);
        if bare.contains('(') {
            bare
        } else {
            bare.trim_end_matches(')')
        }
    });
    let has_hump = |chunk: &str| {
        chunk
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
    };
    let is_literal = |chunk: &&str| {
        chunk.is_ascii()
            && chunk.len() <= LONGEST_LITERAL
            && (chunk.contains(|c: char| c.is_ascii_punctuation()) || has_hump(chunk))
    };
    trimmed
        .filter(is_literal)
        .take(MOST_LITERALS)
        .map(str::to_ascii_lowercase)
        .collect()
}

/// Where a literal first stands in lower-case text, not counting the inside of a longer word.
pub fn find_literal(lower: &str, literal: &str) -> Option<usize> {
    let joins = |edge: Option<char>, neighbour: Option<char>| {
        [edge, neighbour]
            .iter()
            .all(|c| c.is_some_and(char::is_alphanumeric))
    };
    let is_lead = literal.starts_with(['.', '-']);
    lower.match_indices(literal).map(|(at, _)| at).find(|&at| {
        let (before, after) = (
            lower[..at].chars().next_back(),
            lower[at + literal.len()..].chars().next(),
        );
        let is_inside = is_lead
            && literal.contains(char::is_alphanumeric)
            && before.is_some_and(|c| c.is_alphanumeric() && literal.starts_with('-'));
        !(is_inside
            || joins(literal.chars().next(), before)
            || joins(literal.chars().next_back(), after))
    })
}

/// A prompt's sentences, and a log's lines.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let ends = text
        .char_indices()
        .filter(|&(at, _)| ends_sentence(&text[at..]))
        .map(|(at, c)| at + c.len_utf8());
    ends.chain([text.len()])
        .scan(0, |start, end| {
            Some(text[std::mem::replace(start, end)..end].trim())
        })
        .filter(|sentence| !sentence.is_empty())
}

/// Whether the first character of `rest` ends a sentence.
pub fn ends_sentence(rest: &str) -> bool {
    let mut characters = rest.chars();
    match characters.next() {
        Some('.' | '!' | '?') => characters.next().is_none_or(char::is_whitespace),
        next => matches!(next, Some('\n' | '。' | '！' | '？' | '।')),
    }
}
