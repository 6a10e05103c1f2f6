//! The activity log, as notes move and go.

use serde_json::json;

use crate::support::Home;

/// The ids of each logged call that gave some, and of each tally.
fn logged(home: &Home) -> [Vec<String>; 2] {
    let log = rusqlite::Connection::open(home.notes.join(".indice/registo.sqlite")).unwrap();
    [
        "SELECT notes FROM memoria_rs_calls WHERE notes != ''",
        "SELECT id FROM memoria_rs_recalled",
    ]
    .map(|sql| {
        log.prepare(sql)
            .unwrap()
            .query_map([], |row| row.get(0))
            .unwrap()
            .map(Result::unwrap)
            .collect()
    })
}

#[test]
fn a_note_takes_its_recalls_along_when_it_moves_and_only_its_own_when_it_is_purged() {
    let home = Home::new();
    home.note("api/cache.md", "Cache cache", "", "cache cache");
    home.note("my-api/cache.md", "Other", "", "cache");
    let mut client = home.mcp();
    client.search("cache");
    client.call(
        "memoria_atualizar",
        json!({ "id": "api/cache.md", "projeto": "y-api" }),
    );
    assert_eq!(
        logged(&home),
        [
            vec!["y-api/cache.md\nmy-api/cache.md"],
            vec!["my-api/cache.md", "y-api/cache.md"]
        ]
    );
    home.run(&["forget", "--purge", "y-api/cache.md"]);
    assert_eq!(logged(&home), [["my-api/cache.md"], ["my-api/cache.md"]]);
}
