//! The plugin's skills, as MCP prompts.

use std::fs;

use serde_json::json;

use crate::support::{Home, assert_has, column};

#[test]
fn each_skill_is_a_prompt_with_the_same_text() {
    let home = Home::new();
    let mut client = home.mcp();
    let listed = client.request("prompts/list", json!({})).unwrap();
    let mut names = column(&listed["result"]["prompts"], "name");
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../plugin/skills");
    let mut skills: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    skills.sort();
    assert_eq!(names, skills);
    for name in names {
        let reply = client
            .request(
                "prompts/get",
                json!({ "name": name, "arguments": { "about": "the walrus" } }),
            )
            .unwrap();
        let text = reply["result"]["messages"][0]["content"]["text"]
            .as_str()
            .unwrap();
        let skill = fs::read_to_string(format!("{folder}/{name}/SKILL.md")).unwrap();
        assert!(
            skill
                .replace("$ARGUMENTS", "the walrus")
                .trim()
                .ends_with(text)
        );
        assert_has(text, &["the walrus"], &["argument-hint"]);
    }
    let unknown = client
        .request("prompts/get", json!({ "name": "other" }))
        .unwrap();
    assert_eq!(unknown["error"]["code"], -32602);
}

#[test]
fn setup_ends_with_the_memories_that_it_found_and_names_adopt() {
    let home = Home::in_acme();
    home.auto_memory("one.md", "A fact.");
    home.auto_memory("two.md", "Another.");
    let said = String::from_utf8(home.command(&["setup"]).output().unwrap().stderr).unwrap();
    let last: Vec<_> = said.lines().rev().take(2).collect();
    assert_has(last[1], &["2 memories"], &[]);
    assert_has(last[0], &["adopt"], &[]);
}
