//! `vars.ron`. A change rewrites just one value, so that comments and the vars of other versions stay.

use moonseed_base::{Error, Reflect, Result, Table, Value, fail};
use ron::value::RawValue;
use serde::Deserialize;
use std::{collections::BTreeMap, ops::Range};

pub(crate) const FILE: &str = "vars.ron";
const FORMAT: u32 = 1;
const EMPTY: &str = "(\n    format: 1,\n    vars: {\n    },\n)\n";
const MAX_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(rename = "Vars")]
struct Head {
    #[serde(default)]
    format: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Vars", deny_unknown_fields)]
struct File<'a> {
    #[serde(default, rename = "format")]
    _format: u32,
    #[serde(borrow)]
    vars: &'a RawValue,
}

type Span = Range<usize>;

/// Where in the text the map is, and each value in it.
fn locate(text: &str) -> Result<(Span, BTreeMap<String, Span>)> {
    if text.len() > MAX_BYTES {
        fail!("{FILE}: it may have at most {MAX_BYTES} bytes");
    }
    let span = |part: &RawValue| {
        let (part, start) = (part.trim().get_ron(), text.as_ptr() as usize);
        part.as_ptr() as usize - start..part.as_ptr() as usize - start + part.len()
    };
    let blame = |skipped: &str, error: ron::error::SpannedError| {
        Error::new(format!("{FILE}:{}: {}", skipped.matches('\n').count() + error.span.end.line, error.code))
    };
    let Head { format } = ron::from_str(text).map_err(|error| blame("", error))?;
    if format > FORMAT {
        fail!("{FILE}: its format is {format}, and this version of Moonseed reads up to {FORMAT}");
    }
    let map = span(ron::from_str::<File>(text).map_err(|error| blame("", error))?.vars);
    let values: BTreeMap<String, &RawValue> =
        ron::from_str(&text[map.clone()]).map_err(|error| blame(&text[..map.start], error))?;
    Ok((map, values.into_iter().map(|(name, value)| (name, span(value))).collect()))
}

/// Gives a map of vars to a file that has just comments, or just a format.
fn completed(text: &str) -> String {
    if ron::from_str::<()>(&format!("{text}\n()")).is_ok() {
        return format!("{text}{}{EMPTY}", if text.is_empty() || text.ends_with('\n') { "" } else { "\n" });
    }
    let mut text = text.to_owned();
    if ron::from_str::<File>(&text).is_err_and(|it| matches!(it.code, ron::Error::MissingStructField { .. }))
        && let Ok(whole) = ron::from_str::<&RawValue>(&text).map(|it| it.trim().get_ron())
        && let Some(bracket) = whole.find('(')
    {
        let start = whole.as_ptr() as usize - text.as_ptr() as usize + bracket + 1;
        text.insert_str(start, "vars: {}, ");
    }
    text
}

fn from_ron(value: ron::Value) -> Option<Value> {
    match value {
        ron::Value::Bool(value) => Some(Value::Bool(value)),
        ron::Value::String(text) => Some(Value::String(text)),
        ron::Value::Seq(items) => items.into_iter().map(from_ron).collect::<Option<_>>().map(Value::List),
        // By its text, since ron takes 0.1 for an `f32`.
        ron::Value::Number(_) => ron::to_string(&value).ok()?.parse().ok().map(Value::Number),
        _ => None,
    }
}

/// The values, and a message for each that no var can have.
pub(crate) fn parse(text: &str) -> Result<(Table, Vec<String>)> {
    let (text, mut problems) = (completed(text), Vec::new());
    let read = |(name, span): (String, Span)| {
        let value = ron::from_str(&text[span.clone()]).ok().and_then(from_ron);
        if value.is_none() {
            let line = text[..span.start].matches('\n').count() + 1;
            problems.push(format!(
                "{FILE}:{line}: {name}: expected a boolean, a number, a text in quotes or a vector like (1, 2, 3)"
            ));
        }
        Some((name, value?))
    };
    Ok((locate(&text)?.1.into_iter().filter_map(read).collect(), problems))
}

fn spell(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => ron::to_string(text).map_err(Error::new),
        Value::Vector(vector) => Ok(format!("({}, {}, {})", vector.x, vector.y, vector.z)),
        Value::Bool(value) => Ok(value.to_string()),
        other => Ok(format!("{:?}", f64::from_value(other)?).trim_end_matches(".0").to_owned()),
    }
}

/// The text with one var changed or added; or for nil, removed.
pub(crate) fn with_value(text: &str, name: &str, value: &Value) -> Result<String> {
    let (mut text, key) = (completed(text), spell(&Value::String(name.into()))?);
    let (map, values) = locate(&text)?;
    match (values.get(name), value) {
        (None, Value::Nil) => {}
        (None, _) => text.insert_str(map.start + 1, &format!("\n        {key}: {},", spell(value)?)),
        (Some(span), Value::Nil) => {
            let start = text[..span.start].rfind(&key).unwrap_or(span.start);
            let end = text[span.end..].trim_start().strip_prefix(',').map_or(span.end, |rest| text.len() - rest.len());
            let before = text[..start].trim_end_matches([' ', '\t']);
            let is_own_line = text[end..].starts_with('\n') && before.ends_with('\n');
            text.replace_range(if is_own_line { before.len()..end + 1 } else { start..end }, "");
        }
        (Some(span), _) => text.replace_range(span.clone(), &spell(value)?),
    }
    // However the file was laid out, a bad edit of it must not be stored.
    locate(&text).map(|_| text.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_changes_one_value_and_keeps_the_rest() {
        let text = "// Mine.\n(vars: {\n  \"a\": 0.1, // Slow.\n  \"b\": (1, 2.5, 3),\n  \"c\": \"x\"\n})";
        assert_eq!(Value::Table(parse(text).unwrap().0).to_string(), "{ a = 0.1, b = { 1, 2.5, 3 }, c = \"x\" }");
        assert_eq!(with_value(text, "a", &Value::Number(20.0)).unwrap(), text.replace("0.1", "20"));
        assert_eq!(with_value(text, "b", &Value::Nil).unwrap(), text.replace("  \"b\": (1, 2.5, 3),\n", ""));
        for value in
            [Value::String("\"},\n\\é".into()), Value::Number(1e300), Value::Number(0.123456789012), Value::Bool(true)]
        {
            assert_eq!(parse(&with_value(text, "d", &value).unwrap()).unwrap().0.get("d"), Some(&value));
        }
    }

    #[test]
    fn an_odd_value_leaves_the_others() {
        let (values, problems) = parse("(vars: {\n\"a\": None, \"b\": 1 })").unwrap();
        assert_eq!(Value::Table(values).to_string(), "{ b = 1 }");
        assert!(problems[0].starts_with("vars.ron:2: a: expected a boolean"));
    }

    #[test]
    fn a_file_with_no_vars_yet_takes_one() {
        for text in ["// (Mine.)", "/* (Mine.) */\n", "// (Mine.)\n(format: 1)", "// (Mine.)\nVars()"] {
            let written = with_value(text, "a", &Value::Bool(true)).unwrap();
            assert!(written.contains("(Mine.)") && parse(&written).unwrap().0.get("a").is_some(), "{written}");
        }
    }

    #[test]
    fn a_bad_file_is_refused_with_its_line() {
        let error = |text| parse(text).unwrap_err().to_string();
        assert!(error("(vars: {\n\"a\": 1\n\"b\": 2 })").starts_with("vars.ron:3:"));
        assert!(error("(format: 2, values: [])").contains("its format is 2"));
    }
}
