//! A tool: its definition, and a plain function from typed arguments to a reply.

use std::collections::HashMap;

use memoria_core::Memory;
use memoria_core::shown::Shown;
use memoria_shared::note::Masked;
use rmcp::model::{JsonObject, MetaObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::arguments;

/// What a call can do to the user's files.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Adds,
    /// Replaces or moves what was there, though the history keeps it.
    Changes,
}

/// Text for the model, and what the activity log keeps of the call.
#[derive(Default)]
pub struct Reply {
    pub text: String,
    pub query: Option<String>,
    /// The ids of the memories that the text gives.
    pub notes: Vec<String>,
    /// The whole texts of some of those memories, by id, which need not be read again.
    pub texts: HashMap<String, String>,
    pub is_briefing: bool,
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

type Run = dyn Fn(&Memory, JsonObject) -> Result<Reply, String> + Send + Sync;

pub struct Tool {
    definition: rmcp::model::Tool,
    run: Box<Run>,
}

impl Tool {
    pub fn new<A: DeserializeOwned + JsonSchema + 'static>(
        name: &'static str,
        effect: Effect,
        description: &'static str,
        run: fn(&Memory, A) -> memoria_store::Result<Reply>,
    ) -> Self {
        // Only annotations that differ from the protocol's defaults are set, since every byte of
        // the tool list costs the model context.
        let annotations = match effect {
            Effect::Reads => ToolAnnotations::new().read_only(true),
            Effect::Adds => ToolAnnotations::new().destructive(false),
            Effect::Changes => ToolAnnotations::new().destructive(true),
        };
        let definition = rmcp::model::Tool::new(name, description, arguments::schema::<A>())
            .annotate(annotations.open_world(false));
        let run = move |memory: &Memory, given: JsonObject| {
            let arguments = serde_json::from_value(Value::Object(given))
                .map_err(|cause| format!("Bad arguments: {cause}."))?;
            run(memory, arguments).map_err(|error| error.to_string())
        };
        Self {
            definition,
            run: Box::new(run),
        }
    }

    /// Has Claude Code always load this tool. Otherwise the model sees only the tool's name until
    /// it asks for more.
    #[must_use]
    pub fn always_loaded(mut self) -> Self {
        let mut meta = MetaObject::default();
        meta.insert("anthropic/alwaysLoad".to_owned(), true.into());
        self.definition.meta = Some(meta);
        self
    }

    /// Leaves out the descriptions of the parameters that `other` has too.
    #[must_use]
    pub fn described_as_in(mut self, other: &Self) -> Self {
        let properties = std::sync::Arc::make_mut(&mut self.definition.input_schema)
            .get_mut("properties")
            .and_then(Value::as_object_mut);
        for (_, property) in properties.into_iter().flatten().filter(|(name, _)| {
            other.definition.input_schema["properties"]
                .get(name)
                .is_some()
        }) {
            property
                .as_object_mut()
                .map(|property| property.remove("description"));
        }
        self
    }

    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub fn only_reads(&self) -> bool {
        let hints = self.definition.annotations.as_ref();
        hints.is_some_and(|hints| hints.read_only_hint == Some(true))
    }

    pub fn definition(&self) -> rmcp::model::Tool {
        self.definition.clone()
    }

    /// Runs the tool. An error is a text for the model.
    pub fn run(&self, memory: &Memory, shown: &Shown, given: JsonObject) -> Result<Reply, String> {
        let given = arguments::as_meant(given, &self.definition.input_schema)?;
        let is_later_page = given
            .get("page")
            .and_then(Value::as_u64)
            .is_some_and(|page| page > 1);
        let shown = if is_later_page {
            shown.in_part()
        } else {
            shown.clone()
        };
        (self.run)(&memory.showing(shown), given)
    }
}

/// What the reply to a write says about the text: what was masked, and whether it was merged.
pub fn remarks_on_text(masked: &[Masked], is_merged: bool) -> impl Iterator<Item = String> {
    const MERGED: &str =
        "It had changed since you read it, and those changes were kept beside yours.";
    let masked = Masked::report(masked)
        .into_iter()
        .map(|message| message.to_string());
    masked.chain(is_merged.then(|| MERGED.to_owned()))
}
