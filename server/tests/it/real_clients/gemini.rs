//! Gemini CLI.

use serde_json::json;

use super::model::{Model, call};
use super::scenario::{Driver, take_a_turn};
use super::*;

const DRIVER: Driver = Driver {
    id: "gemini",
    ask: |home, model, prompt| ask(home, model, &[], prompt),
    run: |line| call("run_shell_command", json!({ "command": line })),
    open: |path| call("read_file", json!({ "file_path": path })),
    create: |path| call("write_file", json!({ "file_path": path, "content": "x\n" })),
    use_memoria: |tool, arguments| call(&format!("mcp_memoria_{tool}"), arguments),
    delegate: Vec::new,
};

/// Only the client's own tools are allowed here, so Memória's run on what `setup` allowed.
fn ask(home: &Home, model: &Model, arguments: &[&str], prompt: &str) {
    let file = home.user.join(".gemini/settings.json");
    let mut settings: serde_json::Value =
        serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    settings["security"] = json!({ "auth": { "selectedType": "gemini-api-key" } });
    settings["privacy"] = json!({ "usageStatisticsEnabled": false });
    settings["general"] =
        json!({ "enableAutoUpdate": false, "enableAutoUpdateNotification": false });
    write(&file, settings.to_string());
    succeed(
        program(home, "@google/gemini-cli/bundle/gemini.js")
            .env("GOOGLE_GEMINI_BASE_URL", &model.url)
            .env("GEMINI_API_KEY", "none")
            .env("GEMINI_CLI_TRUST_WORKSPACE", "true")
            .env("GEMINI_CLI_NO_RELAUNCH", "true")
            .args([
                "--model=gemini-2.5-pro",
                "--allowed-tools=run_shell_command,write_file",
            ])
            .args(arguments)
            .args(["--prompt", prompt]),
    );
}

#[test]
#[ignore = "needs Gemini CLI"]
fn it_gets_the_memory_and_obeys_the_rules() {
    take_a_turn(&DRIVER, &copilot::DRIVER);
}

#[test]
#[ignore = "needs Gemini CLI"]
fn it_finds_its_own_conversations_and_resumes_one() {
    conversations::go_on(&DRIVER, ask, &codex::DRIVER);
}
