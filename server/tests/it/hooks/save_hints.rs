//! The line that suggests a save.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::support::Home;
use crate::support::hook::Answer::Silence;
use crate::support::hook::Conversation;

fn started(home: &Home) -> Conversation<'_> {
    fs::create_dir_all(&home.notes).unwrap();
    let chat = home.conversation();
    chat.start("startup");
    chat
}

fn save(home: &Home, title: &str) {
    // File times come from a clock that is some milliseconds behind.
    let later = SystemTime::now() + Duration::from_millis(20);
    crate::support::eventually("time passes", || SystemTime::now() > later);
    home.run(&["add", "--tipo=licao", "--titulo", title, "--texto=Learned."]);
}

#[test]
fn a_command_that_kept_failing_and_now_works_earns_one_line() {
    let home = Home::in_acme();
    let chat = started(&home);
    chat.fail("cargo test", "no");
    assert_eq!(
        chat.succeed("cargo test"),
        Silence,
        "one failure is no struggle"
    );
    chat.fail("cargo test parser", "no");
    chat.fail("cd api && RUST_LOG=debug cargo test", "no");
    assert_eq!(
        [
            chat.succeed("cargo build"),
            chat.succeed("cargo test | tail")
        ],
        [Silence, Silence]
    );
    let line = chat.succeed("cargo test --all").context();
    assert!(line.contains("memoria_adicionar") && line.lines().count() == 1);
    assert_eq!(chat.succeed("cargo test"), Silence);
}

#[test]
fn a_search_that_found_nothing_is_no_struggle() {
    let home = Home::in_acme();
    let chat = started(&home);
    let answers = [
        chat.fail("grep x a", ""),
        chat.fail("grep x b", ""),
        chat.succeed("grep x c"),
    ];
    assert_eq!(answers, [const { Silence }; 3]);
}

#[test]
fn a_commit_earns_it_unless_something_was_saved_and_twice_at_most() {
    let home = Home::in_acme();
    let chat = started(&home);
    for command in [
        "git log --grep commit",
        "echo git commit",
        "git commit --dry-run",
    ] {
        assert_eq!(chat.succeed(command), Silence, "{command}");
    }
    save(&home, "First");
    assert_eq!(chat.succeed("git commit -m one"), Silence);
    chat.succeed("git add . && git -C api commit -m two")
        .context();
    chat.succeed("git commit -m three").context();
    chat.start("compact");
    assert_eq!(chat.succeed("git commit -m four"), Silence);
}

#[test]
fn a_fix_that_was_already_saved_earns_none() {
    let home = Home::in_acme();
    let chat = started(&home);
    chat.fail("make", "no");
    chat.fail("make", "no");
    save(&home, "The cause");
    assert_eq!(chat.succeed("make"), Silence);
}
