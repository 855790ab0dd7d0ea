//! The values that materials and effects give to the uniforms of a project's shaders.

use super::{Map, Usage};
use glam::Vec4;
use moonseed_base::{Reflect, Result, Type, Value, fail};
use std::collections::BTreeMap;

/// Of one shader.
pub const MAX_PARAMETERS: usize = 32;

/// The name of the target that a texture's name like `camera:mirror` stands for.
pub fn camera_target(name: &str) -> Option<&str> {
    name.strip_prefix("camera:")
}

#[derive(Clone, Debug, PartialEq)]
pub enum Parameter {
    /// As it was given, so that it reads back the same.
    Numbers(Value),
    Texture(String),
}

/// A parameter whose texture has been found.
#[derive(Clone, Debug)]
pub enum Argument {
    Numbers(Vec4),
    Map(Map),
}

impl Argument {
    pub fn map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }
}

fn to_numbers(value: &Value) -> Result<Vec4> {
    Ok(match value {
        Value::Bool(is_true) => Vec4::splat(f32::from(*is_true)),
        Value::Number(_) => Vec4::splat(f32::from_value(value)?),
        Value::Vector(_) => glam::Vec3::from_value(value)?.extend(1.0),
        Value::List(items) if (2..=4).contains(&items.len()) => {
            let mut numbers = Vec4::W.to_array();
            numbers[..items.len()].copy_from_slice(&Vec::<f32>::from_value(value)?);
            numbers.into()
        }
        other => return Err(other.mismatch("a number, a boolean, a vector, a list of 2 to 4 numbers or a texture")),
    })
}

impl Parameter {
    pub fn numbers(&self) -> Option<Vec4> {
        if let Self::Numbers(value) = self { to_numbers(value).ok() } else { None }
    }

    /// The end of a parameter's name says what its texture holds.
    pub fn usage(name: &str) -> Usage {
        match name {
            _ if name.ends_with("normals") => Usage::Normals,
            _ if name.ends_with("data") => Usage::Data,
            _ => Usage::Colour,
        }
    }
}

impl Reflect for Parameter {
    const TYPE: Type = Type::Any;

    fn to_value(&self) -> Value {
        match self {
            Self::Numbers(value) => value.clone(),
            Self::Texture(name) => name.to_value(),
        }
    }

    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::String(name) => Ok(Self::Texture(name.clone())),
            other => to_numbers(other).map(|_| Self::Numbers(other.clone())),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters(pub BTreeMap<String, Parameter>);

impl Parameters {
    /// Each parameter that is a texture, with that one's name.
    pub fn texture_names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|(name, parameter)| match parameter {
            Parameter::Texture(texture) => Some((name.as_str(), texture.as_str())),
            Parameter::Numbers(_) => None,
        })
    }
}

impl Reflect for Parameters {
    const TYPE: Type = Type::Map(&Type::Any);

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self> {
        let all = BTreeMap::from_value(value)?;
        if all.len() > MAX_PARAMETERS {
            fail!("a shader has at most {MAX_PARAMETERS} parameters, and these are {}", all.len());
        }
        Ok(Self(all))
    }
}
