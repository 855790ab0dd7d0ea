//! Values that change over a life, and values that chance picks.

use glam::Vec3;
use moonseed_base::{Colour, Reflect, Result, Type, Value, fail};

const MAX_KEYS: usize = 64;

/// One value, or several that are spread evenly from a life's start to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve<T>(pub Vec<T>);

impl<T: Copy> Curve<T> {
    /// The two keys round a share of the life, and how far it lies from the first to the second.
    fn around(&self, share: f32) -> (T, T, f32) {
        let place = share.clamp(0.0, 1.0) * (self.0.len() - 1) as f32;
        (self.0[place as usize], self.0[(place as usize + 1).min(self.0.len() - 1)], place.fract())
    }
}

impl Curve<f32> {
    pub fn at(&self, share: f32) -> f32 {
        let (from, to, blend) = self.around(share);
        from + (to - from) * blend
    }
}

impl Curve<Vec3> {
    pub fn at(&self, share: f32) -> Vec3 {
        let (from, to, blend) = self.around(share);
        from.lerp(to, blend)
    }
}

impl Curve<Colour> {
    pub fn to_linear(&self) -> Curve<Vec3> {
        Curve(self.0.iter().map(|colour| colour.to_linear()).collect())
    }
}

impl<T: Reflect> Reflect for Curve<T> {
    const TYPE: Type = Type::Any;

    fn to_value(&self) -> Value {
        if let [only] = &self.0[..] { only.to_value() } else { self.0.to_value() }
    }

    fn from_value(value: &Value) -> Result<Self> {
        let is_one_colour = matches!(T::TYPE, Type::Colour) && value.is_number_list();
        let keys = match value.as_list() {
            Some(_) if !is_one_colour => Vec::from_value(value)?,
            _ => vec![T::from_value(value)?],
        };
        if !(1..=MAX_KEYS).contains(&keys.len()) {
            fail!("a curve has 1 to {MAX_KEYS} values, and this has {}", keys.len());
        }
        Ok(Self(keys))
    }
}

/// One number, or the two between which chance picks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread(pub f32, pub f32);

impl Spread {
    pub fn at(self, chance: f32) -> f32 {
        self.0 + (self.1 - self.0) * chance
    }
}

impl Reflect for Spread {
    const TYPE: Type = Type::Any;

    fn to_value(&self) -> Value {
        if self.0 == self.1 { self.0.to_value() } else { vec![self.0, self.1].to_value() }
    }

    fn from_value(value: &Value) -> Result<Self> {
        match Curve::<f32>::from_value(value)?.0[..] {
            [only] => Ok(Self(only, only)),
            [a, b] => Ok(Self(a.min(b), a.max(b))),
            _ => fail!("expected a number, or a list of the least and the most, got {value}"),
        }
    }
}
