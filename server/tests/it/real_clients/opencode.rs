//! OpenCode.

use serde_json::json;

use super::model::{Model, call};
use super::scenario::{Driver, take_a_turn};
use super::*;

const DRIVER: Driver = Driver {
    id: "opencode",
    ask,
    run: |line| call("bash", json!({ "command": line, "description": "Run" })),
    open: |path| call("read", json!({ "filePath": path })),
    create: |path| call("write", json!({ "filePath": path, "content": "x\n" })),
    use_memoria: |tool, arguments| call(&format!("memoria_{tool}"), arguments),
    delegate: || {
        vec![call(
            "task",
            json!({ "description": "Look", "prompt": ERRAND, "subagent_type": "general" }),
        )]
    },
};

fn ask(home: &Home, model: &Model, prompt: &str) {
    let provider = json!({ "npm": "@ai-sdk/openai-compatible", "options": { "baseURL": format!("{}/v1", model.url) }, "models": { "m": {} } });
    let settings = json!({ "autoupdate": false, "share": "disabled", "model": "x/m", "provider": { "x": provider } });
    succeed(
        program(home, "opencode-linux-ARCH/bin/opencode")
            .env("OPENCODE_CONFIG_CONTENT", settings.to_string())
            .env("OPENCODE_DISABLE_MODELS_FETCH", "1")
            .env("OPENCODE_DISABLE_DEFAULT_PLUGINS", "1")
            .env("OPENCODE_DISABLE_LSP_DOWNLOAD", "1")
            .env("npm_config_offline", "true")
            .args(["run", prompt]),
    );
}

#[test]
#[ignore = "needs OpenCode"]
fn it_gets_the_memory_and_obeys_the_rules() {
    take_a_turn(&DRIVER, &claude_code::DRIVER);
}
