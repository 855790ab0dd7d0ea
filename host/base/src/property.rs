//! The part of the schema that Lua declares: behaviours' properties, and the shapes of data files.

use crate::{Error, Range, Reflect, Result, Value, did_you_mean, fail};
use glam::{Quat, Vec3};
use std::collections::BTreeMap;

/// The key of a reference to an entity by its id, as in `{ ["$entity"] = "door" }`.
pub const ENTITY_WORD: &str = "$entity";

/// What one value may be.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Property {
    /// As `typeof` spells it, or `integer`; empty or `any` for anything.
    pub ty: String,
    pub default: Value,
    pub range: Range,
    pub choices: Vec<Value>,
    pub is_required: bool,
    /// A behaviour's run-time data, which a file may set but which is none of its properties.
    pub is_state: bool,
    /// The names that it had before.
    pub formerly: Vec<String>,
    /// For a table with certain keys.
    pub fields: Option<BTreeMap<String, Property>>,
    /// For a list.
    pub items: Option<Box<Property>>,
    /// For a table with any keys.
    pub values: Option<Box<Property>>,
}

impl Property {
    /// Reads what `scripts/engine/internal/properties.lua` has checked and spelt out.
    pub fn read(declared: &Value) -> Result<Self> {
        let inner = |key| Some(declared.get(key)).filter(|it| **it != Value::Nil).map(Self::read).transpose();
        let bound = |key| if let Value::Number(bound) = declared.get(key) { Some(*bound) } else { None };
        let field = |(name, field): (&String, &Value)| Ok((name.clone(), Self::read(field)?));
        Ok(Self {
            ty: declared.get("type").as_str().unwrap_or_default().to_owned(),
            default: declared.get("default").clone(),
            range: Range { min: bound("min"), max: bound("max"), above: None },
            choices: declared.get("choices").as_list().unwrap_or_default().to_vec(),
            is_required: *declared.get("required") == Value::Bool(true),
            is_state: *declared.get("is_state") == Value::Bool(true),
            formerly: Option::from_value(declared.get("formerly"))?.unwrap_or_default(),
            fields: declared.get("fields").as_table().map(|fields| fields.iter().map(field).collect()).transpose()?,
            items: inner("items")?.map(Box::new),
            values: inner("values")?.map(Box::new),
        })
    }

    /// The field that has this name or once had it, with its name now.
    pub fn field(&self, name: &str) -> Option<(&String, &Self)> {
        let fields = self.fields.as_ref()?;
        fields.get_key_value(name).or_else(|| fields.iter().find(|(_, it)| it.formerly.iter().any(|old| old == name)))
    }

    /// The end of a message about a field that it does not have.
    pub fn suggest(&self, name: &str) -> String {
        did_you_mean(name, self.fields.iter().flatten().map(|(known, _)| known.as_str()))
    }

    /// Checks a value, makes vectors and rotations of lists of numbers, and fills in defaults.
    pub fn conform(&self, value: &Value) -> Result<Value> {
        let conformed = match (self.ty.as_str(), value) {
            (_, Value::Nil) => return Ok(self.default.clone()),
            ("vector", _) => Vec3::from_value(value)?.to_value(),
            ("Quat", _) => Quat::from_value(value)?.to_value(),
            ("Entity", _) if value.get(ENTITY_WORD).as_str().is_some() => value.clone(),
            ("Entity", Value::String(id)) => Value::table([(ENTITY_WORD, Value::String(id.clone()))]),
            ("table", Value::List(_) | Value::Table(_)) => self.conform_table(value)?,
            ("integer", Value::Number(number)) if number.fract() == 0.0 => value.clone(),
            ("integer" | "number", Value::Number(number)) if self.ty == "integer" || number.is_nan() => {
                fail!("expected {}, got {value}", self.ty)
            }
            (ty, _) if ["", "any", value.type_name()].contains(&ty) => value.clone(),
            (ty, _) => return Err(value.mismatch(ty)),
        };
        self.range.check(&conformed)?;
        if !self.choices.is_empty() && !self.choices.contains(&conformed) {
            let hint = did_you_mean(value.as_str().unwrap_or_default(), self.choices.iter().filter_map(Value::as_str));
            fail!("expected one of {}, got {value}{hint}", Value::List(self.choices.clone()));
        }
        Ok(conformed)
    }

    fn conform_table(&self, value: &Value) -> Result<Value> {
        if let Some(item) = &self.items {
            let items = value.as_list().ok_or_else(|| value.mismatch("list"))?.iter().zip(1..);
            let conformed = items.map(|(it, n)| item.conform(it).map_err(|error| error.within(&format!("[{n}]"))));
            return conformed.collect::<Result<_>>().map(Value::List);
        } else if self.fields.is_none() && self.values.is_none() {
            return Ok(value.clone());
        }
        let (given, mut table) =
            (value.as_table().ok_or_else(|| value.mismatch("a table with keys"))?, BTreeMap::new());
        for (key, field) in given {
            let (name, property) = match (self.field(key), &self.values) {
                (Some((name, _)), _) if name != key && given.contains_key(name) => continue,
                (Some(declared), _) => declared,
                (None, Some(any)) => (key, &**any),
                (None, None) => {
                    return Err(Error::new(format!("there is no such field{}", self.suggest(key))).within(key));
                }
            };
            table.insert(name.clone(), property.conform(field).map_err(|error| error.within(key))?);
        }
        for (name, property) in self.fields.iter().flatten() {
            match table.contains_key(name) {
                false if property.is_required => fail!("the field '{name}' is missing"),
                false if property.default != Value::Nil => drop(table.insert(name.clone(), property.default.clone())),
                _ => {}
            }
        }
        Ok(Value::Table(table.into_iter().collect()))
    }
}
