//! Plain data, as it passes between Lua, files and the host.

use crate::{Entity, Error, Result, Table, fail};
use glam::{Quat, Vec3};
use std::{fmt, hash::Hasher};

/// How deep the tables of a file or an argument may nest. Each level takes some of the host's stack.
pub const MAX_DEPTH: usize = 200;
/// How many values a file or an argument may hold.
pub const MAX_VALUES: usize = 4_000_000;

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
    /// A table of these fields, without those that are `Nil`.
    pub fn table<const N: usize>(fields: [(&str, Value); N]) -> Self {
        let present = fields.into_iter().filter(|(_, value)| *value != Self::Nil);
        Self::Table(present.map(|(key, value)| (key.to_owned(), value)).collect())
    }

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

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// Its fields, after it has been replaced by an empty table if it was no table.
    pub fn make_table(&mut self) -> &mut Table {
        match self {
            Self::Table(table) => table,
            other => {
                *other = Self::Table(Table::new());
                other.make_table()
            }
        }
    }

    /// A field, or `Nil` if it has none of that name.
    pub fn get(&self, key: &str) -> &Self {
        self.as_table().and_then(|table| table.get(key)).unwrap_or(&Self::Nil)
    }

    pub fn get_path(&self, path: &[impl AsRef<str>]) -> &Self {
        path.iter().fold(self, |value, key| value.get(key.as_ref()))
    }

    /// Makes the tables on the way. `Nil` removes the field, and makes none.
    pub fn set_path(&mut self, path: &[impl AsRef<str>], new: Self) {
        match path {
            [] => *self = new,
            _ if new == Self::Nil && *self.get_path(path) == Self::Nil => {}
            [key] if new == Self::Nil => drop(self.make_table().remove(key.as_ref())),
            [key, rest @ ..] => self.make_table().slot(key.as_ref()).set_path(rest, new),
        }
    }

    /// Whether it is a table with nothing in it.
    pub fn is_empty(&self) -> bool {
        self.as_table().is_some_and(Table::is_empty)
    }

    pub fn is_number_list(&self) -> bool {
        matches!(self, Self::List(items) if !items.is_empty() && items.iter().all(|it| matches!(it, Self::Number(_))))
    }

    /// Equality as a file would show it: NaN is itself, 0 is not -0, and an empty list is an empty table.
    pub fn is_same(&self, other: &Self) -> bool {
        let same = |a: f64, b: f64| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
        let all_same = |a: &[f32], b: &[f32]| a.iter().zip(b).all(|(a, b)| same((*a).into(), (*b).into()));
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => same(*a, *b),
            (Self::Vector(a), Self::Vector(b)) => all_same(&a.to_array(), &b.to_array()),
            (Self::Quat(a), Self::Quat(b)) => all_same(&a.to_array(), &b.to_array()),
            (Self::List(a), Self::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_same(b)),
            (Self::Table(a), Self::Table(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && a.1.is_same(b.1))
            }
            _ => self == other || self.is_empty() && other.is_empty(),
        }
    }

    /// A copy in which each value for which `replace` has another is replaced, and not looked into.
    pub fn map(&self, replace: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| match self {
            Self::List(items) => Self::List(items.iter().map(|item| item.map(replace)).collect()),
            Self::Table(table) => Self::Table(table.iter().map(|(key, it)| (key.clone(), it.map(replace))).collect()),
            other => other.clone(),
        })
    }

    /// Calls `check` for this value and all inside it, and says where the first error arose.
    pub fn check_each(&self, check: &mut impl FnMut(&Self) -> Result<()>) -> Result<()> {
        check(self)?;
        for (item, number) in self.as_list().unwrap_or_default().iter().zip(1..) {
            item.check_each(check).map_err(|error| error.within(&format!("[{number}]")))?;
        }
        let mut fields = self.as_table().into_iter().flatten();
        fields.try_for_each(|(key, field)| field.check_each(check).map_err(|error| error.within(key)))
    }

    /// Refuses a function or the like anywhere inside.
    pub fn check_data(&self) -> Result<()> {
        self.check_each(&mut |value| match value {
            Self::Opaque(name) => fail!("a {name} is not data"),
            _ => Ok(()),
        })
    }

    /// Refuses all that a file cannot hold.
    pub fn check_text(&self) -> Result<()> {
        self.check_each(&mut |value| match value {
            Self::Opaque(_) | Self::Entity(_) | Self::Component(_) => fail!("a file holds no {}", value.type_name()),
            _ => Ok(()),
        })
    }

    /// Vectors and rotations as a file has them: as lists of the shortest numbers that give them back exactly.
    pub fn with_number_lists(&self) -> Self {
        let shortest = |part: &f32| {
            let short = part.to_string().parse::<f64>().ok().filter(|short| *short as f32 == *part);
            Self::Number(short.unwrap_or((*part).into()))
        };
        self.map(&mut |value| match value {
            Self::Vector(vector) => Some(Self::List(vector.to_array().iter().map(shortest).collect())),
            Self::Quat(quat) => Some(Self::List(quat.to_array().iter().map(shortest).collect())),
            _ => None,
        })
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
