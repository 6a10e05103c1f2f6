//! Tools' arguments: a small schema going out, and lenient reading coming in.

use memoria_format::document::values;
use memoria_format::limits::HEADER_BYTES;
use memoria_format::redact::excerpt;
use rmcp::model::JsonObject;
use schemars::JsonSchema;
use serde_json::{Value, json};

/// Names that models use by mistake, each with the parameters that it may mean.
const ALIASES: &[(&str, &[&str])] = &[
    ("query", &["texto"]),
    ("text", &["texto"]),
    ("content", &["texto"]),
    ("title", &["titulo"]),
    ("type", &["tipo", "session_type", "entry_type"]),
    ("project", &["projeto"]),
    ("task", &["tarefa"]),
    ("epic", &["epico"]),
    ("limit", &["limite"]),
    ("tags", &["etiquetas"]),
    ("files", &["ficheiros"]),
    ("links", &["ligacoes"]),
    ("synonyms", &["sinonimos"]),
    ("share", &["partilhar"]),
    ("commands", &["comandos"]),
    ("paths", &["caminhos"]),
    ("patterns", &["padroes"]),
    ("supersedes", &["substitui"]),
    ("append", &["acrescentar"]),
    ("cost_usd", &["custo_usd"]),
    ("pinned", &["fixada"]),
    ("retired", &["retirada"]),
    ("id", &["id_ou_caminho", "name"]),
    ("path", &["id_ou_caminho", "file_path", "name"]),
    ("id_ou_caminho", &["name"]),
];

/// The lists whose items are never sentences, so that a comma always separates two items.
const TERSE_LISTS: [&str; 4] = ["caminhos", "ficheiros", "etiquetas", "sinonimos"];

/// A tool's schema, with one plain type for each parameter, since some clients drop a tool whose
/// schema has more.
pub fn schema<A: JsonSchema>() -> JsonObject {
    let full = schemars::SchemaGenerator::default().into_root_schema_for::<A>();
    let mut properties = JsonObject::new();
    for (name, property) in full
        .get("properties")
        .and_then(Value::as_object)
        .into_iter()
        .flatten()
    {
        let mut plain = json!({ "type": property["type"].get(0).unwrap_or(&property["type"]) });
        for key in ["items", "description"] {
            property
                .get(key)
                .into_iter()
                .for_each(|value| plain[key] = value.clone());
        }
        properties.insert(name.clone(), plain);
    }
    let mut schema = JsonObject::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.into()),
    ]);
    schema.extend(
        full.get("required")
            .map(|required| ("required".to_owned(), required.clone())),
    );
    schema
}

/// The arguments under the schema's names and in its types. Lists and numbers often arrive as
/// strings.
pub fn as_meant(given: JsonObject, schema: &JsonObject) -> Result<JsonObject, String> {
    let properties = &schema["properties"];
    let mut meant = JsonObject::new();
    for (name, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
        // Where there is a title, `texto` is a note's text, which a stray query must not replace.
        let is_alias =
            |alias: &str| alias == name && (alias != "query" || properties.get("titulo").is_none());
        let aliased = ALIASES
            .iter()
            .filter(|(alias, _)| is_alias(alias))
            .flat_map(|(_, names)| names.iter().copied());
        // An unknown parameter is refused, not ignored, or what the model meant to save would be
        // lost without a word.
        let Some(own) = [name.as_str()]
            .into_iter()
            .chain(aliased)
            .find(|own| properties.get(own).is_some())
        else {
            let known: Vec<&str> = properties
                .as_object()
                .into_iter()
                .flatten()
                .map(|(name, _)| name.as_str())
                .collect();
            return Err(format!(
                "There is no parameter {}. This tool takes: {}.",
                excerpt(&name, 60),
                known.join(", ")
            ));
        };
        let wanted = properties[own]["type"].as_str().unwrap_or_default();
        if wanted != "string"
            && value
                .as_str()
                .is_some_and(|text| matches!(text.trim(), "" | "null"))
        {
            continue;
        }
        let value = coerced(value, wanted, own)
            .ok_or_else(|| format!("{own} must be {}.", described(wanted)))?;
        if meant
            .insert(own.to_owned(), value.clone())
            .is_some_and(|earlier| earlier != value)
        {
            return Err(format!("{own} was given twice, under two names."));
        }
    }
    Ok(meant)
}

fn coerced(value: Value, wanted: &str, name: &str) -> Option<Value> {
    Some(match (wanted, value) {
        ("string", Value::String(text)) => text.into(),
        ("string", scalar @ (Value::Number(_) | Value::Bool(_))) => scalar.to_string().into(),
        ("boolean", Value::Bool(flag)) => flag.into(),
        ("boolean", Value::String(text)) => values::flag(&text)?.into(),
        ("number" | "integer", Value::String(text)) => {
            coerced(values::amount(&text)?.into(), wanted, name)?
        }
        ("number", Value::Number(number)) => number.into(),
        ("integer", Value::Number(number)) => number
            .as_f64()
            .filter(|whole| whole.fract() == 0.0 && *whole >= 0.0)
            .map(|whole| whole as u32)?
            .into(),
        ("array", Value::Array(items)) => items
            .into_iter()
            .filter(|item| !item.is_null())
            .map(|item| coerced(item, "string", name))
            .collect::<Option<_>>()?,
        ("array", Value::String(text)) => match serde_json::from_str(&text) {
            Ok(list @ Value::Array(_)) => coerced(list, wanted, name)?,
            _ if text.len() > HEADER_BYTES => json!([text]),
            // An argument may hold commas, as `i-1,i-2` does.
            _ if name == "comandos" && !text.starts_with('[') => text.split(", ").collect(),
            // A sentence is one item, commas and all; `ci, cache` is two.
            _ if TERSE_LISTS.contains(&name)
                || text.starts_with('[')
                || text
                    .split(',')
                    .all(|item| item.split_whitespace().count() <= 3) =>
            {
                values::items(&text).into()
            }
            _ => json!([text]),
        },
        _ => return None,
    })
}

fn described(wanted: &str) -> &'static str {
    match wanted {
        "array" => "a list of strings",
        "integer" => "a whole number, not negative",
        "number" => "a number",
        "boolean" => "true or false",
        _ => "a string",
    }
}
