//! The plugin's skills as MCP prompts, so that every client has them.

use memoria_format::document::header::Header;
use memoria_format::document::values;
use rmcp::model::{GetPromptResult, JsonObject, Prompt, PromptArgument, PromptMessage, Role};

const SKILLS: [&str; 4] = [
    include_str!("../../../plugin/skills/remember/SKILL.md"),
    include_str!("../../../plugin/skills/recall/SKILL.md"),
    include_str!("../../../plugin/skills/wrap-up/SKILL.md"),
    include_str!("../../../plugin/skills/adopt/SKILL.md"),
];
/// The name of each prompt's one argument, which may be left out.
const ARGUMENT: &str = "about";

pub fn list() -> Vec<Prompt> {
    let prompt = |skill| {
        let hint = field(skill, "argument-hint");
        let argument = PromptArgument::new(ARGUMENT)
            .with_description(hint.trim_matches(['[', ']']))
            .with_required(false);
        Prompt::new(
            field(skill, "name"),
            Some(field(skill, "description")),
            Some(vec![argument]),
        )
    };
    SKILLS.map(prompt).into()
}

pub fn get(name: &str, arguments: &JsonObject) -> Option<GetPromptResult> {
    let skill = SKILLS
        .into_iter()
        .find(|skill| field(skill, "name") == name)?;
    let (_, body) = skill.split_once("\n---")?;
    let about = arguments.get(ARGUMENT).and_then(|about| about.as_str());
    let text = body.trim().replace("$ARGUMENTS", about.unwrap_or_default());
    Some(GetPromptResult::new(vec![PromptMessage::new_text(
        Role::User,
        text,
    )]))
}

fn field(skill: &str, key: &str) -> String {
    let header = Header::of(skill).ok();
    header
        .and_then(|header| values::text(header.entry(&[key])?.value))
        .unwrap_or_default()
}
