//! `moonseed inspect`.

use crate::{cli::InspectArguments, project, say};
use anyhow::{Result, anyhow};
use moonseed_assets::{AssetFacts, AssetKind, Usage};
use moonseed_base::{Reflect, Type, Value};
use serde_json::{Map, Value as Json, json};

const GLTF_COUNTS: [&str; 7] =
    ["meshes", "triangles", "materials", "skins", "joints", "animations", "extensions_required"];
const VOX_COUNTS: [&str; 2] = ["models", "voxels"];

/// With a record's fields in the order of their declaration, and null for those that it lacks.
fn to_json(value: &Value, ty: Type) -> Json {
    match (value, ty) {
        (_, Type::Optional(inner)) => to_json(value, *inner),
        (Value::Table(_), Type::Record(info)) => {
            info.fields.iter().map(|field| (field.name, to_json(value.get(field.name), field.ty))).collect()
        }
        (Value::Table(table), _) => {
            table.iter().map(|(key, field)| (key.as_str(), to_json(field, Type::Any))).collect()
        }
        (Value::List(items), Type::List(inner)) => items.iter().map(|item| to_json(item, *inner)).collect(),
        (Value::List(items), _) => items.iter().map(|item| to_json(item, Type::Any)).collect(),
        (Value::Number(number), _) => match (number * 1e6).round() / 1e6 {
            whole if whole.fract() == 0.0 && whole.abs() < 1e15 => json!(whole as i64),
            rounded => json!(rounded),
        },
        (Value::Bool(value), _) => json!(value),
        (Value::String(text), _) => json!(text),
        _ => Json::Null,
    }
}

fn keep_counts(facts: &mut Map<String, Json>) {
    let counts = if facts.contains_key("voxels") { &VOX_COUNTS[..] } else { &GLTF_COUNTS };
    facts.retain(|key, _| counts.contains(&key.as_str()));
    let clips = facts.get_mut("animations").and_then(Json::as_array_mut).into_iter().flatten();
    clips.for_each(|clip| *clip = json!({ "name": clip["name"], "duration": clip["duration"].as_f64() }));
}

/// On one line, without what is absent or empty.
fn spell(json: &Json) -> String {
    let is_said = |field: &Json| !field.is_null() && field.as_array().is_none_or(|items| !items.is_empty());
    let inner =
        |json: &Json| if json.is_object() || json.is_array() { format!("({})", spell(json)) } else { spell(json) };
    match json {
        // A file's names must not steer the terminal.
        Json::String(text) => {
            text.chars().map(|letter| if letter.is_control() { '\u{fffd}' } else { letter }).collect()
        }
        Json::Array(items) => items.iter().map(inner).collect::<Vec<_>>().join(", "),
        Json::Object(fields) => {
            let said = fields.iter().filter(|(_, field)| is_said(field));
            said.map(|(key, field)| format!("{key} {}", inner(field))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

pub fn run(arguments: &InspectArguments) -> Result<()> {
    let (root, path) = project::place_of(&arguments.file)?;
    let kind = AssetKind::of(&path).ok_or_else(|| anyhow!(AssetKind::explain_unknown(&path)))?;
    let outcome = project::open(&root, []).cooker().load(&path, kind, Usage::default());
    let facts = outcome.result?.facts().to_value().with_number_lists();
    outcome.warnings.iter().for_each(|warning| log::warn!("{warning}"));
    let Json::Object(mut facts) = to_json(&facts, AssetFacts::TYPE) else { return Ok(()) };
    facts.retain(|_, fact| !fact.is_null());
    if arguments.json {
        if kind == AssetKind::Model && !arguments.all {
            keep_counts(&mut facts);
        }
        say(Json::Object(facts));
        return Ok(());
    }
    for (key, fact) in &facts {
        match fact.as_array() {
            Some(items) if items.is_empty() => {}
            Some(items) if items[0].is_object() => {
                say(format!("{key}:"));
                items.iter().for_each(|item| say(format!("  {}", spell(item))));
            }
            _ => say(format!("{key}: {}", spell(fact))),
        }
    }
    Ok(())
}
