//! A number on its way to another.

use moonseed_base::Reflect;

/// A number that goes evenly to its target.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ramp {
    /// What it is now.
    #[field(min = 0.0)]
    pub value: f32,
    /// What it will be.
    #[field(min = 0.0)]
    pub target: f32,
    /// Until it is there.
    #[field(min = 0.0, unit = "s")]
    pub seconds: f32,
}

impl Ramp {
    pub fn at(value: f32) -> Self {
        Self { value, target: value, seconds: 0.0 }
    }

    pub fn towards(self, target: f32, seconds: f32) -> Self {
        Self { value: if seconds > 0.0 { self.value } else { target }, target, seconds }
    }

    pub fn advance(&mut self, seconds: f32) {
        // With room for rounding, so that a second takes sixty ticks and not one more.
        if seconds * 1.01 >= self.seconds {
            *self = Self::at(self.target);
        } else {
            self.value += (self.target - self.value) * seconds / self.seconds;
            self.seconds -= seconds;
        }
    }
}
