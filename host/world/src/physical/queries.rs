//! Rays, sweeps and overlaps, which see the world as scripts have just left it.

use crate::World;
use glam::Vec3;
use moonseed_base::{Entity, Reflect, Result};
use moonseed_physics::{Hit, Physics, Probe, Sieve};

/// What a query passes through.
#[derive(Reflect)]
pub struct RayFilter {
    /// These entities and their descendants.
    ignore: Vec<Entity>,
    /// All that is on none of these layers. Left out, it finds every layer.
    layers: Option<Vec<String>>,
    /// True makes it find triggers too.
    triggers: bool,
}

impl RayFilter {
    pub(crate) fn past(entity: Entity) -> Self {
        Self { ignore: vec![entity], ..Self::default() }
    }
}

/// From an origin along a unit direction, up to a distance.
pub type Way = (Vec3, Vec3, f32);

impl World {
    fn ask<T>(&mut self, filter: &RayFilter, question: impl FnOnce(&mut Physics, &Sieve) -> T) -> Result<T> {
        self.fit_ragdolls();
        self.update_transforms();
        let layers = filter.layers.as_ref().map_or(Ok(u32::MAX), |names| self.physics.config().mask(names));
        let layers = layers.map_err(|error| error.within("layers").context("argument 'filter'"))?;
        let accepts =
            |hit: Entity| self.hierarchy.lineage(hit.index()).all(|at| !filter.ignore.contains(&self.entities.at(at)));
        Ok(question(&mut self.physics, &Sieve { layers, finds_triggers: filter.triggers, accepts: &accepts }))
    }

    pub fn raycast(&mut self, (origin, direction, reach): Way, filter: &RayFilter) -> Result<Option<Hit>> {
        self.ask(filter, |physics, sieve| physics.raycast(origin, direction, reach, sieve))
    }

    pub fn raycast_all(&mut self, (origin, direction, reach): Way, filter: &RayFilter) -> Result<Vec<Hit>> {
        self.ask(filter, |physics, sieve| physics.raycast_all(origin, direction, reach, sieve))
    }

    pub fn sweep(&mut self, probe: &Probe, (origin, direction, reach): Way, filter: &RayFilter) -> Result<Option<Hit>> {
        self.ask(filter, |physics, sieve| physics.sweep(probe, origin, direction, reach, sieve))
    }

    /// Oldest first.
    pub fn overlap(&mut self, probe: &Probe, centre: Vec3, filter: &RayFilter) -> Result<Vec<Entity>> {
        self.ask(filter, |physics, sieve| physics.overlap(probe, centre, sieve)).map(|found| self.by_age(found))
    }

    pub(super) fn by_age(&self, mut entities: Vec<Entity>) -> Vec<Entity> {
        entities.sort_unstable_by_key(|&entity| self.serial(entity));
        entities.dedup();
        entities
    }
}
