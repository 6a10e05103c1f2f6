//! Codex.

use serde_json::json;

use super::model::{Model, Step, call};
use super::scenario::{Driver, hook_clients, take_a_turn};
use super::*;

pub const DRIVER: Driver = Driver {
    id: "codex",
    ask,
    run: |line| call("exec_command", json!({ "cmd": line })),
    // Codex reads through the shell, so a file's notes come with its first edit.
    open: |path| patch(&format!("*** Update File: {path}\n@@\n+// In cents.")),
    create: |path| {
        patch(&format!(
            "*** Add File: notes.txt\n+x\n*** Add File: {path}\n+x"
        ))
    },
    use_memoria: |tool, arguments| call(&format!("mcp__memoria/{tool}"), arguments),
    delegate,
};

/// A subagent runs beside its parent, so each takes one step that waits for the other.
fn delegate() -> Vec<Step> {
    let line = "echo >> met; until [ $(wc -l < met) -ge 2 ]; do sleep 0.1; done";
    let meet = call(
        "exec_command",
        json!({ "cmd": line, "yield_time_ms": 30_000 }),
    );
    vec![
        call("multi_agent_v1/spawn_agent", json!({ "message": ERRAND })),
        meet.clone(),
        meet,
    ]
}

fn patch(hunks: &str) -> Step {
    call(
        "apply_patch",
        format!("*** Begin Patch\n{hunks}\n*** End Patch\n").into(),
    )
}

fn codex(home: &Home) -> Command {
    let target = format!("{}-unknown-linux-musl", env::consts::ARCH);
    let mut command = program(
        home,
        &format!("@openai/codex-linux-ARCH/vendor/{target}/bin/codex"),
    );
    command.args([
        "-c",
        "check_for_update_on_startup=false",
        "-c",
        "analytics.enabled=false",
    ]);
    command
}

fn exec(home: &Home, model: &Model) -> Command {
    let provider = format!(
        "model_providers.x={{name='x',base_url='{}/v1',wire_api='responses'}}",
        model.url
    );
    let mut command = codex(home);
    command.args([
        "-c",
        "model=gpt-5.5",
        "-c",
        "model_provider=x",
        "-c",
        &provider,
        "exec",
    ]);
    command
}

/// The flag stands for the user's trust, which is given in a dialogue.
fn ask(home: &Home, model: &Model, prompt: &str) {
    succeed(exec(home, model).args([
        "--sandbox=danger-full-access",
        "--dangerously-bypass-hook-trust",
        prompt,
    ]));
}

#[test]
#[ignore = "needs Codex"]
fn it_gets_the_memory_and_obeys_the_rules() {
    take_a_turn(&DRIVER, &claude_code::DRIVER);
}

#[test]
#[ignore = "needs Codex"]
fn an_unattended_run_may_update_a_note_and_runs_no_hook_that_is_not_trusted() {
    let home = shop();
    home.run(&["setup", "codex"]);
    let change = json!({ "id": "shop/rounding.md", "texto": "Round half to even." });
    let model = Model::start([(DRIVER.use_memoria)("memoria_atualizar", change)]);
    succeed(exec(&home, &model).arg(PROMPT));
    assert_has(&home.read("shop/rounding.md"), &["half to even"], &[]);
    assert_has(&model.requests()[0], &[], &[STANDING_RULE]);
}

#[test]
#[ignore = "needs Codex"]
fn the_plugin_s_hooks_hold_commands_and_patches() {
    let mut home = shop();
    put_on_path(&mut home);
    succeed(codex(&home).args(["plugin", "marketplace", "add", &copy_of_marketplace(&home)]));
    succeed(codex(&home).args(["plugin", "add", "memoria@memoria"]));
    let through_shell =
        "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: vendor/b.js\n+x\n*** End Patch\nEOF";
    let model = Model::start([
        call(
            "exec_command",
            json!({ "cmd": "sh wipe.sh", "workdir": home.user }),
        ),
        (DRIVER.run)("sh drop.sh"),
        (DRIVER.create)("vendor/a.js"),
        (DRIVER.run)(through_shell),
    ]);
    ask(&home, &model, PROMPT);
    for (index, text) in [
        (0, STANDING_RULE),
        (0, FOR_PROMPT),
        (1, AGAINST_COMMAND),
        (2, NEEDS_CONFIRMING),
        (3, AGAINST_EDIT),
    ] {
        assert_arrives(&model.requests(), index, text);
    }
    for file in ["dropped", "vendor/a.js", "vendor/b.js"] {
        assert!(!home.folder.join(file).exists(), "{file}");
    }
    assert!(hook_clients(&home).iter().all(|logged| logged == "codex"));
}

/// `codex resume` needs a terminal, and `codex exec resume` takes the same id.
fn resume(home: &Home, model: &Model, arguments: &[&str], prompt: &str) {
    succeed(exec(home, model).args(arguments).arg(prompt));
}

#[test]
#[ignore = "needs Codex"]
fn it_finds_its_own_conversations_and_resumes_one() {
    conversations::go_on(&DRIVER, resume, &claude_code::DRIVER);
}
