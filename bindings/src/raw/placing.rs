//! A short way to the three vectors that place an entity, which scripts reach far more often than any other field.
//! It does only what is sure to succeed. All else, and every error, is left to the getters and setters of `Entity`.

use super::calls::Call;
use crate::{binding::HostPart, members::PLACING_FIELDS};
use glam::Vec3;
use moonseed_base::{Entity, MAX_MAGNITUDE};
use moonseed_diagnostics::memory::{self, Category};
use moonseed_world::World;
use std::ffi::c_int;

#[derive(Clone, Copy)]
pub(super) enum Placing {
    Position,
    WorldPosition,
    Scale,
}

impl Placing {
    /// They have the first atoms.
    #[inline]
    pub fn of_atom(atom: c_int) -> Option<Self> {
        let all: [Self; PLACING_FIELDS.len()] = [Self::Position, Self::WorldPosition, Self::Scale];
        all.get(atom as usize).copied()
    }

    #[inline(always)]
    pub fn get(self, world: &World, entity: Entity) -> Option<Vec3> {
        world.is_alive(entity).then(|| match self {
            Self::Position => world.local(entity).position,
            Self::WorldPosition => world.matrix(entity).translation,
            Self::Scale => world.local(entity).scale,
        })
    }

    #[inline(always)]
    pub fn set(self, world: &mut World, entity: Entity, value: Vec3) -> Option<()> {
        (world.is_alive(entity) && value.abs().cmple(Vec3::splat(MAX_MAGNITUDE)).all()).then_some(())?;
        match self {
            Self::Position => world.local_mut(entity).position = value,
            Self::WorldPosition => world.set_world_position(entity, value).ok()?,
            Self::Scale => world.local_mut(entity).scale = value,
        }
        Some(())
    }
}

/// For `__index`. `None` if it has pushed nothing.
#[inline(always)]
pub(super) fn try_index(Call { stack, context }: Call) -> Option<()> {
    let (field, entity) = (Placing::of_atom(stack.atom(2))?, stack.entity(1)?);
    stack.push_vector(field.get(&context.host.try_borrow().ok()?.world, entity)?);
    Some(())
}

/// For `__newindex`. `None` if it has changed nothing.
#[inline(always)]
pub(super) fn try_new_index(Call { stack, context }: Call) -> Option<()> {
    let (field, entity, value) = (Placing::of_atom(stack.atom(2))?, stack.entity(1)?, stack.vector(3)?);
    let (mut host, _charge) = (context.host.try_borrow_mut().ok()?, memory::charge(Category::World));
    field.set(World::write(&mut host).ok()?, entity, value)
}
