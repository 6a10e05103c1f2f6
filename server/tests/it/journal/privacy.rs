//! What the journal holds of a private project is seen only from inside it.

use serde_json::json;

use super::{Diary, file};
use crate::support::{Client, assert_has, write};

#[test]
fn no_tool_shows_a_private_project_from_outside_it_before_or_after_archiving() {
    let mut diary = Diary::new();
    diary.set("MEMORIA_RETENTION_DAYS", "0");
    diary.enter_repository("code/merger", None);
    let mut inside = diary.mcp();
    let summary = inside.summarise("Bid for zeppelin", &["Call zeppelin"]);
    inside.call(
        "log_entry",
        json!({ "title": "zeppelin", "content": "zeppelin" }),
    );
    inside.call(
        "write_memory_file",
        file(
            "projects/deal/terms.md",
            "---\nproject: merger\n---\nzeppelin",
        ),
    );
    diary.run(&["project", "--private"]);
    diary.enter_repository("code/shop", None);
    let mut outside = diary.mcp();
    outside.summarise("Public work", &[]);

    let digest = format!("archive/sessions_{}.md", diary.today.strftime("%Y-%m"));
    let paths = [
        &summary,
        &format!("archive/raw/{summary}"),
        &digest,
        "sessions/_processed.json",
        "projects/deal/terms.md",
    ];
    let look_everywhere = |client: &mut Client| {
        let mut calls = vec![("reflect", json!({ "topic": "zeppelin" }))];
        calls.extend(
            [
                "get_context",
                "get_recent_activity",
                "suggest_context_updates",
                "archive",
            ]
            .map(|tool| (tool, json!({}))),
        );
        calls.extend(
            ["search_memory", "search_archive", "memoria_procurar"]
                .map(|tool| (tool, json!({ "query": "zeppelin" }))),
        );
        calls.extend(paths.map(|path| ("read_memory_file", json!({ "path": path }))));
        calls
            .extend(paths.map(|path| ("get_memory", json!({ "name": format!("journal:{path}") }))));
        calls
            .into_iter()
            .map(|(tool, arguments)| {
                client
                    .try_call(tool, arguments)
                    .unwrap()
                    .unwrap_or_else(|error| error)
            })
            .collect::<String>()
    };
    assert_has(
        &look_everywhere(&mut outside),
        &["Public work"],
        &["zeppelin", "merger"],
    );
    assert_has(
        &outside.call("list_memory_files", json!({ "subdir": "projects/deal" })),
        &[],
        &["terms"],
    );
    assert_has(
        &outside.call(
            "acknowledge_updates",
            json!({ "resolved_items": ["call zeppelin"] }),
        ),
        &["0 items"],
        &[],
    );
    outside.refuse("write_memory_file", file(&summary, "x"));
    outside.refuse("archive_project", json!({ "path": "projects/deal" }));

    inside.archive_now();
    assert_has(
        &look_everywhere(&mut outside),
        &["Public work"],
        &["zeppelin", "merger"],
    );
    outside.refuse("write_memory_file", file(&digest, "x"));
    assert_has(&diary.text(&digest), &["Bid for zeppelin"], &[]);
    assert_has(
        &look_everywhere(&mut inside),
        &["Bid for zeppelin", "Call zeppelin ("],
        &[],
    );

    write(&diary.user.join("papers/offer.md"), "zeppelin");
    diary.run(&["folders", "add", "~/papers", "--name", "merger"]);
    diary.run(&["project", "merger", "--rename", "takeover"]);
    assert_has(
        &look_everywhere(&mut outside),
        &["Public work"],
        &["zeppelin", "merger", "takeover"],
    );
    assert_has(
        &look_everywhere(&mut inside),
        &["(takeover) Call zeppelin", "folder:takeover/offer.md"],
        &[],
    );
}

#[test]
fn why_a_private_project_s_file_was_archived_is_private_too() {
    let mut diary = Diary::new();
    diary.enter_repository("code/merger", None);
    let mut inside = diary.mcp();
    let archive = |client: &mut Client, path: &str, content: &str, reason: &str| {
        client.call("write_memory_file", file(path, content));
        client.call(
            "archive_generic",
            json!({ "file_path": path, "reason": reason }),
        );
    };
    archive(
        &mut inside,
        "projects/zeppelin-bid.md",
        "---\nproject: merger\n---\nx",
        "Refused 40M",
    );
    diary.run(&["project", "--private"]);
    archive(
        &mut inside,
        "projects/template.md",
        "x",
        "Zeppelin wants its own",
    );
    diary.enter_repository("code/shop", None);
    let mut outside = diary.mcp();
    archive(
        &mut outside,
        "projects/till.md",
        "---\nproject: shop\n---\nx",
        "Replaced",
    );
    archive(&mut outside, "projects/list.md", "x", "Outdated");

    assert_has(
        &outside.call("search_memory", json!({ "query": "zeppelin" })),
        &["No match"],
        &[],
    );
    let read =
        |number: &str| json!({ "path": format!("archive/digest/projects_digest{number}.md") });
    assert_has(
        &outside.call("read_memory_file", read("")),
        &["Outdated"],
        &["eppelin"],
    );
    assert_has(
        &outside.call("read_memory_file", read("-3")),
        &["Replaced"],
        &["eppelin"],
    );
    outside.refuse("read_memory_file", read("-2"));
    assert_has(
        &inside.call("read_memory_file", read("-2")),
        &["Refused 40M", "Zeppelin wants"],
        &[],
    );
}

#[test]
fn a_private_folder_in_the_journal_or_at_it_stays_private() {
    let mut diary = Diary::new();
    diary.put("projects/own/health/scan.md", "zeppelin");
    let folder = diary.root.join("projects/own/health");
    diary.run(&["folders", "add", "--private", folder.to_str().unwrap()]);
    let mut client = diary.mcp();
    assert_eq!(client.search("zeppelin"), [""; 0]);
    for path in [
        "projects/own/health/scan.md",
        "projects//own/health/scan.md",
        "projects/./own/health/scan.md",
    ] {
        client.refuse("read_memory_file", json!({ "path": path }));
        client.refuse("get_memory", json!({ "name": format!("journal:{path}") }));
    }
    client.refuse("archive_project", json!({ "path": "projects/own" }));
    assert_eq!(diary.titles("zeppelin"), ["scan"]);

    diary.set("MEMORIA_ROOT", folder);
    let mut client = diary.mcp();
    assert_has(
        &client.refuse("read_memory_file", json!({ "path": "scan.md" })),
        &["private folder"],
        &[],
    );
    assert_eq!(client.search("zeppelin"), [""; 0]);
}
