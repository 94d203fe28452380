//! The JSON schema that gives editors completion, made from the types that load a rubric.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::document::Rubric;

/// The types that are items of lists. `extends` replaces a list whole, so their keys are always required.
const LIST_ITEMS: [&str; 11] =
    ["Aside", "Check", "Ending", "Hole", "Move", "Rule", "SaidCase", "Sample", "Show", "Typed", "WantedNumber"];

pub fn schema() -> String {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Rubric>().to_value();
    if let Some(definitions) = schema["definitions"].as_object_mut() {
        let merged = definitions.iter_mut().filter(|(name, _)| !LIST_ITEMS.contains(&name.as_str()));
        merged.filter_map(|(_, definition)| definition.as_object_mut()).for_each(|definition| {
            definition.shift_remove("required");
        });
    }
    schema["definitions"]["Check"]["properties"]["remove"] =
        json!({"description": "Drop this check of the rubric that this one extends.", "type": "boolean"});
    let required = schema.as_object_mut().and_then(|root| root.shift_remove("required")).unwrap_or(Value::Null);
    schema["anyOf"] = json!([{"required": ["extends"]}, {"required": required}]);
    format!("{schema:#}\n")
}
