//! Converts Rust types to and from [`Value`], refusing what would be wrong later: NaN, huge numbers, unknown fields.

use crate::{Entity, Error, RecordInfo, Result, Type, Value, fail};
use glam::{Quat, Vec2, Vec3};
use std::collections::BTreeMap;

/// The largest number that the host takes. Products of four such numbers still fit an `f32`.
pub const MAX_MAGNITUDE: f32 = 1e9;

/// A type that the schema knows.
pub trait Reflect: Sized {
    const TYPE: Type;
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Result<Self>;
}

/// A struct whose fields can be reached by their index in [`Record::INFO`].
pub trait Record: Default {
    const INFO: &'static RecordInfo;

    fn field(&self, index: usize) -> Value;

    /// Converts and stores a value, with no regard to the field's range or to `read_only`.
    fn write_field(&mut self, index: usize, value: &Value) -> Result<()>;

    /// Sets a field as a script or a file may. On an error nothing changes.
    fn set_field(&mut self, index: usize, value: &Value) -> Result<()> {
        let field = &Self::INFO.fields[index];
        let checked = if field.read_only { Err(Error::new("is read-only")) } else { field.range.check(value) };
        checked.and_then(|()| self.write_field(index, value)).map_err(|error| error.within(field.name))
    }

    fn to_table(&self) -> Value {
        let stored = Self::INFO.fields.iter().enumerate().filter(|(_, field)| !field.read_only);
        let entries = stored.map(|(index, field)| (field.name.to_owned(), self.field(index)));
        Value::Table(entries.filter(|(_, value)| *value != Value::Nil).collect())
    }

    fn from_table(value: &Value) -> Result<Self> {
        let table =
            value.as_table().ok_or_else(|| value.mismatch(&format!("a table of {} fields", Self::INFO.name)))?;
        let mut record = Self::default();
        for (name, value) in table {
            record.set_field(Self::INFO.field_index(name)?, value)?;
        }
        Ok(record)
    }
}

#[cold]
fn out_of_bounds(value: &Value, is_finite: bool, noun: &str) -> Error {
    match is_finite {
        true => Error::new(format!("expected a {noun} between -1e9 and 1e9, got {value}")),
        false => Error::new(format!("expected a finite {noun}, got {value}")),
    }
}

/// Reads a list of exactly `N` numbers.
fn numbers<const N: usize>(value: &Value, expected: &str) -> Result<[f32; N]> {
    let Value::List(items) = value else { return Err(value.mismatch(expected)) };
    if items.len() != N {
        fail!("expected {expected} or a list of {N} numbers, got a list of {}", items.len());
    }
    let mut numbers = [0.0; N];
    for (index, (number, item)) in numbers.iter_mut().zip(items).enumerate() {
        *number = f32::from_value(item).map_err(|error| error.within(&format!("[{}]", index + 1)))?;
    }
    Ok(numbers)
}

/// Implements `Reflect` for a type that is exactly one variant of `Value`.
macro_rules! reflect_variant {
    ($ty:ty, $variant:ident, $expected:literal) => {
        impl Reflect for $ty {
            const TYPE: Type = Type::$variant;

            #[inline]
            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            #[inline]
            fn from_value(value: &Value) -> Result<Self> {
                match value {
                    Value::$variant(inner) => Ok(inner.to_owned()),
                    other => Err(other.mismatch($expected)),
                }
            }
        }
    };
}

reflect_variant!(bool, Bool, "boolean");
reflect_variant!(String, String, "string");
reflect_variant!(Entity, Entity, "Entity");

impl Reflect for Value {
    const TYPE: Type = Type::Any;

    fn to_value(&self) -> Value {
        self.clone()
    }

    fn from_value(value: &Value) -> Result<Self> {
        Ok(value.clone())
    }
}

impl Reflect for f64 {
    const TYPE: Type = Type::Number;

    #[inline]
    fn to_value(&self) -> Value {
        Value::Number(*self)
    }

    #[inline]
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Number(number) if number.is_finite() => Ok(*number),
            Value::Number(_) => Err(out_of_bounds(value, false, "number")),
            other => Err(other.mismatch("number")),
        }
    }
}

impl Reflect for f32 {
    const TYPE: Type = Type::Number;

    #[inline]
    fn to_value(&self) -> Value {
        // A script that stored 0.1 should read 0.1 back, not 0.10000000149.
        let (exact, scale) = (f64::from(*self), 1e6);
        let short = (exact * scale).round() / scale;
        Value::Number(if short as f32 == *self { short } else { exact })
    }

    #[inline]
    fn from_value(value: &Value) -> Result<Self> {
        let number = f64::from_value(value)? as f32;
        if number.abs() <= MAX_MAGNITUDE { Ok(number) } else { Err(out_of_bounds(value, true, "number")) }
    }
}

impl Reflect for u32 {
    const TYPE: Type = Type::Integer;

