//! What a bound function may return: nothing, a value, a tuple of values, or a `Result` of those.

use crate::{Reflect, Result, Type, Value};

pub trait Results {
    const TYPES: &'static [Type];

    /// Several results come as one list, which the caller spreads.
    fn into_value(self) -> Result<Value>;
}

impl Results for () {
    const TYPES: &'static [Type] = &[];

    #[inline]
    fn into_value(self) -> Result<Value> {
        Ok(Value::Nil)
    }
}

impl<T: Reflect> Results for T {
    const TYPES: &'static [Type] = &[T::TYPE];

    #[inline]
    fn into_value(self) -> Result<Value> {
        Ok(self.to_value())
    }
}

impl<A: Reflect, B: Reflect> Results for (A, B) {
    const TYPES: &'static [Type] = &[A::TYPE, B::TYPE];

    fn into_value(self) -> Result<Value> {
        Ok(Value::List(vec![self.0.to_value(), self.1.to_value()]))
    }
}

impl<A: Reflect, B: Reflect, C: Reflect> Results for (A, B, C) {
    const TYPES: &'static [Type] = &[A::TYPE, B::TYPE, C::TYPE];

    fn into_value(self) -> Result<Value> {
        Ok(Value::List(vec![self.0.to_value(), self.1.to_value(), self.2.to_value()]))
    }
}

impl<T: Results> Results for Result<T> {
    const TYPES: &'static [Type] = T::TYPES;

    #[inline]
    fn into_value(self) -> Result<Value> {
        self?.into_value()
    }
}
