//! What `#[api]` writes for each block and function: a description, and an adapter that calls it.

use crate::{Host, host::Phase, raw::Arguments};
pub(crate) use moonseed_base::Results;
use moonseed_base::{ComponentRef, Entity, Record, Reflect, Result, Type, Value, fail};
use moonseed_world::{World, components::Stored};
use std::marker::PhantomData;

/// A module, or the members of a class.
pub(crate) struct Api {
    pub name: &'static str,
    pub doc: &'static str,
    pub is_class: bool,
    pub functions: &'static [Function],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Function,
    Method,
    Getter,
    Setter,
    Operator,
}

pub(crate) struct Function {
    pub name: &'static str,
    pub doc: &'static str,
    pub role: Role,
    pub parameters: &'static [(&'static str, Type)],
    pub results: &'static [Type],
    pub adapter: Adapter,
}

#[derive(Clone, Copy)]
pub(crate) enum Adapter {
    OfHost(fn(&mut Host, &Arguments) -> Result<()>),
    /// It runs with nothing borrowed, and so may call a function of the script's.
    Free(fn(&Arguments) -> Result<()>),
}

impl Api {
    /// What scripts call a module's table: `physics` for `engine.physics`.
    pub fn short_name(&self) -> &'static str {
        self.name.rsplit('.').next().unwrap_or(self.name)
    }

    /// A function's name as a script spells it.
    pub fn spell(&self, function: &Function) -> String {
        format!("{}{}{}", self.short_name(), if function.role == Role::Method { ':' } else { '.' }, function.name)
    }
}

/// A part of the host that a bound function can ask for by reference.
pub(crate) trait HostPart {
    fn read(host: &mut Host) -> &Self;
    fn write(host: &mut Host) -> Result<&mut Self>;
}

/// For functions that change nothing in the simulation, or that ask for the `World` themselves.
impl HostPart for Host {
    #[inline]
    fn read(host: &mut Host) -> &Self {
        host
    }

    #[inline]
    fn write(host: &mut Host) -> Result<&mut Self> {
        Ok(host)
    }
}

impl HostPart for World {
    #[inline]
    fn read(host: &mut Host) -> &Self {
        &host.world
    }

    #[inline]
    fn write(host: &mut Host) -> Result<&mut Self> {
        match host.phase {
            Phase::Simulating => Ok(&mut host.world),
            Phase::Loading => fail!("a file cannot change the world while it loads; do this in a behaviour's start"),
            Phase::Drawing => fail!("the simulation cannot be changed while a frame is drawn; do this in an update"),
        }
    }
}

/// A script's reference to the component `C` of an entity.
pub(crate) struct Of<C>(pub Entity, PhantomData<C>);

impl<C: Stored> Reflect for Of<C> {
    const TYPE: Type = Type::Component(<C as Record>::INFO.name);

    fn to_value(&self) -> Value {
        Value::Component(ComponentRef { entity: self.0, kind: C::KIND.index() as u8 })
    }

    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Component(it) if usize::from(it.kind) == C::KIND.index() => Ok(Self(it.entity, PhantomData)),
            other => Err(other.mismatch(C::INFO.name)),
        }
    }
}
