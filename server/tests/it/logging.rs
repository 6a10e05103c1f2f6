//! `MEMORIA_LOG`.

use serde_json::json;

use crate::support::hook::start_hook;
use crate::support::{Home, assert_has};

fn hook_log(home: &Home, event: &str) -> String {
    let output = start_hook(home.command(&["hook"]), event)
        .wait_with_output()
        .unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

fn command_log(home: &Home, arguments: &[&str]) -> String {
    String::from_utf8(home.command(arguments).output().unwrap().stderr).unwrap()
}

#[test]
fn the_log_says_what_was_done_and_holds_no_prompt_or_secret() {
    let mut home = Home::in_acme();
    home.note(
        "acme/retries.md",
        "Stripe webhook retries duplicate orders",
        "",
        "Use a key.",
    );
    let prompt = "Stripe webhook retries duplicate orders. Zanzibar password=hunter2x";
    let event =
        json!({ "hook_event_name": "UserPromptSubmit", "session_id": "1", "prompt": prompt });
    home.set("MEMORIA_LOG", "debug");

    let search = command_log(&home, &["procurar", prompt]);
    assert_has(
        &search,
        &["swept 1 paths", "1 matches"],
        &["anzibar", "hunter2x"],
    );
    let hook = hook_log(&home, &event.to_string());
    assert_has(
        &hook,
        &["the project is acme", "acme/retries.md"],
        &["anzibar", "hunter2x"],
    );
    let misshapen = json!(prompt);
    assert_has(
        &hook_log(&home, &misshapen.to_string()),
        &["not valid at line 1"],
        &["anzibar"],
    );
}

#[test]
fn an_error_that_is_passed_over_is_logged_only_on_request() {
    let mut home = Home::in_acme();
    home.write(
        "_journal/memoria.config.json",
        r#"{ "retention_days": "password=hunter2x" }"#,
    );
    assert_has(&command_log(&home, &["brief"]), &[], &["could not"]);
    home.set("MEMORIA_LOG", "warn");
    assert_has(
        &command_log(&home, &["brief"]),
        &["could not open the journal"],
        &["hunter2x", "swept"],
    );
}
