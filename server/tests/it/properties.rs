//! Seeded properties of the parsers, the editor and the search.

use memoria_core::hooks::{Event, EventKind};
use memoria_core::journal::Journal;
use memoria_core::{Memory, ToolNames, hooks, queries};
use memoria_format::document::edit::{Value, set_body, set_field};
use memoria_format::document::{Document, Field, markdown};
use memoria_format::redact::{Redacted, redact};
use memoria_format::text_file::TextFile;
use memoria_format::triggers::{EditedFile, PathTrigger};
use memoria_index::Process;
use memoria_shared::search::Search;
use memoria_store::root::Root;
use memoria_store::{Settings, Viewer, sources};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use serde_json::json;

use crate::support::{Home, assert_index_equals_a_rebuild, seeded, size};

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
    made_of(&PIECES, most)
}

fn made_of(pieces: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![8 => prop::sample::select(pieces).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

#[rustfmt::skip]
const LINK_PIECES: [&str; 22] = [
    "[[", "]]", "[", "]", "](", ")", "]: ", "![", "|", "#", "`", "```", "\n", "\n\n", "    ", "> ", "\\", "<", "a", "a.md", "%C3", "é",
];
#[rustfmt::skip]
const DATE_PIECES: [&str; 26] = [
    "2026-05-12", "9999-12-31", "0000-01-01", "-009999-01-01", "2026", "12", "-", "/", "T", "23:59", "+25:59", "Z", " ", "\n", "May",
    "## ", "done", "due", "~~", "|", "[x]", "<!--", "```", "é", "—", "पूरा",
];
#[rustfmt::skip]
const SECRET_PIECES: [&str; 18] = [
    "token", "password", "--", "=", ":", " ", "\n", "&", ";", "\"", "'", "`", "\\", "://", "@", "Bearer ", "a1", "é",
];
#[rustfmt::skip]
const GLOB_PIECES: [&str; 14] = ["*", "**", "?", "/", "{", "{a,b", "}", ",", "[", "]", "!", "-", "a", "é"];

fn parse(file: &TextFile) -> Document {
    Root::new(&sources::notes::POLICY, Default::default()).parse(
        file,
        "acme/n.md",
        jiff::Timestamp::UNIX_EPOCH,
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_written_reads_back_here_and_in_a_yaml_parser(title in tricky(8), tags in prop::collection::vec(tricky(5), 1..4), text in tricky(30)) {
        // A tag is read without the `#` before it.
        let filled = |text: &str| Redacted::new(&if text.is_empty() { "x".to_owned() } else { text.to_owned() });
        let (title, tags, text) = (filled(&title), tags.iter().map(|tag| filled(tag.trim_start_matches('#'))).collect::<Vec<_>>(), Redacted::new(&format!("a{text}z")));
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
    fn a_field_that_is_removed_is_gone_however_often_it_stood(header in tricky(20), times in 1..4usize) {
        let lines = format!("etiquetas: a\n{}\nTags: b\n", header.replace("---", "").replace("...", "")).repeat(times);
        let mut file = TextFile::decode(format!("---\ntitulo: T\n{lines}---\nbody").as_bytes());
        set_field(&mut file, Field::Tags, &Value::Absent).unwrap();
        let document = parse(&file);
        prop_assert_eq!((document.details.tags.len(), document.text.as_str()), (0, "body"));
    }

    #[test]
    fn a_link_is_found_whatever_follows_and_unlinking_it_touches_nothing_else(rest in made_of(&LINK_PIECES, 30)) {
        let text = format!("See [[Target|this]] and `[[Quoted]]`.\n\n{rest}");
        let links = markdown::links(&text);
        prop_assert!(links.contains(&"Target".to_owned()) && !links.contains(&"Quoted".to_owned()));
        prop_assert_eq!(markdown::unlinked(&text, "Target"), text.replace("[[Target|this]]", "this"));
        for link in links {
            prop_assert!(markdown::unlinked(&text, &link).len() < text.len());
        }
    }

    #[test]
    fn whatever_is_read_as_a_date_is_written_so_that_it_reads_the_same(written in made_of(&DATE_PIECES, 6)) {
        let document = parse(&TextFile::decode(format!("---\ndata: {written}\n---\n").as_bytes()));
        let again = parse(&TextFile::decode(format!("---\ndata: {}\n---\n", document.card.date).as_bytes()));
        prop_assert_eq!(again.card.timestamp, document.card.timestamp);
    }

    #[test]
    fn a_password_in_an_address_is_masked_whatever_follows(after in made_of(&SECRET_PIECES, 200)) {
        let masked = redact(&format!("https://h/?token=$T&password=hunter2&next={after}")).into_owned();
        prop_assert!(masked.starts_with("https://h/?token=$T&password=[REDACTED]&next="));
    }

    #[test]
    fn any_pattern_is_refused_or_spares_some_file(pattern in made_of(&GLOB_PIECES, 12)) {
        let fires = |file: &str| {
            let file = EditedFile { relative: file.to_owned(), absolute: Vec::new(), is_in_project: true, top: None };
            PathTrigger::new(&pattern).is_some_and(|trigger| trigger.matches(&file, false))
        };
        prop_assert!(!["src/a.rs", "Zq/7/x_y.K9", "é"].into_iter().all(fires));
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
        let text = tricky(400).new_tree(&mut runner).unwrap().current();
        home.write(
            &format!("global/{number}.md"),
            if number % 2 == 0 {
                format!("---\ntarefa: OPS-1\n{text}")
            } else {
                text
            },
        );
    }
    let memory = Memory::new(
        Settings::isolated(&home.notes),
        Viewer::Model,
        Process::Command,
    );
    let outcome = runner.run(&(tricky(12), any::<bool>()), |(text, typing)| {
        let kind = EventKind::Prompt(text.clone());
        hooks::react(
            &memory,
            &Event {
                name: "Prompt",
                conversation: None,
                agent: String::new(),
                tool_call: None,
                hears_before: true,
                kind,
            },
            &ToolNames::default(),
        )
        .commit();
        for hit in queries::search(
            &memory,
            &Search {
                text,
                typing,
                limit: 3,
                ..Search::default()
            },
        )
        .unwrap()
        .hits
        {
            prop_assert_eq!(
                hit.passage
                    .pieces()
                    .iter()
                    .map(|(piece, _)| *piece)
                    .collect::<String>(),
                hit.passage.text.clone()
            );
            prop_assert!((0.0..=1.0).contains(&hit.confidence));
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_deadline_is_found_whatever_follows_it() {
    let home = Home::new();
    let memory = Memory::new(
        Settings::isolated(&home.notes),
        Viewer::Model,
        Process::Command,
    );
    let outcome = proptest::test_runner::TestRunner::new(seeded(400)).run(
        &made_of(&DATE_PIECES, 40),
        |rest| {
            home.write(
                "_journal/context/context.md",
                format!("## Deadlines\n- 2026-03-01 Thesis\n{rest}"),
            );
            let deadlines = Journal::open(&memory).unwrap().deadlines().unwrap();
            prop_assert!(
                deadlines
                    .iter()
                    .any(|deadline| deadline.text == "2026-03-01 Thesis")
            );
            prop_assert!(deadlines.is_sorted_by_key(|deadline| deadline.days_left));
            Ok(())
        },
    );
    outcome.unwrap();
}

#[rustfmt::skip]
const NAME_PIECES: [&str; 14] = ["a", "é", "שָׁ", "缓", "2026-05-12", "2026-05", "_", "-", ".", " ", "1", "work", "logs", "#"];

#[test]
fn a_file_of_any_name_in_any_folder_stops_neither_the_index_nor_the_journal() {
    let (home, mut runner) = (
        Home::new(),
        proptest::test_runner::TestRunner::new(seeded(1)),
    );
    let folders = [
        "",
        "acme/",
        "_journal/",
        "_journal/logs/",
        "_journal/sessions/",
        "_journal/archive/",
    ];
    let mut names = vec!["a".to_owned(), "notas-é".to_owned()];
    names.extend((0..size(40, 400)).map(|_| {
        made_of(&NAME_PIECES, 5)
            .new_tree(&mut runner)
            .unwrap()
            .current()
    }));
    names.retain(|name| !name.starts_with('.') && memoria_format::file_names::is_portable(name));
    for (folder, name) in folders
        .iter()
        .flat_map(|folder| names.iter().map(move |name| (folder, name)))
    {
        home.write(&format!("{folder}{name}.md"), "walrus");
    }
    let memory = Memory::new(
        Settings::isolated(&home.notes),
        Viewer::Person,
        Process::Command,
    );
    let found = queries::search(
        &memory,
        &Search {
            text: "walrus".to_owned(),
            limit: 100,
            ..Search::default()
        },
    )
    .unwrap();
    assert_eq!(
        (found.hits.len(), queries::problems(&memory).unwrap().len()),
        (100, 0)
    );
    let mut client = home.mcp();
    client.call("archive", json!({ "dry_run": false }));
    for tool in [
        "get_context",
        "get_recent_activity",
        "suggest_context_updates",
        "list_memory_files",
    ] {
        client.ask(tool);
    }
    assert_eq!(
        client.call("read_memory_file", json!({ "path": "a.md" })),
        "walrus"
    );
}

#[test]
fn any_arguments_get_an_answer_or_a_refusal_from_any_tool() {
    let (home, mut runner) = (
        Home::new(),
        proptest::test_runner::TestRunner::new(seeded(1)),
    );
    let (mut client, mut random, mut answered) = (home.mcp(), fastrand::Rng::with_seed(1), 0);
    let id = client.save("Cache", "text");
    let tools = client.request("tools/list", json!({})).unwrap()["result"]["tools"].take();
    let calls = size(800, 8000);
    for tool in tools.as_array().unwrap().iter().cycle().take(calls) {
        let (schema, mut arguments) = (&tool["inputSchema"], json!({}));
        for (name, parameter) in schema["properties"].as_object().unwrap() {
            let is_required = schema["required"]
                .as_array()
                .is_some_and(|names| names.contains(&json!(name)));
            if is_required || random.u8(..4) == 0 {
                arguments[name] = match (name.as_str(), parameter["type"].as_str().unwrap()) {
                    ("tipo", _) => json!("fazer"),
                    ("id_ou_caminho", _) if random.bool() => json!(id),
                    (_, "boolean") => json!(random.bool()),
                    (_, "integer" | "number") => {
                        json!(random.choice([0, 1, 2, 100, 1 << 31, u64::MAX]))
                    }
                    _ => json!(tricky(7).new_tree(&mut runner).unwrap().current()),
                };
            }
        }
        // A panic would come as an error of the protocol, which the client does not accept.
        answered += usize::from(
            client
                .try_call(tool["name"].as_str().unwrap(), arguments)
                .unwrap()
                .is_ok(),
        );
    }
    assert!(answered > calls / 2);
    assert_index_equals_a_rebuild(&home, &["cache"]);
}
