//! Plain data, as it passes between Lua, files and the host.

use crate::{Entity, Error};
use glam::{Quat, Vec3};
use std::{collections::BTreeMap, fmt, hash::Hasher};

pub type Table = BTreeMap<String, Value>;

/// One component of one entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ComponentRef {
    pub entity: Entity,
    /// The component's place in the world's list of component types.
    pub kind: u8,
}

/// A JSON-like value. Lua cannot tell an empty list from an empty table, so either stands for both.
#[derive(Clone, Debug, Default, PartialEq)]
// A tag of a whole word has a value copied in aligned pieces, which calls from scripts do all the time.
#[repr(u64)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    String(String),
    Vector(Vec3),
    Quat(Quat),
    Entity(Entity),
    Component(ComponentRef),
    List(Vec<Value>),
    Table(Table),
    /// Stands for something that is not data, such as a function, so that an error can name its type.
    Opaque(&'static str),
}

impl Value {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "boolean",
            Self::Number(_) => "number",
            Self::String(_) => "string",
            Self::Vector(_) => "vector",
            Self::Quat(_) => "Quat",
            Self::Entity(_) => "Entity",
            Self::Component(_) => "component",
            Self::List(items) if !items.is_empty() => "list",
            Self::List(_) | Self::Table(_) => "table",
            Self::Opaque(name) => name,
        }
    }

    /// The error for this value standing where `expected` should.
    #[cold]
    pub fn mismatch(&self, expected: &str) -> Error {
        Error::new(format!("expected {expected}, got {}", self.type_name()))
    }

    pub fn as_table(&self) -> Option<&Table> {
        static EMPTY: Table = Table::new();
        match self {
            Self::Table(table) => Some(table),
            Self::List(items) if items.is_empty() => Some(&EMPTY),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            Self::Table(table) if table.is_empty() => Some(&[]),
            _ => None,
        }
    }

    /// Feeds the value to a hasher in a way that is the same in every process.
    pub fn hash_into(&self, hasher: &mut impl Hasher) {
        match self {
            Self::Nil | Self::Opaque(_) => hasher.write_u8(0),
            Self::Bool(value) => hasher.write_u8(1 + u8::from(*value)),
            Self::Number(value) => hasher.write_u64(value.to_bits()),
            Self::String(text) => {
                hasher.write(text.as_bytes());
                hasher.write_u8(0xff);
            }
            Self::Vector(vector) => vector.to_array().iter().for_each(|part| hasher.write_u32(part.to_bits())),
            Self::Quat(quat) => quat.to_array().iter().for_each(|part| hasher.write_u32(part.to_bits())),
            Self::Entity(entity) => hasher.write_u64(entity.local_bits()),
            Self::Component(component) => hasher.write_u64(component.entity.local_bits() << 8 | component.kind as u64),
            Self::List(items) => {
                hasher.write_u64(items.len() as u64);
                items.iter().for_each(|item| item.hash_into(hasher));
            }
            Self::Table(table) => {
                hasher.write_u64(table.len() as u64);
                for (key, value) in table {
                    hasher.write(key.as_bytes());
                    value.hash_into(hasher);
                }
            }
        }
    }
}

/// Writes the value on one line, as a description would spell it.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let braced =
            |parts: Vec<String>| if parts.is_empty() { "{}".into() } else { format!("{{ {} }}", parts.join(", ")) };
        let numbers = |parts: &[f32]| braced(parts.iter().map(f32::to_string).collect());
        let text = match self {
            Self::Bool(value) => value.to_string(),
            Self::Number(value) if value.abs() >= 1e15 => format!("{value:e}"),
            Self::Number(value) => value.to_string(),
            Self::String(text) => format!("{text:?}"),
            Self::Vector(vector) => numbers(&vector.to_array()),
            Self::Quat(quat) => numbers(&quat.to_array()),
            Self::List(items) => braced(items.iter().map(Value::to_string).collect()),
            Self::Table(table) => braced(table.iter().map(|(key, value)| format!("{key} = {value}")).collect()),
            Self::Nil | Self::Entity(_) | Self::Component(_) | Self::Opaque(_) => self.type_name().to_owned(),
        };
        out.write_str(&text)
    }
}
