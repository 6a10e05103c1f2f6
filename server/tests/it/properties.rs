//! Seeded properties of the parsers, the editor and the search.

use memoria_core::document::Document;
use memoria_core::document::edit::{Field, Value, set_body, set_field};
use memoria_core::files::TextFile;
use memoria_core::redact::{Redacted, redact};
use memoria_core::sources::Root;
use memoria_core::{Freshness, Memory, Settings, Viewer};
use memoria_shared::search::{Filter, Search};
use proptest::prelude::*;

use crate::support::{Home, seeded};

/// Text that is dense in whatever means something to YAML, Markdown, FTS5 or the analyser.
fn tricky(most: usize) -> impl Strategy<Value = String> {
    const PIECES: [&str; 56] = [
        " ",
        " ",
        "\n",
        "\r\n",
        "\t",
        "---",
        ": ",
        ":",
        "#",
        " #",
        "'",
        "\"",
        "\\",
        ",",
        "[",
        "]",
        "[[",
        "]]",
        "{",
        "}",
        "|",
        ">",
        "- ",
        "*",
        "&a",
        "`",
        "(",
        ")",
        ".",
        "-",
        "_",
        "+",
        "%",
        "^",
        "~",
        "NOT",
        "AND",
        "NEAR",
        "null",
        "1.10",
        "2026-05-26",
        "May",
        "cache",
        "getUser",
        "OPS-1",
        "titulo",
        "etiquetas",
        "password=",
        "é",
        "e\u{301}",
        "שָׁ",
        "क्ष",
        "缓",
        "🔥",
        "ﷺ",
        "\u{85}",
    ];
    let piece = prop_oneof![8 => prop::sample::select(&PIECES[..]).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

fn parse(file: &TextFile) -> Document {
    Document::parse(file, &Root::default(), "acme/n.md", jiff::Timestamp::UNIX_EPOCH)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_written_reads_back_here_and_in_a_yaml_parser(title in tricky(8), tags in prop::collection::vec(tricky(5), 1..4), text in tricky(30)) {
        let filled = |text: &str| Redacted::new(&if text.is_empty() { "x".to_owned() } else { text.to_owned() });
        let (title, tags, text) = (filled(&title), tags.iter().map(|tag| filled(tag)).collect::<Vec<_>>(), Redacted::new(&format!("a{text}z")));
        let mut file = TextFile::default();
        set_field(&mut file, Field::Title, &Value::Text(title.clone())).unwrap();
        set_field(&mut file, Field::Tags, &Value::List(tags.clone())).unwrap();
        let yaml: serde_json::Value = serde_yaml::from_str(file.text().trim_end().trim_end_matches('-')).unwrap();
        set_body(&mut file, &text).unwrap();

        let (document, tags) = (parse(&file), tags.iter().map(Redacted::as_str).collect::<Vec<_>>());
        prop_assert_eq!(yaml, serde_json::json!({ "titulo": title.as_str(), "etiquetas": tags }));
        prop_assert_eq!(document.card.title, title.as_str());
        prop_assert_eq!(document.details.tags, tags);
        prop_assert_eq!(document.text.replace('\r', ""), text.as_str().replace('\r', ""));
    }

    #[test]
    fn editing_one_field_of_any_file_changes_no_other(header in tricky(40), body in tricky(20)) {
        let mut file = TextFile::decode(format!("---\ntitulo: T\n{header}\n---\n{body}").as_bytes());
        let mut expected = parse(&file);
        set_field(&mut file, Field::Tags, &Value::List(vec![Redacted::new("new")])).unwrap();
        expected.details.tags = vec!["new".to_owned()];
        prop_assert_eq!(parse(&file), expected);
    }

    #[test]
    fn a_token_is_masked_whatever_stands_around_it(before in tricky(12), after in tricky(12)) {
        let secret = "q7w8e9r0".repeat(4);
        let masked = redact(&format!("{before} ghp_{secret}{after}")).into_owned();
        prop_assert!(!masked.contains(&secret));
    }
}

#[test]
fn no_file_and_no_query_is_an_error() {
    let home = Home::new();
    let mut runner = proptest::test_runner::TestRunner::new(seeded(600));
    for number in 0..60 {
        let text = proptest::strategy::ValueTree::current(&tricky(400).new_tree(&mut runner).unwrap());
        home.write(
            &format!("acme/{number}.md"),
            if number % 2 == 0 { format!("---\ntarefa: OPS-1\n{text}") } else { text },
        );
    }
    let memory = Memory::new(Settings::isolated(&home.notes), Viewer::Model, Freshness::Swept);
    let outcome = runner.run(&(tricky(12), any::<bool>()), |(text, typing)| {
        memory.clear_matches(&text, &Filter::default()).unwrap();
        for hit in memory.search(&Search { text, typing, limit: 3, ..Search::default() }).unwrap().hits {
            prop_assert_eq!(
                hit.passage.pieces().iter().map(|(piece, _)| *piece).collect::<String>(),
                hit.passage.text.clone()
            );
            prop_assert!((0.0..=1.0).contains(&hit.confidence));
        }
        Ok(())
    });
    outcome.unwrap();
}