    fn to_value(&self) -> Value {
        Value::Number(f64::from(*self))
    }

    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Number(number) if f64::from(*number as u32) == *number => Ok(*number as u32),
            Value::Number(_) => fail!("expected a whole number from 0 to {}, got {value}", u32::MAX),
            other => Err(other.mismatch("integer")),
        }
    }
}

impl Reflect for Vec3 {
    const TYPE: Type = Type::Vector;

    #[inline]
    fn to_value(&self) -> Value {
        Value::Vector(*self)
    }

    #[inline]
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Vector(vector) if vector.abs().cmple(Vec3::splat(MAX_MAGNITUDE)).all() => Ok(*vector),
            Value::Vector(vector) => Err(out_of_bounds(value, vector.is_finite(), "vector")),
            other => numbers(other, "vector").map(Vec3::from_array),
        }
    }
}

/// A vector whose `z` means nothing, or a list of two numbers.
impl Reflect for Vec2 {
    const TYPE: Type = Type::Pair;

    fn to_value(&self) -> Value {
        Value::Vector(self.extend(0.0))
    }

    fn from_value(value: &Value) -> Result<Self> {
        match value.as_list() {
            Some(items) if items.len() != 3 => numbers(value, "vector").map(Vec2::from_array),
            _ => Vec3::from_value(value).map(Vec3::truncate),
        }
    }
}

impl Reflect for Quat {
    const TYPE: Type = Type::Quat;

    #[inline]
    fn to_value(&self) -> Value {
        Value::Quat(*self)
    }

    #[inline]
    fn from_value(value: &Value) -> Result<Self> {
        let quat = match value {
            Value::Quat(quat) => *quat,
            other => Quat::from_array(numbers(other, "Quat")?),
        };
        match quat.length_squared() {
            // Left alone when close enough, so that a rotation survives a round trip bit for bit.
            length if (length - 1.0).abs() < 1e-5 => Ok(quat),
            length if length > 1e-12 && length.is_finite() => Ok(quat.normalize()),
            _ => fail!("{value} is no rotation; {{ 0, 0, 0, 1 }} is the one that turns nothing"),
        }
    }
}

impl<T: Reflect> Reflect for Option<T> {
    const TYPE: Type = Type::Optional(&T::TYPE);

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Nil, T::to_value)
    }

    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Nil => Ok(None),
            other => T::from_value(other).map(Some),
        }
    }
}

impl<T: Reflect> Reflect for Vec<T> {
    const TYPE: Type = Type::List(&T::TYPE);

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Result<Self> {
        let items = value.as_list().ok_or_else(|| value.mismatch("list"))?.iter().zip(1..);
        items.map(|(item, number)| T::from_value(item).map_err(|error| error.within(&format!("[{number}]")))).collect()
    }
}

impl<T: Reflect> Reflect for BTreeMap<String, T> {
    const TYPE: Type = Type::Map(&T::TYPE);

    fn to_value(&self) -> Value {
        Value::Table(self.iter().map(|(key, item)| (key.clone(), item.to_value())).collect())
    }

    fn from_value(value: &Value) -> Result<Self> {
        let table = value.as_table().ok_or_else(|| value.mismatch("a table with names as keys"))?;
        table
            .iter()
            .map(|(key, item)| Ok((key.clone(), T::from_value(item).map_err(|error| error.within(key))?)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Reflect, Value};
    use glam::Vec3;

    /// A lamp.
    #[derive(Reflect, Debug, PartialEq)]
    struct Lamp {
        /// How bright.
        #[field(default = 0.1, min = 0.0)]
        power: f32,
        /// Where the bulbs are.
        bulbs: Vec<Vec3>,
    }

    fn lamp(field: &str, value: Value) -> Result<Lamp, String> {
        Lamp::from_value(&Value::Table([(field.to_owned(), value)].into())).map_err(|error| error.to_string())
    }

    #[test]
    fn a_record_survives_a_round_trip() {
        let lamp = Lamp { bulbs: vec![Vec3::X], ..Lamp::default() };
        assert_eq!(lamp.to_value().to_string(), "{ bulbs = { { 1, 0, 0 } }, power = 0.1 }");
        assert_eq!(Lamp::from_value(&lamp.to_value()).unwrap(), lamp);
    }

    #[test]
    fn errors_name_the_field() {
        assert_eq!(lamp("power", Value::Number(-1.0)).unwrap_err(), "power: must be at least 0, got -1");
        assert_eq!(lamp("powr", Value::Nil).unwrap_err(), "Lamp has no field 'powr'; did you mean 'power'?");
        let bulbs = Value::List(vec![Value::Vector(Vec3::ZERO), Value::Bool(true)]);
        assert_eq!(lamp("bulbs", bulbs).unwrap_err(), "bulbs[2]: expected vector, got boolean");
    }
}
