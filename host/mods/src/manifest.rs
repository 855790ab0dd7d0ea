//! What a mod's `scripts/conf.lua` says of it.

use moonseed_base::{Error, Result, Value, did_you_mean};
use semver::{Version, VersionReq};

const KEYS: [&str; 5] = ["name", "version", "description", "depends", "input"];

#[derive(Clone)]
pub(crate) struct Dependency {
    pub name: String,
    pub range: VersionReq,
}

#[derive(Clone)]
pub(crate) struct Manifest {
    pub title: Option<String>,
    pub version: Version,
    pub description: String,
    pub depends: Vec<Dependency>,
    /// Actions and axes, for the game's input map.
    pub input: Value,
}

impl Default for Manifest {
    fn default() -> Self {
        let (title, description, depends) = Default::default();
        Self { title, version: Version::new(0, 0, 0), description, depends, input: Value::Nil }
    }
}

/// It may have fewer than three numbers.
pub(crate) fn read_version(value: &Value) -> Result<Version> {
    let text = match value {
        Value::Nil => "0".to_owned(),
        Value::String(text) => text.trim().trim_start_matches('v').to_owned(),
        other => other.to_string(),
    };
    let whole = ["", ".0", ".0.0"].iter().find_map(|zeros| Version::parse(&format!("{text}{zeros}")).ok());
    whole.ok_or_else(|| Error::new(format!("expected a version like \"1.2.0\", got {value}")))
}

/// Its comparisons may stand apart by spaces as well as by commas.
fn read_range(text: &str) -> Result<VersionReq> {
    let mut comparisons = String::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let has_ended = comparisons.ends_with(|last| !"<>=~^".contains(last));
        comparisons += &format!("{}{word}", if has_ended { ", " } else { "" });
    }
    VersionReq::parse(if comparisons.is_empty() { "*" } else { &comparisons })
        .map_err(|_| Error::new(format!("expected a range of versions like \">=1.2, <2\", got \"{text}\"")))
}

/// A table of ranges by name, or a list of names that may each have a range after them.
fn read_depends(depends: &Value) -> Result<Vec<Dependency>> {
    let dependency = |name: &str, range: &str| Ok(Dependency { name: name.trim().into(), range: read_range(range)? });
    let listed = |item: &Value| {
        let text = item.as_str().ok_or_else(|| item.mismatch("a mod's name"))?;
        let (name, range) = text.split_at(text.find(['<', '>', '=', '~', '^']).unwrap_or(text.len()));
        dependency(name, range)
    };
    let named = |(name, range): (&String, &Value)| match range {
        Value::String(range) => dependency(name, range),
        Value::Number(_) => dependency(name, &range.to_string()),
        Value::Bool(true) => dependency(name, ""),
        other => Err(other.mismatch("a range of versions").within(name)),
    };
    match depends {
        Value::Nil => Ok(Vec::new()),
        Value::List(items) => items.iter().map(listed).collect(),
        Value::Table(table) => table.iter().map(named).collect(),
        other => Err(other.mismatch("a table of ranges by name")),
    }
}

impl Manifest {
    /// A message for each key that means nothing in a mod's.
    pub fn strays(conf: &Value) -> impl Iterator<Item = String> {
        let keys =
            conf.as_table().into_iter().flatten().map(|(key, _)| key).filter(|key| !KEYS.contains(&key.as_str()));
        keys.map(|key| format!("a mod has no '{key}', but {}{}", KEYS.join(", "), did_you_mean(key, KEYS)))
    }

    pub fn read(conf: &Value) -> Result<Self> {
        conf.as_table().ok_or_else(|| conf.mismatch("it to return a table"))?;
        let text = |key| match conf.get(key) {
            Value::Nil => Ok(None),
            Value::String(text) => Ok(Some(text.clone())),
            other => Err(other.mismatch("string").within(key)),
        };
        Ok(Self {
            title: text("name")?,
            version: read_version(conf.get("version")).map_err(|error| error.within("version"))?,
            description: text("description")?.unwrap_or_default(),
            depends: read_depends(conf.get("depends")).map_err(|error| error.within("depends"))?,
            input: conf.get("input").clone(),
        })
    }
}
