//! The files that sync tools leave beside a note.

use std::fs;

use crate::support::{Home, column, eventually};

fn reported(home: &Home) -> Vec<String> {
    column(&home.json(&["reindex"])["files"], "id")
}

#[test]
fn an_unmarked_copy_is_reported_while_its_original_is_there() {
    let home = Home::new();
    let original = home.note("acme/a.md", "Deploy", "", "rollout");
    let copies = ["acme/a (1).md", "acme/a 2.md", "acme/a-DESKTOP-AB12CD.md"];
    for copy in copies {
        home.note(copy, "Deploy", "", "rollout, edited");
    }
    home.write("acme/Part.md", "---\ntags: [book]\n---\nchapter");
    home.write("acme/Part 2.md", "---\ntags: [book]\n---\nchapter");
    assert_eq!(reported(&home), copies);
    let mut client = home.mcp();
    assert_eq!(client.search("rollout"), ["acme/a.md"]);
    assert_eq!(client.search("chapter").len(), 2);

    fs::remove_file(original).unwrap();
    eventually("the copies are notes", || {
        client.search("rollout").len() == 3
    });
    home.note("acme/a.md", "Deploy", "", "rollout");
    eventually("they are copies again", || {
        client.search("rollout") == ["acme/a.md"]
    });
}

#[test]
fn a_file_that_icloud_took_away_is_reported() {
    let home = Home::new();
    let placeholder = home.write("acme/.b.md.icloud", "bplist00");
    assert_eq!(reported(&home), ["acme/b.md"]);
    home.note("acme/b.md", "Back", "", "x");
    fs::remove_file(placeholder).unwrap();
    assert_eq!(reported(&home), [""; 0]);
}
