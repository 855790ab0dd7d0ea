//! Colours as scripts and files give them, and as light.

use crate::{Reflect, Result, Type, Value, fail};
use glam::Vec3;

/// Red, green and blue from 0 to 1 in sRGB, as a colour picker shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colour(pub Vec3);

impl Colour {
    pub const WHITE: Self = Self(Vec3::ONE);

    pub const fn rgb(red: f32, green: f32, blue: f32) -> Self {
        Self(Vec3::new(red, green, blue))
    }

    pub fn from_linear(linear: Vec3) -> Self {
        let encode = |part: f32| if part <= 0.003_130_8 { part * 12.92 } else { 1.055 * part.powf(1.0 / 2.4) - 0.055 };
        Self(linear.map(encode).clamp(Vec3::ZERO, Vec3::ONE))
    }

    pub fn to_linear(self) -> Vec3 {
        self.0.map(|part| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) })
    }
}

impl Reflect for Colour {
    const TYPE: Type = Type::Colour;

    fn to_value(&self) -> Value {
        Value::Vector(self.0)
    }

    #[inline]
    fn from_value(value: &Value) -> Result<Self> {
        let colour = Vec3::from_value(value)?;
        if colour.min_element() < 0.0 || colour.max_element() > 1.0 {
            fail!("a colour's red, green and blue go from 0 to 1, got {value}");
        }
        Ok(Self(colour))
    }
}
