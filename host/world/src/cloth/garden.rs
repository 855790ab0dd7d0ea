//! Plants, in a grid that what moves looks itself up in. So a plant that nothing comes near is never visited.

use super::Derived;
use crate::{
    World,
    components::{Cloth, Foliage, Stored},
};
use glam::{Affine3, IVec2, Vec3, Vec3Swizzles};
use moonseed_base::{Entity, EntityMap};
use moonseed_diagnostics::{profile, sketch::Sketch};
use moonseed_physics::{Plant, Stirred};
use rayon::prelude::*;
use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
    sync::Arc,
};

/// In metres.
const CELL: f32 = 2.0;
/// Of a larger plant, only so much round its middle notices anything.
const WIDEST: f32 = 32.0;
const MAX_PUSHERS: usize = 8;
/// Fewer than this are done sooner than a worker wakes.
const PLANTS_A_JOB: usize = 16;

/// The least and the most corner.
type Extent = [Vec3; 2];

#[derive(Clone, Default)]
struct Beds {
    plants: EntityMap<(Arc<Plant>, Extent)>,
    cells: HashMap<IVec2, Vec<Entity>>,
}

#[derive(Clone, Default)]
pub(crate) struct Garden {
    /// Snapshots share it until a plant comes, goes or moves.
    beds: Rc<Beds>,
    stirred: EntityMap<Stirred>,
    /// Those whose models or places may have changed.
    touched: BTreeSet<Entity>,
    species: Derived<(), Plant>,
}

fn cells_under([min, max]: Extent) -> impl Iterator<Item = IVec2> {
    let [min, max] = [min, max].map(|corner| (corner.xz() / CELL).floor().as_ivec2());
    (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| IVec2::new(x, z)))
}

impl Garden {
    pub fn touch(&mut self, entity: Entity) {
        self.touched.insert(entity);
    }

    pub fn outline(&self, sketch: &Sketch) {
        self.stirred.iter().for_each(|(_, stirred)| stirred.outline(sketch));
    }

    fn dig_up(&mut self, entity: Entity) {
        let Some(extent) = self.beds.plants.get(entity).map(|(_, extent)| *extent) else { return };
        let beds = Rc::make_mut(&mut self.beds);
        beds.plants.remove(entity);
        for cell in cells_under(extent) {
            beds.cells.get_mut(&cell).into_iter().for_each(|all| all.retain(|other| *other != entity));
            beds.cells.get(&cell).is_some_and(Vec::is_empty).then(|| beds.cells.remove(&cell));
        }
    }

    fn plant(&mut self, entity: Entity, plant: Arc<Plant>, place: Affine3) {
        let (centre, half) =
            (place.transform_point3(plant.bounds.centre()), place.matrix3.abs() * plant.bounds.size() / 2.0);
        let half = half.min(Vec3::splat(WIDEST / 2.0));
        let (extent, beds) = ([centre - half, centre + half], Rc::make_mut(&mut self.beds));
        cells_under(extent).for_each(|cell| beds.cells.entry(cell).or_default().push(entity));
        beds.plants.insert(entity, (plant, extent));
    }
}

impl World {
    pub(crate) fn uproot(&mut self, entity: Entity) {
        self.garden.dig_up(entity);
        self.garden.stirred.remove(entity).inspect(|_| self.scene.undrape(entity));
    }

    fn replant(&mut self, entity: Entity) {
        let grows = self.is_active(entity) && self.has(entity, Foliage::KIND) && !self.has(entity, Cloth::KIND);
        let model = grows.then(|| self.model_to_bend(entity)).flatten().filter(|_| self.matrix(entity).is_finite());
        let plant = model.and_then(|it| {
            self.garden.species.get(&it, (), || Ok::<_, ()>(self.assets.blocking(|| Plant::new(&it)))).ok()
        });
        match self.garden.stirred.get(entity).zip(plant.as_ref()) {
            Some((stirred, plant)) if Arc::ptr_eq(&stirred.plant, plant) => self.garden.dig_up(entity),
            _ => self.uproot(entity),
        }
        let place = self.matrix(entity);
        plant.into_iter().for_each(|plant| self.garden.plant(entity, plant, place));
    }

    /// Wakes the plants that anything is in, and tells each what that is.
    fn find_pushers(&mut self) {
        let Garden { beds, stirred, .. } = &mut self.garden;
        for (pusher, capsule) in self.physics.pushers() {
            let [min, max] = capsule.bounds();
            for (cell, entity) in cells_under([min, max])
                .filter_map(|it| Some((it, beds.cells.get(&it)?)))
                .flat_map(|(cell, all)| all.iter().map(move |it| (cell, *it)))
            {
                let Some((plant, extent)) = beds.plants.get(entity) else { continue };
                let common = [min.max(extent[0]), max.min(extent[1])];
                // The two may share several cells, and count in the first. A potted plant is not pushed by its pot.
                let is_new = common[0].cmple(common[1]).all() && cells_under(common).next() == Some(cell);
                if is_new && self.hierarchy.lineage(entity.index()).all(|above| above != pusher.index()) {
                    (!stirred.contains(entity)).then(|| stirred.insert(entity, Stirred::new(plant.clone())));
                    stirred
                        .get_mut(entity)
                        .filter(|it| it.pushers.len() < MAX_PUSHERS)
                        .into_iter()
                        .for_each(|it| it.pushers.push(capsule));
                }
            }
        }
    }

    pub(super) fn sway_plants(&mut self) {
        while let Some(entity) = self.garden.touched.pop_first() {
            self.is_alive(entity).then(|| self.replant(entity));
        }
        if self.garden.beds.cells.is_empty() {
            return;
        }
        let _scope = profile::scope("foliage");
        self.find_pushers();
        let (settings, hierarchy, tick_rate) = (Foliage::store(&self.stores), &self.hierarchy, self.settings.tick_rate);
        self.garden.stirred.entries_mut().par_iter_mut().with_min_len(PLANTS_A_JOB).for_each(|(entity, stirred)| {
            settings
                .get(*entity)
                .inspect(|settings| stirred.update(settings, hierarchy.matrix(entity.index()), tick_rate));
        });
        for index in (0..self.garden.stirred.entries_mut().len()).rev() {
            let (entity, stirred) = &mut self.garden.stirred.entries_mut()[index];
            if stirred.is_still {
                let entity = *entity;
                self.garden.stirred.remove(entity);
                self.scene.undrape(entity);
            } else {
                self.scene.drape(*entity, &stirred.plant.model, &mut stirred.posture);
            }
        }
    }

    /// How far a plant is from its rest. `None` while it is not even simulated.
    pub fn plant_bend(&self, entity: Entity) -> Option<f32> {
        Some(self.garden.stirred.get(entity)?.bend)
    }

    /// How many plants are being simulated.
    pub fn stirred_count(&self) -> usize {
        self.garden.stirred.iter().count()
    }
}
