//! The description of a type, from which bindings, definitions, the reference and validation all follow.

use crate::{Error, Result, Value, did_you_mean, fail};

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Any,
    Bool,
    Number,
    Integer,
    String,
    Vector,
    /// A vector of which only `x` and `y` count.
    Pair,
    Colour,
    Quat,
    Entity,
    /// A reference to the component of this name.
    Component(&'static str),
    /// A function of the script's, with its type as LuaLS spells it.
    Function(&'static str),
    Optional(&'static Type),
    List(&'static Type),
    /// A table from strings to this type.
    Map(&'static Type),
    Record(&'static RecordInfo),
    Choice(&'static ChoiceInfo),
}

/// A struct with named fields.
#[derive(Debug)]
pub struct RecordInfo {
    pub name: &'static str,
    pub doc: &'static str,
    pub fields: &'static [FieldInfo],
    /// The default of the field with this index.
    pub default: fn(usize) -> Value,
}

impl RecordInfo {
    pub fn field_index(&self, name: &str) -> Result<usize> {
        self.fields.iter().position(|field| field.name == name).ok_or_else(|| {
            let hint = did_you_mean(name, self.fields.iter().map(|field| field.name));
            Error::new(format!("{} has no field '{name}'{hint}", self.name))
        })
    }
}

#[derive(Debug)]
pub struct FieldInfo {
    pub name: &'static str,
    pub doc: &'static str,
    pub ty: Type,
    pub range: Range,
    pub unit: &'static str,
    /// For a path: the kinds of file that it may name, with spaces between them.
    pub asset: &'static str,
    /// The host writes it and scripts only read it. Descriptions leave it out.
    pub read_only: bool,
}

/// The numbers that a field takes. For a vector it holds for each component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Range {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub above: Option<f64>,
}

impl Range {
    /// The range in words; empty when any number will do.
    pub fn describe(&self) -> String {
        let bounds = [("above", self.above), ("at least", self.min), ("at most", self.max)];
        let words: Vec<String> =
            bounds.iter().filter_map(|(word, bound)| Some(format!("{word} {}", (*bound)?))).collect();
        words.join(" and ")
    }

    pub fn check(&self, value: &Value) -> Result<()> {
        // Compared as stored, so that a bound such as 0.001 admits itself.
        let admits = |number: f32| {
            let is_within = self.min.is_none_or(|min| number >= min as f32)
                && self.max.is_none_or(|max| number <= max as f32)
                && self.above.is_none_or(|above| number > above as f32);
            // The conversion that follows has a better word for NaN.
            is_within || number.is_nan()
        };
        let admitted = match value {
            Value::Number(number) => admits(*number as f32),
            Value::Vector(vector) => vector.to_array().into_iter().all(admits),
            Value::List(items) => items.iter().all(|item| self.check(item).is_ok()),
            _ => true,
        };
        if !admitted {
            fail!("must be {}, got {value}", self.describe());
        }
        Ok(())
    }
}

/// An enum whose variants are plain names, which Lua spells as strings.
#[derive(Debug)]
pub struct ChoiceInfo {
    pub name: &'static str,
    pub doc: &'static str,
    /// Each variant's name and doc.
    pub variants: &'static [(&'static str, &'static str)],
}

impl ChoiceInfo {
    pub fn position(&self, value: &Value) -> Result<usize> {
        let names = self.variants.iter().map(|(name, _)| *name);
        let expected =
            || format!("one of {}", names.clone().map(|name| format!("'{name}'")).collect::<Vec<_>>().join(", "));
        let Value::String(given) = value else { return Err(value.mismatch(&expected())) };
        names.clone().position(|name| name == given).ok_or_else(|| {
            Error::new(format!("expected {}, got '{given}'{}", expected(), did_you_mean(given, names.clone())))
        })
    }
}
