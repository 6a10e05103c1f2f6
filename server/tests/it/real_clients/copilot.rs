//! GitHub Copilot CLI.

use serde_json::json;

use super::model::{Model, Step, call};
use super::scenario::{Driver, hook_clients, take_a_turn};
use super::*;

pub const DRIVER: Driver = Driver {
    id: "copilot",
    ask: |home, model, prompt| ask(home, model, "stand-in", prompt),
    run: |line| call("bash", json!({ "command": line, "description": "Run" })),
    open: |path| call("view", json!({ "path": path })),
    create: |path| call("create", json!({ "path": path, "file_text": "x\n" })),
    use_memoria: |tool, arguments| call(&format!("memoria-{tool}"), arguments),
    delegate: || vec![delegate()],
};

fn delegate() -> Step {
    call(
        "task",
        json!({ "description": "Look", "prompt": ERRAND, "agent_type": "general-purpose", "name": "look" }),
    )
}

fn copilot(home: &Home) -> Command {
    let mut command = program(home, "@github/copilot-linux-ARCH/copilot");
    command
        .env("COPILOT_OFFLINE", "true")
        .env("COPILOT_AUTO_UPDATE", "false");
    command
}

/// The model's name decides which tools there are for editing.
fn ask(home: &Home, model: &Model, name: &str, prompt: &str) {
    succeed(
        copilot(home)
            .env("COPILOT_PROVIDER_BASE_URL", format!("{}/v1", model.url))
            .env("COPILOT_MODEL", name)
            .args(["--allow-all-tools", "--prompt", prompt]),
    );
}

#[test]
#[ignore = "needs Copilot CLI"]
fn it_gets_the_memory_and_obeys_the_rules() {
    take_a_turn(&DRIVER, &codex::DRIVER);
}

#[test]
#[ignore = "needs Copilot CLI"]
fn the_plugin_saves_to_the_user_s_project_and_more_sets_of_hooks_say_nothing_twice() {
    let mut home = shop();
    put_on_path(&mut home);
    // Copilot does not wait for the start hook, which would index the notes, before the prompt's.
    home.run(&["reindex"]);
    succeed(copilot(&home).args(["plugin", "marketplace", "add", &copy_of_marketplace(&home)]));
    succeed(copilot(&home).args(["plugin", "install", "memoria@memoria"]));
    for (round, title) in ["Plugin alone", "With the hooks of setup"]
        .into_iter()
        .enumerate()
    {
        let patch = "*** Begin Patch\n*** Add File: vendor/lib.js\n+x\n*** End Patch\n";
        let model = Model::start([
            (DRIVER.run)("sh wipe.sh"),
            (DRIVER.run)("sh wipe.sh --now"),
            call("apply_patch", json!({ "input": patch })),
            (DRIVER.use_memoria)(
                "memoria_adicionar",
                json!({ "tipo": "licao", "titulo": title, "texto": format!("Round {round}.") }),
            ),
            delegate(),
        ]);
        ask(&home, &model, "gpt-5.4", PROMPT);
        let requests = model.requests();
        for (index, text) in [
            (0, STANDING_RULE),
            (0, FOR_PROMPT),
            (1, AGAINST_COMMAND),
            (3, AGAINST_EDIT),
        ] {
            assert_arrives(&requests, index, text);
        }
        assert_eq!(
            requests[0].matches("\"memoria-memoria_procurar\"").count(),
            1
        );
        assert_has(&requests[4], &["id: shop/"], &[]);
        assert_has(&requests[5], &[ERRAND, STANDING_RULE], &[PROMPT]);
        assert!(!home.folder.join("wiped").exists() && !home.folder.join("vendor/lib.js").exists());
        home.run(&["setup", "copilot"]);
        home.run(&["setup", "vscode"]);
    }
    assert!(hook_clients(&home).iter().all(|logged| logged == "copilot"));
}

#[test]
#[ignore = "needs Copilot CLI"]
fn hooks_that_a_deleted_program_left_behind_stop_no_work() {
    let home = shop();
    let copy = home.user.join("memoria");
    fs::copy(BINARY, &copy).unwrap();
    // Another test's fork may still hold the copy open for writing.
    eventually("set up", || {
        home.program(copy.to_str().unwrap())
            .args(["setup", "copilot"])
            .output()
            .is_ok()
    });
    assert!(home.user.join(".copilot/hooks/memoria.json").exists());
    fs::remove_file(copy).unwrap();
    (DRIVER.ask)(
        &home,
        &Model::start([(DRIVER.run)("sh release.sh")]),
        PROMPT,
    );
    assert_eq!(project_file(&home, "released"), "once\n");
}
