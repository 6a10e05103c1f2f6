//! What a client wrote in one conversation reaches it in the next, and reaches no other client.

use super::model::Model;
use super::scenario::Driver;
use super::*;

const REQUEST: &str = "Paint the zeppelin.";
const WRONG: &str = "sh paint.sh --colour red now";
const RIGHT: &str = "sh paint.sh --color red now";

/// Submits a prompt to the client with more arguments, given by the line that resumes it.
pub type Resume = fn(&Home, &Model, &[&str], &str);

pub fn go_on(client: &Driver, resume: Resume, other: &Driver) {
    let home = shop();
    let script = r#"[ "$1" = --color ] || { echo "error: unknown option $1" >&2; exit 2; }"#;
    write(&home.folder.join("paint.sh"), script);
    home.run(&["setup", client.id]);
    home.run(&["setup", other.id]);
    let model = Model::start([WRONG, RIGHT].map(client.run));
    (client.ask)(&home, &model, REQUEST);

    let search =
        |driver: &Driver| (driver.use_memoria)("memoria_procurar", json!({ "texto": "zeppelin" }));
    // The command goes first: unattended, Gemini CLI refused it after a search had quoted it.
    let model = Model::start([(client.run)(WRONG), search(client)]);
    (client.ask)(&home, &model, ERRAND);
    let all = home.run(&["conversations", "list", "--json"]);
    let all: Vec<serde_json::Value> = serde_json::from_str(&all).unwrap();
    let first = all.iter().find(|it| it["title"] == REQUEST);
    let id = first.unwrap()["id"].as_str().unwrap();
    let requests = model.requests();
    assert_has(&requests[0], &["The last conversation here", id], &[]);
    assert_arrives(&requests, 1, &format!("Then this passed: {RIGHT}"));
    assert_arrives(&requests, 2, &format!("{id}#0"));

    let model = Model::start([search(other)]);
    (other.ask)(&home, &model, ERRAND);
    assert_has(&model.requests()[1], &[], &[id, REQUEST]);

    let listed = home.run(&["conversations", "list"]);
    let session = id.rsplit('/').next().unwrap();
    let line = listed
        .lines()
        .find(|it| it.contains("&&") && it.ends_with(session));
    let words: Vec<&str> = line
        .unwrap()
        .split_once("&& ")
        .unwrap()
        .1
        .split(' ')
        .collect();
    let model = Model::start([]);
    resume(&home, &model, &words[1..], "Now the gondola.");
    // Not the request: Gemini CLI drops one that an unattended run put the briefing in front of.
    assert_has(&model.requests()[0], &[RIGHT], &["Then this passed"]);
    let whole = home.run(&["show", id]);
    assert_eq!(whole.matches(RIGHT).count(), 1, "{whole}");
    assert_has(&whole, &["Now the gondola."], &[]);
}
