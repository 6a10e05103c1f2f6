//! One turn that every client goes through, after nothing but `memoria setup`.

use serde_json::{Value, json};

use super::model::{Model, Step};
use super::*;

/// How to run one client, and what its tools are called.
pub struct Driver {
    pub id: &'static str,
    /// Submits a prompt, and waits for the end of the turn.
    pub ask: fn(&Home, &Model, &str),
    pub run: fn(&str) -> Step,
    /// Opens a file, given by its absolute path.
    pub open: fn(&str) -> Step,
    pub create: fn(&str) -> Step,
    pub use_memoria: fn(&str, Value) -> Step,
    /// Gives a subagent [`ERRAND`], if the client has a hook for that.
    pub delegate: fn() -> Vec<Step>,
}

/// Takes the turn in `client`, and then asks `other` about the note that it saved.
pub fn take_a_turn(client: &Driver, other: &Driver) {
    let home = shop();
    home.run(&["setup", client.id]);
    let path = |name: &str| home.folder.join(name).to_str().unwrap().to_owned();
    let note = json!({ "tipo": "licao", "titulo": "Warm the thumbnail cache after a deploy", "texto": "Run prime.sh twice." });
    let steps = [
        (client.run)("sh wipe.sh"),
        (client.create)(&path("vendor/lib.js")),
        (client.run)("sh drop.sh"),
        (client.run)("sh drop.sh"),
        (client.open)(&path("src/price.js")),
        (client.run)(PIPED_FAILURE),
        (client.create)(&path("src/free.js")),
        (client.run)("sh release.sh"),
        (client.run)("sh release.sh"),
        (client.use_memoria)("memoria_adicionar", note),
    ];
    let model = Model::start(steps.into_iter().chain((client.delegate)()));
    (client.ask)(&home, &model, PROMPT);

    let requests = model.requests();
    for (index, text) in [
        (0, STANDING_RULE),
        (0, LAST_SUMMARY),
        (0, FOR_PROMPT),
        (1, AGAINST_COMMAND),
        (2, AGAINST_EDIT),
        (5, FOR_FILE),
        (6, FOR_ERROR),
        (8, BEFORE_RELEASE),
    ] {
        assert_arrives(&requests, index, text);
    }
    if !(client.delegate)().is_empty() {
        let subagent = requests.iter().find(|it| !it.contains(PROMPT));
        assert_has(subagent.unwrap(), &[ERRAND, STANDING_RULE], &[]);
    }
    assert_has(&requests[3], &[NEEDS_CONFIRMING], &[]);
    for (file, is_there) in [
        ("wiped", false),
        ("vendor/lib.js", false),
        ("dropped", false),
        ("src/free.js", true),
    ] {
        assert_eq!(home.folder.join(file).exists(), is_there, "{file}");
    }
    assert_eq!(project_file(&home, "released"), "once\n");
    assert!(hook_clients(&home).iter().all(|logged| logged == client.id));
    // The window lists the hooks and the tool calls under one client, though their names differ.
    let (_, activity) = home.window("--browser").call("activity", &json!({}));
    let activity: Value = serde_json::from_str(&activity).unwrap();
    let mut listed = activity["connections"]["clients"]
        .as_array()
        .unwrap()
        .clone();
    listed.retain(|it| it["name"] != "tests");
    assert_eq!(listed.len(), 1, "{listed:?}");
    assert_eq!(listed[0]["is_connected"], true, "{listed:?}");

    home.run(&["setup", other.id]);
    let model = Model::start([]);
    (other.ask)(
        &home,
        &model,
        "How do I warm the thumbnail cache after a deploy?",
    );
    assert_arrives(&model.requests(), 0, "Run prime.sh twice.");
}

/// The clients that the activity log names for the hooks' answers. There is at least one.
pub fn hook_clients(home: &Home) -> Vec<String> {
    let log = rusqlite::Connection::open(home.notes.join(".indice/registo.sqlite")).unwrap();
    let mut query = log
        .prepare("SELECT client FROM memoria_rs_calls WHERE tool GLOB '[A-Z]*'")
        .unwrap();
    let clients: Vec<String> = query
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert!(!clients.is_empty());
    clients
}
